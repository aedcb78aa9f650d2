//! Parts a file into its definitions and its other statements.

use std::collections::{HashMap, HashSet};

use super::{
    hash_of,
    hashing::{Hashing, Uses},
};
use crate::{
    library::Scope,
    syntax::{Chunk, Expr, ExprKind, FunctionId, Name, Node, Stmt, StmtKind, Word},
};

/// The table that `RegisterTableGoal` makes anew for each goal.
const GOAL: &str = "Goal";

/// One statement at the level of the file.
#[derive(Clone)]
pub(crate) struct Section {
    /// What it defines, such as `Goal.Activate`, if only code that names it can be affected.
    pub title: Option<String>,
    pub line: u32,
    /// The function that it defines.
    pub function: Option<FunctionId>,
    /// For a field of `Goal`, how many goals were registered before it. Otherwise 0.
    pub goal: usize,
    /// The hash of its own text.
    pub(super) digest: u64,
    pub(super) uses: Uses,
}

impl Section {
    /// The last word of its title.
    pub(crate) fn name(&self) -> Option<&str> {
        self.title.as_deref()?.rsplit('.').next()
    }

    pub(super) fn is_field(&self) -> bool {
        self.title.as_ref().is_some_and(|title| title.contains('.'))
    }
}

pub(super) fn of(chunk: &Chunk, scope: &Scope) -> Vec<Section> {
    let shared = shared_globals(scope);
    let mut hashing = Hashing::new(chunk);
    let mut sections = Vec::new();
    let mut goals = 0;
    let mut times_defined = HashMap::<String, usize>::new();
    let mut namesakes = HashMap::<(String, usize), usize>::new();
    for stmt in &chunk.body().stmts {
        let (text, uses) = hashing.statement(stmt);
        goals += usize::from(uses.names.contains("RegisterTableGoal"));
        let (title, function) = definition(chunk, stmt).unzip();
        let title = title.filter(|title| is_the_script_s_own(title, &shared, scope));
        let function = function.flatten();
        let is_of_goal = title.as_ref().is_some_and(|it| it.starts_with(&format!("{GOAL}.")));
        let goal = if is_of_goal { goals } else { 0 };

        // A later definition replaces an earlier, and a value is worked out from those before it.
        let count = namesakes.entry((title.clone().unwrap_or_default(), goal)).or_default();
        *count += 1;
        let evaluated = uses.names.iter().filter(|_| function.is_none());
        let seen: Vec<_> = evaluated.map(|name| times_defined.get(&**name).copied()).collect();
        let digest = hash_of((text, goal, *count, seen));

        let section = Section { title, line: chunk.line(stmt.span), function, goal, digest, uses };
        if let Some(name) = section.name() {
            *times_defined.entry(name.into()).or_default() += 1;
        }
        sections.push(section);
    }
    sections
}

/// The title of what a statement defines, and the function if it is one. It must do nothing else.
fn definition(chunk: &Chunk, stmt: &Stmt) -> Option<(String, Option<FunctionId>)> {
    let local = |id| chunk.local(id).name.to_string();
    let (title, value) = match &stmt.kind {
        StmtKind::LocalFunction { local: id, function } => {
            return Some((local(*id), Some(*function)));
        }
        StmtKind::Function { target, function } => {
            return Some((path(chunk, target)?, Some(*function)));
        }
        StmtKind::Local { locals, values } if locals.len() == 1 && values.len() <= 1 => {
            (local(locals[0]), values.first())
        }
        StmtKind::Assign { targets, values } if targets.len() == 1 && values.len() == 1 => {
            (path(chunk, &targets[0])?, values.first())
        }
        _ => return None,
    };
    match value {
        Some(Expr { kind: ExprKind::Function(id), .. }) => Some((title, Some(*id))),
        Some(value) if title.contains('.') || makes_a_call(chunk, value) => None,
        _ => Some((title, None)),
    }
}

fn path(chunk: &Chunk, target: &Expr) -> Option<String> {
    match &target.kind {
        ExprKind::Name(Name::Global(name)) => Some(name.to_string()),
        ExprKind::Name(Name::Local(id)) => Some(chunk.local(*id).name.to_string()),
        ExprKind::Field(table, field) => Some(format!("{}.{}", path(chunk, table)?, field.text)),
        _ => None,
    }
}

/// Whether working out `expr` calls anything.
pub(super) fn makes_a_call(chunk: &Chunk, expr: &Expr) -> bool {
    let mut found = false;
    chunk.walk(Node::Expr(expr), &mut |node| {
        found |= matches!(node, Node::Expr(Expr { kind: ExprKind::Call(_), .. }));
        !matches!(node, Node::Function(_))
    });
    found
}

/// A definition that the helpers or Lua itself may use can affect any code.
fn is_the_script_s_own(title: &str, shared: &HashSet<Word>, scope: &Scope) -> bool {
    let root = title.split('.').next().unwrap_or_default();
    let is_shared = shared.contains(root) || scope.defines(root);
    !title.contains("__") && (!is_shared || root == GOAL && title != GOAL)
}

/// Every global that a helper names.
fn shared_globals(scope: &Scope) -> HashSet<Word> {
    let common = scope.common.iter().flat_map(|common| common.files());
    let mut names = HashSet::new();
    for file in scope.library.files().iter().chain(common) {
        file.each(|node| {
            if let Node::Expr(expr) = node {
                names.extend(expr.as_global().cloned());
            }
        });
    }
    names
}
