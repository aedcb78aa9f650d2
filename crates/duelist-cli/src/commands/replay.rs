//! `duelist replay`

use std::path::PathBuf;

use clap::Args;
use duelist::{Diagnostics, Divergence, Duel, Happening, Story, open_replay};
use serde::Serialize;

use crate::{
    output::{Outcome, Output, Status},
    show::{
        self,
        timeline::{self, Detail},
    },
};

#[derive(Args)]
pub(crate) struct Replay {
    /// A file saved by `duelist run --replay`
    file: PathBuf,

    #[command(flatten)]
    detail: Detail,
}

#[derive(Serialize)]
struct Checked<'a> {
    #[serde(flatten)]
    story: &'a Story,
    caveats: Vec<String>,
    matches: bool,
    /// Where it parts ways, if it could be played again and did.
    divergence: Option<Divergence>,
    /// Why it could not be played again.
    unplayable: Option<String>,
}

impl Replay {
    pub(super) fn run(self, output: Output) -> Outcome {
        let replay = open_replay(&self.file)?;
        let (story, duel) = (&replay.story, Duel::from_definitions(&replay.definitions));
        let caveats = duel.as_ref().map(Duel::caveats).unwrap_or_default();
        let played: Result<_, Diagnostics> =
            duel.and_then(|duel| Ok(duel.run(story.seed).map_err(show::fight_error)?));
        let (divergence, unplayable) = match played {
            Ok(played) => (story.divergence(&played), None),
            Err(errors) => (None, Some(errors.to_string())),
        };
        let matches = divergence.is_none() && unplayable.is_none();
        let checked = Checked { story, caveats, matches, divergence, unplayable };
        output.print(&checked, || {
            let notes: Vec<_> =
                checked.caveats.iter().cloned().chain([checked.finding()]).collect();
            timeline::timeline(&replay, self.detail) + &show::notes(&notes)
        })?;
        Ok(if matches { Status::Fine } else { Status::Found })
    }
}

impl Checked<'_> {
    fn finding(&self) -> String {
        let event = |event: &Option<Happening>| match event {
            Some(event) => {
                format!("frame {}, {} {}", event.frame.0, event.fighter, timeline::sentence(event))
            }
            None => "no more events".into(),
        };
        match (&self.divergence, &self.unplayable) {
            (None, None) => "Played again from its definitions, the fight is the same.".into(),
            (_, Some(errors)) => format!("MISMATCH: the fight cannot be played again.\n\n{errors}"),
            (Some(Divergence { saved: None, played: None, .. }), _) => {
                "MISMATCH: played again, the events are the same, but the result or the hash is not."
                    .into()
            }
            (Some(Divergence { frame, saved, played, .. }), _) => format!(
                "MISMATCH: played again, the fight parts ways at frame {}.\n  saved:  {}\n  played: {}",
                frame.0,
                event(saved),
                event(played),
            ),
        }
    }
}
