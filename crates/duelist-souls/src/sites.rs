//! Numbers the places of a script that a trace can name.
//!
//! The first sites are its lines, which is all that Lua's stack can tell. After them come the
//! functions, statements and tests, which only a rewritten script names.

use std::{collections::HashMap, sync::Arc};

use duelist_core::{Place, Site, Value};

use crate::syntax::{BinaryOp, Chunk, Expr, ExprKind, FunctionId, Node, Span, StmtKind, UnaryOp};

/// Stands in a test for an operand that is no number.
pub(crate) const NO_VALUE: Value = Value::MIN;

/// A Lua number as a trace holds it.
pub(crate) fn thousandths(number: f64) -> Value {
    ((number * 1000.0).round() as Value).max(NO_VALUE + 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// A function's header.
    Entry,
    Statement,
    /// A comparison, or any other part of a condition.
    Test,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub kind: Kind,
    pub span: Span,
    /// How many functions and statements it is inside.
    pub depth: u32,
}

pub(crate) struct Sites {
    chunk: Arc<Chunk>,
    lines: u32,
    /// In the order of the text.
    spots: Vec<Spot>,
    numbers: HashMap<(Kind, Span), Site>,
}

/// Calls `visit` with each part of a condition that is not an `and`, an `or` or a `not`.
fn each_part<'a>(condition: &'a Expr, visit: &mut impl FnMut(&'a Expr)) {
    match &condition.kind {
        ExprKind::Paren(inner) | ExprKind::Unary(UnaryOp::Not, inner) => each_part(inner, visit),
        ExprKind::Binary(it) if matches!(it.op, BinaryOp::And | BinaryOp::Or) => {
            [&it.left, &it.right].into_iter().for_each(|side| each_part(side, visit));
        }
        _ => visit(condition),
    }
}

impl Sites {
    pub(crate) fn new(chunk: Arc<Chunk>) -> Sites {
        let lines = chunk.line((chunk.text.len()..chunk.text.len()).into());
        let mut sites =
            Sites { chunk: chunk.clone(), lines, spots: vec![], numbers: HashMap::new() };
        sites.gather(&chunk, Node::Block(chunk.body()), 0);
        sites
    }

    /// What the file does at its own level is the same in every fight, and has no spots.
    fn gather(&mut self, chunk: &Chunk, node: Node<'_>, depth: u32) {
        let mut add = |kind, span| self.add(Spot { kind, span, depth });
        let is_nested = match node {
            Node::Function(id) => {
                add(Kind::Entry, chunk.function(id).span);
                true
            }
            Node::Stmt(stmt) if depth > 0 => {
                add(Kind::Statement, stmt.span);
                let mut test = |condition| each_part(condition, &mut |it| add(Kind::Test, it.span));
                match &stmt.kind {
                    StmtKind::If { arms, .. } => arms.iter().for_each(|arm| test(&arm.condition)),
                    StmtKind::While { condition, .. } | StmtKind::Repeat { condition, .. } => {
                        test(condition)
                    }
                    _ => {}
                }
                true
            }
            Node::Expr(Expr { span, kind: ExprKind::Binary(it) })
                if depth > 0 && it.op.is_comparison() =>
            {
                add(Kind::Test, *span);
                false
            }
            _ => false,
        };
        chunk.children(node, &mut |child| self.gather(chunk, child, depth + u32::from(is_nested)));
    }

    fn add(&mut self, spot: Spot) {
        let site = Site(self.lines + 1 + self.spots.len() as u32);
        if *self.numbers.entry((spot.kind, spot.span)).or_insert(site) == site {
            self.spots.push(spot);
        }
    }

    pub(crate) fn chunk(&self) -> &Chunk {
        &self.chunk
    }

    pub(crate) fn find(&self, kind: Kind, span: Span) -> Option<Site> {
        self.numbers.get(&(kind, span)).copied()
    }

    /// The line on which `span` begins.
    pub(crate) fn line(&self, span: Span) -> Site {
        Site(self.chunk.line(span))
    }

    pub(crate) fn spots(&self) -> impl Iterator<Item = (Site, &Spot)> {
        (self.lines + 1..).map(Site).zip(&self.spots)
    }

    fn spot(&self, site: Site) -> Option<&Spot> {
        self.spots.get(site.0.checked_sub(self.lines + 1)? as usize)
    }

    fn span(&self, site: Site) -> Span {
        self.spot(site).map_or_else(|| self.chunk.line_span(site.0.max(1)), |spot| spot.span)
    }

    pub(crate) fn place(&self, site: Site) -> Option<Place> {
        Some(self.chunk.place(self.span(site)))
    }

    pub(crate) fn is_line(&self, site: Site) -> bool {
        site.0 <= self.lines
    }

    pub(crate) fn is_on(&self, site: Site, line: u32) -> bool {
        self.chunk.line(self.span(site)) == line
    }

    /// The innermost function that a site is in.
    pub(crate) fn function(&self, site: Site) -> Option<FunctionId> {
        let span = self.span(site);
        let start = Span { start: span.start, end: span.start + 1 };
        // A statement that declares a function begins where the function does, and is outside it.
        let is_entry = self.spot(site).is_none_or(|spot| spot.kind == Kind::Entry);
        let around =
            self.chunk.functions().skip(1).filter(|(_, it)| {
                it.span.contains(start) && (is_entry || it.span.start < span.start)
            });
        around.last().map(|(id, _)| id)
    }
}
