//! Random brains decide exactly as a plain walk of their tree does.
//!
//! The compiler reuses scratch words, folds constants and shares the code of calls. The walk does
//! none of that, and uses nothing of the language's crate.

mod arms;
mod dead;
mod grow;
mod minds;
mod tree;
mod walk;

use duelist_core::{Dice, SeededDice, Site};

use crate::yard::{Agent, compile};
use walk::Walker;

#[test]
fn compiled_brains_agree_with_a_walk_of_their_tree() {
    let mut said = 0;
    let mut mistakes = 0;
    let mut coolings = 0;
    for seed in 0..1500 {
        let brain = grow::brain(seed);
        let mut agent = Agent::of(compile(&brain.to_string()).unwrap_or_else(|e| panic!("{e}")));
        let mut walker = Walker::new(&brain, agent.dice.clone());
        let mut world = SeededDice::new(seed, 1);
        for turn in 0..8 {
            let [stamina, damage] = [(); 2].map(|()| world.range(Site(0), -2, 5));
            agent.sense("stamina", &stamina.to_string()).event("damaged", &damage.to_string());
            let (orders, result) = agent.think();
            let finished = walker.turn(stamina, damage);
            let expected: Vec<_> = walker.said.iter().map(|what| format!("say({what})")).collect();
            let cells = [0, 1, 2, 3].map(|at| agent.var(&format!("cells[{at}]")).parse().unwrap());
            let vars = [0, 1, 2].map(|at| agent.var(&format!("v{at}")).parse().unwrap());
            assert_eq!(
                (orders, result.is_ok(), vars, cells, agent.state(), &agent.dice),
                (
                    expected.join(" "),
                    finished,
                    walker.vars,
                    walker.cells,
                    format!("S{}", walker.state),
                    &walker.dice
                ),
                "seed {seed}, turn {turn}:\n{brain}"
            );
            let reported = agent.notes.mistakes.0.len();
            assert_eq!(reported, walker.mistakes, "seed {seed}, turn {turn}:\n{brain}");
            said += expected.len();
            mistakes += reported;
        }
        coolings += walker.coolings;
    }
    assert!(said > 20_000, "the brains said only {said} things");
    assert!(mistakes > 5000 && coolings > 1000, "{mistakes} mistakes and {coolings} coolings");
}
