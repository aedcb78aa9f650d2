//! Follows a value that is surely nil to the places where it raises an error.

use std::collections::{HashMap, HashSet};

use crate::{
    library::Scope,
    syntax::{
        BinaryOp, Call, Chunk, Expr, ExprKind, FunctionId, Name, Node, Over, StmtKind, UnaryOp,
    },
};

/// How many calls deep an argument is followed.
const MAX_CALLS: usize = 8;

/// What cannot be done with nil.
#[derive(Clone, Copy, Debug)]
pub(super) enum Need {
    Compare,
    Calculate,
    Join,
    Call,
    Index,
    Loop,
}

impl Need {
    pub(super) fn verb(self) -> &'static str {
        match self {
            Need::Compare => "comparing it",
            Need::Calculate => "calculating with it",
            Need::Join => "joining it with `..`",
            Need::Call => "calling it",
            Need::Index => "indexing it",
            Need::Loop => "looping with it",
        }
    }
}

/// An error that is raised if its place is reached.
#[derive(Debug)]
pub(super) struct Raise<'a> {
    /// Where the nil is read.
    pub origin: &'a Expr,
    /// Where it is used: the same, or a local that holds it.
    pub operand: &'a Expr,
    pub need: Need,
    /// The function that it is passed to, if that is where the error is.
    pub callee: Option<&'a Expr>,
}

/// Remembers which parameters of which functions cannot be nil.
pub(super) struct Tracker<'a> {
    scope: &'a Scope,
    /// By the caller's file, the function's name and the argument's position.
    parameters: HashMap<(&'a str, &'a Name, usize), Option<Need>>,
    depth: usize,
}

impl<'a> Tracker<'a> {
    pub(super) fn new(scope: &'a Scope) -> Tracker<'a> {
        Tracker { scope, parameters: HashMap::new(), depth: 0 }
    }

    /// The errors in `function` that come of the names for which `is_nil` holds. Once a name has
    /// been tested for nil, its later uses are taken to be guarded.
    pub(super) fn raises(
        &mut self,
        chunk: &'a Chunk,
        function: FunctionId,
        is_nil: &dyn Fn(&Name) -> bool,
    ) -> Vec<Raise<'a>> {
        let mut nils = Nils { is_nil, holders: HashMap::new(), tested: HashSet::new() };
        let mut raises = vec![];
        chunk.walk(Node::Function(function), &mut |node| {
            nils.learn(chunk, node);
            let mut raise = |operand, need, callee| {
                raises.extend(nils.origin(operand).map(|origin| Raise {
                    origin,
                    operand,
                    need,
                    callee,
                }));
            };
            needed(node, &mut |operand, need| raise(operand, need, None));
            if let Node::Expr(Expr { kind: ExprKind::Call(call), .. }) = node {
                for (at, arg) in call.args.iter().enumerate() {
                    let need = nils.origin(arg).and_then(|_| self.argument(chunk, call, at));
                    need.into_iter().for_each(|need| raise(arg, need, Some(&call.callee)));
                }
            }
            // A closure that holds an argument, as that of `REGIST_FUNC` does, may never be called.
            function == FunctionId::MAIN || !matches!(node, Node::Function(it) if it != function)
        });
        raises
    }

    /// What the function that is called does with this argument, if it cannot be nil.
    fn argument(&mut self, caller: &'a Chunk, call: &'a Call, at: usize) -> Option<Need> {
        let name = name_of(&call.callee).filter(|_| call.method.is_none())?;
        let key = (caller.path.as_str(), name, at);
        if self.depth == MAX_CALLS || self.parameters.contains_key(&key) {
            return *self.parameters.get(&key)?;
        }
        self.parameters.insert(key, None);
        let (chunk, function) = self.definition(caller, name)?;
        let &parameter = chunk.function(function).params.get(at)?;
        let is_nil =
            |name: &Name| *name == Name::Local(parameter) && !chunk.local(parameter).reassigned;
        self.depth += 1;
        let need = self.raises(chunk, function, &is_nil).first().map(|raise| raise.need);
        self.depth -= 1;
        self.parameters.insert(key, need);
        need
    }

    fn definition(&self, caller: &'a Chunk, name: &Name) -> Option<(&'a Chunk, FunctionId)> {
        let within = |chunk: &'a Chunk| Some((chunk, defined_in(chunk, name)?));
        match name {
            Name::Local(local) => within(caller).filter(|_| !caller.local(*local).reassigned),
            Name::Global(global) => within(caller)
                .or_else(|| self.scope.library.function(global))
                .or_else(|| within(self.scope.file_defining(global)?)),
        }
    }
}

/// The last function that a file gives this name at its own level.
fn defined_in(chunk: &Chunk, name: &Name) -> Option<FunctionId> {
    let literal = |values: &[Expr]| match values.first()?.kind {
        ExprKind::Function(function) => Some(function),
        _ => None,
    };
    chunk.body().stmts.iter().rev().find_map(|stmt| {
        let (defined, function) = match &stmt.kind {
            StmtKind::Function { target, function } => (name_of(target)?.clone(), *function),
            StmtKind::LocalFunction { local, function } => (Name::Local(*local), *function),
            StmtKind::Assign { targets, values } => {
                (name_of(&targets[0])?.clone(), literal(values)?)
            }
            StmtKind::Local { locals, values } => (Name::Local(locals[0]), literal(values)?),
            _ => return None,
        };
        (defined == *name).then_some(function)
    })
}

/// What is known to be nil, so far in a walk.
struct Nils<'a, 'f> {
    is_nil: &'f dyn Fn(&Name) -> bool,
    /// The locals that only ever hold a nil, each with where that is read.
    holders: HashMap<Name, &'a Expr>,
    tested: HashSet<&'a Name>,
}

impl<'a> Nils<'a, '_> {
    fn learn(&mut self, chunk: &Chunk, node: Node<'a>) {
        tested_for_nil(node, &mut |probe| {
            self.tested.extend(self.origin(probe).and_then(name_of));
        });
        if let Node::Stmt(stmt) = node
            && let StmtKind::Local { locals, values } = &stmt.kind
        {
            for (&local, value) in locals.iter().zip(values) {
                let origin = self.origin(value).filter(|_| !chunk.local(local).reassigned);
                self.holders.extend(origin.map(|origin| (Name::Local(local), origin)));
            }
        }
    }

    fn origin(&self, expr: &'a Expr) -> Option<&'a Expr> {
        let name = name_of(expr)?;
        let origin = if (self.is_nil)(name) { expr.bare() } else { self.holders.get(name)? };
        (!self.tested.contains(name_of(origin)?)).then_some(origin)
    }
}

pub(super) fn name_of(expr: &Expr) -> Option<&Name> {
    match &expr.bare().kind {
        ExprKind::Name(name) => Some(name),
        _ => None,
    }
}

/// Visits the operands of `node` that cannot be nil.
fn needed<'a>(node: Node<'a>, visit: &mut impl FnMut(&'a Expr, Need)) {
    match node {
        Node::Expr(expr) | Node::Target(expr) => match &expr.kind {
            ExprKind::Field(table, _) | ExprKind::Index(table, _) => visit(table, Need::Index),
            ExprKind::Call(call) if call.method.is_some() => visit(&call.callee, Need::Index),
            ExprKind::Call(call) => visit(&call.callee, Need::Call),
            ExprKind::Unary(UnaryOp::Neg | UnaryOp::Len, operand) => {
                visit(operand, Need::Calculate)
            }
            ExprKind::Binary(it) => {
                let need = match it.op {
                    BinaryOp::And | BinaryOp::Or | BinaryOp::Eq | BinaryOp::Ne => return,
                    BinaryOp::Concat => Need::Join,
                    op if op.is_comparison() => Need::Compare,
                    _ => Need::Calculate,
                };
                [&it.left, &it.right].into_iter().for_each(|operand| visit(operand, need));
            }
            _ => {}
        },
        Node::Stmt(stmt) if let StmtKind::For(it) = &stmt.kind => match &it.over {
            Over::Numbers { start, limit, step, .. } => {
                [start, limit].into_iter().chain(step).for_each(|bound| visit(bound, Need::Loop));
            }
            Over::Iterator { values, .. } => visit(&values[0], Need::Loop),
        },
        _ => {}
    }
}

/// Visits the operands of `node` that it tests for having a value.
pub(super) fn tested_for_nil<'a>(node: Node<'a>, visit: &mut impl FnMut(&'a Expr)) {
    let is_nil = |expr: &Expr| matches!(expr.kind, ExprKind::Nil);
    match node {
        Node::Stmt(stmt) => match &stmt.kind {
            StmtKind::If { arms, .. } => arms.iter().for_each(|arm| truth(&arm.condition, visit)),
            StmtKind::While { condition, .. } => truth(condition, visit),
            _ => {}
        },
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Unary(UnaryOp::Not, operand) => truth(operand, visit),
            ExprKind::Binary(it) => match it.op {
                BinaryOp::And | BinaryOp::Or => truth(&it.left, visit),
                BinaryOp::Eq | BinaryOp::Ne if is_nil(&it.right) => visit(&it.left),
                BinaryOp::Eq | BinaryOp::Ne if is_nil(&it.left) => visit(&it.right),
                _ => {}
            },
            ExprKind::Call(call) if call.callee.as_global().is_some_and(|it| &**it == "type") => {
                call.args.iter().for_each(visit);
            }
            _ => {}
        },
        _ => {}
    }
}

/// Visits the last operand of a condition. Those before it are tested by their `and` or `or`.
fn truth<'a>(condition: &'a Expr, visit: &mut impl FnMut(&'a Expr)) {
    match &condition.bare().kind {
        ExprKind::Binary(it) if matches!(it.op, BinaryOp::And | BinaryOp::Or) => {
            truth(&it.right, visit)
        }
        _ => visit(condition.bare()),
    }
}
