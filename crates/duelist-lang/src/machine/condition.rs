//! Asks a condition about a mind, outside any turn.

use duelist_core::{Evaluation, Fault, Orders, SeededDice, Site, Trace, Value};

use super::{Mind, Turn};
use crate::{Program, step::Exit};

/// Whether the guard of the one handler of `probe`, which only calculates, passes. It works on a
/// copy of the mind. Nothing is true of another brain's mind, or of another world's senses.
pub(crate) fn evaluate(probe: &Program, mind: &Mind, senses: &[Value]) -> Evaluation {
    let fits = mind.kept == probe.layout.kept && senses.len() == probe.schema.sense_words();
    let Some(handler) = probe.lean.always.hooks.handlers.first().filter(|_| fits) else {
        return Evaluation::default();
    };
    let mut words = probe.first_words.clone();
    words[..mind.kept].copy_from_slice(mind.lasting());
    let mut unused_dice = SeededDice::new(0, 0);
    let mut trace = FirstMistake(None);
    let mut orders = Orders::new();
    let mut turn = Turn::new(probe, &mut words, senses, &mut unused_dice, &mut trace, &mut orders);
    let holds = turn.run_apart(&handler.entry) == Ok(Exit::Done);
    Evaluation { holds, mistake: trace.0 }
}

struct FirstMistake(Option<Fault>);

impl Trace for FirstMistake {
    fn mistake(&mut self, _: Site, describe: impl FnOnce() -> Fault) {
        self.0.get_or_insert_with(describe);
    }
}
