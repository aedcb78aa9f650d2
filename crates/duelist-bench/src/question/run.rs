//! What happens in one fight?

use duelist_lab::{Batch, Replay};
use duelist_lang::Diagnostics;
use serde::{Deserialize, Serialize, Serializer};

use super::{Answer, Control, Question};
use crate::{Duel, Provisos};

/// Plays one fight, as `duelist run` does.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RunRequest {
    /// The seed of the fight.
    pub seed: u64,
}

/// One fight.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunAnswer {
    /// The fight with its fighters, ready to save. Only its story is serialized.
    #[serde(flatten, serialize_with = "serialize_story")]
    pub replay: Replay,
    /// What its reader must be told.
    #[serde(flatten)]
    pub provisos: Provisos,
}

impl Default for RunRequest {
    fn default() -> RunRequest {
        RunRequest { seed: Batch::DEFAULT_SEED }
    }
}

impl Question for RunRequest {
    type Subject = Duel;
    type Answer = RunAnswer;

    fn ask(&self, duel: &Duel, _: &Control<'_>) -> Result<RunAnswer, Diagnostics> {
        let replay = duel.replay(self.seed)?;
        Ok(RunAnswer { replay, provisos: duel.provisos() })
    }
}

impl Answer for RunAnswer {}

fn serialize_story<S: Serializer>(replay: &Replay, serializer: S) -> Result<S::Ok, S::Error> {
    replay.story.serialize(serializer)
}
