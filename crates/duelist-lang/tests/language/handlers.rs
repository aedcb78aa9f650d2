//! Events and their handlers.

use crate::yard::Agent;

#[test]
fn an_event_goes_to_the_first_handler_whose_guard_passes() {
    let mut agent = Agent::new(
        "on damaged(amount) if amount > 10 { do say(amount * 2) }
        on damaged(amount) { do say(amount) }
        on damaged { do shout }",
    );
    assert_eq!(agent.event("damaged", "11").turn(), "say(22)");
    assert_eq!(agent.event("damaged", "10").turn(), "say(10)");
}

#[test]
fn events_of_one_turn_are_handled_in_the_order_of_the_handlers() {
    let mut agent = Agent::new("on staggered { do shout }; on damaged(amount) { do say(amount) }");
    agent.event("damaged", "1").event("staggered", "").event("damaged", "2");
    assert_eq!(agent.turn(), "shout say(1) say(2)");
}

#[test]
fn no_event_is_lost_from_a_crowd() {
    let mut agent = Agent::new("var total = 0; on damaged(amount) { total += amount }");
    for amount in 1..=200 {
        agent.event("damaged", &amount.to_string());
    }
    agent.turn();
    assert_eq!(agent.var("total"), "20100");
}

#[test]
fn a_handler_can_ask_for_one_member_by_name_or_id() {
    let mut agent = Agent::new("on landed(roar) { do say(1) }; on landed(3000) { do say(2) }");
    let orders = ["roar", "slash", "thrust"].map(|name| agent.event("landed", name).turn());
    assert_eq!(orders, ["say(1)", "say(2)", ""]);
}

#[test]
fn on_any_takes_every_event_from_the_handlers_after_it() {
    let mut agent = Agent::new("on any if hp == 0% { do say(1) }; on staggered { do say(2) }");
    assert_eq!(agent.event("staggered", "").event("damaged", "1").turn(), "say(1) say(1)");
    assert_eq!(agent.sense("hp", "1%").event("staggered", "").turn(), "say(2)");
}

#[test]
fn a_states_handlers_come_first_and_apply_only_in_it() {
    let mut agent = Agent::new(
        "on staggered { do say(1) }; state A { on staggered { do say(2); become B } }; state B {}",
    );
    assert_eq!(agent.event("staggered", "").turn(), "say(2)");
    assert_eq!(agent.event("staggered", "").turn(), "say(1)");
}

#[test]
fn all_events_of_a_turn_go_to_the_state_in_which_they_arrived() {
    let mut agent = Agent::new(
        "state A { on staggered { become B }; on damaged { do say(1) } }
        state B { on damaged { do say(2) } }",
    );
    assert_eq!(agent.event("staggered", "").event("damaged", "1").turn(), "say(1)");
}

#[test]
fn a_watched_event_is_heard_only_between_watch_and_unwatch() {
    let mut agent = Agent::new(
        "on landed(slash) { watch 100, stunned }
        on landed(thrust) { unwatch burning }
        on landed(roar) { unwatch all }
        on effect(burning) { do say(1) }
        on effect { do say(2) }",
    );
    assert_eq!(agent.event("effect", "burning").turn(), "");
    let heard = ["slash", "thrust", "roar"].map(|name| {
        agent.event("landed", name).turn();
        agent.event("effect", "burning").event("effect", "stunned").turn()
    });
    assert_eq!(heard, ["say(1) say(2)", "say(2)", ""]);
}

#[test]
fn on_any_does_not_hear_what_is_not_watched() {
    assert_eq!(Agent::new("on any { do shout }").event("effect", "burning").turn(), "");
}

#[test]
fn a_watch_list_ends_where_the_next_statement_or_arm_begins() {
    for enter in [
        "watch burning, stunned\n if stamina > 0 { unwatch all }",
        "pick { 1: watch burning, stunned, stamina * 2: nothing }",
        "pick { 0: watch burning, 1 if true: watch stunned, }",
    ] {
        let mut agent = Agent::new(&format!("enter {{ {enter} }}; on effect {{ do shout }}"));
        assert_eq!(agent.event("effect", "stunned").turn(), "shout", "{enter}");
    }
}

#[test]
fn a_handler_runs_before_the_goal_ends_so_its_follow_up_beats_the_plan() {
    let mut agent = Agent::new("on landed if doing(slash) { queue thrust }; plan { queue slash }");
    agent.turn();
    assert_eq!(agent.event("landed", "slash").succeeded().turn(), "thrust");
}

#[test]
fn a_follow_up_falls_with_a_goal_that_fails_on_the_same_turn() {
    let mut agent = Agent::new("on staggered { queue thrust }; plan { queue slash }");
    agent.turn();
    assert_eq!(agent.event("staggered", "").failed().turn(), "slash");
}

#[test]
fn the_report_on_a_cancelled_goal_does_not_touch_its_successor() {
    let mut agent = Agent::new("on staggered { replan; queue thrust }; plan { queue slash }");
    agent.turn();
    assert_eq!(agent.event("staggered", "").failed().turn(), "cancel thrust");
}
