//! Compares what two programs do with each event.

use duelist_core::{Event, EventId, Schema, Type, Value};
use duelist_lang::symbolic::Term;
use indexmap::IndexSet;

use super::{Comparer, Turn};
use crate::odds::symbolic::turn::{Occasion, Start};

/// With more events than this that are handled, their pairs are not compared.
const MAX_PAIRED: usize = 40;

/// An event by name, with the name of the member that it carries.
type Named = (String, Option<String>);

impl Comparer<'_> {
    pub(super) fn compare_events(&mut self) {
        let asked = self.space.sides[0].setup;
        let schemas = [0, 1].map(|side| self.space.sides[side].setup.program.schema());
        let events: IndexSet<_> = match asked.event {
            Some(event) => IndexSet::from([name_of(schemas[0], event)]),
            None => schemas.into_iter().flat_map(every_event).collect(),
        };
        let mut handled = Vec::new();
        for event in events {
            let Some(turn) = self.event_turn(&event) else { continue };
            let is_handled =
                |side| self.space.run(side, &turn.occasions[side]).turn.is_handled != Term::FALSE;
            if (0..2).any(is_handled) {
                self.compare_turn(&turn, Term::FALSE);
                handled.push(turn);
            }
        }
        if asked.event.is_none() && self.found.same() == Some(true) {
            self.compare_pairs(&handled);
        }
    }

    /// `None` if only one of the brains can be told of the event.
    fn event_turn(&mut self, event: &Named) -> Option<Turn> {
        let (name, member) = event;
        let on = member.as_ref().map_or(name.clone(), |member| format!("{name}({member})"));
        let setups = [0, 1].map(|side| self.space.sides[side].setup);
        let [Some(first), Some(second)] = setups.map(|setup| find(setup.program.schema(), event))
        else {
            if setups.iter().any(|it| {
                find(it.program.schema(), event).is_some_and(|e| it.program.may_handle(e))
            }) {
                self.undecided(Some(on), "", "only one of the two has this event");
            }
            return None;
        };
        let quantity =
            self.space.schema.events()[first.id.index()].carries.filter(|_| member.is_none());
        let is_given = setups[0].event.is_some() && !setups[0].is_carried_open;
        let carried = quantity.filter(|_| !is_given).map(|ty| self.space.carried(ty));
        let events =
            if is_given { setups.map(|it| it.event.unwrap_or(first)) } else { [first, second] };
        let occasions = events.map(|event| {
            let value = carried.unwrap_or_else(|| self.space.terms.constant(event.value));
            Occasion {
                start: Start::AnyGoal,
                committed: true,
                events: vec![(event.id, value)],
                ..Occasion::default()
            }
        });
        let on = if is_given { self.space.schema.show_event(events[0]) } else { on };
        Some(Turn {
            occasions,
            on: Some(on),
            carried,
            words: self.space.past_first_turn(),
            ..Turn::default()
        })
    }

    /// Events that come on one turn are handled in the order of their handlers. If that order has
    /// changed, each two of them must give the same in both brains.
    fn compare_pairs(&mut self, handled: &[Turn]) {
        let [first, second] =
            [0, 1].map(|side| self.space.sides[side].setup.program.handler_order());
        if first == second {
            return;
        }
        if handled.len() > MAX_PAIRED {
            return self.undecided(
                None,
                "several events come on one turn",
                "their handlers are in another order",
            );
        }
        for (at, one) in handled.iter().enumerate() {
            for other in &handled[..at] {
                let occasions = [0, 1].map(|side| Occasion {
                    events: [other, one].map(|turn| turn.occasions[side].events[0]).to_vec(),
                    ..one.occasions[side].clone()
                });
                if !self.agree_on(&Turn { occasions, ..Turn::default() }) {
                    let when = format!(
                        "{} comes on the same turn",
                        other.on.as_deref().unwrap_or_default()
                    );
                    self.undecided(
                        one.on.clone(),
                        &when,
                        "their handlers run in another order, and that may matter",
                    );
                }
            }
        }
    }
}

fn every_event(schema: &Schema) -> Vec<Named> {
    let kinds = schema.events().iter();
    let named = kinds.flat_map(|kind| match kind.carries {
        Some(ty @ Type::Enum(_)) => {
            schema.choices(ty).into_iter().map(|member| (kind.name.clone(), Some(member))).collect()
        }
        _ => vec![(kind.name.clone(), None)],
    });
    named.collect()
}

fn name_of(schema: &Schema, event: Event) -> Named {
    let kind = &schema.events()[event.id.index()];
    let of = kind.carries.filter(|ty| matches!(ty, Type::Enum(_)));
    (kind.name.clone(), of.map(|ty| schema.show(ty, event.value)))
}

fn find(schema: &Schema, (name, member): &Named) -> Option<Event> {
    let id: EventId = schema.event(name)?;
    let value: Value = match (schema.events()[id.index()].carries, member) {
        (Some(Type::Enum(of)), Some(member)) => schema.enums()[of.index()].find(member)?,
        (Some(Type::Enum(_)), None) | (_, Some(_)) => return None,
        _ => 0,
    };
    Some(Event { id, value })
}
