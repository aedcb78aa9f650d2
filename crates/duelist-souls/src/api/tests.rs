//! Every method, run by the host and followed by the flow analysis.

use std::collections::BTreeSet;

use duelist_core::{Brain, Orders, Role, Schema, Seat, SeededDice, View};

use super::*;
use crate::{Game, LuaScript, Stature};

const STATURE: Stature = Stature {
    radius: 1.0,
    rival_radius: 1.0,
    arena_radius: 20.0,
    strafe_speed: 0.1,
    health: 100,
    rival_health: 100,
};

/// Each method with each of its names, called on each thing that it can be called on.
fn every_call() -> Vec<(Method, String)> {
    let mut calls = Vec::new();
    for name in worked_out().map(|(name, _)| name).chain(DEFAULTS.keys().copied()) {
        let method = Method::named(name).unwrap();
        let receivers: &[&str] = match (method.receiver, method.op) {
            (Receiver::Ai, _) | (_, Op::Assumed) => &["ai"],
            (Receiver::Goal, _) => &["goal"],
            (Receiver::Either, _) => &["ai", "goal"],
        };
        // The roll has a million faces, so that two differ.
        let args = if method.kind == Kind::Roll { "1, 1000000" } else { "0, 1, 2, 3" };
        calls.extend(
            receivers.iter().map(|receiver| (method, format!("{receiver}:{name}({args})"))),
        );
    }
    calls
}

/// `body` may call `say(number)`.
fn script(body: &str, say: &str) -> LuaScript {
    let text = format!(
        "RegisterTableGoal(1, 'Battle') function Goal.Activate(self, ai, goal)
            local function say(number) {say} end {body} end"
    );
    LuaScript::read("a.lua", text.as_bytes(), Some(Game::EldenRing), None).unwrap()
}

/// The first thing that `body` says when it is run.
fn said(body: &str) -> u32 {
    let role = Role::new("boss", Seat(0), Schema::new("ring", 30));
    let brain = script(body, "error(number .. '')").compile(&role, STATURE).unwrap();
    let view = View::new(&[0; 64]);
    let dice = &mut SeededDice::new(1, 0);
    let fault = brain.think(&mut brain.new_mind(), &view, dice, &mut (), &mut Orders::new());
    let message = fault.unwrap_err().to_string();
    message.parse().unwrap_or_else(|_| panic!("{body}: {message}"))
}

/// All that the flow analysis holds that `body` can say.
fn sayable(body: &str) -> BTreeSet<u32> {
    let script = script(body, "goal:AddSubGoal(GOAL_COMMON_Attack, 9, number)");
    script.inventory().animations.keys().copied().filter(|&id| id >= 3000).collect()
}

#[test]
fn no_name_is_listed_twice() {
    assert_eq!(BY_NAME.len(), worked_out().count() + DEFAULTS.len());
}

#[test]
fn both_agree_on_what_a_method_gives() {
    for (method, call) in every_call() {
        let body = format!(
            "local it = {call}
             if it == nil then say(3000) elseif it == true or it == false then say(3001) else say(3002) end"
        );
        let expected = match method.gives {
            Gives::Nothing => 3000,
            Gives::Flag => 3001,
            Gives::Number | Gives::Goal => 3002,
        };
        assert_eq!(said(&body), expected, "{call}");
        assert!(sayable(&body).contains(&expected), "{call}");
        assert_eq!(sayable(&body).contains(&3000), expected == 3000, "{call}");
    }
}

#[test]
fn both_agree_on_whether_a_second_call_gives_the_same() {
    for (method, call) in every_call() {
        let test = match (method.gives, method.kind) {
            (_, Kind::Write | Kind::Command | Kind::Plan) => continue,
            (Gives::Flag, _) => "",
            _ => "> 500000",
        };
        let is_steady = method.kind != Kind::Roll;
        let again = format!("say({call} == {call} and 3000 or 3001)");
        assert_eq!(said(&again) == 3000, is_steady, "{call}");

        // The second call is by the method's first name, whichever the first call was by.
        let (receiver, rest) = call.split_once(':').unwrap();
        let by_first_name =
            format!("{receiver}:{}{}", method.name, &rest[rest.find('(').unwrap()..]);
        let shadowed = format!(
            "if {call} {test} then say(3000) elseif {by_first_name} {test} then say(3001) end"
        );
        let is_of_goal = receiver == "goal" && method.kind == Kind::Memory;
        assert_eq!(!sayable(&shadowed).contains(&3001), is_steady && !is_of_goal, "{call}");
    }
}

#[test]
fn both_know_that_a_write_changes_what_is_read() {
    for (read, write) in [
        ("ai:GetNumber(0)", "ai:SetNumber(0, 5)"),
        ("ai:GetTimer(0)", "ai:SetTimer(0, 5)"),
        ("ai:GetStringIndexedNumber('a')", "ai:SetStringIndexedNumber('a', 5)"),
    ] {
        let body = format!("if {read} <= 0 then {write} say({read} > 0 and 3001 or 3000) end");
        assert!(said(&body) == 3001 && sayable(&body).contains(&3001), "{write}");
    }
}

#[test]
fn both_tell_a_goals_numbers_from_the_ais() {
    let body = "goal:SetNumber(0, 5)
        if ai:GetNumber(0) <= 0 then say(goal:GetNumber(0) > 0 and 3001 or 3000) end";
    assert!(said(body) == 3001 && sayable(body).contains(&3001));
}

#[test]
fn both_take_a_lists_size_as_lua_5_0_does() {
    for (list, size) in [
        ("local t = {1, n = 5}", 5),
        ("local t = {n = 5} table.insert(t, 1)", 6),
        ("local t = {} table.insert(t, 1) t[2] = 1", 1),
        ("local t = {1, 2, nil, 4}", 2),
    ] {
        let body = format!("{list} say(3000 + table.getn(t))");
        assert_eq!((said(&body), sayable(&body)), (3000 + size, [3000 + size].into()), "{list}");
    }
}
