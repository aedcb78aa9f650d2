//! Checks rules, handlers and the blocks of each state.

use duelist_core::{EventId, Type};

use super::Checker;
use crate::{
    ir::{Behaviour, Block, Handler, MAX_GOALS, Rule},
    syntax::ast,
};

impl<'a> Checker<'a> {
    pub(super) fn behaviours(&mut self) {
        self.brain.always = self.behaviour(&self.file.always);
        self.brain.states = self.file.states.iter().map(|s| self.behaviour(&s.behaviour)).collect();
    }

    /// Reads the `goals` line, if there is one.
    pub(super) fn read_queue_size(&mut self) {
        let Some(written) = &self.file.goals else { return };
        let Some(goals) = self.constant(written, Type::Int) else { return };
        if !(1..=MAX_GOALS as i32).contains(&goals) {
            let message = format!("a goal queue cannot hold {goals} goals");
            self.fail::<()>(written.span, message, format!("it holds 1 to {MAX_GOALS}"));
        }
        self.brain.goals = Some(goals as u32);
    }

    fn behaviour(&mut self, written: &'a ast::Behaviour) -> Behaviour {
        let last_word = written.rules.iter().position(|rule| rule.condition.is_none());
        if let Some(late) = last_word.and_then(|at| written.rules.get(at + 1)) {
            let message = "this rule comes after `otherwise`, and can never apply".into();
            self.fail::<()>(late.span, message, "move it above the `otherwise`");
        }
        let rules = self.each(&written.rules, |c, rule| c.apart(|c| c.rule(rule)).0);
        let handlers = self.each(&written.handlers, |c, handler| c.apart(|c| c.handler(handler)).0);
        Behaviour {
            rules: rules.unwrap_or_default(),
            handlers: handlers.unwrap_or_default(),
            enter: written.enter.as_ref().map(|block| self.threshold(block)),
            exit: written.exit.as_ref().map(|block| self.threshold(block)),
            frame: written.frame.as_ref().map(|block| self.apart(|c| c.block(block)).0),
            plan: written.plan.as_ref().map(|block| self.apart(|c| c.block(block)).0),
        }
    }

    /// An `enter` or an `exit`, which runs in the middle of a change of state.
    fn threshold(&mut self, block: &'a ast::Block) -> Block {
        let (block, scope) = self.apart(|checker| checker.block(block));
        if let Some(span) = scope.becomes {
            let message = "the state cannot change inside `enter` or `exit`".into();
            self.fail::<()>(span, message, "give the state a `when` rule instead");
        }
        block
    }

    fn rule(&mut self, rule: &'a ast::Rule) -> Option<Rule> {
        let condition = self.guard(rule.condition.as_ref());
        let target = self.each(&rule.target, Self::state);
        let body = self.block(&rule.body);
        let site = self.site(rule.span);
        self.diverted.extend(self.scope.becomes.map(|_| site));
        Some(Rule { site, condition: condition?, target: target?.pop(), body })
    }

    fn handler(&mut self, written: &'a ast::Handler) -> Option<Handler> {
        let name = &written.event;
        let found = self.schema().events().iter().position(|event| event.name == name.text);
        if found.is_none() && name.text != "any" {
            return self.unknown("event", name, |checker| {
                checker.schema().events().iter().map(|event| event.name.as_str()).collect()
            });
        }
        let mut value = None;
        let mut binds = false;
        match (&written.pattern, found.and_then(|at| self.schema().events()[at].carries)) {
            (None, _) => {}
            (Some(member), Some(Type::Enum(of))) => value = Some(self.member(of, member)?),
            (Some(local), Some(ty)) if !local.text.starts_with(|c: char| c.is_ascii_digit()) => {
                self.scope.locals.push(&local.text, Some(ty));
                binds = true;
            }
            (Some(number), Some(_)) => {
                let help = format!("write `on {}(x) if x == {}`", name.text, number.text);
                return self.fail(
                    number.span,
                    "expected a name for the event's value".into(),
                    help,
                );
            }
            (Some(pattern), None) => {
                let message = format!("`{}` carries no value", name.text);
                return self.fail(pattern.span, message, format!("write `on {}`", name.text));
            }
        }
        let guard = self.guard(written.guard.as_ref());
        let body = self.block(&written.body);
        let site = self.site(written.span);
        let event = found.map(|at| EventId(at as u32));
        Some(Handler { site, event, value, binds, guard: guard?, body })
    }
}
