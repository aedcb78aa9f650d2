//! Which actions end a row of another, in a world that logs every order as a move.

use duelist_core::{ActionId, Kind, Role, Schema};

use super::{idleness::is_wait, rule::Signal};

/// How much of a deed an action is. A row is ended only by an action of its own rank or a higher one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Instant,
    Goal,
    Move,
}

fn rank(schema: &Schema, action: ActionId) -> Rank {
    if schema.is_move(action) {
        Rank::Move
    } else if schema.actions()[action.index()].instant {
        Rank::Instant
    } else {
        Rank::Goal
    }
}

/// The logged moves that do not end a row of `deed`, in rising order: waits, and actions of a lower rank.
pub(super) fn passed_over(role: &Role, deed: Signal) -> Vec<u32> {
    let Signal::Logged(Kind::Move, deed) = deed else { return Vec::new() };
    if !role.logs_every_action() {
        return Vec::new();
    }
    let schema = &role.schema;
    let own_rank = rank(schema, ActionId(deed));
    let is_lesser = |action| is_wait(schema, action) || rank(schema, action) < own_rank;
    let others = (0..schema.actions().len() as u32).filter(|&action| action != deed);
    others.filter(|&action| is_lesser(ActionId(action))).collect()
}
