//! The search for a target.
//!
//! It samples each key's range, and follows whatever lead is nearest to the present values: a sample
//! that may be on target, or the gap between two that lie on either side of it. So a response need
//! not be smooth or monotonic. If no line through its centre meets the target, it moves the centre
//! to the closest setting so far, and samples more finely.

use super::{
    Notches,
    search::{Halt, Search, turned},
};
use crate::score::Measured;

/// How near to the target a hit is, as a share of the tolerance. The rest is left for chance.
const HIT: f64 = 0.4;

/// A 95% interval that is widened by this is one of 99%.
const CAUTION: f64 = 1.31;

/// Into how many parts a range is cut at first, and how many times those are halved.
const PARTS: usize = 8;
const REFINEMENTS: usize = 3;

/// How many sharp estimates' worth of fights the leads of one round may take.
const PATIENCE: u64 = 16;

/// Settings in a row, each next to the one before.
type Line = Vec<Notches>;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Hit,
    Miss,
    Open,
}

/// A place on a line that has been played.
#[derive(Clone, Copy)]
struct Sample {
    at: usize,
    /// How far above the target it is.
    excess: f64,
    standing: Standing,
}

pub(super) struct Seeker<'a, 'b> {
    pub search: &'a mut Search<'b>,
    pub target: f64,
}

impl Seeker<'_, '_> {
    /// A setting on target, or else the closest.
    pub(super) fn seek(&mut self) -> Result<Notches, Halt> {
        let keys = self.search.knobs.len();
        let mut centre = self.search.home.clone();
        self.search.ahead = 5 * self.search.usual_fights();
        if self.is_hit(&centre)? {
            return Ok(centre);
        }
        let mut nearest = centre.clone();
        for round in 0..keys + REFINEMENTS {
            // Each key may have to go to its end before the next is any use.
            let parts = PARTS << round.saturating_sub(keys - 1);
            let mut samples = self.search.spokes(&centre, parts);
            samples.extend(self.surroundings(&centre).into_iter().filter(|_| round > 0));
            self.search.deepen(&samples, 0)?;
            let mut lines: Vec<_> = (0..keys).map(|which| self.axis(&centre, which)).collect();
            lines.extend(self.diagonal());
            if let Some(hit) = self.follow(&lines)? {
                return self.trim(hit);
            }
            self.search.ahead += 2 * self.search.usual_fights();
            let mut closest = self.closest(&nearest)?;
            if closest == nearest && keys > 1 {
                let anywhere = self.search.scatter(16 * keys);
                self.search.deepen(&anywhere, 0)?;
                closest = self.closest(&nearest)?;
            }
            // If the figure jumps over the target, it tries the other keys from the far side of the jump.
            let is_stuck = closest == centre && keys > 1;
            centre = self.beyond(&closest).filter(|_| is_stuck).unwrap_or_else(|| closest.clone());
            nearest = closest;
        }
        Ok(nearest)
    }

    /// The setting that is closest to the target on the other side of it from `from`.
    fn beyond(&self, from: &Notches) -> Option<Notches> {
        let side = self.sample(0, from)?.excess;
        let tried =
            self.search.results.keys().filter_map(|it| Some((self.sample(0, it)?.excess, it)));
        let others = tried.filter(|(excess, _)| excess * side < 0.0);
        others.min_by(|a, b| a.0.abs().total_cmp(&b.0.abs())).map(|(_, it)| it.clone())
    }

    fn sample(&self, at: usize, notches: &Notches) -> Option<Sample> {
        let score = self.search.latest(notches)?;
        let own = self.weigh(at, score, HIT);
        if own.standing != Standing::Open {
            return Some(own);
        }
        // On a plateau one miss stands for all, if it is by more than a fight that differs would move.
        let one_fight = 1.0 / (score.fights() as f64 * self.search.aim.within);
        let alike = self.weigh(at, self.search.longest_alike(notches)?, HIT + one_fight);
        Some(if alike.standing == Standing::Miss { alike } else { own })
    }

    /// `near` is how far from the target a hit may be, as a share of the tolerance.
    fn weigh(&self, at: usize, score: &Measured, near: f64) -> Sample {
        let estimate = self.search.estimate(score);
        let excess = estimate.value - self.target;
        let is_near = excess.abs() <= near * self.search.aim.tolerance(self.target);
        let doubt = (estimate.ci95[usize::from(excess < 0.0)] - estimate.value).abs();
        let standing = match self.search.is_sharp(score) {
            true if is_near => Standing::Hit,
            false if is_near || excess.abs() <= CAUTION * doubt => Standing::Open,
            _ => Standing::Miss,
        };
        Sample { at, excess, standing }
    }

    /// Plays it until that is known.
    fn is_hit(&mut self, notches: &Notches) -> Result<bool, Halt> {
        let alone = vec![notches.clone()];
        self.search.deepen(&alone, 0)?;
        Ok(self.follow(&[alone])?.is_some())
    }

    /// Plays the lead that changes least, again and again, until that is a hit.
    fn follow(&mut self, lines: &[Line]) -> Result<Option<Notches>, Halt> {
        let limit = self.search.played + PATIENCE * self.search.usual_fights();
        loop {
            let is_hit =
                |it: &Notches| self.sample(0, it).is_some_and(|it| it.standing == Standing::Hit);
            let leads = lines.iter().flat_map(|line| self.leads(line));
            let leads = leads.filter(|lead| self.search.played < limit || is_hit(lead));
            match leads.min_by(|a, b| self.search.distance(a).total_cmp(&self.search.distance(b))) {
                Some(lead) if !is_hit(lead) => {
                    self.search.deepen(std::slice::from_ref(lead), self.search.levels(lead))?;
                }
                lead => return Ok(lead.cloned()),
            }
        }
    }

    fn leads<'l>(&self, line: &'l Line) -> Vec<&'l Notches> {
        let samples: Vec<_> =
            line.iter().enumerate().filter_map(|(at, it)| self.sample(at, it)).collect();
        let hopeful = samples.iter().filter(|it| it.standing != Standing::Miss).map(|it| it.at);
        let gaps = samples.windows(2).filter_map(|pair| self.between(line, pair[0], pair[1]));
        let leads = hopeful.chain(gaps).map(|at| &line[at]);
        leads.filter(|lead| !self.search.refused.contains(*lead)).collect()
    }

    /// Where to look between two neighbouring samples, if anywhere.
    fn between(&self, line: &Line, a: Sample, b: Sample) -> Option<usize> {
        let gap = b.at - a.at;
        let share = match [a.standing, b.standing] {
            _ if gap < 2 => return None,
            // A hit may be on a plateau that starts nearer to home.
            both if both.contains(&Standing::Hit) => (gap > line.len() / 48).then_some(0.5)?,
            [Standing::Miss, Standing::Miss] if a.excess * b.excess < 0.0 => {
                (a.excess / (a.excess - b.excess)).clamp(0.25, 0.75)
            }
            _ => return None,
        };
        let at = (a.at + (share * gap as f64).round() as usize).clamp(a.at + 1, b.at - 1);
        let mut turning = (0..line[at].len()).filter(|&it| line[a.at][it] != line[b.at][it]);
        Some(match (turning.next(), turning.next()) {
            (Some(which), None) if line[at][which] == at => {
                self.search.knobs[which].roundest(at - gap / 12..=at + gap / 12)
            }
            _ => at,
        })
    }

    fn axis(&self, centre: &Notches, which: usize) -> Line {
        (0..=self.search.knobs[which].last()).map(|at| turned(centre, which, at)).collect()
    }

    /// From home to the nearest setting that overshoots, for keys that only work together.
    fn diagonal(&self) -> Option<Line> {
        let search = &self.search;
        let home = &self.search.home;
        let start = self.sample(0, home)?.excess;
        let overshoots =
            |it: &&Notches| self.sample(0, it).is_some_and(|it| it.excess * start < 0.0);
        let beyond = search.results.keys().filter(overshoots);
        let end = beyond.min_by(|a, b| search.distance(a).total_cmp(&search.distance(b)))?;
        let steps = home.iter().zip(end).map(|(from, to)| from.abs_diff(*to)).max()?;
        let mix = |step: usize| {
            let each = |(from, to): (&usize, &usize)| {
                (from * (steps - step) + to * step + steps / 2) / steps
            };
            home.iter().zip(end).map(each).collect()
        };
        Some((0..=steps).map(mix).collect())
    }

    /// Settings ever nearer to `centre`, in case it is on the side of a narrow peak.
    fn surroundings(&self, centre: &Notches) -> Vec<Notches> {
        let mut near = Vec::new();
        for (which, knob) in self.search.knobs.iter().enumerate() {
            for by in [16, 32, 64, 128].map(|parts| knob.last().div_ceil(parts)) {
                let stops = [centre[which].saturating_sub(by), knob.last().min(centre[which] + by)];
                near.extend(stops.map(|at| turned(centre, which, at)));
            }
        }
        near
    }

    fn closest(&mut self, centre: &Notches) -> Result<Notches, Halt> {
        let miss = |it: &Notches| self.sample(0, it).map_or(f64::MAX, |it| it.excess.abs());
        let mut field: Vec<_> = self.search.results.keys().cloned().collect();
        field.sort_by(|a, b| {
            miss(a)
                .total_cmp(&miss(b))
                .then(self.search.distance(a).total_cmp(&self.search.distance(b)))
        });
        field.truncate(PARTS);
        self.search.race(centre, field)
    }

    /// Puts back each key that the hit does not need.
    fn trim(&mut self, mut hit: Notches) -> Result<Notches, Halt> {
        for which in 0..hit.len() {
            let lesser = turned(&hit, which, self.search.home[which]);
            if self.is_hit(&lesser)? {
                hit = lesser;
            }
        }
        Ok(hit)
    }
}
