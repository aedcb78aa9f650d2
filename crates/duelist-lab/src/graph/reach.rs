//! Which nodes lead to which.

use std::collections::{HashMap, HashSet};

use petgraph::{
    algo::kosaraju_scc,
    graphmap::DiGraphMap,
    visit::{Dfs, Walker},
};

use super::Edge;

/// A directed graph of numbered nodes.
pub(super) type Digraph = DiGraphMap<usize, ()>;

pub(super) fn digraph<'a>(edges: impl Iterator<Item = &'a Edge>) -> Digraph {
    edges.map(|edge| (edge.from, edge.to)).collect()
}

pub(super) fn reversed(graph: &Digraph) -> Digraph {
    graph.all_edges().map(|(from, to, ())| (to, from)).collect()
}

/// Every node that `starts` lead to, those included.
pub(super) fn reachable(
    graph: &Digraph,
    starts: impl IntoIterator<Item = usize>,
) -> HashSet<usize> {
    Dfs::from_parts(starts.into_iter().collect(), Default::default()).iter(graph).collect()
}

/// A number for each node, which is shared by the nodes that lead to one another.
pub(super) fn components(graph: &Digraph) -> HashMap<usize, usize> {
    let mut numbers = HashMap::new();
    for (number, nodes) in kosaraju_scc(graph).into_iter().enumerate() {
        numbers.extend(nodes.into_iter().map(|node| (node, number)));
    }
    numbers
}
