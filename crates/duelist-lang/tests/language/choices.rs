//! `pick`, `best`, chance and cooldowns.

use crate::yard::{Agent, first_turn};

/// Runs a brain for many turns, and holds the share that gives `orders` to five standard errors.
fn assert_share(brain: &str, orders: &str, expected: f64) {
    let mut agent = Agent::new(brain);
    let share = (0..4000).filter(|_| agent.turn() == orders).count() as f64 / 4000.0;
    let allowed = 5.0 * (expected * (1.0 - expected) / 4000.0).sqrt();
    assert!((share - expected).abs() <= allowed, "{brain}: {share}");
}

#[test]
fn dice_fall_as_written() {
    assert_share("frame { pick { 1: do shout, 3: nothing } }", "shout", 0.25);
    assert_share("frame { pick { 0.5: do shout, 2: nothing } }", "shout", 0.2);
    assert_share("frame { if chance 30% { do shout } }", "shout", 0.3);
    assert_share("frame { do say(random(1..5)) }", "say(5)", 0.2);
}

#[test]
fn an_arm_whose_guard_fails_has_no_weight() {
    let mut agent = Agent::new("frame { pick { 5 if stamina > 0: do say(1), 2: do say(2) } }");
    assert_eq!(agent.weights(), [0, 2]);
    assert_eq!(agent.sense("stamina", "1").weights(), [5, 2]);
}

#[test]
fn a_pick_with_no_weight_does_nothing_and_the_trace_says_so() {
    let mut agent = Agent::new(
        "plan { pick { 0: queue slash, stamina: queue roar, -1: queue wait }; do shout }",
    );
    assert_eq!(agent.turn(), "shout");
    assert_eq!(agent.notes.picks, [(vec![0, 0, -1], None)]);
}

#[test]
fn best_takes_the_highest_score_and_the_first_of_equals() {
    let mut agent =
        Agent::new("frame { best { -2: do say(1), stamina: do say(2), 9 if hp > 0%: do say(3) } }");
    let orders = ["-3", "-2", "-1"].map(|stamina| agent.sense("stamina", stamina).turn());
    assert_eq!(orders, ["say(1)", "say(1)", "say(2)"]);
    assert_eq!(agent.sense("hp", "1%").turn(), "say(3)");
}

#[test]
fn best_does_nothing_if_every_guard_fails() {
    assert_eq!(first_turn("frame { best { 1 if stamina > 0: do shout } }"), "");
}

/// An agent that has just been ordered to make `first`, and that weighs `arms` on every turn.
fn weighing(first: &str, arms: &str) -> Agent {
    let mut agent = Agent::new(&format!(
        "goals 100; enter {{ queue {first} }}; frame {{ pick {{ {arms} }} }}
        routine strike(attack: Move) {{ queue attack }}
        act Roar {{ queue approach(1m); queue roar; queue slash }}"
    ));
    agent.turn();
    agent
}

#[test]
fn a_cooldown_starts_when_the_world_says_so_whoever_queued_the_move() {
    let mut agent = weighing("slash", "7: queue slash cooldown 1s");
    assert_eq!(agent.weights(), [7]);
    assert_eq!(agent.started().weights(), [0]);
    assert_eq!(agent.after(9).weights(), [0]);
    assert_eq!(agent.weights(), [7]);
}

#[test]
fn a_move_that_never_started_does_not_cool() {
    assert_eq!(weighing("slash", "7: queue slash cooldown 1s").failed().weights(), [7]);
}

#[test]
fn a_move_that_starts_and_ends_between_two_turns_cools() {
    assert_eq!(weighing("slash", "7: queue slash cooldown 1s").started().failed().weights(), [0]);
}

#[test]
fn a_cooldown_follows_the_move_that_its_arm_opens_with() {
    let arms = "1: Roar cooldown 1s, 2: strike(thrust) cooldown 1s";
    assert_eq!(weighing("roar", arms).started().weights(), [0, 2]);
    assert_eq!(weighing("thrust", arms).started().weights(), [1, 0]);
    assert_eq!(weighing("slash", arms).started().weights(), [1, 2]);
}

#[test]
fn a_cooldown_can_follow_several_actions() {
    let arms = "5: queue slash cooldown 1s of roar or wait\n if true then 1 else 2: nothing";
    let weights =
        ["roar", "wait", "slash"].map(|first| weighing(first, arms).started().weights()[0]);
    assert_eq!(weights, [0, 0, 5]);
}

#[test]
fn a_cooling_arm_has_its_else_weight_but_a_weightless_arm_gains_none() {
    let arms = "50: queue slash cooldown 1s else 1
        0: queue slash cooldown 1s else 1
        stamina: queue slash cooldown 1s else 1
        50 if hp > 0%: queue slash cooldown 1s else 1";
    assert_eq!(weighing("slash", arms).started().weights(), [1, 0, 0, 0]);
}

#[test]
fn an_instant_action_cools_from_the_moment_it_is_done() {
    let mut agent = Agent::new("frame { pick { 1: do shout cooldown 2f of shout } }");
    assert_eq!([(); 4].map(|()| agent.turn()), ["shout", "", "", "shout"]);
}

#[test]
fn a_cooling_arm_of_best_is_out_of_the_running_unless_it_has_an_else() {
    for (otherwise, orders) in [("", "wait"), ("else 0", "slash")] {
        let mut agent = Agent::new(&format!(
            "plan {{ best {{ 5: queue slash cooldown 1s {otherwise}, -1: queue wait }} }}"
        ));
        assert_eq!(agent.turn(), "slash");
        assert_eq!(agent.started().succeeded().turn(), orders);
    }
}

#[test]
fn since_is_for_ever_until_the_action_starts() {
    let mut agent = Agent::new("var t = 0f; frame { t = since(slash) }; plan { queue slash }");
    agent.turn();
    assert_eq!(agent.var("t"), format!("{}f", i32::MAX));
    agent.started().turn();
    agent.after(4).turn();
    assert_eq!(agent.var("t"), "5f");
}
