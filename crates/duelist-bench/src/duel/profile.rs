//! A fighter's description.

use crate::{Node, sheet::Sheet};

/// What a fighter's file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// A line that describes it.
    pub about: String,
    /// What a reader of its results must be told, such as that its numbers are assumed.
    pub caveat: Option<String>,
    /// The stats of its world, each with its value unless that is left at the default.
    pub stats: Vec<(String, Option<String>)>,
    /// The tables that can be replaced.
    pub tables: Vec<String>,
    /// The sections of its file that its world reads.
    pub sections: Vec<String>,
}

impl Profile {
    pub(super) fn of(sheet: &Sheet) -> Profile {
        let parameters = sheet.kinds.source.parameters();
        let mut stats: Vec<(String, _)> = Vec::new();
        for (section, key) in sheet.kinds.world.stats() {
            let node = sheet.body.get(section).and_then(|section| section.get(key));
            let value = node
                .map(|node| Vec::from_iter(node.items().iter().filter_map(Node::text)).join(", "));
            let is_taken = stats.iter().any(|(known, _)| known == key)
                || parameters.iter().any(|name| name == key);
            stats.push((if is_taken { format!("{section}.{key}") } else { key.into() }, value));
        }
        Profile {
            about: sheet.about.clone(),
            caveat: sheet.caveat.clone(),
            stats,
            tables: sheet.kinds.table_names(),
            sections: sheet.kinds.world.sections.iter().map(|it| it.name.into()).collect(),
        }
    }
}
