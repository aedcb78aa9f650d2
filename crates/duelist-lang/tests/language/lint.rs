//! Each finding, with the nearest brain that does not have it.

use duelist_core::{EnumId, Finding, Lint, Severity, Surroundings};
use duelist_lang::Diagnostic;

use crate::yard::compile;

#[track_caller]
fn findings(body: &str) -> Vec<Finding> {
    let mut surroundings = Surroundings::default();
    let effects = EnumId(1);
    let stunned = 1;
    surroundings.absent.push((effects, stunned));
    compile(body).unwrap_or_else(|errors| panic!("{errors}")).findings(&surroundings)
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

/// `body` has the findings `expected`, and none once `from` is changed to `to`.
#[track_caller]
fn finds(body: &str, expected: &[&str], [from, to]: [&str; 2]) {
    assert_eq!(found(body), expected, "{body}");
    let mended = body.replacen(from, to, 1);
    assert_eq!(found(&mended), [""; 0], "{mended}");
}

#[test]
fn a_roll_that_is_used_twice() {
    let body = "plan { let roll = random(1..100)
        if roll <= 60 { queue slash } else if roll <= 40 { queue thrust } }";
    finds(body, &["dead-branch: roll <= 40"], ["40", "61"]);
    finds(body, &["dead-branch: roll <= 40"], ["roll <= 40", "random(1..100) <= 40"]);
    let body = "plan { if random(1..100) <= 100 { queue slash } else { queue roar } }";
    finds(body, &["dead-branch: queue roar"], ["<= 100", "<= 99"]);
}

#[test]
fn tests_that_contradict_those_around_them() {
    let cases = [
        ("distance < 3m", "distance > 5m", "distance > 2998mm"),
        ("distance in 1m..3m", "distance + 1m > 4m", "distance + 1m >= 4m"),
        ("stamina != 3", "stamina == 3", "stamina == 4"),
        ("stamina < cost(slash)", "cost(slash) <= stamina", "cost(roar) <= stamina"),
        ("angle within 90deg ahead", "angle within 268deg behind", "angle within 270deg behind"),
        ("doing(wait)", "not doing(wait)", "not doing(slash)"),
    ];
    for (outer, dead, live) in cases {
        let body = format!("frame {{ if {outer} {{ if {dead} {{ do shout }} }} }}");
        finds(&body, &[&format!("dead-branch: {dead}")], [dead, live]);
    }
}

#[test]
fn what_is_known_lapses_when_it_may_have_changed() {
    let body = "var n = 0\nplan { if n > 3 { nothing; if n < 2 { queue slash } } }";
    finds(body, &["dead-branch: n < 2"], ["nothing", "n -= 5"]);
    let body = "plan { if not doing(wait) { nothing; if doing(wait) { do shout } } }";
    finds(body, &["dead-branch: doing(wait)"], ["nothing", "queue wait"]);
    let body = "frame { if since(shout) > 1s { nothing; if since(shout) < 1s { queue roar } } }";
    finds(body, &["dead-branch: since(shout) < 1s"], ["nothing", "do shout"]);
    let body = "var n = 0
        state A { when n > 9 -> B; plan { n = 1; nothing; if n == 0 { queue slash } } }
        state B { enter { n = 0 }; plan { queue thrust } }";
    finds(body, &["dead-branch: n == 0"], ["nothing", "become B"]);
}

#[test]
fn chances_that_are_no_chances() {
    finds("plan { if chance 0% { queue slash } }", &["dead-branch: chance 0%"], ["0%", "0.0001%"]);
    let body = "plan { if chance 100% { queue slash } else { queue roar } }";
    finds(body, &["dead-branch: queue roar"], ["100%", "99.9999%"]);
}

#[test]
fn a_parameter_can_be_set_to_anything() {
    for (value, condition) in [
        ("x = false", "x"),
        ("x = 0%", "chance x"),
        ("x = 2; let twice = x * 2", "twice > 5"),
        ("x = 2; let above(n: int) = n > 5", "above(x)"),
        ("x = false", "(if x then 1 else 0) == 1"),
        ("x[2] = 1", "x[stamina] > 1"),
        ("x = 1; let both[2] = [x, 0]", "both[0] > 1"),
    ] {
        let body = format!("let {value}\nplan {{ if {condition} {{ queue slash }} }}");
        finds(&body, &[&format!("dead-branch: {condition}")], ["let", "param"]);
    }
    let body =
        "param reach = 2m\nplan { if distance < reach { if distance > reach { queue roar } } }";
    assert_eq!(found(body), ["dead-branch: distance > reach"]);
}

#[test]
fn a_routine_s_branch_is_dead_only_if_it_is_for_every_call() {
    let body = "routine act_on(n: int) { if n > 2 { queue slash } }\nplan { act_on(1); act_on(2) }";
    finds(body, &["dead-branch: n > 2"], ["act_on(2)", "act_on(3)"]);
}

#[test]
fn shadowed_rules_and_handlers() {
    let body = "when hp < 50% and rival.attacking -> stay
        when hp < 30% and rival.attacking -> stay";
    finds(body, &["dead-branch: when hp < 30% and rival.attacking -> stay"], ["30%", "51%"]);
    let body = "when hp < 50% -> stay\nstate A { when hp < 30% -> stay }";
    finds(body, &["dead-branch: when hp < 30% -> stay"], ["30%", "51%"]);
    let body = "on landed { }\non landed(slash) { do shout }";
    finds(body, &["dead-branch: on landed(slash)"], ["landed {", "landed if chance 99% {"]);
    let body = "on damaged(x) if x > 5 { }\non damaged(y) if y > 9 { }";
    finds(body, &["dead-branch: on damaged(y) if y > 9"], ["9", "4"]);
    let body = "enter { watch burning }
        on effect(burning) { }; on damaged { nothing }; on effect(100) { }";
    finds(body, &["dead-branch: on effect(100)"], ["nothing", "watch burning"]);
}

#[test]
fn code_after_the_end() {
    let body = "routine r { return }\nplan { r; stop; queue slash; queue roar }";
    finds(body, &["dead-branch: queue slash"], ["stop", "if chance 50% { stop }"]);
    finds(
        "plan { queue roar }\nstate A { plan { } }",
        &["dead-branch: queue roar"],
        ["plan { }", ""],
    );
}

#[test]
fn arms_that_are_never_chosen() {
    let body = "act Roar { queue roar }\nplan { pick { 1: queue slash, 0: Roar } }";
    finds(body, &["unused-act: Roar", "dead-branch: 0: Roar"], ["0:", "stamina:"]);
    let body = "plan { best { 5: queue slash, min(stamina, 5): queue roar } }";
    finds(body, &["dead-branch: min(stamina, 5): queue roar"], ["5)", "6)"]);
}

#[test]
fn unreachable_states() {
    let body = "state A { }\nstate B { when hp < 5% -> C }\nstate C { }";
    let expected = ["unreachable-state: B", "unreachable-state: C"];
    finds(body, &expected, ["A { }", "A { on damaged { become B } }"]);
    let body = "enum Mood { calm, wild }\nstate mood = calm\non damaged { mood = calm }";
    finds(body, &["unreachable-state: mood"], ["{ mood = calm", "{ mood = next(mood)"]);
}

#[test]
fn acts_and_routines_that_nothing_calls() {
    let body = "act Roar { howl }\nroutine howl { queue roar }\nplan { nothing }";
    finds(body, &["unused-act: Roar", "unused-routine: howl"], ["nothing", "Roar"]);
}

#[test]
fn picks_that_can_have_no_weight() {
    for (arms, change) in [
        ("1 if hp < 50%: queue slash, 1 if hp > 50%: queue roar", [">", ">="]),
        ("1: queue slash cooldown 1s, 1: queue roar cooldown 2s", ["2s", "2s else 1"]),
        ("stamina: queue slash, 0 - stamina: queue roar", ["0 -", "1 -"]),
    ] {
        let pick = format!("pick {{ {arms} }}");
        finds(&format!("plan {{ {pick} }}"), &[&format!("zero-weights: {pick}")], change);
    }
    let body = "param w = 0\nplan { pick { w: queue slash } }";
    finds(body, &["zero-weights: pick { w: queue slash }"], ["0", "1"]);
}

#[test]
fn moves_that_get_round_their_cooldown() {
    let body = "routine hit(attack: Move) { queue attack }
        routine follow(attack: Move) { hit(attack) }
        plan { pick { 1: hit(slash) cooldown 5s, 1: { queue thrust; follow(slash) } } }";
    let expected = ["cooldown-bypass: follow(slash)"];
    finds(body, &expected, ["follow(slash)", "follow(roar)"]);
    finds(body, &expected, ["follow(slash)", "if since(slash) > 5s { follow(slash) }"]);
    finds(body, &expected, ["follow(slash) }", "follow(slash) } cooldown 5s of slash else 1"]);
    // An arm that waits for another's move gives that move no cooldown.
    finds(body, &expected, ["5s", "5s of thrust"]);
}

#[test]
fn a_test_of_since_must_wait_as_long_as_the_shortest_cooldown() {
    let body = "var pause = 1s
        plan { pick { 1: queue slash cooldown 15s, 1: queue slash cooldown 9s, 1: queue thrust } }
        on any if since(slash) > 5s { queue slash for 1s }";
    let expected = ["cooldown-bypass: queue slash for 1s"];
    for enough in ["> 9s", ">= 9s", "> pause"] {
        finds(body, &expected, ["> 5s", enough]);
    }
    finds(body, &expected, ["9s", "5s"]);
    finds(body, &expected, ["9s", "(if hp < 50% then 5s else 9s)"]);
}

#[test]
fn a_cooldown_with_nothing_to_yield_to() {
    let body =
        "plan { pick { 9 if hp < 50%: queue roar cooldown 5s else 1, 1 if hp >= 50%: nothing } }";
    finds(body, &["cooldown-bypass: cooldown 5s"], [">= 50%", ">= 49%"]);
}

#[test]
fn observers_and_handlers_come_in_pairs() {
    let body = "plan { watch burning }\non any if hp < 5% { }";
    let expected = ["unhandled-observer: watch burning"];
    finds(body, &expected, ["any", "effect(burning)"]);
    finds(body, &expected, ["any", "effect"]);
    finds(body, &expected, [" if hp < 5%", ""]);
    let body = "plan { unwatch burning }\non effect(burning) { }";
    finds(body, &["unobserved-handler: on effect(burning)"], ["unwatch", "watch"]);
    let body = "plan { watch stunned }; on effect(stunned) { }";
    finds(body, &["unapplied-effect: on effect(stunned)"], ["(stunned)", ""]);
}

#[test]
fn rules_that_can_all_hold_at_once() {
    let body = "var n = 0
        state A { when hp < 50% -> B }
        state B { when hp > 40% and n < 3 -> A }";
    let expected = ["endless-transitions: when hp > 40% and n < 3 -> A"];
    finds(body, &expected, ["40%", "50%"]);
    finds(body, &expected, ["-> A", "-> A { n += 1 }"]);
    finds(body, &expected, ["n < 3", "chance 50%"]);
    finds(body, &expected, ["var n = 0", "var n = 0; when hp in 40%..50% -> stay"]);
}

#[test]
fn comments_silence_findings() {
    let dead = "plan { if chance 0% { queue slash } }";
    for silent in [
        format!("{dead} # allow(dead-branch): not yet"),
        format!("{dead} # later # allow(zero-weights, dead-branch)"),
        format!("  # allow(dead-branch)\n{dead}"),
        format!("{dead}\n\n# allow-file(dead-branch)"),
    ] {
        assert_eq!(found(&silent), [""; 0], "{silent}");
    }
    for heard in [
        format!("{dead} # allow(zero-weights)"),
        format!("{dead} # we do not allow(dead-branch)"),
        format!("# allow(dead-branch)\n\n{dead}"),
        format!("var n = 0 # allow(dead-branch)\n{dead}"),
    ] {
        assert_eq!(found(&heard), ["dead-branch: chance 0%"], "{heard}");
    }
    finds("# allow(dead-brunch)", &["unknown-allow: dead-brunch"], ["brunch", "branch"]);
}

#[test]
fn a_brain_with_countless_ways_through_it_is_still_checked() {
    let routines = (0..60).map(|at| {
        format!("routine r{at} {{ if chance 50% {{ r{0} }} else {{ n += 1; r{0} }} }}\n", at + 1)
    });
    let last = "routine r60 { if n > 59 { do shout }; if chance 0% { do shout } }";
    let findings = findings(&format!(
        "var n = 0\nplan {{ n = 0; r0 }}\n{}{last}",
        String::from_iter(routines)
    ));
    let kinds: Vec<_> = findings.iter().map(|finding| (finding.code, finding.severity)).collect();
    assert_eq!(kinds, [("partly-checked", Severity::Note), ("dead-branch", Severity::Warning)]);
}

#[test]
fn every_message() {
    let body = "when hp < 50% and hp > 60% -> stay
state A {
    when distance < 3m -> B
    plan {
        watch burning
        if distance < 3m { queue slash } else if distance < 2m { queue thrust }
        pick { 1: queue slash cooldown 5s, 0: Roar }
        pick { 1: queue thrust cooldown 5s else 1 }
        stop
        queue wait
    }
}
state B { when distance > 2m -> A }
state C { }
act Roar { queue roar }
routine spare { nothing }   # allow(unused)
on effect(stunned) { }
on damaged { }
on damaged { }";
    let shown = findings(body).into_iter().map(|finding| Diagnostic::from(finding).to_string());
    insta::assert_snapshot!(shown.collect::<Vec<_>>().join("\n\n"));
}
