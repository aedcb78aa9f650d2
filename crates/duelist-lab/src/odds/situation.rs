//! A moment that is set up by hand, for a brain to decide in.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use duelist_core::{
    CERTAIN, Event, EventId, Examine, Index, Inspect, Schema, Seat, Sense, Site, StageError, Type,
    Value,
};
use duelist_lang::Diagnostic;

use super::{decision::Dependencies, mistakes::Mistakes};
use crate::Matchup;

/// One fighter, about to decide. Whatever is not set is as at the start of a fight.
pub struct Situation<'a, W, B: Inspect> {
    pub(super) matchup: &'a Matchup<W, B>,
    pub(super) seat: Seat,
    start: Vec<Value>,
    /// The senses that have been set, by offset.
    pub(super) pinned: BTreeMap<usize, Value>,
    pub(super) staging: B::Staging,
    /// The agent has been put in a state, and so is not on its first turn.
    pub(super) has_staged_state: bool,
    pub(super) event: Option<Event>,
    /// The question is what the handlers do, with `event` or with one that was staged.
    pub(super) handlers_only: bool,
    pub(super) deep: bool,
    /// Outcomes tell the arguments of orders too, and what the brain remembers.
    pub(super) full: bool,
    /// The brain's answers to [`Inspect::decides`], shared with every copy of this situation.
    pub(super) deciding: Rc<RefCell<HashMap<Site, bool>>>,
    /// Those of the question that is being answered, shared in the same way.
    pub(super) mistakes: Mistakes,
}

impl<W, B: Inspect> Clone for Situation<'_, W, B> {
    fn clone(&self) -> Self {
        Situation {
            start: self.start.clone(),
            pinned: self.pinned.clone(),
            staging: self.staging.clone(),
            deciding: self.deciding.clone(),
            mistakes: self.mistakes.clone(),
            ..*self
        }
    }
}

/// See [`Matchup::situation`].
pub(crate) fn first_situation<W: Examine, B: Inspect>(
    matchup: &Matchup<W, B>,
    seat: Seat,
) -> Situation<'_, W, B> {
    Situation {
        matchup,
        seat,
        start: matchup.world().senses(&matchup.world().start(), seat).to_vec(),
        pinned: BTreeMap::new(),
        staging: B::Staging::default(),
        has_staged_state: false,
        event: None,
        handlers_only: false,
        deep: false,
        full: false,
        deciding: Rc::default(),
        mistakes: Mistakes::default(),
    }
}

/// `name(a, b)` as a name and its arguments.
fn split_call(text: &str) -> (&str, Vec<&str>) {
    match text.trim().trim_end_matches(')').split_once('(') {
        Some((name, args)) => (name.trim(), args.split(',').collect()),
        None => (text.trim(), Vec::new()),
    }
}

impl<'a, W: Examine, B: Inspect> Situation<'a, W, B> {
    /// Sets a variable or a sense as the decision will read it, whether or not a fight could get
    /// there. `cooling` names a move that has just been used, and `effect` one that is held.
    pub fn at(mut self, key: &str, value: &str) -> Result<Self, Diagnostic> {
        match self.brain().stage(&mut self.staging, key, value) {
            Ok(()) => {
                let has_states = !self.brain().states().is_empty();
                let state_key =
                    self.brain().staging_keys().into_iter().next().filter(|_| has_states);
                self.has_staged_state |= state_key.is_some_and(|own| key == "state" || key == own);
            }
            Err(StageError::BadValue { error, choices }) => {
                return Err(
                    Diagnostic::new(format!("cannot set `{key}`: {error}")).suggest(value, choices)
                );
            }
            Err(_) => {
                let (offset, value) = self.sense_setting(key, value)?;
                self.pinned.insert(offset, value);
            }
        }
        Ok(self)
    }

    /// Asks what the handlers do with an event instead: `damaged`, `damaged(30)`, `effect(5025)`,
    /// or just the name or id of something watched. The brain is taken to be watching for it.
    pub fn on(mut self, event: &str) -> Result<Self, Diagnostic> {
        let schema = self.schema();
        let (name, value) = match event.split_once('=') {
            Some((name, value)) => (name, Some(value)),
            None => (split_call(event).0, split_call(event).1.first().copied()),
        };
        let own_events = self.brain().own_events();
        if let Some(own) = own_events.iter().position(|own| own.eq_ignore_ascii_case(event.trim()))
        {
            self.brain().stage_own_event(&mut self.staging, own);
            return Ok(Situation { handlers_only: true, ..self });
        }
        let mut events = (0..).map(EventId).zip(schema.events());
        let named = events.clone().find(|(_, kind)| kind.name.eq_ignore_ascii_case(name));
        let event = match (named.map(|(id, kind)| (id, kind.carries)), value) {
            (Some((id, Some(ty))), Some(value)) => Event { id, value: self.read(name, ty, value)? },
            (Some((_, Some(ty @ Type::Enum(_)))), None) => {
                let error = Diagnostic::new(format!("`{name}` needs a name in brackets"));
                return Err(error.suggest("", schema.choices(ty)));
            }
            (Some((id, carries)), None) => Event { id, value: carries.is_some().into() },
            (Some(_), Some(_)) => {
                return Err(Diagnostic::new(format!("`{name}` carries no value")));
            }
            (None, _) => events
                .find_map(|(id, kind)| {
                    let value =
                        schema.read(kind.carries.filter(|_| kind.watched)?, name, None).ok()?;
                    Some(Event { id, value })
                })
                .ok_or_else(|| {
                    let known =
                        own_events.iter().chain(schema.events().iter().map(|kind| &kind.name));
                    Diagnostic::new(format!("no event is called `{name}`")).suggest(name, known)
                })?,
        };
        self.brain().stage_watch(&mut self.staging, event);
        Ok(Situation { event: Some(event), handlers_only: true, ..self })
    }

    /// Follows each act to the whole sequence that it queues.
    pub fn deep(self) -> Self {
        Situation { deep: true, ..self }
    }

    /// Tells outcomes apart by all that a turn does: each order with its arguments, and each change
    /// to what the brain remembers.
    pub fn full(self) -> Self {
        Situation { deep: true, full: true, ..self }
    }

    pub(super) fn brain(&self) -> &'a B {
        &self.matchup.brains()[self.seat.index()]
    }

    pub(super) fn schema(&self) -> &'a Schema {
        &self.matchup.role(self.seat).schema
    }

    /// Every sense, with those that follow from the ones that were set brought into step.
    pub(super) fn senses(&self) -> Vec<Value> {
        let mut senses = self.start.clone();
        let pin =
            |senses: &mut [Value]| self.pinned.iter().for_each(|(&at, &value)| senses[at] = value);
        pin(&mut senses);
        self.matchup.world().derive(self.seat, &mut senses);
        pin(&mut senses);
        senses
    }

    pub(super) fn show(&self, senses: &[Value], read: &Dependencies) -> Vec<(String, String)> {
        let shown = read.senses.iter().filter_map(|&offset| {
            let (name, ty) = self.schema().sense_at(offset as usize)?;
            Some((name, self.schema().show(ty, senses[offset as usize])))
        });
        shown.chain(read.recalled.iter().cloned()).collect()
    }

    fn sense_setting(&self, key: &str, value: &str) -> Result<(usize, Value), Diagnostic> {
        let schema = self.schema();
        let (name, indices) = split_call(key);
        if let Some(sense) = schema.sense(name) {
            return Ok((self.element(sense, &indices)?, self.read(key, sense.ty, value)?));
        }
        // A condition on each member of an enum goes by the enum's name: `effect=x` is `has(x)`.
        let conditions = schema.senses().iter().filter_map(|sense| match sense.indices[..] {
            [Index::Enum(of)] if sense.ty == Type::Bool => {
                Some((schema.enums()[of.index()].name.to_lowercase(), sense))
            }
            _ => None,
        });
        if let Some((_, sense)) = conditions.clone().find(|(short, _)| short == key) {
            return Ok((self.element(sense, &[value])?, 1));
        }
        let senses = schema.senses().iter().map(|sense| sense.name.clone());
        let known =
            self.brain().staging_keys().into_iter().chain(senses).chain(conditions.map(|c| c.0));
        let error = Diagnostic::new(format!("no sense or variable is called `{key}`"));
        Err(error.help("a parameter or a stat is changed with `--set`").suggest(key, known))
    }

    fn element(&self, sense: &Sense, indices: &[&str]) -> Result<usize, Diagnostic> {
        let name = &sense.name;
        if indices.len() != sense.indices.len() {
            let wanted = sense.indices.len();
            let given = indices.len();
            return Err(Diagnostic::new(format!(
                "`{name}` takes {wanted} in brackets, not {given}"
            )));
        }
        let within = indices.iter().zip(&sense.indices).try_fold(0, |before, (text, &index)| {
            let at = self.read(name, index.ty(), text)? as u32;
            let count = self.schema().extent(index);
            let missing = || Diagnostic::new(format!("`{name}` has no element {text}"));
            (at < count).then(|| before * count + at).ok_or_else(missing)
        })?;
        Ok((sense.offset + within) as usize)
    }

    fn read(&self, key: &str, ty: Type, text: &str) -> Result<Value, Diagnostic> {
        let refuse = |cause: String| Diagnostic::new(format!("cannot set `{key}`: {cause}"));
        match self.schema().read(ty, text, None) {
            Ok(share) if ty == Type::Percent && share > CERTAIN && !text.contains('%') => {
                Err(refuse(format!("a share runs from 0 to 1, and `{text}` is more"))
                    .help(format!("write `{text}%`")))
            }
            Ok(value) => Ok(value),
            Err(error) => Err(refuse(error.to_string()).suggest(text, self.schema().choices(ty))),
        }
    }
}
