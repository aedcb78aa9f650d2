//! How far each entrant of a bracket is likely to go.

use duelist_core::Digest;
use serde::Serialize;

use super::{Bracket, RoundRobin};

/// One entrant's odds in a [`Bracket`]. They are estimates, since the rates that they come from are.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prospect {
    /// Its chance of reaching each round. The first is 1.
    pub reach: Vec<f64>,
    /// Its chance of winning the final.
    pub title: f64,
    /// An approximate 95% interval of that, from resampling the rate of every pairing.
    pub ci95: [f64; 2],
}

/// How many matches are resampled in all, if that makes neither too few samples nor too many.
const RESAMPLED_MATCHES: usize = 4_000_000;

impl Bracket {
    /// Each entrant's odds, if its fights go as they did in `results`. They are summed over every
    /// way that the bracket can go, so the sample in `results` is their only source of error.
    ///
    /// # Panics
    /// Unless `results` is of as many entrants.
    pub fn prospects(&self, results: &RoundRobin) -> Vec<Prospect> {
        let entrants = self.entrants();
        assert_eq!(entrants, results.entrants(), "the results are of other entrants");
        let mut reach = self.reach(|pair| self.game(results, pair).rate);
        let titles = reach.pop().expect("a bracket has a final");

        let samples = (RESAMPLED_MATCHES / entrants / entrants).clamp(200, 4000);
        let resample = |sample: usize| {
            let luck = |[a, b]: [usize; 2]| normal(Digest::of([sample, a, b].map(|it| it as u64)));
            self.reach(|pair| self.game(results, pair).bound(luck(pair))).swap_remove(self.rounds())
        };
        let resampled: Vec<_> = (0..samples).map(resample).collect();
        let prospect = |(entrant, title): (usize, f64)| {
            let mut own: Vec<_> = resampled.iter().map(|titles| titles[entrant]).collect();
            own.sort_by(f64::total_cmp);
            let tail = samples / 40;
            let ci95 = [own[tail].min(title), own[samples - 1 - tail].max(title)];
            Prospect { reach: reach.iter().map(|round| round[entrant]).collect(), title, ci95 }
        };
        titles.into_iter().enumerate().map(prospect).collect()
    }

    /// For each round and then for the title, each entrant's chance of getting there. `game` is the
    /// chance that the better seed, who comes first, wins a game.
    fn reach(&self, game: impl Fn([usize; 2]) -> f64) -> Vec<Vec<f64>> {
        let lines = self.lines();
        let mut reach = vec![vec![1.0; self.entrants()]];
        for round in 0..self.rounds() {
            let here = &reach[round];
            let mut next = vec![0.0; self.entrants()];
            for (upper, lower) in lines.chunks(2 << round).map(|it| it.split_at(1 << round)) {
                for &one in upper.iter().flatten() {
                    if lower == [None] {
                        next[one] = 1.0;
                    }
                    for &other in lower.iter().flatten() {
                        let mut pair = [one, other];
                        pair.swap(0, self.favoured([one, other]));
                        let meet = here[one] * here[other];
                        let wins = self.series(game(pair));
                        next[pair[0]] += meet * wins;
                        next[pair[1]] += meet * (1.0 - wins);
                    }
                }
            }
            reach.push(next);
        }
        reach
    }

    /// The chance of winning a match, from that of winning a game: a sum over the games lost first.
    fn series(&self, game: f64) -> f64 {
        let needed = f64::from(self.games_to_win);
        let mut term = (0..self.games_to_win).map(|_| game).product::<f64>();
        let mut sum = 0.0;
        for lost in (0..self.games_to_win).map(f64::from) {
            sum += term;
            term *= (1.0 - game) * (needed + lost) / (lost + 1.0);
        }
        sum.min(1.0)
    }

    /// The better seed has every game that it does not lose, at once or in a rematch.
    fn game(&self, results: &RoundRobin, [better, worse]: [usize; 2]) -> Estimate {
        let score = results.between(better, worse);
        if score.fights() == 0 {
            return Estimate { rate: 0.5, trials: 0.0 };
        }
        let [draw, loss] = [score.draws, score.losses].map(|it| it as f64 / score.fights() as f64);
        let fights_a_game = (0..self.rematches).fold(1.0, |later, _| 1.0 + draw * later);
        let rate = (1.0 - loss * fights_a_game).max(0.0);
        Estimate { rate, trials: score.fights() as f64 / fights_a_game }
    }
}

struct Estimate {
    rate: f64,
    trials: f64,
}

impl Estimate {
    /// The end of Wilson's interval at `z` standard deviations, which is the lower if `z` is negative.
    fn bound(&self, z: f64) -> f64 {
        let Estimate { rate, trials } = *self;
        let spread = (trials * rate * (1.0 - rate) + z * z / 4.0).sqrt();
        ((trials * rate + z * z / 2.0 + z * spread) / (trials + z * z)).clamp(0.0, 1.0)
    }
}

/// Near enough a standard normal, and never 0: the sum of seven even draws from 0 to 511.
fn normal(bits: u64) -> f64 {
    let sum: u64 = (0..7).map(|part| bits >> (9 * part) & 511).sum();
    (sum as f64 - 7.0 * 255.5) / (512.0 * (7.0f64 / 12.0).sqrt())
}
