//! `duelist run`

use std::path::PathBuf;

use clap::Args;
use duelist::{
    Batch,
    question::{Answer, Control, Question, RunRequest},
};

use crate::{
    args::FightersAndWorld,
    files::{Overwrite, kind},
    output::{Outcome, Output},
    show::{self, timeline::Detail},
};

#[derive(Args)]
pub(crate) struct Run {
    #[command(flatten)]
    fighters: FightersAndWorld,

    /// The seed of the fight
    #[arg(long, value_name = "N", default_value_t = Batch::DEFAULT_SEED)]
    seed: u64,

    /// Save the fight, with its fighters, to a file
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    #[command(flatten)]
    detail: Detail,
}

impl Run {
    pub(super) fn run(self, output: Output) -> Outcome {
        let mut request = RunRequest::default();
        request.seed = self.seed;

        let duel = self.fighters.load()?;
        let target =
            |path: &PathBuf| self.overwrite.target(path, kind::REPLAY, |it| duel.reads(it));
        let target = self.replay.as_ref().map(target).transpose()?;
        let answer = request.ask(&duel, &Control::default())?;
        let mut notes = show::provisos::notes(&answer.provisos);
        if let Some(target) = target {
            target.save(&answer.replay.to_json())?;
            notes.insert(0, format!("Saved as {}.", target.path().display()));
        }
        let has_winner = duel.world().has_winner();
        output.print(&answer, || {
            show::timeline::timeline(&answer.replay, has_winner, self.detail) + &show::notes(&notes)
        })?;
        Ok(answer.status())
    }
}
