//! The steps of an exploit's patterns, in a world that has not chosen its own.

use duelist_core::{Schema, Type, Value};
use duelist_lab::{Blank, Step};
use duelist_lang::{Script, Settings};

/// The longest that a step with a time limit lasts.
const LONGEST_SECONDS: u32 = 3;

/// Whether a brain can hold `statement`. An action that has a keyword for a name cannot be ordered by it.
pub fn can_order(schema: &Schema, statement: &str) -> bool {
    let source = format!("world {}\nplan {{ {statement} }}", schema.world());
    Script::parse("", &source).and_then(|script| script.compile(schema, &Settings::new())).is_ok()
}

/// Every action that needs no arguments. A schema does not say which do harm, so all count as attacks.
pub(super) fn of_schema(schema: &Schema) -> Vec<Step> {
    let longest = LONGEST_SECONDS.saturating_mul(schema.tick_rate());
    let lengths = 1..=Value::try_from(longest).unwrap_or(Value::MAX);
    let mut steps = Vec::new();
    for action in schema.actions() {
        let name = &action.name;
        let statement = format!("{} {name}", if action.instant { "do" } else { "try" });
        if !can_order(schema, &statement) {
            continue;
        }
        steps.push(Step::fixed(&statement, name).attack());
        if !action.instant {
            let name = name.clone();
            steps.push(Step::new(
                [Blank::quantity(Type::Time, lengths.clone(), 1)],
                move |[time]| format!("{statement} for {time}"),
                move |[time]| format!("{name} for {time}"),
            ));
        }
    }
    steps
}
