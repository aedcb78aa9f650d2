//! Reads a table whose rows are techs.

mod mr2;
mod pick;

use std::{collections::BTreeMap, sync::Arc};

use duelist_bench::{MoveRows, Node, Spot, Value, keys_of};
use duelist_lang::{Diagnostic, Row, Table};

use super::Tech;

/// The rows of a table of moves, from which each fighter takes its own.
#[derive(Debug)]
struct Catalogue {
    items: Vec<Item>,
    header: Spot,
    /// What anyone who uses it must be told.
    remark: Option<String>,
    /// The items of a fighter that picks none, if it cannot know them all.
    starters: Option<Vec<usize>>,
}

#[derive(Debug)]
struct Item {
    name: String,
    id: Option<u32>,
    /// Who has it in its game, which helps to tell namesakes apart.
    owner: Option<String>,
    /// As an entry of a `moves` section.
    entry: Node,
    /// What the table says of it, and the world does not do.
    shortfalls: Vec<String>,
    /// A fighter knows it only if it picks it or changes it.
    is_optional: bool,
}

/// The title of the column that says whether a row [is optional](Item::is_optional).
const OPTIONAL: &str = "optional";

/// Columns that nobody would expect to change a fight.
const REMARKS: [&str; 7] =
    ["name", "note", "notes", "comment", "description", "source", "provenance"];

/// Other columns than a tech's keys are notes, unless they look like a slip.
pub(super) fn read(table: &Table) -> Result<Arc<dyn MoveRows>, Diagnostic> {
    let catalogue = if mr2::is_layout_of(table) { mr2::read(table)? } else { own(table)? };
    catalogue.check_names()?;
    Ok(Arc::new(catalogue))
}

impl Catalogue {
    /// Rows can share a name only if ids tell them apart.
    fn check_names(&self) -> Result<(), Diagnostic> {
        let mut names = BTreeMap::new();
        let mut ids = BTreeMap::new();
        for Item { name, id, entry, .. } in &self.items {
            if names.insert(name, id).is_some_and(|earlier| earlier.and(*id).is_none()) {
                let error = entry.spot.error(format!("two rows are called `{name}`"));
                return Err(error.help("rename one of them"));
            }
            if let Some((id, owner)) = id.and_then(|id| Some((id, ids.insert(id, name)?))) {
                let spot = &entry.get("id").unwrap_or(entry).spot;
                let error = spot.error(format!("`{owner}` already has the id {id}"));
                return Err(error.help("give each tech an id of its own"));
            }
        }
        Ok(())
    }
}

impl Item {
    fn is_called(&self, name_or_id: &str) -> bool {
        self.name == name_or_id || self.id.is_some_and(|id| name_or_id.parse() == Ok(id))
    }

    fn new(row: &Row, names: usize, fields: Vec<(&str, Node)>) -> Result<Item, Diagnostic> {
        let name = row.cell(names);
        let spot = Spot::Cell(row.place_of(names));
        if name.is_empty() {
            return Err(spot.error("this row has no name").help("name it in the column `name`"));
        }
        let fields = fields.into_iter().map(|(key, node)| (key.into(), node));
        let entry = Node::new(Value::Table(fields.collect()), spot);
        let id = entry.get("id").map(Node::read).transpose()?;
        Ok(Item {
            name: name.into(),
            id,
            owner: None,
            entry,
            shortfalls: Vec::new(),
            is_optional: false,
        })
    }
}

/// `text`, said to be in a cell of `row`.
fn in_cell(row: &Row, column: usize, text: &str) -> Node {
    Node::new(Value::Text(text.into()), Spot::Cell(row.place_of(column)))
}

/// A table whose columns are a move's own keys.
fn own(table: &Table) -> Result<Catalogue, Diagnostic> {
    let keys = keys_of::<Tech>();
    let keys = Vec::from_iter(keys.iter().map(String::as_str));
    let header = &table.header;
    let titles = [keys.as_slice(), &[OPTIONAL]].concat();
    let absent: Vec<_> = titles.iter().filter(|key| table.column(key).is_none()).collect();
    for (column, title) in header.cells.iter().map(|title| Table::key(title)).enumerate() {
        let is_slip = |key: &&&&str| strsim::osa_distance(&title, key) <= key.len() / 4;
        if let Some(key) = absent.iter().find(is_slip) {
            let error =
                Diagnostic::new(format!("unknown column `{title}`")).at(header.place_of(column));
            return Err(error.suggest(&title, [key]));
        }
    }
    let columns: Vec<_> = keys.iter().filter_map(|&key| Some((key, table.column(key)?))).collect();
    let item = |row: &Row| {
        let filled = columns.iter().filter(|(_, at)| !row.cell(*at).is_empty());
        let fields = filled.map(|&(key, at)| (key, in_cell(row, at, row.cell(at))));
        let item = Item::new(row, table.column("name").unwrap_or(0), fields.collect())?;
        let mark = table.column(OPTIONAL).filter(|&at| !row.cell(at).is_empty());
        let is_optional =
            mark.map(|at| in_cell(row, at, row.cell(at)).read::<bool>()).transpose()?;
        Ok(Item { is_optional: is_optional.unwrap_or(false), ..item })
    };
    Ok(Catalogue {
        items: table.rows.iter().map(item).collect::<Result<_, Diagnostic>>()?,
        header: Spot::Cell(header.place.clone()),
        remark: unread_columns(table, &titles),
        starters: None,
    })
}

/// A sentence that names the columns that are passed over, if there are any.
fn unread_columns(table: &Table, keys: &[&str]) -> Option<String> {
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
