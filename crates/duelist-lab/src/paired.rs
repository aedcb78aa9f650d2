//! The change in a win rate between two versions of a fighter, on the same seeds.

use duelist_core::{Brain, Side, World};
use serde::Serialize;

use crate::{Batch, FightError, Matchup, Mishap, mishap::Mishaps, sim::Z, wilson_interval};

/// How the first fighter's win rate differs between two matchups.
///
/// Both play the same seeds, so a fight that the edit does not touch is the same in both and adds
/// nothing to the interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Paired {
    /// How many seeds each played.
    pub fights: u64,
    /// The win rate before and after.
    pub win_rates: [f64; 2],
    /// The 95% interval of each.
    pub intervals: [[f64; 2]; 2],
    /// The seeds that it wins only after the edit.
    pub gained: u64,
    /// The seeds that it won only before.
    pub lost: u64,
    /// The seeds whose fights differ in any way.
    pub changed: u64,
    /// The second win rate less the first.
    pub change: f64,
    /// The 95% interval of the change, by Agresti and Min's method for matched pairs.
    pub ci95: [f64; 2],
}

/// See [`Matchup::paired_with_errors`].
pub(crate) fn compare<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    edited: &Matchup<W, B>,
    batch: &Batch<'_>,
) -> Result<(Paired, Vec<Mishap>), FightError> {
    let fresh = || ([0; 5], [Mishaps::default(), Mishaps::default()]);
    let play = |(counts, [of_old, of_new]): &mut ([u64; 5], [Mishaps; 2]), number| {
        let seed = batch.seed_of(number);
        let play_in = |matchup: &Matchup<W, B>, mishaps: &mut Mishaps| {
            let mut fight = matchup.fight(seed);
            let summary = fight.finish(&mut ());
            mishaps.count(matchup, (number, seed), &fight.runtime.raised_errors);
            summary
        };
        let old = play_in(matchup, of_old)?;
        let new = play_in(edited, of_new)?;
        let [won, wins] = [old, new].map(|summary| summary.verdict.winner == Some(Side::Fighter));
        let facts = [true, won, wins && !won, won && !wins, old.hash != new.hash];
        counts.iter_mut().zip(facts).for_each(|(count, fact)| *count += u64::from(fact));
        Ok(())
    };
    let parts = batch.spread(0..batch.fights, batch.fights, fresh, play)?;
    let mut errors = Vec::new();
    for (version, name) in ["A", "B"].into_iter().enumerate() {
        let mut mishaps = Mishaps::default();
        parts.iter().for_each(|(_, raised)| mishaps.merge(&raised[version]));
        mishaps.name_matchups(|_| Some(name.into()));
        errors.extend(mishaps.list());
    }
    let counts = std::array::from_fn(|at| parts.iter().map(|(counts, _)| counts[at]).sum());
    Ok((Paired::from_counts(counts), errors))
}

impl Paired {
    fn from_counts([fights, won, gained, lost, changed]: [u64; 5]) -> Paired {
        let wins = [won, won + gained - lost];
        let rate = |count: u64| count as f64 / fights.max(1) as f64;
        // Half a fight is added to each of the four kinds of pair.
        let n = fights as f64 + 2.0;
        let up = gained as f64 + 0.5;
        let down = lost as f64 + 0.5;
        let centre = (up - down) / n;
        let margin = Z * (up + down - (up - down).powi(2) / n).sqrt() / n;
        Paired {
            fights,
            win_rates: wins.map(rate),
            intervals: wins.map(|wins| wilson_interval(wins, fights)),
            gained,
            lost,
            changed,
            change: rate(gained) - rate(lost),
            ci95: [(centre - margin).max(-1.0), (centre + margin).min(1.0)],
        }
    }
}
