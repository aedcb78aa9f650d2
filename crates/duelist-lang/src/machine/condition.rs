//! Asks a condition about a mind, outside any turn.

use duelist_core::{Orders, SeededDice, Value};

use super::{Mind, Turn};
use crate::{Program, step::Exit};

/// Whether the guard of the one handler of `probe`, which only calculates, passes. It works on a
/// copy of the mind. Nothing is true of another brain's mind, or of another world's senses.
pub(crate) fn applies(probe: &Program, mind: &Mind, senses: &[Value]) -> bool {
    let fits = mind.kept == probe.layout.kept && senses.len() == probe.schema.sense_words();
    let Some(handler) = probe.lean.always.hooks.handlers.first().filter(|_| fits) else {
        return false;
    };
    let mut words = probe.first_words.clone();
    words[..mind.kept].copy_from_slice(mind.lasting());
    let (mut unasked, mut untold, mut orders) = (SeededDice::new(0, 0), (), Orders::new());
    let mut turn = Turn::new(probe, &mut words, senses, &mut unasked, &mut untold, &mut orders);
    turn.run_apart(&handler.entry) == Ok(Exit::Done)
}
