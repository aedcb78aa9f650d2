//! Mistakes that have a harmless result, and are told to the trace.

use duelist_lang::Settings;

use crate::yard::{Agent, compile_with};

const DIVISION: &str = "division by zero, which gives 0";

/// The orders of the next turn, and the line of each of its mistakes. A body starts on line 2.
fn turn(agent: &mut Agent) -> (String, Vec<u32>) {
    let orders = agent.turn();
    (orders, agent.notes.mistakes.0.iter().map(|(line, _)| *line).collect())
}

#[test]
fn each_division_by_zero_is_told_with_its_own_line_each_time_it_is_reached() {
    for (brain, lines) in [
        ("frame { do say(10 / stamina) }", vec![2]),
        ("frame { do say(10 / 0 +\n stamina / 0) }", vec![2, 3]),
        ("frame { do say(round(1m / distance) + round(2 / 0.0)) }", vec![2, 2]),
        ("let share = 10 / 0\nframe { do say(share + share) }", vec![2, 2]),
        ("param n = 0\nlet none = 1 / n\nframe { if distance == none { do say(0) } }", vec![3]),
        ("let over(n: int) = 10 / n\nframe { do say(over(0)) }", vec![2]),
        ("frame { do say(if 1 / 0 > 0 then 5 / 0 else 0) }", vec![2]),
        ("frame { do say(if stamina == 0 then 0 else 10 / stamina) }", vec![]),
        ("param n = 0\nlet safe = if n == 0 then 0 else 1 / n\nframe { do say(safe) }", vec![]),
    ] {
        let mut agent = Agent::new(brain);
        for _ in 0..2 {
            assert_eq!(turn(&mut agent), ("say(0)".into(), lines.clone()), "{brain}");
            assert!(agent.notes.mistakes.0.iter().all(|(_, message)| message == DIVISION));
        }
    }
}

#[test]
fn a_first_value_that_divides_by_zero_is_told_on_the_first_turn() {
    let brain = "param n = 1 / 0\nvar left = 2 / 0\nenter { do say(n + left) }";
    let mut agent = Agent::new(brain);
    assert_eq!(turn(&mut agent), ("say(0)".into(), vec![2, 3]));
    assert_eq!(turn(&mut agent), (String::new(), vec![]));

    let settings = Settings::new().set("n", "4");
    let mut agent = Agent::of(compile_with(brain, &settings).unwrap());
    assert_eq!(turn(&mut agent), ("say(4)".into(), vec![3]));
}

#[test]
fn an_index_out_of_range_is_told_once_and_means_the_nearest_end() {
    let arrays = "param steps[3] = [1, 2, 3]; var uses[2] = 5; let at(n: int) = steps[n]";
    for (statements, said, array) in [
        ("do say(steps[stamina])", 3, "steps"),
        ("do say(steps[-stamina])", 1, "steps"),
        ("do say(at(3))", 3, "steps"),
        ("do say(uses[stamina])", 5, "uses"),
        ("uses[stamina] = 1; do say(uses[1])", 1, "uses"),
        ("uses[stamina] += 1; do say(uses[1])", 6, "uses"),
        ("let n = 2; uses[n] += 1; do say(uses[1])", 6, "uses"),
        ("do say(grid(1, stamina))", 6, "grid"),
        ("do say(grid(stamina, stamina - 2))", 5, "grid"),
    ] {
        let mut agent = Agent::new(&format!("{arrays}; frame {{ {statements} }}"));
        agent.sense("stamina", "3").sense("grid", "1,2,3,4,5,6");
        assert_eq!(agent.turn(), format!("say({said})"), "{statements}");
        let message = format!("an index of `{array}` is out of range, and the nearest end is used");
        assert_eq!(agent.notes.mistakes.0, [(2, message)], "{statements}");
    }
}

#[test]
fn a_range_that_runs_backward_is_told() {
    let mut agent = Agent::new("frame { do say(random(2..stamina)) }");
    assert_eq!(turn(&mut agent), ("say(2)".into(), vec![2]));
    assert_eq!(turn(agent.sense("stamina", "2")), ("say(2)".into(), vec![]));
}
