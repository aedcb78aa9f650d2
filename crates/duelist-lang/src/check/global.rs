//! Checks parameters, variables, timers and top-level `let`s.

use duelist_core::{Index, Type, Value};

use super::{
    Checker, Typed,
    names::{Binding, Progress},
};
use crate::{
    ir::{Expr, Home, Role, Variable},
    syntax::ast::{self, ExprKind, Global, GlobalKind, Name},
};

/// The most elements in one array.
const MAX_ELEMENTS: Value = 1024;

impl<'a> Checker<'a> {
    /// Checks every declaration, used or not.
    pub(super) fn resolve_all(&mut self) {
        for (at, global) in self.file.globals.iter().enumerate() {
            self.global(at, &global.name);
        }
        for (at, routine) in self.file.routines.iter().enumerate() {
            self.routine(at, &routine.name);
        }
    }

    pub(super) fn global(&mut self, at: usize, used: &Name) -> Option<Binding> {
        match &self.globals[at] {
            Progress::Done(binding) => binding.clone(),
            Progress::Checking => self.fail(
                used.span,
                format!("`{}` is defined in terms of itself", used.text),
                "a brain has no recursion, so that every decision ends",
            ),
            Progress::Waiting => {
                self.globals[at] = Progress::Checking;
                // Going into a declaration takes as much stack as a level of nesting does.
                self.depth += 1;
                let (binding, _) = self.apart(|checker| checker.define(&checker.file.globals[at]));
                self.depth -= 1;
                self.globals[at] = Progress::Done(binding.clone());
                binding
            }
        }
    }

    fn define(&mut self, global: &'a Global) -> Option<Binding> {
        let is_timer = matches!(global.kind, GlobalKind::Countdown | GlobalKind::Stopwatch);
        let declared = match &global.ty {
            Some(name) if is_timer && name.text != "time" => {
                let message = "a timer always holds a time".into();
                return self.fail(name.span, message, "leave the type out, or declare a `var`");
            }
            _ if is_timer => Some(Type::Time),
            Some(name) => Some(self.ty(name)?),
            None => None,
        };
        if let (GlobalKind::Let, None, Some(value)) = (global.kind, &global.index, &global.value) {
            return self.function(global, declared, value);
        }
        let index = match &global.index {
            Some(index) => Some(self.index(index)?),
            None => None,
        };
        let tunings = self.tunings;
        let (ty, mut values) = self.first_values(global, declared, index)?;
        let longest = |ty| self.enums.longest_member(ty);
        let element = global.name.text.len() + longest(ty) + index.map_or(0, |it| longest(it.ty()));
        self.reserve_names(element.saturating_mul(values.len()), global.name.span)?;
        let role = match global.kind {
            GlobalKind::Param | GlobalKind::Let => {
                if global.kind == GlobalKind::Param {
                    self.parameter(global, ty, index, &mut values);
                }
                let is_tuned = global.kind == GlobalKind::Param || self.tunings != tunings;
                return Some(self.constant_binding(ty, index, values, is_tuned));
            }
            GlobalKind::Var => Role::Plain,
            GlobalKind::Countdown => Role::Countdown,
            GlobalKind::Stopwatch => Role::Stopwatch,
            GlobalKind::State => self.state_role(global, ty)?,
        };
        let name = global.name.text.to_string();
        let home = Home::Variable(self.add(Variable { name, role, ty, index, initial: values }));
        Some(Binding::Cell { ty, home, indices: Vec::from_iter(index), writable: true })
    }

    fn state_role(&mut self, global: &Global, ty: Type) -> Option<Role> {
        let Name { text, span } = &global.name;
        if !matches!(ty, Type::Enum(_)) || global.index.is_some() {
            let message = format!("the state `{text}` must be one member of an enum");
            return self.fail(*span, message, "declare it as a `var`, or give it an `enum`");
        }
        if !self.brain.state_names.is_empty() {
            let message = format!("`{text}` cannot be the state: this brain has states already");
            return self.fail(*span, message, "declare it as a `var`");
        }
        self.brain.annotations.states.push(*span);
        Some(Role::State)
    }

    fn function(
        &mut self,
        global: &'a Global,
        declared: Option<Type>,
        value: &'a ast::Expr,
    ) -> Option<Binding> {
        let params = self.params(&global.params);
        let tunings = self.tunings;
        let Typed { expr, ty } = match declared {
            Some(ty) => Typed { expr: self.typed(value, ty)?, ty },
            None => self.expr(value, None)?,
        };
        if let (Some(value), []) = (expr.constant(&self.brain.constants), &global.params[..]) {
            let folded = self.constant_binding(ty, None, vec![value], self.tunings != tunings);
            return Some(match expr.is_flawed(&self.brain.constants) {
                true => Binding::Flawed(folded.into(), self.add_function(expr)),
                false => folded,
            });
        }
        let expr = if ty == Type::Bool { self.as_test(expr, value) } else { expr };
        let id = self.add_function(expr);
        let params = params?;
        let name = global.name.text.to_string();
        let types = params.iter().map(|param| param.ty).collect();
        self.brain
            .annotations
            .functions
            .insert(id, crate::tree::Signature { name, params: types, ty });
        Some(Binding::Function { ty, id, params })
    }

    fn index(&mut self, index: &'a ast::Expr) -> Option<Index> {
        if let ExprKind::Name(name) = &index.kind
            && !self.declared.contains_key(name.text.as_str())
        {
            return self.enums.find(&name.text).map(Index::Enum).or_else(|| {
                self.unknown("enum", name, |checker| {
                    checker.schema().enums().iter().map(|known| known.name.as_str()).collect()
                })
            });
        }
        self.constant(index, Type::Int).map(|count| Index::Count(count as u32))
    }

    /// A global's type, and the value of each of its elements.
    fn first_values(
        &mut self,
        global: &'a Global,
        declared: Option<Type>,
        index: Option<Index>,
    ) -> Option<(Type, Vec<Value>)> {
        let count = index.map_or(1, |index| self.schema().extent(index) as Value);
        if !(1..=MAX_ELEMENTS).contains(&count) {
            let message = format!("`{}` would have {count} elements", global.name.text);
            return self.fail(
                global.name.span,
                message,
                format!("an array has 1 to {MAX_ELEMENTS}"),
            );
        }
        self.reserve(count as usize, global.name.span)?;
        let Some(value) = &global.value else { return Some((Type::Time, vec![0; count as usize])) };
        let given = match &value.kind {
            ExprKind::List(list) if index.is_some() && list.len() != count as usize => {
                let message = format!("expected {count} values, found {}", list.len());
                return self.fail(value.span, message, "give one for each element, or one for all");
            }
            ExprKind::List(list) if index.is_some() => list.as_slice(),
            _ => std::slice::from_ref(value),
        };
        let (ty, exprs) = match declared {
            Some(ty) => (ty, self.each(given, |checker, value| checker.typed(value, ty))?),
            None => self.alike(given, None)?,
        };
        let flawed_before = self.brain.flawed_constants.len();
        let values = self.each(given.iter().zip(exprs), |c, (ast, expr)| c.fold(expr, ast))?;
        // A default that a setting replaces does no harm.
        let name = global.name.text.as_str();
        if self.settings_by_name.get(name).is_some_and(|all| all.iter().any(|it| it.key == name)) {
            self.brain.flawed_constants.truncate(flawed_before);
        }
        Some((ty, values.repeat(count as usize / values.len())))
    }

    fn constant_binding(
        &mut self,
        ty: Type,
        index: Option<Index>,
        values: Vec<Value>,
        is_tuned: bool,
    ) -> Binding {
        let index = match index {
            None if is_tuned => return Binding::Tuned(ty, values[0], self.tuning()),
            None => return Binding::Const(ty, values[0]),
            Some(index) => index,
        };
        let offset = self.brain.constants.len() as u32;
        self.brain.annotations.tuned_arrays.extend(is_tuned.then_some(offset));
        let home = Home::Constant(offset);
        self.brain.constants.extend(values);
        Binding::Cell { ty, home, indices: vec![index], writable: false }
    }

    pub(super) fn constant(&mut self, value: &'a ast::Expr, ty: Type) -> Option<Value> {
        let expr = self.typed(value, ty)?;
        self.fold(expr, value)
    }

    fn fold(&mut self, expr: Expr, written: &ast::Expr) -> Option<Value> {
        let Some(value) = expr.constant(&self.brain.constants) else {
            let help = "use numbers and parameters here; an `enter` block can read senses";
            return self.fail(
                written.span,
                "this must be known before the fight starts".into(),
                help,
            );
        };
        if expr.is_flawed(&self.brain.constants) {
            let function = self.add_function(expr);
            self.brain.flawed_constants.push(function);
        }
        Some(value)
    }
}
