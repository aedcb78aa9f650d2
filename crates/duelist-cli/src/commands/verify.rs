//! `duelist verify`

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, ValueHint};
use duelist::{
    Diagnostic,
    question::{Answer, ReplayFiles, VerifyAnswer, VerifyReplaysRequest, VerifyRequest},
    verify::witness_path,
};

use crate::{
    args::{self, Fighters, FightersAndWorld, Playing},
    files::{Overwrite, Target, kind},
    output::{Outcome, Output},
    show,
};

const SUBJECT_HELP: &str = "A bundled name, a .toml, .brain or .lua file, or a folder made by \
                            `duelist new`; or a replay, or a folder of replays";

const OTHERS_HELP: &str = "Its rivals [default: the one that the fighter names], or more replays";

#[derive(Args)]
#[command(mut_arg("fighter", |arg| arg.value_name("FIGHTER | REPLAY").help(SUBJECT_HELP)))]
#[command(mut_arg("rivals", |arg| arg.help(OTHERS_HELP)))]
#[command(group(ArgGroup::new("steering").multiple(true)))]
pub(crate) struct Verify {
    #[command(flatten)]
    fighters: FightersAndWorld,

    /// A rule, as in 'never roar within 20s of roar'; repeatable [default: the fighter's `rules`]
    #[arg(long = "rule", value_name = "TEXT")]
    rules: Vec<String>,

    /// How many fights to sample [default: 10000, or 2000 with --hunt, or 300 with --prove]
    #[arg(long, value_name = "N", value_parser = args::count)]
    fights: Option<u64>,

    /// Save the shortest fight that breaks a rule; further rules go to FILE-2, FILE-3
    #[arg(long, value_name = "FILE")]
    witness: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    /// Then steer the fighter's dice toward rare branches, to break the other rules
    #[arg(long, group = "steering")]
    hunt: bool,

    /// The most steered fights to play
    #[arg(long, value_name = "N", value_parser = args::count)]
    #[arg(default_value_t = VerifyRequest::default().hunt_fights, requires = "steering")]
    hunt_fights: u64,

    /// Prove the rules for every roll and every rival; only a proved rule passes
    #[arg(long, group = "steering")]
    prove: bool,

    /// The most states to search for the proof of one rule
    #[arg(long, value_name = "N", value_parser = args::count)]
    #[arg(default_value_t = VerifyRequest::default().budget, requires = "prove")]
    budget: u64,

    /// In replays: whom to hold to the rules [default: every agent that a game recorded, or else the
    /// first fighter]
    #[arg(long = "fighter", value_name = "NAME")]
    who: Option<String>,

    /// In replays: where their Lua scripts are, if they are neither where they were nor beside them
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    scripts: Vec<PathBuf>,

    #[command(flatten)]
    playing: Playing,
}

impl Verify {
    pub(super) fn run(self, output: Output) -> Outcome {
        if ReplayFiles::are_named_by(&self.fighters.named.fighter) {
            self.verify_replays(output)
        } else {
            self.verify_fighter(output)
        }
    }

    fn verify_fighter(self, output: Output) -> Outcome {
        let of_replays =
            [("--fighter", self.who.is_some()), ("--scripts", !self.scripts.is_empty())];
        refuse_flags(of_replays, "is for replays, and a fighter is named")?;
        let mut request = VerifyRequest::default();
        request.rules = self.rules.clone();
        request.fights = self.fights;
        request.hunt = self.hunt;
        request.hunt_fights = self.hunt_fights;
        request.prove = self.prove;
        request.budget = self.budget;
        request.seed = self.playing.seed;

        let duel = self.fighters.load()?;
        let targets = self.targets(request.read_rules(&duel)?.len(), |it| duel.reads(it))?;
        let counted = if self.prove { "fights and states" } else { "fights" };
        let mut answer = self.playing.ask(&request, &duel, counted)?;
        save_witnesses(&mut answer, &targets)?;
        let VerifyAnswer { verification, saved, why, provisos, .. } = &answer;
        output.print(&answer, || {
            show::verification::page(&duel, verification, saved, why)
                + &show::verification::errors(verification)
                + &show::notes(&show::provisos::notes(provisos))
        })?;
        Ok(answer.status())
    }

    fn verify_replays(self, output: Output) -> Outcome {
        let Fighters { fighter, rivals, changes } = &self.fighters.named;
        let paths: Vec<_> = [fighter].into_iter().chain(rivals).map(PathBuf::from).collect();
        let files = ReplayFiles::find(&paths, &self.scripts)?;
        let of_fights =
            [("--fights", self.fights.is_some()), ("--hunt", self.hunt), ("--prove", self.prove)];
        refuse_flags(of_fights, "is for fights that are yet to be played, and not for replays")?;
        if !changes.is_empty() {
            let error = Diagnostic::new("a replay has its own fighters and settings");
            return Err(error.help("leave out the flags that change them").into());
        }
        let mut request = VerifyReplaysRequest::default();
        request.rules = self.rules.clone();
        request.fighter = self.who.clone();

        // The replays may bring rules of their own, so only these targets can be checked in advance.
        self.targets(request.rules.len().max(1), |it| files.contains(it))?;
        let mut answer = self.playing.ask(&request, &files, "replays")?;
        let targets = self.targets(answer.witnesses.len(), |it| files.contains(it))?;
        save_witnesses(&mut answer, &targets)?;
        output.print(&answer, || {
            show::verified_replays::page(&answer)
                + &show::verification::errors(&answer.verification)
                + &show::notes(&show::provisos::notes(&answer.provisos))
        })?;
        Ok(answer.status())
    }

    /// Where so many witnesses would go. `reads` says whether a file is one of the inputs.
    fn targets(
        &self,
        count: usize,
        reads: impl Fn(&Path) -> bool,
    ) -> Result<Vec<Target>, Diagnostic> {
        let Some(first) = &self.witness else { return Ok(Vec::new()) };
        let paths = (1..=count).map(|number| witness_path(first, number));
        paths.map(|path| self.overwrite.target(&path, kind::REPLAY, &reads)).collect()
    }
}

fn save_witnesses(answer: &mut VerifyAnswer, targets: &[Target]) -> Result<(), Diagnostic> {
    for (target, replay) in targets.iter().zip(&answer.witnesses) {
        target.save(&replay.to_json())?;
        answer.saved.push(target.path().display().to_string());
    }
    Ok(())
}

/// Refuses the first of `flags` that was given.
fn refuse_flags<const N: usize>(flags: [(&str, bool); N], reason: &str) -> Result<(), Diagnostic> {
    match flags.into_iter().find(|&(_, is_given)| is_given) {
        Some((flag, _)) => Err(Diagnostic::new(format!("`{flag}` {reason}"))),
        None => Ok(()),
    }
}
