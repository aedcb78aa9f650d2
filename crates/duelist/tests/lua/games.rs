//! What differs from game to game, and a game that is guessed.

use std::fs;

use duelist::{Checkup, Lineup, Severity, check, lua::Game};

use crate::lua::{Desk, at, kept, load, odds, table};

fn checkup(path: &str, game: Option<&str>) -> Checkup {
    let settings = Vec::from_iter(game.map(|game| ("game".to_owned(), game.to_owned())));
    check(&[path.into()], &settings).unwrap()
}

#[test]
fn dark_souls_3_draws_slot_60() {
    let odds = |game| {
        let duel = Lineup::new(&kept("slots_battle.lua")).set("game", game).load().unwrap();
        table(&at(&duel, "").odds().unwrap())
    };
    assert_eq!([odds("ds3"), odds("er")], ["Act01 1/4; Act60 3/4", "Act01 1"]);
    assert_eq!(checkup(&kept("slots_battle.lua"), Some("ds3")).findings, []);
    let [lost] = &checkup(&kept("slots_battle.lua"), Some("er")).findings[..] else { panic!() };
    assert_eq!(lost.severity(), Severity::Warning);
    assert_eq!(
        lost.message(),
        "Act60 is never drawn, since the draw of Elden Ring ends at slot 50"
    );
}

#[test]
fn each_game_clears_draws_and_forces_its_own_count_of_slots() {
    for (game, last) in [("er", 50), ("nr", 50), ("ds3", 99), ("sekiro", 50), ("ds1", 20)] {
        let body = format!(
            "local weights, acts = {{}}, {{}} Common_Clear_Param(weights, acts, {{}})
             assert(table.getn(weights) == {last})
             for _, slot in ipairs({{1, {last}, {last} + 1}}) do
                weights[slot], acts[slot] = 1, function() play(3000) end
             end
             Common_Battle_Activate(ai, goal, weights, acts, nil, {{}})"
        );
        let odds = |forced| {
            let duel = load(&body, "", &format!("game={game} force_act={forced}"));
            table(&at(&duel, "").odds().unwrap())
        };
        assert_eq!(odds(0), format!("Act01 1/2; Act{last} 1/2"), "{game}");
        assert_eq!(odds(last), format!("Act{last} 1"), "{game}");
    }
}

#[test]
fn a_usual_script_of_dark_souls_3_has_no_finding() {
    let path = kept("ds3_battle.lua");
    let named = checkup(&path, Some("ds3"));
    assert_eq!((named.findings, named.guessed_games), (vec![], vec![]));
    let guessed = checkup(&path, None);
    assert_eq!((guessed.findings, guessed.guessed_games[0].game), (vec![], Game::DarkSouls3.key()));
}

#[test]
fn a_guess_is_said_to_be_one_until_the_game_is_named() {
    let game = |settings| load("play(3000)", "", settings).provisos().assumptions.remove(0);
    let guessed = game("");
    assert!(guessed.guessed && guessed.about.contains("guess") && guessed.about.contains("--game"));
    assert!(!game("game=er").guessed);

    let desk = Desk::new();
    desk.write("boss.lua", fs::read(kept("slots_battle.lua")).unwrap());
    let guesses = |text| checkup(&desk.write("boss.toml", text), None).guessed_games;
    assert_eq!(guesses("brain = 'boss.lua'")[0].game, Game::DarkSouls3.key());
    assert_eq!(guesses("brain = 'boss.lua'\ngame = 'ds3'"), []);
}

#[test]
fn lists_are_those_of_lua_5_0() {
    let duel = Lineup::new(&kept("getn_battle.lua")).load().unwrap();
    assert_eq!(table(&at(&duel, "").odds().unwrap()), "3001 1");

    let body = fs::read_to_string(kept("lists.lua")).unwrap() + "play(3000)";
    assert_eq!(odds(&body, ""), "3000 1");
    assert_eq!(load(&body, "", "").run(1).unwrap().errors, []);
}

#[test]
fn a_roll_can_be_a_lists_size_or_position() {
    let body = "local t = {3002, 3001, n = ai:GetRandam_Int(1, 2)} table.sort(t)
        play(table.remove(t, ai:GetRandam_Int(1, 1)))";
    assert_eq!(odds(body, ""), "3001 1/2; 3002 1/2");
}
