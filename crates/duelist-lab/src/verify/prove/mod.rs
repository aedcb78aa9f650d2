//! Proves a rule for every roll and every rival.
//!
//! `fighter` gathers what the world promises. A `model` keeps some of the fighter's details and
//! leaves the rest open, and `search` walks all of its states: each is a `state` with a `zone` of
//! clocks, and a `step` leads from one to the next, asking `turn` what the brain can do. `refine`
//! adds the details that a counterexample depends on. One that is left is played with steered dice.

mod assumptions;
mod claim;
mod fighter;
mod model;
mod refine;
mod search;
mod state;
mod step;
mod story;
mod turn;
mod zone;

use duelist_core::{ActionId, Examine, Inspect, Kind};
use duelist_lang::Program;
use serde::Serialize;

use super::{
    FIGHTER, Rule, Verification,
    hunt::{Rolls, steer_along},
    rule::{Form, Signal},
};
use crate::{Batch, FightError, Matchup};
use claim::Claim;
use fighter::Fighter;
use model::{Model, Problem};
use refine::{Finding, Refinement};
use search::{Budget, GaveUp, Path};
use step::Happening;

/// The search for faults gets one state for so many of a rule's budget.
const FAULT_BUDGET_SHARE: u64 = 40;

const NO_FAULT: &str = "No fault of the brain stops the fight.";

/// What became of the attempt to prove a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ProofVerdict {
    /// No roll and no rival can break it.
    Proved,
    /// A fight breaks it, and is its witness.
    Broken,
    /// All that the world promises allows steps that break it, but no fight was found to take them.
    Possible,
    /// The search has no answer.
    Unknown,
}

/// The attempt to prove one rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// What it came to.
    #[serde(rename = "proof")]
    pub verdict: ProofVerdict,
    /// If it is proved: what the proof rests on.
    pub assumes: Vec<String>,
    /// If it is possible: what would have to happen, in order.
    pub steps: Vec<String>,
    /// If it is unknown: why.
    pub reason: Option<String>,
    /// How many states were searched.
    pub states: u64,
}

impl Proof {
    pub(super) fn new(verdict: ProofVerdict) -> Proof {
        Proof { verdict, assumes: Vec::new(), steps: Vec::new(), reason: None, states: 0 }
    }

    fn unknown(reason: String) -> Proof {
        Proof { reason: Some(reason), ..Proof::new(ProofVerdict::Unknown) }
    }
}

/// What the proofs of several rules have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Proofs {
    /// The most states that were to be searched for one rule.
    pub budget: u64,
    /// All that the proved rules rest on.
    pub assumes: Vec<String>,
    /// The steps to a fault of the brain, if the search has found some that the world's promises allow.
    pub possible_fault: Vec<String>,
}

/// See [`Matchup::prove`].
pub(crate) fn prove<W: Examine + Sync, B: Inspect + Sync>(
    matchup: &Matchup<W, B>,
    rules: &[Rule<B::Mind>],
    found: &mut Verification,
    budget: u64,
    batch: &Batch<'_>,
) -> Result<(), FightError> {
    let brain = &matchup.brains()[FIGHTER.index()];
    let program = brain.as_program().and_then(|program| program.downcast_ref::<Program>());
    let fighter = program.map(|program| Fighter::new(matchup.world(), program));
    let mut prover = Prover { budget, batch, searches: rules.len() as u64 + 1, begun: 0 };
    let mut proofs = Proofs { budget, ..Proofs::default() };
    for (position, rule) in rules.iter().enumerate() {
        let (proof, path) = match &fighter {
            _ if found.rules[position].is_broken() => (Proof::new(ProofVerdict::Broken), None),
            Some(fighter) => prover.prove_rule(fighter, &rule.form),
            None => (
                Proof::unknown(
                    "only a `.brain` program can be searched, and this brain is not one".into(),
                ),
                None,
            ),
        };
        found.rules[position].set_proof(proof);
        if let Some(path) = path {
            steer_along(matchup, rules, Some(position), &rolls_of(&path), found, batch)?;
        }
    }
    if let Some(fighter) = fighter.filter(|_| found.rules.iter().any(|report| report.held)) {
        let finding = prover.look_for_fault(&fighter);
        if let Finding::Possible(path) = &finding {
            proofs.possible_fault = fighter.tell(&Claim::NoFault, path);
            steer_along(matchup, rules, None, &rolls_of(path), found, batch)?;
        }
        let proved = found.rules.iter_mut().filter(|report| report.held);
        for proof in proved.filter_map(|report| report.proof.as_mut()) {
            if !matches!(finding, Finding::Proved(_)) {
                proof.assumes.push(NO_FAULT.into());
            }
            let is_new = |line: &&String| !proofs.assumes.contains(line);
            let new: Vec<_> = proof.assumes.iter().filter(is_new).cloned().collect();
            proofs.assumes.extend(new);
        }
    }
    found.interrupted |= batch.is_interrupted();
    found.proofs = Some(proofs);
    Ok(())
}

struct Prover<'a> {
    budget: u64,
    batch: &'a Batch<'a>,
    /// How many claims there are, and how many have been begun, for the progress report.
    searches: u64,
    begun: u64,
}

impl<'a> Prover<'a> {
    /// With the proof comes the counterexample, if one is possible.
    fn prove_rule<Mind>(
        &mut self,
        fighter: &Fighter<'_>,
        form: &Form<Mind>,
    ) -> (Proof, Option<Path>) {
        let condition = match form {
            Form::NeverWhen(_, _, text) => fighter.program.open_condition(text).ok(),
            _ => None,
        };
        let problem = Problem { fighter, claim: Claim::of(form), condition };
        if let Some(proof) = proof_by_charges(&problem) {
            return (proof, None);
        }
        let mut budget = self.next_budget(self.budget);
        let finding = Refinement::new(&problem, &mut budget).run();
        let mut counterexample = None;
        let proof = match finding {
            Finding::Proved(details) => {
                let assumes = Model::new(&problem, &details).assumptions();
                Proof { assumes, ..Proof::new(ProofVerdict::Proved) }
            }
            Finding::Possible(path) => {
                let steps = fighter.tell(&problem.claim, &path);
                counterexample = Some(path);
                Proof { steps, ..Proof::new(ProofVerdict::Possible) }
            }
            Finding::Unknown(reason) => Proof::unknown(match reason {
                GaveUp::OutOfBudget => "the search used up its budget".into(),
                GaveUp::TooLarge => "one turn of the brain is too large to follow".into(),
                GaveUp::Interrupted => "the search was interrupted".into(),
            }),
        };
        (Proof { states: budget.spent, ..proof }, counterexample)
    }

    fn look_for_fault(&mut self, fighter: &Fighter<'_>) -> Finding {
        let problem = Problem { fighter, claim: Claim::NoFault, condition: None };
        let mut budget = self.next_budget(self.budget.div_ceil(FAULT_BUDGET_SHARE));
        Refinement::new(&problem, &mut budget).run()
    }

    fn next_budget(&mut self, limit: u64) -> Budget<'a> {
        let earlier = self.begun.saturating_mul(self.budget);
        let expected = self.searches.saturating_mul(self.budget);
        self.begun += 1;
        Budget { spent: 0, limit, batch: self.batch, earlier, expected }
    }
}

/// A move cannot begin more often than it has charges, whatever the brain does.
fn proof_by_charges(Problem { fighter, claim, .. }: &Problem<'_>) -> Option<Proof> {
    let (Claim::AtMostPerFight(most, deed) | Claim::AtMostInARow { most, deed, .. }) = *claim
    else {
        return None;
    };
    let Signal::Logged(Kind::Move, subject) = deed else { return None };
    let logs_it = |action: &ActionId| fighter.logged_as[action.index()].contains(&subject);
    let [action] = fighter.actions().filter(logs_it).collect::<Vec<_>>()[..] else { return None };
    let charges = fighter.senses[fighter.move_rules(action)?.charges?].first;
    if fighter.promises.logs_orders || i64::from(charges) > i64::from(most) {
        return None;
    }
    let mut assumes = fighter.general_assumptions();
    assumes.push(format!("The `charges` of {} are {charges}.", fighter.action_name(action)));
    Some(Proof { assumes, ..Proof::new(ProofVerdict::Proved) })
}

/// The answers that the dice give on a path.
fn rolls_of(path: &Path) -> Rolls {
    let mut rolls = Rolls::new();
    for happening in path.iter().flatten() {
        let Happening::Brain(outcomes, position) = happening else { continue };
        for (site, answers) in &outcomes[*position].example.rolls {
            rolls.entry(*site).or_default().push(answers.clone());
        }
    }
    rolls
}
