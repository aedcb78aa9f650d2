//! `duelist sweep`

use clap::Args;
use duelist::question::{Answer, SweepRequest};

use crate::{
    args::{self, FightersAndWorld, Playing, Varying},
    files::{Files, kind},
    output::{Outcome, Output},
    show,
};

#[derive(Args)]
pub(crate) struct Sweep {
    #[command(flatten)]
    fighters: FightersAndWorld,

    #[command(flatten)]
    varying: Varying,

    /// What to report: win_rate, length, share.ACTION, per_minute.ACTION or time.STATE. It can be
    /// given more than once
    #[arg(long, value_name = "MEASURE")]
    measure: Vec<String>,

    /// How many fights each point plays
    #[arg(long, value_name = "N", value_parser = args::count)]
    #[arg(default_value_t = SweepRequest::default().fights)]
    fights: u64,

    #[command(flatten)]
    playing: Playing,

    #[command(flatten)]
    files: Files,
}

impl Sweep {
    pub(super) fn run(self, output: Output) -> Outcome {
        let mut request = SweepRequest::default();
        request.vary = self.varying.into();
        request.measures = self.measure;
        request.fights = self.fights;
        request.seed = self.playing.seed;

        let duel = self.fighters.load()?;
        let files =
            self.files.prepare(kind::SWEEP_FIGURES, |path| request.vary.reads(&duel, path))?;
        let answer = self.playing.ask(&request, &duel, "fights")?;
        let mut page = show::sweep::page(&answer.sweep, &duel);
        page.code(&show::provisos::errors(&answer.sweep.errors));
        page.notes(show::provisos::notes(&answer.provisos));
        output.print(&answer, || page.to_string())?;
        files.save(&page, || show::sweep::records(&answer.sweep), answer.status())?;
        Ok(answer.status())
    }
}
