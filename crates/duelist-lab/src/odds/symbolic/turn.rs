//! Runs one turn of a brain in a [`Space`], as `odds` stages it for the real machine.

use duelist_core::{EventId, Type, Value};
use duelist_lang::symbolic::{
    Executor, NO_ACTION, OpenMind, OpenTurn, Term, Terms, ValueSet, Word, WordKind,
};

use super::space::{Side, Space};

/// The kind of turn that a question is about.
#[derive(Clone, Debug, Default)]
pub(super) struct Occasion {
    pub start: Start,
    /// On a first turn, the instant actions of the `enter` blocks are left out, as a name leaves them.
    pub is_named_only: bool,
    /// Only the `frame` blocks run.
    pub committed: bool,
    /// If there are any, only their handlers run.
    pub events: Vec<(EventId, Term)>,
}

/// What has gone before a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Start {
    /// Nothing: it is the agent's first, and the `enter` blocks run.
    FirstTurn,
    /// Those blocks, and no more of the turn.
    EnterOnly,
    /// Other turns, which have left the queue empty unless `doing` is set.
    #[default]
    Idle,
    /// Other turns, which may have left any goal under way.
    AnyGoal,
}

/// One brain's turn.
pub(super) struct Run {
    pub turn: OpenTurn,
    /// The mind that it began with.
    pub before: OpenMind,
    pub is_first: bool,
    pub handlers_only: bool,
}

impl Space<'_> {
    pub(super) fn run(&mut self, side: usize, occasion: &Occasion) -> Run {
        let side = &self.sides[side];
        let terms = &mut self.terms;
        let handlers_only = !occasion.events.is_empty();
        let is_first = matches!(occasion.start, Start::FirstTurn | Start::EnterOnly);
        let setup = side.setup;
        let staged = setup.program.staged_words(setup.staging);
        let staged: Vec<_> = staged.into_iter().map(|it| Some(terms.constant(it?))).collect();

        if is_first && !handlers_only {
            let before = blank_mind(terms, &side.words);
            let mut executor = arrival(terms, side, true);
            executor.forget_names();
            if occasion.is_named_only {
                executor.forget_instants();
            }
            for (word, value) in staged.into_iter().enumerate() {
                if let Some(value) = value {
                    executor.set_word(word, value);
                }
            }
            if occasion.start == Start::FirstTurn {
                take_turn(&mut executor, occasion);
            }
            return Run { turn: executor.finish(), before, is_first, handlers_only };
        }

        // With nothing left open, the mind is as the `enter` blocks leave it.
        let arrived = side.word_terms.is_empty().then(|| arrival(terms, side, is_first).finish());
        let words = arrived.as_ref().map_or(&side.word_terms, |arrived| &arrived.mind.words);
        let words =
            words.iter().zip(staged).map(|(&word, staged)| staged.unwrap_or(word)).collect();
        let mut before = match (&arrived, setup.staging.doing(), occasion.start) {
            (Some(arrived), ..) if is_first => OpenMind { words, ..arrived.mind.clone() },
            (_, None, Start::AnyGoal) => with_head(terms, words, side.head),
            (_, doing, _) => {
                let head = terms.constant(doing.flatten().map_or(NO_ACTION, |it| it.0 as Value));
                with_head(terms, words, head)
            }
        };
        watch_for(terms, side, &occasion.events, &mut before.words);

        let mut executor =
            Executor::new(setup.program, terms, &side.sense_terms, &before).in_round(1);
        take_turn(&mut executor, occasion);
        let mut turn = executor.finish();
        if let Some(arrived) = arrived {
            turn.dice.extend(arrived.dice);
            turn.is_complete &= arrived.is_complete;
        }
        Run { turn, before, is_first: false, handlers_only }
    }
}

fn take_turn(executor: &mut Executor<'_>, occasion: &Occasion) {
    if !occasion.events.is_empty() {
        executor.hear(&occasion.events);
    } else if occasion.committed {
        executor.run_frames();
    } else {
        executor.decide();
    }
}

/// An agent's first turn, up to where it decides. One frame has passed.
pub(super) fn arrival<'a>(
    terms: &'a mut Terms,
    side: &'a Side<'_>,
    enters_state: bool,
) -> Executor<'a> {
    let after_a_frame = |word: &Word| match word.kind {
        WordKind::Countdown => word.initial.max(1) - 1,
        WordKind::Stopwatch => word.initial.saturating_add(1),
        _ => word.initial,
    };
    let words = side.words.iter().map(|word| terms.constant(after_a_frame(word))).collect();
    let head = terms.constant(NO_ACTION);
    let mind = with_head(terms, words, head);
    let mut executor = Executor::new(side.setup.program, terms, &side.sense_terms, &mind);
    executor.begin(enters_state);
    executor
}

/// A mind with nothing in it, so that a first turn shows every first value as a change.
fn blank_mind(terms: &mut Terms, words: &[Word]) -> OpenMind {
    let blank = |word: &Word| match word.kind {
        WordKind::Since(_) | WordKind::ArmClock(_) => Value::MAX,
        _ if matches!(word.ty, Type::Enum(_)) => -1,
        _ => 0,
    };
    let words = words.iter().map(|word| terms.constant(blank(word))).collect();
    let head = terms.constant(NO_ACTION);
    with_head(terms, words, head)
}

fn with_head(terms: &mut Terms, words: Vec<Term>, head: Term) -> OpenMind {
    OpenMind { words, head, queued: terms.is_in(head, &ValueSet::at_least(0)) }
}

/// The brain is taken to be watching for each event that it is asked about.
fn watch_for(terms: &Terms, side: &Side<'_>, events: &[(EventId, Term)], words: &mut [Term]) {
    for &(event, carried) in events {
        let kind = &side.setup.program.schema().events()[event.index()];
        if let (true, Some(Type::Enum(of)), Some(member)) =
            (kind.watched, kind.carries, terms.value(carried))
            && let Some(at) =
                side.words.iter().position(|it| it.kind == WordKind::Watch(of, member))
        {
            words[at] = Term::TRUE;
        }
    }
}
