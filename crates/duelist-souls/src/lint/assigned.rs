//! The names that a file gives a value, wherever it does so.

use std::collections::HashSet;

use crate::syntax::{Chunk, Entry, ExprKind, Name, Node};

#[derive(Debug, Default)]
pub(super) struct Assigned<'a> {
    pub globals: HashSet<&'a str>,
    /// The fields and methods of any table.
    pub fields: HashSet<&'a str>,
}

impl<'a> Assigned<'a> {
    pub(super) fn in_file(chunk: &'a Chunk) -> Assigned<'a> {
        let mut assigned = Assigned::default();
        chunk.each(|node| match node {
            Node::Target(target) => match &target.kind {
                ExprKind::Name(Name::Global(name)) => assigned.globals.extend([&**name]),
                ExprKind::Field(_, label) => assigned.fields.extend([&*label.text]),
                _ => {}
            },
            Node::Expr(expr) if let ExprKind::Table(entries) = &expr.kind => {
                assigned.fields.extend(entries.iter().filter_map(|entry| match entry {
                    Entry::Named(label, _) => Some(&*label.text),
                    _ => None,
                }));
            }
            _ => {}
        });
        assigned
    }
}
