//! Checks statements.

use duelist_core::{EnumId, OutcomeId, StateId, Type, Value};

use super::{Checker, names::Binding, units::additive};
use crate::{
    ir::{Arm, Block, Detail, Life, Role, Stmt, StmtKind, VarId},
    op::NO_SCORE,
    source::Span,
    syntax::ast::{self, BinOp, Name},
};

impl<'a> Checker<'a> {
    /// The statements that have no error.
    pub(super) fn block(&mut self, block: &'a [ast::Stmt]) -> Block {
        let locals = self.scope.locals.len();
        let mut checked = Vec::with_capacity(block.len());
        for stmt in block {
            let kinds = self.nested(stmt.span, |checker| checker.stmt(stmt));
            let site = self.site(stmt.span);
            if let Some([StmtKind::Pick(arms) | StmtKind::Best(arms)]) = kinds.as_deref() {
                self.brain
                    .details
                    .insert(site, Detail::Arms(arms.iter().map(|arm| arm.site).collect()));
            }
            if let ast::StmtKind::If { branches, .. } = &stmt.kind {
                let conditions = branches.iter().map(|(condition, _)| condition.span);
                self.brain.annotations.conditions.insert(site, conditions.collect());
            }
            self.count_parts(kinds.as_ref().map_or(0, Vec::len), stmt.span);
            checked.extend(kinds.into_iter().flatten().map(|kind| Stmt { site, kind }));
        }
        self.scope.locals.truncate(locals);
        checked
    }

    fn stmt(&mut self, stmt: &'a ast::Stmt) -> Option<Vec<StmtKind>> {
        use ast::StmtKind as Written;
        let kind = match &stmt.kind {
            Written::Let(name, value) => {
                let value = self.expr(value, None);
                self.scope.locals.push(&name.text, value.as_ref().map(|value| value.ty));
                StmtKind::Let(value?.expr)
            }
            Written::Assign { target, index, op, value } => {
                self.assign(target, index.as_deref(), *op, value)?
            }
            Written::If { branches, otherwise } => {
                let branches = self.each(branches, |checker, (condition, body)| {
                    checker.condition(condition).zip(Some(checker.block(body)))
                });
                let otherwise = self.block(otherwise);
                StmtKind::If(branches?, otherwise)
            }
            Written::Pick(arms) => StmtKind::Pick(self.arms(arms, 0, stmt.span)?),
            Written::Best(arms) => StmtKind::Best(self.arms(arms, NO_SCORE, stmt.span)?),
            Written::Queue { call, life, optional } => {
                let goal = self.goal(call, false);
                let life = self.each(life.as_deref(), |checker, ast::Life { time, succeeds }| {
                    Some(Life { time: checker.typed(time, Type::Time)?, succeeds: *succeeds })
                });
                let goal = goal?;
                self.brain.goal_args = self.brain.goal_args.max(goal.args.len() as u32);
                StmtKind::Queue {
                    goal: goal.into(),
                    life: life?.pop().map(Box::new),
                    optional: *optional,
                }
            }
            Written::Do(call) => StmtKind::Do(self.goal(call, true)?.into()),
            Written::Call(call) => self.call_routine(call)?,
            Written::Watch { names, on } => return self.watch(names, *on, stmt.span),
            Written::Become(state) => {
                self.scope.becomes.get_or_insert(stmt.span);
                StmtKind::Become(self.state(state)?)
            }
            Written::Outcome(name) => StmtKind::Outcome(self.outcome(name)),
            Written::Replan => StmtKind::Replan,
            Written::Return => StmtKind::Return,
            Written::Stop => StmtKind::Stop,
            Written::Nothing => StmtKind::Nothing,
        };
        Some(vec![kind])
    }

    fn assign(
        &mut self,
        target: &Name,
        index: Option<&'a ast::Expr>,
        op: Option<BinOp>,
        value: &'a ast::Expr,
    ) -> Option<StmtKind> {
        let Name { text, span } = target;
        let binding = if self.local(text).is_some() { None } else { Some(self.binding(target)?) };
        let Some(Binding::Cell { ty, home, indices, writable: true }) = binding else {
            let help = match text.as_str() {
                "state" => "write `become State`",
                _ => "only a `var`, a `countdown` or a `stopwatch` can change",
            };
            return self.fail(*span, format!("`{text}` cannot be changed"), help);
        };
        if op.is_some() && !ty.is_numeric() {
            let message = format!("`{text}` is {}, not a quantity", self.describe(ty));
            return self.fail(*span, message, "use `=`");
        }
        let cell = self.cell(home, &indices, target, index.into_iter().collect());
        let value = self.typed(value, ty);
        Some(StmtKind::Assign(cell?, op.map(additive), value?))
    }

    pub(super) fn state(&mut self, name: &Name) -> Option<StateId> {
        let found = self.states.get(name.text.as_str()).copied();
        found.or_else(|| {
            let held = self.brain.variables.iter().find(|variable| variable.role == Role::State);
            if let Some(held) = held.filter(|_| self.states.is_empty()) {
                let message = format!("this brain keeps its state in `{}`", held.name);
                return self.fail(
                    name.span,
                    message,
                    format!("write `{} = {}`", held.name, name.text),
                );
            }
            self.unknown("state", name, |checker| {
                checker.file.states.iter().map(|state| state.name.text.as_str()).collect()
            })
        })
    }

    fn outcome(&mut self, name: &'a Name) -> OutcomeId {
        let names = &mut self.brain.outcomes;
        *self.outcomes.entry(&name.text).or_insert_with(|| {
            names.push(name.text.to_string());
            OutcomeId(names.len() as u32 - 1)
        })
    }

    /// `barred` is the weight or score that keeps an arm from being chosen.
    fn arms(&mut self, arms: &'a [ast::Arm], barred: Value, span: Span) -> Option<Vec<Arm>> {
        if arms.is_empty() {
            return self.fail(
                span,
                "there is nothing to choose from".into(),
                "add `1: what to do`",
            );
        }
        let weights = self.alike(arms.iter().map(|arm| &arm.weight), None);
        let (ty, weights) = match weights {
            Some((ty, weights)) if ty.is_numeric() => (Some(ty), weights),
            Some((ty, _)) => {
                let message = format!("expected a weight, found {}", self.describe(ty));
                (
                    self.fail(arms[0].weight.span, message, "write `WEIGHT if CONDITION: ...`"),
                    vec![],
                )
            }
            None => (None, Vec::new()),
        };
        let mut weights = weights.into_iter();
        self.each(arms, |checker, arm| {
            let weight = weights.next();
            let guard = checker.guard(arm.guard.as_deref());
            let outer_move = checker.scope.first_move.take();
            let body = checker.block(&arm.body);
            let cooldown = checker
                .each(arm.cooldown.as_deref(), |c, cooldown| c.cooldown(cooldown, ty?, barred));
            checker.scope.first_move = outer_move.or(checker.scope.first_move);
            let site = checker.site(arm.span);
            Some(Arm { site, guard: guard?, weight: weight?, cooldown: cooldown?.pop(), body })
        })
    }

    fn watch(&mut self, names: &[Name], on: bool, span: Span) -> Option<Vec<StmtKind>> {
        let events = self.schema().events().iter().filter(|event| event.watched);
        let mut watched: Vec<EnumId> = events
            .filter_map(
                |event| if let Some(Type::Enum(of)) = event.carries { Some(of) } else { None },
            )
            .collect();
        watched.dedup();
        let Some(&first) = watched.first() else {
            let message = format!("the world `{}` has nothing to watch", self.schema().world());
            return self.fail(span, message, "its events reach their handlers unasked");
        };
        if names.is_empty() {
            let clear = |of| StmtKind::Watch { bits: self.watch_bits(of), member: None, on };
            return Some(watched.into_iter().map(clear).collect());
        }
        self.each(names, |checker, name| {
            let has = |of: &EnumId| checker.enums.member(*of, &name.text).is_some();
            let of = watched.iter().copied().find(has).unwrap_or(first);
            let member = Some(checker.member(of, name)?);
            Some(StmtKind::Watch { bits: checker.watch_bits(of), member, on })
        })
    }

    fn watch_bits(&mut self, of: EnumId) -> VarId {
        let words = self.members(of).len().div_ceil(32);
        self.hidden(Role::Watch(of), Type::Int, vec![0; words])
    }
}
