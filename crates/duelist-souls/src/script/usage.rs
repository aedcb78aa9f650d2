//! The names that a script uses, itself or through the helpers and goals that it names.

use std::collections::{BTreeSet, HashSet};

use crate::{
    library::Scope,
    syntax::{Chunk, Entry, Expr, ExprKind, FunctionId, Name, Node, StmtKind, Word},
};

#[derive(Debug, Default)]
pub(crate) struct Usage {
    /// The globals that are read.
    pub globals: BTreeSet<Word>,
    /// The globals that are assigned.
    pub assigned: BTreeSet<Word>,
    /// What follows a colon.
    pub methods: BTreeSet<Word>,
    /// The fields that are given a value, and so may be methods of the script's own tables.
    pub fields: BTreeSet<Word>,
}

impl Usage {
    /// In the file alone.
    pub(super) fn of(chunk: &Chunk) -> Usage {
        let mut usage = Usage::default();
        chunk.each(|node| usage.count(node));
        usage
    }

    /// Adds what the definitions of the globals so far use, and so on.
    pub(super) fn follow(&mut self, scope: &Scope) {
        let mut followed = HashSet::new();
        let own = self.assigned.clone();
        while let Some(name) = self.globals.iter().find(|name| !followed.contains(*name)).cloned() {
            let function = scope.library.function(&name).map(|(file, _)| file);
            let is_assigner =
                |file: &&Chunk| definition(file, &Name::Global(name.clone())).is_some();
            let table = || scope.library.files().iter().rev().find(is_assigner);
            let file = function.or_else(|| scope.file_defining(&name)).or_else(table);
            if let Some(file) = file.filter(|_| !own.contains(&name)) {
                self.enter(file, Name::Global(name.clone()), &mut HashSet::new());
            }
            let registers = |file: &&Chunk| crate::library::goals(file).any(|goal| *goal == name);
            let goal = || scope.library.files().iter().find(registers);
            if let Some(file) = scope.file_registering(&name).or_else(goal) {
                file.walk(Node::Function(FunctionId::MAIN), &mut |node| {
                    self.count(node);
                    true
                });
            }
            followed.insert(name);
        }
    }

    fn enter(&mut self, file: &Chunk, name: Name, entered: &mut HashSet<Name>) {
        let mut waiting = vec![name];
        while let Some(name) = waiting.pop() {
            let Some(node) = definition(file, &name).filter(|_| entered.insert(name)) else {
                continue;
            };
            file.walk(node, &mut |node| {
                self.count(node);
                if let Node::Expr(Expr { kind: ExprKind::Name(name @ Name::Local(id)), .. }) = node
                    && file.local(*id).function == FunctionId::MAIN
                {
                    waiting.push(name.clone());
                }
                true
            });
        }
    }

    fn count(&mut self, node: Node<'_>) {
        let add = |names: &mut BTreeSet<Word>, name: &Word| {
            if !names.contains(name) {
                names.insert(name.clone());
            }
        };
        match node {
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Name(Name::Global(name)) => add(&mut self.globals, name),
                ExprKind::Call(call) => {
                    call.method.iter().for_each(|it| add(&mut self.methods, &it.text))
                }
                ExprKind::Table(entries) => entries.iter().for_each(|entry| {
                    if let Entry::Named(label, _) = entry {
                        add(&mut self.fields, &label.text);
                    }
                }),
                _ => {}
            },
            Node::Target(target) => match &target.kind {
                ExprKind::Name(Name::Global(name)) => add(&mut self.assigned, name),
                ExprKind::Field(_, label) => add(&mut self.fields, &label.text),
                _ => {}
            },
            _ => {}
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.globals.contains(name) || self.methods.contains(name)
    }
}

/// The last statement at the level of the file that gives a name its value.
fn definition<'a>(file: &'a Chunk, name: &Name) -> Option<Node<'a>> {
    let is_it = |target: &Expr| matches!(&target.kind, ExprKind::Name(own) if own == name);
    let defines = |kind: &StmtKind| match kind {
        StmtKind::Function { target, .. } => is_it(target),
        StmtKind::Assign { targets, .. } => targets.iter().any(is_it),
        StmtKind::LocalFunction { local, .. } => Name::Local(*local) == *name,
        StmtKind::Local { locals, .. } => locals.iter().any(|&own| Name::Local(own) == *name),
        _ => false,
    };
    file.body().stmts.iter().rfind(|stmt| defines(&stmt.kind)).map(Node::Stmt)
}
