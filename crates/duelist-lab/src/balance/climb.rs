//! The search for an extreme.
//!
//! It races settings from all over the ranges, and then climbs from the winner by a pattern search:
//! the best neighbour takes over, and when none is better the stride is halved. Under a budget a
//! neighbour may also move points from one key to another.

use super::{
    Notches,
    budget::Budget,
    search::{Halt, Search, turned},
};

/// Each stride, as the parts into which it cuts a range.
const STRIDES: [usize; 5] = [2, 4, 8, 16, 32];

/// The most moves that are made with one stride.
const MAX_MOVES: usize = 6;

pub(super) struct Climber<'a, 'b> {
    pub search: &'a mut Search<'b>,
    pub budget: Option<&'a Budget<'a>>,
}

impl Climber<'_, '_> {
    pub(super) fn climb(&mut self) -> Result<Notches, Halt> {
        let keys = self.search.knobs.len();
        let home = self.fit(self.search.home.clone());
        let mut field = self.search.spokes(&home, if keys == 1 { 32 } else { 4 });
        field.extend(self.search.scatter(16 * (keys - 1)));
        let field: Vec<_> = field.into_iter().map(|notches| self.fit(notches)).collect();
        self.expect(field.len(), STRIDES.len());
        let mut best = self.search.race(&home, field)?;
        for (stage, parts) in STRIDES.into_iter().enumerate() {
            for _ in 0..MAX_MOVES {
                let field = self.neighbours(&best, parts);
                self.expect(field.len(), STRIDES.len() - stage);
                // Short strides change less, which takes more fights to see.
                let mut field = self.search.rank(field, stage / 2)?;
                field.truncate(field.len().div_ceil(2).max(keys));
                field.extend(self.blends(&best, &field[..field.len().div_ceil(2)]));
                let winner = self.search.race(&best, field)?;
                if std::mem::replace(&mut best, winner) == best {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Reckons on two races for each stride that is left, and then the confirmation.
    fn expect(&mut self, field: usize, strides: usize) {
        let race = self.search.usual_fights() * (2 + field as u64 / 12);
        self.search.ahead = 2 * strides as u64 * race + 4 * self.search.usual_fights();
    }

    fn fit(&self, notches: Notches) -> Notches {
        match self.budget {
            Some(budget) => budget.fit(notches),
            None => notches,
        }
    }

    fn neighbours(&self, centre: &Notches, parts: usize) -> Vec<Notches> {
        let mut near = Vec::new();
        for (which, knob) in self.search.knobs.iter().enumerate() {
            if !knob.is_numeric() {
                near.extend((0..=knob.last()).map(|at| turned(centre, which, at)));
                continue;
            }
            let at = centre[which];
            let stride = knob.last().div_ceil(parts);
            let round = |to: usize| match to {
                _ if to == 0 || to >= knob.last() => to.min(knob.last()),
                _ => {
                    knob.roundest(to.saturating_sub(stride / 4)..=knob.last().min(to + stride / 4))
                }
            };
            let [less, more] =
                [at.saturating_sub(stride), at + stride].map(|to| turned(centre, which, round(to)));
            if let Some(budget) = self.budget {
                for &taker in budget.counted.iter().filter(|&&taker| taker != which) {
                    let mut traded = less.clone();
                    budget.fill(&mut traded, taker);
                    // What the taker has no room for goes back.
                    budget.fill(&mut traded, which);
                    traded[which] = traded[which].min(at);
                    near.push(traded);
                }
            }
            near.extend([less, self.fit(more)]);
        }
        near.retain(|notches| notches != centre);
        near
    }

    /// Moves in the mean direction of the `better` neighbours, which is less noisy than any one.
    fn blends(&self, centre: &Notches, better: &[Notches]) -> Vec<Notches> {
        let blend = |times: i128| {
            let each =
                self.search.knobs.iter().zip(centre).enumerate().map(|(which, (knob, &at))| {
                    let Some(&from) = knob.numbers.get(at) else { return at };
                    let sum: i128 = better.iter().map(|it| knob.numbers[it[which]] - from).sum();
                    knob.nearest(from + times * sum / better.len().max(1) as i128)
                });
            self.fit(each.collect())
        };
        [1, 2, 4].map(blend).into()
    }
}
