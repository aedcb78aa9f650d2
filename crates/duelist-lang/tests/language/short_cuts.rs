//! The short cuts that a brain takes when nothing traces it change none of its decisions.
//!
//! [`Agent::think`] takes each turn both ways. The traced way runs every operation as written.

use duelist_core::{Dice, SeededDice, Site};

use crate::yard::{Agent, compile};

const STATES: [&str; 3] = ["A", "B", "C"];

struct Writer(SeededDice);

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        self.0.range(Site(0), 0, count as i32 - 1) as usize
    }

    fn one_of<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    fn some(&mut self, most: usize, mut part: impl FnMut(&mut Self) -> String) -> String {
        (0..self.below(most + 1)).map(|_| part(self)).collect::<Vec<_>>().join("\n")
    }

    fn maybe(&mut self, block: &str, may_become: bool) -> String {
        self.some(1, |it| format!("{block} {{ {} }}", it.statements(1, may_become)))
    }

    /// Rare, because a hook rules out most short cuts.
    fn hook(&mut self, name: &str) -> String {
        if self.below(3) == 0 { self.maybe(name, false) } else { String::new() }
    }

    fn test(&mut self) -> String {
        let compare = self.one_of(&["<", "<=", ">", ">=", "==", "!="]);
        let n = self.below(5);
        match self.below(10) {
            0..4 => format!("stamina {compare} {n}"),
            4 => format!("stamina {compare} (if state == A then {n} else 2)"),
            5 => format!("count {compare} {n}"),
            6 => format!("state == {}", self.one_of(&STATES)),
            7 => format!("doing({})", self.one_of(&["wait", "slash"])),
            _ => format!("chance {}%", 10 + 10 * n),
        }
    }

    fn condition(&mut self) -> String {
        let more = |it: &mut Self| format!(" {} {}", it.one_of(&["and", "or"]), it.test());
        self.test() + &self.some(2, more).replace('\n', "")
    }

    fn statements(&mut self, depth: usize, may_become: bool) -> String {
        self.some(2, |it| match it.below(8) {
            0 | 1 if depth > 0 => {
                let [yes, no] = [(); 2].map(|()| it.statements(depth - 1, may_become));
                format!("if {} {{ {yes} }} else {{ {no} }}", it.condition())
            }
            2 if may_become => format!("become {}", it.one_of(&STATES)),
            _ => it
                .one_of(&[
                    "queue wait",
                    "queue slash",
                    "queue wait for 2f",
                    "queue wait for 0f",
                    "try approach(2m) within 1f",
                    "do shout",
                    "do say(count)",
                    "replan",
                    "count += 1",
                    "count = 0",
                    "pick { 1: queue roar, 2: do shout }",
                ])
                .into(),
        })
    }

    fn behaviour(&mut self) -> String {
        let rules = self.some(2, |it| {
            let condition = it.condition();
            let target = it.one_of(&["A", "B", "C", "stay"]);
            format!("when {condition} -> {target} {}", it.maybe("", true))
        });
        let enter = self.hook("enter");
        let blocks = ["frame", "plan", "on staggered"].map(|block| self.maybe(block, true));
        format!("{rules}\n{enter}\n{}", blocks.join("\n"))
    }

    fn brain(&mut self) -> String {
        let states = STATES.map(|name| {
            let exit = self.hook("exit");
            format!("state {name} {{\n{}\n{exit}\n}}", self.behaviour())
        });
        format!("var count = 0\n{}\n{}", self.behaviour(), states.join("\n"))
    }
}

#[test]
fn random_brains_decide_alike_with_and_without_a_trace() {
    let mut orders = 0;
    for seed in 0..2000 {
        let mut writer = Writer(SeededDice::new(seed, 0));
        // Some are refused at load, such as those whose rules are bound to go round for ever.
        let Ok(program) = compile(&writer.brain()) else { continue };
        let mut agent = Agent::of(program);
        for _ in 0..30 {
            agent.sense("stamina", &(writer.below(7) as i32 - 1).to_string());
            match writer.below(8) {
                0 => agent.committed(),
                1 => agent.event("staggered", ""),
                2 => agent.failed(),
                3..6 => agent.started().succeeded(),
                _ => &mut agent,
            };
            orders += agent.think().0.split_whitespace().count();
        }
    }
    assert!(orders > 20_000, "the brains gave only {orders} orders");
}

#[test]
fn two_tests_of_one_sense_agree_with_arithmetic_at_the_ends_of_its_range() {
    type Compare = fn(&i32, &i32) -> bool;
    let compares: [(&str, Compare); 4] =
        [("<", i32::lt), (">=", i32::ge), ("==", i32::eq), ("!=", i32::ne)];
    let edges = [-i32::MAX, -1, 0, 1, i32::MAX];
    let tests = compares.iter().flat_map(|&compare| edges.map(|edge| (compare, edge)));
    for ((a, first), x) in tests.clone() {
        for ((b, second), y) in tests.clone() {
            let brain = format!("frame {{ if stamina {a} {x} or stamina {b} {y} {{ do shout }} }}");
            let mut agent = Agent::new(&brain);
            for value in edges.into_iter().chain([-2, 2, i32::MAX - 1]) {
                let shouts = agent.sense("stamina", &value.to_string()).turn() == "shout";
                assert_eq!(shouts, first(&value, &x) || second(&value, &y), "{value}: {brain}");
            }
        }
    }
}
