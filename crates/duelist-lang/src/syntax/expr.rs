//! Parses expressions, from the loosest binding to the tightest.

use super::{
    ast::{Arg, BinOp, Call, Expr, ExprKind, Name},
    parser::{Parsed, Parser, trimmed},
    token::Kind,
};
use crate::{Diagnostic, op::Compare, source::Span};

/// The centre of each sector, in degrees clockwise from straight ahead.
const SECTORS: [(&str, i32); 4] = [("ahead", 0), ("right", 90), ("behind", 180), ("left", -90)];

impl Parser<'_> {
    fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    /// An expression where `=` can only be a slip for `==`.
    pub(super) fn condition(&mut self) -> Parsed<Expr> {
        let condition = self.expr()?;
        match self.goes_on("=") {
            true => Err(self
                .source
                .error(self.peek().span, "a condition cannot assign")
                .help("write `==` to compare")),
            false => Ok(condition),
        }
    }

    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        if !self.eat("if") {
            return self.joined("or", ExprKind::Any, |p| p.joined("and", ExprKind::All, Self::not));
        }
        self.nested(|parser| {
            let condition = parser.condition()?;
            let help = |error: Diagnostic| error.help("a value reads `if CONDITION then A else B`");
            parser.expect("then").map_err(help)?;
            let yes = parser.expr()?;
            parser.expect("else").map_err(help)?;
            let parts = Box::new([condition, yes, parser.expr()?]);
            Ok(parser.node(start, ExprKind::Select(parts)))
        })
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Expr>) -> ExprKind,
        part: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let first = part(self)?;
        if self.text(0) != word {
            return Ok(first);
        }
        let start = first.span;
        let mut parts = vec![first];
        while self.eat(word) {
            parts.push(part(self)?);
        }
        Ok(self.node(start, join(trimmed(parts))))
    }

    fn not(&mut self) -> Parsed<Expr> {
        match self.text(0) {
            "not" => self.prefixed(ExprKind::Not, Self::not),
            "chance" => self.prefixed(ExprKind::Chance, Self::sum),
            _ => self.comparison(),
        }
    }

    fn prefixed(
        &mut self,
        wrap: fn(Box<Expr>) -> ExprKind,
        operand: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let start = self.bump();
        let operand = Box::new(self.nested(operand)?);
        Ok(self.node(start, wrap(operand)))
    }

    fn comparison(&mut self) -> Parsed<Expr> {
        let left = self.sum()?;
        let start = left.span;
        let kind = if let Some(compare) = Compare::from_symbol(self.text(0)) {
            ExprKind::Compare(compare, Box::new([left, self.after_keyword(Self::sum)?]))
        } else if let Some([low, high]) = self.after("in", Self::bounds)? {
            ExprKind::Between(Box::new([left, low, high]))
        } else if let Some(width) = self.after("within", Self::sum)? {
            ExprKind::Sector(Box::new([left, width]), self.sector()?)
        } else {
            return Ok(left);
        };
        if Compare::from_symbol(self.text(0)).is_some() {
            let error = self.source.error(self.peek().span, "comparisons cannot be chained");
            return Err(error.help("write `x in low..high`, or join them with `and`"));
        }
        Ok(self.node(start, kind))
    }

    fn bounds(&mut self) -> Parsed<[Expr; 2]> {
        let low = self.sum()?;
        self.expect("..").map_err(|error| error.help("a range reads `low..high`"))?;
        Ok([low, self.sum()?])
    }

    fn sector(&mut self) -> Parsed<i32> {
        let found = SECTORS.iter().find(|(word, _)| self.eat(word));
        let expected = || self.expected("`ahead`, `behind`, `left` or `right`");
        found.map(|&(_, centre)| centre).ok_or_else(expected)
    }

    pub(super) fn sum(&mut self) -> Parsed<Expr> {
        self.chain([("+", BinOp::Add), ("-", BinOp::Sub)], |parser| {
            parser.chain([("*", BinOp::Mul), ("/", BinOp::Div)], Self::signed)
        })
    }

    /// Operands joined from left to right. A `-` that opens a line starts something new.
    fn chain(
        &mut self,
        ops: [(&str, BinOp); 2],
        operand: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let next_op = |parser: &Self| {
            let op = ops.iter().find(|(symbol, _)| parser.text(0) == *symbol)?.1;
            (op != BinOp::Sub || !parser.at_break()).then_some(op)
        };
        self.operators(|parser| {
            let mut left = operand(parser)?;
            while let Some(op) = next_op(parser) {
                let start = left.span;
                let operator = parser.bump();
                let right = operand(parser)?;
                parser.sink_operands(operator)?;
                left = parser.node(start, ExprKind::Binary(op, Box::new([left, right])));
            }
            Ok(left)
        })
    }

    fn signed(&mut self) -> Parsed<Expr> {
        if self.text(0) == "-" {
            self.prefixed(ExprKind::Negate, Self::signed)
        } else {
            self.atom()
        }
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        let kind = match (self.peek().kind, self.text(0)) {
            _ if let Some(number) = self.number() => {
                self.bump();
                ExprKind::Number(number)
            }
            (_, "true" | "false") => ExprKind::Bool(self.take().text == "true"),
            (_, "(") => self.brackets(["(", ")"], Self::expr)?.kind,
            (_, "[") => ExprKind::List(self.list(["[", "]"], Self::expr)?),
            (_, "random") => {
                self.bump();
                ExprKind::Random(Box::new(self.brackets(["(", ")"], Self::bounds)?))
            }
            (Kind::Word, _) if !self.at_reserved() => self.named()?,
            (_, "if" | "not" | "chance") if !self.at_break() => {
                return Err(self.expected("a value").help("put this part in brackets"));
            }
            _ => return Err(self.expected("a value")),
        };
        Ok(self.node(start, kind))
    }

    fn named(&mut self) -> Parsed<ExprKind> {
        let name = self.take();
        Ok(if self.goes_on("(") {
            ExprKind::Call(self.call(name)?.into())
        } else if self.goes_on("[") {
            ExprKind::Element(name.into(), Box::new(self.brackets(["[", "]"], Self::expr)?))
        } else {
            ExprKind::Name(name)
        })
    }

    /// The arguments after `name`, if it has any.
    pub(super) fn call(&mut self, name: Name) -> Parsed<Call> {
        let args = if self.goes_on("(") { self.list(["(", ")"], Self::arg)? } else { Vec::new() };
        Ok(Call { span: self.since(name.span), name, args })
    }

    fn arg(&mut self) -> Parsed<Arg> {
        let name = (self.text(1) == ":").then(|| self.name("an argument's name")).transpose()?;
        if name.is_some() {
            self.bump();
        }
        Ok(Arg { name: name.map(Box::new), value: self.expr()? })
    }
}
