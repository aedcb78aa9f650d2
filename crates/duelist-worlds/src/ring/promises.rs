//! What a proof may take for granted about a fighter in the ring.

use duelist_core::{ActionId, BodyPromise, Drift, Frames, Pace, Promises};

use super::{
    action,
    kit::{Form, Kit},
    sense,
};

/// The position of a move's argument `aim`.
const AIM: usize = 2;

const SUMMARY: &str = "The body keeps to the ring's rules, with the moves and effects of its file.";

pub(super) fn of(kit: &Kit, time_limit: Frames) -> Promises {
    let cramped = kit.forms.iter().filter(|form| form.needs_room);
    let mut body = BodyPromise::default();
    body.can_stagger = true;
    body.outlast_staggers = vec![action::WAIT, action::TURN];
    body.need_room = cramped.map(|form| ActionId(action::FIRST_MOVE.0 + form.of.0)).collect();
    body.aim = Some(AIM);

    let mut promises = Promises::default();
    promises.summary = vec![SUMMARY.into()];
    promises.pace = Pace::EveryFrame;
    promises.body = Some(body);
    promises.longest_fight = Some(time_limit);
    promises.senses.resize(sense::HAS, Default::default());
    promises.senses[sense::CLOCK].drift = Drift::Rising;
    if !kit.forms.iter().any(Form::heals) {
        promises.senses[sense::HP].drift = Drift::Falling;
    }
    promises
}
