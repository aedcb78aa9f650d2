//! What a rule demands of a fighter.

use std::fmt;

use duelist_core::{Brain, Condition, Entry, EventId, Frames, Kind, Seat, Type, Value, World};

use crate::Matchup;

/// The fighter that a batch of fights holds to its rules.
pub(crate) const FIGHTER: Seat = Seat(0);

/// A rule that [`Matchup::rule`] has read. It is for that matchup only.
pub struct Rule<Mind> {
    pub(super) text: String,
    pub(super) seat: Seat,
    pub(super) form: Form<Mind>,
}

impl<Mind> Rule<Mind> {
    /// The rule as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl<Mind> fmt::Debug for Rule<Mind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.text).finish()
    }
}

pub(super) enum Form<Mind> {
    Never(Signal),
    /// With the text of the condition.
    NeverWhen(Signal, Condition<Mind>, String),
    NeverNear {
        deed: Signal,
        time: Frames,
        cue: Signal,
    },
    NeverIdle(Frames),
    /// `passed_over` are the moves that do not end a row, in rising order.
    AtMostInARow {
        most: u32,
        deed: Signal,
        passed_over: Vec<u32>,
    },
    AtMostPerFight(u32, Signal),
    AtLeastPerFight(u32, Signal),
    Follows {
        deed: Signal,
        time: Frames,
        cue: Signal,
    },
}

/// Something that the fighter does or meets at one moment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Signal {
    /// A move or an act begins, an effect arrives, or a state is entered.
    Logged(Kind, u32),
    /// It hears of an event. In a rule, an event with no value stands for all of its kind.
    Heard(EventId, Option<Value>),
}

impl Signal {
    /// Whether this sign of a rule means `seen`.
    pub(super) fn covers(self, seen: Signal) -> bool {
        match (self, seen) {
            (Signal::Heard(wanted, None), Signal::Heard(id, _)) => wanted == id,
            _ => self == seen,
        }
    }

    pub(super) fn kind(self) -> Option<Kind> {
        if let Signal::Logged(kind, _) = self { Some(kind) } else { None }
    }

    /// The sign of the same name after an edit. One that the edit removed matches no rule.
    pub(super) fn after_edit<W: World, B: Brain>(
        self,
        seat: Seat,
        before: &Matchup<W, B>,
        after: &Matchup<W, B>,
    ) -> Signal {
        const REMOVED: u32 = u32::MAX;
        let moved = |at: u32, names: fn(&B) -> &[String]| {
            let name = names(&before.brains()[seat.index()]).get(at as usize);
            let names = names(&after.brains()[seat.index()]);
            names.iter().position(|it| Some(it) == name).map_or(REMOVED, |at| at as u32)
        };
        match self {
            Signal::Logged(Kind::Act, act) => Signal::Logged(Kind::Act, moved(act, B::acts)),
            Signal::Logged(Kind::State, state) => {
                Signal::Logged(Kind::State, moved(state, B::states))
            }
            // A fight refuses an edit that changes its moves or its effects.
            Signal::Logged(..) => self,
            Signal::Heard(id, value) => {
                let old = &before.role(seat).schema;
                let new = &after.role(seat).schema;
                let event = old.events().get(id.index());
                let Some((event, id)) = event.and_then(|it| Some((it, new.event(&it.name)?)))
                else {
                    return Signal::Heard(EventId(REMOVED), None);
                };
                let value = match (event.carries, new.events()[id.index()].carries, value) {
                    (Some(was), Some(Type::Enum(of)), Some(value)) => {
                        new.enums()[of.index()].find(&old.show(was, value))
                    }
                    _ => value,
                };
                Signal::Heard(id, value)
            }
        }
    }

    pub(super) fn name<W: World, B: Brain>(self, matchup: &Matchup<W, B>, seat: Seat) -> String {
        let schema = &matchup.role(seat).schema;
        match self {
            Signal::Logged(kind, subject) => matchup.subject(Entry::new(seat, kind, subject)).name,
            Signal::Heard(id, value) => {
                let event = &schema.events()[id.index()];
                match event.carries.zip(value) {
                    Some((ty @ Type::Enum(_), member)) => {
                        format!("{}({})", event.name, schema.show(ty, member))
                    }
                    _ => event.name.clone(),
                }
            }
        }
    }
}
