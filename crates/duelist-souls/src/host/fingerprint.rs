//! Writes out all that a character's future depends on, so that two can be compared.

use std::hash::{Hash, Hasher};

use duelist_worlds::TICK_RATE;

use super::{Character, Key, errand::ERRAND_TO_NOWHERE, tree::Goal};
use crate::{
    lazy::Num,
    vm::{GoalId, Handle, Machine},
};

/// A hasher that keeps all that it is given, so that nothing collides.
#[derive(Default)]
pub(crate) struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        duelist_core::Digest::of(self.0.iter().map(|&byte| u64::from(byte)))
    }
}

/// Writes goals by their places in the tree and rolls by the order of meeting them, since their ids
/// grow all through a fight.
pub(super) struct Writer<'a> {
    own: &'a Character,
    goals: Vec<GoalId>,
    rolls: Vec<Num>,
    bytes: Bytes,
}

impl Character {
    /// The parts of a [`Fingerprint`](duelist_core::Fingerprint): the host's and Lua's.
    pub(crate) fn fingerprint(&self, machine: &Machine) -> Option<Vec<Vec<u8>>> {
        let combo = self.combo.as_ref()?;
        let mut memory = Bytes::default();
        let handles = machine.write_memory(&combo.upvalues, &mut memory)?;
        let mut writer = Writer::new(self);
        writer.add((combo.decisions_left, combo.progress.has_stretched_wait));
        writer.tree();
        self.interrupts.write(&mut writer);
        for handle in handles {
            match handle {
                Handle::Ai => writer.add(0_u8),
                Handle::Goal(id) => writer.goal_id(id),
                Handle::Lazy(term) => writer.number(Num::Lazy(term)),
            }
        }
        for (key, value, passed) in self.store.entries() {
            if combo.staging.keys.as_ref().is_none_or(|keys| keys.contains(&key.to_string())) {
                writer.stored(key, value, passed);
            }
        }
        self.terms.hash_orders(&writer.rolls, &mut writer.bytes);
        Some(vec![writer.bytes.0, memory.0])
    }
}

impl<'a> Writer<'a> {
    fn new(own: &'a Character) -> Writer<'a> {
        let mut goals = Vec::from_iter((!own.tree.is_bare()).then(|| own.tree.root()));
        let mut at = 0;
        while let Some(&id) = goals.get(at) {
            goals.extend(&own.tree[id].children);
            at += 1;
        }
        Writer { own, goals, rolls: Vec::new(), bytes: Bytes::default() }
    }

    pub(super) fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.bytes);
    }

    pub(super) fn number(&mut self, number: Num) {
        self.own.terms.hash(number, &mut self.rolls, &mut self.bytes);
    }

    pub(super) fn optional_number(&mut self, number: Option<Num>) {
        self.add(number.is_some());
        self.number(number.unwrap_or_default());
    }

    pub(super) fn goal_id(&mut self, id: GoalId) {
        self.add(self.goals.iter().position(|&own| own == id));
    }

    fn tree(&mut self) {
        let Character { tree, store, .. } = self.own;
        self.add((&tree.initialized, tree.must_replan, tree.is_spent, self.goals.len()));
        self.add(tree.rest_until.saturating_sub(store.clock));
        tree.errand.write(self);
        for at in 0..self.goals.len() {
            self.goal(&tree[self.goals[at]]);
        }
    }

    fn goal(&mut self, goal: &Goal) {
        self.add((goal.kind.to_bits(), goal.children.len(), goal.period));
        self.add([
            goal.is_active,
            goal.is_over,
            goal.has_finished_child,
            goal.timeout_succeeds,
            goal.failure_goes_on,
            goal.hears_interrupts,
        ]);
        self.number(goal.life);
        if self.own.terms.interval(goal.life).1 < 0.0 {
            // With no limit to its life, its age only times its updates and a walk to nowhere.
            self.add((goal.age.min(ERRAND_TO_NOWHERE), goal.period.map(|it| goal.age % it)));
        } else {
            self.add(goal.age);
        }
        self.add((goal.args.len(), goal.deferred.len(), goal.range.is_some()));
        goal.args.iter().for_each(|&arg| self.optional_number(arg));
        for deferred in &goal.deferred {
            self.add((deferred.on_success, deferred.key.to_string()));
            self.number(deferred.value);
        }
        if let Some((slot, low, high)) = goal.range {
            [slot.into(), low, high].into_iter().for_each(|number| self.number(number));
        }
    }

    fn stored(&mut self, key: &Key, value: Num, passed: u32) {
        if let Key::OfGoal(goal, ..) = *key {
            if !self.goals.contains(&GoalId(goal)) {
                return;
            }
            self.goal_id(GoalId(goal));
        }
        self.add(key.to_string());
        let is_timer = matches!(key, Key::Timer(_) | Key::OfGoal(_, true, _));
        let seconds = f64::from(passed) / f64::from(TICK_RATE);
        let has_run_out = is_timer && self.own.terms.interval(value).1 <= seconds;
        self.add(has_run_out);
        if !has_run_out {
            self.number(value);
            self.add((is_timer || matches!(key, Key::Since(_))).then_some(passed));
        }
    }
}
