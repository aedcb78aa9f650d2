//! A brain's account of its own reasoning.

use std::{fmt, ops::Range};

use crate::{
    ActId, Ending, Event, Fault, Goal, Input, OutcomeId, Pending, Point, Site, StateId, Value,
};

/// Listens to a brain as it decides. `()` listens to nothing, and costs nothing.
pub trait Trace {
    /// Whether to hear every [`Note`]. Acts and mistakes are always heard.
    const DETAILED: bool = false;

    /// Whether the notes must include each statement and test. A Lua script runs faster without.
    const STEPWISE: bool = Self::DETAILED;

    /// The brain has begun an act.
    #[inline]
    fn act(&mut self, _site: Site, _act: ActId) {}

    /// The brain has made a harmless mistake, such as dividing by zero, and goes on with its turn.
    ///
    /// All mistakes of one kind on one line have the same `site`. `describe` is slow, and gives the
    /// same answer for a site each time.
    #[inline]
    fn mistake(&mut self, _site: Site, _describe: impl FnOnce() -> Fault) {}

    /// One step of the brain's reasoning. Called only if [`Trace::DETAILED`] is set.
    #[inline]
    fn note(&mut self, _note: Note<'_>) {}
}

impl Trace for () {}

/// One step of a brain's reasoning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Note<'a> {
    /// A statement, a rule or a handler is about to run.
    Reached { site: Site },
    /// The sense at this offset was read.
    Sensed { offset: u32 },
    /// A condition was tested. `value` is its left-hand side, and `pivot` its right-hand side, or
    /// for a range or a sector, some value inside it.
    Test { site: Site, point: Point, value: Value, pivot: Value, passed: bool },
    /// A chance was rolled.
    Chance { site: Site, point: Point, odds: Value, passed: bool },
    /// An arm was drawn by weight. `chosen` is `None` if no arm had any, and then nothing is done.
    Pick { site: Site, point: Point, weights: &'a [Value], chosen: Option<usize> },
    /// The arm with the highest score was taken. An arm that is out of the running has the least.
    Best { site: Site, point: Point, scores: &'a [Value], chosen: Option<usize> },
    /// A member, or with `None` every member, began or ceased to be watched.
    Watched { site: Site, member: Option<Value>, on: bool },
    /// A value was drawn from a range.
    Roll { site: Site, low: Value, high: Value, value: Value },
    /// The decision was given a name.
    Outcome { site: Site, outcome: OutcomeId },
    /// A rule applied, whether or not it changes the state.
    Applied { site: Site },
    /// A handler took an event.
    Handled { site: Site, event: Event },
    /// The state changed.
    Became { site: Site, from: StateId, to: StateId },
    /// A goal joined the back of the queue.
    Queued { site: Site, goal: Pending },
    /// The goal at the head of the queue was ordered.
    Ordered { goal: Goal },
    /// The goal at the head of the queue ended.
    Ended { ending: Ending },
    /// The queue was emptied, by `replan` or by a change of state.
    Cleared { site: Site },
    /// An instant action was ordered.
    Did { site: Site, goal: Goal },
    /// In a brain whose goals do not run in the order of their queueing: the one that was queued
    /// after `nth` others was ordered.
    OrderedNth { nth: u32 },
    /// Such a goal was given up: by the statement at the site, or because the goal there failed.
    DroppedNth { site: Site, nth: u32, by_failure: bool },
    /// Something that is no sense was read. `key` is the one that [`Inspect::stage`] takes.
    ///
    /// [`Inspect::stage`]: crate::Inspect::stage
    Recalled { key: &'a str, value: &'a str },
    /// It was written, by the last of these statements. Each of the others called the next.
    Stored { key: &'a str, by: &'a [Site] },
    /// The turn would have gone the same way for any value of this sense from `low` to `high`. If
    /// only `loosely`, the odds of what its act goes on to do may vary there.
    Bounded { offset: u32, low: Value, high: Value, loosely: bool },
    /// In a [`Study`](crate::Study): a test of `input` has the same answer for every value in the runs
    /// of `alike`. `value` is what was read, if the input's key can be given that. If `is_exact`, the
    /// turn is likely to be another at every other value.
    Alike { input: &'a Input, value: Option<Value>, alike: &'a [(Value, Value)], is_exact: bool },
    /// In a study: the turn depends on something that is no input. `text` says what the brain does,
    /// as in "reads the Lua variable `count`".
    Unfollowed { text: &'a str },
    /// In a study: an order with its arguments, or a change to memory.
    Detail { text: &'a str },
    /// In a study: the turn took about this many steps of an interpreter.
    Worked { steps: u64 },
    /// Something that a reader of the decision should know.
    Remark { site: Site, text: &'a str },
}

/// A stretch of one line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file's name, as the user gave it.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// The text of the line.
    pub text: String,
    /// The stretch, in bytes of `text`.
    pub span: Range<usize>,
}

impl Place {
    /// Where `span`, in bytes of the whole `source`, begins. It is cut off at the end of the line.
    pub fn find(file: &str, source: &str, span: Range<usize>) -> Place {
        let start = source.floor_char_boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let text = source[line_start..].lines().next().unwrap_or("").trim_end_matches('\r');
        let within = |at: usize| text.floor_char_boundary(at.max(start) - line_start);
        Place {
            file: file.into(),
            line: source[..start].bytes().filter(|&byte| byte == b'\n').count() as u32 + 1,
            text: text.into(),
            span: within(start)..within(span.end),
        }
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> u32 {
        self.text[..self.span.start].chars().count() as u32 + 1
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column())
    }
}
