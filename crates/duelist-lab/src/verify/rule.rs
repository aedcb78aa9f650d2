//! What a rule demands of the first fighter.

use std::fmt;

use duelist_core::{Brain, Condition, Entry, EventId, Frames, Kind, Seat, Type, Value, World};

use crate::Matchup;

/// Every rule is about this fighter.
pub(super) const FIGHTER: Seat = Seat(0);

/// A rule that [`Matchup::rule`] has read. It is for that matchup only.
pub struct Rule<Mind> {
    pub(super) text: String,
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
    Never(Sign),
    NeverWhen(Sign, Condition<Mind>),
    NeverNear { deed: Sign, time: Frames, cue: Sign },
    NeverIdle(Frames),
    AtMostInARow(u32, Sign),
    AtMostPerFight(u32, Sign),
    AtLeastPerFight(u32, Sign),
    Follows { deed: Sign, time: Frames, cue: Sign },
}

/// Something that the fighter does or meets at one moment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// A move or an act begins, an effect arrives, or a state is entered.
    Logged(Kind, u32),
    /// It hears of an event. In a rule, an event with no value stands for all of its kind.
    Heard(EventId, Option<Value>),
}

impl Sign {
    /// Whether this sign of a rule means `seen`.
    pub(super) fn covers(self, seen: Sign) -> bool {
        match (self, seen) {
            (Sign::Heard(wanted, None), Sign::Heard(id, _)) => wanted == id,
            _ => self == seen,
        }
    }

    pub(super) fn kind(self) -> Option<Kind> {
        if let Sign::Logged(kind, _) = self { Some(kind) } else { None }
    }

    pub(super) fn name<W: World, B: Brain>(self, matchup: &Matchup<W, B>) -> String {
        let schema = &matchup.role(FIGHTER).schema;
        match self {
            Sign::Logged(kind, subject) => matchup.subject(Entry::new(FIGHTER, kind, subject)).name,
            Sign::Heard(id, value) => {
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
