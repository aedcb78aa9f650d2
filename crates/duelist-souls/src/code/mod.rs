//! What a script's text shows of which parts depend on which.
//!
//! A table of odds uses it to study each act once, and a comparison to pass over what two versions
//! share. Where the text leaves doubt, a part is taken to depend on more.

mod hashing;
mod last_calls;
mod sections;
mod variables;

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use crate::{library::Scope, syntax::Chunk};
pub(crate) use sections::Section;
pub(crate) use variables::{Access, Variables};

/// A script's text, by its dependencies.
pub(crate) struct Code {
    /// The definitions at the level of the file.
    pub definitions: Vec<Definition>,
    /// The hash of every other statement there, and of all that those use.
    pub frame: u64,
    /// The definition of the one function that begins on each of these lines.
    by_line: HashMap<u32, usize>,
    /// The lines whose calls are the last thing that their functions do.
    last_calls: HashSet<u32>,
}

pub(crate) struct Definition {
    pub section: Section,
    /// The hash of its text, and of all that it uses.
    pub digest: u64,
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Code {
    pub(crate) fn of(chunk: &Chunk, scope: &Scope) -> Code {
        let sections = sections::of(chunk, scope);
        let mut by_name = HashMap::<&str, Vec<usize>>::new();
        for (at, section) in sections.iter().enumerate() {
            if let Some(name) = section.name() {
                by_name.entry(name).or_default().push(at);
            }
        }
        let digest = |roots: &[usize]| {
            let used = used_by(&sections, &by_name, roots).into_iter();
            let used: BTreeSet<_> = used.map(|at| sections[at].digest).collect();
            let own: Vec<_> = roots.iter().map(|&at| sections[at].digest).collect();
            hash_of((own, used))
        };
        let (named, unnamed): (Vec<_>, Vec<_>) =
            (0..sections.len()).partition(|&at| sections[at].name().is_some());
        let definition =
            |&at: &usize| Definition { section: sections[at].clone(), digest: digest(&[at]) };
        let definitions: Vec<_> = named.iter().map(definition).collect();
        Code {
            frame: digest(&unnamed),
            by_line: functions_by_line(chunk, &definitions),
            last_calls: last_calls::lines(chunk),
            definitions,
        }
    }

    /// The definition of the function that begins on `line`, if that is certain.
    pub(crate) fn function_at(&self, line: u32) -> Option<&Definition> {
        self.by_line.get(&line).map(|&at| &self.definitions[at])
    }

    /// Whether a function has nothing left to do after a call on `line`.
    pub(crate) fn ends_with_call_on(&self, line: u32) -> bool {
        self.last_calls.contains(&line)
    }
}

/// The sections that `roots` use, however indirectly.
fn used_by(
    sections: &[Section],
    by_name: &HashMap<&str, Vec<usize>>,
    roots: &[usize],
) -> HashSet<usize> {
    let mut used = HashSet::new();
    let mut waiting = roots.to_vec();
    let mut has_any_field = false;
    while let Some(at) = waiting.pop() {
        let uses = &sections[at].uses;
        if uses.any_name {
            return (0..sections.len()).collect();
        }
        let named = uses.names.iter().filter_map(|name| by_name.get(&**name));
        let mut found: Vec<_> = named.flatten().copied().collect();
        if uses.any_field && !std::mem::replace(&mut has_any_field, true) {
            found.extend((0..sections.len()).filter(|&at| sections[at].is_field()));
        }
        waiting.extend(found.into_iter().filter(|&at| used.insert(at)));
    }
    used
}

fn functions_by_line(chunk: &Chunk, definitions: &[Definition]) -> HashMap<u32, usize> {
    let mut functions = HashMap::<u32, Vec<_>>::new();
    for (id, function) in chunk.functions().skip(1) {
        for line in chunk.lines(function.header) {
            functions.entry(line).or_default().push(id);
        }
    }
    let defined = definitions.iter().enumerate();
    let defined: HashMap<_, _> =
        defined.filter_map(|(at, it)| Some((it.section.function?, at))).collect();
    let only = |(line, ids): (u32, Vec<_>)| match ids[..] {
        [id] => Some((line, *defined.get(&id)?)),
        _ => None,
    };
    functions.into_iter().filter_map(only).collect()
}
