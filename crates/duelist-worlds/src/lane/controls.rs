//! How a person or a learner plays a monster of the lane.

use duelist_bench::{Controls, Held, Key, LearnerAction, Stance};
use duelist_core::{Seat, Value};
use duelist_lab::Command;

use super::{LEFT, SLOTS};

const TECH_LABELS: [&str; SLOTS] = [
    "First tech of this range",
    "Second tech",
    "Third tech",
    "Fourth tech",
    "Fifth tech",
    "Sixth tech",
];

/// Few monsters have more than three techs in a range, so the knockback takes the fourth key.
const KNOCKBACK_POSITION: usize = 3;

pub(super) fn controls(seat: Seat) -> Controls {
    // The lane is seen from the side, so forward is right for one monster and left for the other.
    let forward = if seat == LEFT { Key::Right } else { Key::Left };
    let back = if seat == LEFT { Key::Left } else { Key::Right };
    let held = [("forward", forward), ("back", back), ("dash", Key::Sprint)];
    let mut controls = Controls::new(&held, steer);
    for (slot, label) in TECH_LABELS.into_iter().enumerate() {
        controls.pressed.push((label.into(), tech(slot)));
    }
    controls.pressed.insert(KNOCKBACK_POSITION, ("Knockback".into(), order("knockback")));
    controls.learner_actions = learner_actions();
    controls
}

fn steer(held: &Held<'_>) -> Vec<Command> {
    if held.has("dash") && held.stance == Some(Stance::Dashing) {
        vec![order("rush")]
    } else if held.has("dash") {
        vec![order("start_dash"), order("rush")]
    } else if held.has_alone("forward", "back") {
        vec![order("step_forward")]
    } else if held.has_alone("back", "forward") {
        vec![order("step_back")]
    } else {
        Vec::new()
    }
}

fn learner_actions() -> Vec<LearnerAction> {
    let mut dash = LearnerAction::held("dash", &[order("rush")]);
    dash.first.insert(0, order("start_dash"));
    // A second `start_dash` would be paid for again.
    dash.under_way_in = Some(Stance::Dashing);
    let mut actions = vec![
        LearnerAction::held("wait", &[]),
        LearnerAction::held("forward", &[order("step_forward")]),
        LearnerAction::held("back", &[order("step_back")]),
        dash,
        LearnerAction::pressed("knockback", &[order("knockback")]),
    ];
    for slot in 0..SLOTS {
        actions.push(LearnerAction::pressed(&format!("tech_{slot}"), &[tech(slot)]));
    }
    actions
}

fn order(action: &str) -> Command {
    Command::new(action, &[])
}

fn tech(slot: usize) -> Command {
    Command::new("use_tech", &[slot as Value])
}
