//! Faults that need five 1% rolls in a row, which is one try in ten thousand million.

use std::fs;

use duelist::{Batch, Duel, replay::Replay, verify::Verification};

use crate::verify::gym::{gym, load};

/// Ways to write `plant`, a routine that is called at every decision.
fn plants() -> [String; 6] {
    let nest = |wrap: &dyn Fn(String) -> String| (0..5).fold("Fault".into(), |it, _| wrap(it));
    let count = |roll| format!("{roll}\nif streak == 5 {{ Fault }}");
    let others = "1: nothing, ".repeat(99);
    [
        nest(&|inner| format!("if chance 1% {{ {inner} }}")),
        count("if chance 1% { streak += 1 } else { streak = 0 }"),
        nest(&|inner| format!("pick {{ 99: nothing, 1: {{ {inner} }} }}")),
        count("pick { 60: streak = 0, 1: streak += 1, 39: streak = 0 }"),
        nest(&|inner| format!("pick {{ {others} 1: {{ {inner} }} }}")),
        count("if random(1..100) == 100 { streak += 1 } else { streak = 0 }"),
    ]
    .map(|body| format!("\nvar streak = 0\nact Fault {{ }}\nroutine plant {{ {body} }}"))
}

fn hunted(duel: &Duel, rules: &[&str], batch: Batch<'_>) -> Verification {
    let rules = duel.rules(rules).unwrap();
    let mut found = duel.verify(&rules, &Batch::new(20)).unwrap();
    duel.hunt(&rules, &mut found, &batch).unwrap();
    found
}

/// Returns how many rolls the witness forces.
fn catch(duel: &Duel) -> usize {
    let found = hunted(duel, &["never Fault"], Batch::new(4000));
    let (report, hunt) = (&found.rules[0], found.hunt.as_ref().unwrap());
    assert_eq!((report.held, report.broken_in, report.rate, report.fights), (false, 0, 0.0, 20));
    assert!(hunt.fights <= 2048, "{hunt:?}");

    let witness = report.witness.as_ref().unwrap();
    let replay = Replay::from_json(&witness.replay(duel.definitions()).to_json()).unwrap();
    let again = Duel::from_definitions(&replay.definitions).unwrap();
    let (story, misfits) =
        again.fight_steered(replay.story.seed, &replay.inputs, []).finish().unwrap();
    assert!(witness.steered && misfits.is_empty() && story == replay.story);
    let fault = story.events.iter().find(|event| event.name == "Fault").unwrap();
    assert_eq!(fault.frame, replay.breach.unwrap().frame);
    replay.inputs.len()
}

#[test]
fn a_planted_fault_is_found_and_its_witness_is_shrunk() {
    for plant in plants() {
        let duel = gym(&format!("plan {{ plant; pick {{ 1: queue jab, 1: queue kick }} }}{plant}"));
        assert!((3..=5).contains(&catch(&duel)), "{plant}");
    }
}

/// A bundled boss that calls `plant` at the start of one of its routines.
fn planted(boss: &str, rival: &str, routine: &str, plant: &str) -> Duel {
    let brain = format!("{}/fighters/{boss}.brain", env!("CARGO_MANIFEST_DIR"));
    let mut brain = fs::read_to_string(brain).unwrap();
    let start = brain.find(&format!("routine {routine}")).unwrap();
    brain.insert_str(start + brain[start..].find('\n').unwrap(), " plant");
    load(&format!("extends = '{boss}'\nbrain = 'pupil.brain'"), &(brain + plant), rival)
}

#[test]
fn it_is_found_among_the_decisions_of_a_busy_brain() {
    for plant in plants() {
        assert!(catch(&planted("knight", "amateur", "perform", &plant)) <= 5, "{plant}");
        assert!(catch(&planted("artorias", "hunter", "by_position", &plant)) <= 5, "{plant}");
    }
}

/// The way to the act may have to be forced too, so the witness can need more than five rolls.
#[test]
fn it_is_found_inside_one_act_of_many() {
    for plant in &plants()[..4] {
        assert!(catch(&planted("artorias", "hunter", "end_somersaults", plant)) >= 3, "{plant}");
    }
}

#[test]
fn the_dice_are_never_made_to_do_what_they_cannot() {
    let duel = gym("var none = 0
        plan {
            if chance (none * 1%) or not chance 100% or random(1..3) in 4..9 { queue kick }
            pick { none: queue kick, 5 if none > 0: queue kick, 1: queue jab }
        }");
    let found = hunted(&duel, &["never kick"], Batch::new(300));
    assert!(found.held());
    assert_eq!(found.hunt.unwrap().fights, 300);
}

#[test]
fn a_hunt_is_the_same_on_any_threads_and_leaves_broken_rules_alone() {
    let duel = gym(&format!("plan {{ plant; queue jab }}{}", plants()[4]));
    let on =
        |threads| hunted(&duel, &["never Fault", "never jab"], Batch::new(4000).threads(threads));
    let found = on(1);
    assert_eq!(found, on(5));
    let steered = found.rules.iter().map(|report| report.witness.as_ref().unwrap().steered);
    assert_eq!(steered.collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_fault_that_only_steering_reaches_is_reported() {
    let duel = gym("goals 1\nplan { queue jab; if chance 0.0001% { queue jab } }");
    let found = hunted(&duel, &["never kick"], Batch::new(16));
    assert!(found.rules[0].held && !found.held());
    let hunt = found.hunt.unwrap();
    assert!(hunt.faults > 0 && hunt.first_fault.unwrap().to_string().contains("queue is full"));
}
