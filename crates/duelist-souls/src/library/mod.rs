//! What a script can name without defining it.

mod built_in;
mod common;
mod definitions;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::{Game, syntax::Chunk};
pub(crate) use built_in::Library;
pub use common::Common;
pub(crate) use definitions::goals;

/// The built-in [`Library`] of a game, with the user's [`Common`] if there is one.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub game: Game,
    pub library: &'static Library,
    pub common: Option<Arc<Common>>,
}

impl Scope {
    pub(crate) fn new(game: Game, common: Option<Arc<Common>>) -> Scope {
        Scope { game, library: Library::built_in(game), common }
    }

    /// The user's constants win over the built-in ones, but never over a built-in function.
    pub(crate) fn constant(&self, name: &str) -> Option<f64> {
        let users = self.common.as_ref().and_then(|common| common.constant(name));
        users.filter(|_| !self.library.has_code(name)).or_else(|| self.library.constant(name))
    }

    /// Each constant once, with the value that [`Scope::constant`] gives.
    pub(crate) fn constants(&self) -> impl Iterator<Item = (&str, f64)> {
        let users = self.common.iter().flat_map(|common| common.constants());
        let added = users.filter(|(name, _)| self.library.constant(name).is_none());
        let all = self.library.constants().chain(added);
        all.filter_map(|(name, _)| Some((name, self.constant(name)?)))
    }

    /// The user's file that defines a global, unless a built-in one or a constant wins.
    pub(crate) fn file_defining(&self, name: &str) -> Option<&Chunk> {
        let is_taken = self.library.defines(name) || self.constant(name).is_some();
        self.common.as_ref().filter(|_| !is_taken)?.file_defining(name)
    }

    /// The user's file that registers the goal with this constant, unless the goal is built in.
    pub(crate) fn file_registering(&self, goal: &str) -> Option<&Chunk> {
        self.common.as_ref().filter(|_| !self.library.has_goal(goal))?.file_registering(goal)
    }

    pub(crate) fn defines(&self, name: &str) -> bool {
        self.library.defines(name) || self.common.as_ref().is_some_and(|it| it.defines(name))
    }

    /// Every name that is defined, some of them twice.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.library.names().chain(self.common.iter().flat_map(|common| common.names()))
    }
}
