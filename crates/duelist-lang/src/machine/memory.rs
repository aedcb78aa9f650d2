//! Saves a mind by name, and brings one back.

use std::collections::{BTreeMap, HashSet};

use duelist_core::{
    Brain, Forgotten, Frames, Goal, Index, MAX_ARGS, Memory, MemoryError, Orders, Pending,
    Remember, SavedGoal, Type, Value,
};

use crate::{
    Mind, Program,
    compile::Layout,
    ir::{ArmClock, Role},
    op::Slot,
};

impl Remember for Program {
    fn save(&self, mind: &Mind) -> Memory {
        let words = &mind.words;
        let schema = &self.schema;
        let queue = self.layout.queue;
        let goals = &words[Slot::QUEUE.index()..];
        let mut memory = Memory::new();
        memory.begun = words[Slot::BEGUN.index()] != 0;
        memory.state = self.state(mind).map(|state| self.states[state.index()].clone());
        let shown =
            self.cells().map(|(name, ty, slot)| (name, schema.show(ty, words[slot.index()])));
        memory.variables = shown.collect();
        for (action, slot) in schema.actions().iter().zip(&self.layout.since) {
            if let Some(passed) = slot.map(|slot| words[slot.index()]).filter(|&t| t != Value::MAX)
            {
                memory.since.insert(action.name.clone(), Frames(passed as u32));
            }
        }
        // An arm's clock is saved even if it has never run, to tell it from one that is new.
        for (clock, slot) in self.arm_clocks() {
            memory.since.insert(clock.key.clone(), Frames(words[slot.index()] as u32));
        }
        let watched = self.watch_bits().filter(|(_, slot, mask)| words[slot.index()] & mask != 0);
        memory.watching = watched.map(|(name, ..)| name.into()).collect();
        memory.goals = queue.iter(goals).map(|goal| self.save_goal(goal)).collect();
        memory.running = queue.is_running(goals);
        memory
    }

    fn restore(&self, memory: &Memory) -> Result<(Mind, Vec<Forgotten>), MemoryError> {
        if memory.version > Memory::VERSION {
            return Err(MemoryError::TooNew(memory.version));
        }
        let mut mind = self.new_mind();
        let mut forgotten = Vec::new();
        let words = &mut mind.words;
        words[Slot::BEGUN.index()] = memory.begun.into();
        if let Some(name) = &memory.state {
            match self.states.iter().position(|state| state == name) {
                Some(state) => words[Slot::STATE.index()] = state as Value,
                None => forgotten.push(Forgotten::State(name.clone())),
            }
        }
        let cells: BTreeMap<_, _> =
            self.cells().map(|(name, ty, slot)| (name, (ty, slot))).collect();
        for (name, text) in &memory.variables {
            match cells.get(name).map(|&(ty, slot)| (slot, self.schema.read(ty, text, None))) {
                Some((slot, Ok(value))) => words[slot.index()] = value,
                _ => forgotten.push(Forgotten::Variable(name.clone())),
            }
        }
        forgotten.extend(self.restore_clocks(memory, words));
        for name in &memory.watching {
            match self.watch_bits().find(|(member, ..)| member == name) {
                Some((_, slot, mask)) => words[slot.index()] |= mask,
                None => forgotten.push(Forgotten::Watch(name.clone())),
            }
        }
        forgotten.extend(self.restore_goals(memory, &mut words[Slot::QUEUE.index()..]));
        Ok((mind, forgotten))
    }
}

impl Program {
    /// Every word of every declared variable, under the name that a [`Memory`] gives it.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (String, Type, Slot)> {
        let variables = self.variables.iter().zip(&self.layout.variables);
        let declared = variables.filter(|(variable, _)| {
            matches!(variable.role, Role::Plain | Role::Countdown | Role::Stopwatch)
        });
        declared.flat_map(move |(variable, first)| {
            (0..variable.initial.len() as u32).map(move |at| {
                let name = match variable.index.map(Index::ty) {
                    Some(ty) => format!("{}[{}]", variable.name, self.schema.show(ty, at as Value)),
                    None => variable.name.clone(),
                };
                (name, variable.ty, Slot(first.0 + at))
            })
        })
    }

    /// The clocks that arms have of their own, each with its word.
    pub(crate) fn arm_clocks(&self) -> impl Iterator<Item = (&ArmClock, Slot)> {
        self.arm_clocks.iter().map(|it| (it, self.layout.variables[it.variable.0 as usize]))
    }

    /// Sets the stopwatches of actions and arms, and lists the running ones that have no place.
    fn restore_clocks(&self, memory: &Memory, words: &mut [Value]) -> Vec<Forgotten> {
        let as_word = |passed: &Frames| passed.0.try_into().unwrap_or(Value::MAX);
        let mut placed = HashSet::new();
        for (clock, slot) in self.arm_clocks() {
            // A mind that has no clock for the arm timed it by its first move, if at all.
            let first_move = clock.first_move.map(|it| &self.schema.actions()[it.index()].name);
            let mut names = [&clock.key].into_iter().chain(first_move);
            if let Some((name, passed)) = names.find_map(|name| memory.since.get_key_value(name)) {
                words[slot.index()] = as_word(passed);
                placed.insert(name);
            }
        }
        let mut forgotten = Vec::new();
        for (name, passed) in &memory.since {
            match self.schema.action(name).and_then(|action| self.layout.since[action.index()]) {
                Some(slot) => words[slot.index()] = as_word(passed),
                None if placed.contains(name) || as_word(passed) == Value::MAX => {}
                None => forgotten.push(Forgotten::Cooldown(name.clone())),
            }
        }
        forgotten
    }

    /// Everything that can be watched, with its word and its bit.
    fn watch_bits(&self) -> impl Iterator<Item = (&str, Slot, Value)> {
        self.variables.iter().zip(&self.layout.variables).flat_map(|(variable, &bits)| {
            let members = match variable.role {
                Role::Watch(of) => self.schema.enums()[of.index()].members.as_slice(),
                _ => &[],
            };
            members.iter().zip(0..).map(move |(member, at)| {
                let (slot, mask) = Layout::watch_bit(bits, at);
                (member.name.as_str(), slot, mask)
            })
        })
    }

    fn save_goal(&self, Pending { goal, life, optional }: Pending) -> SavedGoal {
        let action = &self.schema.actions()[goal.action.index()];
        let args = action.params.iter().zip(goal.args);
        let args = args.map(|(param, arg)| (param.name.clone(), self.schema.show(param.ty, arg)));
        SavedGoal { action: action.name.clone(), args: args.collect(), life, optional }
    }

    fn restore_goals(&self, memory: &Memory, words: &mut [Value]) -> Option<Forgotten> {
        let queue = self.layout.queue;
        let (_, lost) = memory
            .goals
            .iter()
            .enumerate()
            .find(|&(at, saved)| {
                // The world has the arguments of the goal that it is running, so they need no room here.
                let room = if at == 0 && memory.running { MAX_ARGS } else { queue.args() as usize };
                self.restore_goal(saved, room).is_none_or(|goal| queue.push(words, goal).is_err())
            })
            .unzip();
        if memory.running {
            // The world has this order already, so it is not passed on.
            queue.order_head(words, &mut Orders::new());
        }
        lost.map(|saved| Forgotten::Goal(saved.action.clone()))
    }

    fn restore_goal(&self, saved: &SavedGoal, room: usize) -> Option<Pending> {
        let id = self.schema.action(&saved.action)?;
        let action = Some(&self.schema.actions()[id.index()])
            .filter(|action| !action.instant && action.params.len() <= room)?;
        let args = action.params.iter().map(|param| match saved.args.get(&param.name) {
            Some(text) => self.schema.read(param.ty, text, None).ok(),
            None => param.default,
        });
        let goal = Goal::new(id, &args.collect::<Option<Vec<_>>>()?);
        Some(Pending { goal, life: saved.life, optional: saved.optional })
    }
}
