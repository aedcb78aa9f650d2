//! Code that the games' Lua 5.0 rejects, and code that Duelist does not run.

use std::collections::HashSet;

use duelist_core::{Finding, Severity};

use super::{MAX_FINDINGS, Remark, assigned::Assigned, nil::tested_for_nil};
use crate::syntax::{
    BinaryOp, Block, Chunk, Expr, ExprKind, Label, Name, Node, Span, StmtKind, UnaryOp,
};
use crate::vm::FORBIDDEN;

/// Lua 5.0 compiles no function with more.
const MAX_UPVALUES: usize = 32;

/// What later versions added to the library, each with the way to do without it.
const NEWER: &[(&str, &str)] = &[
    ("load", "write the code as a function"),
    ("math.cosh", "write `(math.exp(x) + math.exp(-x)) / 2`"),
    ("math.fmod", "write `math.mod`"),
    ("math.huge", "write `1 / 0`"),
    ("math.modf", "`math.mod(x, 1)` is the fraction, and `x` less that is the whole part"),
    ("math.sinh", "write `(math.exp(x) - math.exp(-x)) / 2`"),
    ("math.tanh", "write `1 - 2 / (math.exp(2 * x) + 1)`"),
    ("module", "put the names in a table"),
    ("rawlen", "write `table.getn`"),
    ("select", "the extra arguments are in the table `arg`, and `arg.n` is their count"),
    ("string.gmatch", "write `string.gfind`"),
    ("string.match", "write `string.find`, which returns the captures after two positions"),
    ("string.reverse", "build the string in a loop over `string.sub(s, i, i)`"),
    ("table.maxn", "write `table.getn` for a list, or find the largest key with `pairs`"),
    ("table.pack", "write `{ a, b }`; a function's extra arguments are in the table `arg`"),
    ("table.unpack", "write `unpack`"),
];

const STRING_METHODS: &[&str] = &[
    "byte", "find", "format", "gfind", "gmatch", "gsub", "len", "lower", "match", "rep", "reverse",
    "sub", "upper",
];

/// The errors of this lint alone, in the order of the text. It suits any Lua file of a game.
pub(crate) fn findings(chunk: &Chunk) -> Vec<Finding> {
    let mut remarks = remarks(chunk);
    remarks.sort_by_key(|remark| remark.span.start);
    remarks.into_iter().take(MAX_FINDINGS).map(|remark| remark.finding(chunk)).collect()
}

pub(super) fn remarks(chunk: &Chunk) -> Vec<Remark> {
    let assigned = Assigned::in_file(chunk);
    let mut dialect = Dialect { chunk, assigned, probes: HashSet::new(), remarks: vec![] };
    dialect.text();
    dialect.upvalues();
    chunk.each(|node| dialect.node(node));
    dialect.remarks
}

/// Whether this lint speaks for a global of this name.
pub(super) fn covers_global(name: &str) -> bool {
    FORBIDDEN.contains(&name) || older_way(name).is_some()
}

/// Whether this lint speaks for a method of this name.
pub(super) fn covers_method(name: &str) -> bool {
    STRING_METHODS.contains(&name)
}

fn older_way(name: &str) -> Option<&'static str> {
    NEWER.iter().find(|(newer, _)| *newer == name).map(|&(_, way)| way)
}

struct Dialect<'a> {
    chunk: &'a Chunk,
    assigned: Assigned<'a>,
    /// The newer names that the script has tested for, as in `math.fmod or math.mod`.
    probes: HashSet<&'a str>,
    remarks: Vec<Remark>,
}

impl<'a> Dialect<'a> {
    fn lacks(&mut self, span: Span, what: &str, help: &str) {
        let message = format!("the game's Lua 5.0 has no {what}");
        self.remarks.push(Remark::new("dialect", Severity::Error, span, message, help));
    }

    fn text(&mut self) {
        let chunk = self.chunk;
        if chunk.had_bom {
            let message = "the game's Lua 5.0 cannot read a file with a byte order mark";
            let help = "save it as UTF-8 without a BOM";
            self.remarks.push(Remark::new(
                "dialect",
                Severity::Error,
                Span::default(),
                message,
                help,
            ));
        }
        for &comment in &chunk.comments {
            // Lua 5.0 takes it for a comment to the end of the line, which may come to the same.
            let is_misread = || {
                let rest =
                    chunk.text[comment.end as usize..].split('\n').next().unwrap_or("").trim();
                chunk.slice(comment).contains('\n') || !(rest.is_empty() || rest.starts_with("--"))
            };
            if chunk.slice(comment).starts_with("--[=") && is_misread() {
                self.lacks(comment, "`--[=[` comments", "write `--[[ ]]`, which can be nested");
            }
        }
    }

    fn upvalues(&mut self) {
        for (_, function) in self.chunk.functions() {
            let count = function.upvalues.len();
            if count > MAX_UPVALUES {
                self.remarks.push(Remark::new(
                    "too-many-upvalues",
                    Severity::Error,
                    function.header,
                    format!("this function uses {count} outer locals, and the game's Lua 5.0 allows {MAX_UPVALUES}"),
                    "those that its inner functions use count too; gather some in one table",
                ));
            }
        }
    }

    fn node(&mut self, node: Node<'a>) {
        tested_for_nil(node, &mut |probe| {
            if matches!(probe.kind, ExprKind::Field(..) | ExprKind::Name(Name::Global(_))) {
                self.probes.insert(self.chunk.slice(probe.span));
            }
        });
        match node {
            Node::Expr(expr) => self.expr(expr),
            Node::Stmt(stmt) if let StmtKind::Repeat { body, condition } = &stmt.kind => {
                self.until(body, condition);
            }
            _ => {}
        }
    }

    fn expr(&mut self, expr: &Expr) {
        let span = expr.span;
        let text = self.chunk.slice(expr.span);
        match &expr.kind {
            ExprKind::Unary(UnaryOp::Len, _) => {
                self.lacks(span, "`#` operator", "write `table.getn(t)` or `string.len(s)`");
            }
            ExprKind::Binary(it) if it.op == BinaryOp::Mod => {
                let help =
                    "write `a - math.floor(a / b) * b`, or `math.mod(a, b)` if neither is negative";
                self.lacks(it.op_span, "`%` operator", help);
            }
            ExprKind::Varargs => {
                self.lacks(
                    span,
                    "`...` as a value",
                    "write `unpack(arg)`, or `arg[1]` for the first",
                );
            }
            ExprKind::String(_) if text.starts_with("[=") => {
                self.lacks(span, "`[=[` strings", "write `[[ ]]`, which can be nested");
            }
            ExprKind::Number(number) if text.contains(['x', 'X']) => {
                self.lacks(span, "hexadecimal numbers", &format!("write `{number}`"));
            }
            ExprKind::Name(Name::Global(name)) if !self.assigned.globals.contains(&**name) => {
                self.sandboxed(span, name);
                self.newer(span, name);
            }
            ExprKind::Field(table, label) if let Some(table) = table.as_global() => {
                let is_library = matches!(&**table, "math" | "string" | "table");
                if is_library && !self.assigned.fields.contains(&*label.text) {
                    self.newer(span, &format!("{table}.{}", label.text));
                }
            }
            ExprKind::Call(call) if let Some(method) = &call.method => self.string_method(method),
            _ => {}
        }
    }

    fn newer(&mut self, span: Span, name: &str) {
        if let Some(way) = older_way(name).filter(|_| !self.probes.contains(name)) {
            self.lacks(span, &format!("`{name}`"), way);
        }
    }

    fn sandboxed(&mut self, span: Span, name: &str) {
        // The game lacks some of those names too, and that is what `newer` says.
        if FORBIDDEN.contains(&name) && older_way(name).is_none() {
            let message = format!("Duelist does not let a script use `{name}`");
            let help =
                "a script runs without files, clocks, coroutines or loaded code; remove this";
            self.remarks.push(Remark::new("sandbox", Severity::Error, span, message, help));
        }
    }

    fn string_method(&mut self, Label { span, text }: &Label) {
        if covers_method(text) && !self.assigned.fields.contains(&**text) {
            let function = format!("string.{text}");
            let plain = format!("write `{function}(s, ...)`");
            self.lacks(*span, "methods on strings", older_way(&function).unwrap_or(&plain));
        }
    }

    /// In Lua 5.0 the locals of a `repeat` end before its `until`.
    fn until(&mut self, body: &Block, condition: &'a Expr) {
        let chunk = self.chunk;
        chunk.walk(Node::Expr(condition), &mut |node| {
            if let Node::Expr(Expr { span, kind: ExprKind::Name(Name::Local(id)) }) = node
                && body.span.contains(chunk.local(*id).span)
            {
                let what = format!("`{}` in scope after `until`", chunk.local(*id).name);
                self.lacks(*span, &what, "declare it before `repeat`");
            }
            true
        });
    }
}

#[cfg(test)]
mod tests;
