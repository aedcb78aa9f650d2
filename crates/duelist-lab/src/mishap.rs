//! The errors that brains raised and fought on after.

use std::collections::{BTreeMap, btree_map::Entry};

use duelist_core::{Brain, Fault, Frames, Seat, World};
use serde::{Deserialize, Serialize};

use crate::Matchup;

/// One error that a brain raised without stopping its fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mishap {
    /// Whose brain it was.
    pub fighter: String,
    /// The brain's file.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: Option<u32>,
    /// What went wrong.
    pub message: String,
    /// How often it was raised.
    pub times: u64,
    /// In how many fights.
    pub fights: u64,
    /// The seed of the first of them.
    pub seed: u64,
    /// When it was first raised in that fight.
    pub frame: Frames,
    /// Which matchup that fight was in, if the job played several: `health=100`, `Ace against Bolt`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matchup: Option<String>,
}

/// An error that a brain raised in one fight, with when it first did and how often.
#[derive(Clone)]
pub(crate) struct RaisedError {
    pub seat: Seat,
    pub fault: Fault,
    pub first: Frames,
    pub times: u64,
}

/// The errors of many fights, each with the number that the first of its fights has in the job. They
/// merge in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Listed", from = "Listed")]
pub(crate) struct Mishaps(BTreeMap<Cause, (u64, Mishap)>);

/// Whose error it is, by seat or in a tournament by entrant; its line; and its message.
type Cause = (usize, Option<u32>, String);

/// [`Mishaps`] as they are serialised, since the keys of a JSON object can only be text.
type Listed = Vec<(Cause, (u64, Mishap))>;

impl From<Listed> for Mishaps {
    fn from(listed: Listed) -> Mishaps {
        Mishaps(listed.into_iter().collect())
    }
}

impl From<Mishaps> for Listed {
    fn from(mishaps: Mishaps) -> Listed {
        mishaps.0.into_iter().collect()
    }
}

impl Mishaps {
    /// Counts the errors of the batch's fight number `fight`.
    #[inline]
    pub(crate) fn count<W: World, B: Brain>(
        &mut self,
        matchup: &Matchup<W, B>,
        (fight, seed): (u64, u64),
        raised_errors: &[RaisedError],
    ) {
        for raised in raised_errors {
            self.add(raised.seat.index(), fight, to_mishap(matchup, seed, raised));
        }
    }

    /// The same in a tournament, where these `entrants` have the two seats.
    #[inline]
    pub(crate) fn count_for_entrants<W: World, B: Brain>(
        &mut self,
        matchup: &Matchup<W, B>,
        entrants: [usize; 2],
        (fight, seed): (u64, u64),
        raised_errors: &[RaisedError],
    ) {
        for raised in raised_errors {
            let [first, second] = [Seat(0), Seat(1)].map(|seat| &matchup.role(seat).name);
            let billing = Some(format!("{first} against {second}"));
            let mishap = Mishap { matchup: billing, ..to_mishap(matchup, seed, raised) };
            self.add(entrants[usize::from(raised.seat != Seat(0))], fight, mishap);
        }
    }

    /// Says which matchup each error was first raised in. `name_of` takes the number of a fight.
    pub(crate) fn name_matchups(&mut self, name_of: impl Fn(u64) -> Option<String>) {
        for (fight, mishap) in self.0.values_mut() {
            mishap.matchup = name_of(*fight);
        }
    }

    pub(crate) fn merge(&mut self, other: &Mishaps) {
        self.merge_after(0, other);
    }

    /// Merges the errors of a job that was played after so many `fights`.
    pub(crate) fn merge_after(&mut self, fights: u64, other: &Mishaps) {
        for ((owner, ..), (fight, mishap)) in &other.0 {
            self.add(*owner, fights.saturating_add(*fight), mishap.clone());
        }
    }

    /// By fighter, and then by line.
    pub(crate) fn list(&self) -> Vec<Mishap> {
        self.0.values().map(|(_, mishap)| mishap.clone()).collect()
    }

    fn add(&mut self, owner: usize, fight: u64, new: Mishap) {
        match self.0.entry((owner, new.line, new.message.clone())) {
            Entry::Vacant(entry) => {
                entry.insert((fight, new));
            }
            Entry::Occupied(entry) => {
                let (first, known) = entry.into_mut();
                let times = known.times + new.times;
                let fights = known.fights + new.fights;
                if fight < *first {
                    *first = fight;
                    *known = new;
                }
                known.times = times;
                known.fights = fights;
            }
        }
    }
}

/// Names the fighter, the place and the fight of an error.
pub(crate) fn to_mishap<W: World, B: Brain>(
    matchup: &Matchup<W, B>,
    seed: u64,
    raised: &RaisedError,
) -> Mishap {
    let place = raised.fault.place();
    Mishap {
        fighter: matchup.role(raised.seat).name.clone(),
        file: place.map(|place| place.file.clone()),
        line: place.map(|place| place.line),
        message: raised.fault.to_string(),
        times: raised.times,
        fights: 1,
        seed,
        frame: raised.first,
        matchup: None,
    }
}

/// `line 12: attempt to compare nil with number`
pub(crate) fn at_line(fault: &Fault) -> String {
    fault.place().map_or(fault.to_string(), |place| format!("line {}: {fault}", place.line))
}
