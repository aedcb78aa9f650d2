//! How a fight in a game stands.

use std::{
    fmt,
    sync::{Mutex, PoisonError},
};

use duelist_core::{Frames, Side, Verdict};
use duelist_lang::Diagnostic;
use serde::{Deserialize, Serialize};

use super::{
    agent::Agent,
    command::Game,
    message::{self, End, FromGame},
};

/// The most that a game may say in one fight, so that its replay can be opened.
const MAX_TRANSCRIPT_BYTES: usize = 128 << 20;

/// A fight in a [`GameWorld`](super::GameWorld).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameState {
    pub(super) frame: Frames,
    pub(super) agents: Vec<Agent>,
    /// The game's messages so far, or all of them if the fight is played from a transcript.
    pub transcript: Vec<String>,
    transcript_bytes: usize,
    /// How many messages have been received.
    pub(super) received: usize,
    /// A message that was received ahead of its frame.
    pub(super) early: Option<FromGame>,
    /// What to send before waiting for the next message.
    pub(super) unsent: Option<String>,
    pub(super) winner: Option<Side>,
    #[serde(skip)]
    pub(super) game: GameSlot,
}

/// The process that plays a fight. It is killed if the fight is dropped before its end. A process
/// cannot be copied, so a clone has none.
#[derive(Default)]
pub(super) struct GameSlot(Mutex<Option<Game>>);

impl GameState {
    pub(super) fn new(agents: Vec<Agent>, transcript: Vec<String>) -> GameState {
        GameState { agents, transcript, ..GameState::default() }
    }

    pub(super) fn end(&mut self, end: &End) -> Result<Verdict, Diagnostic> {
        if self.agents.iter().all(|agent| agent.last_turn.is_none()) {
            let error = Diagnostic::new("the game ended a fight in which no agent had a turn");
            return Err(error.help("send one `end` for each `start`, after the fight's turns"));
        }
        self.frame = Frames(end.frame.0.max(self.frame.0 + 1));
        self.winner = end.winner;
        Ok(Verdict { winner: end.winner, finish: end.finish() })
    }

    pub(super) fn add_to_transcript(&mut self, message: &FromGame) -> Result<(), Diagnostic> {
        let line = message::write(message);
        self.transcript_bytes += line.len();
        self.transcript.push(line);
        if self.transcript_bytes > MAX_TRANSCRIPT_BYTES {
            let limit = MAX_TRANSCRIPT_BYTES >> 20;
            let message = format!("the game has not ended its fight after {limit} MiB of changes");
            return Err(Diagnostic::new(message).help("end the fight sooner"));
        }
        Ok(())
    }
}

impl GameSlot {
    pub(super) fn get(&mut self) -> &mut Option<Game> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for GameSlot {
    fn clone(&self) -> GameSlot {
        GameSlot::default()
    }
}

/// Which process plays a fight is no part of its state.
impl PartialEq for GameSlot {
    fn eq(&self, _: &GameSlot) -> bool {
        true
    }
}

impl fmt::Debug for GameSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("GameSlot")
    }
}
