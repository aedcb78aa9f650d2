//! Follows every way through a block.

use duelist_core::{ActionId, Sign, Site, StateId, Value};

use super::{
    facts::{Term, Ways},
    values::Values,
    walk::{Local, Parameters, Walker},
};
use crate::{
    ir::{Block, Cell, Expr, Goal, Home, Role, RoutineId, Stmt, StmtKind, VarId},
    op::Arith,
};

/// More ways than this are merged between statements, to leave room for the next one's tests.
const WAYS_KEPT: usize = 8;

/// A change that can start from more states than this is said to start from any.
const NAMED_ORIGINS: usize = 2;

impl Walker<'_> {
    /// Returns the ways that come out at its end.
    pub(super) fn block(&mut self, block: &Block, mut ways: Ways) -> Ways {
        let locals = self.locals.len();
        for stmt in block {
            if ways.is_empty() {
                break;
            }
            self.symbols.limit(&mut ways, WAYS_KEPT);
            if self.parameters == Parameters::Open {
                self.seen.signs.insert(Sign::Reached(stmt.site));
            }
            let bytes_aside = self.symbols.bytes_aside;
            ways = self.nested(|walker| walker.stmt(stmt, ways));
            self.symbols.bytes_aside = bytes_aside;
        }
        self.locals.truncate(locals);
        ways
    }

    fn stmt(&mut self, &Stmt { site, ref kind }: &Stmt, mut ways: Ways) -> Ways {
        match kind {
            StmtKind::If(branches, otherwise) => {
                return self.branches(site, branches, otherwise, ways);
            }
            StmtKind::Pick(arms) => return self.pick(site, arms, ways),
            StmtKind::Best(arms) => return self.best(site, arms, ways),
            StmtKind::Call(routine, args) => return self.call(site, *routine, args, ways),
            StmtKind::Return => self.symbols.join(&mut self.returned, std::mem::take(&mut ways)),
            StmtKind::Stop => ways.clear(),
            StmtKind::Let(value) => {
                let term = self.value(value, &mut ways);
                self.locals.push(Local { term, passed_at: self.passed_at(value) });
            }
            StmtKind::Assign(cell, op, value) => self.assign(site, cell, *op, value, &mut ways),
            StmtKind::Queue { goal, .. } => {
                self.order(site, goal, &mut ways);
                self.queueings += 1;
            }
            StmtKind::Do(goal) => {
                self.order(site, goal, &mut ways);
                self.restart(goal, &mut ways);
            }
            StmtKind::Replan => self.queueings += 1,
            StmtKind::Become(state) => {
                self.seen.changes.insert(((site, self.state), *state));
                self.change_state(*state, &mut ways);
            }
            StmtKind::Watch { bits, member: Some(member), on: true } => {
                self.watchings += 1;
                if let Role::Watch(of) = self.program.variables[bits.0 as usize].role {
                    self.seen.watches.insert(((site, self.state), of, *member));
                }
            }
            StmtKind::Watch { .. } | StmtKind::Act(_) | StmtKind::Outcome(_) => {}
            StmtKind::Nothing => {}
        }
        ways
    }

    fn branches(
        &mut self,
        site: Site,
        branches: &[(Expr, Block)],
        otherwise: &Block,
        mut ways: Ways,
    ) -> Ways {
        let mut bodies = Vec::with_capacity(branches.len());
        for (condition, body) in branches {
            let (yes, no) = self.branch(condition, ways);
            bodies.push((body, self.symbols.put_aside(yes)));
            ways = no;
        }
        let mut after = Ways::new();
        for (at, (body, ways)) in bodies.into_iter().chain([(otherwise, ways)]).enumerate() {
            self.seen.branches.extend((!ways.is_empty()).then_some((site, at)));
            let ways = self.block(body, ways);
            self.symbols.join(&mut after, ways);
        }
        after
    }

    fn call(&mut self, site: Site, routine: RoutineId, args: &[Expr], mut ways: Ways) -> Ways {
        self.seen.routines.insert(routine);
        self.seen.calls.extend(self.for_outline.then_some(((site, self.state), routine.0)));
        if !self.may_expand() {
            if self.put_off.insert(routine) {
                self.waiting_routines.push((routine, args.len()));
            }
            self.lose_track(&mut ways);
            return ways;
        }
        let locals = args.iter().map(|arg| Local {
            term: self.value(arg, &mut ways),
            passed_at: self.passed_at(arg).or(Some(site)),
        });
        let locals = locals.collect();
        let body = &self.program.tree.routines[routine.0 as usize];
        let outer = std::mem::take(&mut self.returned);
        let mut ways = self.with_locals(locals, |walker| walker.block(body, ways));
        self.symbols.join(&mut ways, std::mem::replace(&mut self.returned, outer));
        ways
    }

    /// The call that the value came from, if it is only being handed on.
    fn passed_at(&self, value: &Expr) -> Option<Site> {
        if let Expr::Local(local) = value { self.locals[local.0 as usize].passed_at } else { None }
    }

    /// Allows for code that is not followed here, and may do anything.
    fn lose_track(&mut self, ways: &mut Ways) {
        self.symbols.forget_variables(ways);
        self.queueings += 1;
        self.watchings += 1;
        self.becomings += 1;
    }

    pub(super) fn change_state(&mut self, state: StateId, ways: &mut Ways) {
        self.arrive(state);
        self.lose_track(ways);
        self.put_in(state, ways);
    }

    fn assign(&mut self, site: Site, cell: &Cell, op: Option<Arith>, to: &Expr, ways: &mut Ways) {
        let Home::Variable(id) = cell.home else { return };
        self.seen.restless.extend(self.in_passing.then_some(id));
        let Term::Known(at) = self.offset(cell, ways) else {
            return self.symbols.forget_variables(ways);
        };
        let mut value = self.value(to, ways);
        let word = (id, at as u32);
        if let Some(op) = op {
            let held = self.variable(id, word.1, ways);
            value = self.arith(op, held, value, ways);
        }
        if self.program.variables[id.0 as usize].role == Role::State {
            let held = self.variable(id, 0, ways);
            self.note_changes(self.passed_at(to).unwrap_or(site), [held, value], ways);
        }
        ways.iter_mut().for_each(|way| self.symbols.write(way, word, value));
    }

    /// Notes what an assignment does to the variable that holds the state.
    fn note_changes(&mut self, site: Site, terms: [Term; 2], ways: &Ways) {
        let all = Values::between(0, self.program.states.len() as Value - 1);
        let [from, to] = terms.map(|term| self.symbols.on_any(ways, term).and(all));
        let state = |value| StateId(value as u32);
        let from = match from.iter().nth(NAMED_ORIGINS) {
            None if from != all => from.iter().map(|from| Some(state(from))).collect(),
            _ => vec![None],
        };
        for to in to.iter().map(state) {
            self.seen.states.insert(to);
            self.seen.changes.extend(from.iter().map(|&from| ((site, from), to)));
        }
    }

    fn order(&mut self, site: Site, goal: &Goal, ways: &mut Ways) {
        let site = goal.offset.as_ref().and_then(|held| self.passed_at(held)).unwrap_or(site);
        let Some(actions) = self.actions(goal, ways) else {
            self.seen.orders.extend(self.for_outline.then_some(((site, self.state), None)));
            return;
        };
        for action in actions {
            self.seen.orders.extend(self.for_outline.then_some(((site, self.state), Some(action))));
            if let Some(&cooldown) = self.cooldowns.iter().find(|it| it.action == action) {
                let shortest = self.seen.cooled.entry(action).or_insert(cooldown);
                *shortest = std::cmp::min_by_key(*shortest, cooldown, |it| it.length);
            } else if !self.out_of_context {
                let waited = self.waited(action, ways);
                let least = self.seen.uncooled.entry((site, action)).or_insert(waited);
                *least = waited.min(*least);
            }
        }
    }

    /// The actions that a goal can be. `None` for a move about which nothing is known.
    fn actions(&mut self, goal: &Goal, ways: &mut Ways) -> Option<Vec<ActionId>> {
        let Some(held) = &goal.offset else { return Some(vec![goal.first]) };
        let schema = &self.program.schema;
        let held = self.value(held, ways);
        let count = schema.enums()[schema.moves()?.0.index()].members.len();
        let all = Values::between(0, count as Value - 1);
        let moves = self.symbols.on_any(ways, held);
        let is_known = moves.single().is_some() || moves.and(all) == moves && moves != all;
        is_known.then(|| moves.iter().map(|at| ActionId(goal.first.0 + at as u32)).collect())
    }

    /// The floor that tests on the way here have put under `since(action)`.
    fn waited(&mut self, action: ActionId, ways: &mut Ways) -> Option<Value> {
        let since = self.variable(*self.roles.get(&Role::Since(action))?, 0, ways);
        Some(self.symbols.on_any(ways, since).low()).filter(|&floor| floor > Value::MIN)
    }

    /// An instant action starts as it is done, which sets back its stopwatch.
    fn restart(&mut self, goal: &Goal, ways: &mut Ways) {
        if let Some(&id) = self.roles.get(&Role::Since(goal.first)) {
            self.reset(id, ways);
        }
    }

    /// Sets a stopwatch back to 0.
    pub(super) fn reset(&mut self, id: VarId, ways: &mut Ways) {
        self.seen.restless.extend(self.in_passing.then_some(id));
        ways.iter_mut().for_each(|way| self.symbols.write(way, (id, 0), Term::Known(0)));
    }
}
