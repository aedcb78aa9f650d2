//! Checks calls: of functions, indexed senses, routines and actions.

use std::collections::HashMap;

use duelist_core::{ActionId, MILLI, Param, Type};

use super::{
    Checker, Typed,
    names::{Binding, Declaration, Progress},
};
use crate::{
    ir::{Expr, Goal, RoutineId, Stmt, StmtKind, Test},
    op::Arith,
    syntax::ast::{self, Arg, Call, ExprKind, Name},
};

pub(super) const BUILTINS: [&str; 9] =
    ["min", "max", "abs", "clamp", "round", "next", "prev", "since", "doing"];

/// How to call a built-in function.
pub(super) fn usage(builtin: &str) -> String {
    let args = match builtin {
        "min" | "max" => "a, b",
        "clamp" => "x, low, high",
        "since" | "doing" => "action",
        _ => "x",
    };
    format!("write `{builtin}({args})`")
}

/// What a caller needs to know about a routine or an act.
#[derive(Clone, Debug)]
pub(super) struct Signature {
    id: RoutineId,
    params: Vec<Param>,
    first_move: Option<ActionId>,
    becomes: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, call: &'a Call) -> Option<Typed> {
        let name = call.name.text.as_str();
        if BUILTINS.contains(&name) && !self.has_value(name) {
            return self.builtin(call);
        }
        match self.binding(&call.name)? {
            Binding::Function { ty, id, params } => Some(Typed {
                expr: Expr::Call(id, self.args(&call.name, &call.args, &params)?.into()),
                ty,
            }),
            other => {
                let indices = self.unnamed(call)?;
                self.value_of(other, &call.name, indices)
            }
        }
    }

    /// The arguments of something that takes them by position alone.
    fn unnamed(&mut self, call: &'a Call) -> Option<Vec<&'a ast::Expr>> {
        if let Some(name) = call.args.iter().find_map(|arg| arg.name.as_ref()) {
            let message = format!("the arguments of `{}` have no names", call.name.text);
            return self.fail(name.span, message, "give them in order");
        }
        Some(call.args.iter().map(|arg| &arg.value).collect())
    }

    fn builtin(&mut self, call: &'a Call) -> Option<Typed> {
        let args = self.unnamed(call)?;
        let (ty, expr) = match (call.name.text.as_str(), args.as_slice()) {
            (name @ ("min" | "max"), &[a, b]) => {
                let (ty, [a, b]) = self.numeric([a, b])?;
                (ty, Expr::arith(if name == "min" { Arith::Min } else { Arith::Max }, a, b))
            }
            ("abs", &[value]) => {
                let (ty, [value]) = self.numeric([value])?;
                (ty, Expr::arith(Arith::Apart, value, Expr::Const(0)))
            }
            ("clamp", &[value, low, high]) => {
                let (ty, [value, low, high]) = self.numeric([value, low, high])?;
                (ty, Expr::arith(Arith::Min, Expr::arith(Arith::Max, value, low), high))
            }
            ("round", &[value]) => {
                let value = self.typed(value, Type::Number)?;
                (Type::Int, Expr::arith(Arith::DivRounded, value, Expr::Const(MILLI)))
            }
            (name @ ("next" | "prev"), &[member]) => {
                return self.neighbour(member, if name == "next" { 1 } else { -1 });
            }
            ("since", &[action]) => {
                let action = self.named_action(action)?;
                (Type::Time, Expr::variable(self.since(action)))
            }
            ("doing", &[action]) => {
                let action = self.named_action(action)?;
                (Type::Bool, self.test(call.span, Test::Doing(action)))
            }
            (name, given) => {
                let plural = if given.len() == 1 { "" } else { "s" };
                let message = format!("`{name}` does not take {} argument{plural}", given.len());
                return self.fail(call.span, message, usage(name));
            }
        };
        Some(Typed { expr, ty })
    }

    fn neighbour(&mut self, member: &'a ast::Expr, step: i32) -> Option<Typed> {
        let Typed { expr, ty } = self.expr(member, None)?;
        let Type::Enum(of) = ty else {
            let message = format!("expected a member of an enum, found {}", self.describe(ty));
            return self.fail(member.span, message, "add or subtract 1 instead");
        };
        let stepped = Expr::arith(Arith::Add, expr, Expr::Const(step));
        let count = Expr::Const(self.members(of).len() as i32);
        Some(Typed { expr: Expr::arith(Arith::Wrap, stepped, count), ty })
    }

    fn named_action(&mut self, written: &ast::Expr) -> Option<ActionId> {
        let text = self.source.slice(written.span).into();
        match &written.kind {
            ExprKind::Name(name) if self.local(&name.text).is_none() => self.action(name),
            ExprKind::Number(_) => self.action(&Name { text, span: written.span }),
            _ => self.fail(
                written.span,
                format!("expected the name of a move or an action, found `{text}`"),
                "name it outright; a variable will not do here",
            ),
        }
    }

    /// Matches arguments, by position and then by name, to `params`.
    pub(super) fn args(
        &mut self,
        callee: &Name,
        args: &'a [Arg],
        params: &[Param],
    ) -> Option<Vec<Expr>> {
        let names: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
        let usage = match names.as_slice() {
            [] => format!("`{}` takes no arguments", callee.text),
            _ => format!("`{}` takes: {}", callee.text, names.join(", ")),
        };
        let positions: HashMap<_, _> = names.iter().copied().zip(0..).collect();
        let mut given: Vec<Option<&ast::Expr>> = vec![None; params.len()];
        self.each(args.iter().enumerate(), |checker, (position, Arg { name, value })| {
            let at = match name {
                None => position,
                Some(name) => positions.get(name.text.as_str()).copied().or_else(|| {
                    let message = format!("no argument is called `{}`", name.text);
                    checker.fail(name.span, message, &usage)
                })?,
            };
            match given.get_mut(at).map(|slot| slot.replace(value)) {
                Some(None) => Some(()),
                Some(Some(_)) => {
                    let message = format!("the argument `{}` is given twice", names[at]);
                    checker.fail(value.span, message, &usage)
                }
                None => checker.fail(value.span, "this argument is one too many".into(), &usage),
            }
        })?;
        self.each(given.into_iter().zip(params), |checker, (given, param)| match given {
            Some(value) => checker.typed(value, param.ty),
            None => param.default.map(Expr::Const).or_else(|| {
                let message = format!("the argument `{}` is missing", param.name);
                checker.fail(callee.span, message, &usage)
            }),
        })
    }

    pub(super) fn routine(&mut self, at: usize, used: &Name) -> Option<Signature> {
        match &self.routines[at] {
            Progress::Done(signature) => signature.clone(),
            Progress::Checking => self.fail(
                used.span,
                format!("`{}` ends up calling itself", used.text),
                "a brain has no recursion, so that every decision ends",
            ),
            Progress::Waiting => {
                self.routines[at] = Progress::Checking;
                let signature = self.define_routine(at);
                self.routines[at] = Progress::Done(signature.clone());
                signature
            }
        }
    }

    fn define_routine(&mut self, at: usize) -> Option<Signature> {
        let routine = &self.file.routines[at];
        let ((params, mut body), scope) =
            self.apart(|checker| (checker.params(&routine.params), checker.block(&routine.body)));
        if let Some(&act) = self.acts.get(&at) {
            let kind = StmtKind::Act(act);
            body.insert(0, Stmt { site: self.site(routine.name.span), kind });
        }
        self.brain.routines.push(body);
        let moves = self.schema().moves().map(|(of, _)| Type::Enum(of));
        self.move_params.push(params.iter().flatten().map(|it| Some(it.ty) == moves).collect());
        self.brain.annotations.routines.push((routine.name.span, routine.is_act));
        let id = RoutineId(self.brain.routines.len() as u32 - 1);
        let first_move = scope.first_move;
        let becomes = scope.becomes.is_some();
        Some(Signature { id, params: params?, first_move, becomes })
    }

    pub(super) fn call_routine(&mut self, call: &'a Call) -> Option<StmtKind> {
        let name = &call.name;
        let Some(&Declaration::Routine(at)) = self.declared.get(name.text.as_str()) else {
            if let Some(action) = self.schema().action(&name.text) {
                return self.wrong_verb(action, name);
            }
            if self.has_value(&name.text) {
                let message = format!("`{}` is a value, not an act or a routine", name.text);
                return self.fail(name.span, message, "a statement has to do something with it");
            }
            return self.unknown("act or routine", name, |checker| {
                checker.file.routines.iter().map(|routine| routine.name.text.as_str()).collect()
            });
        };
        let signature = self.routine(at, name)?;
        let args = self.args(name, &call.args, &signature.params)?;
        let passed = args.iter().zip(&signature.params).find_map(|(arg, param)| {
            let (moves, first) = self.schema().moves()?;
            let member = arg.constant(&self.brain.constants)?;
            (param.ty == Type::Enum(moves)).then(|| ActionId(first.0 + member as u32))
        });
        self.scope.first_move = self.scope.first_move.or(passed).or(signature.first_move);
        self.scope.becomes = self.scope.becomes.or(signature.becomes.then_some(call.span));
        Some(StmtKind::Call(signature.id, args))
    }

    /// The goal of a `queue`, or the action of a `do`.
    pub(super) fn goal(&mut self, call: &'a Call, instant: bool) -> Option<Goal> {
        let name = &call.name;
        let moves = self.schema().moves().filter(|(of, _)| self.members(*of).next().is_some());
        let is_action =
            self.local(&name.text).is_none() && self.schema().action(&name.text).is_some();
        let (first, offset) = match moves {
            Some((of, first)) if !is_action && self.has_value(&name.text) => {
                let held = self.name(name, Some(Type::Enum(of)))?;
                let written = ast::Expr { kind: ExprKind::Name(name.clone()), span: name.span };
                (first, Some(self.coerce(held, Type::Enum(of), &written)?))
            }
            _ => (self.action(name)?, None),
        };
        let action = self.schema().actions()[first.index()].clone();
        if action.instant != instant {
            return self.wrong_verb(first, name);
        }
        let is_move = |(of, _)| self.enums.member(of, &action.name).is_some();
        if offset.is_none() && moves.is_none_or(is_move) {
            self.scope.first_move.get_or_insert(first);
        }
        Some(Goal { first, offset, args: self.args(name, &call.args, &action.params)? })
    }

    fn wrong_verb<T>(&mut self, action: ActionId, name: &Name) -> Option<T> {
        let (what, verb) = match self.schema().actions()[action.index()].instant {
            true => ("an instant action", "do"),
            false => ("a goal", "queue"),
        };
        let text = &name.text;
        self.fail(name.span, format!("`{text}` is {what}"), format!("write `{verb} {text}`"))
    }
}
