//! Hashes a statement by its meaning, and lists the names that it uses.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
    mem::discriminant,
};

use crate::syntax::{
    BinaryOp, Chunk, Entry, Expr, ExprKind, FunctionId, LocalId, Name, Node, Over, Stmt, StmtKind,
    Word,
};

/// With these a script can come by a field of a table without naming it.
const FINDS_FIELDS: [&str; 7] =
    ["pairs", "next", "foreach", "string", "format", "gsub", "tostring"];

/// The definitions that a statement can reach.
#[derive(Clone, Default)]
pub(crate) struct Uses {
    /// Its globals, fields, strings, and the locals of the file.
    pub names: BTreeSet<Word>,
    pub any_field: bool,
    pub any_name: bool,
}

/// Hashes the statements of one file, in order. Comments, layout and the names of a function's own
/// locals make no difference.
pub(super) struct Hashing<'a> {
    chunk: &'a Chunk,
    /// For each local of the file, how many with its name were declared before it.
    file_locals: HashMap<LocalId, usize>,
    namesakes: HashMap<&'a str, usize>,
    /// The other locals of the statement in hand, numbered as they appear.
    locals: HashMap<LocalId, usize>,
    hasher: DefaultHasher,
    uses: Uses,
}

impl<'a> Hashing<'a> {
    pub(super) fn new(chunk: &'a Chunk) -> Hashing<'a> {
        Hashing {
            chunk,
            file_locals: HashMap::new(),
            namesakes: HashMap::new(),
            locals: HashMap::new(),
            hasher: DefaultHasher::new(),
            uses: Uses::default(),
        }
    }

    pub(super) fn statement(&mut self, stmt: &'a Stmt) -> (u64, Uses) {
        self.locals.clear();
        self.node(Node::Stmt(stmt));
        (std::mem::take(&mut self.hasher).finish(), std::mem::take(&mut self.uses))
    }

    fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.hasher);
    }

    fn node(&mut self, node: Node<'a>) {
        let chunk = self.chunk;
        self.add(discriminant(&node));
        match node {
            Node::Block(_) => {}
            Node::Stmt(stmt) => self.parts_of_statement(stmt),
            Node::Expr(expr) => self.parts_of_expression(expr, true),
            Node::Target(expr) => self.parts_of_expression(expr, false),
            Node::Function(id) => {
                let function = chunk.function(id);
                self.declare(&function.params);
                self.declare(function.varargs.as_slice());
            }
        }
        chunk.children(node, &mut |child| self.node(child));
        self.add("end");
    }

    fn parts_of_statement(&mut self, stmt: &'a Stmt) {
        self.add(discriminant(&stmt.kind));
        match &stmt.kind {
            StmtKind::Local { locals, .. } => self.declare(locals),
            StmtKind::LocalFunction { local, .. } => self.declare(&[*local]),
            StmtKind::For(it) => {
                self.add(discriminant(&it.over));
                match &it.over {
                    Over::Numbers { local, .. } => self.declare(&[*local]),
                    Over::Iterator { locals, .. } => {
                        self.uses.any_field = true;
                        self.declare(locals);
                    }
                }
            }
            _ => {}
        }
    }

    fn parts_of_expression(&mut self, expr: &'a Expr, is_read: bool) {
        self.add(discriminant(&expr.kind));
        match &expr.kind {
            ExprKind::Bool(truth) => self.add(truth),
            ExprKind::Number(number) => self.add(number.to_bits()),
            ExprKind::String(word) | ExprKind::Name(Name::Global(word)) => self.word(word, is_read),
            ExprKind::Name(Name::Local(id)) => self.local(*id, is_read),
            ExprKind::Field(_, label) => self.word(&label.text, is_read),
            ExprKind::Call(call) => {
                if let Some(method) = &call.method {
                    self.word(&method.text, true);
                }
            }
            ExprKind::Table(entries) => {
                for entry in entries {
                    self.add(discriminant(entry));
                    if let Entry::Named(label, _) = entry {
                        self.word(&label.text, false);
                    }
                }
            }
            ExprKind::Unary(op, _) => self.add(discriminant(op)),
            ExprKind::Binary(it) => {
                self.uses.any_field |= it.op == BinaryOp::Concat;
                self.add(discriminant(&it.op));
            }
            _ => {}
        }
    }

    fn word(&mut self, word: &Word, is_read: bool) {
        self.add(word);
        if is_read {
            self.uses.any_name |= &**word == "_G";
            self.uses.any_field |= FINDS_FIELDS.contains(&&**word);
            self.uses.names.insert(word.clone());
        }
    }

    fn declare(&mut self, locals: &[LocalId]) {
        self.add(locals.len());
        locals.iter().for_each(|&id| self.local(id, false));
    }

    fn local(&mut self, id: LocalId, is_read: bool) {
        let local = self.chunk.local(id);
        if local.function != FunctionId::MAIN {
            let next = self.locals.len();
            let number = *self.locals.entry(id).or_insert(next);
            return self.add(number);
        }
        let nth = *self.file_locals.entry(id).or_insert_with(|| {
            let count = self.namesakes.entry(&local.name).or_default();
            *count += 1;
            *count
        });
        self.add(("local", nth));
        self.word(&local.name, is_read);
    }
}
