//! Which nodes lead to which.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Edge;

/// For each node, those that it points to.
#[derive(Default)]
pub(super) struct Arrows(BTreeMap<usize, Vec<usize>>);

impl FromIterator<(usize, usize)> for Arrows {
    fn from_iter<I: IntoIterator<Item = (usize, usize)>>(pairs: I) -> Arrows {
        let mut arrows = Arrows::default();
        pairs.into_iter().for_each(|(from, to)| arrows.0.entry(from).or_default().push(to));
        arrows
    }
}

impl Arrows {
    pub(super) fn of<'a>(edges: impl Iterator<Item = &'a Edge>) -> Arrows {
        edges.map(|edge| (edge.from, edge.to)).collect()
    }

    pub(super) fn out_of(&self, node: usize) -> &[usize] {
        self.0.get(&node).map_or(&[], Vec::as_slice)
    }

    pub(super) fn reversed(&self) -> Arrows {
        self.0.iter().flat_map(|(&from, all)| all.iter().map(move |&to| (to, from))).collect()
    }

    /// Every node that `starts` lead to, those included.
    pub(super) fn after(&self, starts: impl IntoIterator<Item = usize>) -> HashSet<usize> {
        let mut found = HashSet::new();
        self.explore(starts, &mut found);
        found
    }

    /// Adds to `found`, and returns the new nodes, each after all those that were found from it.
    fn explore(
        &self,
        starts: impl IntoIterator<Item = usize>,
        found: &mut HashSet<usize>,
    ) -> Vec<usize> {
        let mut waiting: Vec<_> = starts.into_iter().map(|node| (node, false)).collect();
        let mut finished = Vec::new();
        while let Some((node, is_finished)) = waiting.pop() {
            if is_finished {
                finished.push(node);
            } else if found.insert(node) {
                waiting.push((node, true));
                waiting.extend(self.out_of(node).iter().map(|&next| (next, false)));
            }
        }
        finished
    }

    /// A number for each node, shared by those that lead to one another: Kosaraju's algorithm.
    pub(super) fn components(&self) -> HashMap<usize, usize> {
        let finished = self.explore(self.0.keys().copied(), &mut HashSet::new());
        let (reversed, mut found) = (self.reversed(), HashSet::new());
        let members =
            |root| reversed.explore([root], &mut found).into_iter().map(move |n| (n, root));
        finished.into_iter().rev().flat_map(members).collect()
    }
}
