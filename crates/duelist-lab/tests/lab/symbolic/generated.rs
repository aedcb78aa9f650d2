//! Maps and comparisons of brains that nobody wrote.
//!
//! `DUELIST_BRAINS=1000` tries that many, and `DUELIST_FIRST_BRAIN` says where to begin.

use std::{collections::BTreeMap, ops::Range};

use duelist_core::{Brain, Dice, SeededDice, Site, Type};
use duelist_lab::{Cell, Detail, Difference, Map, Outcome};
use duelist_lang::{Program, symbolic::WordKind};

use super::{
    Yard, at,
    grow::grow,
    machine::{self, Odds},
    reader::Reader,
    try_yard,
};

const EVENTS: [&str; 4] = ["stun", "hurt", "omen(fog)", "omen(moon)"];

fn seeds() -> Range<u64> {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let first = setting("DUELIST_FIRST_BRAIN").unwrap_or(0);
    first..first + setting("DUELIST_BRAINS").unwrap_or(60)
}

/// A value for each sense, each word of the mind, and whatever else `--at` can set.
#[derive(Clone)]
struct Point(BTreeMap<String, String>);

impl Point {
    /// The values lie on and beside the constants that generated brains have.
    fn random(program: &Program, dice: &mut SeededDice) -> Point {
        let schema = program.schema();
        let mut one_of = |choices: &str| {
            let choices: Vec<_> = choices.split(' ').collect();
            choices[dice.range(Site(0), 0, choices.len() as i32 - 1) as usize].to_owned()
        };
        let senses = (0..schema.sense_words()).map(|offset| schema.sense_at(offset).unwrap());
        let clocks = |word: &duelist_lang::symbolic::Word| {
            matches!(word.kind, WordKind::Since(_) | WordKind::ArmClock(_))
        };
        let words = program.words().into_iter().map(|word| (clocks(&word), word.name, word.ty));
        let mut values = BTreeMap::new();
        for (is_clock, name, ty) in senses.map(|(name, ty)| (false, name, ty)).chain(words) {
            let value = match ty {
                _ if is_clock => one_of("never never 0f 10f 11f 25f 30f 31f"),
                Type::Int if name == "power" => one_of("0 1 2 3 4 5 9"),
                Type::Int => one_of("-3 -1 0 0 1 1 2 2 3 4 5 6 11"),
                Type::Length => one_of("0m 1m 1.75m 1.8m 2m 2.001m 2.25m 3m 4.5m 5m 7.5m 8m 9m"),
                Type::Percent => one_of("0% 10% 29.9999% 30% 50% 75% 100%"),
                Type::Angle => one_of(
                    "-180deg -150deg -120deg -60deg -30deg 0deg 30deg 60deg 61deg 150deg 180deg",
                ),
                Type::Time => one_of("0f 0f 1f 9f 10f 11f 25f 26f"),
                Type::Bool => one_of("true false"),
                _ => one_of(&schema.choices(ty).join(" ")),
            };
            values.insert(name, value);
        }
        values.insert("first_turn".into(), "false".into());
        values.insert("doing".into(), one_of("nothing nothing wait jab walk kick"));
        values.insert("carried".into(), one_of("-1 0 1 2 3 5 9"));
        Point(values)
    }

    fn with(&self, key: &str, value: String) -> Point {
        let mut point = self.clone();
        point.0.insert(key.into(), value);
        point
    }

    /// All of it for a reader, or as much as `--at` takes for this event.
    fn words(&self, on: Option<&str>) -> Vec<String> {
        let values = self.0.iter().filter(|(key, _)| *key != "carried" || on == Some("hurt"));
        values.map(|(key, value)| format!("{key}={value}")).collect()
    }

    /// The same point on each edge of a cell, and one step to either side of it.
    fn round_the_edges(&self, map: &Map, cell: &Cell) -> Vec<Point> {
        let mut points = Vec::new();
        for clause in &cell.when {
            let Some(axis) = map.axes.iter().find(|axis| axis.key == clause.key) else { continue };
            let steps = match axis.unit.as_str() {
                "m" | "deg" => 1e3,
                "%" => 1e4,
                _ => 1.0,
            };
            let ends = clause.stretches.iter().flat_map(|it| [it.from.value, it.to.value]);
            for edge in ends.filter(|end| axis.edges.contains(end)) {
                let values = [-1.0, 0.0, 1.0].map(|step| ((edge * steps).round() + step) / steps);
                let inside =
                    values.into_iter().filter(|value| (axis.low..=axis.high).contains(value));
                points.extend(
                    inside.map(|value| self.with(&axis.key, format!("{value}{}", axis.unit))),
                );
            }
        }
        points
    }
}

fn exact(outcomes: &[Outcome]) -> Odds {
    outcomes
        .iter()
        .map(|it| (it.name.clone(), it.exact.as_ref().unwrap().parse().unwrap()))
        .collect()
}

/// Gives how many situations the map was held to.
fn check_map(
    yard: &Yard,
    source: &str,
    seed: u64,
    is_deep: bool,
    on: Option<&str>,
) -> Option<usize> {
    let program = &yard.brains()[0];
    let asked =
        |words: &[String]| if is_deep { at(yard, words, on).deep() } else { at(yard, words, on) };
    let real =
        |words: &[String]| machine::odds(program, words, on, |it| it.name(is_deep, on.is_some()));
    let map = asked(&[]).map().unwrap();
    if !map.whole {
        assert!(!map.missing.is_empty());
        return None;
    }
    let context = format!("brain {seed}, deep: {is_deep}, on {on:?}\n{source}");

    // Each cell has the odds of its own example, however those are asked for.
    for cell in map.cells.iter().step_by(1 + map.cells.len() / 12) {
        let Ok(odds) = asked(&cell.at).odds() else { continue };
        let mut listed = cell.outcomes.iter().filter(|it| it.probability > 0.0);
        assert_eq!(listed.clone().count(), odds.outcomes.len(), "{cell:?}\n{odds:?}\n{context}");
        let is_equal =
            |it: &Outcome| odds.of(&it.name).is_some_and(|own| own.probability == it.probability);
        assert!(listed.all(is_equal), "{cell:?}\n{odds:?}\n{context}");
    }

    let dice = &mut SeededDice::new(seed, 1);
    let mut points: Vec<_> = (0..8).map(|_| Point::random(program, dice)).collect();
    if on.is_none() {
        points = points.iter().map(|point| point.with("doing", "nothing".into())).collect();
    }
    let random = points.len();
    let mut reader = Reader::new();
    let mut next = 0;
    while let Some(point) = points.get(next).cloned() {
        let words = point.words(on);
        reader.move_to(&words);
        let cells: Vec<_> = map.cells.iter().filter(|cell| reader.is_in(cell)).collect();
        let [cell] = cells[..] else { panic!("{words:?} is in {cells:#?}\n{context}") };
        if let Some(expected) = real(&words) {
            let read = reader.odds(cell);
            assert!(
                read.as_ref().is_none_or(|read| *read == expected),
                "{words:?}\n{cell:#?}\n{read:?}\n{expected:?}\n{context}"
            );
            assert_eq!(
                exact(&asked(&words).odds().unwrap().outcomes),
                expected,
                "{words:?}\n{context}"
            );
        }
        if next < random / 2 {
            points.extend(point.round_the_edges(&map, cell));
        }
        next += 1;
    }
    Some(points.len())
}

#[test]
fn the_map_has_the_odds_of_the_real_machine() {
    let mut checked = Vec::new();
    for seed in seeds() {
        let (source, _) = grow(seed, None);
        let yard = try_yard(&source).unwrap_or_else(|errors| panic!("{errors}"));
        checked.push(check_map(&yard, &source, seed, seed % 4 < 2, None));
        checked.push(check_map(&yard, &source, seed, false, Some(EVENTS[seed as usize / 2 % 4])));
    }
    let whole = checked.iter().flatten().count();
    println!(
        "{whole} of {} maps are whole, in {} situations",
        checked.len(),
        checked.iter().flatten().sum::<usize>()
    );
    assert!(whole * 10 >= checked.len() * 9);
}

fn assert_real(yards: [&Yard; 2], difference: &Difference, context: &str) {
    let Difference { on, detail, at_b, cell, .. } = difference;
    let on = on.as_deref();
    let words = [&cell.at, at_b.as_ref().unwrap_or(&cell.at)];
    let shown = [0, 1].map(|side| {
        let situation = at(yards[side], words[side], on);
        let situation = match detail {
            Detail::Name => situation,
            Detail::Deep => situation.deep(),
            _ => situation.full(),
        };
        situation.odds().ok().map(|odds| exact(&odds.outcomes))
    });
    assert!(shown[0].is_none() || shown[0] != shown[1], "{difference:#?}\n{shown:?}\n{context}");

    // With a `frame` block, the machine goes on after the handlers and may hide what they did.
    let is_hidden =
        on.is_some() && yards.iter().any(|yard| yard.brains()[0].source().1.contains("frame {"));
    // The machine's description of a turn leaves out the cooldown clocks.
    let mut outcomes = cell.outcomes.iter().chain(cell.beside.iter().flatten());
    let may_be_clocks = difference.about.contains("since(")
        || difference.about.ends_with("together") && outcomes.any(|it| it.name.contains("since("));
    if *detail == Detail::Full && !is_hidden && !may_be_clocks {
        let describe =
            |it: &machine::Played| format!("{} {}", it.name(true, on.is_some()), it.everything);
        let [a, b] =
            [0, 1].map(|side| machine::odds(&yards[side].brains()[0], words[side], on, describe));
        assert!(a.is_none() || a != b, "{difference:#?}\n{a:?}\n{context}");
    }
}

fn assert_never_parted(programs: [&Program; 2], seed: u64, context: &str) {
    let dice = &mut SeededDice::new(seed, 2);
    for trial in 0..40 {
        let mut point = Point::random(programs[0], dice);
        let on = EVENTS.get(trial % 8).copied();
        if trial % 8 == 7 {
            point = point.with("committed", "true".into());
        }
        let is_shared = |key: &String| {
            !key.starts_with("since(arm") && !key.starts_with("since(s")
                || programs[1].words().iter().any(|it| it.name == *key)
        };
        let is_act_clock = |key: &String| key.starts_with("since(R") || key.starts_with("since(F");
        point.0.retain(|key, _| {
            is_shared(key)
                && (!is_act_clock(key) || programs[1].words().iter().any(|it| it.name == *key))
        });
        if trial % 8 == 6 {
            point.0.retain(|key, _| {
                programs[0].schema().sense(key.split('(').next().unwrap()).is_some()
            });
        }
        let words = point.words(on);
        let [a, b] =
            programs.map(|program| machine::odds(program, &words, on, |it| it.everything.clone()));
        assert!(
            a.is_none() || b.is_none() || a == b,
            "{words:?} on {on:?}\n{a:?}\n{b:?}\n{context}"
        );
    }
}

#[test]
fn a_mutant_is_the_same_only_if_nothing_parts_them_and_each_difference_is_real() {
    let mut verdicts = BTreeMap::<_, usize>::new();
    for seed in seeds() {
        let (source, words) = grow(seed, None);
        let original = try_yard(&source).unwrap();
        assert_eq!(
            at(&original, &[], None).compare(&at(&original, &[], None)).unwrap().same(),
            Some(true),
            "{source}"
        );
        for nth in 0..2 {
            let mutation = SeededDice::new(seed, 3 + nth).range(Site(0), 0, words as i32 - 1);
            let (changed, _) = grow(seed, Some(mutation as u32));
            let mutant = try_yard(&changed).unwrap();
            let edits = source.lines().zip(changed.lines()).filter(|(a, b)| a != b);
            let context = format!("brain {seed}\n{source}\n{:#?}", edits.collect::<Vec<_>>());

            let comparison = at(&original, &[], None).compare(&at(&mutant, &[], None)).unwrap();
            *verdicts.entry(comparison.same()).or_default() += 1;
            if comparison.same().is_none() {
                println!("brain {seed} is undecided: {:?}", comparison.undecided[0]);
            }
            if comparison.same() == Some(true) {
                assert!(original.brains()[0].acts() == mutant.brains()[0].acts());
                assert_never_parted([&original.brains()[0], &mutant.brains()[0]], seed, &context);
            }
            for difference in
                comparison.differences.iter().step_by(1 + comparison.differences.len() / 10)
            {
                assert_real([&original, &mutant], difference, &context);
            }
        }
    }
    println!("{verdicts:?}");
    let all: usize = verdicts.values().sum();
    assert!(verdicts.get(&None).is_none_or(|undecided| undecided * 10 <= all));
}
