//! The user's own copy of a game's shared Lua.

use std::collections::BTreeMap;

use super::definitions;
use crate::syntax::{Chunk, Name, Word, decode};

/// How long a chain of constants may be in which each is defined before the one that it needs.
const FOLDING_PASSES: usize = 8;

/// The files of an `aicommon` folder, which add constants, helpers and goals to the built-in ones.
#[derive(Debug, Default)]
pub struct Common {
    files: Vec<Chunk>,
    unparsed: Vec<String>,
    constants: BTreeMap<Word, f64>,
    /// Each with the position of its file.
    globals: BTreeMap<Word, usize>,
    goals: BTreeMap<Word, usize>,
}

impl Common {
    /// Takes each file's name and bytes. Where two define one name, the later wins.
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Common {
        let mut common = Common::default();
        for (path, bytes) in files {
            match Chunk::read(&path, &bytes) {
                Ok(chunk) => common.add(chunk),
                Err(_) => common.salvage(path, &bytes),
            }
        }
        for _ in 0..FOLDING_PASSES {
            let known = common.constants.len();
            common.files.iter().for_each(|file| fold(file, &mut common.constants));
            if common.constants.len() == known {
                break;
            }
        }
        common.globals.retain(|name, _| !common.constants.contains_key(name));
        common
    }

    /// The files that do not parse. Only their plain `NAME = number` lines are used.
    pub fn unparsed(&self) -> &[String] {
        &self.unparsed
    }

    fn add(&mut self, chunk: Chunk) {
        let here = |name: &Word| (name.clone(), self.files.len());
        for name in definitions::globals(&chunk) {
            self.globals.entry(name.clone()).or_insert(self.files.len());
        }
        // Running a file defines only what it assigns at its own level, so such a file is preferred.
        let assigned = definitions::assignments(&chunk).map(|(name, _)| name);
        let functions = definitions::functions(&chunk).map(|(name, _)| name);
        self.globals.extend(assigned.chain(functions).map(here));
        self.goals.extend(definitions::goals(&chunk).map(here));
        self.files.push(chunk);
    }

    fn salvage(&mut self, path: String, bytes: &[u8]) {
        let text = decode(&path, bytes).map(|it| it.text).unwrap_or_default();
        let plain = text.lines().filter(|line| line.starts_with(|it: char| !it.is_whitespace()));
        for line in plain.filter_map(|line| Chunk::parse(&path, line).ok()) {
            fold(&line, &mut self.constants);
        }
        self.unparsed.push(path);
    }

    pub(crate) fn constant(&self, name: &str) -> Option<f64> {
        self.constants.get(name).copied()
    }

    pub(crate) fn constants(&self) -> impl Iterator<Item = (&str, f64)> {
        self.constants.iter().map(|(name, &value)| (&**name, value))
    }

    pub(crate) fn files(&self) -> &[Chunk] {
        &self.files
    }

    /// Of a global that is not a constant.
    pub(crate) fn file_defining(&self, name: &str) -> Option<&Chunk> {
        self.globals.get(name).map(|&file| &self.files[file])
    }

    pub(crate) fn file_registering(&self, goal: &str) -> Option<&Chunk> {
        self.goals.get(goal).map(|&file| &self.files[file])
    }

    pub(crate) fn defines(&self, name: &str) -> bool {
        self.constants.contains_key(name) || self.globals.contains_key(name)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.constants.keys().chain(self.globals.keys()).map(|name| &**name)
    }
}

fn fold(file: &Chunk, constants: &mut BTreeMap<Word, f64>) {
    for (name, value) in definitions::assignments(file) {
        let known = |name: &Name| match name {
            Name::Global(name) => constants.get(name).copied(),
            Name::Local(_) => None,
        };
        if let Some(number) = value.fold(&known) {
            constants.insert(name.clone(), number);
        }
    }
}
