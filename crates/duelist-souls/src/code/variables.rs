//! Finds what a script can keep in Lua from one call to the next.
//!
//! `--at` cannot set such a variable, so a table that depends on one is not whole. And what a
//! decision writes there before its draw can bear on the act.

use std::collections::HashSet;

use crate::syntax::{Chunk, Expr, ExprKind, FunctionId, LocalId, Name, Node, Stmt, StmtKind, Word};

/// The library's functions that change the table that they are given first.
const CHANGE_A_TABLE: [&str; 6] = ["insert", "remove", "sort", "setn", "rawset", "setmetatable"];

/// The variables and the fields that a file's functions change.
#[derive(Default)]
pub(crate) struct Variables {
    changed: HashSet<Name>,
    changed_fields: HashSet<Word>,
    /// The locals of functions that always hold a table which that same call has made.
    own_tables: HashSet<LocalId>,
}

/// What one statement does with them, apart from the blocks inside it.
#[derive(Default)]
pub(crate) struct Access {
    pub reads: Vec<Word>,
    /// The variables that it assigns, which can be read back after it.
    pub assigns: Vec<Word>,
    /// The variables that it declares.
    pub declares: Vec<Word>,
    /// It changes a table that may outlast the call.
    pub changes_a_table: bool,
}

impl Variables {
    pub(crate) fn of(chunk: &Chunk) -> Variables {
        let mut variables = Variables::default();
        let mut lasting_tables = Vec::new();
        each_statement(chunk, |function, stmt| {
            for name in names_given_a_table(stmt) {
                match name {
                    _ if function == FunctionId::MAIN => lasting_tables.push(name),
                    Name::Local(id) if !chunk.local(id).reassigned => {
                        variables.own_tables.insert(id);
                    }
                    _ => {}
                }
            }
        });
        let mut changes_any_table = false;
        each_statement(chunk, |function, stmt| {
            if function == FunctionId::MAIN {
                return;
            }
            for target in targets(stmt) {
                match &target.kind {
                    ExprKind::Name(Name::Local(id)) if chunk.local(*id).function == function => {}
                    ExprKind::Name(name) => _ = variables.changed.insert(name.clone()),
                    ExprKind::Field(table, field) if !variables.is_own_table(table) => {
                        variables.changed_fields.insert(field.text.clone());
                    }
                    _ => {}
                }
            }
            for table in variables.changed_tables(chunk, stmt) {
                match lasting_root(chunk, table) {
                    Some(name) => _ = variables.changed.insert(name.clone()),
                    None => changes_any_table = true,
                }
            }
        });
        if changes_any_table {
            variables.changed.extend(lasting_tables);
        }
        variables
    }

    pub(crate) fn access(&self, chunk: &Chunk, stmt: &Stmt) -> Access {
        let mut access = Access::default();
        each_expression(chunk, stmt, |expr| match &expr.kind {
            ExprKind::Name(name) => access.reads.extend(self.word_for(chunk, name)),
            ExprKind::Field(table, field) if !self.is_own_table(table) => {
                access.reads.extend(self.changed_fields.get(&field.text).cloned());
            }
            _ => {}
        });
        for target in targets(stmt) {
            if let ExprKind::Name(name) = &target.kind {
                access.assigns.extend(self.word_for(chunk, name));
            }
        }
        if let StmtKind::Local { locals, .. } = &stmt.kind {
            let names = locals.iter().filter_map(|&id| self.word_for(chunk, &Name::Local(id)));
            access.declares.extend(names);
        }
        access.changes_a_table = !self.changed_tables(chunk, stmt).is_empty();
        access
    }

    /// The name of a variable, if it is one of these.
    fn word_for(&self, chunk: &Chunk, name: &Name) -> Option<Word> {
        self.changed.get(name).map(|name| match name {
            Name::Global(word) => word.clone(),
            Name::Local(id) => chunk.local(*id).name.clone(),
        })
    }

    fn is_own_table(&self, table: &Expr) -> bool {
        matches!(table.bare().kind, ExprKind::Name(Name::Local(id)) if self.own_tables.contains(&id))
    }

    /// The tables that a statement changes, but for the function's own.
    fn changed_tables<'a>(&self, chunk: &'a Chunk, stmt: &'a Stmt) -> Vec<&'a Expr> {
        let mut tables = Vec::new();
        for target in targets(stmt) {
            if let ExprKind::Field(table, _) | ExprKind::Index(table, _) = &target.kind {
                tables.push(&**table);
            }
        }
        each_expression(chunk, stmt, |expr| {
            let Some(call) = expr.as_call() else { return };
            let name = match &call.callee.kind {
                ExprKind::Field(_, field) => Some(&field.text),
                _ => call.callee.as_global(),
            };
            if name.is_some_and(|name| CHANGE_A_TABLE.contains(&&**name)) {
                tables.extend(call.args.first());
            }
        });
        tables.retain(|table| !self.is_own_table(table));
        tables
    }
}

/// The global, or the local of the file, that a table is reached from.
fn lasting_root<'a>(chunk: &Chunk, table: &'a Expr) -> Option<&'a Name> {
    match &table.bare().kind {
        ExprKind::Name(Name::Local(id)) if chunk.local(*id).function != FunctionId::MAIN => None,
        ExprKind::Name(name) => Some(name),
        ExprKind::Field(outer, _) | ExprKind::Index(outer, _) => lasting_root(chunk, outer),
        _ => None,
    }
}

fn targets(stmt: &Stmt) -> &[Expr] {
    match &stmt.kind {
        StmtKind::Assign { targets, .. } => targets,
        StmtKind::Function { target, .. } => std::slice::from_ref(target),
        _ => &[],
    }
}

fn names_given_a_table(stmt: &Stmt) -> Vec<Name> {
    let (names, values): (Vec<_>, _) = match &stmt.kind {
        StmtKind::Local { locals, values } => {
            (locals.iter().map(|&id| Some(Name::Local(id))).collect(), values)
        }
        StmtKind::Assign { targets, values } => {
            let name = |target: &Expr| match &target.kind {
                ExprKind::Name(name) => Some(name.clone()),
                _ => None,
            };
            (targets.iter().map(name).collect(), values)
        }
        _ => return Vec::new(),
    };
    let given = names.into_iter().zip(values);
    given
        .filter_map(|(name, value)| name.filter(|_| matches!(value.kind, ExprKind::Table(_))))
        .collect()
}

/// Visits each statement with the function that it is directly in.
fn each_statement<'a>(chunk: &'a Chunk, mut visit: impl FnMut(FunctionId, &'a Stmt)) {
    for (id, function) in chunk.functions() {
        chunk.walk(Node::Block(&function.body), &mut |node| {
            if let Node::Stmt(stmt) = node {
                visit(id, stmt);
            }
            matches!(node, Node::Block(_) | Node::Stmt(_))
        });
    }
}

/// Visits the expressions that a statement works out, and none in its blocks or its functions.
fn each_expression<'a>(chunk: &'a Chunk, stmt: &'a Stmt, mut visit: impl FnMut(&'a Expr)) {
    chunk.walk(Node::Stmt(stmt), &mut |node| {
        if let Node::Expr(expr) = node {
            visit(expr);
        }
        !matches!(node, Node::Block(_) | Node::Function(_))
    });
}
