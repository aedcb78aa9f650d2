//! A saved fight: what it was played from, and what happened.

use std::collections::BTreeMap;

use duelist_core::Frames;
use duelist_lang::Diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use crate::{Input, Story};

/// The newest version that is read. It is written only for a replay that has a transcript, so that
/// earlier releases open all the others.
const VERSION: u32 = 2;

/// A saved fight. It holds its own story, so it can be told even if the rules have changed since.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Replay {
    format: String,
    version: u32,
    /// The release of Duelist that saved it.
    pub release: String,
    /// What the fight was played from.
    pub definitions: Definitions,
    /// What reached the fight from outside, in the order of its frames.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
    /// The broken rule that it was saved to show.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breach: Option<Breach>,
    /// What happened.
    pub story: Story,
}

/// Where and how a fighter breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breach {
    /// The rule, as it was written.
    pub rule: String,
    /// Who breaks it, unless that is the first fighter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fighter: Option<String>,
    /// When it breaks.
    pub frame: Frames,
    /// The frames of everything involved, in order. The last is `frame`.
    pub frames: Vec<Frames>,
    /// The move that breaks it by beginning on that frame, if one does.
    #[serde(rename = "move")]
    pub by_move: Option<String>,
    /// The same, for an act.
    #[serde(rename = "act")]
    pub by_act: Option<String>,
    /// How, in one line.
    pub reason: String,
}

/// The text of every file that a fight was loaded from, and how they were put together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Definitions {
    /// The first fighter, and then its rivals.
    pub fighters: Vec<Entrant>,
    /// Files that replace the tables of the same name, for every fighter.
    pub tables: BTreeMap<String, String>,
    /// The text of each file, by its path.
    pub files: BTreeMap<String, String>,
    /// The SHA-256 of each Lua file, by its path. A game's scripts are not the user's to share.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scripts: BTreeMap<String, String>,
    /// If the world was a game in a process of its own: the messages that it sent in the fight.
    /// They stand in for the game when the fight is played again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transcript: Option<Vec<String>>,
}

/// One fighter of some [`Definitions`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// The path of its file.
    pub file: String,
    /// The keys and values that were set on top of the file, in order.
    pub settings: Vec<(String, String)>,
}

impl Entrant {
    /// The fighter of this file, with these settings.
    pub fn new(file: &str, settings: Vec<(String, String)>) -> Entrant {
        Entrant { file: file.into(), settings }
    }
}

/// Why some text is not a replay that this release can open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It is some other kind of file.
    #[error("this is not a Duelist replay")]
    NotAReplay,
    /// A later release wrote it.
    #[error("the replay has format version {0}, and this release reads up to {VERSION}")]
    TooNew(u32),
    /// Its end is missing.
    #[error("the replay is cut short: it ends in the middle of its data")]
    Truncated {
        /// Its length, in bytes.
        offset: usize,
    },
    /// Something in it is wrong.
    #[error("the replay is damaged: {cause}")]
    Damaged {
        /// What is wrong.
        cause: String,
        /// Where, in bytes.
        offset: usize,
    },
}

impl Replay {
    /// What the `format` field at the head of every replay says.
    pub const FORMAT: &str = "duelist-replay";

    /// The largest replay that is read.
    pub const MAX_BYTES: usize = 256 << 20;

    /// A replay of the current format, with no inputs.
    pub fn new(definitions: Definitions, story: Story) -> Replay {
        let release = env!("CARGO_PKG_VERSION").into();
        let format = Replay::FORMAT.into();
        let version = if definitions.transcript.is_some() { VERSION } else { 1 };
        Replay { format, version, release, definitions, inputs: Vec::new(), breach: None, story }
    }

    /// Refuses a telling of the fight that is not the saved one.
    pub fn confirm(&self, played: &Story) -> Result<(), Diagnostic> {
        let Some(parted) = self.story.divergence(played) else { return Ok(()) };
        let frame = parted.frame.0;
        Err(Diagnostic::new(format!(
            "played again, this fight parts ways with its replay at frame {frame}"
        ))
        .help(format!(
            "its reasons can be given only by the release that saved it, {}",
            self.release
        )))
    }

    /// The text of a replay file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a replay is plain data with text keys") + "\n"
    }

    /// Reads the text of a replay file.
    pub fn from_json(text: &str) -> Result<Replay, ReplayError> {
        /// Read first, since a later version may lay everything else out differently.
        #[derive(Deserialize)]
        struct Label {
            format: Option<String>,
            version: Option<u32>,
        }
        if !text.trim_start().starts_with('{') && !text.trim().is_empty() {
            return Err(ReplayError::NotAReplay);
        }
        let unreadable = |error| unreadable(text, &error);
        match serde_json::from_str(text).map_err(unreadable)? {
            Label { format, .. } if format.as_deref() != Some(Replay::FORMAT) => {
                Err(ReplayError::NotAReplay)
            }
            Label { version: Some(version), .. } if version > VERSION => {
                Err(ReplayError::TooNew(version))
            }
            _ => serde_json::from_str(text).map_err(unreadable),
        }
    }
}

fn unreadable(text: &str, error: &serde_json::Error) -> ReplayError {
    if error.classify() == Category::Eof {
        return ReplayError::Truncated { offset: text.trim_end().len() };
    }
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause).into();
    ReplayError::Damaged { cause, offset }
}
