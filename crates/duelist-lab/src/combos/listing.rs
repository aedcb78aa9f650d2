//! Adds up the odds of each chain of moves in a graph.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use duelist_core::ActionId;

use super::{
    ComboOptions,
    budget::Budget,
    graph::{Edges, End, Graph, NodeId, Target},
};
use crate::probability::Fraction;

/// Once there are this many chains, the rest are listed by how they begin.
const MAX_CHAINS: usize = 10_000;

pub(super) struct Chain {
    pub moves: Vec<ActionId>,
    pub odds: Fraction,
    /// `None` if more moves follow.
    pub end: Option<End>,
}

/// The odds of being at each node.
type Spread = BTreeMap<NodeId, Fraction>;

/// Some moves after which another follows.
struct Prefix {
    moves: Vec<ActionId>,
    odds: Fraction,
    next: BTreeMap<ActionId, Spread>,
}

struct Lister {
    graph: Graph,
    /// Each node's place in an order that every edge with no move goes forward in.
    ranks: Vec<usize>,
    budget: Budget,
    chains: Vec<Chain>,
}

/// Chains that do not overlap, and whose odds sum to 1. Those that lead to an `is_open` node are cut
/// off at the length of `options`.
pub(super) fn list(graph: Graph, is_open: &[bool], options: &ComboOptions) -> Vec<Chain> {
    let ranks = vec![0; graph.nodes.len()];
    let budget = Budget::new(options.budget);
    let mut lister = Lister { graph, ranks, budget, chains: Vec::new() };
    lister.remove_cycles_without_moves();

    let mut prefixes: Vec<Option<Prefix>> = Vec::new();
    let mut likeliest = BinaryHeap::new();
    let start = Spread::from([(Graph::START, Fraction::ONE)]);
    let mut found = Vec::from_iter(lister.follow(Vec::new(), start));
    loop {
        for prefix in found.drain(..) {
            // The bits of a float that is not negative are in the order of its value.
            likeliest.push((prefix.odds.to_f64().to_bits(), Reverse(prefixes.len())));
            prefixes.push(Some(prefix));
        }
        let Some(prefix) = likeliest.pop().and_then(|(_, Reverse(at))| prefixes[at].take()) else {
            return lister.chains;
        };
        let may_not_end = prefix.next.values().flat_map(Spread::keys).any(|&node| is_open[node]);
        if may_not_end && prefix.moves.len() >= options.length
            || lister.chains.len() + likeliest.len() >= MAX_CHAINS
            || lister.budget.is_spent()
        {
            lister.chains.push(Chain { moves: prefix.moves, odds: prefix.odds, end: None });
            continue;
        }
        for (action, spread) in prefix.next {
            let moves = [&prefix.moves[..], &[action]].concat();
            lister.budget.spend(moves.len() as u64);
            found.extend(lister.follow(moves, spread));
        }
    }
}

impl Lister {
    /// Ranks the nodes. An edge that would go backward is replaced by the edges of its target.
    fn remove_cycles_without_moves(&mut self) {
        let without_move = |target: &Target| match *target {
            Target::Node(node) => Some(node),
            _ => None,
        };
        let mut order = Vec::new();
        for mut members in self.graph.components(without_move).into_iter().rev() {
            members.sort_unstable();
            order.extend(members);
        }
        for (rank, &node) in order.iter().enumerate() {
            self.ranks[node] = rank;
        }
        for node in order {
            let edges = std::mem::take(&mut self.graph.nodes[node]);
            self.graph.nodes[node] = self.forward_edges(node, edges);
        }
    }

    fn forward_edges(&mut self, node: NodeId, mut edges: Edges) -> Edges {
        while let Some(earlier) = self.earliest_target(&edges, self.ranks[node]) {
            let share = edges.remove(&Target::Node(earlier)).unwrap_or_default();
            if self.budget.is_spent() {
                *edges.entry(Target::End(End::Unknown)).or_default() += &share;
                continue;
            }
            for (target, odds) in &self.graph.nodes[earlier] {
                let odds = product(&share, odds, &mut self.budget);
                *edges.entry(target.clone()).or_default() += &odds;
            }
        }
        // Coming back here any number of times is a geometric series.
        if let Some(stays) = edges.remove(&Target::Node(node)) {
            if edges.is_empty() {
                return Edges::from([(Target::End(End::Stalls), Fraction::ONE)]);
            }
            let scale = stays.complement().reciprocal();
            edges.values_mut().for_each(|odds| *odds *= &scale);
        }
        edges
    }

    /// The node of the lowest rank, below `rank`, that an edge with no move leads to.
    fn earliest_target(&self, edges: &Edges, rank: usize) -> Option<NodeId> {
        let nodes = edges.keys().map_while(|target| match *target {
            Target::Node(node) => Some(node),
            _ => None,
        });
        nodes.filter(|&node| self.ranks[node] < rank).min_by_key(|&node| self.ranks[node])
    }

    /// Lists each way of ending after `moves`, and gives the ways of going on.
    fn follow(&mut self, moves: Vec<ActionId>, spread: Spread) -> Option<Prefix> {
        let ranked = spread.into_iter().map(|(node, odds)| ((self.ranks[node], node), odds));
        let mut waiting: BTreeMap<_, _> = ranked.collect();
        let mut ends = BTreeMap::<End, Fraction>::new();
        let mut next = BTreeMap::<ActionId, Spread>::new();
        while let Some(((_, node), share)) = waiting.pop_first() {
            if self.budget.is_spent() {
                *ends.entry(End::Unknown).or_default() += &share;
                continue;
            }
            for (target, odds) in &self.graph.nodes[node] {
                let sum = match *target {
                    Target::Node(to) => waiting.entry((self.ranks[to], to)).or_default(),
                    Target::Move(action, to) => {
                        next.entry(action).or_default().entry(to).or_default()
                    }
                    Target::End(ref end) => ends.entry(end.clone()).or_default(),
                };
                *sum += &product(&share, odds, &mut self.budget);
            }
        }
        for (end, odds) in ends {
            self.chains.push(Chain { moves: moves.clone(), odds, end: Some(end) });
        }
        let odds = Fraction::sum(next.values().flat_map(Spread::values));
        (!next.is_empty()).then_some(Prefix { moves, odds, next })
    }
}

/// Reducing a fraction takes time by the square of its length.
fn product(first: &Fraction, second: &Fraction, budget: &mut Budget) -> Fraction {
    let mut product = first.clone();
    product *= second;
    let words = product.words();
    budget.spend(words + words * words / 8);
    product
}
