//! How does it hang together?

use duelist_core::Seat;
use duelist_lab::{Graph, Layer};
use duelist_lang::Diagnostics;
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Question};
use crate::{Assumed, Duel};

/// Draws the first fighter's states, acts and effect chains, as `duelist graph` does.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GraphRequest {
    /// Draw this layer alone.
    pub only: Option<Layer>,
}

/// What leads to what in a fighter.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GraphAnswer {
    /// The nodes and the edges.
    #[serde(flatten)]
    pub graph: Graph,
    /// The drawing in Mermaid.
    pub mermaid: String,
    /// The drawing in Graphviz's DOT.
    pub dot: String,
    /// Those of the assumptions that are guesses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<Assumed>,
}

impl Question for GraphRequest {
    type Subject = Duel;
    type Answer = GraphAnswer;

    fn ask(&self, duel: &Duel, _: &Control<'_>) -> Result<GraphAnswer, Diagnostics> {
        let mut graph = duel.graph(Seat(0));
        if let Some(layer) = self.only {
            graph = graph.only(layer);
        }
        let mut assumptions = duel.provisos().assumptions;
        assumptions.retain(|assumed| assumed.guessed);
        Ok(GraphAnswer { mermaid: graph.mermaid(), dot: graph.dot(), graph, assumptions })
    }
}

impl Answer for GraphAnswer {}
