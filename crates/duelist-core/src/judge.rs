//! Conditions that are written outside a brain, in the brain's own language.

use std::ops::Range;

use crate::{Brain, Fault, Quantity, Value};

/// Whether something is true of a mind and its senses. It changes neither, and rolls no dice.
pub type Condition<Mind> = Box<dyn Fn(&Mind, &[Value]) -> Evaluation + Send + Sync>;

/// What a [`Condition`] came to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// Whether it is true.
    pub holds: bool,
    /// The first mistake that it made on the way, such as a division by zero.
    pub mistake: Option<Fault>,
}

/// A brain that can judge conditions about its agents. An empty `impl` refuses every condition.
pub trait Judge: Brain {
    /// Reads one line of the brain's language.
    fn condition(&self, text: &str) -> Result<Condition<Self::Mind>, ConditionError> {
        let message = "this kind of brain has no language for conditions".into();
        Err(ConditionError { message, span: 0..text.len(), help: None })
    }

    /// The value of the parameter with this name, if there is one and it is a number.
    fn quantity(&self, _name: &str) -> Option<Quantity> {
        None
    }
}

/// Why some text is not a [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ConditionError {
    /// The cause, in one line.
    pub message: String,
    /// Where, in bytes of the text.
    pub span: Range<usize>,
    /// What to do.
    pub help: Option<String>,
}
