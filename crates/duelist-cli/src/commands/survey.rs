//! `duelist survey`

use std::{collections::BTreeMap, path::PathBuf};

use clap::{Args, ValueHint};
use duelist::{
    fight::Mishap,
    lua::{Game, Standing, Trial},
    question::Status,
};
use serde::Serialize;
use serde_json::json;

use crate::{
    args::{self, Lua},
    output::{Outcome, Output},
    progress,
    show::{self, Grid},
};

#[derive(Args)]
pub(crate) struct Survey {
    /// The folder to search for Lua battle scripts; equal copies count once
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,

    /// How many fights each script plays
    #[arg(long, value_name = "N", default_value = "100", value_parser = args::count)]
    fights: u64,

    #[command(flatten)]
    lua: Lua,
}

/// Counts of one game's scripts.
#[derive(Serialize)]
struct Totals {
    game: &'static str,
    parse: usize,
    load: usize,
    give_odds: usize,
    fight: usize,
    raise_errors: usize,
    can_idle: usize,
    need_answers: usize,
}

impl Totals {
    fn of(game: Game, trials: &[&Trial]) -> Totals {
        let count = |is_one: &dyn Fn(&Trial) -> bool| trials.iter().filter(|it| is_one(it)).count();
        let reach = |standing| count(&|it| it.standing >= standing);
        Totals {
            game: game.key(),
            parse: trials.len(),
            load: reach(Standing::Loads),
            give_odds: reach(Standing::GivesOdds),
            fight: reach(Standing::Fights),
            raise_errors: count(&|it| !it.errors.is_empty()),
            can_idle: count(&|it| it.can_idle),
            need_answers: count(&|it| !it.answers.is_empty()),
        }
    }
}

impl Survey {
    pub(super) fn run(self, output: Output) -> Outcome {
        let trials = duelist::lua::survey(
            &self.dir,
            &self.lua.settings(),
            self.fights,
            &progress::bar_of("scripts"),
        )?;
        let mut by_game = BTreeMap::<_, Vec<_>>::new();
        for (game, trial) in trials.iter().filter_map(|trial| Some((trial.game?, trial))) {
            by_game.entry(game).or_default().push(trial);
        }
        let totals: Vec<_> =
            by_game.iter().map(|(&game, trials)| Totals::of(game, trials)).collect();
        let scripts: Vec<_> = trials.iter().map(as_json).collect();
        let data = json!({
            "fights": self.fights,
            "games": totals,
            "scripts": scripts,
            "errors": errors_of(&trials),
            "caveats": Vec::from_iter(guess(&trials)),
        });
        output.print(&data, || self.page(by_game.keys().zip(&totals), &trials))?;
        Ok(Status::Passed)
    }

    fn page<'a>(
        &self,
        games: impl Iterator<Item = (&'a Game, &'a Totals)>,
        trials: &[Trial],
    ) -> String {
        let mut grid = Grid::new([
            "Game",
            ">parse",
            ">load",
            ">give odds",
            ">fight",
            "",
            ">raise errors",
            ">can idle",
            ">need answers",
        ]);
        for (game, it) in games {
            let counts = |counts: &[usize]| Vec::from_iter(counts.iter().map(usize::to_string));
            let share = show::percent(it.fight as f64 / it.parse as f64);
            let reached = counts(&[it.parse, it.load, it.give_odds, it.fight]);
            let others = counts(&[it.raise_errors, it.can_idle, it.need_answers]);
            grid.row([vec![game.to_string()], reached, vec![share], others].concat());
        }
        let mut stopped = Grid::new(["Script", "stopped by"]);
        for (file, obstacle) in
            trials.iter().filter_map(|it| Some((&it.file, it.obstacle.as_ref()?)))
        {
            stopped.row([file, obstacle]);
        }
        let scripts = show::counted(trials.len() as u64, "battle script");
        let fights = show::counted(self.fights, "fight");
        let legend = "fight: every fight ended with no fault of the host's.\n\
            raise errors: the script's own, reported with their lines.\n\
            can idle: the first decision can come to no act.\n\
            need answers: it asks something that the ring can only answer with an assumption.";
        let notes = [legend].into_iter().chain(guess(trials)).map(String::from);
        let title = show::title(&format!("{scripts}, {fights} each"));
        format!(
            "{title}\n{}{}{}{}",
            grid.paragraph(),
            stopped.paragraph(),
            show::provisos::errors(&errors_of(trials)),
            show::notes(&Vec::from_iter(notes))
        )
    }
}

/// What to say if the games were not named.
fn guess(trials: &[Trial]) -> Option<&'static str> {
    let is_guess = trials.iter().any(|trial| trial.is_game_guessed);
    is_guess
        .then_some("Each script's game is a guess from the names that it uses; `--game` sets it.")
}

fn errors_of(trials: &[Trial]) -> Vec<Mishap> {
    trials.iter().flat_map(|trial| trial.errors.clone()).collect()
}

fn as_json(trial: &Trial) -> serde_json::Value {
    json!({
        "file": trial.file,
        "game": trial.game.map(Game::key),
        "game_guessed": trial.is_game_guessed,
        "loads": trial.standing >= Standing::Loads,
        "gives_odds": trial.standing >= Standing::GivesOdds,
        "fights": trial.standing >= Standing::Fights,
        "obstacle": trial.obstacle,
        "error_lines": trial.error_lines(),
        "can_idle": trial.can_idle,
        "answers": trial.answers,
    })
}
