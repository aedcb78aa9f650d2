//! Does a saved fight still play the same?

use duelist_lab::{Breach, Divergence, Input, Replay, Story};
use duelist_lang::Diagnostics;
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Question, SavedFight, Status};
use crate::Provisos;

/// Plays a saved fight again and compares the two, as `duelist replay` does.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReplayRequest {}

/// A saved fight, and whether it still plays the same.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReplayAnswer {
    /// The fight as it was saved.
    #[serde(flatten)]
    pub story: Story,
    /// What reached it from outside.
    pub inputs: Vec<Input>,
    /// The rule that it breaks, if it is a witness.
    pub breach: Option<Breach>,
    /// What its reader must be told.
    #[serde(flatten)]
    pub provisos: Provisos,
    /// Whether it played the same again.
    pub matches: bool,
    /// Where it first differs, if it could be played again and does.
    pub divergence: Option<Divergence>,
    /// The inputs that the fight no longer has a place for.
    pub misfits: Vec<Input>,
    /// Why it could not be played again.
    pub unplayable: Option<String>,
}

impl Question for ReplayRequest {
    type Subject = SavedFight;
    type Answer = ReplayAnswer;

    fn ask(&self, saved: &SavedFight, _: &Control<'_>) -> Result<ReplayAnswer, Diagnostics> {
        let Replay { story, inputs, breach, .. } = saved.replay();
        let mut answer = ReplayAnswer {
            story: story.clone(),
            inputs: inputs.clone(),
            breach: breach.clone(),
            provisos: saved.take().map(|take| take.duels()[0].provisos()).unwrap_or_default(),
            matches: false,
            divergence: None,
            misfits: Vec::new(),
            unplayable: None,
        };
        match saved.take().and_then(|take| Ok(take.start().finish()?)) {
            Ok((played, misfits)) => {
                answer.divergence = story.divergence(&played);
                answer.matches = answer.divergence.is_none() && misfits.is_empty();
                answer.misfits = misfits;
            }
            Err(errors) => answer.unplayable = Some(errors.to_string()),
        }
        Ok(answer)
    }
}

impl Answer for ReplayAnswer {
    fn status(&self) -> Status {
        if self.matches { Status::Passed } else { Status::Found }
    }
}
