//! The goal queue, as a brain sees it.

use crate::yard::{Agent, first_turn};

#[test]
fn goals_are_ordered_one_at_a_time_and_the_plan_runs_when_none_is_left() {
    let mut agent = Agent::new("plan { do shout; queue slash; queue thrust }");
    assert_eq!(agent.turn(), "shout slash");
    assert_eq!(agent.turn(), "");
    assert_eq!(agent.succeeded().turn(), "thrust");
    assert_eq!(agent.succeeded().turn(), "shout slash");
}

#[test]
fn the_next_goal_is_ordered_even_while_committed() {
    let mut agent = Agent::new("plan { queue slash; queue thrust }");
    agent.turn();
    assert_eq!(agent.succeeded().committed().turn(), "thrust");
}

#[test]
fn a_failure_drops_the_goals_behind_it() {
    let mut agent = Agent::new("enter { queue slash; queue thrust }");
    agent.turn();
    assert_eq!(agent.failed().turn(), "");
    assert!(agent.queue().is_empty());
}

#[test]
fn a_failed_try_lets_the_rest_go_on() {
    let mut agent = Agent::new("enter { try slash; try wait within 1f; queue thrust }");
    agent.turn();
    assert_eq!(agent.failed().turn(), "wait");
    assert_eq!(agent.turn(), "cancel thrust");
}

#[test]
fn running_out_of_time_is_success_after_for_and_failure_after_within() {
    for (word, orders) in [("for", "cancel slash"), ("within", "cancel")] {
        let mut agent = Agent::new(&format!("enter {{ queue wait {word} 0.3s; queue slash }}"));
        assert_eq!([(); 4].map(|()| agent.turn()), ["wait", "", "", orders]);
    }
}

#[test]
fn a_lifetime_counts_frames_from_when_the_goal_is_ordered() {
    let mut agent = Agent::new("enter { queue slash; queue wait for 10f }");
    agent.turn();
    assert_eq!(agent.after(50).succeeded().turn(), "wait");
    assert_eq!(agent.after(9).turn(), "");
    assert_eq!(agent.turn(), "cancel");
}

#[test]
fn the_worlds_word_beats_a_lifetime_that_ends_on_the_same_turn() {
    let mut agent = Agent::new("enter { queue slash within 1f; queue roar }");
    agent.turn();
    assert_eq!(agent.succeeded().turn(), "roar");
}

#[test]
fn a_goal_with_no_time_to_live_is_not_queued() {
    let brain =
        "plan { queue wait for 0f; queue thrust within 0; queue roar for -1s; queue slash }";
    assert_eq!(first_turn(brain), "slash");
}

#[test]
fn replan_cancels_the_running_goal_and_plans_on_the_same_turn() {
    let mut agent = Agent::new("on staggered { replan; replan }; plan { queue slash; queue roar }");
    agent.turn();
    assert_eq!(agent.event("staggered", "").turn(), "cancel slash");
    assert_eq!(agent.queue(), ["slash", "roar"]);
}

#[test]
fn a_goal_that_was_never_ordered_is_not_cancelled() {
    assert_eq!(first_turn("plan { queue slash; replan; queue roar }"), "roar");
}

#[test]
fn arguments_go_by_position_by_name_or_by_default() {
    assert_eq!(first_turn("plan { queue approach(2m) }"), "approach(2m)");
    assert_eq!(
        first_turn("plan { queue approach(run: true, to: 50cm) }"),
        "approach(0.5m, run: true)"
    );
    assert_eq!(first_turn("plan { queue strafe(right) }"), "strafe(right)");
}

#[test]
fn arguments_are_read_when_the_goal_is_queued() {
    let mut agent = Agent::new("plan { queue wait; queue approach(distance) }");
    agent.sense("distance", "3m").turn();
    assert_eq!(agent.sense("distance", "9m").succeeded().turn(), "approach(3m)");
}

#[test]
fn a_move_can_be_named_by_its_id_or_held_in_a_variable() {
    assert_eq!(first_turn("plan { queue 3000(1s) }"), "slash(aim: 10f)");
    assert_eq!(
        first_turn("var m: Move = 3000; plan { m = next(m); queue m(2f) }"),
        "thrust(aim: 2f)"
    );
}

#[test]
fn doing_asks_about_the_head_of_the_queue() {
    let brain =
        "plan { queue slash; queue roar; if doing(slash) and not doing(roar) { do shout } }";
    assert_eq!(first_turn(brain), "shout slash");
}

#[test]
fn the_queue_is_sized_for_the_longest_plan() {
    let mut agent = Agent::new(
        "routine two { queue slash; queue slash }
        plan { two; if stamina > 0 { two } else { pick { 1: { two; two } } } }",
    );
    agent.turn();
    assert_eq!(agent.queue().len(), 6);
}

#[test]
fn a_full_queue_is_a_fault_and_the_goals_so_far_stand() {
    let mut agent = Agent::new("goals 2; plan { queue slash; queue thrust; queue roar; do shout }");
    let (orders, result) = agent.think();
    assert_eq!(result.unwrap_err().to_string(), "the goal queue is full: it holds 2");
    assert_eq!(orders, "slash");
    assert_eq!(agent.succeeded().turn(), "thrust");
}

#[test]
fn sixteen_instant_actions_leave_room_for_a_cancel_and_a_start() {
    let shouts = "do shout; ".repeat(16);
    let mut agent =
        Agent::new(&format!("on staggered {{ replan; {shouts} }}; plan {{ queue slash }}"));
    agent.turn();
    assert_eq!(agent.event("staggered", "").turn(), format!("cancel {}slash", "shout ".repeat(16)));
}
