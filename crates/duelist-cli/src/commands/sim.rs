//! `duelist sim`

use clap::Args;
use duelist::{
    Provisos, Report,
    sim::{Coverage, Stop},
};
use serde::Serialize;

use crate::{
    args::{self, Fighters, Playing},
    files::{Files, kind},
    output::{Outcome, Output, Status},
    progress, show,
};

const DEFAULT_FIGHTS: u64 = 1000;

#[derive(Args)]
pub(crate) struct Sim {
    #[command(flatten)]
    fighters: Fighters,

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
    let width = args::share(text).filter(|width| (0.001 / 100.0..=0.5).contains(width));
    width.ok_or("expected a percentage from 0.001% to 50%, with its sign, as in 0.5%")
}

#[derive(Serialize)]
struct Simulated<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    coverage: Option<&'a Coverage>,
    #[serde(flatten)]
    provisos: &'a Provisos,
}

impl Sim {
    pub(super) fn run(self, output: Output) -> Outcome {
        let duel = self.fighters.load()?;
        let files = self.files.prepare(kind::SIM_FIGURES, |path| duel.reads(path))?;
        let fights = self.fights.unwrap_or(self.precision.map_or(DEFAULT_FIGHTS, |_| u64::MAX));
        let (report, coverage) = {
            let bar = progress::bar();
            let batch = self.playing.batch(fights, progress::interrupt_flag()).progress(&bar);
            let batch = self.precision.map_or(batch, |precision| batch.precision(precision));
            let played = match self.coverage {
                true => duel.sim_with_coverage(&batch).map(|(report, found)| (report, Some(found))),
                false => duel.sim(&batch).map(|report| (report, None)),
            };
            played?
        };
        let coverage = coverage.as_ref();
        let mut provisos = duel.provisos();
        provisos.caveats.splice(0..0, show::report::missed_precision(&report));
        let mut page = show::report::report(&report, duel.definitions());
        let name = &report.fighters[0].name;
        let untried = coverage.map(|coverage| show::coverage::coverage(coverage, name));
        for lines in untried.into_iter().chain([show::provisos::errors(&report.errors)]) {
            page.code(&lines);
        }
        page.notes(show::provisos::notes(&provisos));
        output.print(&Simulated { report: &report, coverage, provisos: &provisos }, || {
            page.to_string()
        })?;
        let was_interrupted = report.stopped == Stop::Interrupted;
        files.save(&page, || show::report::records(&report), was_interrupted)?;
        Ok(if was_interrupted { Status::Interrupted } else { Status::Fine })
    }
}
