//! `duelist graph`

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use duelist::{
    graph::Layer,
    question::{Answer, Control, GraphRequest, Question},
};

use crate::{
    args::Changes,
    files::{self, Overwrite, kind},
    output::{self, Outcome, Output},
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

impl Graph {
    pub(super) fn run(self, output: Output) -> Outcome {
        let mut request = GraphRequest::default();
        request.only = self.only.map(|only| match only {
            Only::States => Layer::States,
            Only::Acts => Layer::Acts,
            Only::Effects => Layer::Effects,
        });

        let duel = self.changes.load(&self.fighter, &[])?;
        let answer = request.ask(&duel, &Control::default())?;
        output::warn_of_guesses(&answer.assumptions);
        let path = self.output.as_deref();
        let format = self.format.or_else(|| files::format_of(path?)).unwrap_or(Format::Mermaid);
        let (kind, drawing) = match format {
            Format::Dot => (kind::DOT, &answer.dot),
            Format::Mermaid => (kind::MERMAID, &answer.mermaid),
        };
        let target = path.map(|path| self.overwrite.target(path, kind, |it| duel.reads(it)));
        match target.transpose()? {
            None => output.print(&answer, || drawing.clone())?,
            Some(target) => files::deliver(drawing, Some(&target), output)?,
        }
        Ok(answer.status())
    }
}
