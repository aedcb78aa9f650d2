//! `duelist sweep`

use std::path::Path;

use clap::Args;
use duelist::{Diagnostic, Provisos, balance::Grain, sim::Stop};
use serde::Serialize;

use crate::{
    args::{self, Fighters, Playing},
    files::{Files, kind},
    output::{Outcome, Output, Status},
    progress, show,
    varying::Varying,
};

#[derive(Args)]
pub(crate) struct Sweep {
    #[command(flatten)]
    fighters: Fighters,

    #[command(flatten)]
    varying: Varying,

    /// What to report: win_rate, length, share.ACTION, per_minute.ACTION or time.STATE. It can be
    /// given more than once
    #[arg(long, value_name = "MEASURE")]
    measure: Vec<String>,

    /// How many fights each point plays
    #[arg(long, value_name = "N", default_value = "1000", value_parser = args::count)]
    fights: u64,

    #[command(flatten)]
    playing: Playing,

    #[command(flatten)]
    files: Files,
}

#[derive(Serialize)]
struct Swept<'a> {
    #[serde(flatten)]
    sweep: &'a duelist::balance::Sweep,
    #[serde(flatten)]
    provisos: &'a Provisos,
}

impl Sweep {
    pub(super) fn run(self, output: Output) -> Outcome {
        let duel = self.fighters.load()?;
        let knobs = self.varying.knobs(&duel, Grain::Coarse)?;
        let measures = duel.sweep_measures(&self.measure)?;
        let is_varied = |(key, _): &&(String, String)| knobs.iter().any(|knob| knob.key() == key);
        if let Some((key, _)) = self.fighters.changes.set.iter().find(is_varied) {
            let error = Diagnostic::new(format!("`{key}` is both set and varied"));
            return Err(error.help("leave out its `--set`, which no fight would use").into());
        }
        let reads = |path: &Path| duel.reads(path) || Varying::names(&knobs, path);
        let files = self.files.prepare(kind::SWEEP_FIGURES, reads)?;
        let sweep = {
            let bar = progress::bar();
            let batch = self.playing.batch(self.fights, progress::interrupt_flag()).progress(&bar);
            batch.measures(&measures).sweep(&knobs, |settings| duel.varied(settings))?
        };
        let (mut page, provisos) = (show::sweep::page(&sweep, &duel), duel.provisos());
        page.code(&show::provisos::errors(&sweep.errors));
        page.notes(show::provisos::notes(&provisos));
        output.print(&Swept { sweep: &sweep, provisos: &provisos }, || page.to_string())?;
        let was_interrupted = sweep.stopped == Stop::Interrupted;
        files.save(&page, || show::sweep::records(&sweep), was_interrupted)?;
        Ok(if was_interrupted { Status::Interrupted } else { Status::Fine })
    }
}
