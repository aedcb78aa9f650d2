//! The symbolic executor.

mod text;
mod value_set;

pub use text::show_value;
pub use value_set::ValueSet;
