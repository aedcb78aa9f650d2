//! Asks a rule about a mind, outside any turn.

use duelist_core::{SeededDice, Value};

use super::{
    Mind,
    calculate::{Reading, calculate},
};
use crate::{Program, op::Op};

/// Whether the top-level rule of `probe`, which only calculates, applies. It works on a copy of the
/// mind. Nothing is true of another brain's mind, or of another world's senses.
pub(crate) fn applies(probe: &Program, mind: &Mind, senses: &[Value]) -> bool {
    let fits = mind.kept == probe.layout.kept && senses.len() == probe.schema.sense_words();
    let Some(rule) = probe.lean.always.rules.filter(|_| fits) else { return false };
    let mut words = probe.first_words.clone();
    words[..mind.kept].copy_from_slice(mind.lasting());
    let (reading, mut unasked) = (Reading { words: &mut words, senses }, SeededDice::new(0, 0));
    let end = calculate(probe, &probe.lean, rule, reading, &mut unasked, &mut ());
    matches!(probe.lean.ops[end.0 as usize], Op::End(true))
}
