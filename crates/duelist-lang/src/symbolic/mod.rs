//! The symbolic executor: one turn of a brain, for every situation and every roll at once.
//!
//! 1. The caller makes an [`Unknown`] for each sense and each word of the mind that it leaves open.
//! 2. The [`Executor`] runs the brain on those. It takes both sides of every test and joins them
//!    again, so its work grows with the brain's text and not with the ways through it. What the turn
//!    orders and remembers comes out as [`Term`]s over the unknowns and the dice.
//! 3. [`each_case`] splits the situations and the dice until the terms that a question looks at are
//!    settled. Tests and rolls that do not bear on those terms are never split.
//! 4. [`Facts`] hold what is known in one case. A test of one unknown is a [`ValueSet`]. Whether
//!    tests that tie several together can hold at once is found by trying values, and then by a SAT
//!    solver.
//!
//! Every step has a budget that is counted in work, and says so when it runs out.

mod build;
mod cases;
mod circuit;
mod condition;
mod example;
mod executor;
mod facts;
mod image;
mod rewrite;
mod solve;
mod term;
mod test;
mod text;
mod value_set;
mod word;

pub use cases::{Case, TooManyCases, WORK_OF_A_CASE, each_case};
pub use condition::OpenCondition;
pub use example::Example;
pub use executor::{Executor, NO_ACTION, NONE, OpenMind, OpenOrder, OpenTurn, Wanted};
pub(crate) use executor::{OrderVisit, Piece, Record, Visit, VisitKind};
pub use facts::{Facts, Mark};
pub use solve::Search;
pub use term::{DieId, Op, SetId, Term, Terms, Unknown};
pub use text::{Writer, relation, roundness, show_value};
pub use value_set::ValueSet;
pub use word::{Word, WordKind};

pub use crate::op::{Arith, Compare};
