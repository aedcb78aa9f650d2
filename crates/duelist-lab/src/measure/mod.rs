//! The figures that `sweep` reports and `tune` aims at, and their names.

mod counter;
mod ratio;

use std::fmt;

use arrayvec::ArrayString;
use duelist_core::{Brain, Seat, World};
use duelist_lang::Diagnostic;
use serde::Serialize;

pub(crate) use counter::Counter;
pub use ratio::Estimate;
pub(crate) use ratio::Ratio;

use crate::Matchup;

/// The longest name that can be measured, in bytes. A name is kept inline, so that a [`Measure`] is `Copy`.
const MAX_NAME: usize = 120;

/// A figure of many fights. It is written as [`Measure::parse`] reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The share that the first fighter wins, from 0 to 1.
    WinRate,
    /// Their mean length, in seconds.
    Length,
    /// The first fighter's uses of an action over its uses of every action, from 0 to 1. For an
    /// act, it is over the uses of every act.
    Share(Subject),
    /// The first fighter's uses of an action or an act in a minute of fighting.
    PerMinute(Subject),
    /// The share of all the time that the first fighter spends in a state, from 0 to 1.
    Time(Subject),
}

/// The action, act or state of the first fighter that a [`Measure`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    kind: SubjectKind,
    name: ArrayString<MAX_NAME>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SubjectKind {
    Action,
    Act,
    State,
}

impl Measure {
    /// Reads `win_rate`, `length`, `share.NAME`, `per_minute.NAME` or `time.STATE`, and also
    /// `share(NAME)` and its like.
    ///
    /// `NAME` is an action of the first fighter of `matchup`, or else one of its acts. `act.NAME` is
    /// always an act.
    pub fn parse<W: World, B: Brain>(
        text: &str,
        matchup: &Matchup<W, B>,
    ) -> Result<Measure, Diagnostic> {
        let text = text.trim();
        let called = text.strip_suffix(')').and_then(|text| text.split_once('('));
        let (figure, name) = called.or(text.split_once('.')).unwrap_or((text, ""));
        let name = name.trim();
        match (figure.trim().to_lowercase().replace('-', "_").as_str(), name) {
            ("win_rate", "") => Ok(Measure::WinRate),
            ("length", "") => Ok(Measure::Length),
            ("share", _) => Subject::action_or_act(name, matchup).map(Measure::Share),
            ("per_minute", _) => Subject::action_or_act(name, matchup).map(Measure::PerMinute),
            ("time", _) => Subject::find(name, &[SubjectKind::State], matchup).map(Measure::Time),
            _ => Err(Diagnostic::new(format!("no measure is called `{text}`")).help(
                "the measures are `win_rate` and `length`, and the first fighter's `share.ACTION`, \
                 `per_minute.ACTION` and `time.STATE`",
            )),
        }
    }

    /// The share of each of the first fighter's actions, and then the uses a minute of each.
    pub fn of_each_action<W: World, B: Brain>(matchup: &Matchup<W, B>) -> Vec<Measure> {
        let names = SubjectKind::Action.names(matchup);
        let actions = names.iter().filter_map(|name| Subject::new(SubjectKind::Action, name).ok());
        let shares = actions.clone().map(Measure::Share);
        shares.chain(actions.map(Measure::PerMinute)).collect()
    }

    /// What it counts, unless it is a win rate or a length.
    pub fn subject(&self) -> Option<&Subject> {
        match self {
            Measure::WinRate | Measure::Length => None,
            Measure::Share(subject) | Measure::PerMinute(subject) | Measure::Time(subject) => {
                Some(subject)
            }
        }
    }

    /// Whether its values are from 0 to 1, and are written as percentages.
    pub fn is_fraction(&self) -> bool {
        matches!(self, Measure::WinRate | Measure::Share(_) | Measure::Time(_))
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Measure::WinRate => f.write_str("win_rate"),
            Measure::Length => f.write_str("length"),
            Measure::Share(subject) => write!(f, "share.{subject}"),
            Measure::PerMinute(subject) => write!(f, "per_minute.{subject}"),
            Measure::Time(subject) => write!(f, "time.{subject}"),
        }
    }
}

impl Serialize for Measure {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl Subject {
    fn new(kind: SubjectKind, name: &str) -> Result<Subject, Diagnostic> {
        let name = ArrayString::from(name).map_err(|_| {
            Diagnostic::new(format!("`{name}` is too long a name to measure"))
                .help(format!("the limit is {MAX_NAME} bytes"))
        })?;
        Ok(Subject { kind, name })
    }

    /// Its name, as a report has it.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn action_or_act<W: World, B: Brain>(
        name: &str,
        matchup: &Matchup<W, B>,
    ) -> Result<Subject, Diagnostic> {
        match name.strip_prefix("act.") {
            Some(act) => Subject::find(act, &[SubjectKind::Act], matchup),
            None => Subject::find(name, &[SubjectKind::Action, SubjectKind::Act], matchup),
        }
    }

    /// Looks for `name` among each of `kinds` in turn. A move also answers to its id.
    fn find<W: World, B: Brain>(
        name: &str,
        kinds: &[SubjectKind],
        matchup: &Matchup<W, B>,
    ) -> Result<Subject, Diagnostic> {
        if let Some(&kind) = kinds.iter().find(|kind| kind.names(matchup).contains(&name)) {
            return Subject::new(kind, name);
        }
        let role = matchup.role(Seat(0));
        if kinds.contains(&SubjectKind::Action)
            && let Ok(id) = name.parse()
            && let Some(member) = role.moves.iter().find(|member| member.id == Some(id))
        {
            return Subject::new(SubjectKind::Action, &member.name);
        }
        let nouns: Vec<_> = kinds.iter().map(|kind| kind.noun()).collect();
        let nouns = nouns.join(" or ");
        let message = match name {
            "" => format!("the measure does not say which {nouns} of {} to count", role.name),
            _ => format!("{} has no {nouns} called `{name}`", role.name),
        };
        let known = kinds.iter().flat_map(|kind| kind.names(matchup));
        Err(Diagnostic::new(message).suggest(name, known))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.kind == SubjectKind::Act { "act." } else { "" };
        write!(f, "{prefix}{}", self.name)
    }
}

impl SubjectKind {
    fn noun(self) -> &'static str {
        match self {
            SubjectKind::Action => "action",
            SubjectKind::Act => "act",
            SubjectKind::State => "state",
        }
    }

    /// Those of the first fighter, in the order in which the log numbers them.
    fn names<W: World, B: Brain>(self, matchup: &Matchup<W, B>) -> Vec<&str> {
        let brain = &matchup.brains()[0];
        match self {
            SubjectKind::Action => {
                matchup.role(Seat(0)).moves.iter().map(|member| member.name.as_str()).collect()
            }
            SubjectKind::Act => brain.acts().iter().map(String::as_str).collect(),
            SubjectKind::State => brain.states().iter().map(String::as_str).collect(),
        }
    }
}
