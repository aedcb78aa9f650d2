//! Writes a [`Node`] as TOML.

use toml_edit::{DocumentMut, InlineTable, Item, Table};

use super::{Node, Value, is_table_of_names};

impl Node {
    /// A whole document of sections, with a table of its own for each move and effect.
    pub(crate) fn to_document(&self) -> DocumentMut {
        let mut document = DocumentMut::new();
        for (title, section) in self.entries() {
            if section.entries().next().is_none() {
                document[title] = section.to_item();
            }
            for (key, node) in section.entries() {
                let mut fields = node.entries().filter(|_| is_table_of_names(title)).peekable();
                if fields.peek().is_none() {
                    put(&mut document, &[title, key], node);
                }
                for (field, inner) in fields {
                    put(&mut document, &[title, key, field], inner);
                }
            }
        }
        document
    }

    /// A table gets a header, and anything else stays on its line.
    fn to_item(&self) -> Item {
        match self.to_inline() {
            toml_edit::Value::InlineTable(table) => Item::Table(table.into_table()),
            value => Item::Value(value),
        }
    }

    fn to_inline(&self) -> toml_edit::Value {
        match &self.value {
            Value::Text(text) => single_value(text),
            Value::List(items) => items.iter().map(Node::to_inline).collect(),
            Value::Table(table) => {
                let entries = table.iter().map(|(key, node)| (key, node.to_inline()));
                InlineTable::from_iter(entries).into()
            }
        }
    }
}

/// Sets the value at `path`. A section has a header, and so has each move or effect. Deeper tables are
/// written as dotted keys.
pub(crate) fn put(document: &mut DocumentMut, path: &[&str], node: &Node) {
    let Some((key, tables)) = path.split_last() else { return };
    let headers = if is_table_of_names(path[0]) { 2 } else { 1 };
    let mut table = document.as_table_mut();
    for (depth, title) in tables.iter().enumerate() {
        let item = &mut table[title];
        if !item.is_table() {
            // It is new, or an earlier setting gave all of it at once.
            let mut inner = std::mem::take(item).into_table().unwrap_or_else(|_| Table::new());
            inner.set_implicit(true);
            inner.set_dotted(depth >= headers);
            *item = Item::Table(inner);
        }
        table = item.as_table_mut().expect("it has just been made a table");
    }
    table[key] = Item::Value(node.to_inline());
}

/// A string of TOML.
pub fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

/// It has no quotes if TOML reads it back as the same text.
fn single_value(text: &str) -> toml_edit::Value {
    let whole = text.parse::<i64>().ok().map(toml_edit::Value::from);
    let decimal = text.parse::<f64>().ok().filter(|it| it.is_finite()).map(toml_edit::Value::from);
    let truth = text.parse::<bool>().ok().map(toml_edit::Value::from);
    let mut bare = [whole, decimal, truth].into_iter().flatten();
    bare.find(|value| value.to_string() == text).unwrap_or_else(|| text.into())
}
