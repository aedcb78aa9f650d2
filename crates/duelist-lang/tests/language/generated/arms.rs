//! Random arms that queue moves keep the promises of a cooldown with no `of`.
//!
//! The world here starts and ends each goal in one turn, so what was ordered tells what ran.

use duelist_core::{Dice, SeededDice, Site};

use crate::yard::Agent;

const FRAMES: i32 = 12;

/// Writes the body of an arm whose every way ends in `slash` or `thrust`, after any shared steps.
fn body(dice: &mut SeededDice, depth: u32) -> String {
    let kind = dice.range(Site(0), 0, if depth == 0 { 2 } else { 6 });
    let own = ["slash", "thrust"][dice.range(Site(0), 0, 1) as usize];
    let mut inner = || body(dice, depth - 1);
    match kind {
        0 => format!("queue {own}"),
        1 => format!("strike({own})"),
        2 => "strike(if chance 50% then slash else thrust)".into(),
        3 => format!("if chance 50% {{ {} }} else {{ {} }}", inner(), inner()),
        4 => format!("pick {{ 1: {{ {} }}, 2: {{ {} }} }}", inner(), inner()),
        5 => format!("queue approach(1m); {}", inner()),
        _ => format!("queue roar; {}", inner()),
    }
}

#[test]
fn an_arm_cools_from_the_start_of_its_own_move_and_from_nothing_that_it_shares() {
    for seed in 0..300 {
        let body = body(&mut SeededDice::new(seed, 0), 3);
        let mut agent = Agent::new(&format!(
            "routine strike(attack: Move) {{ let chosen = attack; queue chosen }}
            act Big {{ {body} }}
            plan {{ pick {{ 7: Big cooldown {FRAMES}f, 1: queue approach(1m), 1: queue roar }} }}"
        ));
        // The turn on which `slash` or `thrust` was last ordered. It starts before the next.
        let mut last_move = None;
        let mut draws = 0;
        for turn in 0..80 {
            let orders = agent.started().succeeded().turn();
            if let Some((weights, _)) = agent.notes.picks.first() {
                let is_cooling = last_move.is_some_and(|last| turn - last <= FRAMES);
                assert_eq!(weights[0], if is_cooling { 0 } else { 7 }, "turn {turn}: {body}");
                draws += agent.notes.acts.len();
            }
            if orders == "slash" || orders == "thrust" {
                last_move = Some(turn);
            }
        }
        assert!(draws >= 3, "{body}");
    }
}
