//! What rules mean where every order is logged as a move.

use duelist_lab::Batch;

use crate::play::play;

fn is_broken(plan: &str, rule: &str) -> bool {
    let play = play(&format!("plan {{ {plan} }}"), "length = '30s'");
    let found = play.verify(&[play.rule(rule).unwrap()], &Batch::new(1)).unwrap();
    assert!(found.rules[0].tested > 0, "{plan}");
    found.rules[0].is_broken()
}

#[test]
fn only_another_move_ends_a_row_of_a_move() {
    let rule = "at most 1 bite in a row";
    for between in ["queue idle", "queue wait for 1s", "do shout", "queue walk"] {
        assert!(is_broken(&format!("queue bite; {between}"), rule), "{between}");
    }
    assert!(!is_broken("queue bite; queue claw", rule));
}

#[test]
fn any_goal_but_a_wait_ends_a_row_of_a_goal_or_an_instant() {
    assert!(is_broken("queue walk; do shout; queue idle", "at most 1 walk in a row"));
    assert!(!is_broken("queue walk; queue bite", "at most 1 walk in a row"));
    assert!(is_broken("do shout; queue wait", "at most 1 shout in a row"));
    assert!(!is_broken("do shout; queue walk", "at most 1 shout in a row"));
    assert!(!is_broken("queue idle; queue walk", "at most 1 idle in a row"));
}

#[test]
fn waiting_again_and_again_is_idleness_and_a_pause_is_not() {
    let rule = "never idle for 3s";
    for plan in ["nothing", "queue idle", "queue wait", "queue idle for 1s"] {
        assert!(is_broken(plan, rule), "{plan}");
    }
    for plan in ["queue walk", "queue bite; queue idle for 5s", "queue bite; queue wait"] {
        assert!(!is_broken(plan, rule), "{plan}");
    }
}
