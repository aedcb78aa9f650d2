//! `duelist verify`

use std::path::{Path, PathBuf};

use clap::Args;
use duelist::{
    AnyMind, Diagnostic, Diagnostics, Duel, Explanation, Rule, Seat, Verification, Witness,
    save_replay,
};
use serde::Serialize;

use crate::{
    args::{self, Fighters, Playing},
    output::{Outcome, Output, Status},
    progress,
    show::{self, Provisos},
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

    /// Then steer the fighter's dice toward rare branches, to break the rules that held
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
        let found = self.play(&duel, &self.read_rules(&duel)?)?;
        let (saved, provisos) = (self.save_witnesses(&duel, &found)?, Provisos::of(&duel));
        let witnesses = found.rules.iter().filter_map(|rule| rule.witness.as_ref());
        let why =
            witnesses.map(|witness| explain(&duel, witness)).collect::<Result<Vec<_>, _>>()?;
        let verified = Verified {
            held: found.held(),
            found: &found,
            saved: &saved,
            why: &why,
            provisos: &provisos,
        };
        output.print(&verified, || {
            show::verification::page(&duel, &found, &saved, &why)
                + &show::provisos::errors(&found.errors)
                + &show::notes(&provisos.notes())
        })?;
        Ok(match found.held() {
            false => Status::Found,
            true if found.interrupted => Status::Interrupted,
            true => Status::Fine,
        })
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

    fn save_witnesses(&self, duel: &Duel, found: &Verification) -> Result<Vec<String>, Diagnostic> {
        let Some(first) = &self.witness else { return Ok(Vec::new()) };
        let witnesses = found.rules.iter().filter_map(|rule| rule.witness.as_ref());
        let saved = witnesses.zip(1..).map(|(witness, number)| {
            let path = numbered(first, number);
            save_replay(&path, &witness.replay(duel.definitions()))?;
            Ok(path.display().to_string())
        });
        saved.collect()
    }
}

fn explain(duel: &Duel, witness: &Witness) -> Result<Explanation, Diagnostic> {
    let recording = duel.fight_forced(witness.story.seed, &witness.inputs).record(Seat(0));
    recording?.why(witness.breach.frame)
}

/// `w.replay`, `w-2.replay`, `w-3.replay`
fn numbered(first: &Path, number: u32) -> PathBuf {
    if number == 1 {
        return first.into();
    }
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    name.extend(first.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
    first.with_file_name(name)
}
