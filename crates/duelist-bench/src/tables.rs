//! Opens the tables that one fighter reads.

use std::collections::BTreeMap;

use duelist_lang::{Diagnostic, Diagnostics, Settings};

use crate::{
    Files, Node,
    setting::{self, Change},
    sheet::Kinds,
};

/// Returns the brain's tables, and puts rows of the table of moves under the file's own moves. Of
/// `changes`, it makes those that pick the rows, and returns the rest.
pub(crate) fn read_tables<'a>(
    files: &mut Files,
    doc: &mut Node,
    kinds: &Kinds,
    mut changes: Vec<Change<'a>>,
) -> Result<(Settings, Vec<Change<'a>>), Diagnostics> {
    let named = doc.take("tables").unwrap_or_else(|| Node::empty(doc.spot.clone()));
    named.read::<BTreeMap<String, String>>()?;
    let known = kinds.table_names();
    if let Some((name, node)) = named.entries().find(|(name, _)| !known.contains(name)) {
        let error = node.key_spot.error(format!("this fighter reads no table called `{name}`"));
        return Err(error.suggest(name, known).into());
    }
    if let Some(kind) = kinds.world.move_table
        && let Some(path) = named.get(kind.name)
    {
        let file = files.open(path)?;
        let rows = files.move_rows(&file, kind)?;
        let picks = changes.extract_if(.., |(path, _)| path.starts_with(&["body", kind.name]));
        setting::apply(doc, picks.collect())?;
        let of_moves = changes.iter().filter(|(path, _)| path[0] == "moves");
        let edited: Vec<_> = of_moves.filter_map(|(path, _)| path.get(1).copied()).collect();
        files.passed_over.extend(rows.add_to(doc, kind.name, &edited)?);
    }
    let tables =
        kinds.source.tables().into_iter().try_fold(Settings::new(), |settings, wanted| {
            let file = match named.get(&wanted.name) {
                Some(path) => files.open(path)?,
                None => {
                    let path = files.read(&wanted.place.file)?.neighbour(&wanted.path);
                    files.read(&path).map_err(|error| error.at(wanted.place))?
                }
            };
            Ok::<_, Diagnostic>(settings.table(&wanted.name, files.table(&file)?))
        })?;
    Ok((tables, changes))
}
