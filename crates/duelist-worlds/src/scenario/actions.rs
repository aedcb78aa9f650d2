//! Reads how each goal goes, and what each action does to the senses.

use std::{collections::BTreeMap, ops::Range};

use duelist_core::{ActionId, ActionRules, Course, Schema, Value};
use indexmap::IndexMap;

use super::{
    motion::Motion,
    names::SenseNames,
    table::{GoalTable, Table, Tree},
    values::{self, Interval},
};
use crate::Flaws;

/// What a scenario says of one action.
#[derive(Clone, Debug, Default)]
pub(super) struct ActionRule {
    /// In frames. With none, a goal takes the time that its brain gives it with `for`, or else a second.
    pub takes: Option<Interval>,
    /// The odds that a goal ends in failure.
    pub fails: Value,
    pub committed: bool,
    /// Places among the values of the senses, each with the value that the action gives them.
    pub sets: Vec<(Range<usize>, Value)>,
}

impl ActionRule {
    pub(super) fn for_bench(&self) -> ActionRules {
        let takes = self.takes.map(|takes| takes.low..=takes.high);
        let sets = self.sets.iter();
        let sets = sets.flat_map(|(words, value)| words.clone().map(|word| (word, *value)));
        ActionRules {
            course: Course::Timed { takes, fails: self.fails, commits: self.committed },
            sets: sets.collect(),
        }
    }
}

/// Reads the `goals` and `instants` of one fighter's table.
pub(super) struct ActionReader<'a> {
    schema: &'a Schema,
    ids: BTreeMap<&'a str, ActionId>,
    senses: &'a SenseNames<'a>,
    motions: &'a [Motion],
}

impl<'a> ActionReader<'a> {
    pub(super) fn new(
        schema: &'a Schema,
        senses: &'a SenseNames<'a>,
        motions: &'a [Motion],
    ) -> ActionReader<'a> {
        let names = schema.actions().iter().map(|action| action.name.as_str());
        ActionReader { schema, ids: names.zip((0..).map(ActionId)).collect(), senses, motions }
    }

    /// A rule for each action, by its id.
    pub(super) fn rules(&self, table: &'a Table, flaws: &mut Flaws<'_>) -> Vec<ActionRule> {
        let mut rules = vec![ActionRule::default(); self.schema.actions().len()];
        for (name, goal) in &table.goals {
            let flaws = &mut flaws.along(&["goals", name]);
            if let Some(id) = self.find(name, false, flaws) {
                self.read_goal(goal, &mut rules[id.index()], flaws);
            }
        }
        for (name, instant) in &table.instants {
            let flaws = &mut flaws.along(&["instants", name]);
            if let Some(id) = self.find(name, true, flaws) {
                rules[id.index()].sets = self.sets(&instant.sets, &mut flaws.at("sets"));
            }
        }
        rules
    }

    /// The action with this name or numeric id, which must be of the right kind.
    fn find(&self, name: &str, instant: bool, flaws: &mut Flaws<'_>) -> Option<ActionId> {
        let actions = self.schema.actions();
        match self.ids.get(name).copied().or_else(|| self.schema.action(name)) {
            Some(id) if actions[id.index()].instant == instant => return Some(id),
            Some(_) if instant => flaws.add(format!("`{name}` is a goal"), "put it under `goals`"),
            Some(_) => flaws.add(
                format!("`{name}` is an instant action, which takes no time and cannot fail"),
                "what it sets goes under `instants`",
            ),
            None => {
                let known = actions.iter().filter(|action| action.instant == instant);
                let kind = if instant { "instant action" } else { "goal" };
                flaws.unknown(kind, name, known.map(|action| &action.name));
            }
        }
        None
    }

    /// A move can have an entry under its name and another under its id, so each key is laid over `rule`.
    fn read_goal(&self, goal: &'a GoalTable, rule: &mut ActionRule, flaws: &mut Flaws<'_>) {
        if let Some(takes) = &goal.takes {
            rule.takes = values::times(self.schema, &takes.0, &mut flaws.at("takes"));
        }
        if let Some(fails) = &goal.fails {
            rule.fails = values::chance(self.schema, &fails.0, &mut flaws.at("fails")).unwrap_or(0);
        }
        if let Some(committed) = goal.committed {
            rule.committed = committed;
        }
        rule.sets.extend(self.sets(&goal.sets, &mut flaws.at("sets")));
    }

    fn sets(
        &self,
        table: &'a IndexMap<String, Tree>,
        flaws: &mut Flaws<'_>,
    ) -> Vec<(Range<usize>, Value)> {
        let mut sets = Vec::new();
        for setting in self.senses.settings(table, flaws) {
            let flaws = &mut flaws.along(&setting.path);
            let sense = setting.target.sense;
            let words = setting.target.words;
            if setting.key.is_some() {
                flaws
                    .plain(format!("an action sets `{}` to one value, not to a table", sense.name));
            } else if setting.text.trim_start().starts_with('+') {
                let message = format!("an action sets `{}`, and cannot add to it", sense.name);
                flaws.add(message, "write the value that it has afterwards, with no `+`");
            } else if self.motions[words.clone()].iter().any(|it| matches!(it, Motion::Ramp { .. }))
            {
                flaws.add(
                    format!(
                        "`{}` follows its `from` and `to`, so no action can set it",
                        sense.name
                    ),
                    "give the sense one value, or let it wander",
                );
            } else if let Some(value) = values::value(self.schema, sense.ty, setting.text, flaws) {
                sets.push((words, value));
            }
        }
        sets
    }
}
