//! The steps of a turn, each run once on any mind.

use duelist_core::{EventId, Site, StateId};

use crate::{
    lint::{scan::Seen, space::Space},
    symbolic::{Executor, Term, ValueSet, Visit, WordKind},
};

/// All the steps together keep no more words of minds than this.
const MAX_KEPT_WORDS: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::lint) struct StepId(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lint) enum StepKind {
    /// The `enter` blocks of the first turn.
    Begin,
    /// One event, on a turn that began in this state. With `None`, in any that has no handlers.
    Hear(Option<StateId>),
    /// The rest of a turn on which the body is committed.
    Committed,
    /// The rest of a turn on which it is free.
    Free,
    /// The rest of such a turn, after its chain of rules was cut short.
    Resumed,
}

/// What one step does to any mind.
pub(in crate::lint) struct Step {
    pub kind: StepKind,
    /// The words of the mind afterwards.
    pub words: Vec<Term>,
    /// Whether it stopped in the middle of a chain of rules.
    pub is_cut_short: Term,
    /// Whether each top-level rule holds afterwards, if the senses stay as they are.
    pub top_rules: Vec<Term>,
    pub visits: Vec<Visit>,
}

#[derive(Default)]
pub(in crate::lint) struct Steps {
    steps: Vec<Step>,
    /// Whether each top-level rule holds, for any mind.
    pub top_rules: Vec<Term>,
    /// The same for the rules of the states that can be reached.
    pub own_rules: Vec<(StateId, Site, Term)>,
}

impl Steps {
    /// `None` if the brain is too large.
    pub(super) fn run(space: &mut Space<'_>, seen: &Seen) -> Option<Steps> {
        let tree = &*space.program.tree;
        let states =
            || seen.states.iter().filter_map(|&it| Some((it, tree.states.get(it.index())?)));
        let mut steps = Steps::default();
        let ((top_rules, own_rules), _) = space.run(None, |executor| {
            let rules =
                states().flat_map(|(state, own)| own.rules.iter().map(move |it| (state, it)));
            let own =
                rules.map(|(state, it)| (state, it.site, executor.unrecorded_value(&it.condition)));
            let own = own.collect();
            (executor.top_rules(), own)
        })?;
        steps.top_rules = top_rules;
        steps.own_rules = own_rules;

        // Timers have ticked before the first blocks run.
        let first_words = space.words.iter().enumerate().filter(|(_, word)| {
            matches!(word.kind, WordKind::State | WordKind::Variable | WordKind::Watch(..))
        });
        let first_words = first_words.map(|(at, word)| (at, space.terms.constant(word.initial)));
        let first_words: Vec<_> = first_words.collect();
        steps.add(space, StepKind::Begin, |executor| {
            first_words.iter().for_each(|&(word, value)| executor.set_word(word, value));
            executor.begin(true);
        })?;
        steps.add(space, StepKind::Committed, |executor| executor.run_frames())?;
        steps.add_free_turn(space).or_else(|| {
            // Too many chains of rules: take them one rule at a time.
            steps.steps.retain(|step| step.kind != StepKind::Free);
            space.record.longest_chain = 1;
            steps.add_free_turn(space)
        })?;
        let listeners = states().filter(|(_, own)| !own.handlers.is_empty());
        for listener in listeners.map(|(state, _)| Some(state)).chain([None]) {
            steps.add_events(space, listener)?;
        }
        Some(steps)
    }

    fn add_free_turn(&mut self, space: &mut Space<'_>) -> Option<()> {
        let is_cut_short =
            self.add(space, StepKind::Free, |executor| executor.decide())?.is_cut_short;
        if space.may_hold(is_cut_short) {
            self.add(space, StepKind::Resumed, |executor| {
                executor.follow_own_rules();
                executor.run_frames();
                executor.plan();
            })?;
        }
        Some(())
    }

    fn add_events(&mut self, space: &mut Space<'_>, listener: Option<StateId>) -> Option<()> {
        let program = space.program;
        let own = listener.map_or(&[][..], |state| &program.tree.states[state.index()].handlers);
        let handlers = || own.iter().chain(&program.tree.always.handlers);
        let mut events: Vec<_> = if handlers().any(|handler| handler.event.is_none()) {
            (0..program.schema.events().len() as u32).map(EventId).collect()
        } else {
            handlers().filter_map(|handler| handler.event).collect()
        };
        events.sort_unstable();
        events.dedup();
        for event in events {
            let value = match program.schema.events()[event.index()].carries {
                Some(ty) => space.terms.nameless(ValueSet::of_type(&program.schema, ty)),
                None => Term::FALSE,
            };
            self.add(space, StepKind::Hear(listener), |it| it.hear_in(listener, event, value))?;
        }
        Some(())
    }

    fn add(
        &mut self,
        space: &mut Space<'_>,
        kind: StepKind,
        step: impl FnOnce(&mut Executor<'_>),
    ) -> Option<&Step> {
        if self.steps.len() * space.words.len() > MAX_KEPT_WORDS {
            return None;
        }
        let (((mind, is_cut_short), top_rules), visits) = space.run(None, |executor| {
            step(executor);
            (executor.so_far(), executor.top_rules())
        })?;
        self.steps.push(Step { kind, words: mind.words, is_cut_short, top_rules, visits });
        self.steps.last()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub(in crate::lint) fn iter(&self) -> impl Iterator<Item = (StepId, &Step)> {
        (0..).map(StepId).zip(&self.steps)
    }

    /// All that any step comes to.
    pub(in crate::lint) fn visits(&self) -> impl Iterator<Item = (StepId, &Visit)> {
        self.iter().flat_map(|(id, step)| step.visits.iter().map(move |visit| (id, visit)))
    }

    /// The steps that begin with rules.
    pub(in crate::lint) fn that_ask_rules(&self) -> impl Iterator<Item = StepId> {
        let asks = |step: &Step| matches!(step.kind, StepKind::Free | StepKind::Resumed);
        self.iter().filter(move |(_, step)| asks(step)).map(|(id, _)| id)
    }
}

impl std::ops::Index<StepId> for Steps {
    type Output = Step;

    fn index(&self, id: StepId) -> &Step {
        &self.steps[id.0]
    }
}
