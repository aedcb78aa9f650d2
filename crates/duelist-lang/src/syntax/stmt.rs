//! Parses statements.

use super::{
    ast::{Arm, BinOp, Block, Cooldown, Life, Name, Stmt, StmtKind},
    item::{BEHAVIOURS, DECLARATIONS},
    parser::{Parsed, Parser, trimmed},
    token::Kind,
};
use crate::Diagnostic;

pub(super) const STATEMENTS: [&str; 14] = [
    "queue", "try", "do", "if", "pick", "best", "let", "watch", "unwatch", "become", "outcome",
    "replan", "return", "stop",
];

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Parsed<Block> {
        self.braces(";", Self::stmt)
    }

    fn stmt(&mut self) -> Parsed<Stmt> {
        let start = self.peek().span;
        let kind = match self.text(0) {
            "let" => self.after_keyword(Self::binding)?,
            "if" => self.after_keyword(Self::branches)?,
            "pick" => StmtKind::Pick(self.after_keyword(Self::arms)?),
            "best" => StmtKind::Best(self.after_keyword(Self::arms)?),
            "queue" | "try" => self.queue()?,
            "do" => {
                let name = self.after_keyword(|parser| parser.name("an action"))?;
                StmtKind::Do(self.call(name)?.into())
            }
            "watch" | "unwatch" => self.watch()?,
            "become" => StmtKind::Become(self.after_keyword(|parser| parser.name("a state"))?),
            "outcome" => StmtKind::Outcome(self.after_keyword(|parser| parser.name("a name"))?),
            "replan" => self.word(StmtKind::Replan),
            "return" => self.word(StmtKind::Return),
            "stop" => self.word(StmtKind::Stop),
            "nothing" => self.word(StmtKind::Nothing),
            _ => self.assignment_or_call()?,
        };
        Ok(Stmt { kind, span: self.since(start) })
    }

    fn word(&mut self, kind: StmtKind) -> StmtKind {
        self.bump();
        kind
    }

    fn binding(&mut self) -> Parsed<StmtKind> {
        let name = self.new_name()?;
        self.expect("=")?;
        Ok(StmtKind::Let(name, self.expr()?.into()))
    }

    fn branches(&mut self) -> Parsed<StmtKind> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.condition()?, self.block()?));
            if !self.eat("else") {
                return Ok(StmtKind::If { branches: trimmed(branches), otherwise: Vec::new() });
            }
            if !self.eat("if") {
                return Ok(StmtKind::If { branches: trimmed(branches), otherwise: self.block()? });
            }
        }
    }

    fn arms(&mut self) -> Parsed<Vec<Arm>> {
        self.braces(",", |parser| {
            let weight = parser.expr()?;
            let guard = parser.after("if", Self::condition)?;
            parser.expect(":").map_err(|error| error.help("an arm reads `WEIGHT: what to do`"))?;
            let body = if parser.text(0) == "{" { parser.block()? } else { vec![parser.stmt()?] };
            if parser.goes_on(";") {
                let help = "an arm is one statement; put several in `{ }`";
                return Err(parser.expected("`,` or the end of the line").help(help));
            }
            let span = parser.since(weight.span);
            let cooldown = parser.goes_on("cooldown").then(|| parser.cooldown()).transpose()?;
            Ok(Arm {
                weight,
                guard: guard.map(Box::new),
                body,
                cooldown: cooldown.map(Box::new),
                span,
            })
        })
    }

    fn cooldown(&mut self) -> Parsed<Cooldown> {
        let start = self.bump();
        let time = self.sum()?;
        let of = self.after("of", |parser| parser.names("or", "a move"))?.unwrap_or_default();
        let span = self.since(start);
        Ok(Cooldown { time, of, weight: self.after("else", Self::sum)?, span })
    }

    fn names(&mut self, separator: &str, what: &str) -> Parsed<Vec<Name>> {
        let mut names = vec![self.name_or_id(what)?];
        while self.goes_on(separator) && (separator != "," || self.list_goes_on()) {
            self.bump();
            names.push(self.name_or_id(what)?);
        }
        Ok(trimmed(names))
    }

    /// Whether the next comma has a lone name after it. In `pick { 1: watch a, 1: ... }` it has not,
    /// and ends the arm.
    fn list_goes_on(&self) -> bool {
        let alone = self.opens_line(2) || matches!(self.text(2), "," | ";" | "}" | "cooldown");
        alone && self.text(1) != "}"
    }

    fn queue(&mut self) -> Parsed<StmtKind> {
        let optional = self.text(0) == "try";
        let name = self.after_keyword(|parser| parser.name_or_id("a move or a goal"))?;
        let call = self.call(name)?;
        let life = match self.after("for", Self::sum)? {
            Some(time) => Some(Life { time, succeeds: true }),
            None => self.after("within", Self::sum)?.map(|time| Life { time, succeeds: false }),
        };
        Ok(StmtKind::Queue { call: call.into(), life: life.map(Box::new), optional })
    }

    fn watch(&mut self) -> Parsed<StmtKind> {
        let on = self.take().text == "watch";
        let all = !on && self.eat("all");
        let names = if all { Vec::new() } else { self.names(",", "something to watch")? };
        Ok(StmtKind::Watch { names, on })
    }

    fn assignment_or_call(&mut self) -> Parsed<StmtKind> {
        if self.at_reserved() {
            return Err(self.expected("a statement"));
        }
        let name = self.name("a statement")?;
        let index = self.goes_on("[").then(|| self.brackets(["[", "]"], Self::expr)).transpose()?;
        let goes_on = !self.at_break();
        let op = match self.text(0) {
            "=" => None,
            "+=" => Some(BinOp::Add),
            "-=" => Some(BinOp::Sub),
            _ if index.is_some() => return Err(self.expected("`=`")),
            word if goes_on
                && (word == "{" || matches!(self.peek().kind, Kind::Word | Kind::Number))
                && word != "cooldown" =>
            {
                return Err(self.no_statement(&name));
            }
            _ => return Ok(StmtKind::Call(self.call(name)?)),
        };
        let value = self.after_keyword(Self::expr)?.into();
        Ok(StmtKind::Assign { target: name, index: index.map(Box::new), op, value })
    }

    fn no_statement(&self, name: &Name) -> Diagnostic {
        let word = name.text.as_str();
        let error = self.source.error(name.span, format!("no statement starts with `{word}`"));
        match word {
            "var" => error.help("declare it at the top level, or name a value here with `let`"),
            "while" | "loop" | "repeat" => error.help("a brain has no loops; a `plan` runs again"),
            "wait" | "sleep" => error.help("waiting is a goal, as in `queue wait for 1s`"),
            "elif" | "elseif" | "elsif" => error.help("write `else if`"),
            _ if DECLARATIONS.contains(&word) || BEHAVIOURS.contains(&word) => {
                error.help("move it out of this block")
            }
            _ => error.suggest(word, STATEMENTS),
        }
    }
}
