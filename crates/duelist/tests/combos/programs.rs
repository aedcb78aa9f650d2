//! Each mechanism in a `.brain` program, with odds that are worked out by hand.

use duelist::{Duel, Lineup, Seat, combos::ComboOptions};

use super::{BODY, ask, chains, fighter, load, table};

fn with(source: &str, settings: &[(&str, &str)]) -> Duel {
    fighter(BODY, "boss.brain", &format!("world ring\n{source}"), settings)
}

fn brain(source: &str) -> Duel {
    with(source, &[])
}

#[test]
fn queued_moves_count_and_walks_and_waits_do_not() {
    let duel = brain(
        "plan { pick { 1: queue wait for 1s, 3: { queue approach(1m); queue jab\n\
         if chance 50% { queue strafe(left) for random(1s..2s); queue smash } } } }",
    );
    assert_eq!(chains(&duel, ""), "1/4; jab 3/8; jab smash 3/8");
    let found = ask(&duel, "", |options| options.ignore = vec!["3000".into()]);
    assert_eq!(table(&found), "5/8; smash 3/8");
    assert_eq!(found.longest, Some(1));
}

#[test]
fn rolled_lifetimes_do_not_multiply_unless_they_share_a_roll() {
    let waits = "queue wait for random(1f..9f) + random(1f..3f); queue wait for random(1f..20f)\n";
    let duel = brain(&format!("plan {{ {waits}{waits}{waits}queue jab }}"));
    assert_eq!(table(&ask(&duel, "", |options| options.budget = 50_000)), "jab 1");

    let timed = |second: &str| {
        let source = format!(
            "stopwatch age\nplan {{ age = 0s; let t = random(1f..2f)\n\
             queue wait for t; queue wait for {second}; queue jab }}\n\
             on landed(jab) if age == 24f {{ queue hook }}"
        );
        chains(&brain(&source), "")
    };
    // The blow is heard 20 frames after the waits, which must then have taken 4.
    assert_eq!(timed("random(1f..2f) + 1f"), "jab 1/2; jab hook 1/2");
    assert_eq!(timed("t + 1f"), "jab 1");
}

#[test]
fn a_counter_caps_a_combo_that_an_effect_leads_on() {
    let duel = brain(
        "var n = 0\nplan { n = 1; watch cue; queue jab(opener) }\n\
         on effect(cue) if n < 3 and chance 50% { n += 1; queue jab(middle) }",
    );
    let found = ask(&duel, "", |_| {});
    assert_eq!(table(&found), "jab 1/2; jab jab 1/4; jab jab jab 1/4");
    assert_eq!((found.longest, found.endless), (Some(3), Some(false)));
    assert_eq!(chains(&duel, "on=effect(cue) n=2"), "1/2; jab 1/2");
}

#[test]
fn a_loop_is_shown_though_counters_and_clocks_run_on() {
    let duel = brain(
        "var unread = 0\nvar n = 0\nstopwatch age\nplan { watch cue; queue jab }\n\
         on effect(cue) if (n > 0 or age < 2s or clock > 3s) and chance 50% {\n\
         unread += random(1..900000); n += 1; queue jab }",
    );
    let found = ask(&duel, "", |options| options.length = 3);
    assert_eq!(table(&found), "jab 1/2; jab jab 1/4; jab jab jab 1/8; jab jab jab GoesOn 1/8");
    assert_eq!((found.longest, found.endless, found.whole), (None, Some(true), true));
    assert_eq!(found.repeats, ["jab"]);
}

#[test]
fn a_timer_ends_what_looks_like_a_loop() {
    // The cues are heard on frames 30, 70, 110 and 150.
    let duel = brain(
        "countdown left\nplan { left = 111f; watch cue; queue jab(opener) }\n\
         on effect(cue) if left > 0s { queue jab(middle) }",
    );
    assert_eq!(chains(&duel, ""), "jab jab jab jab 1");
}

#[test]
fn a_cooldown_starts_with_its_move() {
    let duel = brain(
        "plan { watch cue; queue jab }\n\
         on effect(cue) { pick { 1: { queue hook; queue jab } cooldown 10s of hook, 1: queue smash } }",
    );
    assert_eq!(chains(&duel, ""), "jab hook jab smash 1/2; jab smash 1/2");
    assert_eq!(chains(&duel, "cooling=hook"), "jab smash 1");
}

#[test]
fn a_follow_up_cuts_off_a_late_effect() {
    let source = "plan { watch cue; queue jab(opener); pick { 1: queue hook(middle), 3: queue hook } }\n\
                  on effect(cue) { queue smash }";
    let duel = with(source, &[("moves.jab.combo", "29f")]);
    assert_eq!(chains(&duel, ""), "jab hook 1/4; jab hook smash 3/4");
}

#[test]
fn variants_successors_and_carried_effects_are_followed() {
    let body = format!(
        "{BODY}when.rage = {{ carries = ['glow'] }}\n\
         [effects.glow]\nreplaces = ['rage']\n[effects.fuse]\nlasts = '10f'\nthen = 'rage'"
    );
    let source = "world ring\nplan { watch glow; queue wait for random(1f..20f); queue smash }\n\
                  on effect_ended(glow) if not has(rage) { queue hook }";
    let duel = fighter(&body, "boss.brain", source, &[]);
    assert_eq!(chains(&duel, ""), "smash 1");
    assert_eq!(chains(&duel, "effect=rage"), "smash hook 1");
    // The fuse runs out at the end of frame 10, so a wait of 11 frames or more sees its successor.
    assert_eq!(chains(&duel, "effect=fuse"), "smash 1/2; smash hook 1/2");
}

#[test]
fn stamina_and_charges_run_out() {
    let source = "plan { watch cue; queue jab(opener) }\non effect(cue) { queue jab(middle) }";
    let tiring = with(source, &[("body.stamina", "100"), ("moves.jab.stamina", "30")]);
    assert_eq!(chains(&tiring, ""), "jab jab jab 1");
    assert_eq!(chains(&tiring, "stamina=59"), "jab 1");
    assert_eq!(chains(&with(source, &[("moves.jab.charges", "2")]), ""), "jab jab 1");
}

#[test]
fn blows_land_unless_they_are_told_to_miss() {
    let duel =
        brain("plan { queue hook(opener, reach: 3m); queue smash }\non landed(hook) { queue jab }");
    let missing = |at| table(&ask(&duel, at, |options| options.miss = true));
    assert_eq!(chains(&duel, "distance=9"), "hook smash jab 1");
    assert_eq!(missing("distance=3"), "hook smash 1");
    assert_eq!(missing("distance=3.001"), "hook 1");
}

#[test]
fn several_decisions_make_one_combo_when_asked() {
    let duel = brain(
        "var n = 0\nplan { n += 1; if n == 1 { queue jab } else if chance 25% { queue hook } }",
    );
    assert_eq!(chains(&duel, ""), "jab 1");
    let found = ask(&duel, "", |options| options.decisions = 3);
    assert_eq!(table(&found), "jab 9/16; jab hook 3/8; jab hook hook 1/16");
}

#[test]
fn a_rule_can_break_in_between_two_goals() {
    let duel = brain(
        "state Calm { when since(jab) < 3s and chance 50% -> Wild\nplan { queue jab; queue hook } }\n\
         state Wild { enter { queue smash } }",
    );
    assert_eq!(chains(&duel, ""), "jab hook 1/2; jab smash 1/2");
}

#[test]
fn chances_on_every_frame_of_an_endless_wait_are_summed_exactly() {
    let duel = brain(
        "var odd = false\nplan { queue wait }\nframe { if doing(wait) { odd = not odd\n\
         if chance 50% { replan; if odd { queue jab } else { queue hook } } } }",
    );
    // 1/2 + 1/8 + 1/32 + ...
    assert_eq!(chains(&duel, ""), "hook 1/3; jab 2/3");
    assert_eq!(chains(&brain("plan { queue jab; queue guard }"), ""), "jab Stalls 1");
}

#[test]
fn a_fault_is_an_ending() {
    let duel = brain(
        "goals 2\nplan { watch cue; queue jab; queue hook }\n\
         on effect(cue) if chance 10% { queue smash }",
    );
    let found = ask(&duel, "", |_| {});
    assert_eq!(table(&found), "jab Error 1/10; jab hook 9/10");
    assert!(found.combos[1].error.as_ref().unwrap().starts_with("line 4: "));
}

#[test]
fn a_search_that_runs_out_claims_nothing() {
    let duel = brain(
        "var n = 0\nplan { watch cue; queue jab }\non effect(cue) if n < 5000 { n += 1; queue jab }",
    );
    let found = ask(&duel, "", |options| options.budget = 10_000);
    assert_eq!((found.endless, found.whole), (None, false));
    assert!(found.longest.is_some_and(|longest| longest < 5000));
    assert!(found.missing[0].contains("budget"));
}

#[test]
fn an_effect_that_nothing_applies_is_named() {
    let duel = brain("plan { watch rage; queue jab }\non effect(rage) { queue smash }");
    assert_eq!(ask(&duel, "", |_| {}).unapplied, ["rage"]);
    assert_eq!(chains(&duel, "on=effect(rage)"), "smash 1");
}

#[test]
fn a_scenario_says_how_goals_go() {
    let schema = "world yard\ntick_rate 10\nsense armed: bool\ngoal draw\ngoal cut\ninstant shout";
    let source = "world yard\nstopwatch age\nplan { age = 0s; queue draw; queue cut }\n\
                  frame { if doing(cut) and armed and age == 3f { do shout } }";
    let file = "brain = 'boss.brain'\n[scenario]\n\
                goals.draw = { takes = '1f..4f', fails = '20%', sets = { armed = true } }";
    let duel = load(&[("boss.toml", file), ("boss.brain", source), ("yard.schema", schema)], &[]);
    // A draw of 3 frames ends on the turn of the shout, before the cut is ordered.
    assert_eq!(chains(&duel, ""), "draw 1/5; draw cut 1/5; draw cut shout 2/5; draw shout cut 1/5");
}

#[test]
fn artorias_can_go_on_for_ever_only_with_his_leak() {
    let found = |fix| {
        let duel = Lineup::new("artorias").set("fix_combo_leak", fix).load().unwrap();
        ask(&duel, "effect=phase_two effect=combo_ready distance=12", |options| options.length = 8)
    };
    let lap = "roar long_combo_1 long_combo_2 long_combo_3";
    // At this distance he roars again one time in five.
    let leaking = found("false");
    assert_eq!(table(&leaking), format!("{lap} 4/5; {lap} {lap} 4/25; {lap} {lap} GoesOn 1/25"));
    assert_eq!((leaking.longest, leaking.endless), (None, Some(true)));
    let fixed = found("true");
    assert_eq!(table(&fixed), format!("{lap} 4/5; {lap} roar 1/5"));
    assert_eq!((fixed.longest, fixed.endless), (Some(5), Some(false)));
}

#[test]
fn bad_options_are_refused() {
    let duel = brain("plan { queue jab }");
    let error = |change: fn(&mut ComboOptions)| {
        let mut options = ComboOptions::default();
        change(&mut options);
        duel.situation(Seat(0)).combos(&options).unwrap_err().to_string()
    };
    assert!(error(|it| it.decisions = 0).contains("`decisions` must be 1 or more"));
    assert!(error(|it| it.ignore = vec!["jap".into()]).contains("`jab`"));
}
