//! The brain language: from `.brain` source to a [`Program`] that decides.
//!
//! Source passes through four stages, a module each: `syntax` parses it, `check` resolves its names
//! and units against a world's schema, `compile` turns it into a graph of operations and links
//! them into steps, and `machine` follows those once a turn.
//!
//! Depend on `duelist`, which exports the part of this crate that is promised to stay.

mod check;
mod compile;
mod diagnostic;
mod graph;
mod inspect;
mod ir;
mod judge;
mod lint;
mod machine;
mod op;
mod outline;
mod program;
mod routes;
mod schema_check;
mod script;
mod settings;
mod source;
mod staging;
mod step;
pub mod symbolic;
mod syntax;
#[cfg(feature = "text")]
pub mod text;
mod tree;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use duelist_core::{Parameter, ParameterValue};
pub use machine::Mind;
pub use program::Program;
pub use schema_check::check_schema;
pub use script::{Script, TableUse};
pub use settings::{Row, Setting, Settings, Table};
pub use source::{MAX_NESTING, MAX_SOURCE_BYTES};
pub use staging::Staging;
pub use syntax::parse_schema;
