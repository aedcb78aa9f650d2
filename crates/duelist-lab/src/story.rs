//! A whole fight, told in names.

use duelist_core::{Brain, Entry, Finish, Frames, Kind, Side, World};
use serde::{Deserialize, Serialize};

use crate::{
    FightError, FightHash, Matchup, Mishap, Observer, Summary,
    mishap::{Slip, at_line},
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

impl<W: World, B: Brain> Matchup<W, B> {
    /// Plays the fight with this seed, and tells it.
    pub fn run(&self, seed: u64) -> Result<Story, FightError> {
        let (mut fight, mut log) = (self.fight(seed), Vec::new());
        let summary = fight.finish(&mut log)?;
        Ok(self.tell(seed, summary, &log, &fight.table.slips))
    }

    pub(crate) fn tell(
        &self,
        seed: u64,
        summary: Summary,
        log: &[(Frames, Entry)],
        slips: &[Slip],
    ) -> Story {
        Story {
            seed,
            fighters: self.world().cast().iter().map(|role| role.name.clone()).collect(),
            winner: summary.verdict.winner.map(|side| self.side_name(side)),
            finish: summary.verdict.finish,
            frames: summary.frames,
            tick_rate: self.tick_rate(),
            hash: summary.hash,
            events: log.iter().map(|&(frame, entry)| self.happening(frame, entry, slips)).collect(),
            errors: slips.iter().map(|slip| self.mishap(seed, slip)).collect(),
        }
    }

    /// The name of a side: its fighters', joined with ` + `. A side that a game plays with no brain
    /// is called `opponent`.
    pub fn side_name(&self, side: Side) -> String {
        let on_side = self.world().cast().iter().filter(|role| role.side == side);
        let names: Vec<_> = on_side.map(|role| role.name.as_str()).collect();
        if names.is_empty() { "opponent".into() } else { names.join(" + ") }
    }

    pub(crate) fn happening(&self, frame: Frames, entry: Entry, slips: &[Slip]) -> Happening {
        let subject = match entry.kind {
            Kind::Error => at_line(&slips[entry.subject as usize].fault).as_str().into(),
            _ => self.subject(entry),
        };
        let changes_health = matches!(entry.kind, Kind::Hit | Kind::Critical | Kind::Heal);
        Happening {
            frame,
            fighter: self.role(entry.seat).name.clone(),
            kind: entry.kind,
            name: subject.name,
            id: subject.id,
            target: entry.target.map(|seat| self.role(seat).name.clone()),
            amount: (changes_health || entry.amount != 0 && entry.kind != Kind::Event)
                .then_some(entry.amount),
            health: changes_health.then_some(entry.health),
        }
    }
}
