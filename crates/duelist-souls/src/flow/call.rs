//! Follows calls into the functions that they reach.

use std::mem;

use super::{
    machine::{Frame, Machine},
    store::{Cell, Mark, Path},
    tables::Key,
    value::{Atom, Value, Values},
};
use crate::syntax::{Call, Chunk, FunctionId, LocalId, Span};

/// No call is followed from deeper than this, which bounds the stack.
pub(super) const MAX_DEPTH: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClosureId(pub u32);

pub(super) struct Closure<'a> {
    pub chunk: &'a Chunk,
    pub function: FunctionId,
    /// In the order of the ids.
    pub upvalues: Vec<(LocalId, Cell)>,
    /// The game can come to call it.
    pub is_called: bool,
    /// It is running with any arguments, which covers each further call of it.
    is_loose: bool,
}

/// One way out of a call.
pub(super) struct Exit<'a> {
    pub path: Path<'a>,
    pub values: Values<'a>,
}

impl<'a> Machine<'a> {
    /// Makes a closure of a function of the running chunk.
    pub(super) fn closure(&mut self, function: FunctionId) -> Value<'a> {
        let chunk = self.frame.chunk;
        let wanted = chunk.function(function).upvalues.iter();
        let mut upvalues: Vec<_> = wanted.map(|&local| (local, self.local(local))).collect();
        upvalues.sort_unstable();
        self.store.steps += upvalues.len();
        self.closures.push(Closure {
            chunk,
            function,
            upvalues,
            is_called: false,
            is_loose: false,
        });
        Atom::Closure(ClosureId(self.closures.len() as u32 - 1)).into()
    }

    pub(super) fn closure_at(&self, id: ClosureId) -> &Closure<'a> {
        &self.closures[id.0 as usize]
    }

    /// Does something on behalf of the text at `span`, if that is the script's.
    pub(super) fn within<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let open = self.context.calls.len();
        if self.in_script() {
            self.context.calls.push(span);
        }
        let done = work(self);
        self.context.calls.truncate(open);
        done
    }

    pub(super) fn call(&mut self, call: &'a Call, span: Span) -> Values<'a> {
        let mark = self.store.mark();
        let exits = self.exits(call, span);
        let (paths, results): (_, Vec<_>) =
            exits.into_iter().map(|it| (it.path, it.values)).unzip();
        let values = results.into_iter().reduce(|one, other| {
            let count = one.known.len().max(other.known.len());
            let known = (0..count).map(|at| self.store.either(&one.get(at), &other.get(at)));
            Values { known: known.collect(), is_open: one.is_open || other.is_open }
        });
        self.store.rejoin(mark, paths);
        values.unwrap_or(Values::UNKNOWN)
    }

    /// Every way out of a call. Leaves the store as it was.
    pub(super) fn exits(&mut self, call: &'a Call, span: Span) -> Vec<Exit<'a>> {
        self.depth += 1;
        let mark = self.store.mark();
        let callee = self.value(&call.callee);
        let mut args = self.values(&call.args);
        let was_after_act = self.context.is_after_act;
        let exits = self.within(span, |this| match &call.method {
            Some(method) if callee.atoms().any(|atom| matches!(atom, Atom::Table(_))) => {
                let function = this.index(&callee, &Atom::Text(&method.text).into());
                args.known.insert(0, callee);
                this.dispatch(&function, &args, mark)
            }
            Some(method) => {
                let values = this.method(&method.text, &callee, &args);
                vec![Exit { path: this.store.since(mark), values }]
            }
            None => {
                call.callee.as_global().into_iter().for_each(|name| this.note_helper(name, &args));
                this.dispatch(&callee, &args, mark)
            }
        });
        self.context.is_after_act = was_after_act;
        self.store.undo(mark);
        self.depth -= 1;
        exits
    }

    /// Calls each thing that `callee` may be. The paths are from `mark`.
    pub(super) fn dispatch(
        &mut self,
        callee: &Value<'a>,
        args: &Values<'a>,
        mark: Mark,
    ) -> Vec<Exit<'a>> {
        let here = self.store.mark();
        let mut exits = vec![];
        for atom in callee.atoms() {
            let values = match atom {
                Atom::Closure(id) if self.depth < MAX_DEPTH && !self.active.contains(&id) => {
                    exits.extend(self.enter(id, args, mark));
                    None
                }
                Atom::Named(name) => Some(self.standard(name, args)),
                Atom::Method(name) => Some(self.method(name, &args.get(0), &args.after(1))),
                Atom::Closure(_) | Atom::Table(_) | Atom::Unknown => Some(self.lose(atom, args)),
                _ => (callee.atoms().len() == 1).then_some(Values::UNKNOWN),
            };
            exits.extend(values.map(|values| Exit { path: self.store.since(mark), values }));
            self.store.undo(here);
        }
        if exits.is_empty() {
            exits.push(Exit { path: self.store.since(mark), values: Values::UNKNOWN });
        }
        exits
    }

    fn enter(&mut self, id: ClosureId, args: &Values<'a>, mark: Mark) -> Vec<Exit<'a>> {
        let closure = &mut self.closures[id.0 as usize];
        closure.is_called |= self.context.is_live;
        let chunk = closure.chunk;
        let function = closure.function;
        let frame = Frame::new(chunk, closure.upvalues.clone(), mark);
        let caller = mem::replace(&mut self.frame, frame);
        if self.in_script() {
            *self.record.entered.entry(function).or_default() |= self.context.is_live;
        }
        self.active.push(id);
        self.bind(function, args);
        if self.run(&chunk.function(function).body.stmts) {
            let path = self.store.since(mark);
            self.frame.exits.push(Exit { path, values: Values::default() });
        }
        self.active.pop();
        mem::replace(&mut self.frame, caller).exits
    }

    fn bind(&mut self, function: FunctionId, args: &Values<'a>) {
        let function = self.frame.chunk.function(function);
        self.store.steps += function.params.len();
        for (at, &param) in function.params.iter().enumerate() {
            self.declare(param, args.get(at));
        }
        if let Some(arg) = function.varargs {
            let table = self.new_table();
            let rest = args.after(function.params.len());
            let count = if rest.is_open {
                Value::ANY_NUMBER
            } else {
                Value::number(rest.known.len() as f64)
            };
            self.add_field(table, Key::Text("n"), count);
            self.fill(table, 0, rest);
            self.declare(arg, Atom::Table(table).into());
        }
    }

    /// Gives up on following a call with its arguments.
    fn lose(&mut self, callee: Atom<'a>, args: &Values<'a>) -> Values<'a> {
        self.record.calls_blindly |= self.context.is_live && !matches!(callee, Atom::Closure(_));
        self.escape(&callee.into());
        args.known.iter().for_each(|arg| self.escape(arg));
        Values::UNKNOWN
    }

    /// Allows for code out of sight that calls a function or writes to a table.
    pub(super) fn escape(&mut self, value: &Value<'a>) {
        for atom in value.atoms() {
            match atom {
                Atom::Closure(id) => self.call_anyhow(id),
                Atom::Table(table) => self.admit(self.table(table).rest, &Value::UNKNOWN),
                _ => {}
            }
        }
    }

    /// Calls a closure any number of times, with any arguments.
    fn call_anyhow(&mut self, id: ClosureId) {
        if self.depth >= MAX_DEPTH {
            self.record.is_cut_short = true;
        } else if !mem::replace(&mut self.closures[id.0 as usize].is_loose, true) {
            self.depth += 1;
            self.perhaps_repeatedly(|this| {
                let mark = this.store.mark();
                let exits = this.enter(id, &Values::UNKNOWN, mark);
                this.store.rejoin(mark, exits.into_iter().map(|exit| exit.path).collect())
            });
            self.depth -= 1;
            self.closures[id.0 as usize].is_loose = false;
        }
    }
}
