//! Grows a random, well-typed brain from a seed.

use duelist_core::{Dice, SeededDice, Site};

use super::tree::{Arm, Block, Brain, Expr, State, Stmt};

const STATES: usize = 2;

pub(super) fn brain(seed: u64) -> Brain {
    let mut grower = Grower {
        dice: SeededDice::new(seed, 0),
        functions: vec![],
        routines: vec![],
        locals: 0,
        may_become: false,
    };
    for _ in 0..3 {
        grower.locals = grower.below(3);
        let function = (grower.locals, grower.number(2));
        grower.functions.push(function);
    }
    for _ in 0..4 {
        grower.locals = grower.below(3);
        let routine = (grower.locals, grower.block(2));
        grower.routines.push(routine);
    }
    grower.locals = 0;
    let states = (0..STATES).map(|_| grower.state()).collect();
    grower.locals = 1;
    let handler = (grower.condition(1), grower.block(1));
    Brain { functions: grower.functions, routines: grower.routines, states, handler }
}

struct Grower {
    dice: SeededDice,
    functions: Vec<(usize, Expr)>,
    routines: Vec<(usize, Block)>,
    /// How many locals are in scope.
    locals: usize,
    may_become: bool,
}

impl Grower {
    fn below(&mut self, count: usize) -> usize {
        self.dice.range(Site(0), 0, count as i32 - 1) as usize
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn several<T>(&mut self, most: usize, mut grow: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..=self.below(most)).map(|_| grow(self)).collect()
    }

    fn numbers(&mut self, count: usize, depth: u32) -> Vec<Expr> {
        (0..count).map(|_| self.number(depth)).collect()
    }

    fn leaf(&mut self) -> Expr {
        match self.below(8) {
            0..=2 if self.locals > 0 => Expr::Local(self.below(self.locals)),
            0 | 3 => Expr::Stamina,
            1 | 4 | 5 => Expr::Var(self.below(3)),
            _ => Expr::Number(self.one_of(&[0, 0, 1, 1, 2, 3, 7, -1, -4, i32::MAX])),
        }
    }

    /// An index that is known at load must be in range, so any other involves a variable or a local.
    fn index(&mut self, depth: u32) -> Box<Expr> {
        Box::new(match self.below(3) {
            0 => Expr::Number(self.below(4) as i32),
            1 if self.locals > 0 => Expr::Local(self.below(self.locals)),
            _ => Expr::Apply("-", vec![self.number(depth), Expr::Var(self.below(3))]),
        })
    }

    fn number(&mut self, depth: u32) -> Expr {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf() };
        match self.below(12) {
            0..=3 => {
                let op = self.one_of(&["+", "+", "-", "-", "*", "/", "min", "max", "random"]);
                Expr::Apply(op, self.numbers(2, depth))
            }
            4 => {
                let (op, count) = self.one_of(&[("-", 1), ("abs", 1), ("clamp", 3)]);
                Expr::Apply(op, self.numbers(count, depth))
            }
            5 => Expr::Apply(
                "if",
                vec![self.condition(depth), self.number(depth), self.number(depth)],
            ),
            6 => Expr::Cell(self.index(depth)),
            7 => Expr::Table(self.index(depth)),
            8 | 9 if !self.functions.is_empty() => {
                let at = self.below(self.functions.len());
                Expr::Call(at, self.numbers(self.functions[at].0, depth))
            }
            _ => self.leaf(),
        }
    }

    fn condition(&mut self, depth: u32) -> Expr {
        match self.below(if depth == 0 { 5 } else { 9 }) {
            0..=2 => Expr::Apply(
                self.one_of(&["<", "<=", ">", ">=", "==", "!="]),
                self.numbers(2, depth),
            ),
            3 => Expr::Apply("in", self.numbers(3, depth)),
            4 => Expr::Chance(self.one_of(&[0, 30, 50, 100])),
            kind => {
                let (op, count) = match kind {
                    5 => ("not", 1),
                    6 => self.one_of(&[("==", 2), ("if", 3)]),
                    _ => self.one_of(&[("and", 2), ("or", 2), ("and", 3), ("or", 3)]),
                };
                Expr::Apply(op, (0..count).map(|_| self.condition(depth - 1)).collect())
            }
        }
    }

    fn call(&mut self) -> Stmt {
        let at = self.below(self.routines.len());
        Stmt::Call(at, self.numbers(self.routines[at].0, 1))
    }

    fn block(&mut self, depth: u32) -> Block {
        let locals = self.locals;
        let body = self.several(4, |grower| grower.stmt(depth));
        self.locals = locals;
        Block(body)
    }

    /// Often ends in `tail`, so that the same call closes several branches and its code is shared.
    fn branch(&mut self, depth: u32, tail: &Option<Stmt>) -> Block {
        let mut block = if self.below(4) == 0 { Block(vec![]) } else { self.block(depth) };
        block.0.extend(tail.clone().filter(|_| self.below(3) > 0));
        block
    }

    fn fork(&mut self, depth: u32) -> Stmt {
        let tail = (!self.routines.is_empty()).then(|| self.call());
        if self.below(2) == 0 {
            let branches = self.several(2, |g| (g.condition(1), g.branch(depth, &tail)));
            return Stmt::If(branches, self.branch(depth, &tail));
        }
        let arms = self.several(3, |g| Arm {
            weight: g.number(1),
            guard: (g.below(3) == 0).then(|| g.condition(1)),
            body: g.branch(depth, &tail),
            cooldown: (g.below(3) == 0).then(|| (g.below(4) as i32, g.one_of(&[None, Some(1)]))),
        });
        Stmt::Choose(self.one_of(&["pick", "pick", "best"]), arms)
    }

    fn stmt(&mut self, depth: u32) -> Stmt {
        match self.below(20) {
            0..=4 if depth > 0 => self.fork(depth - 1),
            5..=8 => {
                let value = self.number(2);
                self.locals += 1;
                Stmt::Let(self.locals - 1, value)
            }
            9..=11 => {
                let is_cell = self.below(2) == 0;
                let target =
                    if is_cell { Expr::Cell(self.index(1)) } else { Expr::Var(self.below(3)) };
                Stmt::Assign(target, self.one_of(&["=", "=", "+=", "-="]), self.number(3))
            }
            12 | 13 if !self.routines.is_empty() => self.call(),
            14 | 15 if self.may_become => Stmt::Become(self.below(STATES)),
            16 if depth == 0 => [Stmt::Return, Stmt::Return, Stmt::Stop][self.below(3)].clone(),
            _ => Stmt::Say(self.number(2)),
        }
    }

    fn state(&mut self) -> State {
        self.may_become = false;
        let enter = self.block(1);
        let exit = self.block(1);
        self.may_become = true;
        State { enter, exit, frame: self.block(2) }
    }
}
