//! What a kind of brain implements to be on the bench.
//!
//! A [`BrainKind`] reads a file into a [`BrainSource`], which is compiled for its seat into a
//! [`LoadedBrain`]. An [`AnyBrain`] holds any of those behind one type.

mod any;
mod assumption;
mod dynamic;
mod mind;
mod program;
mod trace;

use std::fmt::Debug;

use duelist_core::{Inspect, Judge, Lint, Outlined, Place, Remember, Role, Schema, Seat};
use duelist_lab::Map;
use duelist_lang::{Diagnostic, Diagnostics, Parameter, Setting, Settings, TableUse};

use crate::{Arena, Files, Node};
pub use any::AnyBrain;
pub use assumption::{Assumption, AssumptionKind, GameRules};
pub use dynamic::OtherBrain;
pub use mind::AnyMind;
pub(crate) use program::ProgramKind;

/// The section of a fighter's file that sets a brain's [assumptions](BrainSource::assumptions).
pub(crate) const ASSUME: &str = "assume";

/// A language that fighter files can name brains in, once it is
/// [registered](crate::register_brain_kind).
pub trait BrainKind: Sync {
    /// That of its files, without the dot.
    fn extension(&self) -> &'static str;

    /// What a message calls one, such as `a Lua script`.
    fn noun(&self) -> &'static str;

    /// Reads the file that `path` names. `keys` has an entry for each of the
    /// [`reading_keys`](BrainKind::reading_keys) that is set.
    fn read(
        &self,
        files: &mut Files,
        path: &Node,
        keys: &Node,
    ) -> Result<Box<dyn BrainSource>, Diagnostics>;

    /// The keys of a fighter's file that say how a brain is read, and so are needed before it is.
    fn reading_keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// Those of them whose values are paths.
    fn path_keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether its brains rest on [assumptions](BrainSource::assumptions).
    fn has_assumptions(&self) -> bool {
        false
    }

    /// Whether its files are not the user's to share, so that a replay keeps only their hashes. They are
    /// then read through [`Files::scripts`].
    fn is_private(&self) -> bool {
        false
    }

    /// Whether a brain with no fighter file [makes up](BrainSource::fill_in) a body, and borrows none.
    fn makes_up_body(&self) -> bool {
        false
    }

    /// What checks a file that has no fighter file beside it. With `None`, it is loaded as a fighter.
    fn file_checker(
        &self,
        _settings: &[(String, String)],
    ) -> Result<Option<Box<dyn FileChecker>>, Diagnostic> {
        Ok(None)
    }

    /// Whether the file at `path` is sound, and has no code in it.
    fn is_blank(&self, _path: &str) -> bool {
        false
    }

    /// If `path` is an archive that such brains are shipped in: how to get them out.
    fn how_to_unpack(&self, _path: &str) -> Option<&'static str> {
        None
    }
}

impl dyn BrainKind {
    /// The keys and sections of a fighter's file that not every kind takes.
    pub(crate) fn own_keys(&self) -> impl Iterator<Item = &'static str> {
        self.reading_keys().iter().copied().chain(self.has_assumptions().then_some(ASSUME))
    }
}

/// Checks files one at a time, with no fighter round them.
pub trait FileChecker: Sync {
    /// The findings in the file at `path`, and the game whose rules it was held to, if that matters.
    fn check(&self, path: &str) -> Result<(Vec<Diagnostic>, Option<GameRules>), Diagnostics>;
}

/// A brain's file that has been read, and has not met its world yet.
pub trait BrainSource {
    /// The world that it is for, and where it says so. One that does not say takes no schema file.
    fn world(&self) -> (&str, Option<Place>);

    /// The names of what `[params]` can set.
    fn parameters(&self) -> Vec<String>;

    /// Makes it the brain of one seat. `settings` has its parameters and its tables.
    fn compile(
        &self,
        arena: &Arena,
        seat: Seat,
        settings: &Settings,
    ) -> Result<AnyBrain, Diagnostics>;

    /// The names of what `[assume]` can set.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }

    /// The CSV tables that it reads.
    fn tables(&self) -> Vec<TableUse> {
        Vec::new()
    }

    /// The bytes of source that count toward the limit for one fight.
    fn size(&self) -> usize {
        0
    }

    /// Takes its assumptions and its parameters early, if the body that it needs depends on them.
    fn configure(&mut self, _settings: &[Setting]) -> Result<(), Diagnostics> {
        Ok(())
    }

    /// Makes up whatever it needs and the `body` of the fighter `name` lacks. Returns what a reader of
    /// the results must be told of that.
    fn fill_in(&self, _body: &mut Node, _name: &str) -> Result<Option<String>, Diagnostics> {
        Ok(None)
    }

    /// Whether the compiled brain depends on more of the arena than its own schema. Fighters then do not
    /// share one, and it is [fitted again](LoadedBrain::refit) to each rival.
    fn depends_on_arena(&self) -> bool {
        false
    }
}

/// A compiled brain that answers every question.
pub trait LoadedBrain:
    Inspect<Mind: Send + 'static, Staging: Send + Sync + 'static>
    + Judge
    + Lint
    + Outlined
    + Remember
    + Debug
    + Send
    + Sync
    + 'static
{
    /// The name of its language, for highlighting.
    const LANGUAGE: &'static str;

    /// Whether a turn takes many times as long as a `.brain` program's, so that searches should be short.
    const IS_SLOW: bool = false;

    /// What it can read and order.
    fn schema(&self) -> &Schema;

    /// The name of its file, and the text.
    fn source(&self) -> (&str, &str);

    /// What can be set, with the values that it has.
    fn parameters(&self) -> &[Parameter];

    /// Sentences for the reader of any result.
    fn caveats(&self) -> Vec<String> {
        Vec::new()
    }

    /// More of those, for the odds of one decision `at` these keys and values. `map` is the answer, if it
    /// is a whole table.
    fn caveats_of_odds(
        &self,
        _role: &Role,
        _at: &[(String, String)],
        _map: Option<&Map>,
    ) -> Vec<String> {
        Vec::new()
    }

    /// The game whose rules it runs by, if its language serves several.
    fn game_rules(&self) -> Option<GameRules> {
        None
    }

    /// What its results rest on, as that is set.
    fn assumptions(&self) -> &[Assumption] {
        &[]
    }

    /// The code in it that runs here, but that its game would reject.
    fn rejections(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// The same brain for a seat of another arena. `None` if it serves as it is.
    fn refit(&self, _arena: &Arena, _seat: Seat) -> Result<Option<AnyBrain>, Diagnostics> {
        Ok(None)
    }
}
