//! `duelist run`

use std::path::PathBuf;

use clap::Args;
use duelist::{Batch, Provisos, Story, replay::Replay};
use serde::Serialize;

use crate::{
    args::Fighters,
    files::{Overwrite, kind},
    output::{Outcome, Output, Status},
    show::{self, timeline::Detail},
};

#[derive(Args)]
pub(crate) struct Run {
    #[command(flatten)]
    fighters: Fighters,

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

#[derive(Serialize)]
struct Told<'a> {
    #[serde(flatten)]
    story: &'a Story,
    #[serde(flatten)]
    provisos: &'a Provisos,
}

impl Run {
    pub(super) fn run(self, output: Output) -> Outcome {
        let duel = self.fighters.load()?;
        let target =
            |path: &PathBuf| self.overwrite.target(path, kind::REPLAY, |it| duel.reads(it));
        let target = self.replay.as_ref().map(target).transpose()?;
        let story = duel.run(self.seed)?;
        let (replay, provisos) = (Replay::new(duel.definitions().clone(), story), duel.provisos());
        if let Some(target) = target {
            target.save(&replay.to_json())?;
        }
        output.print(&Told { story: &replay.story, provisos: &provisos }, || {
            let saved = self.replay.iter().map(|path| format!("Saved as {}.", path.display()));
            let notes: Vec<_> = saved.chain(show::provisos::notes(&provisos)).collect();
            show::timeline::timeline(&replay, self.detail) + &show::notes(&notes)
        })?;
        Ok(Status::Fine)
    }
}
