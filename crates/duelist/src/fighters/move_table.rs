//! Reads a table whose rows are moves, such as a list of techs.

use duelist_lang::{Diagnostic, Table};

use super::doc::{Node, Spot, Value};

/// A table's rows as the entries of a `moves` section. Other columns than `keys` are notes, unless
/// they look like a slip.
pub(super) fn moves_of(table: &Table, keys: &[&'static str]) -> Result<Node, Diagnostic> {
    let header = &table.header;
    let absent: Vec<_> = keys.iter().filter(|key| table.column(key).is_none()).collect();
    for (column, title) in header.cells.iter().map(|title| Table::key(title)).enumerate() {
        let is_slip = |key: &&&&str| strsim::osa_distance(&title, key) <= key.len() / 4;
        if let Some(key) = absent.iter().find(is_slip) {
            let error =
                Diagnostic::new(format!("unknown column `{title}`")).at(header.place_of(column));
            return Err(error.suggest(&title, [key]));
        }
    }
    let columns: Vec<_> = keys.iter().filter_map(|&key| Some((key, table.column(key)?))).collect();
    let (names, mut moves) = (table.column("name").unwrap_or(0), indexmap::IndexMap::new());
    for row in &table.rows {
        let cell = |at| Node::new(Value::Text(row.cell(at).into()), Spot::Cell(row.place_of(at)));
        let filled = columns.iter().filter(|(_, at)| !row.cell(*at).is_empty());
        let fields = Value::Table(filled.map(|&(key, at)| (key.into(), cell(at))).collect());
        let (name, spot) = (row.cell(names), cell(names).spot);
        if name.is_empty() {
            return Err(spot.error("this row has no name").help("name it in the column `name`"));
        }
        if moves.insert(name.to_owned(), Node::new(fields, spot.clone())).is_some() {
            return Err(spot
                .error(format!("two rows are called `{name}`"))
                .help("rename one of them"));
        }
    }
    Ok(Node::new(Value::Table(moves), Spot::Cell(header.place.clone())))
}

/// Columns that nobody would expect to change a fight.
const REMARKS: [&str; 7] =
    ["name", "note", "notes", "comment", "description", "source", "provenance"];

/// A sentence that names the columns that [`moves_of`] passes over, if there are any.
pub(super) fn unread_columns(table: &Table, keys: &[&str]) -> Option<String> {
    let titles = table.header.cells.iter().skip(table.column("name").is_none().into());
    let is_known =
        |title: &str| title.is_empty() || keys.contains(&title) || REMARKS.contains(&title);
    let unread: Vec<_> =
        titles.filter(|title| !is_known(&Table::key(title))).map(String::as_str).collect();
    let file = &table.header.place.as_ref()?.file;
    (!unread.is_empty()).then(|| {
        format!(
            "These columns of {file} are not used: {}. The known ones are {}.",
            unread.join(", "),
            keys.join(", ")
        )
    })
}
