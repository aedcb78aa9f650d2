//! Nothing that is called dead in a random brain ever runs.

use std::collections::HashSet;

use duelist_core::{
    Brain, Dice, Event, EventId, Lint, Note, Orders, Outlined, SeededDice, Sign, Site,
    Surroundings, Trace, Value, View,
};
use duelist_lang::Program;

use super::grow;
use crate::yard::compile;

#[derive(Default)]
struct Signs(HashSet<Sign>);

impl Trace for Signs {
    const DETAILED: bool = true;

    fn note(&mut self, note: Note<'_>) {
        self.0.extend(Sign::of(note));
    }
}

/// Mostly near the numbers that the brains compare with, and sometimes at the ends of the range.
fn any_value(dice: &mut SeededDice) -> Value {
    match dice.range(Site(0), 0, 11) {
        0 => Value::MIN,
        1 => Value::MAX,
        2 => dice.range(Site(0), -1000, 1000),
        _ => dice.range(Site(0), -5, 8),
    }
}

fn play(program: &Program, seed: u64) -> HashSet<Sign> {
    let mut signs = Signs::default();
    let mut dice = SeededDice::new(seed, 1);
    let mut senses = vec![0; program.schema().sense_words()];
    let stamina = program.schema().sense("stamina").unwrap().offset as usize;
    for _ in 0..10 {
        let mut mind = program.new_mind();
        for _ in 0..20 {
            senses[stamina] = any_value(&mut dice);
            let events = [Event { id: EventId(0), value: any_value(&mut dice) }];
            let mut view = View::new(&senses);
            view.events = &events[..dice.range(Site(0), 0, 1) as usize];
            // A fault only cuts the turn short.
            program.think(&mut mind, &view, &mut dice, &mut signs, &mut Orders::new()).ok();
        }
    }
    signs.0
}

/// A generated brain, with rules added to its first state and to the top level.
fn with_rules(seed: u64) -> String {
    let mut dice = SeededDice::new(seed, 2);
    let mut rule = |target| {
        let subject = dice.range(Site(0), 0, 3) as usize;
        let by = dice.range(Site(0), -2, 4);
        let subject = ["stamina", "stamina", "v0", "v1"][subject];
        let compare = ["<", ">", "==", "!="][dice.range(Site(0), 0, 3) as usize];
        format!("when {subject} {compare} {by} -> {target}\n")
    };
    let own = format!("state S0 {{\n{}{}", rule("stay { v0 += 1 }"), rule("S1 { v1 = v0 }"));
    grow::brain(seed).to_string().replace("state S0 {\n", &own) + &rule("S0") + &rule("stay")
}

#[test]
fn what_is_called_dead_is_never_taken() {
    let mut dead = [0; 3];
    let mut run = 0;
    for seed in 0..200 {
        let source = with_rules(seed);
        let program = compile(&source).unwrap_or_else(|errors| panic!("{errors}"));
        let signs = play(&program, seed);
        for finding in program.findings(&Surroundings::default()) {
            let Some(never) = finding.never else { continue };
            assert!(!signs.contains(&never), "seed {seed}: {finding:?}\n{source}");
            dead[match never {
                Sign::Reached(_) => 0,
                Sign::Chosen(..) => 1,
                Sign::Taken(_) => 2,
            }] += 1;
        }
        run += program.passages().iter().filter(|passage| signs.contains(&passage.sign)).count();
    }
    assert!(dead.iter().all(|&count| count > 30), "dead statements, arms and rules: {dead:?}");
    assert!(run > 6000, "only {run} passages ran");
}
