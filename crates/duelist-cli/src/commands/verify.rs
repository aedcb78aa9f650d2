//! `duelist verify`

use std::path::PathBuf;

use clap::Args;
use duelist::{
    Diagnostic, Diagnostics, Duel, Provisos,
    brain::AnyMind,
    verify::{Rule, RuleReport, Verification, witness_path},
    why::Explanation,
};
use serde::Serialize;

use crate::{
    args::{self, Fighters, Playing},
    files::{Overwrite, Target, kind},
    output::{Outcome, Output, Status},
    progress, show,
};

const DEFAULT_FIGHTS: u64 = 10_000;

/// Whoever hunts is after something that sampling is unlikely to show.
const DEFAULT_FIGHTS_BEFORE_A_HUNT: u64 = 2000;

#[derive(Args)]
pub(crate) struct Verify {
    #[command(flatten)]
    fighters: Fighters,

    /// A rule, as in 'never roar within 20s of roar'; repeatable [default: the fighter's `rules`]
    #[arg(long = "rule", value_name = "TEXT")]
    rules: Vec<String>,

    /// How many fights to sample [default: 10000, or 2000 with --hunt]
    #[arg(long, value_name = "N", value_parser = args::count)]
    fights: Option<u64>,

    /// Save the shortest fight that breaks a rule; further rules go to FILE-2, FILE-3
    #[arg(long, value_name = "FILE")]
    witness: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    /// Then steer the fighter's dice toward rare branches, to break the other rules
    #[arg(long)]
    hunt: bool,

    /// The most steered fights to play
    #[arg(long, value_name = "N", value_parser = args::count)]
    #[arg(default_value = "4000", requires = "hunt")]
    hunt_fights: u64,

    #[command(flatten)]
    playing: Playing,
}

#[derive(Serialize)]
struct Verified<'a> {
    held: bool,
    #[serde(flatten)]
    found: &'a Verification,
    /// The files that the witnesses went to, in the order of the broken rules.
    saved: &'a [String],
    /// The causes of each witness's break, in the same order.
    why: &'a [Explanation],
    #[serde(flatten)]
    provisos: &'a Provisos,
}

impl Verify {
    pub(super) fn run(self, output: Output) -> Outcome {
        let duel = self.fighters.load()?;
        let rules = self.read_rules(&duel)?;
        let targets = self.targets(&duel, rules.len())?;
        let found = self.play(&duel, &rules)?;
        let mut saved = Vec::new();
        for (target, witness) in targets.iter().zip(found.witnesses()) {
            target.save(&witness.replay(duel.definitions()).to_json())?;
            saved.push(target.path().display().to_string());
        }
        let why = found.witnesses().map(|witness| duel.explain(witness));
        let (why, provisos) = (why.collect::<Result<Vec<_>, _>>()?, duel.provisos());
        let verified = Verified {
            held: found.held(),
            found: &found,
            saved: &saved,
            why: &why,
            provisos: &provisos,
        };
        output.print(&verified, || {
            show::verification::page(&duel, &found, &saved, &why)
                + &show::verification::errors(&found)
                + &show::notes(&show::provisos::notes(&provisos))
        })?;
        Ok(if found.interrupted && !found.rules.iter().any(RuleReport::is_broken) {
            Status::Interrupted
        } else if found.held() {
            Status::Fine
        } else {
            Status::Found
        })
    }

    /// Where the witnesses would go if every rule broke.
    fn targets(&self, duel: &Duel, rules: usize) -> Result<Vec<Target>, Diagnostic> {
        let Some(first) = &self.witness else { return Ok(Vec::new()) };
        let paths = (1..=rules).map(|number| witness_path(first, number));
        paths.map(|path| self.overwrite.target(&path, kind::REPLAY, |it| duel.reads(it))).collect()
    }

    fn read_rules(&self, duel: &Duel) -> Result<Vec<Rule<AnyMind>>, Diagnostics> {
        let rules =
            if self.rules.is_empty() { duel.own_rules()? } else { duel.rules(&self.rules)? };
        if rules.is_empty() {
            let error =
                Diagnostic::new(format!("`{}` has no rules to verify", self.fighters.fighter));
            let help = "give one, as in `--rule 'never idle for 3s'`, \
                        or put `rules = [\"never idle for 3s\"]` at the top of the fighter's file";
            return Err(error.help(help).into());
        }
        Ok(rules)
    }

    fn play(&self, duel: &Duel, rules: &[Rule<AnyMind>]) -> Result<Verification, Diagnostic> {
        let interrupt = progress::interrupt_flag();
        let usual = if self.hunt { DEFAULT_FIGHTS_BEFORE_A_HUNT } else { DEFAULT_FIGHTS };
        let mut found = {
            let bar = progress::bar();
            let batch = self.playing.batch(self.fights.unwrap_or(usual), interrupt).progress(&bar);
            duel.verify(rules, &batch)?
        };
        if self.hunt {
            let bar = progress::bar();
            let batch = self.playing.batch(self.hunt_fights, interrupt).progress(&bar);
            duel.hunt(rules, &mut found, &batch)?;
        }
        Ok(found)
    }
}
