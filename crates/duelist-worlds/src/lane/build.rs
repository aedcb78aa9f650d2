//! A checked fighter, laid out for the fight.

use arrayvec::ArrayVec;
use duelist_core::{Member, Role, Seat, Value};

use super::{Body, Fighter, Range, SLOTS, Tech, schema::schema};

/// The moves that every monster has. They follow its techs in [`Role::moves`].
pub(super) const COMMON_MOVES: [&str; 2] = ["dash", "knockback"];

/// Everything about a monster that a fight does not change.
#[derive(Clone, Debug)]
pub(super) struct Build {
    pub(super) body: Body,
    pub(super) walk_speed: Value,
    pub(super) back_speed: Value,
    /// Where the dash is in [`Role::moves`].
    pub(super) dash: u32,
    /// Where the knockback is in [`Role::moves`].
    pub(super) knockback: u32,
    slots: [ArrayVec<Slot, SLOTS>; Range::ALL.len()],
}

/// A tech that a monster knows.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub(super) tech: Tech,
    /// Where it is in [`Role::moves`].
    pub(super) subject: u32,
}

impl Build {
    pub(super) fn new(fighter: &Fighter) -> Build {
        let body = &fighter.body;
        let known = fighter.known();
        let mut slots = Range::ALL.map(|_| ArrayVec::new());
        for (subject, &(_, &tech)) in (0..).zip(&known) {
            slots[tech.range.index()].push(Slot { tech, subject });
        }
        Build {
            body: body.clone(),
            walk_speed: body.walk_speed.forward.0,
            back_speed: body.back_speed.unwrap_or(body.walk_speed.back).0,
            dash: known.len() as u32,
            knockback: known.len() as u32 + 1,
            slots,
        }
    }

    #[inline]
    pub(super) fn slots(&self, range: Range) -> &[Slot] {
        &self.slots[range.index()]
    }
}

pub(super) fn role(seat: Seat, (name, fighter): &(String, Fighter)) -> Role {
    let known = fighter.known().into_iter();
    let techs = known.map(|(name, tech)| Member::new(name, tech.id));
    let moves = techs.chain(COMMON_MOVES.map(Member::from)).collect();
    Role::new(name, seat, schema()).with(moves, vec!["confused".into()])
}
