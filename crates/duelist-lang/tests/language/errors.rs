//! Every error, as a designer reads it. Each case is one slip, and must make one error.

use duelist_core::Schema;
use duelist_lang::{Diagnostic, Diagnostics, Script, Settings};
use insta::assert_snapshot;

use crate::{
    settings::{TABLED, tempers, with_table},
    yard::{Agent, compile, compile_with, schema},
};

fn only(errors: Option<Diagnostics>, case: &str) -> String {
    let errors = errors.unwrap_or_else(|| panic!("accepted: {case}"));
    assert_eq!(errors.len(), 1, "{errors}");
    format!("{errors}\n\n")
}

fn brains(cases: &[&str]) -> String {
    cases.iter().map(|body| only(compile(body).err(), body)).collect()
}

fn plans(cases: &[&str]) -> String {
    cases.iter().map(|plan| brains(&[&format!("plan {{ {plan} }}")])).collect()
}

fn fault(body: &str) -> Diagnostic {
    Agent::new(body).think().1.unwrap_err().into()
}

#[test]
fn a_misspelt_sense() {
    assert_snapshot!(plans(&["if distnace > 2m {}", "if attacking {}", "if rival.atacking {}"]));
}

#[test]
fn a_wrong_unit() {
    assert_snapshot!(plans(&[
        "if distance > 3s {}",
        "if distance > 3 {}",
        "if -45 < angle {}",
        "queue wait for 1.5",
        "if chance 30 {}",
        "if hp < 0.5 {}",
        "do say(1.5)",
        "do say(distance)",
        "do say(true)",
        "if stamina {}",
        "queue strafe(distance)",
        "let area = distance * distance",
        "let rate = 1 / 2s",
        "if slash < roar {}",
    ]));
}

#[test]
fn a_missing_move() {
    assert_snapshot!(plans(&["queue slahs", "queue fireball", "queue 3001", "do say(cost(kick))"]));
}

#[test]
fn an_endless_chain_found_at_load() {
    assert_snapshot!(brains(&["state Start { otherwise -> Near }
state Near { when distance > 2m -> Far; otherwise -> Far }
state Far { otherwise -> Near }"]));
}

#[test]
fn faults_found_when_run() {
    let faults = [
        fault("state Near { when distance < 2m -> Far }\nstate Far { when distance < 3m -> Near }"),
        fault("goals 1\nplan { queue slash; queue roar }"),
        fault(&format!("frame {{\n{}}}", "do shout\n".repeat(17))),
    ];
    assert_snapshot!(Diagnostics::from_iter(faults));
}

#[test]
fn several_slips_make_one_error_each() {
    let names = "let near = distnace < 2m
var gap: lenght = 2m
routine hit(attack: Mvoe) { queue attack }
plan {
    let far = gap * 2
    if near or far > 1m { hit(slash) }
    pick { 1: queue slahs cooldown 2s }
    queue wait for 2
}";
    let syntax = "var = 3
plan {
    if distance > { queue slash }
    else { queue roar }
    queue approach(2m
    queue wait
}
state Idle { when -> Idle }";
    let [names, syntax] = [names, syntax].map(|body| compile(body).unwrap_err());
    assert_eq!([names.len(), syntax.len()], [5, 4]);
    assert_snapshot!(format!("{names}\n\n{syntax}"));
}

#[test]
fn the_search_stops_at_the_limit() {
    for slip in ["@\n", "queue\t,\n", "queue kick\n"] {
        let errors = compile(&format!("plan {{\n{}}}", slip.repeat(100))).unwrap_err();
        assert_eq!(errors.len(), Diagnostics::LIMIT);
    }
}

#[test]
fn bad_tokens() {
    assert_snapshot!(brains(&[
        "// a note",
        "let a = true && false",
        "let a = true || false",
        "let a = !true",
        "let a = 1 ~= 2",
        "otherwise => Idle",
        "plan { n *= 2 }",
        "plan { n++ }",
        "let a = 30 %",
        "let a = 2 m",
        "let a = .5",
        "let a = 2km",
        "let a = 1.2.3",
        "let a = 3000000m",
        "let a = 1 \\",
        "let a = \u{200b}1",
        "param a = b from \"c.csv",
    ]));
}

#[test]
fn bad_first_lines() {
    let cases = ["", "plan {}", "wrold yard", "world", "world ring"].map(|text| {
        let script = Script::parse("test.brain", text);
        only(script.and_then(|script| script.compile(&schema(), &Settings::new())).err(), text)
    });
    assert_snapshot!(cases.concat());
}

#[test]
fn bad_braces() {
    assert_snapshot!(brains(&[
        "plan {\n    if true {\n        queue slash\n    queue roar\n}\nstate Idle {}\non any {}",
        "plan {\n    queue slash\n\nstate Idle {\n    plan {}\n}",
        "plan { queue slash } }",
        "plan queue slash",
    ]));
}

#[test]
fn bad_declaration_syntax() {
    assert_snapshot!(brains(&[
        "parma reach = 2m",
        "queue slash",
        "var count",
        "var stop = 1",
        "var rival.seen = true",
        "routine hit(attack) {}",
        "param a = b from c { d: int }",
        "exit {}",
        "plan {}\nplan {}",
        "goals 4\ngoals 8",
        "state A { var n = 0 }",
        "state A { queue slash }",
        "state A { wehn true -> A }",
        "when true Idle",
        "when true -> 3",
        "on { }",
    ]));
}

#[test]
fn bad_statement_syntax() {
    assert_snapshot!(plans(&[
        "qeue slash",
        "pik { 1: nothing }",
        "var n = 0",
        "while true {}",
        "when true -> Idle",
        "else {}",
        "if true {} elif false {}",
        "queue slash queue roar",
        "queue",
        "a[0]",
        "pick { 1 queue slash }",
        "pick { 1: queue slash; queue roar }",
        "if stamina = 3 {}",
        "if 1m < distance < 2m {}",
        "if distance in 1m {}",
        "if angle within 90deg {}",
        "let a = if true then 1",
        "let a = 1 + if true then 1 else 2",
        "let a = 1 +",
    ]));
}

#[test]
fn bad_declarations() {
    assert_snapshot!(brains(&[
        "var a = 1\nroutine a {}",
        "state A {}\nstate A {}",
        "var state = 1\nstate A {}",
        "enum Empty {}",
        "let a = b\nlet b = a",
        "routine a { b }\nroutine b { a }",
        "var a = distance",
        "countdown a: int = 3",
        "state mode = 3",
        "state mode = left\nstate A {}",
        "var a[Moves] = 0",
        "var a[-1] = 0",
        "var a[3] = [1, 2]",
        "var a = [1, 2]",
        "goals 0",
        "enum Hand { left }\nvar a = left",
        "var a = Side.up",
    ]));
}

#[test]
fn bad_calls() {
    let routines = brains(&[
        "routine hit {}\nplan { hti }",
        "routine hit {}\nplan { queue hit }",
        "routine hit {}\nlet a = hit",
        "routine hit {}\nplan { hit(1) }",
        "routine hit(m: Move) { let a = since(m) }",
        "let twice(n: int) = n * 2\nlet a = twice[1]",
        "var a[2] = 0\nlet b = a",
    ]);
    let builtins = plans(&[
        "slash",
        "stamina",
        "do slash",
        "queue shout",
        "queue distance",
        "queue approach",
        "queue approach(2m, fast: true)",
        "queue approach(2m, to: 3m)",
        "let a = min(1)",
        "let a = min",
        "let a = clamp(1, high: 5, low: 0)",
        "let a = next(1)",
        "let a = cost",
        "let a = distance(1)",
        "let a = grid(0, 3)",
    ]);
    assert_snapshot!(routines + &builtins);
}

#[test]
fn bad_behaviour() {
    let bare = Script::parse("test.brain", "world bare\nplan { unwatch all }").unwrap();
    let unwatchable = only(bare.compile(&Schema::new("bare", 30), &Settings::new()).err(), "bare");
    let others = brains(&[
        "param a = 1\nplan { a = 2 }",
        "state A { plan { state = A } }",
        "var a = true\nplan { a += true }",
        "state Idle {}\notherwise -> Idel",
        "state side = left\nplan { become right }",
        "otherwise -> stay\nwhen true -> stay",
        "routine leave { become A }\nstate A { exit { leave } }",
        "plan { pick {} }",
        "plan { pick { hp < 50%: queue slash } }",
        "plan { watch burnign }",
        "on damage {}",
        "on damaged(5) {}",
        "on staggered(x) {}",
        "on landed(which) {}",
    ]);
    assert_snapshot!(others + &unwatchable);
}

#[test]
fn bad_settings() {
    let brain = "param reach = 2m; param opener = slash; param w[2] = 0";
    let cases = [
        ("raech", "1m"),
        ("reach", "2s"),
        ("reach", "far"),
        ("opener", "raor"),
        ("reach.0", "1m"),
        ("w.2", "1"),
        ("w", "1,2,3"),
    ];
    let report =
        |(key, value)| only(compile_with(brain, &Settings::new().set(key, value)).err(), key);
    assert_snapshot!(cases.map(report).concat());
}

#[test]
fn bad_tables() {
    let header = "temper,rage,pause,rest,long_reach";
    let cases = [
        Settings::new(),
        tempers().set("temper", "Wlid"),
        with_table(&[header, "Calm,1,1,1,1", "calm,2,2,2,2"]),
        with_table(&[header, "Calm,lots,1,1,1"]),
        with_table(&["temper,rage,pause,rest", "Calm,1,1,1"]),
    ];
    assert_snapshot!(
        cases.map(|settings| only(compile_with(TABLED, &settings).err(), TABLED)).concat()
    );
}
