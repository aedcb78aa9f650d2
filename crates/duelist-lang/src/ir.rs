//! A checked brain: every name resolved, every unit agreed, every parameter a constant.

use std::collections::HashMap;

use duelist_core::{
    ActId, ActionId, EnumId, EventId, Index, OutcomeId, Schema, Scope, Site, StateId, Type, Value,
};

use crate::{
    Parameter,
    op::{Arith, Compare},
    source::Span,
};

/// The most goals that any queue holds.
pub(crate) const MAX_GOALS: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VarId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RoutineId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FunctionId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CooldownId(pub u32);

/// A parameter or `let` of the enclosing routine, by its depth among those in scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LocalId(pub u32);

#[derive(Debug)]
pub(crate) struct CheckedBrain {
    /// The world's schema, with the brain's own enums added.
    pub schema: Schema,
    pub parameters: Vec<Parameter>,
    /// Sentences on settings that are allowed, but probably not meant.
    pub remarks: Vec<String>,
    pub variables: Vec<Variable>,
    /// The elements of every constant array.
    pub constants: Vec<Value>,
    /// The bodies of top-level `let`s.
    pub functions: Vec<Expr>,
    pub routines: Vec<Block>,
    /// The first values, and the like, that divide by zero. They are reported on the first turn.
    pub flawed_constants: Vec<FunctionId>,
    pub cooldowns: Vec<Cooldown>,
    pub arm_clocks: Vec<ArmClock>,
    pub always: Behaviour,
    pub states: Vec<Behaviour>,
    pub state_names: Vec<String>,
    pub acts: Vec<String>,
    pub outcomes: Vec<String>,
    pub sites: Vec<Span>,
    pub details: HashMap<Site, Detail>,
    /// Each with all of its text, in the order of the text.
    pub scopes: Vec<(Span, Scope)>,
    pub annotations: crate::tree::Annotations,
    /// The most goals that the queue holds, if the brain says.
    pub goals: Option<u32>,
    /// The most arguments that a queued goal has.
    pub goal_args: u32,
}

impl CheckedBrain {
    pub(crate) fn new(schema: Schema) -> CheckedBrain {
        CheckedBrain {
            schema,
            parameters: Vec::new(),
            remarks: Vec::new(),
            variables: Vec::new(),
            constants: Vec::new(),
            functions: Vec::new(),
            routines: Vec::new(),
            flawed_constants: Vec::new(),
            cooldowns: Vec::new(),
            arm_clocks: Vec::new(),
            always: Behaviour::default(),
            states: Vec::new(),
            state_names: Vec::new(),
            acts: Vec::new(),
            outcomes: Vec::new(),
            sites: Vec::new(),
            details: HashMap::new(),
            scopes: Vec::new(),
            annotations: Default::default(),
            goals: None,
            goal_args: 0,
        }
    }
}

/// What it takes to put a trace's note about a site into words.
#[derive(Clone, Debug)]
pub(crate) enum Detail {
    /// A test or a roll of this type. If it `names_bound`, its text does not show the bound's value.
    Measure {
        ty: Type,
        names_bound: bool,
    },
    /// A test of a cooldown's clock. An arm with a clock of its own says which clock it is.
    Cooldown(Option<VarId>),
    Arms(Vec<Site>),
    /// Where a mistake of this kind is reported, for a whole line.
    Mistake(Mistake),
}

/// Something that has a harmless result, but that nobody means to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mistake {
    DivisionByZero,
    /// Its site is the array's name.
    IndexOutOfRange,
    BackwardRange,
}

/// Some words of a mind.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub role: Role,
    pub ty: Type,
    pub index: Option<Index>,
    /// One value for each word.
    pub initial: Vec<Value>,
}

/// What a variable is for. A mind is laid out in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    State,
    Plain,
    Countdown,
    Stopwatch,
    /// A stopwatch that restarts whenever the action does.
    Since(ActionId),
    /// A stopwatch that restarts whenever an arm is chosen, by its position in
    /// [`CheckedBrain::arm_clocks`].
    Arm(u32),
    /// One bit for each member of the enum.
    Watch(EnumId),
}

#[derive(Debug, Default)]
pub(crate) struct Behaviour {
    pub rules: Vec<Rule>,
    pub handlers: Vec<Handler>,
    pub enter: Option<Block>,
    pub exit: Option<Block>,
    pub frame: Option<Block>,
    pub plan: Option<Block>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub site: Site,
    pub condition: Expr,
    pub target: Option<StateId>,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct Handler {
    pub site: Site,
    /// `None` takes any event.
    pub event: Option<EventId>,
    /// The value that the event must carry.
    pub value: Option<Value>,
    /// The event's value is the first local.
    pub binds: bool,
    pub guard: Expr,
    pub body: Block,
}

pub(crate) type Block = Vec<Stmt>;

#[derive(Debug)]
pub(crate) struct Stmt {
    pub site: Site,
    pub kind: StmtKind,
}

#[derive(Debug)]
pub(crate) enum StmtKind {
    Let(Expr),
    /// With an operator, the value is combined with what the cell holds.
    Assign(Cell, Option<Arith>, Expr),
    If(Vec<(Expr, Block)>, Block),
    Pick(Vec<Arm>),
    Best(Vec<Arm>),
    Queue {
        goal: Box<Goal>,
        life: Option<Box<Life>>,
        optional: bool,
    },
    Do(Box<Goal>),
    Call(RoutineId, Vec<Expr>),
    Act(ActId),
    /// `None` for every member.
    Watch {
        bits: VarId,
        member: Option<Value>,
        on: bool,
    },
    Become(StateId),
    Outcome(OutcomeId),
    Replan,
    Nothing,
    Return,
    Stop,
}

#[derive(Debug)]
pub(crate) struct Goal {
    pub first: ActionId,
    /// For a move that is held in a variable: which one, counting from `first`.
    pub offset: Option<Expr>,
    pub args: Vec<Expr>,
}

#[derive(Debug)]
pub(crate) struct Life {
    pub time: Expr,
    pub succeeds: bool,
}

#[derive(Debug)]
pub(crate) struct Arm {
    pub site: Site,
    pub guard: Expr,
    pub weight: Expr,
    pub cooldown: Option<CooldownId>,
    pub body: Block,
}

/// An arm is cooling while any of its clocks shows `time` or less.
#[derive(Debug)]
pub(crate) struct Cooldown {
    pub site: Site,
    pub time: Expr,
    /// The arm's weight while it is cooling.
    pub weight: Expr,
    /// Each stopwatch, with the site of its test.
    pub clocks: Vec<(VarId, Site)>,
    /// The one of them that restarts when the arm is chosen, if it has one.
    pub own_clock: Option<VarId>,
}

/// The stopwatch of an arm that no one move stands for. Arms with the same body share it.
#[derive(Clone, Debug)]
pub(crate) struct ArmClock {
    pub variable: VarId,
    /// Its name in a saved mind, which an edit elsewhere in the brain does not change.
    pub key: String,
    /// Its name for a person: the arm's act or routine, or else its line.
    pub label: String,
    /// The first move that the arm names. A saved mind that lacks this clock timed the arm by that.
    pub first_move: Option<ActionId>,
}

#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Const(Value),
    /// A constant that depends on a parameter. Those with one number are always equal.
    Tuned(u32, Value),
    /// One of those two, which was worked out from a function that divides by zero. The function is
    /// run again at each use, so that its mistakes are reported.
    Flawed(Box<Expr>, FunctionId),
    Local(LocalId),
    Read(Cell),
    Call(FunctionId, Box<[Expr]>),
    Arith(Arith, Box<[Expr; 2]>),
    /// A division that the brain wrote, with the site of its mistake.
    Divide(Arith, Site, Box<[Expr; 2]>),
    Select(Box<[Expr; 3]>),
    /// With the site of the roll, and the site of its mistake.
    Random(Site, Site, Box<[Expr; 2]>),
    Not(Box<Expr>),
    All(Box<[Expr]>),
    Any(Box<[Expr]>),
    /// A condition that a trace can report.
    Test(Site, Box<Test>),
}

impl Expr {
    pub(crate) const TRUE: Expr = Expr::Const(1);

    pub(crate) fn arith(op: Arith, left: Expr, right: Expr) -> Expr {
        Expr::Arith(op, Box::new([left, right]))
    }

    pub(crate) fn variable(id: VarId) -> Expr {
        Expr::Read(Cell { home: Home::Variable(id), indices: Box::new([]) })
    }

    /// The value, if it needs nothing but `constants`: no sense, variable, argument or dice.
    pub(crate) fn constant(&self, constants: &[Value]) -> Option<Value> {
        let of = |expr: &Expr| expr.constant(constants);
        let truths = |parts: &[Expr]| parts.iter().map(of).collect::<Option<Vec<_>>>();
        Some(match self {
            Expr::Const(value) | Expr::Tuned(_, value) => *value,
            Expr::Read(Cell { home: Home::Constant(base), indices }) => {
                let Subscript { index, count, .. } = indices.first()?;
                constants[*base as usize + of(index)?.clamp(0, *count as Value - 1) as usize]
            }
            Expr::Flawed(value, _) => of(value)?,
            Expr::Arith(op, sides) | Expr::Divide(op, _, sides) => {
                op.apply(of(&sides[0])?, of(&sides[1])?)
            }
            Expr::Select(parts) => of(&parts[if of(&parts[0])? != 0 { 1 } else { 2 }])?,
            Expr::Not(inner) => (of(inner)? == 0).into(),
            Expr::All(parts) => truths(parts)?.iter().all(|&truth| truth != 0).into(),
            Expr::Any(parts) => truths(parts)?.iter().any(|&truth| truth != 0).into(),
            Expr::Test(_, test) => match &**test {
                Test::Compare(compare, left, right) => compare.holds(of(left)?, of(right)?).into(),
                Test::Between { value, low, high } => {
                    (of(low)?..=of(high)?).contains(&of(value)?).into()
                }
                Test::Sector { .. } | Test::Chance(_) | Test::Doing(_) => return None,
            },
            Expr::Local(_) | Expr::Read(_) | Expr::Call(..) | Expr::Random(..) => return None,
        })
    }

    /// Whether working out an expression that is [constant](Expr::constant) may divide by zero.
    pub(crate) fn is_flawed(&self, constants: &[Value]) -> bool {
        let is_flawed = |expr: &Expr| expr.is_flawed(constants);
        let is_zero = |expr: &Expr| expr.constant(constants) == Some(0);
        match self {
            Expr::Flawed(..) => true,
            Expr::Divide(_, _, sides) => sides.iter().any(is_flawed) || is_zero(&sides[1]),
            Expr::Arith(_, sides) => sides.iter().any(is_flawed),
            Expr::Read(cell) => cell.indices.iter().any(|each| is_flawed(&each.index)),
            Expr::Select(parts) => {
                is_flawed(&parts[0]) || is_flawed(&parts[if is_zero(&parts[0]) { 2 } else { 1 }])
            }
            Expr::Not(inner) => is_flawed(inner),
            Expr::All(parts) | Expr::Any(parts) => parts.iter().any(is_flawed),
            Expr::Test(_, test) => match &**test {
                Test::Compare(_, left, right) => is_flawed(left) || is_flawed(right),
                Test::Between { value, low, high } => [value, low, high].into_iter().any(is_flawed),
                Test::Sector { .. } | Test::Chance(_) | Test::Doing(_) => false,
            },
            Expr::Const(_) | Expr::Tuned(..) => false,
            Expr::Local(_) | Expr::Call(..) | Expr::Random(..) => false,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Compare(Compare, Expr, Expr),
    Between { value: Expr, low: Expr, high: Expr },
    Sector { angle: Expr, centre: Value, width: Expr },
    Chance(Expr),
    Doing(ActionId),
}

/// A variable, a sense or a constant, or one element of one.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub home: Home,
    pub indices: Box<[Subscript]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Subscript {
    pub index: Expr,
    /// How many elements it picks among.
    pub count: u32,
    /// The site of its mistake.
    pub site: Site,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Home {
    Variable(VarId),
    /// An offset in the senses.
    Sense(u32),
    /// An offset in [`CheckedBrain::constants`].
    Constant(u32),
}
