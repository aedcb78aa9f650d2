//! The order of a turn, and how states change.

use crate::yard::{Agent, first_turn};

#[test]
fn a_turn_runs_enter_handlers_rules_frames_and_then_the_plan() {
    let mut agent = Agent::new(
        "state A {
            plan { do say(8); queue slash }
            frame { do say(7) }
            when true -> stay { do say(5) }
            on staggered { do say(3) }
            enter { do say(2) }
        }
        frame { do say(6) }
        on damaged { do say(4) }
        enter { do say(1) }",
    );
    let orders = agent.event("damaged", "1").event("staggered", "").turn();
    assert_eq!(orders, "say(1) say(2) say(3) say(4) say(5) say(6) say(7) say(8) slash");
    assert_eq!(agent.turn(), "say(5) say(6) say(7)");
}

#[test]
fn the_first_rule_that_applies_decides() {
    let brain = "state A { when stamina > 5 -> B; when stamina > 1 -> C; otherwise -> D }
        state B {}; state C {}; state D {}";
    for (stamina, state) in [("9", "B"), ("3", "C"), ("0", "D")] {
        let mut agent = Agent::new(brain);
        agent.sense("stamina", stamina).turn();
        assert_eq!(agent.state(), state);
    }
}

#[test]
fn an_any_state_rule_comes_first_and_has_the_last_word() {
    let mut agent = Agent::new(
        "when rival.attacking -> Defend
        state Idle { otherwise -> Attack }
        state Defend { otherwise -> Attack }
        state Attack {}",
    );
    agent.sense("rival.attacking", "true").turn();
    assert_eq!(agent.state(), "Defend");
    agent.turn();
    assert_eq!(agent.state(), "Defend");
    agent.sense("rival.attacking", "false").turn();
    assert_eq!(agent.state(), "Attack");
}

#[test]
fn a_chain_of_transitions_takes_one_turn_and_plans_only_at_its_end() {
    let brain = "state A { otherwise -> B; plan { queue slash }; exit { do say(1) } }
        state B { otherwise -> C; enter { do say(2) }; frame { do shout }; exit { do say(3) } }
        state C { enter { do say(4) }; plan { queue roar } }";
    assert_eq!(first_turn(brain), "say(1) say(2) say(3) say(4) roar");
}

#[test]
fn any_state_rules_are_not_asked_again_along_a_chain() {
    let mut agent =
        Agent::new("when state == B -> C; state A { otherwise -> B }; state B {}; state C {}");
    agent.turn();
    assert_eq!(agent.state(), "B");
    agent.turn();
    assert_eq!(agent.state(), "C");
}

#[test]
fn rules_and_plans_wait_while_committed_but_frames_and_handlers_do_not() {
    let mut agent = Agent::new(
        "otherwise -> B; frame { do say(2) }; on staggered { do say(1) }; plan { queue slash }
        state A {}; state B {}",
    );
    assert_eq!(agent.committed().event("staggered", "").turn(), "say(1) say(2)");
    assert_eq!(agent.state(), "A");
    assert_eq!(agent.turn(), "say(2) slash");
    assert_eq!(agent.state(), "B");
}

#[test]
fn stay_holds_off_later_rules() {
    let mut agent = Agent::new(
        "when doing(wait) -> stay; when stamina > 0 -> B
        state A { plan { queue wait } }; state B {}",
    );
    agent.turn();
    assert_eq!(agent.sense("stamina", "1").turn(), "");
    assert_eq!(agent.state(), "A");
    agent.succeeded().turn();
    assert_eq!(agent.state(), "B");
}

#[test]
fn a_change_runs_exit_then_cancels_then_runs_enter_and_the_rules_body() {
    let mut agent = Agent::new(
        "state A { plan { queue slash }; exit { do say(1); queue thrust }; when stamina > 0 -> B { do say(3) } }
        state B { enter { do say(2); queue roar } }",
    );
    agent.turn();
    assert_eq!(agent.sense("stamina", "1").turn(), "say(1) cancel say(2) say(3) roar");
    assert_eq!(agent.queue(), ["roar"]);
}

#[test]
fn going_to_the_current_state_changes_nothing() {
    let mut agent = Agent::new(
        "otherwise -> A { do say(2) }
        state A { enter { do say(1) }; exit { do shout }; frame { become A }; plan { queue slash } }",
    );
    assert_eq!(agent.turn(), "say(1) say(2) slash");
    assert_eq!(agent.turn(), "say(2)");
}

#[test]
fn become_acts_at_once_even_when_committed_and_the_block_goes_on() {
    let mut agent = Agent::new(
        "state A { frame { let before = stamina + 1; become B; do say(before) } }
        state B { enter { let other = stamina + 2; do say(other) } }",
    );
    assert_eq!(agent.committed().turn(), "say(2) say(1)");
    assert_eq!(agent.state(), "B");
}

#[test]
fn a_states_plan_replaces_the_top_level_one() {
    assert_eq!(first_turn("plan { queue slash }; state A { plan {} }"), "");
    assert_eq!(first_turn("plan { queue slash }; state A {}"), "slash");
}

#[test]
fn a_variable_can_be_the_state() {
    let mut agent =
        Agent::new("enum Mode { calm, wild }; state mode = wild; frame { mode = next(mode) }");
    assert_eq!(agent.state(), "wild");
    agent.turn();
    assert_eq!(agent.state(), "calm");
}

#[test]
fn a_chain_may_come_round_again_if_it_ends() {
    let mut agent = Agent::new(
        "var laps = 0; state A { when laps < 20 -> B }; state B { otherwise -> A { laps += 1 } }",
    );
    agent.turn();
    assert_eq!(agent.var("laps"), "20");
}

#[test]
fn a_ring_of_rules_is_not_endless_if_a_body_leads_out_of_it() {
    let mut agent = Agent::new(
        "state A { otherwise -> B { become C } }; state B { otherwise -> A }; state C {}",
    );
    agent.turn();
    assert_eq!(agent.state(), "C");
}

#[test]
fn an_agent_carries_on_after_an_endless_chain() {
    let mut agent = Agent::new(
        "plan { queue slash }; state A { when stamina == 0 -> B }; state B { when stamina == 0 -> A }",
    );
    assert!(agent.think().1.is_err());
    assert_eq!(agent.sense("stamina", "1").turn(), "slash");
}
