//! Keeps the values of a variable few, so that a counter with no limit cannot keep a search going.

use duelist_core::Value;
use duelist_lang::symbolic::{ValueSet, WordKind};
use rustc_hash::FxHashSet;

use crate::verify::prove::model::{Detail, Model};

/// How many sets of values one variable can have before they are widened, at each level of detail.
const ROOM: [usize; 4] = [12, 48, 256, 4096];

pub(super) struct Widening {
    word: usize,
    level: usize,
    room: usize,
    /// The sets that it has had so far.
    seen: FxHashSet<ValueSet>,
    /// The least and the greatest value in those.
    low: Value,
    high: Value,
    possible: ValueSet,
    has_widened: bool,
}

impl Widening {
    pub(super) fn new(model: &Model<'_>, word: usize) -> Widening {
        let levels = 1..ROOM.len();
        let level =
            levels.take_while(|&level| model.has(Detail::MoreValues { word, level })).count();
        let own = &model.fighter.words[word];
        Widening {
            word,
            level,
            room: if own.kind == WordKind::State { usize::MAX } else { ROOM[level] },
            seen: FxHashSet::default(),
            low: own.initial,
            high: own.initial,
            possible: model.fighter.values_of(own.ty),
            has_widened: false,
        }
    }

    /// These values, and more if the variable has had too many different ones.
    pub(super) fn apply(&mut self, values: ValueSet) -> ValueSet {
        let Some((low, high)) = values.ends() else { return values };
        if self.seen.contains(&values) {
            return values;
        }
        if self.seen.len() < self.room {
            self.low = self.low.min(low);
            self.high = self.high.max(high);
            self.seen.insert(values.clone());
            return values;
        }
        self.has_widened = true;
        let wider = if low > self.high {
            ValueSet::at_least(self.high + 1)
        } else if high < self.low {
            ValueSet::at_most(self.low - 1)
        } else {
            let low = if low < self.low { Value::MIN } else { self.low };
            let high = if high > self.high { Value::MAX } else { self.high };
            ValueSet::between(low, high)
        };
        wider.and(&self.possible.or(&values))
    }

    /// The detail that would tell more of its values apart, if any have been lost.
    pub(super) fn finer(&self) -> Option<Detail> {
        let level = self.level + 1;
        (self.has_widened && level < ROOM.len())
            .then_some(Detail::MoreValues { word: self.word, level })
    }
}
