//! Rules whose truth can be worked out by hand.

use duelist::{
    Duel, Lineup,
    verify::ProofVerdict::{self, Broken, Possible, Proved, Unknown},
};

use super::{BUDGET, cave, proof, search};
use crate::verify::gym::{BODY, load};

/// The gym's fighter, with time for long cooldowns.
fn gym(brain: &str) -> Duel {
    load(&BODY.replace("100f", "3000f"), &format!("world ring\n{brain}"), "dummy")
}

fn verdict(duel: &Duel, rule: &str) -> ProofVerdict {
    proof(duel, rule).verdict
}

fn is_proved(duel: &Duel, rule: &str) -> bool {
    verdict(duel, rule) == Proved
}

#[test]
fn a_cooldown_is_proved_to_the_frame_unless_it_has_an_else() {
    let duel = gym("plan { pick { 9: queue jab cooldown 1200f, 1: queue kick } }");
    assert!(is_proved(&duel, "never jab within 1201f of jab"));
    assert!(!is_proved(&duel, "never jab within 1202f of jab"));
    let duel = gym("plan { pick { 9: queue jab cooldown 1200f else 1, 1000000: queue kick } }");
    assert_eq!(verdict(&duel, "never jab within 1200f of jab"), Broken);
}

#[test]
fn a_rare_leak_deep_in_a_cooldown_gets_a_steered_witness() {
    let duel = gym("plan {
        if since(jab) in 1050f..1069f and random(1..1000000) == 777 { queue jab }
        else { pick { 9: queue jab cooldown 1200f, 1: queue kick } }
    }");
    let report = search(&duel, &["never jab within 1200f of jab"], BUDGET).rules.remove(0);
    let witness = report.witness.unwrap();
    assert!(witness.steered);
    assert!((1050..1070).contains(&(witness.breach.frames[1].0 - witness.breach.frames[0].0)));
    assert!(is_proved(&duel, "never jab within 1050f of jab"));
}

#[test]
fn counters_keep_a_row_short() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/verify/proofs/hornet.brain");
    let duel = Lineup::new(path).load().unwrap();
    assert!(is_proved(&duel, "at most 1 throw in a row"));
    assert!(is_proved(&duel, "at most 2 air_dash in a row"));
    assert!(!is_proved(&duel, "at most 1 air_dash in a row"));
    assert!(is_proved(&duel, "never throw when wall_ahead <= 12m"));
}

#[test]
fn a_condition_is_read_when_the_move_begins() {
    let near = "never kick when distance >= 2m";
    assert!(is_proved(&gym("plan { if distance < 2m { queue kick } }"), near));
    assert!(!is_proved(&gym("plan { if distance < 2m { queue jab; queue kick } }"), near));
    let duel = gym("plan { if hp < 50% { queue jab; queue kick } }");
    let found = proof(&duel, "never kick when hp >= 50%");
    assert_eq!(found.verdict, Proved);
    assert!(found.assumes.iter().any(|line| line.contains("never rises")), "{found:?}");
    let duel = gym("plan { if hp < 50% { do refill; queue jab; queue kick } }");
    assert!(!is_proved(&duel, "never kick when hp >= 50%"));
}

#[test]
fn any_number_of_events_can_come_on_one_turn() {
    let brain = |event| {
        format!(
            "var n = 0\non {event} {{ n += 1 }}\nact Flinch {{ }}\nframe {{ if n == 7 {{ Flinch }}; n = 0 }}"
        )
    };
    let found = proof(&gym(&brain("damaged")), "never Flinch");
    assert_eq!(found.verdict, Possible);
    assert_eq!(found.steps.iter().filter(|step| step.contains("hears damaged")).count(), 7);
    assert!(is_proved(&cave(&brain("hurt"), ""), "never Flinch"));
}

#[test]
fn a_scenario_promises_only_what_its_table_states() {
    let brain =
        "plan { if lit { queue bite } else { queue claw; queue walk } }\non hurt { do shout }";
    for rule in ["never bite", "never shout", "never claw within 2s of claw"] {
        assert!(!is_proved(&cave(brain, ""), rule), "{rule}");
    }
    let duel =
        cave(brain, "senses.lit = false\ngoals.claw.takes = '1s'\ngoals.walk.takes = '1s..2s'");
    assert_eq!(proof(&duel, "never bite").assumes[1..], ["lit stays false."]);
    assert!(is_proved(&duel, "never claw within 2s of claw"));
    assert!(!is_proved(&duel, "never claw within 21f of claw"));
    assert_eq!(proof(&duel, "shout within 1f after hurt").assumes.len(), 1);
}

#[test]
fn a_fault_that_steered_dice_can_reach_fails_a_proved_rule() {
    let duel = gym("goals 1\nplan { queue kick; if random(1..1000000) == 777 { queue kick } }");
    let found = search(&duel, &["never jab"], BUDGET);
    assert!(found.rules[0].is_proved() && !found.held());
    assert!(found.proofs.unwrap().possible_fault.last().unwrap().contains("goal queue is full"));
}

#[test]
fn a_search_stops_at_its_budget() {
    let duel = gym("plan { pick { 9: queue jab cooldown 1200f, 1: queue kick } }");
    let found = search(&duel, &["never jab within 1200f of jab"], 3).rules.remove(0).proof.unwrap();
    assert_eq!((found.verdict, found.states), (Unknown, 3));
}

#[test]
fn the_rules_of_the_knight_and_the_kaiju_are_proved() {
    for name in ["knight", "kaiju"] {
        let duel = Lineup::new(name).load().unwrap();
        let rules = duel.own_rules().unwrap();
        let texts: Vec<_> = rules.iter().map(|rule| rule.text()).collect();
        for report in search(&duel, &texts, BUDGET).rules {
            assert!(report.is_proved(), "{name}: {report:?}");
        }
    }
}
