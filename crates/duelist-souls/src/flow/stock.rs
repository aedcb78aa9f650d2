//! Completes the inventory when the interpreter has finished.

use std::{collections::BTreeSet, mem};

use super::{
    call::ClosureId,
    machine::Machine,
    menu::Act,
    tables::{Key, TableId},
};
use crate::{
    inventory::{AnimationKind, Draw, EffectUse, Inventory, Slot, What},
    syntax::{ExprKind, Name, Node},
};

/// A number below this is a percentage, a distance or a time, and no id.
const LEAST_ID: f64 = 361.0;

/// What scripts write for a distance without limit.
const FAR: [f64; 3] = [999.0, 9999.0, 99999.0];

/// The most animations or effects that are guessed at.
const MAX_GUESSES: usize = 2000;

/// How many ids in a row are guessed for a number plus something unknown.
const RUN: u32 = 10;

/// The most callbacks and acts that guessed animations are put down to.
const MAX_USERS: usize = 99;

impl Machine<'_> {
    pub(super) fn take_stock(&mut self, is_whole: bool) -> Inventory {
        let mut inventory = mem::take(&mut self.record.inventory);
        self.add_slots(&mut inventory);
        if !is_whole {
            self.record.open_plays.push((AnimationKind::Attack, "Activate".into()));
            self.record.open_effects = Some(EffectUse { own: true, rival: true, observed: true });
            let slots =
                |draw| (1..=self.scope.game.act_slots()).map(move |number| Slot { draw, number });
            for slot in [Draw::Act, Draw::Kengeki].into_iter().flat_map(slots) {
                inventory.slots.entry(slot).or_default();
            }
        }
        self.add_guesses(&mut inventory);
        for list in [&mut inventory.weights, &mut inventory.cooldowns] {
            list.sort_unstable();
            list.dedup();
        }
        inventory.deeds.sort_by(|a, b| {
            (a.root, a.slot, &a.calls, id(a.what)).cmp(&(b.root, b.slot, &b.calls, id(b.what)))
        });
        inventory.deeds.dedup();
        inventory
    }

    fn add_slots(&mut self, inventory: &mut Inventory) {
        let mut menus = mem::take(&mut self.record.menus);
        for menu in &mut menus {
            let slot = |number| Slot { draw: menu.draw, number };
            inventory.cooldowns.extend(menu.cooldowns.iter().map(|it| (slot(it.writes), it.call)));
            for (&number, entry) in &mut menu.entries {
                if let Act::Function { closure, is_called, .. } = &mut entry.act {
                    *is_called = self.closure_at(ClosureId(*closure)).is_called;
                }
                if entry.can_be_drawn {
                    let place = inventory.slots.entry(slot(number)).or_default();
                    *place = place.or(entry.registered_at).or(entry.weighted_at);
                }
            }
        }
        self.record.menus = menus;
    }

    /// An id that could not be bounded may be any number in the file that looks like one, or follow
    /// closely on one that something is added to.
    fn add_guesses(&mut self, inventory: &mut Inventory) {
        if !self.record.plays_any() && self.record.open_effects.is_none() {
            return;
        }
        let literals = self.plausible_ids();
        let but = |is_taken: &dyn Fn(&u32) -> bool| -> Vec<u32> {
            literals.iter().copied().filter(|id| !is_taken(id)).take(MAX_GUESSES).collect()
        };
        let animations = but(&|id| inventory.effects.contains_key(id));
        let effects = but(&|id| inventory.animations.contains_key(id));
        let plays = &mut self.record.open_plays;
        plays.sort_by(|one, other| one.1.cmp(&other.1));
        plays.dedup();
        for (kind, user) in plays.iter().take(MAX_USERS) {
            for &id in &animations {
                let kind = inventory.animations.get(&id).map_or(*kind, |known| known.kind);
                inventory.add_animation(id, kind, user);
            }
        }
        for (usage, id) in
            self.record.open_effects.iter().flat_map(|&it| effects.iter().map(move |&id| (it, id)))
        {
            inventory.effects.entry(id).or_default().add(usage);
        }
    }

    fn plausible_ids(&self) -> BTreeSet<u32> {
        let mut ids = BTreeSet::new();
        self.script.each(|node| {
            let Node::Expr(expr) = node else { return };
            let number = match &expr.kind {
                ExprKind::Number(number) => Some(*number).filter(|&it| it >= LEAST_ID),
                ExprKind::Name(Name::Global(name)) if name.starts_with("NPC_ATK_") => {
                    self.scope.constant(name)
                }
                _ => None,
            };
            ids.extend(number.filter(is_id).map(|id| id as u32));
        });
        let bases = self.record.bases.iter().filter(|base| ids.contains(base));
        let runs = Vec::from_iter(bases.flat_map(|&base| base..base.saturating_add(RUN)));
        ids.extend(runs);
        &ids - &self.goal_ids()
    }

    fn goal_ids(&self) -> BTreeSet<u32> {
        let globals = &self.table(TableId::GLOBALS).fields;
        let named = globals.range(Key::Text("GOAL_")..Key::Text("GOAL`"));
        let named = named.map(|(_, &cell)| self.store.get(cell).clone());
        let ids = named.chain(self.goals.iter().map(|goal| goal.id.into()));
        ids.filter_map(|id| Some(id.as_number()? as u32)).collect()
    }
}

fn is_id(number: &f64) -> bool {
    *number >= 1.0 && number.fract() == 0.0 && !FAR.contains(number)
}

fn id(what: What) -> Option<u32> {
    match what {
        What::Queues(_, animation) => animation,
        What::Observes(effect) | What::Handles(effect) => Some(effect),
    }
}
