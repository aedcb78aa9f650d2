//! FromSoftware's kind of battle script, run as a brain. Every script here is our own.

mod artorias;
mod cases;
mod census;
mod diffs;
mod files;
mod games;
mod generated;
mod generated_maps;
mod goals;
mod host;
mod initialize;
mod limits;
mod maps;
mod odds;
mod turning;

use std::{collections::BTreeMap, fs};

use duelist::{
    AnyBrain, Arena, Diagnostics, Duel, Lineup, Seat, Story,
    odds::{Odds, Situation},
    world::Kind,
};
use tempfile::TempDir;

fn kept(name: &str) -> String {
    format!("{}/tests/lua/scripts/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A folder of files, which lives as long as the test does.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path.to_str().unwrap().into()
    }
}

/// A script whose `Activate` is `body`, on lines 3 and on. `play(anim)` queues an attack.
fn script(body: &str, rest: &str) -> String {
    format!(
        "RegisterTableGoal(1, 'Battle') local own function play(anim, life) \
         return own:AddSubGoal(GOAL_COMMON_AttackTunableSpin, life or 9, anim, TARGET_ENE_0, 999, 0, 0) end\n\
         function Goal.Activate(self, ai, goal) own = goal\n{body}\nend\n{rest}"
    )
}

/// Against a rival who stands 10 m away and does nothing, for 20 s.
fn try_loading(text: &str, settings: &str) -> Result<Duel, Diagnostics> {
    let desk = Desk::new();
    desk.write("still.brain", "world ring");
    let rival =
        desk.write("still.toml", "extends = 'hunter'\nbrain = 'still.brain'\nbody.health = 99999");
    let lineup = Lineup::new(&desk.write("boss.lua", text)).set("time_limit", "20s");
    let lineup = if settings.contains("rival=") { lineup } else { lineup.rival(&rival) };
    let set = |lineup: Lineup, (key, value)| match key {
        "rival" => lineup.rival(value),
        _ => lineup.set(key, value),
    };
    pairs(settings).fold(lineup, set).load()
}

fn load(body: &str, rest: &str, settings: &str) -> Duel {
    try_loading(&script(body, rest), settings).unwrap_or_else(|errors| panic!("{errors}"))
}

fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_whitespace().map(|pair| pair.split_once('=').unwrap())
}

fn at<'a>(duel: &'a Duel, settings: &str) -> Situation<'a, Arena, AnyBrain> {
    pairs(settings)
        .fold(duel.situation(Seat(0)), |staged, (key, value)| staged.at(key, value).unwrap())
}

/// `3000 1/4; 3001 3/4`, by name.
fn table(odds: &Odds) -> String {
    let exact: BTreeMap<_, _> =
        odds.outcomes.iter().map(|it| (&it.name, it.exact.as_ref().unwrap())).collect();
    exact.iter().map(|(name, exact)| format!("{name} {exact}")).collect::<Vec<_>>().join("; ")
}

/// The exact odds of what `body` queues.
fn odds(body: &str, settings: &str) -> String {
    table(&at(&load(body, "", ""), settings).deep().odds().unwrap())
}

/// The frame and the id of each move that the first fighter began.
fn moves(story: &Story) -> Vec<(u32, u32)> {
    let own =
        story.events.iter().filter(|it| it.kind == Kind::Move && it.fighter == story.fighters[0]);
    own.filter_map(|it| Some((it.frame.0, it.id?))).collect()
}

/// The first `count` moves of a fight.
fn opening(body: &str, rest: &str, settings: &str, count: usize) -> Vec<(u32, u32)> {
    moves(&load(body, rest, settings).run(1).unwrap()).into_iter().take(count).collect()
}
