//! The syntax tree: a brain as it is written, with no name resolved.
//!
//! A dense brain has millions of expressions and statements, so their rarer parts are boxed.

use duelist_core::{Quantity, ScopeKind};
use smol_str::SmolStr;

use crate::{op::Compare, source::Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct Name {
    pub text: SmolStr,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct File {
    pub world: Name,
    /// `goals 16`
    pub goals: Option<Expr>,
    pub enums: Vec<Enum>,
    pub tables: Vec<Table>,
    pub globals: Vec<Global>,
    pub routines: Vec<Routine>,
    /// What applies in every state.
    pub always: Behaviour,
    pub states: Vec<State>,
    /// In the order of the text.
    pub scopes: Vec<Scope>,
}

/// A rule, handler, block, routine or top-level `let`, as a trace names it.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub kind: ScopeKind,
    pub title: String,
    pub span: Span,
}

impl File {
    pub(crate) fn parameters(&self) -> impl Iterator<Item = &Name> {
        let plain = self.globals.iter().filter(|global| global.kind == GlobalKind::Param);
        plain.map(|global| &global.name).chain(self.tables.iter().flat_map(Table::parameters))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Enum {
    pub name: Name,
    pub members: Vec<Name>,
}

/// `param personality = Brave from "personalities.csv" { forward_pct: percent }`
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub name: Name,
    pub row: Name,
    pub path: Name,
    pub columns: Vec<Typed>,
}

impl Table {
    pub(crate) fn parameters(&self) -> impl Iterator<Item = &Name> {
        std::iter::once(&self.name).chain(self.columns.iter().map(|column| &column.name))
    }

    pub(crate) fn table_name(&self) -> &str {
        let file = self.path.text.rsplit(['/', '\\']).next().unwrap_or_default();
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }
}

/// `name: type`
#[derive(Clone, Debug)]
pub(crate) struct Typed {
    pub name: Name,
    pub ty: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GlobalKind {
    Param,
    Let,
    Var,
    Countdown,
    Stopwatch,
    /// `state mode = undecided`: a variable that reports show as the brain's state.
    State,
}

#[derive(Clone, Debug)]
pub(crate) struct Global {
    pub kind: GlobalKind,
    pub name: Name,
    /// An enum's name or a count, if this is an array.
    pub index: Option<Expr>,
    /// Only a `let` has any.
    pub params: Vec<Typed>,
    pub ty: Option<Name>,
    /// Only a timer may have none.
    pub value: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct Routine {
    pub is_act: bool,
    pub name: Name,
    pub params: Vec<Typed>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub name: Name,
    pub behaviour: Behaviour,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Behaviour {
    pub rules: Vec<Rule>,
    pub handlers: Vec<Handler>,
    pub enter: Option<Block>,
    pub exit: Option<Block>,
    pub frame: Option<Block>,
    pub plan: Option<Block>,
}

/// `when condition -> State { body }`
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// `None` for `otherwise`.
    pub condition: Option<Expr>,
    /// `None` for `stay`.
    pub target: Option<Name>,
    pub body: Block,
    pub span: Span,
}

/// `on event(pattern) if guard { body }`
#[derive(Clone, Debug)]
pub(crate) struct Handler {
    pub event: Name,
    pub pattern: Option<Name>,
    pub guard: Option<Expr>,
    pub body: Block,
    pub span: Span,
}

pub(crate) type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum StmtKind {
    Let(Name, Box<Expr>),
    /// `target = value`, or with an operator, `target += value`.
    Assign {
        target: Name,
        index: Option<Box<Expr>>,
        op: Option<BinOp>,
        value: Box<Expr>,
    },
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    Pick(Vec<Arm>),
    Best(Vec<Arm>),
    Queue {
        call: Box<Call>,
        life: Option<Box<Life>>,
        optional: bool,
    },
    Do(Box<Call>),
    Call(Call),
    /// No names means `unwatch all`.
    Watch {
        names: Vec<Name>,
        on: bool,
    },
    Become(Name),
    Outcome(Name),
    Replan,
    Return,
    Stop,
    Nothing,
}

/// `for 2s`, which succeeds when it runs out, or `within 2s`, which fails.
#[derive(Clone, Debug)]
pub(crate) struct Life {
    pub time: Expr,
    pub succeeds: bool,
}

/// `weight if guard: body cooldown ...`
#[derive(Clone, Debug)]
pub(crate) struct Arm {
    pub weight: Expr,
    pub guard: Option<Box<Expr>>,
    pub body: Block,
    pub cooldown: Option<Box<Cooldown>>,
    pub span: Span,
}

/// `cooldown 20s of roar or howl else 1`
#[derive(Clone, Debug)]
pub(crate) struct Cooldown {
    pub time: Expr,
    pub of: Vec<Name>,
    pub weight: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub name: Name,
    pub args: Vec<Arg>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Arg {
    pub name: Option<Box<Name>>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Bool(bool),
    Number(Quantity),
    Name(Name),
    Call(Box<Call>),
    Element(Box<Name>, Box<Expr>),
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Binary(BinOp, Box<[Expr; 2]>),
    Compare(Compare, Box<[Expr; 2]>),
    /// `value in low..high`
    Between(Box<[Expr; 3]>),
    /// `angle within width ahead`, with the sector's centre in degrees.
    Sector(Box<[Expr; 2]>, i32),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    /// `if a then b else c`
    Select(Box<[Expr; 3]>),
    Chance(Box<Expr>),
    /// `random(low..high)`
    Random(Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinOp {
    Add,
    Sub,
    Mul,
    Div,
}
