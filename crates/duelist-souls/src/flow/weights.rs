//! Notes what a script writes to the numbered slots of tables, any of which may reach a draw.

use super::{
    draw::MAX_SLOTS,
    machine::Machine,
    menu::Cooldown,
    origin::Origin,
    story::{Event, Weight},
    tables::{Key, TableId},
    value::{Atom, Value},
};
use crate::syntax::{Expr, Span};

/// The statements that wrote to one table.
#[derive(Clone, Default)]
pub(super) struct Writes {
    /// Those that may have written a weight above 0.
    pub weights: Vec<(u16, Span)>,
    pub acts: Vec<(u16, Span)>,
    pub cooldowns: Vec<Cooldown>,
}

pub(super) fn slot_of(key: &Value) -> Option<u16> {
    let Key::Index(index) = Key::of(key)? else { return None };
    index.try_into().ok()
}

impl<'a> Machine<'a> {
    /// Called before `table[key] = value`, where `from` gave the value.
    pub(super) fn note_write(
        &mut self,
        stmt: Span,
        (tables, key): (&Value<'a>, &Value<'a>),
        value: &Value<'a>,
        from: Option<&'a Expr>,
    ) {
        if !self.context.is_live || key.as_text().is_some() {
            return;
        }
        let (Some(table), Some(slot)) = (tables.as_table(), slot_of(key)) else {
            return self.note_blind_write(tables);
        };
        let value = self.store.plain(value).clone();
        let at = if self.in_script() { Some(stmt) } else { self.context.calls.last().copied() };
        let at = at.unwrap_or_default();
        if value.atoms().any(|atom| matches!(atom, Atom::Closure(_))) {
            return self.record.writes.entry(table).or_default().acts.push((slot, at));
        }
        let origin = from.and_then(|from| self.origin(from));
        let cooldown = origin.as_ref().and_then(|it| self.note_cooldown(table, slot, it));
        let weight = origin.map_or_else(|| weight_of(&value), |it| self.weight_from(table, &it));
        let was_weighted = self.field(table, Key::Index(slot.into())).may_be_positive();
        let is_own_cooldown = cooldown.is_some() && weight == Weight::Of(slot);
        if value.may_be_positive() && !is_own_cooldown {
            self.record.writes.entry(table).or_default().weights.push((slot, at));
        }
        if value.may_be_positive() || was_weighted {
            self.store.tell(Event::Wrote { table, slot: Some(slot), weight, cooldown, at });
        }
    }

    pub(super) fn note_blind_write(&mut self, tables: &Value<'a>) {
        let slot = None;
        let weight = Weight::Open;
        let cooldown = None;
        let at = Span::default();
        for atom in tables.atoms() {
            if let Atom::Table(table) = atom {
                self.store.tell(Event::Wrote { table, slot, weight, cooldown, at });
            }
        }
    }

    /// Notes the numbers in a table constructor.
    pub(super) fn note_literal_weights(&mut self, table: TableId, at: Span) {
        let fields = self.table(table).fields.iter().filter(|_| self.in_script());
        let items = fields
            .take(MAX_SLOTS as usize)
            .map(|(key, &cell)| (key.value(), self.store.get(cell).clone()));
        for (key, value) in items.collect::<Vec<_>>() {
            self.note_write(at, (&Atom::Table(table).into(), &key), &value, None);
        }
    }

    /// Gives its position among the table's cooldowns.
    fn note_cooldown(&mut self, table: TableId, writes: u16, origin: &Origin) -> Option<usize> {
        let cooldown =
            Cooldown { writes, reads: origin.slot_in(table), ..origin.cooldown.clone()? };
        let cooldowns = &mut self.record.writes.entry(table).or_default().cooldowns;
        cooldowns.push(cooldown);
        Some(cooldowns.len() - 1)
    }

    /// A copy of a slot stands for it only until the slot changes.
    fn weight_from(&mut self, table: TableId, origin: &Origin<'a>) -> Weight {
        let is_unchanged = |slot: &u16| {
            let now = self.field(table, Key::Index((*slot).into()));
            *self.store.plain(&now) == origin.weight
        };
        origin.slot_in(table).filter(is_unchanged).map_or(weight_of(&origin.weight), Weight::Of)
    }
}

fn weight_of(value: &Value) -> Weight {
    match value.may_be_positive() {
        true => value.as_number().map_or(Weight::Open, Weight::Fixed),
        false => Weight::Fixed(0.0),
    }
}
