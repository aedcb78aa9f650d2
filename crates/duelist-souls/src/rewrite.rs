//! Prepares a script's text for Lua 5.1. Every line stays where it was, so errors point true.
//!
//! The calls that it inserts are defined by `plain.lua`, `lazy.lua` and `traced.lua` in `vm`. Those
//! that count the work on long strings and lists are in `strings.lua`.

use std::{collections::HashSet, fmt::Write};

use crate::{
    code::{Access, Variables},
    sites::{Kind, Sites},
    syntax::{
        Binary, BinaryOp, Chunk, Entry, Expr, ExprKind, For, FunctionId, LocalId, Name, Node, Over,
        Span, Stmt, StmtKind,
    },
    vm::Mode,
};

/// A helper's steps are not told, so a traced script's library is plain.
pub(crate) fn helper(chunk: &Chunk, mode: Mode) -> String {
    Writer::write(chunk, mode == Mode::Lazy, None, None)
}

/// A helper of the user's, which unlike a built-in one may keep things in Lua's variables.
pub(crate) fn common(chunk: &Chunk, mode: Mode) -> String {
    let is_lazy = mode == Mode::Lazy;
    Writer::write(chunk, is_lazy, None, is_lazy.then(|| Variables::of(chunk)))
}

pub(crate) fn script(sites: &Sites, mode: Mode) -> String {
    match mode {
        Mode::Traced => Writer::write(sites.chunk(), false, Some(sites), None),
        _ => common(sites.chunk(), mode),
    }
}

struct Writer<'a> {
    chunk: &'a Chunk,
    is_lazy: bool,
    traced: Option<&'a Sites>,
    /// The variables whose reads and writes are told.
    variables: Option<Variables>,
    text: String,
    /// How much of the chunk has been dealt with.
    done: u32,
    /// The long strings and comments with others inside them that are still to come.
    nested: &'a [Span],
    /// The variables of loops so far that only their loop sets, and so are never lazy.
    counters: HashSet<LocalId>,
}

impl<'a> Writer<'a> {
    fn write(
        chunk: &'a Chunk,
        is_lazy: bool,
        traced: Option<&'a Sites>,
        variables: Option<Variables>,
    ) -> String {
        let text = String::with_capacity(chunk.text.len());
        let nested = &chunk.nested_brackets[..];
        let mut writer = Writer {
            chunk,
            is_lazy,
            traced,
            variables,
            text,
            done: 0,
            nested,
            counters: HashSet::new(),
        };
        writer.node(Node::Function(FunctionId::MAIN));
        writer.copy_to(chunk.text.len() as u32);
        writer.text
    }

    fn copy_to(&mut self, end: u32) {
        while let Some((&long, rest)) = self.nested.split_first().filter(|(it, _)| it.end <= end) {
            self.nested = rest;
            if long.start >= self.done {
                let whole = self.chunk.slice(long);
                let level = "=".repeat(whole.matches('=').count() + 1);
                self.text += self.chunk.slice(Span { start: self.done, end: long.start });
                _ = write!(self.text, "[{level}[{}]{level}]", &whole[2..whole.len() - 2]);
                self.done = long.end;
            }
        }
        self.text += self.chunk.slice(Span { start: self.done, end });
        self.done = end;
    }

    fn insert(&mut self, at: u32, text: &str) {
        self.copy_to(at);
        self.text += text;
    }

    /// Puts `text` in the place of all from `start` to `end` but its line breaks.
    fn replace(&mut self, start: u32, end: u32, text: &str) {
        self.insert(start, text);
        self.text.extend(self.chunk.slice(Span { start, end }).matches('\n'));
        self.done = end;
    }

    fn children(&mut self, node: Node<'a>) {
        let chunk = self.chunk;
        chunk.children(node, &mut |child| self.node(child));
    }

    fn node(&mut self, node: Node<'a>) {
        match node {
            Node::Stmt(stmt) => self.statement(stmt),
            Node::Expr(expr) => self.expression(expr),
            Node::Target(target) => self.parts(target),
            Node::Function(id) => {
                let function = self.chunk.function(id);
                if let Some(site) =
                    self.site(Kind::Entry, function.span).filter(|_| id != FunctionId::MAIN)
                {
                    self.insert(function.header.end, &format!(" __in({site}); "));
                }
                self.children(node);
            }
            Node::Block(_) => self.children(node),
        }
    }

    fn site(&self, kind: Kind, span: Span) -> Option<u32> {
        Some(self.traced?.find(kind, span)?.0)
    }

    fn statement(&mut self, stmt: &'a Stmt) {
        if let Some(site) = self.site(Kind::Statement, stmt.span) {
            self.insert(stmt.span.start, &format!(" __at({site}); "));
        }
        let access = self.variables.as_ref().map(|it| it.access(self.chunk, stmt));
        let Access { reads, assigns, declares, changes_a_table } = access.unwrap_or_default();
        for name in reads {
            self.insert(stmt.span.start, &format!(" __read('{name}'); "));
        }
        for name in declares {
            self.insert(stmt.span.start, &format!(" __wrote('{name}', {{}}); "));
        }
        if changes_a_table {
            self.insert(stmt.span.start, " __wrote_table(); ");
        }
        if assigns.is_empty() {
            return self.inside_statement(stmt);
        }
        self.insert(stmt.span.start, " do ");
        self.inside_statement(stmt);
        for name in assigns {
            self.insert(stmt.span.end, &format!("; __wrote('{name}', {name})"));
        }
        self.insert(stmt.span.end, " end ");
    }

    fn inside_statement(&mut self, stmt: &'a Stmt) {
        let StmtKind::For(it) = &stmt.kind else { return self.children(Node::Stmt(stmt)) };
        match &it.over {
            Over::Numbers { local, start, limit, step } => {
                let bounds = [start, limit].into_iter().chain(step);
                if self.chunk.local(*local).reassigned {
                    return self.steerable_loop(it, *local, &Vec::from_iter(bounds));
                }
                bounds.for_each(|bound| self.settled(bound));
                self.counters.insert(*local);
            }
            Over::Iterator { values, .. } => match &values[..] {
                [only] if only.as_call().is_none() => self.wrapped(" __each(", only),
                _ => values.iter().for_each(|value| self.expression(value)),
            },
        }
        self.node(Node::Block(&it.body));
    }

    /// In Lua 5.0 a loop goes on from whatever its body has assigned to its variable. The games'
    /// draws rely on it to stop after one act, and 5.1 would run every later act too.
    fn steerable_loop(&mut self, it: &'a For, local: LocalId, bounds: &[&'a Expr]) {
        let name = &self.chunk.local(local).name;
        let opening = format!("do local {name}, __limit, __step = ");
        self.replace(it.header.start, bounds[0].span.start, &opening);
        bounds.iter().for_each(|bound| self.settled(bound));
        let step = if bounds.len() == 2 { ", 1" } else { "" };
        let own = if self.is_lazy { format!("__key({name})") } else { name.to_string() };
        let header = format!(
            "{step}; {name} = {name} - __step while true do {name} = {own} + __step \
             if __step > 0 and {name} > __limit or __step <= 0 and {name} < __limit then break end do "
        );
        self.replace(bounds[bounds.len() - 1].span.end, it.header.end, &header);
        self.node(Node::Block(&it.body));
        self.insert(it.end.end, " end end");
    }

    fn expression(&mut self, expr: &'a Expr) {
        let site = self.site(Kind::Test, expr.span);
        match (&expr.kind, site) {
            (ExprKind::Binary(it), _)
                if it.op.is_comparison() && (self.is_lazy || site.is_some()) =>
            {
                self.comparison(it, site);
            }
            (_, Some(site)) => {
                self.insert(expr.span.start, " __if(");
                self.parts(expr);
                self.insert(expr.span.end, &format!(", {site})"));
            }
            _ => self.parts(expr),
        }
    }

    fn comparison(&mut self, it: &'a Binary, site: Option<u32>) {
        let name = match it.op {
            BinaryOp::Lt => " __lt(",
            BinaryOp::Le => " __le(",
            BinaryOp::Gt => " __gt(",
            BinaryOp::Ge => " __ge(",
            BinaryOp::Eq => " __eq(",
            _ => " __ne(",
        };
        self.insert(it.left.span.start, name);
        self.left_operand(it);
        self.replace(it.op_span.start, it.op_span.end, ",");
        self.expression(&it.right);
        // A last argument keeps a call before it to one value.
        self.insert(it.right.span.end, &format!(", {})", site.unwrap_or(0)));
    }

    /// Putting two strings in order takes as long as they are alike. A test for equality does not.
    fn left_operand(&mut self, it: &'a Binary) {
        let is_ordering = !matches!(it.op, BinaryOp::Eq | BinaryOp::Ne);
        let has_number = [&it.left, &it.right].iter().any(|side| side.fold(&|_| None).is_some());
        if is_ordering && !has_number {
            self.wrapped(" ('').__compared(", &it.left);
        } else {
            self.expression(&it.left);
        }
    }

    /// Lua joins `a .. b .. c` in one step, so the whole chain is counted once.
    fn concatenation(&mut self, expr: &'a Expr) {
        self.insert(expr.span.start, " ('').__made(");
        let mut rest = expr;
        while let ExprKind::Binary(link) = &rest.kind
            && link.op == BinaryOp::Concat
        {
            self.expression(&link.left);
            rest = &link.right;
        }
        self.expression(rest);
        self.insert(expr.span.end, ")");
    }

    fn parts(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Binary(it) if it.op == BinaryOp::Concat => self.concatenation(expr),
            ExprKind::Binary(it) if it.op.is_comparison() => {
                self.left_operand(it);
                self.expression(&it.right);
            }
            ExprKind::Varargs => {
                self.replace(expr.span.start, expr.span.end, " ('').__passed(...)")
            }
            ExprKind::Index(table, key) => {
                self.expression(table);
                self.settled(key);
            }
            ExprKind::Table(entries) => entries.iter().for_each(|entry| match entry {
                Entry::Positional(value) | Entry::Named(_, value) => self.expression(value),
                Entry::Keyed(key, value) => {
                    self.settled(key);
                    self.expression(value);
                }
            }),
            _ => self.children(Node::Expr(expr)),
        }
    }

    /// For where Lua needs a real number, and calls no metamethod to get one.
    fn settled(&mut self, expr: &'a Expr) {
        let is_plain = match &expr.kind {
            ExprKind::Name(Name::Local(id)) => self.counters.contains(id),
            kind => matches!(kind, ExprKind::Number(_) | ExprKind::String(_)),
        };
        if self.is_lazy && !is_plain {
            self.wrapped(" __key(", expr)
        } else {
            self.expression(expr)
        }
    }

    fn wrapped(&mut self, opening: &str, expr: &'a Expr) {
        self.insert(expr.span.start, opening);
        self.expression(expr);
        self.insert(expr.span.end, ")");
    }
}
