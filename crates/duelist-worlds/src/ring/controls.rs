//! How a person or a learner plays a fighter of the ring.

use duelist_bench::{Controls, Held, Key, LearnerAction};
use duelist_core::{Role, Value};
use duelist_lab::Command;

const HELD: [(&str, Key); 6] = [
    ("forward", Key::Up),
    ("back", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("run", Key::Sprint),
    ("guard", Key::Guard),
];

/// A direction to walk in: its button, its goal, and the goal's first argument.
type Walk = (&'static str, &'static str, Value);

const FORWARD: Walk = ("forward", "approach", 0);
const BACK: Walk = ("back", "retreat", Value::MAX);
const LEFT: Walk = ("left", "strafe", 0);
const RIGHT: Walk = ("right", "strafe", 1);

pub(super) fn controls(role: &Role) -> Controls {
    let mut controls = Controls::new(&HELD, steer);
    for member in &role.moves {
        controls.pressed.push((member.name.clone(), Command::new(&member.name, &[])));
    }
    controls.learner_actions = learner_actions(role);
    controls
}

fn steer(held: &Held<'_>) -> Vec<Command> {
    let along = direction(held, FORWARD, BACK);
    let aside = direction(held, LEFT, RIGHT);
    // The ring has no diagonals, so two directions take turns.
    let walk = if held.frame.0.is_multiple_of(2) { along.or(aside) } else { aside.or(along) };
    let order = match walk {
        Some((_, goal, first)) => {
            Command::new(goal, &[first, held.has("run").into(), held.has("guard").into()])
        }
        None if held.has("guard") => Command::new("guard", &[]),
        None => Command::new("wait", &[]),
    };
    vec![order]
}

/// Whichever of two opposite directions is held alone.
fn direction(held: &Held<'_>, one: Walk, other: Walk) -> Option<Walk> {
    if held.has_alone(one.0, other.0) {
        return Some(one);
    }
    held.has_alone(other.0, one.0).then_some(other)
}

fn learner_actions(role: &Role) -> Vec<LearnerAction> {
    let mut actions = Vec::new();
    for goal in ["wait", "guard"] {
        actions.push(LearnerAction::held(goal, &[Command::new(goal, &[])]));
    }
    let walks = [FORWARD, BACK, LEFT, RIGHT];
    for (name, goal, first) in walks {
        actions.push(LearnerAction::held(name, &[Command::new(goal, &[first])]));
    }
    for (name, goal, first) in walks {
        let run = Command::new(goal, &[first, true.into()]);
        actions.push(LearnerAction::held(&format!("run_{name}"), &[run]));
    }
    for member in &role.moves {
        actions.push(LearnerAction::pressed(&member.name, &[Command::new(&member.name, &[])]));
    }
    actions
}
