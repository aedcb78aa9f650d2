//! The questions, asked through the library.

mod generated;
mod odds;
mod requests;
mod why;

use duelist::{
    AnyBrain, Arena, Lineup, Matchup, Script, Seat, Settings,
    odds::{Odds, Situation},
    world::World,
};

type Bout = Matchup<Arena, AnyBrain>;

/// This brain in the knight's body, against a masher.
fn ring(source: &str) -> Bout {
    let duel = Lineup::new("knight").rival("masher").load().unwrap();
    let script = Script::parse("test.brain", &format!("world ring\n{source}"));
    let brain =
        script.and_then(|script| script.compile(&duel.world().cast()[0].schema, &Settings::new()));
    let brain = brain.unwrap_or_else(|errors| panic!("{errors}\n{source}"));
    Matchup::new(duel.world().clone(), vec![brain.into(), duel.brains()[1].clone()])
}

/// `settings` is written as for `--at`.
fn at<'a>(bout: &'a Bout, settings: &str) -> Situation<'a, Arena, AnyBrain> {
    let settings = settings.split_whitespace().map(|setting| setting.split_once('=').unwrap());
    settings.fold(bout.situation(Seat(0)), |staged, (key, value)| staged.at(key, value).unwrap())
}

/// `a 1/4; b 3/4`, in the order of the names.
fn fractions(odds: Odds) -> String {
    let mut each: Vec<_> =
        odds.outcomes.into_iter().map(|o| format!("{} {}", o.name, o.exact.unwrap())).collect();
    each.sort();
    each.join("; ")
}
