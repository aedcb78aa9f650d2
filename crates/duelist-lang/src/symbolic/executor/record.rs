//! A record of what a run comes to, and of the condition for each thing. `check` reads it.

use duelist_core::{ActionId, EnumId, Sign, Site, StateId, Type, Value};
use rustc_hash::FxHashMap;

use super::{Executor, NO_ACTION, OpenMind, Register};
use crate::{
    ir::{Arm, CooldownId, Expr, Goal, Role, RoutineId, VarId},
    symbolic::{Facts, Term, Terms, Unknown, ValueSet},
};

/// A run that keeps a record nests no deeper than this, so that it fits the stack that loading needs.
const MAX_DEPTH: u32 = 256;

/// What an executor is to write down, and what it has written so far.
///
/// A run that keeps a record leaves out the lists of goals, instant actions and acts, and the faults
/// of having too many of those. It ends a chain of rules with a fault as soon as a state comes round
/// again.
pub(crate) struct Record {
    pub visits: Vec<Visit>,
    /// With `Some`, the parameters can be anything, and these are their unknowns so far.
    pub open_parameters: Option<FxHashMap<Parameter, Term>>,
    /// If not, a call is recorded and passed over, and may have changed anything.
    pub follows_calls: bool,
    /// A chain of rules also ends with a fault after this many states.
    pub longest_chain: usize,
    /// The budget of one run.
    pub max_steps: u64,
    /// Where each local of the present routine came from, if from a call.
    origins: Vec<Option<Origin>>,
    is_in_change: bool,
}

/// A constant that depends on the settings.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Parameter {
    /// By the number of its [`Expr::Tuned`].
    Single(u32),
    /// By its offset among the constants.
    Element(usize),
}

/// The statement that first names a value which is then only handed on.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub site: Site,
    /// The value is written out there, and not calculated.
    pub is_literal: bool,
}

/// One thing that a run can come to.
pub(crate) struct Visit {
    /// The condition for getting there.
    pub guard: Term,
    /// It is in an `exit` or an `enter` that a change of state has run.
    pub is_in_change: bool,
    pub kind: VisitKind,
}

pub(crate) enum VisitKind {
    /// A statement is reached, an arm is chosen, a rule applies or a handler takes an event.
    Sign(Sign),
    /// A branch of an `if` is taken. An `else` that is not empty counts as the last.
    Branch(Site, usize),
    /// A test, with its result before anything on the way to it is taken into account.
    Test(Site, Term),
    /// For each arm of a `pick`, whether it has weight, and its cooldown.
    Pick(Site, Vec<(Term, Option<CooldownId>)>),
    /// An arm is cooling, and has this weight.
    Cooling(Site, Term),
    /// The body of an arm with a cooldown begins. The cooldown lasts at least this long.
    ArmBegins(CooldownId, Value),
    /// That body ends.
    ArmEnds,
    Call {
        site: Site,
        routine: RoutineId,
        arguments: usize,
    },
    Order(Box<OrderVisit>),
    /// The queue is emptied.
    Cleared,
    Watch(Site, EnumId, Value),
    Assign {
        /// Where its value is named.
        origin: Site,
        variable: VarId,
        /// Its position among the words of the mind.
        word: usize,
        before: Term,
        after: Term,
    },
    /// A rule or a `become` leads to a state. If `moves` holds, the fighter was in another.
    Change {
        site: Site,
        to: StateId,
        is_rule: bool,
        moves: Term,
    },
    /// The rule at this site leads back to the first of the states that a chain has passed.
    Lap(Site, Vec<StateId>, Box<OpenMind>),
}

/// A `queue` or a `do`.
pub(crate) struct OrderVisit {
    pub site: Site,
    /// Where its action is named.
    pub origin: Origin,
    pub action: Term,
    pub is_instant: bool,
    /// `since` of each action that it can be, if the brain keeps that.
    pub since: Vec<(ActionId, Term)>,
}

impl Record {
    pub(crate) fn new(max_steps: u64, longest_chain: usize) -> Record {
        Record {
            visits: Vec::new(),
            open_parameters: None,
            follows_calls: true,
            longest_chain,
            max_steps,
            origins: Vec::new(),
            is_in_change: false,
        }
    }
}

impl<'a> Executor<'a> {
    /// Has the run write down what it comes to.
    pub(crate) fn recording(mut self, record: &'a mut Record) -> Executor<'a> {
        self.max_steps = record.max_steps;
        self.max_depth = MAX_DEPTH;
        self.facts = Facts::bounded();
        self.record = Some(record);
        self
    }

    /// Writes down that the run gets here, if it keeps a record.
    pub(super) fn note(&mut self, kind: impl FnOnce(&mut Self) -> VisitKind) {
        if self.record.is_some() {
            let kind = kind(self);
            let guard = self.guard;
            if let Some(record) = &mut self.record {
                record.visits.push(Visit { guard, is_in_change: record.is_in_change, kind });
            }
        }
    }

    pub(super) fn note_sign(&mut self, sign: Sign) {
        self.note(|_| VisitKind::Sign(sign));
    }

    pub(super) fn note_pick(&mut self, site: Site, arms: &[Arm], contenders: &[Term]) {
        let cooldowns = arms.iter().map(|arm| arm.cooldown);
        self.note(|_| VisitKind::Pick(site, contenders.iter().copied().zip(cooldowns).collect()));
    }

    pub(super) fn note_order(&mut self, site: Site, goal: &Goal, action: Term, is_instant: bool) {
        self.note(|executor| {
            let origin = match &goal.offset {
                Some(held) => executor.origin(held, site),
                None => Origin { site, is_literal: true },
            };
            let actions = executor.facts.values(executor.terms, action);
            let (first, last) = actions.ends().unwrap_or_default();
            let range = ActionId(first.max(0) as u32)..=ActionId(last.max(0) as u32);
            let clocks = executor.since_cells.range(range);
            let clocks = Vec::from_iter(clocks.map(|(&action, &cell)| (action, cell)));
            executor.steps += clocks.len() as u64;
            let since = clocks.into_iter().map(|(action, cell)| (action, executor.read(cell)));
            let since = since.collect();
            VisitKind::Order(Box::new(OrderVisit { site, origin, action, is_instant, since }))
        });
    }

    pub(super) fn note_lap(&mut self, rule: Site, states: &[StateId]) {
        self.note(|executor| {
            executor.steps += executor.cells.len() as u64 / 8;
            let mind = OpenMind {
                words: executor.cells[Register::COUNT..].to_vec(),
                head: executor.get(Register::Head),
                queued: Term::FALSE,
            };
            VisitKind::Lap(rule, states.to_vec(), Box::new(mind))
        });
    }

    /// Runs the `exit` and the `enter` of a change of state.
    pub(super) fn in_change(&mut self, change: impl FnOnce(&mut Self)) {
        let outer = self.replace_origins(Vec::new());
        self.record.iter_mut().for_each(|record| record.is_in_change = true);
        change(self);
        self.record.iter_mut().for_each(|record| record.is_in_change = false);
        self.replace_origins(outer);
    }

    /// Where a value that the statement at `site` uses was first named.
    pub(super) fn origin(&self, value: &Expr, site: Site) -> Origin {
        let is_literal = matches!(value, Expr::Const(_) | Expr::Tuned(..));
        self.handed_on(value).unwrap_or(Origin { site, is_literal })
    }

    fn handed_on(&self, value: &Expr) -> Option<Origin> {
        let Expr::Local(local) = value else { return None };
        *self.record.as_ref()?.origins.get(local.0 as usize)?
    }

    /// Notes the origin of the local that a `let` is about to add.
    pub(super) fn note_local(&mut self, value: &Expr) {
        let origin = self.handed_on(value);
        if let Some(record) = &mut self.record {
            record.origins.resize(self.locals.len(), None);
            record.origins.push(origin);
        }
    }

    /// Gives back the origins of the locals that go out of scope.
    pub(super) fn replace_origins(&mut self, origins: Vec<Option<Origin>>) -> Vec<Option<Origin>> {
        match &mut self.record {
            Some(record) => std::mem::replace(&mut record.origins, origins),
            None => Vec::new(),
        }
    }

    /// A parameter's value, or its unknown if the parameters are open.
    pub(super) fn parameter(&mut self, parameter: Parameter, value: Value) -> Term {
        match self.record.as_mut().and_then(|record| record.open_parameters.as_mut()) {
            Some(open) => {
                *open.entry(parameter).or_insert_with(|| self.terms.nameless(ValueSet::all()))
            }
            None => self.terms.constant(value),
        }
    }

    /// Allows for code that is passed over, and may have changed any word and the queue.
    pub(super) fn forget_mind(&mut self) {
        self.steps += self.cells.len() as u64;
        for cell in Register::COUNT..self.cells.len() {
            let anything = self.untracked(cell);
            self.write(cell, anything);
        }
        let head = self.terms.nameless(ValueSet::at_least(NO_ACTION));
        self.set(Register::Head, head);
    }

    /// What a word that the mind leaves out can hold. Each reading of it is a new unknown.
    pub(super) fn untracked(&mut self, cell: usize) -> Term {
        let word = cell - Register::COUNT;
        let variable = &self.program.variables[self.offsets.partition_point(|&it| it <= word) - 1];
        let ty = if matches!(variable.role, Role::Watch(_)) { Type::Bool } else { variable.ty };
        self.terms.nameless(ValueSet::of_type(&self.program.schema, ty))
    }
}

impl Terms {
    /// A new unknown that no answer will have to put into words.
    pub(crate) fn nameless(&mut self, domain: ValueSet) -> Term {
        self.nameless_near(domain, 0)
    }

    /// The same, with the value that a search is to try first.
    pub(crate) fn nameless_near(&mut self, domain: ValueSet, usual: Value) -> Term {
        self.unknown(Unknown { name: String::new(), ty: Type::Int, domain, usual })
    }
}
