//! The errors that brains raised and fought on after.

use std::collections::BTreeMap;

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
}

/// One error of one fight.
#[derive(Clone)]
pub(crate) struct Slip {
    pub seat: Seat,
    pub fault: Fault,
    pub first: Frames,
    pub times: u64,
}

/// The errors of many fights, each with the number of its first. They merge in any order.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(into = "Listed", from = "Listed")]
pub(crate) struct Mishaps(BTreeMap<Cause, (u64, Mishap)>);

/// Whose error, on which line, and its message.
type Cause = (Seat, Option<u32>, String);

/// JSON has only text for keys.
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
        slips: &[Slip],
    ) {
        slips.iter().for_each(|slip| self.add(slip.seat, fight, matchup.mishap(seed, slip)));
    }

    pub(crate) fn merge(&mut self, other: &Mishaps) {
        for ((seat, ..), (fight, mishap)) in &other.0 {
            self.add(*seat, *fight, mishap.clone());
        }
    }

    /// By fighter, and then by line.
    pub(crate) fn list(&self) -> Vec<Mishap> {
        self.0.values().map(|(_, mishap)| mishap.clone()).collect()
    }

    fn add(&mut self, seat: Seat, fight: u64, new: Mishap) {
        let none_yet = || (u64::MAX, Mishap { times: 0, fights: 0, ..new.clone() });
        let (first, known) =
            self.0.entry((seat, new.line, new.message.clone())).or_insert_with(none_yet);
        known.times += new.times;
        known.fights += new.fights;
        if fight < *first {
            (*first, known.seed, known.frame) = (fight, new.seed, new.frame);
        }
    }
}

impl<W: World, B: Brain> Matchup<W, B> {
    pub(crate) fn mishap(&self, seed: u64, slip: &Slip) -> Mishap {
        let place = slip.fault.place();
        Mishap {
            fighter: self.role(slip.seat).name.clone(),
            file: place.map(|place| place.file.clone()),
            line: place.map(|place| place.line),
            message: slip.fault.to_string(),
            times: slip.times,
            fights: 1,
            seed,
            frame: slip.first,
        }
    }
}

/// `line 12: attempt to compare nil with number`
pub(crate) fn at_line(fault: &Fault) -> String {
    fault.place().map_or(fault.to_string(), |place| format!("line {}: {fault}", place.line))
}
