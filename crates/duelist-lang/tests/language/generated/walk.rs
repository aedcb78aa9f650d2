//! What the manual says that a brain does, written as directly as possible.

use std::collections::HashMap;

use duelist_core::{Dice, SeededDice, Site};

use super::tree::{Arm, Block, Brain, Expr, Stmt, TABLE};

/// Why a block ended early.
#[derive(PartialEq)]
enum Exit {
    Return,
    Stop,
    Fault,
}

type Flow = Result<(), Exit>;

pub(super) struct Walker<'a> {
    brain: &'a Brain,
    begun: bool,
    stamina: i32,
    pub dice: SeededDice,
    pub state: usize,
    pub vars: [i32; 3],
    pub cells: [i32; 4],
    pub said: Vec<i32>,
    /// The divisions by zero, indices out of range and backward ranges of the last turn.
    pub mistakes: usize,
    /// How many times an arm has been found to be cooling.
    pub coolings: usize,
    frame: i32,
    /// The frame on which an arm with a cooldown was last chosen, by the text of its body.
    chosen_on: HashMap<String, i32>,
}

fn saturate(exact: i64) -> i32 {
    exact.clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32
}

impl<'a> Walker<'a> {
    pub(super) fn new(brain: &'a Brain, dice: SeededDice) -> Walker<'a> {
        let vars = [0, 1, 2];
        let cells = [1; 4];
        Walker {
            brain,
            begun: false,
            stamina: 0,
            dice,
            state: 0,
            vars,
            cells,
            said: vec![],
            mistakes: 0,
            coolings: 0,
            frame: 0,
            chosen_on: HashMap::new(),
        }
    }

    /// Whether the turn ended without a fault.
    pub(super) fn turn(&mut self, stamina: i32, damage: i32) -> bool {
        self.stamina = stamina;
        self.said.clear();
        self.mistakes = 0;
        self.frame += 1;
        self.decide(damage).is_ok()
    }

    fn decide(&mut self, damage: i32) -> Flow {
        let Brain { states, handler: (guard, handler), .. } = self.brain;
        if !std::mem::replace(&mut self.begun, true) {
            self.outermost(&states[0].enter, &[])?;
        }
        if self.value(guard, &[damage]) != 0 {
            self.outermost(handler, &[damage])?;
        }
        self.outermost(&states[self.state].frame, &[])
    }

    fn outermost(&mut self, block: &Block, locals: &[i32]) -> Flow {
        self.block(block, locals)
            .or_else(|exit| if exit == Exit::Fault { Err(exit) } else { Ok(()) })
    }

    fn block(&mut self, block: &Block, outer: &[i32]) -> Flow {
        let mut locals = outer.to_vec();
        block.0.iter().try_for_each(|stmt| self.stmt(stmt, &mut locals))
    }

    fn stmt(&mut self, stmt: &Stmt, locals: &mut Vec<i32>) -> Flow {
        match stmt {
            Stmt::Say(what) => {
                let what = self.value(what, locals);
                if self.said.len() == 16 {
                    return Err(Exit::Fault);
                }
                self.said.push(what);
            }
            Stmt::Let(_, value) => locals.push(self.value(value, locals)),
            Stmt::Assign(target, op, value) => self.assign(target, op, value, locals),
            Stmt::If(branches, otherwise) => {
                let taken = branches.iter().find(|(test, _)| self.value(test, locals) != 0);
                self.block(taken.map_or(otherwise, |(_, body)| body), locals)?;
            }
            Stmt::Choose(word, arms) => {
                if let Some(at) = self.choose(word, arms, locals) {
                    if arms[at].cooldown.is_some() {
                        self.chosen_on.insert(arms[at].body.to_string(), self.frame);
                    }
                    self.block(&arms[at].body, locals)?;
                }
            }
            Stmt::Call(at, args) => {
                let args = self.values(args, locals);
                match self.block(&self.brain.routines[*at].1, &args) {
                    Ok(()) | Err(Exit::Return) => {}
                    exit => return exit,
                }
            }
            Stmt::Become(state) if *state == self.state => {}
            Stmt::Become(state) => {
                self.outermost(&self.brain.states[self.state].exit, &[])?;
                self.state = *state;
                self.outermost(&self.brain.states[*state].enter, &[])?;
            }
            Stmt::Return => return Err(Exit::Return),
            Stmt::Stop => return Err(Exit::Stop),
        }
        Ok(())
    }

    fn assign(&mut self, target: &Expr, op: &str, value: &Expr, locals: &[i32]) {
        let at = match target {
            Expr::Cell(index) => self.index(index, locals),
            Expr::Var(at) => *at,
            _ => unreachable!("only variables and cells are assigned to"),
        };
        let value = i64::from(self.value(value, locals));
        let held = if let Expr::Var(_) = target { &mut self.vars[at] } else { &mut self.cells[at] };
        *held = saturate(match op {
            "+=" => i64::from(*held) + value,
            "-=" => i64::from(*held) - value,
            _ => value,
        });
    }

    fn choose(&mut self, word: &str, arms: &[Arm], locals: &[i32]) -> Option<usize> {
        let weigh = |arm: &Arm| {
            let open = arm.guard.as_ref().is_none_or(|guard| self.value(guard, locals) != 0);
            let weight = open.then(|| self.value(&arm.weight, locals))?;
            let Some((frames, cooled_weight)) = arm.cooldown else { return Some(weight) };
            let last = self.chosen_on.get(&arm.body.to_string());
            let is_cooling = last.is_some_and(|last| self.frame - last <= frames);
            self.coolings += usize::from(is_cooling);
            let has_weight = word == "best" || weight > 0;
            if is_cooling && has_weight { cooled_weight } else { Some(weight) }
        };
        let weights: Vec<_> = arms.iter().map(weigh).collect();
        if word == "best" {
            let top = *weights.iter().flatten().max()?;
            return weights.iter().position(|&weight| weight == Some(top));
        }
        self.dice.pick(Site(0), &weights.iter().map(|w| w.unwrap_or(0)).collect::<Vec<_>>())
    }

    fn index(&mut self, index: &Expr, locals: &[i32]) -> usize {
        let index = self.value(index, locals);
        self.mistakes += usize::from(!(0..4).contains(&index));
        index.clamp(0, 3) as usize
    }

    fn values(&mut self, exprs: &[Expr], locals: &[i32]) -> Vec<i32> {
        exprs.iter().map(|expr| self.value(expr, locals)).collect()
    }

    fn value(&mut self, expr: &Expr, locals: &[i32]) -> i32 {
        match expr {
            Expr::Number(number) => *number,
            Expr::Stamina => self.stamina,
            Expr::Var(at) => self.vars[*at],
            Expr::Local(at) => locals[*at],
            Expr::Cell(index) => self.cells[self.index(index, locals)],
            Expr::Table(index) => TABLE[self.index(index, locals)],
            Expr::Chance(percent) => self.dice.chance(Site(0), percent * 10_000).into(),
            Expr::Call(at, args) => {
                let args = self.values(args, locals);
                self.value(&self.brain.functions[*at].1, &args)
            }
            Expr::Apply("and", parts) => parts.iter().all(|p| self.value(p, locals) != 0).into(),
            Expr::Apply("or", parts) => parts.iter().any(|p| self.value(p, locals) != 0).into(),
            Expr::Apply("if", parts) => {
                let side = if self.value(&parts[0], locals) != 0 { 1 } else { 2 };
                self.value(&parts[side], locals)
            }
            Expr::Apply(op, args) => {
                let args: Vec<_> = self.values(args, locals).into_iter().map(i64::from).collect();
                saturate(self.apply(op, &args))
            }
        }
    }

    fn apply(&mut self, op: &str, args: &[i64]) -> i64 {
        let is_backward = op == "random" && args[1] < args[0];
        self.mistakes += usize::from(is_backward || op == "/" && args[1] == 0);
        match (op, args) {
            ("-", &[a]) => -a,
            ("abs", &[a]) => a.abs(),
            ("not", &[a]) => 1 - a,
            ("+", &[a, b]) => a + b,
            ("-", &[a, b]) => a - b,
            ("*", &[a, b]) => a * b,
            ("/", &[a, b]) => a.checked_div(b).unwrap_or(0),
            ("min", &[a, b]) => a.min(b),
            ("max", &[a, b]) => a.max(b),
            ("<", &[a, b]) => (a < b).into(),
            ("<=", &[a, b]) => (a <= b).into(),
            (">", &[a, b]) => (a > b).into(),
            (">=", &[a, b]) => (a >= b).into(),
            ("==", &[a, b]) => (a == b).into(),
            ("!=", &[a, b]) => (a != b).into(),
            ("random", &[a, b]) => self.dice.range(Site(0), a as i32, b as i32).into(),
            ("clamp", &[a, low, high]) => a.max(low).min(high),
            ("in", &[a, low, high]) => (low <= a && a <= high).into(),
            _ => unreachable!("no operator `{op}` takes {args:?}"),
        }
    }
}
