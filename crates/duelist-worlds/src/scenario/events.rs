//! Reads when each event comes.

use std::collections::BTreeMap;

use duelist_core::{EventId, EventKind, Frames, Schema};
use indexmap::IndexMap;

use super::{
    assumption::Assumed,
    table::EventTable,
    values::{self, Interval},
};
use crate::Flaws;

/// What a scenario says of one event.
#[derive(Clone, Copy, Debug)]
pub(super) struct EventRule {
    pub id: EventId,
    /// The frames before the first, and from each to the next.
    pub every: Interval,
    pub value: Interval,
}

/// A rule for each event that comes, in the order of the schema.
pub(super) fn read(
    schema: &Schema,
    table: &IndexMap<String, EventTable>,
    length: Frames,
    assumed: &mut Assumed,
    flaws: &mut Flaws<'_>,
) -> Vec<EventRule> {
    let mut unclaimed = BTreeMap::from_iter(table);
    let mut rules = Vec::new();
    for (id, kind) in (0..).map(EventId).zip(schema.events()) {
        let Some(entry) = unclaimed.remove(&kind.name) else {
            assumed.absent.push(kind.name.clone());
            continue;
        };
        let flaws = &mut flaws.at(&kind.name);
        let every = values::times(schema, &entry.every.0, &mut flaws.at("every"));
        let value = carried(schema, kind, entry, assumed, flaws);
        if let (Some(every), Some(value)) = (every, value) {
            if i64::from(every.low) >= i64::from(length.0) {
                assumed.late.push(kind.name.clone());
            }
            rules.push(EventRule { id, every, value });
        }
    }
    for name in unclaimed.into_keys() {
        flaws.at(name).unknown("event", name, schema.events().iter().map(|kind| &kind.name));
    }
    rules
}

/// The values that an event can carry.
fn carried(
    schema: &Schema,
    kind: &EventKind,
    entry: &EventTable,
    assumed: &mut Assumed,
    flaws: &mut Flaws<'_>,
) -> Option<Interval> {
    let name = &kind.name;
    match (kind.carries, &entry.value) {
        (None, None) => Some(Interval::new((0, 0))),
        (None, Some(_)) => {
            flaws.at("value").add(format!("`{name}` carries no value"), "remove `value`");
            None
        }
        (Some(ty), _) if schema.bound(ty) == Some(0) => {
            flaws.plain(format!("`{name}` cannot come: its enum has no member for it to carry"));
            None
        }
        (Some(ty), Some(value)) => values::interval(schema, ty, &value.0, &mut flaws.at("value")),
        (Some(ty), None) => {
            let usual = Interval::new(schema.usual_range(ty));
            assumed.carried.push(format!("{name} {}", usual.show(schema, ty)));
            Some(usual)
        }
    }
}
