//! Parses expressions.

use std::mem;

use super::{
    Binary, BinaryOp, Call, Entry, Expr, ExprKind, FunctionId, Label, Parsed, Slip, Span, UnaryOp,
    lexer::string_value, parser::Parser, token::Token,
};

/// How tightly a unary operator binds.
const UNARY: u8 = 8;

/// The operator, and how tightly it binds on its left and on its right.
fn binary(token: Token) -> Option<(BinaryOp, u8, u8)> {
    Some(match token {
        Token::Or => (BinaryOp::Or, 1, 1),
        Token::And => (BinaryOp::And, 2, 2),
        Token::Lt => (BinaryOp::Lt, 3, 3),
        Token::Le => (BinaryOp::Le, 3, 3),
        Token::Gt => (BinaryOp::Gt, 3, 3),
        Token::Ge => (BinaryOp::Ge, 3, 3),
        Token::Eq => (BinaryOp::Eq, 3, 3),
        Token::Ne => (BinaryOp::Ne, 3, 3),
        Token::Concat => (BinaryOp::Concat, 5, 4),
        Token::Plus => (BinaryOp::Add, 6, 6),
        Token::Minus => (BinaryOp::Sub, 6, 6),
        Token::Star => (BinaryOp::Mul, 7, 7),
        Token::Slash => (BinaryOp::Div, 7, 7),
        Token::Percent => (BinaryOp::Mod, 7, 7),
        Token::Caret => (BinaryOp::Pow, 10, 9),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        self.tighter_than(0)
    }

    /// An expression that began at `start` and has just ended.
    pub(super) fn ended(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { span: start.to(self.last), kind }
    }

    fn tighter_than(&mut self, limit: u8) -> Parsed<Expr> {
        self.nested(|this| {
            let mut left = this.operand()?;
            while let Some((op, _, binding)) = binary(this.token).filter(|it| it.1 > limit) {
                this.deepen()?;
                let start = left.span;
                let op_span = this.advance()?;
                let right = this.tighter_than(binding)?;
                let binary = Box::new(Binary { op, op_span, left, right });
                left = this.ended(start, ExprKind::Binary(binary));
            }
            Ok(left)
        })
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let start = self.span;
        let kind = match self.token {
            Token::Minus => self.unary(UnaryOp::Neg)?,
            Token::Not => self.unary(UnaryOp::Not)?,
            Token::Hash => self.unary(UnaryOp::Len)?,
            Token::Nil => self.atom(ExprKind::Nil)?,
            Token::True => self.atom(ExprKind::Bool(true))?,
            Token::False => self.atom(ExprKind::Bool(false))?,
            Token::Number(number) => self.atom(ExprKind::Number(number))?,
            Token::String => self.atom(ExprKind::String(string_value(self.slice(start)).into()))?,
            Token::Dots => self.varargs()?,
            Token::OpenCurly => self.table()?,
            Token::Function => {
                self.advance()?;
                ExprKind::Function(self.function(start, false)?)
            }
            _ => return self.suffixed(),
        };
        Ok(self.ended(start, kind))
    }

    fn atom(&mut self, kind: ExprKind) -> Parsed<ExprKind> {
        self.advance().map(|_| kind)
    }

    fn unary(&mut self, op: UnaryOp) -> Parsed<ExprKind> {
        self.advance()?;
        Ok(ExprKind::Unary(op, Box::new(self.tighter_than(UNARY)?)))
    }

    fn varargs(&mut self) -> Parsed<ExprKind> {
        let current = self.names.current;
        if current != FunctionId::MAIN && self.names.function(current).varargs.is_none() {
            return Slip::at(self.span, "this function does not take `...`");
        }
        self.atom(ExprKind::Varargs)
    }

    pub(super) fn name(&mut self) -> Parsed<Expr> {
        let span = self.expect(Token::Name)?;
        Ok(Expr { span, kind: ExprKind::Name(self.names.resolve(self.slice(span), span)?) })
    }

    fn primary(&mut self) -> Parsed<Expr> {
        match self.token {
            Token::Name => self.name(),
            Token::Open => {
                let start = self.advance()?;
                let inner = self.expr()?;
                self.close(Token::Close, start)?;
                Ok(self.ended(start, ExprKind::Paren(Box::new(inner))))
            }
            _ => self.expected("a value"),
        }
    }

    /// A name or a parenthesis, with any fields, indices and calls after it.
    pub(super) fn suffixed(&mut self) -> Parsed<Expr> {
        use Token::{Colon, Dot, Open, OpenCurly, OpenSquare, String};
        let mut expr = self.primary()?;
        while matches!(self.token, Dot | OpenSquare | Colon | Open | OpenCurly | String) {
            self.deepen()?;
            let start = expr.span;
            let kind = if self.eat(Dot)? {
                ExprKind::Field(Box::new(expr), self.label()?)
            } else if self.token == OpenSquare {
                ExprKind::Index(Box::new(expr), Box::new(self.key()?))
            } else {
                let method = if self.eat(Colon)? { Some(self.label()?) } else { None };
                self.call(expr, method)?
            };
            expr = self.ended(start, kind);
        }
        Ok(expr)
    }

    fn key(&mut self) -> Parsed<Expr> {
        let start = self.advance()?;
        let key = self.expr()?;
        self.close(Token::CloseSquare, start).map(|_| key)
    }

    fn call(&mut self, callee: Expr, method: Option<Label>) -> Parsed<ExprKind> {
        let args = match self.token {
            Token::String | Token::OpenCurly => vec![self.nested(Self::operand)?],
            Token::Open => self.arguments()?,
            _ => return self.expected("arguments"),
        };
        Ok(ExprKind::Call(Box::new(Call { callee, method, args })))
    }

    fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        if self.text[self.last.end as usize..self.span.start as usize].contains('\n') {
            let message = "this could be a call or a new statement".into();
            let help = "join it to the line before, or end that line with `;`";
            return Slip::advised(self.span, message, help);
        }
        let start = self.advance()?;
        let args = if self.token == Token::Close { vec![] } else { self.list(Self::expr)? };
        self.close(Token::Close, start).map(|_| args)
    }

    fn table(&mut self) -> Parsed<ExprKind> {
        let start = self.advance()?;
        let mut entries = vec![];
        while self.token != Token::CloseCurly {
            entries.push(self.entry()?);
            if !self.eat(Token::Comma)? && !self.eat(Token::Semicolon)? {
                break;
            }
        }
        self.close(Token::CloseCurly, start).map(|_| ExprKind::Table(entries))
    }

    fn entry(&mut self) -> Parsed<Entry> {
        if self.token == Token::OpenSquare {
            let key = self.key()?;
            let _ = self.expect(Token::Assign)?;
            Ok(Entry::Keyed(key, self.expr()?))
        } else if self.token == Token::Name && self.lexer.is_before_assignment()? {
            let label = self.label()?;
            let _ = self.advance()?;
            let value = self.expr()?;
            self.christen(&value, label.span);
            Ok(Entry::Named(label, value))
        } else {
            self.expr().map(Entry::Positional)
        }
    }

    /// If `value` is a function, names it after the text at `name`.
    pub(super) fn christen(&mut self, value: &Expr, name: Span) {
        if let ExprKind::Function(id) = value.kind {
            self.names.function(id).name = Some(self.slice(name).into());
        }
    }

    /// Parses from the parameters to the `end` of the function that began at `keyword`.
    pub(super) fn function(&mut self, keyword: Span, is_method: bool) -> Parsed<FunctionId> {
        let outer = self.names.current;
        let scope = self.names.open();
        let in_loop = mem::replace(&mut self.in_loop, false);
        let id = self.names.begin_function();
        self.parameters(id, is_method)?;
        let header = keyword.to(self.last);
        let body = self.block()?;
        let span = keyword.to(self.close(Token::End, keyword)?);
        let function = self.names.function(id);
        function.span = span;
        function.header = header;
        function.body = body;
        self.names.close(scope);
        self.names.current = outer;
        self.in_loop = in_loop;
        Ok(id)
    }

    fn parameters(&mut self, id: FunctionId, is_method: bool) -> Parsed<()> {
        let open = self.expect(Token::Open)?;
        let implicit = Span { start: open.end, end: open.end };
        let mut params = Vec::from_iter(is_method.then(|| self.names.declare("self", implicit)));
        let mut more = self.token != Token::Close;
        while more {
            if self.eat(Token::Dots)? {
                self.names.function(id).varargs = Some(self.names.declare("arg", implicit));
                break;
            }
            let name = self.expect(Token::Name)?;
            params.push(self.declare(name));
            more = self.eat(Token::Comma)?;
        }
        self.names.function(id).params = params;
        self.close(Token::Close, open).map(drop)
    }
}
