//! Reads a map's words as a person would: puts a situation's values in, and works them out with the
//! brain language itself.

use std::collections::HashMap;

use duelist_core::{Brain, CERTAIN, Order, Orders, Schema, SeededDice, View};
use duelist_lab::{Cell, Clause};
use duelist_lang::{Script, Settings, parse_schema};
use num_rational::BigRational;

use super::{
    grow::{SCORE, STATES},
    machine::{self, Odds},
};

const SCHEMA: &str = "world desk
tick_rate 10
enum Blow { jab, hook, kick }
goal yes
instant whole(value: int)
instant share(value: percent)
";

pub(super) struct Reader {
    schema: Schema,
    /// The longest name first, so that no name is replaced inside another.
    values: Vec<(String, String)>,
    truths: HashMap<String, bool>,
}

impl Reader {
    pub(super) fn new() -> Reader {
        Reader {
            schema: parse_schema("desk.schema", SCHEMA).unwrap(),
            values: Vec::new(),
            truths: HashMap::new(),
        }
    }

    /// `words` must give a value to everything that the map names.
    pub(super) fn move_to(&mut self, words: &[String]) {
        let pairs = words.iter().map(|word| word.split_once('=').unwrap());
        self.values =
            pairs.map(|(key, value)| (key.into(), value.replace("never", "2147483647f"))).collect();
        self.values.sort_by_key(|(key, _)| std::cmp::Reverse(key.len()));
    }

    pub(super) fn is_in(&mut self, cell: &Cell) -> bool {
        cell.when.iter().all(|clause| {
            let text = self.filled(&as_condition(clause));
            if !self.truths.contains_key(&text) {
                self.truths.insert(text.clone(), self.odds_that(&text) == ratio(1, 1));
            }
            self.truths[&text]
        })
    }

    /// `None` if a formula names a roll twice, which the language cannot say.
    pub(super) fn odds(&self, cell: &Cell) -> Option<Odds> {
        let mut odds = Odds::new();
        for outcome in &cell.outcomes {
            let weight = match &outcome.weight {
                Some(formula) => self.formula(&self.filled(formula))?,
                None => outcome.exact.as_ref()?.parse().ok()?,
            };
            odds.insert(outcome.name.clone(), weight);
        }
        odds.retain(|_, weight| *weight != ratio(0, 1));
        let total: BigRational = odds.values().sum();
        odds.values_mut().for_each(|weight| *weight /= &total);
        Some(odds)
    }

    fn filled(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for index in ["0", "1", "2"] {
            let body =
                SCORE.split_once(" = ").unwrap().1.trim().replace("(i)", &format!("({index})"));
            text = text.replace(&format!("score({index})"), &format!("({body})"));
        }
        for (key, value) in &self.values {
            let value = if key == "doing" { format!("on_{value}") } else { format!("({value})") };
            text = text.replace(key, &value);
        }
        // An arm that is out of the running has the least value of all, which cannot be written.
        text.replace("-2147483.648m", "-2147483.647m")
    }

    fn formula(&self, text: &str) -> Option<BigRational> {
        if text.starts_with("if ") {
            return Some(self.value(text));
        }
        if let parts @ [_, _, ..] = &split(text, " + ")[..] {
            return parts.iter().map(|part| self.formula(part)).sum();
        }
        if let parts @ [_, _, ..] = &split(text, " * ")[..] {
            return parts.iter().map(|part| self.formula(part)).product();
        }
        if let [drawn, total] = split(text, " / ")[..] {
            let total = self.value(total);
            return Some(if total == ratio(0, 1) { total } else { self.value(drawn) / total });
        }
        match text.strip_prefix("odds") {
            Some(condition)
                if condition.matches("random").count() > 1 || condition.contains("best(") =>
            {
                None
            }
            Some(condition) => Some(self.odds_that(condition)),
            None => Some(text.parse().unwrap_or_else(|_| self.value(text))),
        }
    }

    fn compile(&self, plan: &str) -> Result<duelist_lang::Program, duelist_lang::Diagnostics> {
        let doing = "on_nothing, on_jab, on_hook, on_kick, on_wait, on_walk";
        let enums = format!(
            "enum Stance {{ low, high, wide }}\nenum Doing {{ {doing} }}\nenum Phase {{ {} }}",
            STATES.join(", ")
        );
        Script::parse("desk.brain", &format!("world desk\n{enums}\nplan {{ {plan} }}"))?
            .compile(&self.schema, &Settings::new())
    }

    fn odds_that(&self, condition: &str) -> BigRational {
        let mut condition = condition.to_owned();
        for goal in ["nothing", "jab", "hook", "kick", "wait", "walk"] {
            for doing in ["nothing", "jab", "hook", "kick", "wait", "walk"] {
                for sign in ["==", "!="] {
                    condition = condition.replace(
                        &format!("on_{doing} {sign} {goal}"),
                        &format!("on_{doing} {sign} on_{goal}"),
                    );
                }
            }
        }
        let program = self
            .compile(&format!("if {condition} {{ queue yes }}"))
            .unwrap_or_else(|errors| panic!("{errors}"));
        let odds = machine::odds(&program, &[], None, |played| played.name(false, false)).unwrap();
        odds.get("yes").cloned().unwrap_or_default()
    }

    fn value(&self, text: &str) -> BigRational {
        let text = text.replace("== jab", "== Blow.jab");
        let whole = self.compile(&format!("do whole({text})")).map(|program| (program, 1));
        let share =
            |_| self.compile(&format!("do share({text})")).map(|program| (program, CERTAIN));
        let (program, scale) = whole.or_else(share).unwrap_or_else(|errors| panic!("{errors}"));
        let mut orders = Orders::new();
        let dice = &mut SeededDice::new(0, 0);
        program
            .think(&mut program.new_mind(), &View::new(&[]), dice, &mut (), &mut orders)
            .unwrap();
        let [Order::Do(goal)] = orders[..] else { panic!("{orders:?}") };
        ratio(goal.args[0], scale)
    }
}

fn ratio(part: i32, whole: i32) -> BigRational {
    BigRational::new(part.into(), whole.into())
}

/// `gap > 2m and <= 5m` and `stance is low or high` name their key once, and a brain must each time.
fn as_condition(Clause { key, text, stretches, .. }: &Clause) -> String {
    let rest = text.strip_prefix(key.as_str()).unwrap_or_default();
    if !stretches.is_empty() {
        return format!(
            "{key}{}",
            rest.replace(" and ", &format!(" and {key} ")).replace(" or ", &format!(" or {key} "))
        );
    }
    match rest.strip_prefix(" is ") {
        Some(members) => {
            let (negation, members) =
                members.strip_prefix("not ").map_or(("", members), |it| ("not ", it));
            format!("{negation}({key} == {})", members.replace(" or ", &format!(" or {key} == ")))
        }
        None => text.clone(),
    }
}

/// The parts between the separators that are outside all brackets.
fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let is_outside = |at: usize| text[..at].matches('(').count() == text[..at].matches(')').count();
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, _) in text.match_indices(separator).filter(|(at, _)| is_outside(*at)) {
        parts.push(&text[start..at]);
        start = at + separator.len();
    }
    parts.push(&text[start..]);
    parts
}
