//! The mistakes that show only while a brain runs.

use duelist_core::{Fault, Harm, Orders, Place, Site};

use crate::{
    Program,
    ir::{Detail, Mistake},
};

/// A mistake keeps no more of its line than this, in bytes. A report shows only the line's number.
const QUOTED_BYTES: usize = 200;

/// The harmless mistake that is reported at `site`.
#[cold]
pub(crate) fn mistake(program: &Program, site: Site) -> Fault {
    let span = program.span(site);
    let (message, help) = match program.details.get(&site) {
        Some(Detail::Mistake(Mistake::IndexOutOfRange)) => {
            let array = program.source.slice(span);
            let message = format!(
                "an index of `{array:.QUOTED_BYTES$}` is out of range, and the nearest end is used"
            );
            (message, "test the index first, or `clamp` it if that is what you mean")
        }
        Some(Detail::Mistake(Mistake::BackwardRange)) => (
            "the range of a `random` runs backward, and its first value is used".into(),
            "put the lower end first, or raise the other to it with `max`",
        ),
        _ => ("division by zero, which gives 0".into(), "test the divisor first"),
    };
    let mut place = program.source.place(span);
    if place.text.len() > QUOTED_BYTES {
        let marked = &place.text[place.span];
        place.text = marked[..marked.floor_char_boundary(QUOTED_BYTES)].into();
        place.span = 0..place.text.len();
    }
    Fault::new(message, help.into(), Some(place)).ending(Harm::Turn)
}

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

pub(crate) fn queue_full(capacity: u32, place: Option<Place>) -> Fault {
    let help = format!(
        "goals are being queued faster than they end; `replan` first, or make room with `goals {}`",
        capacity * 2
    );
    Fault::new(format!("the goal queue is full: it holds {capacity}"), help, place)
}

pub(crate) fn too_many_actions(place: Option<Place>) -> Fault {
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
