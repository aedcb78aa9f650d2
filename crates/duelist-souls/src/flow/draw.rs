//! The weighted draw, and the acts that it leads to.

use std::{collections::BTreeMap, mem};

use super::{
    call::ClosureId,
    interval::Interval,
    machine::Machine,
    menu::{Act, Entry, Menu},
    situations::Unfolding,
    tables::{Key, TableId},
    value::{Atom, Value, Values},
};
use crate::{
    inventory::{Draw, Slot},
    syntax::{LocalId, Span, Stmt},
};

/// No draw has more slots.
pub(super) const MAX_SLOTS: f64 = 500.0;

/// The tables that a script hands to a helper such as `Common_Battle_Activate`.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    weights: TableId,
    acts: TableId,
}

impl<'a> Machine<'a> {
    /// Called before each call of a global function.
    pub(super) fn note_helper(&mut self, name: &str, args: &Values<'a>) {
        if name.starts_with("Common_Battle_Activate") || name == "Common_Kengeki_Activate" {
            let tables = args.get(2).as_table().zip(args.get(3).as_table());
            self.offer = tables.map(|(weights, acts)| Offer { weights, acts });
        } else if name == "Duelist_AfterAct" {
            let has_after_act = args.get(1).atoms().any(|atom| matches!(atom, Atom::Closure(_)));
            self.entry().into_iter().for_each(|entry| entry.result_is_compared |= has_after_act);
            self.context.is_after_act = true;
        }
    }

    /// The entry of the act that is running.
    pub(super) fn entry(&mut self) -> Option<&mut Entry> {
        let (menu, slot) = self.context.act.filter(|_| !self.context.is_after_act)?;
        self.record.menus.get_mut(menu)?.entries.get_mut(&slot)
    }

    pub(super) fn slot(&self) -> Option<Slot> {
        let (menu, slot) = self.context.act?;
        Some(self.record.menus.get(menu)?.slot(slot))
    }

    /// Called at each `return`.
    pub(super) fn note_result(&mut self, stmt: Span, result: &Value<'a>) {
        let is_boolean = self.store.plain(result).atoms().any(|it| matches!(it, Atom::Bool(_)));
        let running = self.active.last().map(|id| id.0).filter(|_| is_boolean && self.in_script());
        if let Some(entry) = self.entry()
            && matches!(entry.act, Act::Function { closure, .. } if Some(closure) == running)
        {
            entry.boolean_result.get_or_insert(stmt);
        }
    }

    /// `DrawSlot(ai, weights, count, kind)`
    pub(super) fn draw(&mut self, args: &Values<'a>) -> Value<'a> {
        let count = self.store.plain(&args.get(2)).hull().map_or(0.0, |it| it.high.min(MAX_SLOTS));
        self.store.steps += count as usize;
        let weights = args.get(1);
        let has_weight = |slot: &u16| {
            let weight = self.index(&weights, &Value::number((*slot).into()));
            self.store.plain(&weight).may_be_positive()
        };
        let slots: Vec<u16> = (1..=count as u16).filter(has_weight).collect();
        let draw = match args.get(3).as_text() {
            Some("Act") => Some(Draw::Act),
            Some("Kengeki") => Some(Draw::Kengeki),
            _ => None,
        };
        if let Some(draw) = draw.filter(|_| self.context.is_live) {
            let mut menu = self.menu(draw, &slots);
            for (&slot, entry) in &mut menu.entries {
                entry.is_beyond_the_draw = f64::from(slot) > count;
            }
            self.drawn = Some(self.record.menus.len());
            self.record.menus.push(menu);
        }
        let numbers = slots.into_iter().map(|slot| Atom::Number(Interval::point(slot.into())));
        numbers.chain([Atom::Nil]).collect()
    }

    fn menu(&mut self, draw: Draw, slots: &[u16]) -> Menu {
        let drawable =
            slots.iter().map(|&slot| (slot, Entry { can_be_drawn: true, ..Entry::default() }));
        let entries = BTreeMap::from_iter(drawable);
        let mut menu = Menu { draw, entries, cooldowns: vec![], situations: vec![] };
        if let Some(offer) = self.offer.take() {
            self.add_acts(&mut menu, offer.acts);
            self.add_weights(&mut menu, offer.weights);
        }
        menu
    }

    fn add_acts(&mut self, menu: &mut Menu, acts: TableId) {
        for &(slot, stmt) in self.record.writes.get(&acts).iter().flat_map(|it| &it.acts) {
            self.store.steps += 1;
            menu.entries.entry(slot).or_default().registered_at.get_or_insert(stmt);
        }
        for (&slot, entry) in &mut menu.entries {
            let registered = self.field(acts, Key::Index(slot.into()));
            entry.act = self.act(&registered);
        }
    }

    /// Sees through the closure that `REGIST_FUNC` wraps an act in.
    fn act(&self, registered: &Value<'a>) -> Act {
        let wrapped = |id: ClosureId| {
            let closure = Some(self.closure_at(id)).filter(|it| !self.is_script(it.chunk))?;
            let is_act = |upvalue: &&(LocalId, _)| &*closure.chunk.local(upvalue.0).name == "act";
            Some(self.store.get(closure.upvalues.iter().find(is_act)?.1))
        };
        match *registered {
            Value::One(Atom::Nil) => Act::Missing,
            Value::One(Atom::Closure(id)) => match *wrapped(id).unwrap_or(registered) {
                Value::One(Atom::Closure(id)) if self.is_script(self.closure_at(id).chunk) => {
                    let function = self.closure_at(id).function;
                    Act::Function { closure: id.0, function, is_called: false }
                }
                _ => Act::Unknown,
            },
            _ => Act::Unknown,
        }
    }

    fn add_weights(&mut self, menu: &mut Menu, weights: TableId) {
        let writes = self.record.writes.get(&weights).cloned().unwrap_or_default();
        self.store.steps += writes.weights.len() + writes.cooldowns.len();
        for (slot, stmt) in writes.weights {
            self.record.inventory.weights.push((menu.slot(slot), stmt));
            menu.entries.entry(slot).or_default().weighted_at.get_or_insert(stmt);
        }
        for (&slot, entry) in &mut menu.entries {
            let weight = self.field(weights, Key::Index(slot.into()));
            entry.is_weight_open =
                self.store.plain(&weight).intervals().any(|it| it.high.is_infinite());
        }
        menu.cooldowns = writes.cooldowns;
        let table = self.table(weights);
        // The story tells all about a table only if this callback made it, and kept it in sight.
        if self.store.get(table.rest).is_never() && table.rest >= self.dawn {
            let mut unfolding = Unfolding::new(&self.store, weights, table.prologue);
            menu.situations = unfolding.situations();
            let loners = unfolding.loners();
            menu.entries.iter_mut().for_each(|(slot, it)| it.stands_alone = loners.contains(slot));
            self.store.steps += unfolding.steps;
        }
    }

    /// Runs what follows `local slot = DrawSlot(...)` once for each slot, and once for none.
    pub(super) fn run_each_slot(&mut self, menu: usize, local: LocalId, rest: &'a [Stmt]) -> bool {
        let mark = self.store.mark();
        let cell = self.local(local);
        let drawable = self.record.menus[menu].entries.iter().filter(|(_, it)| it.can_be_drawn);
        let slots: Vec<_> = drawable.map(|(&slot, _)| Some(slot)).chain([None]).collect();
        let mut paths = vec![];
        for slot in slots {
            let outer = mem::replace(&mut self.context.act, slot.map(|slot| (menu, slot)));
            self.store.set(cell, slot.map_or(Value::NIL, |slot| Value::number(slot.into())));
            paths.extend(self.run(rest).then(|| self.store.since(mark)));
            self.store.undo(mark);
            self.context.act = outer;
        }
        self.store.rejoin(mark, paths)
    }
}
