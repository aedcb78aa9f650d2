//! What a world adds to the reading of a roster.

use duelist_lang::Diagnostic;

use crate::Node;

/// How a world reads a roster's columns. Every method has a default that adds nothing.
///
/// A `scale` is the name that [`Signup::scale`](crate::Signup::scale) was given, if it was called.
pub trait RosterColumns: Sync {
    /// The stats that players mean by a title that is not one of them, such as `hp`.
    fn stats_meant_by(&self, _title: &str) -> &[&str] {
        &[]
    }

    /// What a cell sets `key` to, if it is not to be read as cells usually are.
    fn read_cell(&self, _key: &str, _cell: &str) -> Option<String> {
        None
    }

    /// Whether its stats take a scale and a cap. Unless they do, both are refused.
    fn takes_scale_and_cap(&self) -> bool {
        false
    }

    /// A setting's value on the world's own scale.
    fn rescale(&self, _scale: &str, _key: &str, value: &str) -> Result<String, Diagnostic> {
        Ok(value.into())
    }

    /// Refuses the fighter `name` if its stats add up to more than `cap`.
    fn check_cap(
        &self,
        _cap: u32,
        _scale: Option<&str>,
        _name: &str,
        _body: &Node,
    ) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Looks over the whole roster: each entrant's name, with its settings.
    fn review(
        &self,
        _scale: Option<&str>,
        _entrants: &[(&str, &[(String, String)])],
    ) -> Result<RosterRemarks, Diagnostic> {
        Ok(RosterRemarks::default())
    }
}

/// What a reader of a tournament's results must be told about its roster.
#[derive(Clone, Debug, Default)]
pub struct RosterRemarks {
    /// What is probably not meant.
    pub warnings: Vec<String>,
    /// What is assumed.
    pub caveats: Vec<String>,
}

pub(super) struct PlainColumns;

impl RosterColumns for PlainColumns {}
