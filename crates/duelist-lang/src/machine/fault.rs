//! The mistakes that show only while a brain runs.

use duelist_core::{Fault, Orders, Place};

/// `lap` names the states in turn, and ends with the one that it starts with.
pub(crate) fn endless_transitions(lap: &[&str], place: Option<Place>) -> Fault {
    let shown = match lap {
        [first @ .., last] if first.len() > 12 => [&first[..10], &["...", last]].concat(),
        _ => lap.to_vec(),
    };
    let message = format!("an endless chain of instant transitions: {}", shown.join(" -> "));
    let help = "changing state takes no time, so one of these states needs a reason to stay";
    Fault::new(message, help.into(), place)
}

pub(super) fn queue_full(capacity: u32, place: Option<Place>) -> Fault {
    let help = format!(
        "goals are being queued faster than they end; `replan` first, or make room with `goals {}`",
        capacity * 2
    );
    Fault::new(format!("the goal queue is full: it holds {capacity}"), help, place)
}

pub(super) fn too_many_actions(place: Option<Place>) -> Fault {
    let message = format!("more than {} instant actions in one turn", Orders::MAX_INSTANT);
    Fault::new(message, "spread them over several turns".into(), place)
}

#[cold]
pub(crate) fn foreign_mind() -> Fault {
    let help = "carry a mind over to an edited brain with `save` and `restore`";
    Fault::new("this mind belongs to another brain".into(), help.into(), None)
}

#[cold]
pub(crate) fn wrong_senses(given: usize, needed: usize) -> Fault {
    let help = "pass one value for each sense, in the order that the schema declares them";
    Fault::new(
        format!("the view has {given} senses, and the schema has {needed}"),
        help.into(),
        None,
    )
}
