//! What the page and a session say to each other over `/socket`, as JSON text.
//!
//! `web/src/protocol.ts` is generated from these types, comments included. A seat is a fighter's
//! position in [`Cast::fighters`].

mod cast;
mod moment;
mod odds;
mod problem;
mod report;
mod timeline;
#[cfg(test)]
mod typescript;
mod why;

use serde::{Deserialize, Serialize};

pub(crate) use {cast::*, moment::*, odds::*, problem::*, report::*, timeline::*, why::*};

/// A message from the page.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Request {
    /// Starts over with a bundled fighter, or with none with what the studio was started on.
    Open { fighter: Option<String> },
    /// Starts a new fight of the fighters as they now are, with no inputs.
    Restart { seed: u64 },
    /// Asks for one `moment`. A reload takes effect at the frame that was sought last.
    Seek { frame: u32 },
    /// Asks why a fighter did what it did on a frame.
    Why { seat: u8, frame: u32 },
    /// Looks for the nearest frame after `from`, or before it, on which a line runs.
    Find { seat: u8, line: u32, from: u32, backward: bool },
    /// Holds the first fighter to one more rule. The answer is a `timeline` or a `notice`.
    Rule { text: String },
    /// Asks for the odds of the first fighter's next decision. `at` is as `--at` takes it. Only the
    /// latest of these requests is sure of an answer.
    Odds { at: Vec<(String, String)> },
    /// Asks for the same over every value of one or two numbers, whose keys are the `axes`.
    Map { at: Vec<(String, String)>, axes: Vec<String> },
    /// Sets a knob of the first fighter, or with no value puts it back.
    Set { key: String, value: Option<String> },
    /// Takes over a fighter. The server then sends each moment in real time, until `stop` or the end.
    Play { seat: u8, frame: u32 },
    /// Gives the ids of the buttons that are down, and of those that went down since the last time.
    Buttons { held: Vec<String>, pressed: Vec<String> },
    /// Hands the fighter back to its brain, which finishes the fight.
    Stop,
    /// Asks for the fight as a `replay`.
    Save,
    /// Plays a batch. A first one is played unasked, whenever the fighters change.
    Batch { fights: u64 },
    /// Plays a round robin, with this many fights for each pair.
    Tournament { fights: u64 },
    /// Opens a fight that `entrant` won against `rival` in the last tournament, or else any of theirs.
    Bout { entrant: usize, rival: usize },
}

impl Request {
    /// Whether it can be answered for a game's recording, which comes without the game's rules.
    pub(crate) fn suits_a_recording(&self) -> bool {
        use Request::{Find, Open, Rule, Save, Seek, Why};
        matches!(self, Open { .. } | Seek { .. } | Why { .. } | Find { .. } | Rule { .. } | Save)
    }
}

/// A message from the server.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Reply {
    Cast(Cast),
    Timeline(Timeline),
    Moment(Moment),
    Why(Why),
    /// The answer to `find`.
    Found {
        frame: Option<u32>,
    },
    Odds(Odds),
    Map(OddsMap),
    /// The seat that a person has, or none once play has stopped.
    Playing {
        seat: Option<u8>,
    },
    /// A file to download.
    Replay {
        name: String,
        text: String,
    },
    Report(Report),
    Tournament(Tournament),
    /// How far the tournament has got.
    Progress {
        done: u64,
        total: u64,
    },
    Problems(Problems),
    Notice(Notice),
}
