//! Zones: sets of readings of several clocks, kept as bounds on their differences.

use smallvec::SmallVec;

/// Stands for no bound. Two of these can be added without overflow.
pub(super) const UNBOUNDED: i64 = i64::MAX / 4;

/// The readings of one clock from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Readings {
    pub low: i64,
    pub high: i64,
}

impl Readings {
    pub(super) const ANY: Readings = Readings { low: -UNBOUNDED, high: UNBOUNDED };

    pub(super) fn only(reading: i64) -> Readings {
        Readings { low: reading, high: reading }
    }

    pub(super) fn at_least(low: i64) -> Readings {
        Readings { low, ..Readings::ANY }
    }

    pub(super) fn at_most(high: i64) -> Readings {
        Readings { high, ..Readings::ANY }
    }

    pub(super) fn and(self, other: Readings) -> Readings {
        Readings { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub(super) fn meets(self, other: Readings) -> bool {
        self.low <= other.high && other.low <= self.high
    }
}

/// What the search has seen one clock compared with, and so which of its readings are worth telling apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Horizon {
    /// The greatest reading that some step needs it to have reached.
    pub reached: Option<i64>,
    /// The greatest reading that some step needs it not to have passed.
    pub not_passed: Option<i64>,
    /// The least reading that it is ever set to, or 0.
    pub floor: i64,
}

impl Horizon {
    pub(super) fn note_setting(&mut self, readings: Readings) {
        if readings.low > -UNBOUNDED {
            self.floor = self.floor.min(readings.low);
        }
    }

    pub(super) fn note_test(&mut self, wanted: Readings) {
        if wanted.low > -UNBOUNDED {
            self.reached = self.reached.max(Some(wanted.low));
        }
        if wanted.high < UNBOUNDED {
            self.not_passed = self.not_passed.max(Some(wanted.high));
        }
    }
}

/// A difference bound matrix over whole frames. It is never empty, and every bound is as tight as it can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Zone {
    /// The number of clocks, and one more for the constant 0, which comes first.
    size: usize,
    /// The most that the clock of a row can be ahead of the clock of a column.
    bounds: SmallVec<[i64; 25]>,
}

impl Zone {
    /// Every reading of so many clocks.
    pub(super) fn new(clocks: usize) -> Zone {
        let size = clocks + 1;
        let mut zone = Zone { size, bounds: SmallVec::from_elem(UNBOUNDED, size * size) };
        (0..size).for_each(|at| zone.put(at, at, 0));
        zone
    }

    pub(super) fn readings(&self, clock: usize) -> Readings {
        Readings { low: -self.bound(0, clock + 1), high: self.bound(clock + 1, 0) }
    }

    /// Keeps the part in which a clock has one of these readings. They must meet its present ones.
    pub(super) fn restrict(&mut self, clock: usize, wanted: Readings) {
        self.tighten(clock + 1, 0, wanted.high);
        self.tighten(0, clock + 1, -wanted.low);
    }

    /// Gives a clock any of these readings, whatever the others have.
    pub(super) fn set(&mut self, clock: usize, readings: Readings) {
        let own = clock + 1;
        for other in (0..self.size).filter(|&other| other != own) {
            self.put(own, other, add(readings.high, self.bound(0, other)));
            self.put(other, own, add(self.bound(other, 0), -readings.low));
        }
    }

    /// Lets one frame pass.
    pub(super) fn tick(&mut self) {
        for own in 1..self.size {
            self.put(own, 0, add(self.bound(own, 0), 1));
            self.put(0, own, add(self.bound(0, own), -1));
        }
    }

    /// Lets any time pass, or none.
    pub(super) fn wait(&mut self) {
        (1..self.size).for_each(|own| self.put(own, 0, UNBOUNDED));
    }

    pub(super) fn includes(&self, other: &Zone) -> bool {
        self.bounds.iter().zip(&other.bounds).all(|(own, other)| own >= other)
    }

    /// Drops the bounds that no step can tell from none, so that there are only so many zones. This is
    /// the extrapolation by lower and upper bounds of Behrmann, Bouyer, Larsen and Pelánek. It only
    /// ever adds readings, so a horizon that is too near loses precision and nothing else.
    pub(super) fn extrapolate(&mut self, horizons: &[Horizon]) {
        let before = self.clone();
        for (clock, horizon) in horizons.iter().enumerate() {
            let own = clock + 1;
            let least = before.readings(clock).low;
            let reached = horizon.reached.filter(|&reached| least <= reached);
            for other in (0..self.size).filter(|&other| other != own) {
                let floor = other.checked_sub(1).map_or(0, |other| horizons[other].floor);
                if reached.is_none_or(|reached| before.bound(own, other) > reached - floor) {
                    self.put(own, other, UNBOUNDED);
                }
            }
            if horizon.not_passed.is_none_or(|not_passed| least > not_passed) {
                for other in (1..self.size).filter(|&other| other != own) {
                    self.put(other, own, UNBOUNDED);
                }
                self.put(0, own, horizon.not_passed.map_or(UNBOUNDED, |most| -(most + 1)));
            }
        }
        if *self != before {
            self.close();
        }
    }

    fn bound(&self, row: usize, column: usize) -> i64 {
        self.bounds[row * self.size + column]
    }

    fn put(&mut self, row: usize, column: usize, bound: i64) {
        self.bounds[row * self.size + column] = bound;
    }

    fn tighten(&mut self, row: usize, column: usize, bound: i64) {
        if bound >= self.bound(row, column) {
            return;
        }
        for from in 0..self.size {
            let so_far = add(self.bound(from, row), bound);
            for to in 0..self.size {
                let through = add(so_far, self.bound(column, to));
                self.put(from, to, self.bound(from, to).min(through));
            }
        }
    }

    fn close(&mut self) {
        for middle in 0..self.size {
            for from in 0..self.size {
                for to in 0..self.size {
                    let through = add(self.bound(from, middle), self.bound(middle, to));
                    self.put(from, to, self.bound(from, to).min(through));
                }
            }
        }
    }
}

fn add(first: i64, second: i64) -> i64 {
    if first >= UNBOUNDED || second >= UNBOUNDED { UNBOUNDED } else { first + second }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use duelist_core::{Dice, SeededDice, Site};

    use super::*;

    type Points = BTreeSet<[i64; 2]>;

    /// The points of a zone of two clocks, within a square that the test never leaves.
    fn points(zone: &Zone) -> Points {
        let square = (-6..20).flat_map(|x| (-6..20).map(move |y| [x, y]));
        let fits = |&[x, y]: &[i64; 2]| {
            let at = [0, x, y];
            (0..9).all(|cell| at[cell / 3] - at[cell % 3] <= zone.bound(cell / 3, cell % 3))
        };
        square.filter(fits).collect()
    }

    #[test]
    fn a_zone_has_the_points_that_its_operations_make() {
        let mut dice = SeededDice::new(7, 0);
        let mut roll = |low, high| i64::from(dice.range(Site(0), low, high));
        for _ in 0..40 {
            let mut zone = Zone::new(2);
            zone.set(0, Readings::only(0));
            zone.set(1, Readings::only(0));
            let mut expected = Points::from([[0, 0]]);
            for _ in 0..10 {
                let clock = roll(0, 1) as usize;
                let low = roll(-4, 4);
                let readings = Readings { low, high: low + roll(0, 3) };
                let values = readings.low..=readings.high;
                match roll(0, 2) {
                    0 => {
                        zone.tick();
                        expected = expected.iter().map(|[x, y]| [x + 1, y + 1]).collect();
                    }
                    1 => {
                        zone.set(clock, readings);
                        let moved = expected.iter().flat_map(|&[x, y]| {
                            values.clone().map(move |new| [[new, y], [x, new]][clock])
                        });
                        expected = moved.collect();
                    }
                    _ if zone.readings(clock).meets(readings) => {
                        zone.restrict(clock, readings);
                        expected.retain(|point| values.contains(&point[clock]));
                    }
                    _ => assert!(expected.iter().all(|point| !values.contains(&point[clock]))),
                }
                assert_eq!(points(&zone), expected);
                let mut wider = zone.clone();
                let horizon = Horizon { reached: Some(low), not_passed: Some(2), floor: -4 };
                wider.extrapolate(&[horizon, horizon]);
                assert!(wider.includes(&zone) && points(&wider).is_superset(&expected));
            }
        }
    }
}
