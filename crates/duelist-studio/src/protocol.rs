//! What the page and a session say to each other. `web/src/protocol.ts` describes every field.

use duelist::{Diagnostic, Diagnostics, Frames, Place, Report, Seat, odds::Odds, why::Explanation};
use serde::{Deserialize, Serialize};

use crate::{
    cast::Cast,
    compare::Tournament,
    film::{Moment, Overview},
    odds::{Patch, Setup},
};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Request {
    Open { fighter: Option<String> },
    Restart { seed: u64 },
    Seek { frame: Frames },
    Why { seat: Seat, frame: Frames },
    Find { seat: Seat, line: u32, from: Frames, backward: bool },
    Rule { text: String },
    Odds { at: Setup },
    Map { at: Setup },
    Set { key: String, value: Option<String> },
    Play { seat: Seat, frame: Frames },
    Buttons { held: Vec<String>, pressed: Vec<String> },
    Stop,
    Save,
    Batch { fights: u64 },
    Tournament { fights: u64 },
    Bout { entrant: usize, rival: usize },
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Reply<'a> {
    Cast(&'a Cast<'a>),
    Film(Overview<'a>),
    Moment(Moment<'a>),
    Why {
        seat: Seat,
        #[serde(flatten)]
        explanation: Explanation,
        source: Option<SourceFile<'a>>,
    },
    Found {
        frame: Option<Frames>,
    },
    Odds(Odds),
    Map {
        patches: Vec<Patch>,
    },
    Playing {
        seat: Option<Seat>,
    },
    Replay {
        name: String,
        text: String,
    },
    Report {
        wanted: u64,
        #[serde(flatten)]
        report: &'a Report,
    },
    Tournament(Tournament<'a>),
    Progress {
        done: u64,
        total: u64,
    },
    Problems {
        problems: Vec<Problem<'a>>,
        sources: Vec<SourceFile<'a>>,
    },
    Notice {
        level: &'static str,
        text: String,
        about: Option<&'a str>,
    },
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) struct SourceFile<'a> {
    pub file: &'a str,
    pub text: &'a str,
}

impl<'a> From<(&'a str, &'a str)> for SourceFile<'a> {
    fn from((file, text): (&'a str, &'a str)) -> Self {
        SourceFile { file, text }
    }
}

#[derive(Serialize)]
pub(crate) struct Problem<'a> {
    message: &'a str,
    help: Option<&'a str>,
    file: Option<&'a str>,
    line: Option<u32>,
    column: Option<u32>,
}

impl<'a> From<&'a Diagnostic> for Problem<'a> {
    fn from(error: &'a Diagnostic) -> Self {
        let place = error.place();
        Problem {
            message: error.message(),
            help: error.advice(),
            file: place.map(|place| place.file.as_str()),
            line: place.map(|place| place.line),
            column: place.map(Place::column),
        }
    }
}

/// The way to one tab. What is sent after the tab has closed is dropped.
#[derive(Clone)]
pub(crate) struct Outbox(pub tokio::sync::mpsc::Sender<String>);

impl Outbox {
    pub(crate) fn send(&self, reply: &Reply<'_>) {
        let text = serde_json::to_string(reply).expect("a reply is plain data with text keys");
        self.0.blocking_send(text).ok();
    }

    pub(crate) fn tell(&self, text: impl Into<String>) {
        self.send(&Reply::Notice { level: "info", text: text.into(), about: None });
    }

    /// Says why a request of the type `about` failed.
    pub(crate) fn refuse(&self, about: Option<&str>, errors: impl Into<Diagnostics>) {
        for error in errors.into().iter().take(1) {
            let help = error.advice().map(|help| format!("; {help}")).unwrap_or_default();
            let text = format!("{}{help}", error.message());
            self.send(&Reply::Notice { level: "error", text, about });
        }
    }
}

impl Request {
    /// Whether it takes the rules of the fighters' world, which a game's recording does not have.
    pub(crate) fn needs_a_world(&self) -> bool {
        use Request::{Batch, Map, Odds, Play, Restart, Set, Tournament};
        matches!(
            self,
            Restart { .. }
                | Odds { .. }
                | Map { .. }
                | Set { .. }
                | Play { .. }
                | Batch { .. }
                | Tournament { .. }
        )
    }
}
