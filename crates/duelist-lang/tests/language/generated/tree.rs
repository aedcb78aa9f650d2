//! A brain of whole numbers as a tree, and its text.

use std::fmt::{Display, Formatter, Result};

pub(super) const TABLE: [i32; 4] = [3, -1, 4, 0];

/// A number, or a condition as 0 or 1.
#[derive(Clone)]
pub(super) enum Expr {
    Number(i32),
    Stamina,
    Var(usize),
    Local(usize),
    Cell(Box<Expr>),
    Table(Box<Expr>),
    /// The symbol or the name of what is done to the operands.
    Apply(&'static str, Vec<Expr>),
    Call(usize, Vec<Expr>),
    Chance(i32),
}

#[derive(Clone)]
pub(super) enum Stmt {
    Say(Expr),
    Let(usize, Expr),
    Assign(Expr, &'static str, Expr),
    If(Vec<(Expr, Block)>, Block),
    /// `pick` or `best`.
    Choose(&'static str, Vec<Arm>),
    Call(usize, Vec<Expr>),
    Become(usize),
    Return,
    Stop,
}

#[derive(Clone)]
pub(super) struct Arm {
    pub weight: Expr,
    pub guard: Option<Expr>,
    pub body: Block,
    /// Its time in frames, and its `else` weight if it has one.
    pub cooldown: Option<(i32, Option<i32>)>,
}

#[derive(Clone)]
pub(super) struct Block(pub Vec<Stmt>);

pub(super) struct State {
    pub enter: Block,
    pub exit: Block,
    pub frame: Block,
}

/// Functions and routines come with their number of parameters.
pub(super) struct Brain {
    pub functions: Vec<(usize, Expr)>,
    pub routines: Vec<(usize, Block)>,
    pub states: Vec<State>,
    /// The guard and the body of `on damaged(x0)`.
    pub handler: (Expr, Block),
}

fn list(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Expr::Number(number) => write!(f, "{number}"),
            Expr::Stamina => write!(f, "stamina"),
            Expr::Var(at) => write!(f, "v{at}"),
            Expr::Local(at) => write!(f, "x{at}"),
            Expr::Cell(index) => write!(f, "cells[{index}]"),
            Expr::Table(index) => write!(f, "table[{index}]"),
            Expr::Call(at, args) => write!(f, "f{at}({})", list(args, ", ")),
            Expr::Chance(percent) => write!(f, "(chance {percent}%)"),
            Expr::Apply(op, args) => match (*op, args.as_slice()) {
                ("min" | "max" | "abs" | "clamp", _) => write!(f, "{op}({})", list(args, ", ")),
                ("random", [low, high]) => write!(f, "random({low}..{high})"),
                ("if", [test, yes, no]) => write!(f, "(if {test} then {yes} else {no})"),
                ("in", [value, low, high]) => write!(f, "({value} in {low}..{high})"),
                (_, [operand]) => write!(f, "({op} {operand})"),
                _ => write!(f, "({})", list(args, &format!(" {op} "))),
            },
        }
    }
}

impl Display for Stmt {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Stmt::Say(what) => write!(f, "do say({what})"),
            Stmt::Let(at, value) => write!(f, "let x{at} = {value}"),
            Stmt::Assign(target, op, value) => write!(f, "{target} {op} {value}"),
            Stmt::If(branches, otherwise) => {
                branches.iter().try_for_each(|(test, body)| write!(f, "if {test} {body} else "))?;
                otherwise.fmt(f)
            }
            Stmt::Choose(word, arms) => write!(f, "{word} {{ {} }}", list(arms, ", ")),
            Stmt::Call(at, args) => write!(f, "r{at}({})", list(args, ", ")),
            Stmt::Become(state) => write!(f, "become S{state}"),
            Stmt::Return => write!(f, "return"),
            Stmt::Stop => write!(f, "stop"),
        }
    }
}

impl Display for Arm {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let guard = self.guard.as_ref().map_or(String::new(), |guard| format!(" if {guard}"));
        write!(f, "{}{guard}: {}", self.weight, self.body)?;
        match self.cooldown {
            Some((frames, Some(weight))) => write!(f, " cooldown {frames}f else {weight}"),
            Some((frames, None)) => write!(f, " cooldown {frames}f"),
            None => Ok(()),
        }
    }
}

impl Display for Block {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{{ {} }}", list(&self.0, "; "))
    }
}

impl Display for Brain {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let params = |count: usize| list((0..count).map(|at| format!("x{at}: int")), ", ");
        writeln!(
            f,
            "var v0 = 0; var v1 = 1; var v2 = 2; var cells[4] = 1; let table[4] = {TABLE:?}"
        )?;
        for (at, (count, body)) in self.functions.iter().enumerate() {
            writeln!(f, "let f{at}({}) = {body}", params(*count))?;
        }
        for (at, (count, body)) in self.routines.iter().enumerate() {
            writeln!(f, "routine r{at}({}) {body}", params(*count))?;
        }
        for (at, State { enter, exit, frame }) in self.states.iter().enumerate() {
            writeln!(f, "state S{at} {{\n  enter {enter}\n  exit {exit}\n  frame {frame}\n}}")?;
        }
        // Every arm shares its one action with this arm, and so cools only by being chosen.
        writeln!(f, "on staggered {{ pick {{ 1: do say(12345) }} }}")?;
        writeln!(f, "on damaged(x0) if {} {}", self.handler.0, self.handler.1)
    }
}
