//! The unknowns that a check ranges over, and the runs and searches that it makes on them.

use duelist_core::{Domain, Index, StateId, Surroundings, Type, Value};
use rustc_hash::FxHashMap;

use crate::{
    Program,
    symbolic::{
        Executor, Facts, NO_ACTION, OpenMind, OrderVisit, Record, Search, Term, Terms, ValueSet,
        Visit, Word, WordKind,
    },
};

/// A mind with more words than this is not followed, and each reading of it can give anything.
const MAX_WORDS: usize = 20_000;

/// The steps of one run, and of all together.
const STEPS_OF_A_RUN: u64 = 200_000;
const STEPS: u64 = 4_000_000;

/// No run begins once there are this many terms. That bounds the memory.
const MAX_TERMS: usize = 600_000;

/// How many parts of terms all the searches together may look at.
const SEARCHED_PARTS: usize = 2_000_000;

/// A chain of rules is followed through this many states, to spare the stack.
pub(super) const LONGEST_CHAIN: usize = 64;

/// An unknown for each sense and each word of the mind.
pub(super) struct Space<'a> {
    pub program: &'a Program,
    pub terms: Terms,
    pub senses: Vec<Term>,
    /// A mind that can hold anything. It has no words if the brain has too many.
    pub mind: OpenMind,
    pub words: Vec<Word>,
    /// The position in `words` of the one that holds the state.
    pub state_word: Option<usize>,
    pub record: Record,
    /// The position in `words` of each of the mind's unknowns.
    word_of: FxHashMap<Term, usize>,
    is_mind_followed: bool,
    runs: u64,
    steps: u64,
    searched_parts: usize,
    /// For each condition, whether it can hold, if that was found out.
    answers: FxHashMap<Term, Option<bool>>,
}

impl<'a> Space<'a> {
    /// Without `surroundings`, a sense can be anything of its type. `is_never_negative` says of a
    /// word, by its position, whether it can be taken to be 0 or more.
    pub(super) fn new(
        program: &'a Program,
        surroundings: Option<&Surroundings>,
        is_never_negative: impl Fn(usize, &Word) -> bool,
    ) -> Space<'a> {
        let mut terms = Terms::impatient();
        let senses = open_senses(program, &mut terms, surroundings);
        let is_mind_followed = program.word_offsets().last() <= Some(&MAX_WORDS);
        let words = if is_mind_followed { program.words() } else { Vec::new() };
        let unknowns = words.iter().enumerate().map(|(at, word)| {
            let floor = if is_never_negative(at, word) { 0 } else { Value::MIN };
            let values = ValueSet::of_type(&program.schema, word.ty);
            terms.nameless_near(values.and(&ValueSet::at_least(floor)), word.initial)
        });
        let unknowns: Vec<_> = unknowns.collect();
        let actions = ValueSet::between(NO_ACTION, program.schema.actions().len() as Value - 1);
        let head = terms.nameless_near(actions, NO_ACTION);
        Space {
            program,
            terms,
            senses,
            word_of: unknowns.iter().copied().zip(0..).collect(),
            mind: OpenMind { words: unknowns, head, queued: Term::FALSE },
            state_word: words.iter().position(|word| word.kind == WordKind::State),
            words,
            record: Record::new(STEPS_OF_A_RUN, LONGEST_CHAIN),
            is_mind_followed,
            runs: 0,
            steps: 0,
            searched_parts: 0,
            answers: FxHashMap::default(),
        }
    }

    /// Whether the mind is small enough for its words to be followed.
    pub(super) fn is_mind_followed(&self) -> bool {
        self.is_mind_followed
    }

    /// Whether no more runs can be made.
    pub(super) fn is_spent(&self) -> bool {
        self.steps >= STEPS || self.terms.count() >= MAX_TERMS + self.senses.len()
    }

    /// Whether half of the budget for runs is left.
    pub(super) fn has_half_left(&self) -> bool {
        self.steps < STEPS / 2 && self.terms.count() < MAX_TERMS / 2 + self.senses.len()
    }

    /// Whether conditions have been taken to be possible without a search.
    pub(super) fn has_stopped_searching(&self) -> bool {
        self.searched_parts >= SEARCHED_PARTS
    }

    /// Runs the executor on any mind, or any that is in `state`. `None` if the budget runs out.
    pub(super) fn run<T>(
        &mut self,
        state: Option<StateId>,
        steps: impl FnOnce(&mut Executor<'_>) -> T,
    ) -> Option<(T, Vec<Visit>)> {
        if self.is_spent() {
            return None;
        }
        let known_state = self.state_word.zip(state.map(|it| self.terms.constant(it.0 as Value)));
        self.runs += 1;
        let mut executor = Executor::new(self.program, &mut self.terms, &self.senses, &self.mind)
            .in_round(self.runs)
            .recording(&mut self.record);
        if let Some((word, state)) = known_state {
            executor.set_word(word, state);
        }
        let result = steps(&mut executor);
        let is_whole = !executor.is_exhausted();
        self.steps += executor.work();
        let visits = std::mem::take(&mut self.record.visits);
        is_whole.then_some((result, visits))
    }

    /// Whether a condition may hold. It says no only if that is sure.
    pub(super) fn may_hold(&mut self, condition: Term) -> bool {
        self.search(condition) != Some(false)
    }

    /// The same for two conditions at once.
    pub(super) fn may_both_hold(&mut self, first: Term, second: Term) -> bool {
        let both = self.terms.and(first, second);
        self.may_hold(both)
    }

    /// Whether a case has been found in which a condition holds.
    pub(super) fn does_hold(&mut self, condition: Term) -> bool {
        if self.search(condition) != Some(true) {
            return false;
        }
        // Only the unknowns that stand in for terms which grew too deep have names.
        let stands_in = |part| self.terms.as_unknown(part).is_some_and(|it| !it.name.is_empty());
        !self.terms.has_overflowed() || !self.terms.parts([condition]).into_iter().any(stands_in)
    }

    /// Whether a term may have one of `values` where `guard` holds.
    pub(super) fn may_be(&mut self, guard: Term, term: Term, values: &ValueSet) -> bool {
        let is_among = self.terms.is_in(term, values);
        self.may_both_hold(guard, is_among)
    }

    /// The values among `few` that a term may have where `guard` holds.
    pub(super) fn values_where(&mut self, guard: Term, term: Term, few: &ValueSet) -> ValueSet {
        let candidates = self.terms.values(term).and(few);
        if self.has_stopped_searching() {
            return candidates;
        }
        self.searched_parts += candidates.count() as usize;
        candidates.iter().filter(|&it| self.may_be(guard, term, &ValueSet::only(it))).collect()
    }

    /// The actions that an order may be where `guard` holds.
    pub(super) fn actions_where(&mut self, guard: Term, order: &OrderVisit) -> ValueSet {
        let is_constant = self.terms.value(order.action).is_some();
        let moves = moves(self.program).filter(|_| !is_constant);
        self.values_where(guard, order.action, &moves.unwrap_or_else(ValueSet::all))
    }

    /// Whether these actions are all the moves, so that they say nothing of which is ordered.
    pub(super) fn is_any_move(&self, actions: &ValueSet) -> bool {
        actions.count() > 1 && moves(self.program).as_ref() == Some(actions)
    }

    fn search(&mut self, condition: Term) -> Option<bool> {
        if let Some(truth) = self.terms.value(condition) {
            return Some(truth != 0);
        }
        if let Some(&known) = self.answers.get(&condition) {
            return known;
        }
        if self.has_stopped_searching() {
            return None;
        }
        self.searched_parts += self.terms.parts([condition]).len();
        let mut facts = Facts::bounded();
        facts.assume_each(&self.terms, condition);
        let answer = match facts.search(&mut self.terms) {
            Search::Impossible => Some(false),
            // Bounded facts may have passed something over, so the example is tried.
            Search::Found(example) if example.value(&self.terms, condition) != 0 => Some(true),
            Search::Found(_) | Search::Undecided => None,
        };
        self.answers.insert(condition, answer);
        answer
    }

    /// The position in `words` of the word that an unknown stands for.
    pub(super) fn word_of(&self, unknown: Term) -> Option<usize> {
        self.word_of.get(&unknown).copied()
    }

    /// What a condition still says once the variables and the queue may have changed.
    pub(super) fn after_any_change(&mut self, condition: Term) -> Term {
        let mut parts = self.terms.parts([condition]);
        self.steps += parts.len() as u64;
        parts.retain(|&part| part == self.mind.head || self.word_of.contains_key(&part));
        let mut earlier = FxHashMap::default();
        for unknown in parts {
            let values = self.terms.values(unknown).clone();
            earlier.insert(unknown, self.terms.nameless(values));
        }
        self.terms.substitute(condition, &mut earlier)
    }
}

/// The actions that are moves, if the schema has any.
pub(super) fn moves(program: &Program) -> Option<ValueSet> {
    let (of, first) = program.schema.moves()?;
    let count = program.schema.extent(Index::Enum(of));
    Some(ValueSet::between(first.0 as Value, (first.0 + count) as Value - 1))
}

/// The least and the greatest value of a sense, as its world knows them or its schema declares them.
pub(super) fn range_of_sense(
    program: &Program,
    surroundings: &Surroundings,
    offset: usize,
) -> Option<(Value, Value)> {
    let sense = program.schema.sense_of_word(offset).filter(|sense| sense.ty.is_numeric())?;
    let domain = surroundings.domains.get(offset);
    let domain = match domain {
        Some(&Domain::SameAs(source)) => surroundings.domains.get(source),
        _ => domain,
    };
    match domain {
        Some(&Domain::Between(low, high)) => Some((low, high)),
        Some(&Domain::ShareOf { whole, .. }) => Some((0, whole)),
        _ => sense.range,
    }
}

fn open_senses(program: &Program, terms: &mut Terms, around: Option<&Surroundings>) -> Vec<Term> {
    let schema = &program.schema;
    let mut senses = Vec::with_capacity(schema.sense_words());
    for sense in schema.senses() {
        for offset in (sense.offset as usize..).take(schema.words(sense)) {
            let range = around.and_then(|around| range_of_sense(program, around, offset));
            let values = match range {
                Some((low, high)) if low <= high => ValueSet::between(low, high),
                _ => ValueSet::of_type(schema, sense.ty),
            };
            senses.push(terms.nameless_near(values, sense.default));
        }
    }
    let Some(around) = around else { return senses };
    for (offset, domain) in around.domains.iter().enumerate().take(senses.len()) {
        if let Domain::SameAs(source) | Domain::Steps { source, .. } = *domain
            && let Some(&source) = senses.get(source)
        {
            senses[offset] = terms.derive(domain, source);
        }
    }
    // A condition that asks after an effect which nothing applies is false.
    for sense in schema.senses().iter().filter(|sense| sense.ty == Type::Bool) {
        for &(of, member) in &around.absent {
            if sense.indices == [Index::Enum(of)] {
                senses[sense.offset as usize + member as usize] = Term::FALSE;
            }
        }
    }
    senses
}
