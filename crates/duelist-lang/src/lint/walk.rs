//! Follows every way through a brain's states, rules and handlers, and notes what can happen.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use duelist_core::{ActionId, EnumId, EventId, Sign, Site, StateId, Value};

use super::{
    facts::{Meaning, Symbols, Term, Ways},
    values::Values,
};
use crate::{
    Program,
    ir::{Behaviour, Block, Handler, Role, RoutineId, Rule, VarId},
};

/// Calls are followed one by one for this many steps, and to this depth. After that a routine is
/// walked only once more, for any arguments, so that the work stays in proportion to the text.
const STEPS: u32 = 200_000;
const MAX_DEPTH: u32 = 100;

/// What a walk takes the parameters to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parameters {
    /// Anything that they could be set to.
    Open,
    AsSet,
}

/// A statement, and the state in whose name it runs.
pub(crate) type Spot = (Site, Option<StateId>);

/// What a walk has found possible. Whatever is missing here cannot happen.
#[derive(Default)]
pub(crate) struct Seen {
    /// Statements are among them only with the parameters open, which is how dead code is found.
    pub signs: HashSet<Sign>,
    /// Each `if` with a branch that can be taken. Its `else` counts as the last.
    pub branches: HashSet<(Site, usize)>,
    pub routines: HashSet<RoutineId>,
    pub states: BTreeSet<StateId>,
    pub calls: BTreeSet<(Spot, u32)>,
    /// Each order, at the statement that names its action.
    pub orders: BTreeSet<(Spot, Option<ActionId>)>,
    pub watches: BTreeSet<(Spot, EnumId, Value)>,
    /// The changes of state that statements make, each from the state of its spot.
    pub changes: BTreeSet<(Spot, StateId)>,
    /// The picks in which no arm need have any weight.
    pub weightless: BTreeSet<Site>,
    /// Each cooldown, and whether it can make a difference.
    pub cooldowns: BTreeMap<Site, bool>,
    /// The actions that are ordered under a cooldown of their own, with the shortest such cooldown.
    pub(super) cooled: HashMap<ActionId, Cooldown>,
    /// The other orders, with the floor that tests have put under `since` of their action, if any.
    pub uncooled: BTreeMap<(Site, ActionId), Option<Value>>,
    /// The variables that can change as one state passes on to the next.
    pub restless: HashSet<VarId>,
    /// The rules whose body can change the state again.
    pub diverted: HashSet<Site>,
    /// Some calls were not followed one by one, or something was forgotten to save memory.
    pub is_rough: bool,
}

/// An arm's wait for one action.
#[derive(Clone, Copy)]
pub(super) struct Cooldown {
    pub action: ActionId,
    pub site: Site,
    /// The least that it can be.
    pub length: Value,
}

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub term: Term,
    /// The call that first passed it.
    pub passed_at: Option<Site>,
}

impl From<Term> for Local {
    fn from(term: Term) -> Local {
        Local { term, passed_at: None }
    }
}

pub(crate) struct Walker<'a> {
    pub(super) program: &'a Program,
    pub(super) parameters: Parameters,
    /// The senses that are taken to be 0 throughout.
    pub(super) silent: HashSet<u32>,
    /// The variables about which nothing is to be remembered.
    pub(super) restless: HashSet<VarId>,
    /// The variable that has each role of which there is only one.
    pub(super) roles: BTreeMap<Role, VarId>,
    /// Calls and orders are noted, which only an outline needs.
    pub(super) for_outline: bool,
    pub(super) symbols: Symbols,
    pub(super) seen: Seen,

    pub(super) state: Option<StateId>,
    pub(super) locals: Vec<Local>,
    /// The ways that have left the routine by `return`.
    pub(super) returned: Ways,
    /// The cooldowns of the arms that the walk is inside.
    pub(super) cooldowns: Vec<Cooldown>,
    /// The block runs between one state's rules and the next's.
    pub(super) in_passing: bool,
    /// The block's callers are not known.
    pub(super) out_of_context: bool,
    /// How many statements so far may have changed the goal queue, the watches and the state.
    pub(super) queueings: u32,
    pub(super) watchings: u32,
    pub(super) becomings: u32,

    pub(super) waiting_states: Vec<StateId>,
    pub(super) waiting_routines: Vec<(RoutineId, usize)>,
    pub(super) put_off: HashSet<RoutineId>,
    pub(super) steps_left: u32,
    depth: u32,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(program: &'a Program, parameters: Parameters) -> Walker<'a> {
        let roles = program.variables.iter().map(|variable| variable.role);
        Walker {
            program,
            parameters,
            silent: HashSet::new(),
            restless: HashSet::new(),
            roles: roles.zip((0..).map(VarId)).collect(),
            for_outline: false,
            symbols: Symbols::default(),
            seen: Seen::default(),
            state: None,
            locals: Vec::new(),
            returned: Ways::new(),
            cooldowns: Vec::new(),
            in_passing: false,
            out_of_context: false,
            queueings: 0,
            watchings: 0,
            becomings: 0,
            waiting_states: Vec::new(),
            waiting_routines: Vec::new(),
            put_off: HashSet::new(),
            steps_left: STEPS,
            depth: 0,
        }
    }

    /// Walks the states that can be reached, or `for_outline` all of them.
    pub(crate) fn walk(mut self, for_outline: bool) -> Seen {
        self.for_outline = for_outline;
        let tree = &*self.program.tree;
        if let Some(id) = self.roles.get(&Role::State) {
            self.arrive(StateId(self.program.variables[id.0 as usize].initial[0] as u32));
        }
        (0..tree.states.len() as u32).filter(|_| for_outline).for_each(|s| self.arrive(StateId(s)));
        let start = self.symbols.start();
        let unruled = self.behaviour(&tree.always, start);
        let mut shared_plan = tree.always.plan.as_ref();
        if tree.states.is_empty() {
            self.entry(shared_plan.take());
        }
        loop {
            self.state = self.waiting_states.pop();
            self.out_of_context = false;
            if let Some(own) = self.state.and_then(|state| tree.states.get(state.index())) {
                self.behaviour(own, unruled.clone());
                self.entry(own.plan.as_ref());
                self.state = None;
                self.entry(shared_plan.take_if(|_| own.plan.is_none()));
            } else if let Some((routine, arguments)) = self.waiting_routines.pop() {
                self.routine_alone(routine, arguments);
            } else if self.waiting_states.is_empty() {
                self.seen.is_rough |= self.symbols.has_overflowed;
                return self.seen;
            }
        }
    }

    pub(super) fn arrive(&mut self, state: StateId) {
        if self.seen.states.insert(state) {
            self.waiting_states.push(state);
        }
    }

    /// Everything but the plan. The rules are asked on `asked`; returns the ways that pass them all.
    fn behaviour(&mut self, behaviour: &Behaviour, mut asked: Ways) -> Ways {
        self.symbols.bytes_aside = 0;
        self.in_passing = true;
        self.entry(behaviour.enter.as_ref());
        self.entry(behaviour.exit.as_ref());
        self.symbols.forget_variables(&mut asked);
        self.queueings += 1;
        self.state.into_iter().for_each(|state| self.put_in(state, &mut asked));
        let unruled = self.rules(&behaviour.rules, asked);
        self.in_passing = false;
        self.handlers(&behaviour.handlers);
        self.entry(behaviour.frame.as_ref());
        unruled
    }

    fn entry(&mut self, block: Option<&Block>) {
        let Some(block) = block else { return };
        let mut ways = self.symbols.start();
        self.state.into_iter().for_each(|state| self.put_in(state, &mut ways));
        self.run(block, ways);
    }

    /// Walks a block that no routine has called.
    fn run(&mut self, block: &Block, ways: Ways) {
        self.block(block, ways);
        self.returned.clear();
    }

    fn routine_alone(&mut self, routine: RoutineId, arguments: usize) {
        self.state = None;
        self.out_of_context = true;
        self.in_passing = true;
        let locals = (0..arguments).map(|_| self.symbols.fresh(Values::ALL).into()).collect();
        let body = &self.program.tree.routines[routine.0 as usize];
        let ways = self.symbols.start();
        self.with_locals(locals, |walker| walker.run(body, ways));
        self.in_passing = false;
    }

    /// Notes that the fighter is in `state`.
    pub(super) fn put_in(&mut self, state: StateId, ways: &mut Ways) {
        let Some(&id) = self.roles.get(&Role::State) else { return };
        for way in ways {
            self.symbols.write(way, (id, 0), Term::Known(state.0 as Value));
        }
    }

    fn rules(&mut self, rules: &[Rule], mut ways: Ways) -> Ways {
        let mut applying = Vec::new();
        for rule in rules {
            self.seen.signs.extend((!ways.is_empty()).then_some(Sign::Reached(rule.site)));
            let (yes, no) = self.branch(&rule.condition, ways);
            applying.extend((!yes.is_empty()).then(|| (rule, self.symbols.put_aside(yes))));
            ways = no;
        }
        for (rule, mut ways) in applying {
            self.seen.signs.insert(Sign::Taken(rule.site));
            rule.target.into_iter().for_each(|state| self.change_state(state, &mut ways));
            let becomings = self.becomings;
            self.run(&rule.body, ways);
            self.seen.diverted.extend((self.becomings != becomings).then_some(rule.site));
        }
        ways
    }

    fn handlers(&mut self, handlers: &[Handler]) {
        // For each pattern, the last handler that had it and the ways on which it let an event by.
        let mut let_by = HashMap::<(Option<EventId>, Option<Value>), (usize, Ways)>::new();
        // An event that was not watched went past the handlers up to here without being offered.
        let mut last_watch = None;
        for (at, handler) in handlers.iter().enumerate() {
            let events = self.program.schema.events();
            let is_watched = handler.event.is_none_or(|event| events[event.index()].watched);
            let wider = [(handler.event, handler.value), (handler.event, None), (None, None)];
            let earlier = wider.iter().filter_map(|pattern| let_by.get(pattern));
            let earlier = earlier.filter(|(at, _)| !is_watched || Some(*at) > last_watch);
            let offered = earlier.max_by_key(|(at, _)| at).map(|(_, ways)| ways.clone());
            let offered = offered.unwrap_or_else(|| self.symbols.start());
            let watchings = self.watchings;
            let passed = self.handler(handler, offered);
            let_by.insert(wider[0], (at, self.symbols.put_aside(passed)));
            last_watch = if self.watchings == watchings { last_watch } else { Some(at) };
        }
    }

    /// Returns the ways on which its guard fails.
    fn handler(&mut self, handler: &Handler, mut ways: Ways) -> Ways {
        // The handlers of other events may have run since the last look at this one.
        self.symbols.forget_variables(&mut ways);
        self.queueings += 1;
        self.seen.signs.extend((!ways.is_empty()).then_some(Sign::Reached(handler.site)));
        let carried = self.symbols.meaning(Meaning::Carried(handler.event), Values::ALL);
        self.with_locals(Vec::from_iter(handler.binds.then_some(carried.into())), |walker| {
            let (yes, no) = walker.branch(&handler.guard, ways);
            walker.seen.signs.extend((!yes.is_empty()).then_some(Sign::Taken(handler.site)));
            walker.run(&handler.body, yes);
            no
        })
    }

    pub(super) fn with_locals<T>(
        &mut self,
        locals: Vec<Local>,
        walk: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.locals, locals);
        let walked = walk(self);
        self.locals = outer;
        walked
    }

    pub(super) fn nested<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.depth += 1;
        let walked = walk(self);
        self.depth -= 1;
        walked
    }

    /// Whether a call can be followed in its own context.
    pub(super) fn may_expand(&mut self) -> bool {
        let may = self.steps_left > 0 && self.depth < MAX_DEPTH;
        self.seen.is_rough |= !may;
        may
    }
}
