//! The fighters, and what can be done with them.

use duelist::{
    controls::Key,
    graph::{self, NodeKind},
};
use serde::Serialize;

use super::OddsSetup;

/// The fighters. It is sent on opening and after each reload, and a `timeline` always follows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Cast {
    /// The name of their world.
    pub world: String,
    /// It is a game's recording, which can only be watched and questioned.
    pub recorded: bool,
    /// Each moment has a scene.
    pub has_picture: bool,
    /// A fight can be won.
    pub has_winner: bool,
    /// There are entrants for a tournament.
    pub has_tournament: bool,
    pub fighters: Vec<Fighter>,
    /// What a reader must be told, such as that numbers are assumed.
    pub caveats: Vec<String>,
    /// Those of the caveats that say what the world makes up in order to play a fight at all.
    pub assumptions: Vec<String>,
    /// The files whose saving reloads the fight. Empty for bundled fighters and for a replay.
    pub watched: Vec<String>,
    pub knobs: Vec<Knob>,
    /// A recording has none.
    pub odds_setup: Option<OddsSetup>,
    /// The names that `open` takes.
    pub bundled: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Fighter {
    pub name: String,
    pub about: String,
    pub source: SourceFile,
    /// The kind of its brain, such as `brain` or `lua`.
    pub language: String,
    pub moves: Vec<String>,
    pub graph: Graph,
    /// Empty if a person cannot play it.
    pub buttons: Vec<Button>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SourceFile {
    pub file: String,
    pub text: String,
}

impl From<(&str, &str)> for SourceFile {
    fn from((file, text): (&str, &str)) -> SourceFile {
        SourceFile { file: file.into(), text: text.into() }
    }
}

/// A brain's states and their transitions. One with no states has its acts and moves instead.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Graph {
    nodes: Vec<GraphNode>,
    edges: Vec<GraphEdge>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GraphNode {
    id: usize,
    /// `state`, `any_state`, `act`, `move` and so on.
    #[cfg_attr(test, ts(type = "string"))]
    kind: NodeKind,
    label: String,
    /// A fight starts in this state.
    starts: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GraphEdge {
    from: usize,
    to: usize,
    label: String,
}

impl From<graph::Graph> for Graph {
    fn from(graph: graph::Graph) -> Graph {
        let node =
            |graph::Node { id, kind, label, starts, .. }| GraphNode { id, kind, label, starts };
        let edge = |graph::Edge { from, to, label, .. }| GraphEdge { from, to, label };
        Graph {
            nodes: graph.nodes.into_iter().map(node).collect(),
            edges: graph.edges.into_iter().map(edge).collect(),
        }
    }
}

/// Something that a person can hold or press.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Button {
    pub id: String,
    pub label: String,
    /// Where a button that is held lies: `up`, `down`, `left`, `right`, `sprint` or `guard`. One
    /// that has none is pressed, and takes the next free key.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub key: Option<Key>,
}

/// A parameter or a stat. With `choices` it is a list, with `range` a slider, and otherwise text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Knob {
    pub key: String,
    pub group: KnobGroup,
    /// As `set` takes it: `2.5m`.
    pub value: String,
    /// It has been set from the page.
    pub changed: bool,
    pub choices: Vec<String>,
    pub range: Option<Slider>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum KnobGroup {
    Parameter,
    Stat,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Slider {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub step: f64,
    pub unit: String,
}
