//! A fighter as a graph: its states, its acts and its chains of effects.

mod build;
mod reach;
mod text;

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

pub(crate) use build::of_fighter;
use reach::{digraph, reachable, reversed};

/// What leads to what in one fighter. [`Matchup::graph`](crate::Matchup::graph) makes one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Graph {
    /// The fighter's name.
    pub name: String,
    /// In the order of their ids.
    pub nodes: Vec<Node>,
    /// No two are the same.
    pub edges: Vec<Edge>,
}

/// One thing in a [`Graph`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Node {
    /// What edges call it.
    pub id: usize,
    /// What it is.
    pub kind: NodeKind,
    /// Its name.
    pub label: String,
    /// The fighter starts in this state, or with this effect.
    pub starts: bool,
}

/// What a [`Node`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum NodeKind {
    State,
    /// The rules and blocks that belong to no one state.
    AnyState,
    Act,
    /// A routine that several parts share. Any other is drawn as part of its caller.
    Routine,
    Handler,
    Move,
    /// An action that is not a move.
    Action,
    Effect,
}

/// One arrow of a [`Graph`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Edge {
    /// The id of the node that it starts at.
    pub from: usize,
    /// The id of the node that it points to.
    pub to: usize,
    /// What it means.
    pub kind: EdgeKind,
    /// Its condition, or what else there is to say. It may be empty.
    pub label: String,
    /// It is on a loop of moves, effects and handlers that can feed itself with no new plan.
    pub in_loop: bool,
}

/// What an [`Edge`] means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EdgeKind {
    /// One state gives way to another.
    Transition,
    /// It runs an act or a routine.
    Calls,
    /// It queues or does a move or an action.
    Queues,
    /// It begins to watch an effect.
    Watches,
    /// A move applies or carries an effect.
    Applies,
    /// One effect follows when another runs out.
    Succeeds,
    /// One effect removes another.
    Replaces,
    /// An event about an effect or a move goes to a handler.
    Triggers,
}

/// One side of a fighter, for [`Graph::only`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layer {
    /// The states and their transitions.
    States,
    /// What runs each act, and what acts and handlers queue.
    Acts,
    /// The effects, with the moves, observers and handlers that chain them.
    Effects,
}

impl Graph {
    /// The part of the graph that shows one layer. Nodes keep their ids.
    pub fn only(mut self, layer: Layer) -> Graph {
        let is_deed = |edge: &Edge| matches!(edge.kind, EdgeKind::Calls | EdgeKind::Queues);
        match layer {
            Layer::States => self.edges.retain(|edge| edge.kind == EdgeKind::Transition),
            Layer::Acts => self.edges.retain(is_deed),
            Layer::Effects => {
                let of_kind = |kind| self.edges.iter().filter(move |edge| edge.kind == kind);
                let listeners = of_kind(EdgeKind::Triggers).map(|edge| edge.to);
                let listeners = listeners.chain(of_kind(EdgeKind::Watches).map(|edge| edge.from));
                let deeds = digraph(self.edges.iter().filter(|edge| is_deed(edge)));
                let after = reachable(&deeds, listeners);
                let links = of_kind(EdgeKind::Applies).chain(of_kind(EdgeKind::Triggers));
                let before = reachable(&reversed(&deeds), links.map(|edge| edge.from));
                let answers: HashSet<_> = of_kind(EdgeKind::Triggers).map(|edge| edge.to).collect();
                self.edges.retain(|edge| match edge.kind {
                    EdgeKind::Transition => false,
                    EdgeKind::Queues if answers.contains(&edge.from) => true,
                    _ => !is_deed(edge) || after.contains(&edge.from) && before.contains(&edge.to),
                });
            }
        }
        self.drop_loose_nodes(|kind| match layer {
            Layer::States => kind == NodeKind::State,
            Layer::Acts => kind == NodeKind::Act,
            Layer::Effects => false,
        });
        self
    }

    /// Drops the nodes that no edge touches, unless their kind is `wanted`.
    fn drop_loose_nodes(&mut self, wanted: impl Fn(NodeKind) -> bool) {
        let touched: HashSet<_> = self.edges.iter().flat_map(|edge| [edge.from, edge.to]).collect();
        self.nodes.retain(|node| wanted(node.kind) || touched.contains(&node.id));
    }
}
