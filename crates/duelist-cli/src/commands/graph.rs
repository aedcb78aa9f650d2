//! `duelist graph`

use clap::{Args, ValueEnum, ValueHint};
use duelist::{Seat, graph::Layer};
use serde::Serialize;

use crate::{
    args::Changes,
    output::{Outcome, Output, Status},
};

#[derive(Args)]
pub(crate) struct Graph {
    /// A bundled name, a .toml, .brain or .lua file, or a folder made by `duelist new`
    #[arg(value_hint = ValueHint::AnyPath)]
    fighter: String,

    /// The language to draw in
    #[arg(long, value_enum, default_value_t = Format::Mermaid)]
    format: Format,

    /// Draw one side of the fighter
    #[arg(long, value_enum, value_name = "LAYER")]
    only: Option<Only>,

    #[command(flatten)]
    changes: Changes,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Mermaid,
    Dot,
}

#[derive(Clone, Copy, ValueEnum)]
enum Only {
    States,
    Acts,
    Effects,
}

#[derive(Serialize)]
struct Drawn {
    #[serde(flatten)]
    graph: duelist::graph::Graph,
    mermaid: String,
    dot: String,
}

impl Graph {
    pub(super) fn run(self, output: Output) -> Outcome {
        let whole = self.changes.open(&self.fighter, &[])?.graph(Seat(0));
        let graph = match self.only {
            None => whole,
            Some(Only::States) => whole.only(Layer::States),
            Some(Only::Acts) => whole.only(Layer::Acts),
            Some(Only::Effects) => whole.only(Layer::Effects),
        };
        let drawn = Drawn { mermaid: graph.mermaid(), dot: graph.dot(), graph };
        output.print(&drawn, || match self.format {
            Format::Mermaid => drawn.mermaid.clone(),
            Format::Dot => drawn.dot.clone(),
        })?;
        Ok(Status::Fine)
    }
}
