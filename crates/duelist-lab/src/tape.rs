//! What a game told one agent, turn by turn.

use std::fmt::Write;

use duelist_core::{Event, EventId, Frames, Progress, Value, View};
use serde::{Deserialize, Serialize};

/// The turns of one agent, as text: a game's hour of play must fit in a replay, and in memory.
///
/// `;` ends each turn. A turn lists what differs from a quiet one: `+N` for the frames since the last
/// turn, `OFFSET=VALUE` for a sense that has changed, `!ID=VALUE` for an event, and the words
/// `started`, `succeeded`, `failed` and `committed`. Before the first turn every sense is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Tape(String);

/// One turn, read back.
#[derive(Default)]
pub(crate) struct RecordedTurn {
    pub elapsed: Frames,
    pub changes: Vec<(usize, Value)>,
    pub events: Vec<Event>,
    pub started: bool,
    pub progress: Progress,
    pub committed: bool,
}

impl Tape {
    /// The most turns that a replay holds of one agent: over four hours at 60 a second.
    pub const MAX_TURNS: usize = 1_000_000;

    /// A tape of one turn, which follows one with the senses `before`.
    pub fn of(view: &View<'_>, before: &[Value]) -> Tape {
        let mut text = String::new();
        let mut word = |word: std::fmt::Arguments<'_>| {
            write!(text, "{word} ").expect("a string takes any text")
        };
        if view.elapsed != Frames(1) {
            word(format_args!("+{}", view.elapsed.0));
        }
        let senses = view.senses.iter().enumerate();
        let changed = senses.filter(|&(at, value)| value != before.get(at).unwrap_or(&0));
        changed.for_each(|(at, value)| word(format_args!("{at}={value}")));
        view.events.iter().for_each(|Event { id, value }| word(format_args!("!{}={value}", id.0)));
        let flags = [
            ("started", view.started),
            ("succeeded", view.progress == Progress::Succeeded),
            ("failed", view.progress == Progress::Failed),
            ("committed", view.committed),
        ];
        flags.iter().filter(|(_, is_so)| *is_so).for_each(|(flag, _)| word(format_args!("{flag}")));
        text.pop();
        Tape(text + ";")
    }

    /// Adds the turns of `next` at the end.
    pub fn append(&mut self, next: &Tape) {
        self.0 += &next.0;
    }

    pub(crate) fn turns(&self) -> usize {
        self.0.matches(';').count()
    }

    /// The turn that starts at the byte `at`, and where the next one does.
    pub(crate) fn turn(&self, at: usize) -> Option<(RecordedTurn, usize)> {
        let (text, _) = self.0[at..].split_once(';')?;
        Some((read(text).ok()?, at + text.len() + 1))
    }
}

fn read(text: &str) -> Result<RecordedTurn, &str> {
    fn pair<K: std::str::FromStr>(word: &str) -> Option<(K, Value)> {
        word.split_once('=').and_then(|(key, value)| Some((key.parse().ok()?, value.parse().ok()?)))
    }
    let mut turn = RecordedTurn { elapsed: Frames(1), ..RecordedTurn::default() };
    for word in text.split_whitespace() {
        match (word, word.split_at_checked(1)) {
            ("started", _) => turn.started = true,
            ("succeeded", _) => turn.progress = Progress::Succeeded,
            ("failed", _) => turn.progress = Progress::Failed,
            ("committed", _) => turn.committed = true,
            (_, Some(("+", frames))) => turn.elapsed = Frames(frames.parse().map_err(|_| word)?),
            (_, Some(("!", event))) => {
                turn.events.push(
                    pair(event).map(|(id, value)| Event { id: EventId(id), value }).ok_or(word)?,
                );
            }
            _ => turn.changes.push(pair(word).ok_or(word)?),
        }
    }
    Ok(turn)
}

impl TryFrom<String> for Tape {
    type Error = String;

    fn try_from(text: String) -> Result<Tape, String> {
        let tape = Tape(text);
        if tape.turns() > Tape::MAX_TURNS {
            return Err("an agent has more than the limit of 1,000,000 turns".into());
        } else if !tape.0.ends_with(';') {
            return Err("the last of an agent's turns has no end".into());
        }
        let stray = tape.0.split(';').find_map(|turn| read(turn).err());
        match stray.map(|word| String::from_iter(word.chars().take(40))) {
            Some(word) => Err(format!("`{word}` is no part of a turn")),
            None => Ok(tape),
        }
    }
}
