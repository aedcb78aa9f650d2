//! Parses statements and blocks.

use std::mem;

use super::{
    Arm, Block, Else, Expr, ExprKind, For, LocalId, Name, Over, Parsed, Slip, Span, Stmt, StmtKind,
    parser::Parser, token::Token,
};

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Parsed<Block> {
        let block = self.block()?;
        if self.token == Token::Eof { Ok(block) } else { self.expected("the end of the file") }
    }

    pub(super) fn block(&mut self) -> Parsed<Block> {
        let scope = self.names.open();
        let block = self.nested(Self::statements)?;
        self.names.close(scope);
        Ok(block)
    }

    pub(super) fn declare(&mut self, name: Span) -> LocalId {
        self.names.declare(self.slice(name), name)
    }

    fn is_block_over(&self) -> bool {
        matches!(self.token, Token::End | Token::Else | Token::Elseif | Token::Until | Token::Eof)
    }

    fn statements(&mut self) -> Parsed<Block> {
        let start = self.last.end;
        let mut stmts = vec![];
        while !self.is_block_over() {
            let first = self.span;
            let is_last = matches!(self.token, Token::Return | Token::Break);
            let kind = self.statement()?;
            stmts.push(Stmt { span: first.to(self.last), kind });
            self.eat(Token::Semicolon)?;
            if is_last && !self.is_block_over() {
                let message = format!("nothing may follow `{}` in its block", self.slice(first));
                return Slip::advised(self.span, message, "remove this, or add a missing `end`");
            }
        }
        Ok(Block { span: Span { start, end: self.span.start }, stmts })
    }

    fn statement(&mut self) -> Parsed<StmtKind> {
        let parse = match self.token {
            Token::Name | Token::Open => return self.call_or_assignment(),
            Token::If => Self::branches,
            Token::While => Self::while_loop,
            Token::Repeat => Self::repeat_loop,
            Token::For => Self::for_loop,
            Token::Do => Self::do_block,
            Token::Function => Self::declaration,
            Token::Local => Self::local,
            Token::Return => Self::results,
            Token::Break => Self::loop_exit,
            _ => return self.expected("a statement"),
        };
        let keyword = self.advance()?;
        parse(self, keyword)
    }

    fn branches(&mut self, first: Span) -> Parsed<StmtKind> {
        let mut arms = vec![];
        while arms.is_empty() || self.eat(Token::Elseif)? {
            let condition = self.expr()?;
            let _ = self.expect(Token::Then)?;
            arms.push(Arm { condition, body: self.block()? });
        }
        let otherwise = match self.eat(Token::Else)? {
            true => Some(Else { keyword: self.last, body: self.block()? }),
            false => None,
        };
        self.close(Token::End, first).map(|_| StmtKind::If { arms, otherwise })
    }

    /// Leaves the body's locals in scope.
    fn loop_body(&mut self) -> Parsed<Block> {
        let in_loop = mem::replace(&mut self.in_loop, true);
        let body = self.nested(Self::statements);
        self.in_loop = in_loop;
        body
    }

    fn while_loop(&mut self, keyword: Span) -> Parsed<StmtKind> {
        let condition = self.expr()?;
        let _ = self.expect(Token::Do)?;
        let scope = self.names.open();
        let body = self.loop_body()?;
        self.names.close(scope);
        self.close(Token::End, keyword).map(|_| StmtKind::While { condition, body })
    }

    fn repeat_loop(&mut self, keyword: Span) -> Parsed<StmtKind> {
        let scope = self.names.open();
        let body = self.loop_body()?;
        self.close(Token::Until, keyword)?;
        let condition = self.expr()?;
        self.names.close(scope);
        Ok(StmtKind::Repeat { body, condition })
    }

    fn for_loop(&mut self, keyword: Span) -> Parsed<StmtKind> {
        let scope = self.names.open();
        let over = self.over()?;
        let header = keyword.to(self.expect(Token::Do)?);
        let body = self.loop_body()?;
        self.names.close(scope);
        let end = self.close(Token::End, keyword)?;
        Ok(StmtKind::For(Box::new(For { header, over, body, end })))
    }

    fn over(&mut self) -> Parsed<Over> {
        let names = self.list(|this| this.expect(Token::Name))?;
        if let [name] = names[..]
            && self.eat(Token::Assign)?
        {
            let start = self.expr()?;
            let _ = self.expect(Token::Comma)?;
            let limit = self.expr()?;
            let step = if self.eat(Token::Comma)? { Some(self.expr()?) } else { None };
            return Ok(Over::Numbers { local: self.declare(name), start, limit, step });
        }
        self.expect(Token::In)?;
        let values = self.list(Self::expr)?;
        Ok(Over::Iterator {
            locals: names.into_iter().map(|it| self.declare(it)).collect(),
            values,
        })
    }

    fn do_block(&mut self, keyword: Span) -> Parsed<StmtKind> {
        let body = self.block()?;
        self.close(Token::End, keyword).map(|_| StmtKind::Do(body))
    }

    fn loop_exit(&mut self, keyword: Span) -> Parsed<StmtKind> {
        if self.in_loop {
            Ok(StmtKind::Break)
        } else {
            Slip::at(keyword, "this `break` is in no loop")
        }
    }

    fn results(&mut self, _: Span) -> Parsed<StmtKind> {
        let is_bare = self.is_block_over() || self.token == Token::Semicolon;
        Ok(StmtKind::Return(if is_bare { vec![] } else { self.list(Self::expr)? }))
    }

    fn declaration(&mut self, keyword: Span) -> Parsed<StmtKind> {
        let (target, is_method) = self.nested(Self::function_name)?;
        self.assigned(&target)?;
        let function = self.function(keyword, is_method)?;
        self.names.function(function).name = Some(self.slice(target.span).replace(':', "."));
        Ok(StmtKind::Function { target, function })
    }

    /// Also says whether it names a method.
    fn function_name(&mut self) -> Parsed<(Expr, bool)> {
        let mut target = self.name()?;
        let mut is_method = false;
        while !is_method && matches!(self.token, Token::Dot | Token::Colon) {
            is_method = self.token == Token::Colon;
            self.deepen()?;
            let start = target.span;
            let _ = self.advance()?;
            let label = self.label()?;
            target = self.ended(start, ExprKind::Field(Box::new(target), label));
        }
        Ok((target, is_method))
    }

    fn local(&mut self, _: Span) -> Parsed<StmtKind> {
        if self.eat(Token::Function)? {
            let keyword = self.last;
            let name = self.expect(Token::Name)?;
            let local = self.declare(name);
            let function = self.function(keyword, false)?;
            self.names.function(function).name = Some(self.slice(name).into());
            return Ok(StmtKind::LocalFunction { local, function });
        }
        let names = self.list(|this| this.expect(Token::Name))?;
        let values = if self.eat(Token::Assign)? { self.list(Self::expr)? } else { vec![] };
        values.iter().zip(&names).for_each(|(value, &name)| self.christen(value, name));
        Ok(StmtKind::Local {
            locals: names.into_iter().map(|it| self.declare(it)).collect(),
            values,
        })
    }

    fn call_or_assignment(&mut self) -> Parsed<StmtKind> {
        let first = self.nested(Self::suffixed)?;
        if first.as_call().is_some() {
            return Ok(StmtKind::Call(first));
        }
        let mut targets = vec![first];
        while self.eat(Token::Comma)? {
            targets.push(self.nested(Self::suffixed)?);
        }
        self.expect(Token::Assign)?;
        targets.iter().try_for_each(|target| self.assigned(target))?;
        let values = self.list(Self::expr)?;
        values.iter().zip(&targets).for_each(|(value, target)| self.christen(value, target.span));
        Ok(StmtKind::Assign { targets, values })
    }

    fn assigned(&mut self, target: &Expr) -> Parsed<()> {
        match target.kind {
            ExprKind::Name(Name::Local(local)) => self.names.local(local).reassigned = true,
            ExprKind::Name(_) | ExprKind::Field(..) | ExprKind::Index(..) => {}
            _ => return Slip::at(target.span, "this cannot be assigned to"),
        }
        Ok(())
    }
}
