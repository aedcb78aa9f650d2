//! What `check` says of the minds that a random brain can reach is true of the real machine.

use std::collections::{BTreeMap, HashSet};

use duelist_core::{
    Brain, CERTAIN, Dice, Event, EventId, Finding, Lint, Note, Orders, Progress, Remember,
    SeededDice, Sign, Site, Surroundings, Trace, Trend, View,
};
use duelist_lang::{Mind, Program};

use crate::yard::compile;

/// Writes small brains whose states, flags and counters steer one another.
struct Writer(SeededDice);

impl Writer {
    fn one_of(&mut self, choices: &[&str]) -> String {
        choices[self.0.range(Site(0), 0, choices.len() as i32 - 1) as usize].into()
    }

    fn test(&mut self) -> String {
        self.one_of(&[
            "a",
            "not a",
            "b",
            "not b",
            "a == b",
            "n < 2",
            "n >= 2",
            "n == 0",
            "m > 0",
            "m <= 0",
            "n + m < 3",
            "hp < 50%",
            "hp >= 30%",
            "stamina > 0",
            "doing(wait)",
            "chance 50%",
        ])
    }

    fn effect(&mut self) -> String {
        self.one_of(&[
            "a = true",
            "a = false",
            "b = true",
            "b = not a",
            "b = stamina > 1",
            "n += 1",
            "n = 0",
            "m -= 1",
            "m = 2",
            "m = n",
            "m = random(1..3)",
            "become S0",
            "become S1",
            "become S2",
            "replan; queue slash",
            "replan; queue slash",
            "replan; queue wait",
        ])
    }

    fn stmt(&mut self) -> String {
        let [test, other] = [(); 2].map(|()| self.test());
        let [first, second] = [(); 2].map(|()| self.effect());
        self.one_of(&[
            &format!("{first}; {second}"),
            &format!("if {test} {{ {first} }} else {{ {second} }}"),
            &format!("pick {{ 1 if {test}: {{ {first} }}, 1 if {other}: {{ {second} }} }}"),
            &format!("pick {{ m: {{ {first} }}, 2 - n: {{ {second} }} }}"),
        ])
    }

    fn rule(&mut self) -> String {
        format!("when {} -> {}\n", self.test(), self.one_of(&["S0", "S1", "S2", "stay"]))
    }

    fn brain(&mut self) -> String {
        let mut text = "var a = false; var b = false; var n = 0; var m = 1\n".to_owned();
        text += &self.rule();
        for state in 0..3 {
            let enter = self.one_of(&["", "", "a = true", "n += 1", "queue wait"]);
            text += &format!("state S{state} {{\nenter {{ {enter} }}\n{}", self.rule());
            let block = self.one_of(&["on damaged", "on staggered", "frame"]);
            text += &format!("{block} {{ {} }}\nplan {{\n{}\n}}\n}}\n", self.stmt(), self.stmt());
        }
        text
    }
}

#[derive(Default)]
struct Log {
    signs: HashSet<Sign>,
    empty_picks: HashSet<Site>,
    queued: Vec<duelist_core::ActionId>,
}

impl Trace for Log {
    const DETAILED: bool = true;

    fn note(&mut self, note: Note<'_>) {
        match note {
            Note::Pick { site, chosen: None, .. } => drop(self.empty_picks.insert(site)),
            Note::Queued { goal, .. } => self.queued.push(goal.goal.action),
            _ => self.signs.extend(Sign::of(note)),
        }
    }
}

/// Whether a mind has the values that a `never-attacks` message gives. It is false for a message
/// that gives a range.
fn is_as_described(program: &Program, mind: &Mind, finding: &Finding) -> bool {
    let memory = program.save(mind);
    let values = finding.message.trim_start_matches("once ").split(',').next().unwrap();
    values.split(" and ").all(|value| match value.split('`').collect::<Vec<_>>()[..] {
        ["it is in ", state, ""] => memory.state.as_deref() == Some(state),
        ["", name, value] => value == format!(" is {}", memory.variables[name]),
        _ => panic!("{value}"),
    })
}

/// Plays until a fault, with `hp` falling. Gives whether it came to a dead end.
fn fight(program: &Program, findings: &[Finding], dice: &mut SeededDice, log: &mut Log) -> bool {
    let schema = program.schema();
    let [hp, stamina] = ["hp", "stamina"].map(|name| schema.sense(name).unwrap().offset as usize);
    let mut senses = vec![0; schema.sense_words()];
    senses[hp] = CERTAIN;
    let mut mind = program.new_mind();
    let mut is_in_dead_end = false;
    for _ in 0..30 {
        let mut roll = |most| dice.range(Site(0), 0, most);
        senses[hp] -= roll(CERTAIN / 15);
        senses[stamina] = roll(3) - 1;
        let events = [(); 2].map(|()| Event { id: EventId(roll(1) as u32), value: 0 });
        let progress = if roll(1) == 0 { Progress::Succeeded } else { Progress::default() };
        let view = View::new(&senses)
            .hearing(&events[..(roll(4) - 2).max(0) as usize])
            .reporting(true, progress)
            .committed(roll(3) == 0);
        log.queued.clear();
        if program.think(&mut mind, &view, dice, log, &mut Orders::new()).is_err() {
            break;
        }
        let attacks = log.queued.iter().any(|&action| schema.is_move(action));
        assert!(!(is_in_dead_end && attacks), "{findings:#?}\n{}", program.source().1);
        let mut dead_ends = findings.iter().filter(|it| it.code == "never-attacks");
        is_in_dead_end |= dead_ends.any(|it| is_as_described(program, &mind, it));
    }
    is_in_dead_end
}

#[test]
fn findings_about_reachable_minds_hold_in_fights() {
    let mut counts = BTreeMap::<&str, usize>::new();
    for seed in 0..400 {
        let source = Writer(SeededDice::new(seed, 0)).brain();
        let program = compile(&source).unwrap_or_else(|errors| panic!("{errors}"));
        let mut around = Surroundings::default();
        around.trends = vec![Trend::Free; program.schema().sense_words()];
        let hp = program.schema().sense("hp").unwrap().offset as usize;
        around.trends[hp] = Trend::Falls { unless: Vec::new() };
        let findings = program.findings(&around);

        let mut dice = SeededDice::new(seed, 1);
        let mut log = Log::default();
        let dead_ends = (0..12).filter(|_| fight(&program, &findings, &mut dice, &mut log)).count();
        *counts.entry("dead ends met").or_default() += usize::from(dead_ends > 0);
        for finding in &findings {
            let is_false = finding.never.is_some_and(|never| log.signs.contains(&never));
            assert!(!is_false, "seed {seed}: {finding:?}\n{source}");
            *counts.entry(finding.code).or_default() += 1;
        }
        let warned = findings.iter().filter(|it| it.code == "zero-weights");
        let warned: Vec<_> = warned.map(|it| it.place.as_ref().unwrap().line).collect();
        for &site in &log.empty_picks {
            let line = program.place(site).unwrap().line;
            assert!(warned.contains(&line), "seed {seed}: the pick on line {line}\n{source}");
        }
        *counts.entry("empty picks met").or_default() += log.empty_picks.len();
    }
    let count = |name| counts.get(name).copied().unwrap_or(0);
    assert!(count("starved-rule") > 30 && count("never-attacks") > 30, "{counts:?}");
    // Most of what is warned of also turns up in these few fights.
    assert!(count("empty picks met") * 10 > count("zero-weights") * 8, "{counts:?}");
    assert!(count("dead ends met") * 2 > count("never-attacks"), "{counts:?}");
}
