//! Finds the senses that the keys of a scenario name.

use std::{collections::BTreeMap, ops::Range};

use duelist_core::{Index, Schema, Sense};
use indexmap::IndexMap;

use super::table::Tree;
use crate::Flaws;

/// A whole sense, or one element of an indexed one.
#[derive(Clone, Debug)]
pub(super) struct Target<'a> {
    pub sense: &'a Sense,
    /// Its place among the values of all the senses.
    pub words: Range<usize>,
}

/// One value that a table gives for a sense.
pub(super) struct Setting<'a> {
    pub target: Target<'a>,
    /// The key that follows the sense's name, such as `speed`, if any does.
    pub key: Option<&'a str>,
    pub text: &'a str,
    /// The keys that lead to the value.
    pub path: Vec<&'a str>,
}

/// The senses of a schema, by name.
pub(super) struct SenseNames<'a> {
    schema: &'a Schema,
    senses: BTreeMap<&'a str, &'a Sense>,
}

impl<'a> SenseNames<'a> {
    pub(super) fn new(schema: &'a Schema) -> SenseNames<'a> {
        let senses = schema.senses().iter().map(|sense| (sense.name.as_str(), sense));
        SenseNames { schema, senses: senses.collect() }
    }

    /// Every value of a table of senses. Those for whole senses come first, so that an element can differ.
    pub(super) fn settings(
        &self,
        table: &'a IndexMap<String, Tree>,
        flaws: &mut Flaws<'_>,
    ) -> Vec<Setting<'a>> {
        let mut found = Vec::new();
        for (key, tree) in table {
            self.gather(vec![key], tree, &mut found, &mut flaws.at(key));
        }
        found.sort_by_key(|setting| std::cmp::Reverse(setting.target.words.len()));
        found
    }

    /// `path` is a sense's name, or the start of one.
    fn gather(
        &self,
        path: Vec<&'a str>,
        tree: &'a Tree,
        found: &mut Vec<Setting<'a>>,
        flaws: &mut Flaws<'_>,
    ) {
        let name = path.join(".");
        let table = match tree {
            Tree::Table(table) => table,
            Tree::Value(text) => {
                let target = self.target(&name, flaws);
                found.extend(target.map(|target| Setting { target, key: None, text, path }));
                return;
            }
        };
        let is_sense = self.senses.contains_key(without_indices(&name));
        let mut target = None;
        if is_sense || !self.starts_a_name(&name) {
            target = self.target(&name, flaws);
            if target.is_none() {
                return;
            }
        }
        for (key, inner) in table {
            let path = [&path[..], &[key]].concat();
            let longer = format!("{name}.{key}");
            let goes_on =
                self.senses.contains_key(without_indices(&longer)) || self.starts_a_name(&longer);
            match (&target, inner) {
                (Some(target), Tree::Value(text)) if !goes_on => {
                    found.push(Setting { target: target.clone(), key: Some(key), text, path });
                }
                (Some(target), Tree::Table(_)) if !goes_on && !target.sense.indices.is_empty() => {
                    flaws.at(key).add("expected a value, found a table", element_help(&name, key));
                }
                (Some(_), Tree::Table(_)) if !goes_on => {
                    flaws.at(key).plain("expected a value, found a table");
                }
                _ => self.gather(path, inner, found, &mut flaws.at(key)),
            }
        }
    }

    /// Whether a sense's name starts with `name` and a dot.
    fn starts_a_name(&self, name: &str) -> bool {
        let start = format!("{name}.");
        let mut from_there = self.senses.range(start.as_str()..);
        from_there.next().is_some_and(|(known, _)| known.starts_with(&start))
    }

    /// Reads `hp`, `dist` or `dist(0)`.
    fn target(&self, written: &str, flaws: &mut Flaws<'_>) -> Option<Target<'a>> {
        let name = without_indices(written);
        let Some(&sense) = self.senses.get(name) else {
            flaws.unknown("sense", name, self.senses.keys());
            return None;
        };
        let start = sense.offset as usize;
        let Some((_, indices)) = written.split_once('(') else {
            return Some(Target { sense, words: start..start + self.schema.words(sense) });
        };
        let indices = Vec::from_iter(indices.trim_end().trim_end_matches(')').split(','));
        if indices.len() != sense.indices.len() {
            flaws.plain(match sense.indices.len() {
                0 => format!("`{name}` takes no index"),
                1 => format!("`{name}` takes one index"),
                count => format!("`{name}` takes {count} indices"),
            });
            return None;
        }
        let mut element = 0;
        for (&index, text) in sense.indices.iter().zip(indices) {
            element *= self.schema.extent(index) as usize;
            element += self.position(index, text.trim(), flaws)?;
        }
        Some(Target { sense, words: start + element..start + element + 1 })
    }

    fn position(&self, index: Index, text: &str, flaws: &mut Flaws<'_>) -> Option<usize> {
        let position = super::values::value(self.schema, index.ty(), text, flaws)?;
        let count = self.schema.extent(index);
        if position as u32 >= count {
            let message = format!("there is no element {position}");
            flaws.add(message, format!("there are {count}, and they are counted from 0"));
            return None;
        }
        Some(position as usize)
    }
}

fn without_indices(name: &str) -> &str {
    name.split('(').next().unwrap_or(name).trim()
}

/// How to name one element of an indexed sense.
pub(super) fn element_help(sense: &str, index: &str) -> String {
    format!("one element is named as in a brain, and in quotes: \"{sense}({index})\"")
}
