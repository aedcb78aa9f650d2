//! What a scenario had to assume because its table did not say, and the words for it.

use duelist_core::{Role, Schema, Type};

use super::{senses::CROSSING_SECONDS, values::Interval};

/// The most names that one line lists.
const MAX_LISTED: usize = 40;

const WIDTH: usize = 100;

/// What one fighter's table leaves out.
#[derive(Clone, Debug, Default)]
pub(super) struct Assumed {
    /// The length of a fight, as it would be written.
    pub length: Option<String>,
    /// The goals with no `takes`.
    pub goals: Vec<String>,
    /// The senses that wander over their declared ranges.
    pub wandering: Vec<AssumedSense>,
    /// The senses that keep their defaults.
    pub still: Vec<AssumedSense>,
    /// The senses with `wanders` and no `speed`.
    pub speeds: Vec<String>,
    /// The senses with `chance` and no `every`.
    pub redrawn: Vec<String>,
    /// The events with `every` and no `value`, each with the values that it carries.
    pub carried: Vec<String>,
    /// The events that never come.
    pub absent: Vec<String>,
    /// The events whose `every` is longer than a fight.
    pub late: Vec<String>,
}

/// A sense that the table says nothing of.
#[derive(Clone, Debug)]
pub(super) struct AssumedSense {
    /// Its position among the schema's senses.
    pub position: usize,
    /// The table has some of its elements, and this is about the others.
    pub is_partly_given: bool,
}

impl Assumed {
    /// A paragraph, with a line for each kind of assumption.
    pub(super) fn describe(&self, role: &Role) -> String {
        let schema = &role.schema;
        let mut lines = Vec::new();
        lines.extend(self.length.as_ref().map(|length| format!("A fight lasts {length}.")));
        lines.extend(self.describe_goals(schema));
        lines.extend(self.describe_senses(schema));
        lines.extend(self.describe_events());
        let opening = format!("{} plays in a scenario, not in its game.", role.name);
        if lines.is_empty() {
            return opening;
        }
        let lines = lines.iter().map(|line| wrapped(line));
        format!(
            "{opening} This is assumed, until `[scenario]` says otherwise:{}",
            String::from_iter(lines)
        )
    }

    fn describe_goals(&self, schema: &Schema) -> Option<String> {
        const TIME: &str = "1s, or the time that the brain gives it with `for`";
        let all = schema.actions().iter().filter(|action| !action.instant).count();
        match self.goals.len() {
            0 => None,
            count if count == all => Some(format!("Each goal takes {TIME}.")),
            _ => Some(format!("Each of these goals takes {TIME}: {}.", list(&self.goals))),
        }
    }

    fn describe_senses(&self, schema: &Schema) -> Vec<String> {
        let crossing = format!("at a speed that crosses the range in {CROSSING_SECONDS}s");
        let mut lines = Vec::new();
        if !self.wandering.is_empty() {
            let senses = Vec::from_iter(self.wandering.iter().map(|sense| sense.describe(schema)));
            lines.push(format!("These senses wander, {crossing}: {}.", list(&senses)));
        }
        if !self.speeds.is_empty() {
            lines.push(format!("These senses move {crossing}: {}.", list(&self.speeds)));
        }
        if !self.redrawn.is_empty() {
            lines.push(format!("These senses are drawn afresh every 1s: {}.", list(&self.redrawn)));
        }
        if let Some(example) = self.still_example(schema) {
            let senses = Vec::from_iter(self.still.iter().map(|sense| sense.describe(schema)));
            lines.push(format!(
                "These senses have no range, so they are held still: {}. Move one with `--set {example}`.",
                list(&senses)
            ));
        }
        lines
    }

    /// A setting that moves one of the still senses. A bool that stays false most often stalls a brain.
    fn still_example(&self, schema: &Schema) -> Option<String> {
        let senses = self.still.iter().map(|still| &schema.senses()[still.position]);
        let sense = senses.min_by_key(|sense| (sense.ty != Type::Bool, sense.default != 0))?;
        let name = &sense.name;
        if sense.ty == Type::Bool {
            return Some(format!("scenario.senses.{name}.chance=50%"));
        }
        let range = Interval::new(schema.usual_range(sense.ty)).show(schema, sense.ty);
        Some(format!("scenario.senses.{name}.wanders={range}"))
    }

    fn describe_events(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.carried.is_empty() {
            lines
                .push(format!("These events carry any value in a range: {}.", list(&self.carried)));
        }
        if !self.late.is_empty() {
            let events = list(&self.late);
            lines.push(format!(
                "A fight ends before these events come, so their handlers are not tried: {events}."
            ));
        }
        if let Some(first) = self.absent.first() {
            lines.push(format!(
                "These events never come, so their handlers are not tried: {}. Raise one with \
                 `--set scenario.events.{first}.every=1s..4s`.",
                list(&self.absent)
            ));
        }
        lines
    }
}

impl AssumedSense {
    /// `dx 0m..24m`, or `grounded = true`.
    fn describe(&self, schema: &Schema) -> String {
        let sense = &schema.senses()[self.position];
        let others = if self.is_partly_given { "the rest of " } else { "" };
        let value = match sense.range {
            Some(range) => Interval::new(range).show(schema, sense.ty),
            None => format!("= {}", super::values::show(schema, sense.ty, sense.default)),
        };
        format!("{others}{} {value}", sense.name)
    }
}

fn list(items: &[String]) -> String {
    match items.split_at_checked(MAX_LISTED) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

/// A sentence on indented lines of its own. It breaks only after a comma, a colon or a full stop.
fn wrapped(sentence: &str) -> String {
    let mut text = String::from("\n  ");
    let mut column = 2;
    let mut phrase = String::new();
    let mut words = sentence.split(' ').peekable();
    while let Some(word) = words.next() {
        phrase += word;
        if words.peek().is_some() && !word.ends_with([',', ':', '.']) {
            phrase.push(' ');
            continue;
        }
        if column > 2 && column + 1 + phrase.len() > WIDTH {
            text += "\n    ";
            column = 4;
        } else if column > 2 {
            text.push(' ');
            column += 1;
        }
        column += phrase.len();
        text += &std::mem::take(&mut phrase);
    }
    text
}
