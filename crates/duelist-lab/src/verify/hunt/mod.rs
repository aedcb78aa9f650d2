//! Steers the first fighter's dice toward what plain fights miss.
//!
//! The hunt goes in rounds. A round is steered by the `census` of the rounds before it and by
//! nothing else, so it is the same on any number of threads.

mod census;
mod shrink;
mod tactic;

use duelist_core::{Brain, World};
use serde::Serialize;

use super::{Rule, Verification, Witness, conduct::Conduct, rule::FIGHTER, witness::Case};
use crate::{
    Batch, FightError, Matchup, Mishap,
    input::{Hand, Loaded, Roll},
    mishap::{Mishaps, Slip},
};
use census::Census;
use tactic::Steering;

/// How many fights are played between two looks at the census.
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
    conduct: Conduct,
    /// The rolls whose answers were overruled.
    forced: Vec<Roll>,
    slips: Vec<Slip>,
}

/// What some steered fights came to.
struct Bag {
    fights: u64,
    faults: u64,
    first_fault: Option<(u64, FightError)>,
    mishaps: Mishaps,
    census: Census,
    /// By rule.
    cases: Vec<Option<Case>>,
}

impl Bag {
    fn new(rules: usize) -> Bag {
        Bag {
            fights: 0,
            faults: 0,
            first_fault: None,
            mishaps: Mishaps::default(),
            census: Census::default(),
            cases: vec![None; rules],
        }
    }

    fn merge(&mut self, other: Bag) {
        self.fights += other.fights;
        self.faults += other.faults;
        let faults = self.first_fault.take().into_iter().chain(other.first_fault);
        self.first_fault = faults.min_by_key(|(fight, _)| *fight);
        self.mishaps.merge(&other.mishaps);
        self.census.merge(other.census);
        self.cases.iter_mut().zip(other.cases).for_each(|(held, new)| Case::challenge(held, new));
    }
}

impl<W: World + Sync, B: Brain + Sync> Matchup<W, B> {
    /// Tries to break those of `rules` that are unbroken in `found`, with at most the fights of `batch`.
    ///
    /// A rule that breaks gets a steered witness, and keeps its numbers. The result is the same on
    /// any number of threads.
    pub fn hunt(
        &self,
        rules: &[Rule<B::Mind>],
        found: &mut Verification,
        batch: &Batch<'_>,
    ) -> Result<(), FightError> {
        let unbroken = (0..rules.len()).zip(&found.rules).filter(|(_, it)| !it.is_broken());
        let quarry: Vec<_> = unbroken.map(|(at, _)| at).collect();
        let mut bag = Bag::new(rules.len());
        while bag.fights < batch.fights && quarry.iter().any(|&at| bag.cases[at].is_none()) {
            if batch.is_interrupted() {
                found.interrupted = true;
                break;
            }
            let round = bag.fights..batch.fights.min(bag.fights + ROUND);
            let play = |part: &mut Bag, fight| {
                self.stalk(rules, &quarry, (fight, batch.seed_of(fight)), &bag.census, part)
            };
            let parts = batch.spread(round, batch.fights, || Bag::new(rules.len()), play)?;
            parts.into_iter().for_each(|part| bag.merge(part));
        }
        for ((rule, report), case) in rules.iter().zip(&mut found.rules).zip(bag.cases) {
            let Some(case) = case else { continue };
            let seed = batch.seed_of(case.fight);
            let witness = self.witness(rule, seed, &self.shrink(rule, case, batch))?;
            report.witness = Some(Witness { steered: true, ..witness });
            (report.held, report.upper_bound) = (false, None);
        }
        let first_fault = bag.first_fault.map(|(_, fault)| fault);
        bag.mishaps.name_matchups(|_| Some("steered".into()));
        let errors = bag.mishaps.list();
        found.hunt = Some(Hunt { fights: bag.fights, faults: bag.faults, first_fault, errors });
        Ok(())
    }

    /// Plays one steered fight into `bag`. A brain's fault is counted, and a world's ends the hunt.
    fn stalk(
        &self,
        rules: &[Rule<B::Mind>],
        quarry: &[usize],
        (fight, seed): (u64, u64),
        known: &Census,
        bag: &mut Bag,
    ) -> Result<(), FightError> {
        bag.fights += 1;
        match self.steer(rules, seed, Steering::new(fight, seed, known, &mut bag.census)) {
            Ok(SteeredFight { conduct, forced, slips }) => {
                bag.mishaps.count(self, (fight, seed), &slips);
                for &at in quarry {
                    let offence = conduct.ruling(rules, at).offence;
                    let case =
                        offence.map(|offence| Case { fight, offence, forced: forced.clone() });
                    Case::challenge(&mut bag.cases[at], case);
                }
            }
            Err(error) if error.fault.is_of_world() => return Err(error),
            Err(fault) => {
                bag.faults += 1;
                bag.first_fault.get_or_insert((fight, fault));
            }
        }
        Ok(())
    }

    /// Plays a fight with `hand` on the first fighter's dice.
    fn steer(
        &self,
        rules: &[Rule<B::Mind>],
        seed: u64,
        hand: impl Hand,
    ) -> Result<SteeredFight, FightError> {
        let mut hand = Some(hand);
        let load = |seat, dice| Loaded::new(dice, hand.take_if(|_| seat == Some(FIGHTER)));
        let mut fight = self.fight_with(seed, load);
        let conduct = Conduct::watch(&mut fight, rules)?;
        let forced = std::mem::take(&mut fight.table.agents[FIGHTER.index()].dice.forced);
        Ok(SteeredFight { conduct, forced, slips: fight.table.slips })
    }
}
