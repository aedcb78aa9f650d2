//! All that the symbolic executor needs to know of a situation.

use duelist_core::{Domain, Event, Examine, Inspect, Survey, Value};
use duelist_lang::{Program, Staging};

use crate::odds::{Detail, Situation, decision::Decision};

/// Names a decision as its odds do: with or without its whole sequence, and as a handler's or not.
type Namer<'a> = dyn Fn(&Decision, bool, bool) -> String + 'a;

/// Brings the senses that follow from others into step.
type Deriver<'a> = dyn Fn(&mut [Value]) + 'a;

/// A [`Situation`] whose brain is a program, without the types of its world and its brain.
pub(in crate::odds) struct Setup<'a> {
    pub(super) program: &'a Program,
    pub(super) staging: &'a Staging,
    /// The value of each sense, unless it is left open.
    pub(super) senses: Vec<Value>,
    /// What each sense can be. One that has been set is fixed.
    pub(super) domains: Vec<Domain>,
    pub(super) survey: Survey,
    /// What has been set, as `KEY=VALUE` words.
    pub(super) settings: Vec<String>,
    pub(super) event: Option<Event>,
    /// The event carries a quantity, and none was given.
    pub(super) is_carried_open: bool,
    pub(super) committed: Option<bool>,
    pub(super) detail: Detail,
    pub(super) name: Box<Namer<'a>>,
    pub(super) derive: Box<Deriver<'a>>,
}

impl<'a> Setup<'a> {
    /// `None` if the brain is not a program.
    pub(in crate::odds) fn of<W: Examine, B: Inspect>(
        situation: &'a Situation<'_, W, B>,
    ) -> Option<Setup<'a>> {
        let program = situation.program()?;
        let world = situation.matchup.world();
        let seat = situation.seat;
        let is_set = |sense| situation.pinned.contains_key(&sense);
        let domain = |sense| if is_set(sense) { Domain::Fixed } else { world.domain(seat, sense) };
        let senses = situation.senses();
        Some(Setup {
            program,
            staging: &situation.program_staging,
            domains: (0..senses.len()).map(domain).collect(),
            senses,
            survey: world.survey(seat),
            settings: situation.settings.clone(),
            event: situation.event,
            is_carried_open: situation.is_carried_open,
            committed: situation.committed,
            detail: match (situation.full, situation.deep) {
                (true, _) => Detail::Full,
                (false, true) => Detail::Deep,
                (false, false) => Detail::Name,
            },
            name: Box::new(move |decision, deep, handlers_only| {
                let mut asked = situation.clone();
                asked.deep = deep;
                asked.handlers_only = handlers_only;
                asked.name(decision)
            }),
            derive: Box::new(move |senses| world.derive(seat, senses)),
        })
    }
}
