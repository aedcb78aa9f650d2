//! Runs each block, rule and handler of a brain on its own, with any variables, and gathers what
//! can happen.

mod rough;
mod visits;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use duelist_core::{ActionId, EnumId, EventId, Sign, Site, StateId, Surroundings, Value};

use super::{cooldowns::Cooldowns, space::Space};
use crate::{
    Program,
    ir::{Behaviour, Block, Handler, Role, RoutineId, Rule},
    symbolic::{Piece, Term, ValueSet},
};

/// What a scan is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    /// The parameters and the senses can be anything, so whatever it misses is dead.
    DeadCode,
    /// What this fighter may run into, with the parameters as they are set.
    Faults(&'a Surroundings),
    /// What leads to what in every state, with the parameters as they are set.
    Outline,
}

/// A statement, and the state in whose name it runs.
pub(crate) type Spot = (Site, Option<StateId>);

/// What a scan has found possible. Whatever is missing here cannot happen.
#[derive(Default)]
pub(crate) struct Seen {
    /// The rules and handlers. For dead code, the statements and arms too.
    pub signs: HashSet<Sign>,
    pub states: BTreeSet<StateId>,
    pub watches: BTreeSet<(Spot, EnumId, Value)>,
    /// The changes of state that statements make, each from the state of its spot.
    pub changes: BTreeSet<(Spot, StateId)>,
    pub routines: HashSet<RoutineId>,
    /// Some part was too large to be followed in full.
    pub is_rough: bool,

    /// For dead code: each `if` with a branch that can be taken. Its `else` counts as the last.
    pub branches: HashSet<(Site, usize)>,
    /// For dead code: each time that a test is made, the condition for that, and its result.
    pub tests: Vec<(Site, Term, Term)>,

    /// For faults: the picks in which no arm need have any weight.
    pub weightless: BTreeSet<Site>,
    /// For faults: the words that an assignment may make negative.
    pub negative_words: HashSet<usize>,
    pub(super) cooldowns: Cooldowns,

    /// For an outline: each call.
    pub calls: BTreeSet<(Spot, u32)>,
    /// For an outline: each order, at the statement that names its action. `None` is any move.
    pub orders: BTreeSet<(Spot, Option<ActionId>)>,
    /// For an outline: the actions that each statement can order when it has to work out which.
    pub calculated_actions: BTreeMap<Site, ValueSet>,
}

impl Seen {
    /// Lets go of everything else.
    pub(super) fn into_signs(self) -> HashSet<Sign> {
        self.signs
    }
}

/// A piece of the brain, and what is known when it runs.
#[derive(Clone, Copy)]
struct Job<'a> {
    piece: Piece<'a>,
    given: Term,
    /// The state in whose name it runs.
    owner: Option<StateId>,
    /// The fighter is sure to be in that state.
    is_in_state: bool,
    /// How many locals are in scope, and the first if it is the value that an event carries.
    locals: usize,
    carried: Option<Term>,
    /// It begins where the machine begins a block, so all that leads to its statements is known.
    is_in_context: bool,
}

impl<'a> Job<'a> {
    fn of_block(body: &'a Block, owner: Option<StateId>) -> Job<'a> {
        Job {
            piece: Piece { condition: None, target: None, body },
            given: Term::TRUE,
            owner,
            is_in_state: true,
            locals: 0,
            carried: None,
            is_in_context: true,
        }
    }
}

struct Scan<'a> {
    program: &'a Program,
    purpose: Purpose<'a>,
    space: Space<'a>,
    seen: Seen,
    waiting_states: Vec<StateId>,
    /// The routines whose calls were passed over, each with its number of arguments.
    waiting_routines: Vec<(RoutineId, usize)>,
    put_off: HashSet<RoutineId>,
    /// The value that each event carries.
    carried: HashMap<Option<EventId>, Term>,
    /// How many statements so far may have begun a watch.
    watchings: u64,
}

/// What the parts of a brain can do, with the parameters as they are set.
pub(crate) fn outline(program: &Program) -> Seen {
    scan(program, Purpose::Outline).0
}

/// It also gives the space that the terms of [`Seen::tests`] belong to.
pub(super) fn scan<'a>(program: &'a Program, purpose: Purpose<'a>) -> (Seen, Space<'a>) {
    let surroundings = if let Purpose::Faults(around) = purpose { Some(around) } else { None };
    let mut space = Space::new(program, surroundings, |_, _| false);
    if matches!(purpose, Purpose::DeadCode) {
        space.record.open_parameters = Some(Default::default());
    }
    let mut scan = Scan {
        program,
        purpose,
        space,
        seen: Seen::default(),
        waiting_states: Vec::new(),
        waiting_routines: Vec::new(),
        put_off: HashSet::new(),
        carried: HashMap::new(),
        watchings: 0,
    };
    scan.brain();
    scan.seen.is_rough |= scan.space.has_stopped_searching() || !scan.space.is_mind_followed();
    (scan.seen, scan.space)
}

impl<'a> Scan<'a> {
    fn brain(&mut self) {
        let tree = &*self.program.tree;
        if let Some(state) = self.program.variables.iter().find(|it| it.role == Role::State) {
            self.arrive(StateId(state.initial[0] as u32));
        }
        if matches!(self.purpose, Purpose::Outline) {
            (0..tree.states.len() as u32).for_each(|state| self.arrive(StateId(state)));
        }
        let unruled = self.behaviour(&tree.always, None, Term::TRUE);
        // Other states' rules may have run since the top-level ones failed.
        let unruled = self.space.after_any_change(unruled);
        let mut shared_plan = tree.always.plan.as_ref();
        if tree.states.is_empty() {
            self.block(shared_plan.take(), None);
        }
        loop {
            if let Some(state) = self.waiting_states.pop() {
                let Some(own) = tree.states.get(state.index()) else { continue };
                self.behaviour(own, Some(state), unruled);
                self.block(own.plan.as_ref(), Some(state));
                self.block(shared_plan.take_if(|_| own.plan.is_none()), None);
            } else if let Some((routine, arguments)) = self.waiting_routines.pop() {
                let job = Job::of_block(&tree.routines[routine.0 as usize], None);
                self.run_roughly(Job { locals: arguments, is_in_context: false, ..job });
            } else {
                return;
            }
        }
    }

    fn arrive(&mut self, state: StateId) {
        if self.seen.states.insert(state) {
            self.waiting_states.push(state);
        }
    }

    /// Everything but the plan. The rules are asked where `asked` holds. Gives the condition that
    /// none of them applies.
    fn behaviour(&mut self, own: &'a Behaviour, owner: Option<StateId>, asked: Term) -> Term {
        self.block(own.enter.as_ref(), owner);
        self.block(own.exit.as_ref(), owner);
        let unruled = self.rules(&own.rules, owner, asked);
        self.handlers(&own.handlers, owner);
        self.block(own.frame.as_ref(), owner);
        unruled
    }

    fn block(&mut self, block: Option<&'a Block>, owner: Option<StateId>) {
        if let Some(block) = block.filter(|block| !block.is_empty()) {
            self.run(Job::of_block(block, owner));
        }
    }

    fn rules(&mut self, rules: &'a [Rule], owner: Option<StateId>, mut asked: Term) -> Term {
        for rule in rules {
            if !self.space.may_hold(asked) {
                return Term::FALSE;
            }
            self.seen.signs.insert(Sign::Reached(rule.site));
            let condition = Some((rule.site, &rule.condition));
            let piece = Piece { condition, target: rule.target, body: &rule.body };
            let holds = self.run(Job { piece, given: asked, ..Job::of_block(&rule.body, owner) });
            asked = self.unless(asked, holds);
        }
        asked
    }

    fn handlers(&mut self, handlers: &'a [Handler], owner: Option<StateId>) {
        // For each pattern, the last handler that had it and the condition that it let an event by.
        let mut let_by = HashMap::<(Option<EventId>, Option<Value>), (usize, Term)>::new();
        // An event that was not watched went past the handlers up to here without being offered.
        let mut last_watch = None;
        let events = self.program.schema.events();
        for (at, handler) in handlers.iter().enumerate() {
            let is_watched = handler.event.is_none_or(|event| events[event.index()].watched);
            let wider = [(handler.event, handler.value), (handler.event, None), (None, None)];
            let earlier = wider.iter().filter_map(|pattern| let_by.get(pattern));
            let earlier = earlier.filter(|(at, _)| !is_watched || Some(*at) > last_watch);
            let offered = earlier.max().map_or(Term::TRUE, |&(_, offered)| offered);
            let watchings = self.watchings;
            let_by.insert(wider[0], (at, self.handler(handler, owner, offered)));
            if self.watchings != watchings {
                last_watch = Some(at);
            }
        }
    }

    /// Gives the condition that it is offered an event and does not take it.
    fn handler(&mut self, handler: &'a Handler, owner: Option<StateId>, offered: Term) -> Term {
        if !self.space.may_hold(offered) {
            return Term::FALSE;
        }
        self.seen.signs.insert(Sign::Reached(handler.site));
        let carried = self.carried.entry(handler.event);
        let carried = *carried.or_insert_with(|| self.space.terms.nameless(ValueSet::all()));
        let condition = Some((handler.site, &handler.guard));
        let takes = self.run(Job {
            piece: Piece { condition, target: None, body: &handler.body },
            given: offered,
            // The handler of another event may have changed the state on this turn.
            is_in_state: false,
            locals: handler.binds.into(),
            carried: handler.binds.then_some(carried),
            ..Job::of_block(&handler.body, owner)
        });
        let takes = takes.map(|takes| self.space.after_any_change(takes));
        self.unless(offered, takes)
    }

    /// `given`, where a condition fails. One that is not known rules nothing out.
    fn unless(&mut self, given: Term, condition: Option<Term>) -> Term {
        let Some(condition) = condition else { return given };
        let fails = self.space.terms.not(condition);
        self.space.terms.and(given, fails)
    }

    /// Gives the value of the job's condition, unless it was too large to be worked out.
    fn run(&mut self, job: Job<'a>) -> Option<Term> {
        let holds = if self.space.has_half_left() { self.attempt(job, true) } else { None };
        holds.or_else(|| self.run_roughly(job))
    }

    /// `None` if the budget runs out.
    fn attempt(&mut self, job: Job<'a>, follows_calls: bool) -> Option<Term> {
        if self.space.is_spent() {
            return None;
        }
        let mut locals = Vec::from_iter(job.carried);
        locals.resize_with(job.locals, || self.space.terms.nameless(ValueSet::all()));
        self.space.record.follows_calls = follows_calls;
        let state = job.owner.filter(|_| job.is_in_state);
        let (holds, visits) =
            self.space.run(state, |executor| executor.run_piece(job.piece, job.given, locals))?;
        self.note_visits(&job, &visits);
        Some(holds)
    }
}
