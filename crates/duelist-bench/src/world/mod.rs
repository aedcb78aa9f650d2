//! What a world implements to be on the bench.
//!
//! [`Playable`] is a world that has been built, and [`WorldKind`] builds one from fighter files. An
//! [`Arena`] holds any of them behind one type.

mod arena;
mod controls;
mod entry;
mod flaw;
mod picture;
mod roster;
mod schema_only;
mod stage;
mod state;
mod steps;

use std::{fmt::Debug, ops::RangeInclusive, sync::Arc};

use duelist_core::{Examine, Schema, Seat};
use duelist_lab::Step;
use duelist_lang::{Diagnostic, Diagnostics, Table};
use serde::{Serialize, de::DeserializeOwned};

use crate::Node;
pub use arena::Arena;
pub use controls::{Controls, Held, Key, LearnerAction};
pub(crate) use entry::{AnyBody, WorldEntry};
pub use flaw::{Flaw, Flaws, Unknown};
pub use picture::{Band, Figure, Floor, Plane, Scene, Stance, Threat, ThreatKind};
pub use roster::{RosterColumns, RosterRemarks};
pub use state::ArenaState;
pub use steps::can_order;

/// A world that the bench can hold. Only its name is required.
pub trait Playable:
    Examine<State: Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static>
    + Send
    + Sync
    + 'static
{
    /// What a brain's `world` line and a snapshot call it.
    const NAME: &'static str;

    /// Sentences on what its fights assume. They go with every result.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a fight can have a winner.
    fn has_winner(&self) -> bool {
        true
    }

    /// Whether it has rules of its own to fight by. A game's recording has none.
    fn can_fight(&self) -> bool {
        true
    }

    /// What there is to see of a fight, if the world has a picture.
    fn scene(&self, _state: &Self::State) -> Option<Scene> {
        None
    }

    /// The two senses that a picture of a fighter's odds is laid out by. By default the studio takes
    /// those of the [survey](Examine::survey) that the brain reads most.
    fn odds_plane(&self, _seat: Seat) -> Option<Plane> {
        None
    }

    /// How a person or a learner plays a fighter, if one can.
    fn controls(&self, _seat: Seat) -> Option<Controls> {
        None
    }
}

/// A world that fighter files can name, once it is [registered](crate::register_world).
pub trait WorldKind: Playable + Sized {
    /// The [sections](WorldKind::sections) of one fighter's file, as a struct with a field for each.
    type Body: DeserializeOwned + Send + Sync + 'static;

    /// How many fighters one fight can have. If that is at least two, a fighter that names no rival
    /// meets itself.
    const SEATS: RangeInclusive<usize>;

    /// The bundled fighter that lends its body to a brain that has no fighter file.
    const STAND_IN: Option<&'static str> = None;

    /// The tables of a fighter's file, at any depth, whose keys are names that the user chose. Those
    /// keep their letter case, and all other keys are read in lower case.
    const TABLES_OF_NAMES: &'static [&'static str] = &[];

    /// The tables of a fighter's file, at any depth, that it reads just as they are written.
    const VERBATIM_TABLES: &'static [VerbatimTable] = &[];

    /// A CSV table whose rows are a fighter's moves.
    const MOVE_TABLE: Option<MoveTable> = None;

    /// The sections of a fighter's file that it reads.
    fn sections() -> Vec<Section>;

    /// Seats the fighters, or finds everything that is wrong with them. Each
    /// [`Role`](duelist_core::Role) has the schema that the brain in its seat is compiled against.
    fn build(fighters: &[Fighter<'_, Self::Body>]) -> Result<Self, Vec<Flaw>>;

    /// The steps that `exploit` makes a player's patterns of. By default they are the actions of the
    /// seat's schema that need no arguments.
    fn exploit_steps(&self, seat: Seat, _body: &Self::Body) -> Vec<Step> {
        steps::of_schema(&self.cast()[seat.index()].schema)
    }

    /// How a roster's columns are read, beyond the keys of its sections.
    fn roster_columns() -> &'static dyn RosterColumns {
        &roster::PlainColumns
    }
}

/// One fighter, as [`WorldKind::build`] is given it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Fighter<'a, Body> {
    /// No other fighter of the fight has it.
    pub name: &'a str,
    /// What its files say.
    pub body: &'a Body,
    /// The schema of its schema file. Only the registry's schema world is given one.
    pub schema: Option<&'a Schema>,
}

/// A section of a fighter's file, such as `[body]`.
#[derive(Clone, Debug)]
pub struct Section {
    pub(crate) name: &'static str,
    pub(crate) stats: Vec<String>,
}

impl Section {
    /// A section whose values are set by their whole paths, as in `moves.slash.length`.
    pub fn new(name: &'static str) -> Section {
        Section { name, stats: Vec::new() }
    }

    /// Lets these keys be set without naming the section. They are also what `list` shows, the studio's
    /// sliders, and a roster's columns.
    pub fn with_stats(mut self, keys: impl IntoIterator<Item = impl Into<String>>) -> Section {
        self.stats.extend(keys.into_iter().map(Into::into));
        self
    }
}

/// A table of a fighter's file in which only the world can tell names from keys.
///
/// All the way down, its keys keep their letter case. When one file or setting is laid over another, a
/// value and a table replace one another, and `false` is a value like any other.
#[derive(Clone, Copy, Debug)]
pub struct VerbatimTable {
    /// Its key.
    pub name: &'static str,
    /// Groups of keys that exclude one another. Laying on a key of one group removes those of the others.
    pub alternatives: &'static [&'static [&'static str]],
}

impl VerbatimTable {
    /// Which of the [`VerbatimTable::alternatives`] has this key, in any letter case.
    pub(crate) fn group_of(&self, key: &str) -> Option<usize> {
        let has_key = |group: &&[&str]| group.iter().any(|own| own.eq_ignore_ascii_case(key));
        self.alternatives.iter().position(has_key)
    }
}

/// A CSV table that fills the `moves` section. The list of the same name in `body` picks its rows.
#[derive(Clone, Copy, Debug)]
pub struct MoveTable {
    /// What `[tables]` and `--table` call it.
    pub name: &'static str,
    /// Reads a file of it, once for all the fighters that share the file.
    pub read: fn(&Table) -> Result<Arc<dyn MoveRows>, Diagnostic>,
}

/// The rows of a [`MoveTable`].
pub trait MoveRows: Debug + Send + Sync {
    /// Puts the rows that `body.LIST` picks under the own moves of `fighter`. `edited` are the moves
    /// that settings are yet to make or change.
    ///
    /// Returns what a reader of the results must be told.
    fn add_to(
        &self,
        fighter: &mut Node,
        list: &str,
        edited: &[&str],
    ) -> Result<Vec<String>, Diagnostics>;
}
