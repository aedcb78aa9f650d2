//! Can it ever do this?

use std::{
    path::Path,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use duelist_core::World;
use duelist_lab::{Batch, Explanation, Replay, Rule, RuleReport, Verification};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Question, Status};
use crate::{AnyMind, Duel, Provisos, folder::identity, save_replay, witness_path};

const DEFAULT_FIGHTS: u64 = 10_000;

/// Fewer, since a hunt is for what sampling is unlikely to show.
const DEFAULT_FIGHTS_BEFORE_A_HUNT: u64 = 2000;

/// Enough to find a witness for a rule that breaks often, which then needs no search.
const DEFAULT_FIGHTS_BEFORE_A_PROOF: u64 = 300;

/// Looks for a fight in which the first fighter breaks a rule, as `duelist verify` does.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// Rules such as `never roar within 20s of roar`. With none, those of the fighter's file.
    pub rules: Vec<String>,
    /// How many fights to sample: by default 10,000, or 2,000 before a hunt, or 300 before a proof.
    pub fights: Option<u64>,
    /// Then steer the fighter's dice toward rare branches, to break the rules that still hold.
    pub hunt: bool,
    /// The most steered fights to play.
    pub hunt_fights: u64,
    /// Prove the rules for every roll and every rival. Those that are not proved are hunted.
    pub prove: bool,
    /// The most states to search for the proof of one rule.
    pub budget: u64,
    /// The seed of the batch.
    pub seed: u64,
}

/// What became of each rule.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VerifyAnswer {
    /// Whether every rule was put to the test and none broke, or if proofs were asked for, whether
    /// every rule is proved.
    pub held: bool,
    /// The figures and the witness of each rule.
    #[serde(flatten)]
    pub verification: Verification,
    /// The files that were verified, if the question was about replays.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replays: Vec<String>,
    /// Each witness, ready to save, in the order of the broken rules.
    #[serde(skip)]
    pub witnesses: Vec<Replay>,
    /// The files of the witnesses, in the order of the broken rules. Whoever saves them fills it in.
    pub saved: Vec<String>,
    /// The causes of each witness's break, in the same order.
    pub why: Vec<Explanation>,
    /// What its reader must be told.
    #[serde(flatten)]
    pub provisos: Provisos,
}

impl Default for VerifyRequest {
    fn default() -> VerifyRequest {
        VerifyRequest {
            rules: Vec::new(),
            fights: None,
            hunt: false,
            hunt_fights: 4000,
            prove: false,
            budget: 200_000,
            seed: Batch::DEFAULT_SEED,
        }
    }
}

impl VerifyRequest {
    /// The rules that the fights will be held to. It is an error if there are none.
    pub fn read_rules(&self, duel: &Duel) -> Result<Vec<Rule<AnyMind>>, Diagnostics> {
        let rules =
            if self.rules.is_empty() { duel.own_rules()? } else { duel.rules(&self.rules)? };
        if rules.is_empty() {
            let fighter = &duel.world().cast()[0].name;
            let error = Diagnostic::new(format!("`{fighter}` has no rules to verify"));
            let help = "give one, as in `--rule 'never idle for 3s'`, \
                        or put `rules = [\"never idle for 3s\"]` at the top of the fighter's file";
            return Err(error.help(help).into());
        }
        Ok(rules)
    }

    fn usual_fights(&self) -> u64 {
        if self.prove {
            DEFAULT_FIGHTS_BEFORE_A_PROOF
        } else if self.hunt {
            DEFAULT_FIGHTS_BEFORE_A_HUNT
        } else {
            DEFAULT_FIGHTS
        }
    }
}

impl Question for VerifyRequest {
    type Subject = Duel;
    type Answer = VerifyAnswer;

    fn ask(&self, duel: &Duel, control: &Control<'_>) -> Result<VerifyAnswer, Diagnostics> {
        let rules = self.read_rules(duel)?;
        if self.budget == 0 {
            return Err(Diagnostic::new("the budget must be 1 state or more").into());
        }
        let sampling = control.batch(self.fights.unwrap_or(self.usual_fights()), self.seed)?;
        let hunting = control.batch(self.hunt_fights, self.seed)?;
        let mut verification = duel.verify(&rules, &sampling)?;
        // Each stage's work is counted on from that of the stages before it.
        let reported = AtomicU64::new(verification.fights);
        let report_after = |earlier: u64| {
            let reported = &reported;
            move |done: u64, expected: u64| {
                reported.fetch_max(earlier.saturating_add(done), Relaxed);
                control.report(earlier.saturating_add(done), earlier.saturating_add(expected));
            }
        };
        if self.prove {
            let report = report_after(reported.load(Relaxed));
            duel.prove(&rules, &mut verification, self.budget, &hunting.progress(&report))?;
        }
        if self.hunt || self.prove {
            let report = report_after(reported.load(Relaxed));
            duel.hunt(&rules, &mut verification, &hunting.progress(&report))?;
        }
        let why = verification.witnesses().map(|witness| duel.explain(witness));
        let witnesses = verification.witnesses().map(|witness| duel.witness_replay(witness));
        Ok(VerifyAnswer {
            replays: Vec::new(),
            witnesses: witnesses.collect::<Result<_, _>>()?,
            held: verification.held(),
            why: why.collect::<Result<_, _>>()?,
            verification,
            saved: Vec::new(),
            provisos: duel.provisos(),
        })
    }
}

impl VerifyAnswer {
    /// Saves each witness, and lists the files in `saved`. After `w.replay` as the `first` come
    /// `w-2.replay`, `w-3.replay` and so on. An older replay is replaced, unless it was verified.
    pub fn save_witnesses(&mut self, first: &Path) -> Result<(), Diagnostic> {
        for (replay, number) in self.witnesses.iter().zip(1..) {
            let path = witness_path(first, number);
            let name = path.display().to_string();
            if self.replays.iter().any(|verified| identity(verified) == identity(&path)) {
                let error = Diagnostic::new(format!("`{name}` is one of the verified replays"));
                return Err(error.help("it was left as it is; choose another name"));
            }
            save_replay(&path, replay)?;
            self.saved.push(name);
        }
        Ok(())
    }
}

impl Answer for VerifyAnswer {
    /// A broken rule is found even if the job was then interrupted.
    fn status(&self) -> Status {
        let Verification { interrupted, rules, .. } = &self.verification;
        if *interrupted && !rules.iter().any(RuleReport::is_broken) {
            Status::Interrupted
        } else if self.held {
            Status::Passed
        } else {
            Status::Found
        }
    }
}
