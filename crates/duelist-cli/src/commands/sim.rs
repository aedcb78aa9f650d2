//! `duelist sim`

use clap::Args;
use duelist::{
    question::{Answer, SimRequest},
    wording::parse_percent,
};

use crate::{
    args::{self, FightersAndWorld, Playing},
    files::{Files, kind},
    output::{Outcome, Output},
    show,
};

#[derive(Args)]
pub(crate) struct Sim {
    #[command(flatten)]
    fighters: FightersAndWorld,

    /// How many fights to play; with --precision, the most [default: 1000]
    #[arg(long, value_name = "N", value_parser = args::count)]
    fights: Option<u64>,

    /// Play until each win rate is known this closely either way, as in 0.5%
    #[arg(long, value_name = "PERCENT", value_parser = half_width)]
    precision: Option<f64>,

    /// List the fighter's lines that no fight reached, and its moves that were hardly used
    #[arg(long)]
    coverage: bool,

    #[command(flatten)]
    playing: Playing,

    #[command(flatten)]
    files: Files,
}

fn half_width(text: &str) -> Result<f64, &'static str> {
    let width = parse_percent(text).filter(|width| SimRequest::PRECISIONS.contains(width));
    width.ok_or("expected a percentage from 0.001% to 50%, with its sign, as in 0.5%")
}

impl Sim {
    pub(super) fn run(self, output: Output) -> Outcome {
        let mut request = SimRequest::default();
        request.fights = self.fights;
        request.precision = self.precision;
        request.coverage = self.coverage;
        request.seed = self.playing.seed;

        let duel = self.fighters.load()?;
        let files = self.files.prepare(kind::SIM_FIGURES, |path| duel.reads(path))?;
        let answer = self.playing.ask(&request, &duel, "fights")?;
        let report = &answer.report;
        let mut page = show::report::report(report, &duel);
        if let Some(coverage) = &answer.coverage {
            page.code(&show::coverage::coverage(coverage, &report.fighters[0].name));
        }
        page.code(&show::provisos::errors(&report.errors));
        page.notes(show::provisos::notes(&answer.provisos));
        output.print(&answer, || page.to_string())?;
        files.save(&page, || show::report::records(report), answer.status())?;
        Ok(answer.status())
    }
}
