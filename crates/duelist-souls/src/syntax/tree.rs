//! The syntax tree. Functions and locals live in their [`Chunk`](super::Chunk), and are named by id.

use std::{ops::Range, sync::Arc};

/// A name or a string. Equal ones in a chunk share their text.
pub(crate) type Word = Arc<str>;

/// A stretch of a chunk's text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub(crate) fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub(crate) fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }
}

/// Counted in the order of declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LocalId(pub u32);

/// Counted in the order in which functions begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FunctionId(pub u32);

impl FunctionId {
    /// The file itself.
    pub(crate) const MAIN: FunctionId = FunctionId(0);
}

/// A local variable, a parameter or a loop's variable.
#[derive(Debug)]
pub(crate) struct Local {
    pub name: Word,
    /// Its name in its declaration. Empty for an implicit `self` or `arg`.
    pub span: Span,
    pub function: FunctionId,
    /// Something assigns to it after its declaration.
    pub reassigned: bool,
    /// An inner function uses it.
    pub captured: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Function {
    /// From `function` through `end`.
    pub span: Span,
    /// From `function` through the `)` after the parameters.
    pub header: Span,
    /// What it is declared as or first assigned to, such as `Goal.Activate`.
    pub name: Option<String>,
    pub parent: Option<FunctionId>,
    /// With the implicit `self` of a method.
    pub params: Vec<LocalId>,
    /// If it takes `...`, the implicit table `arg` that holds them.
    pub varargs: Option<LocalId>,
    /// The locals of outer functions that it uses, itself or through an inner function.
    pub upvalues: Vec<LocalId>,
    pub body: Block,
}

#[derive(Debug, Default)]
pub(crate) struct Block {
    /// All that lies between the words that open and close it.
    pub span: Span,
    pub stmts: Vec<Stmt>,
}

#[derive(Debug)]
pub(crate) struct Stmt {
    /// Without any `;` after it.
    pub span: Span,
    pub kind: StmtKind,
}

#[derive(Debug)]
pub(crate) enum StmtKind {
    Local {
        locals: Vec<LocalId>,
        values: Vec<Expr>,
    },
    /// Each target is a name, a field or an index.
    Assign {
        targets: Vec<Expr>,
        values: Vec<Expr>,
    },
    /// The expression is an [`ExprKind::Call`].
    Call(Expr),
    /// `function a.b() end`. The target is a name or a field.
    Function {
        target: Expr,
        function: FunctionId,
    },
    LocalFunction {
        local: LocalId,
        function: FunctionId,
    },
    If {
        arms: Vec<Arm>,
        otherwise: Option<Else>,
    },
    While {
        condition: Expr,
        body: Block,
    },
    Repeat {
        body: Block,
        condition: Expr,
    },
    For(Box<For>),
    Do(Block),
    Return(Vec<Expr>),
    Break,
}

/// An `if` or an `elseif`.
#[derive(Debug)]
pub(crate) struct Arm {
    pub condition: Expr,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct Else {
    pub keyword: Span,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct For {
    /// From `for` through `do`.
    pub header: Span,
    pub over: Over,
    pub body: Block,
    /// The closing `end`.
    pub end: Span,
}

/// What a `for` loop runs over.
#[derive(Debug)]
pub(crate) enum Over {
    Numbers { local: LocalId, start: Expr, limit: Expr, step: Option<Expr> },
    Iterator { locals: Vec<LocalId>, values: Vec<Expr> },
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Nil,
    Bool(bool),
    Number(f64),
    String(Word),
    /// `...`
    Varargs,
    Name(Name),
    /// `table.name`
    Field(Box<Expr>, Label),
    /// `table[key]`
    Index(Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    Function(FunctionId),
    Table(Vec<Entry>),
    /// The operator is at the start of the expression's span.
    Unary(UnaryOp, Box<Expr>),
    Binary(Box<Binary>),
    Paren(Box<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Local(LocalId),
    Global(Word),
}

/// The name of a field or a method.
#[derive(Debug)]
pub(crate) struct Label {
    pub span: Span,
    pub text: Word,
}

#[derive(Debug)]
pub(crate) struct Call {
    /// The function, or with a method its receiver.
    pub callee: Expr,
    pub method: Option<Label>,
    pub args: Vec<Expr>,
}

/// A part of a table constructor.
#[derive(Debug)]
pub(crate) enum Entry {
    Positional(Expr),
    Named(Label, Expr),
    Keyed(Expr, Expr),
}

#[derive(Debug)]
pub(crate) struct Binary {
    pub op: BinaryOp,
    pub op_span: Span,
    pub left: Expr,
    pub right: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Neg,
    Not,
    Len,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Or,
    And,
    Lt,
    Le,
    Gt,
    Ge,
    Eq,
    Ne,
    Concat,
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
}

impl BinaryOp {
    pub(crate) fn is_comparison(self) -> bool {
        use BinaryOp::{Eq, Ge, Gt, Le, Lt, Ne};
        matches!(self, Lt | Le | Gt | Ge | Eq | Ne)
    }

    /// The result, if the operator is arithmetic.
    pub(crate) fn apply(self, left: f64, right: f64) -> Option<f64> {
        Some(match self {
            BinaryOp::Add => left + right,
            BinaryOp::Sub => left - right,
            BinaryOp::Mul => left * right,
            BinaryOp::Div => left / right,
            BinaryOp::Mod => left - (left / right).floor() * right,
            BinaryOp::Pow => libm::pow(left, right),
            _ => return None,
        })
    }
}

impl Expr {
    /// Without any parentheses around it.
    pub(crate) fn bare(&self) -> &Expr {
        match &self.kind {
            ExprKind::Paren(inner) => inner.bare(),
            _ => self,
        }
    }

    pub(crate) fn as_global(&self) -> Option<&Word> {
        match &self.kind {
            ExprKind::Name(Name::Global(name)) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn as_call(&self) -> Option<&Call> {
        match &self.kind {
            ExprKind::Call(call) => Some(call),
            _ => None,
        }
    }

    /// Its value, if it is arithmetic on literals and on names that `known` has a number for.
    pub(crate) fn fold(&self, known: &impl Fn(&Name) -> Option<f64>) -> Option<f64> {
        match &self.bare().kind {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Name(name) => known(name),
            ExprKind::Unary(UnaryOp::Neg, operand) => Some(-operand.fold(known)?),
            ExprKind::Binary(it) => it.op.apply(it.left.fold(known)?, it.right.fold(known)?),
            _ => None,
        }
    }
}
