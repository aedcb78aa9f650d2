//! `duelist graph`

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use duelist::{Seat, graph::Layer, lua::Assumed};
use serde::Serialize;

use crate::{
    args::Changes,
    files::{self, Overwrite, kind},
    output::{self, Outcome, Output, Status},
};

#[derive(Args)]
pub(crate) struct Graph {
    /// A bundled name, a .toml, .brain or .lua file, or a folder made by `duelist new`
    #[arg(value_hint = ValueHint::AnyPath)]
    fighter: String,

    /// The language to draw in [default: by the extension of --output, or mermaid]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Write the drawing to a file
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    /// Draw one side of the fighter
    #[arg(long, value_enum, value_name = "LAYER")]
    only: Option<Only>,

    #[command(flatten)]
    changes: Changes,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Mermaid,
    #[value(alias = "gv")]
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
    /// Those of a script's assumptions that are guesses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assumptions: Vec<Assumed>,
}

impl Graph {
    pub(super) fn run(self, output: Output) -> Outcome {
        let duel = self.changes.open(&self.fighter, &[])?;
        let mut provisos = duel.provisos();
        provisos.assumptions.retain(|it| it.guessed);
        output::warn_of_guesses(&provisos);
        let whole = duel.graph(Seat(0));
        let graph = match self.only {
            None => whole,
            Some(Only::States) => whole.only(Layer::States),
            Some(Only::Acts) => whole.only(Layer::Acts),
            Some(Only::Effects) => whole.only(Layer::Effects),
        };
        let path = self.output.as_deref();
        let format = self.format.or_else(|| files::format_of(path?)).unwrap_or(Format::Mermaid);
        let kind = match format {
            Format::Dot => kind::DOT,
            Format::Mermaid => kind::MERMAID,
        };
        let target = path.map(|path| self.overwrite.target(path, kind, |it| duel.reads(it)));
        let text = match format {
            _ if output.json && path.is_none() => {
                let assumptions = provisos.assumptions;
                output::json(&Drawn {
                    mermaid: graph.mermaid(),
                    dot: graph.dot(),
                    graph,
                    assumptions,
                })?
            }
            Format::Dot => graph.dot(),
            Format::Mermaid => graph.mermaid(),
        };
        files::deliver(&text, target.transpose()?.as_ref(), output)?;
        Ok(Status::Fine)
    }
}
