//! The findings that take several turns or a sense's range, each with the nearest brain that is sound.

use duelist_core::{ActionId, CERTAIN, Domain, Finding, Lint, Schema, Surroundings, Trend};
use duelist_lang::{Diagnostic, Script, Settings, parse_schema};

use crate::yard;

/// A game that says what its senses range over, and nothing of how they move.
const CRYPT: &str = "world crypt
tick_rate 60
enum Attack { stab, bash, slam }
sense hp: percent = 100% in 0%..100%
sense mana: int = 10 in 0..10
sense dist(4): length = 5m in 0m..20m
sense bearing: angle in -90deg..90deg
sense noise: int
sense sees: bool
moves Attack
goal wait
instant shake
event hurt: int";

/// A game that has no moves.
const POND: &str = "world pond\ntick_rate 60\nsense near: bool\ngoal bite\ngoal swim\nevent hooked";

/// In the yard `hp` only falls, unless the fighter roars, and `roar` is no attack.
fn yard_surroundings(schema: &Schema) -> Surroundings {
    let action = |name| -> ActionId { schema.action(name).unwrap() };
    let offset = |name| schema.sense(name).unwrap().offset as usize;
    let mut around = Surroundings::default();
    around.attacks = Some(vec![action("slash"), action("thrust")]);
    around.trends = vec![Trend::Free; schema.sense_words()];
    around.trends[offset("hp")] = Trend::Falls { unless: vec![action("roar")] };
    around.domains = vec![Domain::Any; schema.sense_words()];
    around.domains[offset("hp")] = Domain::Between(0, CERTAIN);
    around.domains[offset("distance")] = Domain::Between(0, 20_000);
    around
}

/// A body is for the yard, unless it starts with a `world` line.
#[track_caller]
fn findings(body: &str) -> Vec<Finding> {
    let game =
        [CRYPT, POND].into_iter().find(|game| body.starts_with(game.lines().next().unwrap()));
    let Some(game) = game else {
        let program = yard::compile(body).unwrap_or_else(|errors| panic!("{errors}"));
        return program.findings(&yard_surroundings(program.schema()));
    };
    let schema = parse_schema("game.schema", game).unwrap();
    let program = Script::parse("test.brain", body).unwrap().compile(&schema, &Settings::new());
    program.unwrap_or_else(|errors| panic!("{errors}")).findings(&Surroundings::default())
}

/// Each finding as its code and the text that it marks.
#[track_caller]
fn found(body: &str) -> Vec<String> {
    let marked = |Finding { code, place, .. }: Finding| {
        let place = place.unwrap();
        format!("{code}: {}", &place.text[place.span])
    };
    findings(body).into_iter().map(marked).collect()
}

#[track_caller]
fn is_sound(body: &str) {
    assert_eq!(found(body), [""; 0], "{body}");
}

/// `body` has only the finding `expected`, and none once `from` is changed to `to`.
#[track_caller]
fn finds(body: &str, expected: &str, [from, to]: [&str; 2]) {
    assert_eq!(found(body), [expected], "{body}");
    is_sound(&body.replacen(from, to, 1));
}

const MOLE: &str = "var buried = false
var peeking = false
plan {
    if not buried { pick { 3: queue slash, 1: { buried = true; queue wait for 1s } } }
    else if peeking { queue strafe(left) for 1s }
    else { pick { 1: buried = false, 1: peeking = true } }
}";

#[test]
fn variables_from_which_no_attack_follows() {
    let expected = "never-attacks: peeking = true";
    finds(MOLE, expected, ["for 1s }\n    else {", "for 1s; peeking = false }\n    else {"]);
    finds(MOLE, expected, ["plan {", "on damaged { buried = false }\nplan {"]);
    finds(MOLE, expected, ["queue strafe(left) for 1s", "if distance < 1m { queue thrust }"]);
    finds(MOLE, expected, ["true } }\n}", "true } } # allow(never-attacks)\n}"]);
    // A move that is no attack does not help.
    assert_eq!(found(&MOLE.replace("strafe(left)", "roar")), [expected]);

    let body =
        "var dazed = false\non staggered { dazed = true }\nplan { if not dazed { queue slash } }";
    finds(body, "never-attacks: dazed = true", ["dazed = true", "dazed = not dazed"]);
    let body = "var next: Move = slash\non staggered { next = roar }\nplan { queue next }";
    finds(body, "never-attacks: next = roar", ["= roar", "= thrust"]);
}

#[test]
fn counters_that_run_out() {
    for start in ["3", "500"] {
        let body = format!(
            "var ammo = {start}\nplan {{ if ammo > 0 {{ queue slash; ammo -= 1 }} else {{ queue wait }} }}"
        );
        finds(&body, "never-attacks: ammo -= 1", ["queue wait", "ammo = 2"]);
    }
    // The counter can step over the one value that resets it.
    let body = "var n = 0\nplan { if n < 4 { queue slash; n += 3 } else if n == 4 { n = 0 } }";
    finds(body, "never-attacks: n += 3", ["+= 3", "+= 2"]);
    // Each of two flags waits for the other.
    let body = "var a = false; var b = false
        on damaged { a = true }
        on staggered { b = true }
        plan { if a and not b { a = false } else if b and not a { b = false } else if not a { queue slash } }";
    assert_eq!(found(body).len(), 1);
    is_sound(&body.replace("a and not b", "a"));
}

#[test]
fn states_from_which_no_attack_follows() {
    let body = "state Fight { when hp < 20% -> Flee; plan { queue slash } }
        state Flee { plan { queue strafe(left) } }";
    finds(body, "never-attacks: Flee", ["Flee { plan", "Flee { when hp > 30% -> Fight; plan"]);
    finds(body, "never-attacks: Flee", ["plan { queue strafe(left) }", ""]);
    let body = "world crypt
        state Fight { on hurt { become Hide }; plan { queue stab } }
        state Hide { when sees -> Peek; plan { queue wait } }
        state Peek { when not sees -> Hide; plan { do shake } }";
    finds(body, "never-attacks: Hide", ["do shake", "queue bash"]);
    let body = "enum Mood { calm, sulky }; state mood = calm
        on damaged(n) if n > 9 { mood = sulky }
        plan { if mood == calm { queue slash } }";
    finds(body, "never-attacks: mood = sulky", ["mood = sulky", "mood = next(mood)"]);
}

#[test]
fn what_is_no_dead_end() {
    is_sound("var n = 0\nplan { n += 1; if n > 2 { queue wait } }");
    is_sound("enter { queue slash }\nvar n = 0\nplan { n += 1 }");
    is_sound("plan { if hp > 20% { queue slash } }");
    is_sound("countdown rest\nplan { if rest == 0s { queue slash; rest = 9s } }");
    // The two are never set together.
    is_sound(
        "var a = false; var b = false
        plan { if not (a and b) { queue slash; a = chance 50%; b = not a } }",
    );
    is_sound(
        "param timid = false
        state Fight { when timid -> Flee; plan { queue slash } }
        state Flee { plan { queue wait } }",
    );
}

#[test]
fn in_a_game_with_no_moves_any_action_counts() {
    let body = "world pond\nvar caught = false\non hooked { caught = true }
        plan { if not caught { queue bite } else { nothing } }";
    finds(body, "never-attacks: caught = true", ["nothing", "queue swim"]);
}

/// Six counters that each go their own way, which make more minds than can be listed.
fn busy_plan() -> String {
    let arm = |at| format!("1 if n[{at}] < 9: {{ n[{at}] += 1; queue slash }}, 1: n[{at}] = 0, ");
    format!("var n[6] = 0\nroutine fight {{ pick {{ {} }} }}\n", String::from_iter((0..6).map(arm)))
}

#[test]
fn a_dead_end_among_countless_minds() {
    let body = busy_plan()
        + "var dazed = false\non staggered { dazed = true }\nplan { if not dazed { fight } }";
    finds(&body, "never-attacks: dazed = true", ["dazed = true", "dazed = not dazed"]);
}

const PHASE: &str = "when hp < 50% -> Enraged
state Calm { plan { queue slash } }
state Enraged { when stamina < 30 -> Rest; plan { queue thrust } }
state Rest { when stamina > 80 -> Enraged; plan { queue wait } }";

#[test]
fn a_phase_rule_that_starves_its_state() {
    let expected = "starved-rule: when stamina < 30 -> Rest";
    finds(PHASE, expected, ["when hp", "when state == Calm and hp"]);
    // A fighter that can heal gets out from under the rule.
    finds(PHASE, expected, ["queue thrust", "queue thrust; queue roar"]);
    finds(PHASE, expected, ["hp < 50%", "rival.attacking"]);
    finds(PHASE, expected, ["hp < 50%", "hp in 40%..50%"]);
    finds(&PHASE.replace("80 -> Enraged", "80 -> Calm"), expected, ["hp < 50%", "distance < 3m"]);
    for latch in ["on damaged { angry = true }", "frame { angry = hp < 50% }"] {
        let body = format!("var angry = false\n{latch}\n{}", PHASE.replace("hp < 50%", "angry"));
        finds(&body, expected, ["when angry", "when angry and state == Calm"]);
    }
    // The state's rules have their turn before the top-level one holds.
    finds(PHASE, expected, ["Calm { plan", "Calm { when distance < 1m -> Enraged; plan"]);
}

#[test]
fn a_phase_rule_that_starves_a_later_top_level_rule() {
    let body = "when hp < 50% -> Enraged
        when state == Enraged and stamina < 30 -> stay { do shout }
        state Calm { plan { queue slash } }
        state Enraged { plan { queue thrust } }";
    let expected = "starved-rule: when state == Enraged and stamina < 30 -> stay { do shout }";
    assert!(expected.starts_with(&found(body)[0]));
    is_sound(&body.replacen("when hp", "when state == Calm and hp", 1));
}

#[test]
fn in_a_game_a_rule_with_no_way_back_is_taken_to_last() {
    let body = "world crypt\nwhen hp < 50% -> Two
        state One { plan { queue stab } }
        state Two { when mana < 3 -> Rest; plan { queue bash } }
        state Rest { when mana > 8 -> Two; plan { queue wait } }";
    let expected = "starved-rule: when mana < 3 -> Rest";
    finds(body, expected, ["when hp", "when state == One and hp"]);
    finds(body, expected, ["8 -> Two", "8 -> One"]);
    finds(body, expected, ["hp < 50%", "dist(0) < 3m"]);
    finds(body, expected, ["hp < 50%", "sees"]);
    assert_eq!(findings(body)[0].never, None);
}

const STUN: &str = "when hp < 50% -> Enraged
state Calm { plan { queue slash } }
state Enraged { plan { queue thrust }; on damaged { become Stunned } }
state Stunned { enter { queue wait for 3s }; when not doing(wait) -> Enraged }";

#[test]
fn a_rule_that_throws_the_fighter_out_of_a_state() {
    let expected = "starved-rule: become Stunned";
    finds(STUN, expected, ["when hp", "when state == Calm and hp"]);
    finds(
        STUN,
        expected,
        ["when hp", "when state == Stunned and doing(wait) -> stay\nwhen state != Stunned and hp"],
    );
    let body = "when distance < 3m -> Near\notherwise -> Far
        state Near { plan { queue slash }; on staggered { become Down } }
        state Far { plan { queue approach(2m) } }
        state Down { enter { queue wait for 1s } }";
    finds(
        body,
        "starved-rule: become Down",
        ["when distance", "when doing(wait) -> stay\nwhen distance"],
    );
    // A state that only does something at once loses nothing.
    finds(body, "starved-rule: become Down", ["queue wait for 1s", "do shout"]);
    let body = "when distance < 3m -> Near
        state Near { plan { queue slash }; on damaged if distance < 2m { become Down } }
        state Down { plan { queue thrust } }";
    finds(body, "starved-rule: become Down", ["2m", "4m"]);
}

#[test]
fn an_interrupting_rule_starves_nothing() {
    is_sound(
        "countdown wary
        when doing(wait) -> stay
        when rival.attacking and distance < 3m -> Defend
        state Attack { plan { queue slash; queue wait for 0.3s } }
        state Defend { enter { wary = 0.5s }; when wary > 0s -> stay; otherwise -> Attack }",
    );
    is_sound(
        "when hp < 50% -> Enraged
        state Calm { when stamina < 30 -> Rest; plan { queue slash } }
        state Rest { when stamina > 80 -> Calm; plan { queue wait } }
        state Enraged { plan { queue thrust } }",
    );
}

#[test]
fn tests_that_a_range_decides() {
    for (test, sound) in [
        ("dist(0) > 200m", "dist(0) > 19m"),
        ("dist(0) > 20m", "dist(0) >= 20m"),
        ("dist(0) < 200m", "dist(0) <= 20m"),
        ("dist(noise) >= 21m", "dist(noise) >= 2m"),
        ("dist(1) in 30m..40m", "dist(1) in 10m..40m"),
        ("25m < dist(2)", "15m < dist(2)"),
        ("dist(0) - 5m > 18m", "dist(0) + 5m > 18m"),
        ("dist(0) + dist(1) > 41m", "dist(0) + dist(1) > 39m"),
        ("hp > 100%", "hp >= 100%"),
        ("hp < 0%", "hp <= 0%"),
        ("mana == 50", "noise == 50"),
        ("mana > -5", "mana >= 0"),
        ("bearing within 90deg behind", "bearing within 200deg behind"),
    ] {
        let body =
            format!("world crypt\nplan {{ if {test} {{ queue stab }} else {{ queue bash }} }}");
        finds(&body, &format!("out-of-range: {test}"), [test, sound]);
    }
    let body = "world crypt\nlet far = 30m\nplan { if dist(0) > far { queue stab } }";
    finds(body, "out-of-range: dist(0) > far", ["let", "param"]);
    let body = "world crypt\nlet beyond(gap: length) = dist(0) > gap
        plan { if beyond(40m) { queue stab } else if beyond(30m) { queue bash } }";
    finds(body, "out-of-range: dist(0) > gap", ["30m", "3m"]);
}

#[test]
fn a_limit_beyond_a_world_s_walls_is_a_fault_only_if_it_shuts_something_out() {
    let body = "plan { if distance <= 100m { queue slash } else { queue thrust } }";
    finds(body, "out-of-range: distance <= 100m", ["else { queue thrust }", ""]);
    finds("when distance > 100m -> stay", "out-of-range: distance > 100m", ["100m", "10m"]);
    finds("when hp < 500% -> stay", "out-of-range: hp < 500%", ["500%", "50%"]);
}

#[test]
fn an_arm_that_plays_its_cooling_move_twice() {
    let with_arm = |arm: &str| {
        format!(
            "routine hit(attack: Move) {{ queue attack }}
            plan {{ pick {{ 9: {{ {arm} }} cooldown 20s, 1: hit(roar) }} }}"
        )
    };
    for (arm, marked, change) in [
        ("queue slash; try slash", "try slash", ["try slash", "try thrust"]),
        ("queue slash; queue thrust; hit(slash)", "hit(slash)", ["hit(slash)", "hit(thrust)"]),
        (
            "queue slash; if chance 5% { try slash }",
            "try slash",
            ["slash; if chance 5% {", "slash; if chance 5% { replan;"],
        ),
        ("if hp < 50% { queue slash }; if hp > 40% { try slash }", "try slash", ["40%", "50%"]),
        (
            "queue slash; pick { 1: try slash, 1: nothing }",
            "try slash",
            ["try slash", "queue wait"],
        ),
        (
            "let m = if hp < 9% then Move.slash else Move.thrust; queue slash; try m",
            "try m",
            ["then Move.slash", "then Move.thrust"],
        ),
    ] {
        finds(&with_arm(arm), &format!("cooldown-repeat: {marked}"), change);
    }
    is_sound(&with_arm("queue wait; queue slash; queue wait"));
    is_sound(&with_arm("pick { 1: queue slash, 1: try slash }"));
    is_sound("plan { queue slash; queue slash }");
    let body = "plan { pick { 1: { queue thrust; queue slash; try slash } cooldown 5s of slash, 1: nothing } }";
    finds(body, "cooldown-repeat: try slash", ["of slash", "of thrust"]);
    let body =
        "world pond\nplan { pick { 1: { queue bite; try bite } cooldown 5s, 1: queue swim } }";
    finds(body, "cooldown-repeat: try bite", ["try bite", "nothing"]);
}

#[test]
fn a_move_that_is_read_from_a_variable_can_get_round_its_cooldown() {
    let body = "var next: Move = thrust
        on damaged { next = slash }
        on staggered { queue next }
        plan { pick { 1: queue slash cooldown 5s, 1: queue thrust } }";
    let expected = "cooldown-bypass: queue next";
    finds(body, expected, ["next = slash", "next = roar"]);
    finds(body, expected, ["on staggered", "on staggered if since(slash) > 5s"]);
    finds(body, expected, ["on staggered", "on staggered if next != slash"]);
}

#[test]
fn picks_that_are_empty_only_in_minds_that_cannot_be_reached() {
    let taking_turns = "pick { 1 if runs < 2: { runs += 1; idles = 0 }, 1 if idles < 2: { idles += 1; runs = 0 } }";
    let bag = "pick { bag[0]: bag[0] -= 1, bag[1]: bag[1] -= 1 }";
    let refill = "if bag[0] + bag[1] == 0 { bag[0] = 2; bag[1] = 1 }";
    let by_flag = "pick { 1 if a: b = chance 50%, 1 if b: a = chance 50% }";
    let by_state = "pick { 1 if distance < 3m: queue slash }";
    let by_phase = "pick { 1 if hp < 50%: queue slash }";
    for (pick, body, [sound, faulty]) in [
        (
            taking_turns,
            "var runs = 0; var idles = 0\nplan { @ }".into(),
            ["var idles = 0", "var idles = 0; on damaged { idles += 1 }"],
        ),
        (
            taking_turns,
            "var runs = 0; var idles = 0\nplan { @ }".into(),
            ["0; var idles = 0", "2; var idles = 2"],
        ),
        (bag, format!("var bag[2] = 0\nplan {{ {refill}; @ }}"), ["== 0", "== -1"]),
        (
            bag,
            format!("var bag[2] = 0\nplan {{ {refill}; @ }}"),
            ["plan", "on damaged { bag[0] -= 1 }\nplan"],
        ),
        (
            by_flag,
            "var a = true; var b = false\nplan { @ }".into(),
            ["plan", "on staggered { a = b }\nplan"],
        ),
        (
            by_state,
            "state A { when distance >= 3m -> B; plan { @ } }\nstate B { when distance < 2m -> A }"
                .into(),
            [">= 3m", "> 3m"],
        ),
        (
            by_phase,
            "state A { when hp < 50% -> B }\nstate B { plan { @ } }".into(),
            ["hp < 50% ->", "hp < 51% ->"],
        ),
        (
            "pick { w: queue slash }",
            "var w = 1\non damaged { w += 1 }\nplan { @ }".into(),
            ["+=", "-="],
        ),
        (
            "pick { w: queue slash }",
            "var w = 0\nenter { w = random(1..900) }\nplan { @ }".into(),
            ["(1..", "(0.."],
        ),
        (
            "pick { 1 if t == 0s: nothing, 1 if t > 0s: nothing }",
            "countdown t\non damaged { t = 1s }\nplan { @ }".into(),
            ["t = 1s", "t -= 1s"],
        ),
        (
            "pick { hp + 1%: queue slash }",
            String::from("plan { nothing; @ }"),
            ["hp + 1%", "hp + 0%"],
        ),
    ] {
        let body = body.replace('@', pick);
        is_sound(&body);
        let findings = found(&body.replacen(sound, faulty, 1));
        assert!(findings.iter().any(|it| it.starts_with("zero-weights")), "{body}: {findings:?}");
    }
}

#[test]
fn two_events_of_one_turn_both_go_to_the_state_that_it_began_in() {
    let body = "var hits = 0
        state A { on damaged { hits += 1; become B } }
        state B { plan { pick { 1 if hits < 2: { hits = 0; become A } } } }";
    assert!(found(body)[0].starts_with("zero-weights"));
}

#[test]
fn a_lap_that_needs_a_mind_which_cannot_be_reached_is_no_fault() {
    let body = "var a = true; var b = false
        on damaged { a = not a; b = not b }
        state A { when a -> B }
        state B { when b -> A }";
    is_sound(body);
    assert_eq!(found(&body.replace("b = false", "b = true")), ["endless-transitions: when b -> A"]);
}

#[test]
fn every_message() {
    let counted = "var ammo = 500\nplan { if ammo > 9 { queue slash; ammo -= 1 } }";
    let twice = "plan { pick { 9: { queue slash; queue slash } cooldown 20s, 1: nothing } }";
    let far = "world crypt\nplan { if dist(0) > 200m { queue stab } }";
    let findings = [MOLE, counted, PHASE, STUN, twice, far].into_iter().flat_map(findings);
    let shown: Vec<_> = findings.map(|finding| Diagnostic::from(finding).to_string()).collect();
    insta::assert_snapshot!(shown.join("\n\n"));
}
