//! The host has every name that the public scripts of these games use.

use duelist::lua::{AsLua, Game, LuaScript};

use crate::lua::{at, script, table, try_loading};

fn names(game: Game, is_wanted: fn(&str) -> bool) -> Vec<&'static str> {
    let rows =
        include_str!("data/census.txt").lines().skip(1).map(|row| Vec::from_iter(row.split(' ')));
    rows.filter(|row| is_wanted(row[1]) && row[2..].contains(&game.key()))
        .map(|row| row[0])
        .collect()
}

#[test]
fn every_helper_goal_and_constant_is_defined() {
    for game in Game::ALL {
        let names = names(game, |kind| kind != "method");
        let body: String = names.iter().map(|name| format!("assert({name}, '{name}') ")).collect();
        let duel = try_loading(&script(&body, ""), &format!("game={}", game.key())).unwrap();
        assert_eq!(table(&at(&duel, "").odds().unwrap()), "no act 1", "{game}");
        assert_eq!(duel.brains()[0].lua().unwrap().script().lacking(), [""; 0], "{game}");
    }
}

#[test]
fn every_method_is_known_and_can_be_called() {
    for game in Game::ALL {
        let call = |name| {
            format!(
                "assert(pcall(function() ai:{name}(0, 0, 0) end) or pcall(function() goal:{name}(0, 0, 0) end), '{name}') "
            )
        };
        let text = script(
            &names(game, |kind| kind == "method").into_iter().map(call).collect::<String>(),
            "",
        );
        assert_eq!(
            LuaScript::read("a.lua", text.as_bytes(), Some(game), None).unwrap().lacking(),
            [""; 0]
        );
        let odds = table(
            &at(&try_loading(&text, &format!("game={}", game.key())).unwrap(), "").odds().unwrap(),
        );
        assert!(!odds.contains("error"), "{game}: {odds}");
    }
}
