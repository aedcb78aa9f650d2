//! The states of a combo, with the odds of going from each to the next.

use std::collections::{BTreeMap, VecDeque};

use duelist_core::ActionId;
use petgraph::{algo::kosaraju_scc, graph::DiGraph};

use crate::probability::Fraction;

pub(super) type NodeId = usize;

/// How a chain of moves ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    Done,
    Stalls,
    Error(String),
    Unknown,
}

/// Where an edge leads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    /// To a node, with no move.
    Node(NodeId),
    /// To a node, by beginning a move.
    Move(ActionId, NodeId),
    End(End),
}

impl Target {
    fn node(&self) -> Option<NodeId> {
        match *self {
            Target::Node(node) | Target::Move(_, node) => Some(node),
            Target::End(_) => None,
        }
    }
}

/// The edges out of one node. Each has odds above 0.
pub(super) type Edges = BTreeMap<Target, Fraction>;

/// Every node can be reached from the start.
pub(super) struct Graph {
    pub nodes: Vec<Edges>,
}

/// What a graph says of its chains, whatever their odds.
pub(super) struct Shape {
    /// The most moves on a way with no loop.
    pub longest: usize,
    /// The moves of a loop, if there is one.
    pub repeats: Vec<ActionId>,
    pub has_unknown: bool,
    /// For each node, whether it can lead to a loop or to what is unknown.
    pub is_open: Vec<bool>,
}

impl Graph {
    pub(super) const START: NodeId = 0;

    pub(super) fn new() -> Graph {
        Graph { nodes: vec![Edges::new()] }
    }

    pub(super) fn add_node(&mut self) -> NodeId {
        self.nodes.push(Edges::new());
        self.nodes.len() - 1
    }

    /// Adds a way from one node, through some moves.
    pub(super) fn connect(&mut self, from: NodeId, odds: Fraction, moves: &[ActionId], to: Target) {
        let mut target = to;
        for &action in moves.iter().rev() {
            let after = match target {
                Target::Node(node) => node,
                other => {
                    self.nodes.push(Edges::from([(other, Fraction::ONE)]));
                    self.nodes.len() - 1
                }
            };
            target = Target::Move(action, after);
        }
        *self.nodes[from].entry(target).or_default() += &odds;
    }

    /// Leads the odds that were never followed to [`End::Unknown`], so that each node's sum to 1.
    pub(super) fn close(&mut self) {
        for edges in &mut self.nodes {
            let rest = Fraction::sum(edges.values()).complement();
            if rest != Fraction::ZERO {
                *edges.entry(Target::End(End::Unknown)).or_default() += &rest;
            }
        }
    }

    /// The strongly connected components by the edges that `follow` gives a node for. Each comes
    /// after all that it leads to.
    pub(super) fn components(&self, follow: fn(&Target) -> Option<NodeId>) -> Vec<Vec<NodeId>> {
        let mut graph = DiGraph::<(), (), usize>::default();
        let ids: Vec<_> = self.nodes.iter().map(|_| graph.add_node(())).collect();
        for (from, edges) in self.nodes.iter().enumerate() {
            for to in edges.keys().filter_map(follow) {
                graph.add_edge(ids[from], ids[to], ());
            }
        }
        let components = kosaraju_scc(&graph).into_iter();
        components.map(|members| members.into_iter().map(|id| id.index()).collect()).collect()
    }

    pub(super) fn shape(&self) -> Shape {
        let mut component_of = vec![usize::MAX; self.nodes.len()];
        let mut longest = vec![0; self.nodes.len()];
        let mut is_open = vec![false; self.nodes.len()];
        let mut has_unknown = false;
        // The edges that have a move and lie on a cycle.
        let mut looping = Vec::new();
        for (component, members) in self.components(Target::node).into_iter().enumerate() {
            members.iter().for_each(|&node| component_of[node] = component);
            let mut most = 0;
            let mut leads_on = false;
            for &from in &members {
                for target in self.nodes[from].keys() {
                    match *target {
                        Target::Move(action, to) if component_of[to] == component => {
                            looping.push((from, action, to));
                            leads_on = true;
                        }
                        Target::Move(_, to) => most = most.max(longest[to] + 1),
                        Target::Node(to) => most = most.max(longest[to]),
                        Target::End(End::Unknown) => {
                            has_unknown = true;
                            leads_on = true;
                        }
                        Target::End(_) => {}
                    }
                    leads_on |= target.node().is_some_and(|to| is_open[to]);
                }
            }
            for &node in &members {
                longest[node] = most;
                is_open[node] = leads_on;
            }
        }
        let mut repeats = Vec::new();
        if let Some((from, action, to)) = looping.into_iter().min() {
            repeats.push(action);
            repeats.extend(self.moves_between(to, from));
        }
        Shape { longest: longest[Graph::START], repeats: one_period(repeats), has_unknown, is_open }
    }

    /// The moves on a shortest way between two nodes.
    fn moves_between(&self, from: NodeId, to: NodeId) -> Vec<ActionId> {
        let mut reached_by = BTreeMap::new();
        let mut waiting = VecDeque::from([from]);
        while let Some(node) = waiting.pop_front().filter(|&node| node != to) {
            for target in self.nodes[node].keys() {
                if let Some(next) = target.node()
                    && next != from
                    && !reached_by.contains_key(&next)
                {
                    reached_by.insert(next, (node, target));
                    waiting.push_back(next);
                }
            }
        }
        let mut moves = Vec::new();
        let mut node = to;
        while let Some(&(before, target)) = reached_by.get(&node) {
            if let Target::Move(action, _) = *target {
                moves.push(action);
            }
            node = before;
        }
        moves.reverse();
        moves
    }
}

/// The shortest list that gives `moves` when it is repeated.
fn one_period(mut moves: Vec<ActionId>) -> Vec<ActionId> {
    let is_period = |&length: &usize| moves.chunks(length).all(|lap| lap == &moves[..length]);
    if let Some(length) = (1..moves.len()).find(is_period) {
        moves.truncate(length);
    }
    moves
}
