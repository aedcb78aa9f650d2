//! `duelist verify`

use std::path::PathBuf;

use clap::Args;
use duelist::{
    Diagnostic, Duel,
    question::{Answer, VerifyAnswer, VerifyRequest},
    verify::witness_path,
};

use crate::{
    args::{self, Fighters, Playing},
    files::{Overwrite, Target, kind},
    output::{Outcome, Output},
    show,
};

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
    #[arg(default_value_t = VerifyRequest::default().hunt_fights, requires = "hunt")]
    hunt_fights: u64,

    #[command(flatten)]
    playing: Playing,
}

impl Verify {
    pub(super) fn run(self, output: Output) -> Outcome {
        let mut request = VerifyRequest::default();
        request.rules = self.rules.clone();
        request.fights = self.fights;
        request.hunt = self.hunt;
        request.hunt_fights = self.hunt_fights;
        request.seed = self.playing.seed;

        let duel = self.fighters.load()?;
        let targets = self.targets(&duel, request.read_rules(&duel)?.len())?;
        let mut answer = self.playing.ask(&request, &duel, "fights")?;
        for (target, witness) in targets.iter().zip(answer.verification.witnesses()) {
            target.save(&witness.replay(duel.definitions()).to_json())?;
            answer.saved.push(target.path().display().to_string());
        }
        let VerifyAnswer { verification, saved, why, provisos, .. } = &answer;
        output.print(&answer, || {
            show::verification::page(&duel, verification, saved, why)
                + &show::verification::errors(verification)
                + &show::notes(&show::provisos::notes(provisos))
        })?;
        Ok(answer.status())
    }

    /// Where the witnesses would go if every rule broke.
    fn targets(&self, duel: &Duel, rules: usize) -> Result<Vec<Target>, Diagnostic> {
        let Some(first) = &self.witness else { return Ok(Vec::new()) };
        let paths = (1..=rules).map(|number| witness_path(first, number));
        paths.map(|path| self.overwrite.target(&path, kind::REPLAY, |it| duel.reads(it))).collect()
    }
}
