//! Conditions from outside a brain, such as those of `duelist verify`.
//!
//! A condition is checked as the only rule among its brain's declarations, so every name means what
//! it does there. It is then compiled into a program whose minds are laid out as the brain's are.

use std::collections::BTreeSet;

use duelist_core::{Condition, ConditionError, Judge, Quantity, Schema};

use crate::{
    Diagnostic, Diagnostics, Mind, Program, Settings, check, compile,
    ir::{self, Behaviour},
    machine,
    op::Op,
    source::Source,
    syntax::{self, ast},
};

/// What a [`Program`] was compiled against.
#[derive(Debug)]
pub(crate) struct Inputs {
    pub schema: Schema,
    pub settings: Settings,
}

impl Judge for Program {
    fn condition(&self, text: &str) -> Result<Condition<Mind>, ConditionError> {
        let probe = self.read_condition(text)?;
        Ok(Box::new(move |mind, senses| machine::evaluate(&probe, mind, senses)))
    }

    fn quantity(&self, name: &str) -> Option<Quantity> {
        self.parameters.iter().find(|it| it.name == name)?.quantity()
    }
}

impl Program {
    /// A program whose only handler takes an event when the condition in `text` holds.
    pub(crate) fn read_condition(&self, text: &str) -> Result<Program, ConditionError> {
        self.probe(text).map_err(|errors| condition_error(&errors[0], text))
    }

    /// A program whose only rule applies when `condition` holds.
    fn probe(&self, condition: &str) -> Result<Program, Diagnostics> {
        let compiled_with =
            self.compiled_with.as_ref().expect("a compiled script keeps its inputs");
        let source = self.source.with_condition(condition)?;
        let condition = syntax::parse_condition(&source)?;
        let span = condition.span;
        let mut file = syntax::parse(&self.source)?;
        let rule = ast::Rule { condition: Some(condition), target: None, body: Vec::new(), span };
        // What the brain does is no part of the condition, and can be very large.
        file.always = ast::Behaviour { rules: vec![rule], ..Default::default() };
        file.states.iter_mut().for_each(|state| state.behaviour = Default::default());
        file.routines.iter_mut().for_each(|routine| routine.body = Vec::new());

        let mut brain =
            check::check(&source, &file, &compiled_with.schema, &compiled_with.settings)?;
        drop(file);
        self.lay_out_alike(&mut brain);
        if brain.variables.len() != self.variables.len() {
            let error = Diagnostic::new("this brain keeps no time for the action in that `since`");
            let help = "it times only those with a `cooldown` or a `since` of its own; \
                        `never A within 3s of B` works for any move";
            return Err(error.help(help).into());
        }
        let probe = compile::compile(&source, first_rule_alone(brain))?;
        if probe.code.ops.iter().any(Op::asks_dice) {
            let help = "leave out `chance`, `random`, and any `let` that uses them";
            return Err(Diagnostic::new("this condition rolls dice").help(help).into());
        }
        Ok(probe)
    }

    /// Gives `brain`, which has this one's declarations, the queue and the hidden variables that
    /// this one's statements need.
    fn lay_out_alike(&self, brain: &mut ir::CheckedBrain) {
        let roles: BTreeSet<_> = brain.variables.iter().map(|variable| variable.role).collect();
        let missing = self.variables.iter().filter(|variable| !roles.contains(&variable.role));
        brain.variables.extend(missing.cloned());
        brain.goals = Some(self.layout.queue.capacity());
        brain.goal_args = self.layout.queue.args();
    }
}

/// An error that has no place in the condition is laid on the whole of it.
fn condition_error(error: &Diagnostic, condition: &str) -> ConditionError {
    let place = error.place().filter(|place| Source::is_in_condition(place));
    ConditionError {
        message: error.message().into(),
        span: place.map_or(0..condition.len(), |place| place.span.clone()),
        help: error.advice().map(String::from),
    }
}

/// The rule becomes a handler, as those are run on their own.
fn first_rule_alone(mut brain: ir::CheckedBrain) -> ir::CheckedBrain {
    let ir::Rule { site, condition: guard, body, .. } = brain.always.rules.swap_remove(0);
    let handlers = vec![ir::Handler { site, event: None, value: None, binds: false, guard, body }];
    ir::CheckedBrain {
        always: Behaviour { handlers, ..Behaviour::default() },
        states: Vec::new(),
        ..brain
    }
}
