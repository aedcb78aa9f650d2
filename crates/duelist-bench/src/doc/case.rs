//! Keys in any letter case.

use super::{Node, Value};
use crate::{Registry, VerbatimTable};

/// The sections in which the brain decides what every key means.
const OF_THE_BRAIN: [&str; 3] = ["params", "assume", "tables"];

/// Whether the keys under this one are names that the user chose. A file's world is not known until the
/// file has been read, so any world's word counts.
pub(crate) fn is_table_of_names(key: &str) -> bool {
    Registry::current().all_worlds().any(|world| world.tables_of_names.contains(&key))
}

/// The table of this name that some world reads just as it is written.
pub(super) fn verbatim_table(key: &str) -> Option<&'static VerbatimTable> {
    let mut tables = Registry::current().all_worlds().flat_map(|world| world.verbatim_tables);
    tables.find(|table| table.name == key)
}

impl Node {
    /// Puts the format's own keys in lower case, all the way down.
    pub(crate) fn fold_keys(&mut self) {
        if let Value::List(items) = &mut self.value {
            return items.iter_mut().for_each(Node::fold_keys);
        }
        self.rename(|key| Some(key.to_lowercase()));
        for (key, inner) in self.entries_mut() {
            if is_table_of_names(key) {
                inner.entries_mut().for_each(|(_, named)| named.fold_keys());
            } else if !OF_THE_BRAIN.contains(&key.as_str()) && verbatim_table(key).is_none() {
                inner.fold_keys();
            }
        }
    }

    /// Spells each key of a `section` as the one of the `known` names that it differs from only in case.
    pub(crate) fn respell(&mut self, section: &str, known: &[String]) {
        let Some(section) = self.get_mut(section) else { return };
        let mut spellings = std::collections::HashMap::new();
        for name in known {
            // Two names that differ only in case are both left alone.
            spellings.entry(name.to_lowercase()).and_modify(|it| *it = None).or_insert(Some(name));
        }
        section.rename(|key| spellings.get(&key.to_lowercase()).copied().flatten().cloned());
    }

    /// A key whose new spelling is taken keeps its own, and so is reported rather than lost.
    fn rename(&mut self, spell: impl Fn(&str) -> Option<String>) {
        let Value::Table(table) = &mut self.value else { return };
        for at in 0..table.len() {
            let new = table.get_index(at).and_then(|(key, _)| spell(key).filter(|new| new != key));
            new.and_then(|new| table.replace_index(at, new).ok());
        }
    }
}
