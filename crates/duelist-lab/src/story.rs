//! A whole fight, told in names.

use duelist_core::{Brain, Entry, Finish, Frames, Kind, World};
use serde::{Deserialize, Serialize};

use crate::{
    FightError, FightHash, Matchup, Mishap, Observer, Summary,
    mishap::{self, RaisedError, at_line},
};

/// What happened in one fight. It needs neither the world nor the brains to be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Story {
    /// The seed that plays it.
    pub seed: u64,
    /// The first fighter, and then its rivals.
    pub fighters: Vec<String>,
    /// Who won; `None` for a draw. Rivals who win together are joined with ` + `.
    pub winner: Option<String>,
    /// What stopped the fight.
    pub finish: Finish,
    /// How long it took.
    pub frames: Frames,
    /// Frames a second.
    pub tick_rate: u32,
    /// Covers the events and the final state.
    pub hash: FightHash,
    /// In the order in which they happened.
    pub events: Vec<Happening>,
    /// What the brains raised and fought on after.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<Mishap>,
}

/// One event of a [`Story`], from the side of the fighter who did it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Happening {
    /// When, counted from 0.
    pub frame: Frames,
    /// Who did it.
    pub fighter: String,
    /// What they did.
    pub kind: Kind,
    /// The state, act, effect, event or move, or what an error says.
    pub name: String,
    /// The numeric id of that effect or move, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// Whom they did it to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The damage dealt, the health restored, or the distance pushed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<i32>,
    /// After a hit, the target's health; after a heal, the user's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub health: Option<i32>,
}

/// The first point at which two tellings of a fight differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The frame of the first difference.
    pub frame: Frames,
    /// What the first story has there. If neither has an event, they differ only in how they end.
    pub saved: Option<Happening>,
    /// What the second has there.
    pub played: Option<Happening>,
}

impl Story {
    /// Where `played` parts ways with this story, if it does.
    pub fn divergence(&self, played: &Story) -> Option<Divergence> {
        // An error that bears on a fight is among its events. The list also has harmless mistakes,
        // which a saved story need not have counted.
        let is_listed = |error: &&Mishap| {
            self.errors.iter().any(|own| own.line == error.line && own.message == error.message)
        };
        let errors = played.errors.iter().filter(is_listed).cloned().collect();
        if *self == (Story { errors, ..played.clone() }) {
            return None;
        }
        let shared = self.events.iter().zip(&played.events).take_while(|(a, b)| a == b).count();
        let frame = |story: &Story| story.events.get(shared).map_or(story.frames, |e| e.frame);
        Some(Divergence {
            frame: frame(self).min(frame(played)),
            saved: self.events.get(shared).cloned(),
            played: played.events.get(shared).cloned(),
        })
    }
}

/// A plain list keeps the whole log.
impl Observer for Vec<(Frames, Entry)> {
    const LOG_ONLY: bool = true;

    fn entry(&mut self, frame: Frames, entry: Entry) {
        self.push((frame, entry));
    }
}

/// See [`Matchup::run`].
pub(crate) fn run<W: World, B: Brain>(
    matchup: &Matchup<W, B>,
    seed: u64,
) -> Result<Story, FightError> {
    let mut fight = matchup.fight(seed);
    let mut log = Vec::new();
    let summary = fight.finish(&mut log)?;
    Ok(tell(matchup, seed, summary, &log, &fight.runtime.raised_errors))
}

pub(crate) fn tell<W: World, B: Brain>(
    matchup: &Matchup<W, B>,
    seed: u64,
    summary: Summary,
    log: &[(Frames, Entry)],
    raised_errors: &[RaisedError],
) -> Story {
    Story {
        seed,
        fighters: matchup.world().cast().iter().map(|role| role.name.clone()).collect(),
        winner: summary.verdict.winner.map(|side| matchup.side_name(side)),
        finish: summary.verdict.finish,
        frames: summary.frames,
        tick_rate: matchup.tick_rate(),
        hash: summary.hash,
        events: log
            .iter()
            .map(|&(frame, entry)| happening(matchup, frame, entry, raised_errors))
            .collect(),
        errors: raised_errors
            .iter()
            .map(|raised| mishap::to_mishap(matchup, seed, raised))
            .collect(),
    }
}

pub(crate) fn happening<W: World, B: Brain>(
    matchup: &Matchup<W, B>,
    frame: Frames,
    entry: Entry,
    raised_errors: &[RaisedError],
) -> Happening {
    let subject = match entry.kind {
        Kind::Error => at_line(&raised_errors[entry.subject as usize].fault).as_str().into(),
        _ => matchup.subject(entry),
    };
    let changes_health = matches!(entry.kind, Kind::Hit | Kind::Critical | Kind::Heal);
    Happening {
        frame,
        fighter: matchup.role(entry.seat).name.clone(),
        kind: entry.kind,
        name: subject.name,
        id: subject.id,
        target: entry.target.map(|seat| matchup.role(seat).name.clone()),
        amount: (changes_health || entry.amount != 0 && entry.kind != Kind::Event)
            .then_some(entry.amount),
        health: changes_health.then_some(entry.health),
    }
}
