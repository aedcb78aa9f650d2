//! A moment that is set up by hand, for a brain to decide in.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use duelist_core::{
    CERTAIN, Event, EventId, Examine, Index, Inspect, Schema, Seat, Sense, Site, StageError, Study,
    Type, Value,
};
use duelist_lang::{Diagnostic, Program, Staging};

use super::{decision::Dependencies, mistakes::Mistakes, symbolic::Deciding};
use crate::{Matchup, combos::Opening};

/// One fighter, about to decide. Whatever is not set is as at the start of a fight.
pub struct Situation<'a, W, B: Inspect> {
    pub(super) matchup: &'a Matchup<W, B>,
    pub(super) seat: Seat,
    start: Vec<Value>,
    /// The senses that have been set, by offset.
    pub(super) pinned: BTreeMap<usize, Value>,
    pub(super) staging: B::Staging,
    /// The same again, in the form that the symbolic executor reads, if the brain is a program.
    pub(super) program_staging: Staging,
    /// All that has been set, as `KEY=VALUE` words.
    pub(super) settings: Vec<String>,
    /// Whether the body is in something that it cannot break off, if that has been set.
    pub(super) committed: Option<bool>,
    /// The agent has been put in a state, and so is not on its first turn.
    pub(super) has_staged_state: bool,
    pub(super) event: Option<Event>,
    /// The quantity that an event is to carry, if that was set before the event.
    carried: Option<String>,
    /// The event carries a quantity that nobody has given.
    pub(super) is_carried_open: bool,
    /// What [`Situation::on`] was given.
    pub(super) event_name: Option<String>,
    /// The question is what the handlers do, with `event` or with one that was staged.
    pub(super) handlers_only: bool,
    pub(super) deep: bool,
    /// Outcomes tell the arguments of orders too, and what the brain remembers.
    pub(super) full: bool,
    /// The brain's answers to [`Inspect::decides`], shared with every copy of this situation.
    pub(super) deciding: Rc<RefCell<HashMap<Site, bool>>>,
    /// What the symbolic executor has found in their place.
    pub(super) symbolic: Option<Rc<Deciding>>,
    /// Those of the question that is being answered, shared in the same way.
    pub(super) mistakes: Mistakes,
}

impl<W, B: Inspect> Clone for Situation<'_, W, B> {
    fn clone(&self) -> Self {
        Situation {
            start: self.start.clone(),
            event_name: self.event_name.clone(),
            pinned: self.pinned.clone(),
            staging: self.staging.clone(),
            program_staging: self.program_staging.clone(),
            settings: self.settings.clone(),
            carried: self.carried.clone(),
            deciding: self.deciding.clone(),
            symbolic: self.symbolic.clone(),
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
        program_staging: Staging::default(),
        settings: Vec::new(),
        committed: None,
        has_staged_state: false,
        carried: None,
        is_carried_open: false,
        symbolic: None,
        event: None,
        event_name: None,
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
        self.settings.push(format!("{key}={value}"));
        let is_of_turn = self.program().is_some() && self.schema().sense(key).is_none();
        match self.brain().stage(&mut self.staging, key, value) {
            Ok(()) => {
                if let Some(program) = self.program() {
                    // The brain has just taken the same setting.
                    program.stage(&mut self.program_staging, key, value).ok();
                }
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
            Err(_) if is_of_turn && key == "committed" => {
                self.committed = Some(self.read(key, Type::Bool, value)? != 0);
            }
            Err(_) if is_of_turn && key == "carried" => {
                self.carried = Some(value.into());
                self.carry()?;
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
        self.event_name = Some(event.into());
        self.clone().on_listed(event).or_else(|error| {
            let is_heard = self.brain().stage_unlisted_event(&mut self.staging, event);
            if is_heard { Ok(Situation { handlers_only: true, ..self }) } else { Err(error) }
        })
    }

    fn on_listed(mut self, event: &str) -> Result<Self, Diagnostic> {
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
        let carries = schema.events()[event.id.index()].carries;
        self.is_carried_open =
            value.is_none() && carries.is_some_and(|ty| !matches!(ty, Type::Enum(_)));
        self.event = Some(event);
        self.carry()?;
        Ok(Situation { handlers_only: true, ..self })
    }

    /// Gives the event the quantity that was set for it, once both are known.
    fn carry(&mut self) -> Result<(), Diagnostic> {
        if let (Some(event), Some(text)) = (self.event, &self.carried)
            && let Some(ty) = self.schema().events()[event.id.index()].carries
            && !matches!(ty, Type::Enum(_))
        {
            self.event = Some(Event { value: self.read("carried", ty, text)?, ..event });
            self.is_carried_open = false;
        }
        Ok(())
    }

    /// Follows each act to the whole sequence that it queues.
    pub fn deep(self) -> Self {
        Situation { deep: true, ..self }
    }

    /// Tells outcomes apart by all that a turn does: each order with its arguments, and each change
    /// to what the brain remembers.
    pub fn full(self) -> Self {
        let mut study = Study::default();
        study.tells_details = true;
        Situation { deep: true, full: true, ..self }.studied(study)
    }

    /// Asks the brain for a study, if it takes one.
    pub(super) fn studied(mut self, study: Study) -> Self {
        self.brain().stage_study(&mut self.staging, study);
        self
    }

    /// As [`Situation::at`], for a key that may be another brain's.
    pub(super) fn staged_if_known(self, key: &str, value: &str) -> Self {
        self.clone().at(key, value).unwrap_or(self)
    }

    /// All that is set, for the first turn of a combo.
    pub(crate) fn opening(&self) -> Opening<'_, B> {
        Opening {
            brain: self.brain(),
            role: self.matchup.role(self.seat),
            body: self.matchup.world().body_rules(self.seat),
            senses: self.senses(),
            staging: &self.staging,
            program_staging: &self.program_staging,
            event: self.event,
            handlers_only: self.handlers_only,
            is_committed: self.committed == Some(true),
        }
    }

    pub(super) fn brain(&self) -> &'a B {
        &self.matchup.brains()[self.seat.index()]
    }

    /// The brain, if it is a program.
    pub(super) fn program(&self) -> Option<&'a Program> {
        self.brain().as_program()?.downcast_ref()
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
