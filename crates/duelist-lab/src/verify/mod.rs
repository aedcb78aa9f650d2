//! Looks for a fight that breaks a rule.
//!
//! `read` turns text into a `rule`, `history` keeps what a fighter did in one fight, `ruling` holds
//! the one against the other, and `hunt` steers the dice toward what plain fights miss.
//! `audit` does the same for a saved fight, and `prove` for every fight that there can be.

mod audit;
mod history;
mod hunt;
mod idleness;
mod prove;
mod read;
mod referee;
mod rows;
mod rule;
mod ruling;
mod witness;
mod words;

pub use audit::{Audit, Judgement};
pub use hunt::Hunt;
pub(crate) use hunt::hunt;
pub(crate) use prove::prove;
pub use prove::{Proof, ProofVerdict, Proofs};
pub(crate) use read::read_rule;
pub use referee::Referee;
pub(crate) use rule::FIGHTER;
pub use rule::Rule;
pub use witness::{ReplayBreach, Witness};
pub use words::{Remedy, RuleError};

use duelist_core::{Brain, World};
use serde::Serialize;

use crate::{Batch, FightError, Matchup, Mishap, mishap::Mishaps, wilson_interval};
pub(crate) use history::History;
use ruling::Ruling;
use witness::{Counterexample, witness};

/// What a batch of fights showed about some rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The seed of the batch.
    pub seed: u64,
    /// How many fights were sampled.
    pub fights: u64,
    /// Whether the sampling or the hunt was stopped early.
    pub interrupted: bool,
    /// In the order in which they were given.
    pub rules: Vec<RuleReport>,
    /// What [`Matchup::hunt`] did, if it was called.
    pub hunt: Option<Hunt>,
    /// What [`Matchup::prove`] found of all the rules, if it was called.
    #[serde(flatten)]
    pub proofs: Option<Proofs>,
    /// What the brains raised and fought on after, in the sampled fights.
    pub errors: Vec<Mishap>,
}

impl Verification {
    /// What so many replays showed. `seed` is that of the first.
    pub fn of_replays(
        seed: u64,
        replays: u64,
        rules: Vec<RuleReport>,
        errors: Vec<Mishap>,
    ) -> Verification {
        Verification {
            seed,
            fights: replays,
            interrupted: false,
            rules,
            hunt: None,
            proofs: None,
            errors,
        }
    }

    /// Whether every rule was put to the test, no fight broke any, and no fault stopped a steered
    /// fight before it could be judged.
    pub fn held(&self) -> bool {
        let has_faults = self.hunt.as_ref().is_some_and(|hunt| hunt.faults > 0);
        !has_faults && self.rules.iter().all(|rule| rule.held)
    }

    /// The witness of each rule that broke.
    pub fn witnesses(&self) -> impl Iterator<Item = &Witness> {
        self.rules.iter().filter_map(|rule| rule.witness.as_ref())
    }
}

/// What became of one rule. Every number is from the sampled fights alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RuleReport {
    /// As it was written.
    pub rule: String,
    /// It was put to the test, and no fight broke it, whether sampled or steered. One that did not
    /// hold is either broken, and has a `witness`, or was never tested. If it has a `proof`, it holds
    /// only if it is proved.
    pub held: bool,
    /// How many fights were sampled.
    pub fights: u64,
    /// How many of them broke it.
    pub broken_in: u64,
    /// How many times it was put to the test.
    pub tested: u64,
    /// In how many fights.
    pub tested_in: u64,
    /// The share of the fights that broke it.
    pub rate: f64,
    /// The 95% Wilson interval of that share.
    pub ci95: [f64; 2],
    /// If it held: the exact one-sided 95% bound on the share of fights that break it.
    pub upper_bound: Option<f64>,
    /// If it broke: the fight that broke it on the earliest frame.
    pub witness: Option<Witness>,
    /// If replays were verified: the first break by each fighter in each of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub broken_by: Vec<ReplayBreach>,
    /// What [`Matchup::prove`] made of it, if that was called.
    #[serde(flatten)]
    pub proof: Option<Proof>,
}

impl RuleReport {
    /// A rule that no replay has been held against yet. Replays are not a random sample, so its
    /// interval stays at 0 to 1, and it gets no bound.
    pub fn for_replays(rule: &str) -> RuleReport {
        RuleReport {
            rule: rule.trim().into(),
            held: false,
            fights: 0,
            broken_in: 0,
            tested: 0,
            tested_in: 0,
            rate: 0.0,
            ci95: [0.0, 1.0],
            upper_bound: None,
            witness: None,
            broken_by: Vec::new(),
            proof: None,
        }
    }

    /// Counts a replay that put the rule to the test so many times, and has these breaches of it.
    pub fn count_replay(&mut self, tested: u64, breaches: Vec<ReplayBreach>) {
        self.fights += 1;
        self.tested += tested;
        self.tested_in += u64::from(tested > 0);
        self.broken_in += u64::from(!breaches.is_empty());
        self.broken_by.extend(breaches);
        self.rate = self.broken_in as f64 / self.fights as f64;
        self.held = self.tested > 0 && self.broken_in == 0;
    }

    /// Whether a fight broke it, whether sampled or steered.
    pub fn is_broken(&self) -> bool {
        self.witness.is_some()
    }

    /// Whether no roll and no rival can break it.
    pub fn is_proved(&self) -> bool {
        self.proof.as_ref().is_some_and(|proof| proof.verdict == ProofVerdict::Proved)
    }

    fn set_proof(&mut self, proof: Proof) {
        self.held = proof.verdict == ProofVerdict::Proved;
        self.upper_bound = None;
        self.proof = Some(proof);
    }

    /// Takes a steered fight that breaks it.
    fn set_witness(&mut self, witness: Witness) {
        self.witness = Some(witness);
        self.held = false;
        self.upper_bound = None;
        if let Some(proof) = &mut self.proof {
            *proof = Proof { states: proof.states, ..Proof::new(ProofVerdict::Broken) };
        }
    }
}

/// See [`Matchup::verify`].
pub(crate) fn sample<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    rules: &[Rule<B::Mind>],
    batch: &Batch<'_>,
) -> Result<Verification, FightError> {
    let fresh = || (0, vec![RuleTotals::default(); rules.len()], Mishaps::default());
    let play = |(played, scores, mishaps): &mut (u64, Vec<RuleTotals>, Mishaps), number| {
        let seed = batch.seed_of(number);
        let mut fight = matchup.fight(seed);
        let history = History::watch(&mut fight, rules)?;
        for (at, score) in scores.iter_mut().enumerate() {
            score.add(number, history.ruling(rules, at));
        }
        mishaps.count(matchup, (number, seed), &fight.runtime.raised_errors);
        mishaps.count(matchup, (number, seed), &history.mistakes);
        *played += 1;
        Ok(())
    };
    let (mut fights, mut scores, mut mishaps) = fresh();
    for (played, part, raised) in batch.spread(0..batch.fights, batch.fights, fresh, play)? {
        fights += played;
        mishaps.merge(&raised);
        scores.iter_mut().zip(part).for_each(|(score, part)| score.merge(part));
    }
    let reports = rules.iter().zip(scores).map(|(rule, score)| {
        let replay =
            |case: &Counterexample| witness(matchup, rule, batch.seed_of(case.fight), case);
        Ok(score.report(rule.text(), fights, score.shortest.as_ref().map(replay).transpose()?))
    });
    let rules = reports.collect::<Result<_, _>>()?;
    let interrupted = fights < batch.fights;
    Ok(Verification {
        seed: batch.seed,
        fights,
        interrupted,
        rules,
        hunt: None,
        proofs: None,
        errors: mishaps.list(),
    })
}

/// The running totals of one rule. They merge exactly, and in any order.
#[derive(Clone, Default)]
struct RuleTotals {
    tested: u64,
    tested_in: u64,
    broken_in: u64,
    shortest: Option<Counterexample>,
}

impl RuleTotals {
    fn add(&mut self, fight: u64, Ruling { tested, violation }: Ruling) {
        let tested_in = (tested > 0).into();
        let broken_in = violation.is_some().into();
        let shortest =
            violation.map(|violation| Counterexample { fight, violation, forced: Vec::new() });
        self.merge(RuleTotals { tested, tested_in, broken_in, shortest });
    }

    fn merge(&mut self, other: RuleTotals) {
        self.tested += other.tested;
        self.tested_in += other.tested_in;
        self.broken_in += other.broken_in;
        Counterexample::challenge(&mut self.shortest, other.shortest);
    }

    fn report(&self, rule: &str, fights: u64, witness: Option<Witness>) -> RuleReport {
        let RuleTotals { tested, tested_in, broken_in, .. } = *self;
        let held = tested > 0 && broken_in == 0;
        RuleReport {
            rule: rule.into(),
            held,
            fights,
            broken_in,
            tested,
            tested_in,
            rate: broken_in as f64 / fights.max(1) as f64,
            ci95: wilson_interval(broken_in, fights),
            upper_bound: held.then(|| upper_bound(fights)),
            witness,
            broken_by: Vec::new(),
            proof: None,
        }
    }
}

/// The rate at which so many fights would all go well one time in twenty: (1 - p)^n = 5%.
fn upper_bound(fights: u64) -> f64 {
    -(0.05_f64.ln() / fights as f64).exp_m1()
}
