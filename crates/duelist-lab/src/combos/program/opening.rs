//! A program's first turn, staged as for `odds`.

use duelist_core::{Event, Type, Value};
use duelist_lang::{
    Program, Staging,
    symbolic::{Executor, NO_ACTION, OpenMind, OpenTurn, Term, Terms, Word, WordKind},
};

use super::steps::Step;

/// Runs the `enter` blocks, sets what is staged, and takes `step`.
pub(super) fn turn(
    program: &Program,
    words: &[Word],
    staging: &Staging,
    senses: &[Value],
    step: &Step,
    terms: &mut Terms,
) -> OpenTurn {
    let senses: Vec<_> = senses.iter().map(|&value| terms.constant(value)).collect();
    let carried = step.carried(terms);
    let mut staged = program.staged_words(staging);
    if let Step::Hear(events) = step {
        for word in events.iter().filter_map(|&event| watch_word(program, words, event)) {
            staged[word] = Some(1);
        }
    }
    let staged: Vec<_> = staged.into_iter().map(|it| Some(terms.constant(it?))).collect();
    let doing = staging.doing().flatten();
    let head = terms.constant(doing.map_or(NO_ACTION, |action| action.0 as Value));
    let fresh = OpenMind {
        words: words.iter().map(|word| terms.constant(after_a_frame(word))).collect(),
        head: terms.constant(NO_ACTION),
        queued: Term::FALSE,
    };

    let is_first = staging.first_turn() != Some(false);
    let mut executor = Executor::new(program, terms, &senses, &fresh);
    executor.begin(is_first);
    if !is_first {
        // What the `enter` blocks ordered is long past.
        let words = executor.finish().mind.words;
        let queued = if doing.is_some() { Term::TRUE } else { Term::FALSE };
        let mind = OpenMind { words, head, queued };
        executor = Executor::new(program, terms, &senses, &mind).in_round(1);
    }
    for (word, value) in staged.into_iter().enumerate() {
        if let Some(value) = value {
            executor.set_word(word, value);
        }
    }
    step.take(&mut executor, &carried);
    executor.finish()
}

/// The word that must be set for the brain to hear an event, if there is one.
pub(super) fn watch_word(program: &Program, words: &[Word], event: Event) -> Option<usize> {
    let kind = &program.schema().events()[event.id.index()];
    let Some(Type::Enum(of)) = kind.carries.filter(|_| kind.watched) else { return None };
    words.iter().position(|word| word.kind == WordKind::Watch(of, event.value))
}

fn after_a_frame(word: &Word) -> Value {
    super::ticked(&word.kind, word.initial)
}
