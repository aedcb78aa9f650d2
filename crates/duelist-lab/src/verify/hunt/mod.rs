//! Steers the first fighter's dice toward what plain fights miss.
//!
//! The hunt goes in rounds. A round is steered by the `roll_counts` of the rounds before it and by
//! nothing else, so it is the same on any number of threads.

mod guide;
mod roll_counts;
mod shrink;
mod tactic;

use duelist_core::{Brain, World};
use serde::Serialize;

use super::{
    Rule, Verification, Witness,
    history::History,
    rule::FIGHTER,
    witness::{Counterexample, witness},
};
use crate::{
    Batch, FightError, Matchup, Mishap,
    input::{ForcedDice, Override, Roll},
    mishap::{Mishaps, RaisedError},
};
pub(super) use guide::{Rolls, steer_along};
use roll_counts::RollCounts;
use shrink::shrink;
use tactic::Steering;

/// How many fights are played between two updates of the counts.
const ROUND: u64 = 128;

/// What a hunt did. What it found is with each rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hunt {
    /// How many steered fights it played, not counting those that shrank a witness.
    pub fights: u64,
    /// How many of them a brain's fault stopped. Those are held against no rule.
    pub faults: u64,
    /// The first such fault. Its seed shows it only with the dice steered.
    #[serde(skip)]
    pub first_fault: Option<FightError>,
    /// What the brains raised and fought on after. A seed shows one only with the dice steered.
    pub errors: Vec<Mishap>,
}

/// What one steered fight came to.
struct SteeredFight {
    history: History,
    /// The rolls whose answers were overruled.
    forced: Vec<Roll>,
    raised_errors: Vec<RaisedError>,
}

/// The totals of some steered fights.
struct HuntTotals {
    fights: u64,
    faults: u64,
    first_fault: Option<(u64, FightError)>,
    mishaps: Mishaps,
    roll_counts: RollCounts,
    /// By rule.
    cases: Vec<Option<Counterexample>>,
}

impl HuntTotals {
    fn new(rules: usize) -> HuntTotals {
        HuntTotals {
            fights: 0,
            faults: 0,
            first_fault: None,
            mishaps: Mishaps::default(),
            roll_counts: RollCounts::default(),
            cases: vec![None; rules],
        }
    }

    fn merge(&mut self, other: HuntTotals) {
        self.fights += other.fights;
        self.faults += other.faults;
        let faults = self.first_fault.take().into_iter().chain(other.first_fault);
        self.first_fault = faults.min_by_key(|(fight, _)| *fight);
        self.mishaps.merge(&other.mishaps);
        self.roll_counts.merge(other.roll_counts);
        self.cases
            .iter_mut()
            .zip(other.cases)
            .for_each(|(held, new)| Counterexample::challenge(held, new));
    }
}

/// See [`Matchup::hunt`].
pub(crate) fn hunt<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    rules: &[Rule<B::Mind>],
    found: &mut Verification,
    batch: &Batch<'_>,
) -> Result<(), FightError> {
    let unbroken = (0..rules.len()).zip(&found.rules).filter(|(_, it)| !it.is_broken());
    let unbroken_rules: Vec<_> = unbroken.map(|(at, _)| at).collect();
    let mut totals = HuntTotals::new(rules.len());
    let is_open = |at: usize| !found.rules[at].is_proved();
    let open_rules: Vec<_> = unbroken_rules.iter().copied().filter(|&at| is_open(at)).collect();
    while totals.fights < batch.fights && open_rules.iter().any(|&at| totals.cases[at].is_none()) {
        if batch.is_interrupted() {
            found.interrupted = true;
            break;
        }
        let round = totals.fights..batch.fights.min(totals.fights + ROUND);
        let play = |part: &mut HuntTotals, fight| {
            play_and_count(
                matchup,
                rules,
                &unbroken_rules,
                (fight, batch.seed_of(fight)),
                &totals.roll_counts,
                part,
            )
        };
        let parts = batch.spread(round, batch.fights, || HuntTotals::new(rules.len()), play)?;
        parts.into_iter().for_each(|part| totals.merge(part));
    }
    for ((rule, report), case) in rules.iter().zip(&mut found.rules).zip(totals.cases) {
        let Some(case) = case else { continue };
        let seed = batch.seed_of(case.fight);
        let witness = witness(matchup, rule, seed, &shrink(matchup, rule, case, batch))?;
        report.set_witness(Witness { steered: true, ..witness });
    }
    let hunt = found.hunt.get_or_insert_default();
    hunt.fights += totals.fights;
    hunt.faults += totals.faults;
    if let Some((_, fault)) = totals.first_fault {
        hunt.first_fault.get_or_insert(fault);
    }
    totals.mishaps.name_matchups(|_| Some("steered".into()));
    hunt.errors = totals.mishaps.list();
    Ok(())
}

/// Plays one steered fight into `totals`. A brain's fault is counted, and a world's ends the hunt.
fn play_and_count<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    rules: &[Rule<B::Mind>],
    unbroken_rules: &[usize],
    (fight, seed): (u64, u64),
    known: &RollCounts,
    totals: &mut HuntTotals,
) -> Result<(), FightError> {
    totals.fights += 1;
    match play_steered(
        matchup,
        rules,
        seed,
        Steering::new(fight, seed, known, &mut totals.roll_counts),
    ) {
        Ok(SteeredFight { history, forced, raised_errors }) => {
            totals.mishaps.count(matchup, (fight, seed), &raised_errors);
            for &at in unbroken_rules {
                let violation = history.ruling(rules, at).violation;
                let case = violation.map(|violation| Counterexample {
                    fight,
                    violation,
                    forced: forced.clone(),
                });
                Counterexample::challenge(&mut totals.cases[at], case);
            }
        }
        Err(error) if error.fault.is_of_world() => return Err(error),
        Err(fault) => {
            totals.faults += 1;
            totals.first_fault.get_or_insert((fight, fault));
        }
    }
    Ok(())
}

/// Plays a fight with `overrides` on the first fighter's dice.
fn play_steered<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    rules: &[Rule<B::Mind>],
    seed: u64,
    overrides: impl Override,
) -> Result<SteeredFight, FightError> {
    let mut overrides = Some(overrides);
    let load = |seat, dice| ForcedDice::new(dice, overrides.take_if(|_| seat == Some(FIGHTER)));
    let mut fight = matchup.fight_with(seed, load);
    let history = History::watch(&mut fight, rules)?;
    let forced = std::mem::take(&mut fight.runtime.agents[FIGHTER.index()].dice.forced);
    Ok(SteeredFight { history, forced, raised_errors: fight.runtime.raised_errors })
}
