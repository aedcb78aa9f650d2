//! Variables, timers, routines, and what a trace hears of them.

use duelist_core::{ActId, Brain};

use crate::yard::{Agent, first_turn};

#[test]
fn only_the_first_branch_that_applies_runs() {
    let mut agent = Agent::new(
        "frame { if stamina > 5 { do say(1) } else if stamina > 1 { do say(2) }
        else { do say(3) } }",
    );
    let orders = ["9", "3", "0"].map(|stamina| agent.sense("stamina", stamina).turn());
    assert_eq!(orders, ["say(1)", "say(2)", "say(3)"]);
}

#[test]
fn variables_last_from_turn_to_turn() {
    let mut agent = Agent::new("var n = 10; frame { n += 5; n -= 2; do say(n) }");
    assert_eq!([agent.turn(), agent.turn()], ["say(13)", "say(16)"]);
}

#[test]
fn a_local_or_an_argument_keeps_its_value_and_a_top_level_let_does_not() {
    let brain = "var n = 1; let twice = n * 2
        routine bump(old: int) { n += 1; do say(old) }
        frame { let kept = twice; bump(n); do say(kept); do say(twice) }";
    assert_eq!(first_turn(brain), "say(1) say(2) say(4)");
}

#[test]
fn a_local_hides_an_outer_name_until_its_block_ends() {
    let brain = "frame { let n = 1; if true { let n = n + 1; let stamina = 7; do say(n * stamina) }
        do say(n + stamina) }";
    assert_eq!(first_turn(brain), "say(14) say(1)");
}

#[test]
fn a_brains_own_name_hides_a_sense() {
    assert_eq!(first_turn("let stamina = 4; frame { do say(stamina) }"), "say(4)");
}

#[test]
fn declarations_come_in_any_order() {
    let brain = "frame { tell }; routine tell { do say(minus(b: 1, a: top)) }
        let minus(a, b: int) = a - b; var top = base + 1; param base = 4";
    assert_eq!(first_turn(brain), "say(4)");
}

#[test]
fn return_leaves_a_routine_and_stop_the_whole_block() {
    let brain = |word| {
        format!(
            "routine inner {{ {word}; do shout }}; routine outer {{ inner; do say(1) }}
            frame {{ outer; do say(2) }}; plan {{ do say(3); return; do shout }}"
        )
    };
    assert_eq!(first_turn(&brain("return")), "say(1) say(2) say(3)");
    assert_eq!(first_turn(&brain("stop")), "say(3)");
}

#[test]
fn timers_tick_before_the_brain_decides_and_a_countdown_stops_at_zero() {
    let mut agent = Agent::new("countdown fuse = 1s; stopwatch age; stopwatch laps[2] = [5f, 1s]");
    agent.after(3).committed().turn();
    assert_eq!([agent.var("fuse"), agent.var("age"), agent.var("laps[1]")], ["7f", "3f", "13f"]);
    agent.after(u32::MAX).turn();
    assert_eq!([agent.var("fuse"), agent.var("age")], ["0f", "2147483647f"]);
}

#[test]
fn a_timer_can_be_set() {
    let mut agent = Agent::new("countdown rest; frame { if rest == 0 { do shout; rest = 2f } }");
    assert_eq!([(); 3].map(|()| agent.turn()), ["shout", "", "shout"]);
}

#[test]
fn an_array_is_indexed_by_a_count_or_an_enum() {
    let brain = "var uses[Move] = 1; let bonus[3] = [10, 20, 30]; var m = thrust
        frame { uses[m] += bonus[stamina + 2]; do say(uses[thrust]); do say(uses[roar]) }";
    assert_eq!(first_turn(brain), "say(31) say(1)");
}

#[test]
fn an_index_out_of_range_means_the_nearest_end() {
    let mut agent = Agent::new("var a[2] = [1, 2]; frame { a[stamina] += 10; do say(a[stamina]) }");
    assert_eq!(["-5", "5"].map(|at| agent.sense("stamina", at).turn()), ["say(11)", "say(12)"]);
}

#[test]
fn an_indexed_sense_has_its_last_index_running_fastest() {
    let mut agent =
        Agent::new("frame { do say(grid(stamina, 0)); do say(grid(0, 2)); do say(cost(roar)) }");
    agent.sense("grid", "1,2,3,4,5,6").sense("cost", "7,8,9").sense("stamina", "1");
    assert_eq!(agent.turn(), "say(4) say(3) say(9)");
}

#[test]
fn comments_line_breaks_and_windows_files_are_understood() {
    let brain = "# one\r\nframe { # two\r\n do say(1 +\r\n 2\r\n * (5\r\n - 1))\r\n if true\r\n and true { do shout } }";
    assert_eq!(first_turn(brain), "say(9) shout");
    assert!(duelist_lang::Script::parse("a.brain", "\u{feff}world yard").is_ok());
}

#[test]
fn a_trace_hears_acts_but_not_routines() {
    let mut agent =
        Agent::new("act Outer { helper }; routine helper { Inner }; act Inner {}; frame { Outer }");
    agent.turn();
    let name = |act: &ActId| agent.program.acts()[act.index()].as_str();
    assert_eq!(agent.notes.acts.iter().map(name).collect::<Vec<_>>(), ["Outer", "Inner"]);
}

#[test]
fn a_trace_hears_each_condition_with_its_place_even_if_a_parameter_settles_it() {
    let mut agent =
        Agent::new("param bold = true\nframe { if bold and distance > 2m { do shout } }");
    agent.sense("distance", "1.5m").turn();
    let tests = agent.notes.tests.iter().map(|&(site, value, passed)| {
        let place = agent.program.place(site).unwrap();
        format!("{place} {} {value} {passed}", &place.text[place.span.clone()])
    });
    let expected = ["test.brain:3:12 bold 1 true", "test.brain:3:21 distance > 2m 1500 false"];
    assert_eq!(tests.collect::<Vec<_>>(), expected);
}

#[test]
fn a_trace_hears_a_turn_in_order() {
    let mut agent = Agent::new(
        "state A { plan { queue slash; queue roar }; on staggered if chance 100% { do shout } ; when stamina > 0 -> B }
        state B { plan { outcome resting; queue wait for random(1f..1f) } }",
    );
    agent.turn();
    agent.sense("stamina", "1").event("staggered", "").succeeded().turn();
    let kinds: Vec<_> =
        agent.notes.others.iter().filter_map(|note| note.split(' ').next()).collect();
    assert_eq!(
        kinds.join(" "),
        "Reached Chance Handled Reached Did Ended Reached Sensed Applied Cleared Became \
 Reached Outcome Reached Roll Queued Ordered"
    );
    assert_eq!(agent.program.outcomes(), ["resting"]);
}
