//! What `odds --at` sets in a mind.

use duelist_core::{
    ActionId, Event, Goal, Lifetime, Orders, Pending, StageError, Type, Unit, Value, ValueError,
};

use crate::{
    Program,
    compile::{Hearing, Layout},
    ir::Role,
    op::Slot,
};

/// A word of a mind, and one bit of it.
type Bit = (Slot, Value);

/// What is set by hand in a mind before a decision. Of two settings of one thing, the later holds.
#[derive(Clone, Debug, Default)]
pub struct Staging {
    words: Vec<(Slot, Value)>,
    watched: Vec<(Bit, bool)>,
    doing: Option<Option<ActionId>>,
    first_turn: Option<bool>,
}

impl Staging {
    /// Whether it is the agent's first turn, if that has been set. An agent that is put in a state
    /// or given a goal is past it.
    pub fn first_turn(&self) -> Option<bool> {
        let is_placed = self.word(Slot::STATE).is_some() || self.doing.is_some();
        if is_placed { Some(false) } else { self.first_turn }
    }

    /// The goal that is under way, or that none is, if that has been set.
    pub fn doing(&self) -> Option<Option<ActionId>> {
        self.doing
    }

    pub(crate) fn word(&self, slot: Slot) -> Option<Value> {
        self.words.iter().rfind(|(own, _)| *own == slot).map(|(_, value)| *value)
    }

    pub(crate) fn is_watched(&self, bit: Bit) -> Option<bool> {
        self.watched.iter().rfind(|(own, _)| *own == bit).map(|(_, is_on)| *is_on)
    }

    pub(crate) fn set(
        &mut self,
        program: &Program,
        key: &str,
        value: &str,
    ) -> Result<(), StageError> {
        let schema = &program.schema;
        let read = |ty, text| {
            // A timer is counted in frames, so that is what a bare number means.
            let bare = (ty == Type::Time).then_some(Unit::Frames);
            let read = schema.read(ty, text, bare);
            read.map_err(|error| StageError::BadValue { error, choices: schema.choices(ty) })
        };
        if let Some((ty, slot)) = program.word_named(key) {
            self.words.push((slot, read(ty, value)?));
            return Ok(());
        }
        let call = key.strip_suffix(')').and_then(|call| call.split_once('('));
        match call.unwrap_or((key, "")) {
            (name, _) if schema.sense(name).is_some() && name != "cooling" && name != "since" => {
                return Err(StageError::UnknownKey);
            }
            ("cooling", "") => self.words.extend(program.stopwatch_of(value)?.map(|it| (it, 0))),
            ("since", action) if call.is_some() => {
                let past =
                    if value.trim() == "never" { Value::MAX } else { read(Type::Time, value)? };
                if past < 0 {
                    let expected = "a time that is not negative";
                    let error = ValueError::Mismatch { expected, found: value.into() };
                    return Err(StageError::BadValue { error, choices: Vec::new() });
                }
                self.words.extend(program.stopwatch_of(action)?.map(|since| (since, past)));
            }
            ("watching", member) if call.is_some() => {
                let is_on = read(Type::Bool, value)? != 0;
                self.watched.extend(program.watch_bit_of(member)?.map(|bit| (bit, is_on)));
            }
            ("doing", "") => self.doing = Some(program.goal_named(value)?),
            ("first_turn", "") => self.first_turn = Some(read(Type::Bool, value)? != 0),
            _ => return Err(StageError::UnknownKey),
        }
        Ok(())
    }

    pub(crate) fn watch_for(&mut self, program: &Program, event: Event) {
        if let Some(&Hearing::Watched { bits, members }) =
            program.layout.hearing.get(event.id.index())
            && (0..members).contains(&event.value)
        {
            self.watched.push((Layout::watch_bit(bits, event.value), true));
        }
    }

    /// Sets the words of a mind that has run its `enter` blocks.
    pub(crate) fn apply(&self, program: &Program, words: &mut [Value]) {
        for &(slot, value) in &self.words {
            words[slot.index()] = value;
        }
        for &((slot, mask), is_on) in &self.watched {
            let others = words[slot.index()] & !mask;
            words[slot.index()] = if is_on { others | mask } else { others };
        }
        if self.first_turn() != Some(false) {
            return;
        }
        let queue = program.layout.queue;
        let goals = &mut words[Slot::QUEUE.index()..];
        queue.clear(goals, &mut Orders::new());
        if let Some(Some(action)) = self.doing {
            let goal = Pending {
                goal: Goal::new(action, &[]),
                life: Lifetime::Unlimited,
                optional: false,
            };
            // An empty queue has room, and the world has this order already.
            if queue.push(goals, goal).is_ok() {
                queue.order_head(goals, &mut Orders::new());
            }
        }
    }
}

impl Program {
    /// `None` for `nothing`.
    fn goal_named(&self, name: &str) -> Result<Option<ActionId>, StageError> {
        let actions = self.schema.actions();
        let goal = self.schema.action(name.trim()).filter(|id| !actions[id.index()].instant);
        if goal.is_some() || name.trim() == "nothing" {
            return Ok(goal);
        }
        let goals = actions.iter().filter(|action| !action.instant);
        Err(StageError::BadValue {
            error: ValueError::NoSuchMember { of: "goal".into(), found: name.into() },
            choices: goals.map(|action| action.name.clone()).collect(),
        })
    }

    /// The bit that says whether something is watched, if the brain watches anything of its kind.
    fn watch_bit_of(&self, name: &str) -> Result<Option<Bit>, StageError> {
        let mut choices = Vec::new();
        for (kind, hearing) in self.schema.events().iter().zip(&self.layout.hearing) {
            let Some(ty) = kind.carries.filter(|_| kind.watched) else { continue };
            match (self.schema.read(ty, name, None), hearing) {
                (Ok(member), &Hearing::Watched { bits, .. }) => {
                    return Ok(Some(Layout::watch_bit(bits, member)));
                }
                (Ok(_), _) => return Ok(None),
                (Err(_), _) => choices.extend(self.schema.choices(ty)),
            }
        }
        let error = ValueError::NoSuchMember { of: "watched thing".into(), found: name.into() };
        Err(StageError::BadValue { error, choices })
    }

    /// The clock of the arm with this label, or the word behind `since(action)` if the brain times
    /// that action.
    fn stopwatch_of(&self, name: &str) -> Result<Option<Slot>, StageError> {
        if let Some((_, slot)) = self.arm_clocks().find(|(clock, _)| clock.label == name.trim()) {
            return Ok(Some(slot));
        }
        let actions = self.schema.actions().iter().map(|action| action.name.clone());
        let action = self.schema.action(name.trim()).ok_or_else(|| StageError::BadValue {
            error: ValueError::NoSuchMember { of: "move".into(), found: name.into() },
            choices: actions.chain(self.arm_labels().map(String::from)).collect(),
        })?;
        Ok(self.layout.since[action.index()])
    }

    /// The state or a variable, with an element written `name[index]` or `name.index`.
    fn word_named(&self, key: &str) -> Option<(Type, Slot)> {
        let key = key.split_once('.').map_or(key.into(), |(name, at)| format!("{name}[{at}]"));
        let cell = self.cells().find(|(name, ..)| *name == key).map(|(_, ty, slot)| (ty, slot));
        cell.or_else(|| {
            let state = self.variables.iter().find(|variable| variable.role == Role::State)?;
            (key == state.name || key == "state").then_some((state.ty, Slot::STATE))
        })
    }
}
