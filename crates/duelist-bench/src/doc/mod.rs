//! A TOML document that remembers where each value came from.
//!
//! A fighter is several layers: the files that it extends, its own, a table's rows and the command
//! line. They are merged before they are read, and an error still points into the right one.

mod case;
mod read;
mod write;

use std::{ops::Range, sync::Arc};

use duelist_core::Place;
use duelist_lang::{Diagnostic, Diagnostics};
use indexmap::IndexMap;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{VerbatimTable, file::File};
pub(crate) use case::is_table_of_names;
use case::verbatim_table;
pub use read::keys_of;
pub(crate) use write::put;
pub use write::quoted;

const MAX_VALUES: usize = 1_000_000;

/// Where something was written.
#[derive(Clone, Debug)]
pub enum Spot {
    /// At these bytes of a file.
    In(Arc<File>, Range<usize>),
    /// In a cell of a table, which may be in no file.
    Cell(Option<Place>),
}

impl Spot {
    /// Its line and column.
    pub fn place(&self) -> Option<Place> {
        match self {
            Spot::In(file, span) => Some(Place::find(&file.path, &file.text, span.clone())),
            Spot::Cell(place) => place.clone(),
        }
    }

    /// An error that points here.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.place())
    }

    /// The file that paths written here are relative to.
    pub(crate) fn file(&self) -> Arc<File> {
        match self {
            Spot::In(file, _) => file.clone(),
            Spot::Cell(_) => Arc::default(),
        }
    }
}

/// A value of a fighter's file, with where it was written.
#[derive(Clone, Debug)]
pub struct Node {
    /// The value.
    pub value: Value,
    /// Where it is.
    pub spot: Spot,
    /// Where its key is, or for an item of a list, the item.
    pub key_spot: Spot,
}

/// A single value is kept as text until its type is known, whichever layer it is from.
#[derive(Clone, Debug)]
pub enum Value {
    /// A string, a number or a boolean.
    Text(String),
    /// A list.
    List(Vec<Node>),
    /// A table, in the order of its keys.
    Table(IndexMap<String, Node>),
}

impl Node {
    /// A value whose key is in the same place.
    pub fn new(value: Value, spot: Spot) -> Node {
        Node { value, key_spot: spot.clone(), spot }
    }

    /// A table with no entries.
    pub fn empty(spot: Spot) -> Node {
        Node::new(Value::Table(IndexMap::new()), spot)
    }

    /// Reads a TOML file.
    pub fn parse(file: &Arc<File>) -> Result<Node, Diagnostics> {
        // Each value follows one of these, and costs far more memory than the two bytes that it may be.
        let mut marks = file.text.match_indices([',', '=', '[', '.']);
        if let Some((at, _)) = marks.nth(MAX_VALUES) {
            let error = Spot::In(file.clone(), at..at)
                .error("this file has more than the limit of 1 million values");
            return Err(error.into());
        }
        let table = DeTable::parse(&file.text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let rest = file.text.get(span.start..).unwrap_or("");
            let spot = Spot::In(file.clone(), span);
            if error.message().contains("recursion") {
                return spot.error("this is nested deeper than the limit of 80 levels");
            }
            let report = spot.error(error.message());
            match syntax_help(error.message(), rest) {
                Some(help) => report.help(help),
                None => report,
            }
        })?;
        let spot = |span| Spot::In(file.clone(), span);
        Ok(Node::from_toml(&Spanned::new(0..0, DeValue::Table(table.into_inner())), &spot))
    }

    /// A value that was typed: a TOML list or table, or else plain text.
    pub(crate) fn typed(text: &str, spot: Spot) -> Node {
        match text.starts_with(['[', '{']).then(|| DeValue::parse(text)) {
            Some(Ok(value)) => Node::from_toml(&value, &|_| spot.clone()),
            _ => Node::new(Value::Text(text.into()), spot),
        }
    }

    fn from_toml(toml: &Spanned<DeValue<'_>>, spot: &dyn Fn(Range<usize>) -> Spot) -> Node {
        let value = match toml.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(number) => Value::Text(
                i128::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| number.to_string(), |number| number.to_string()),
            ),
            DeValue::Float(number) => Value::Text(number.as_str().into()),
            DeValue::Boolean(truth) => Value::Text(truth.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| Node::from_toml(item, spot)).collect())
            }
            DeValue::Table(table) => {
                let entries = table.iter().map(|(key, value)| {
                    let node = Node { key_spot: spot(key.span()), ..Node::from_toml(value, spot) };
                    (key.get_ref().to_string(), node)
                });
                Value::Table(entries.collect())
            }
        };
        Node::new(value, spot(toml.span()))
    }

    /// The text of a single value.
    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The entries of a table; nothing for any other value.
    pub fn entries(&self) -> impl Iterator<Item = (&String, &Node)> {
        let table = if let Value::Table(table) = &self.value { Some(table) } else { None };
        table.into_iter().flatten()
    }

    /// The same, to be changed.
    pub fn entries_mut(&mut self) -> impl Iterator<Item = (&String, &mut Node)> {
        let table = if let Value::Table(table) = &mut self.value { Some(table) } else { None };
        table.into_iter().flatten()
    }

    /// The entry with this key, to be changed.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.entries_mut().find(|(own, _)| *own == key).map(|(_, node)| node)
    }

    /// The value as a path, taken from beside the file that it is written in.
    pub fn path(&self) -> Result<String, Diagnostic> {
        Ok(self.spot.file().neighbour(&self.read::<String>()?))
    }

    /// The items of a list, or else the value itself.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// The entry with this key, or the item at this position.
    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.value {
            Value::Table(table) => table.get(key),
            Value::List(items) => items.get(key.parse::<usize>().ok()?),
            Value::Text(_) => None,
        }
    }

    /// The value at the end of `path`, or as near to it as exists.
    pub(crate) fn nearest(&self, path: &[String]) -> &Node {
        match path.split_first().and_then(|(key, rest)| Some((self.get(key)?, rest))) {
            Some((inner, rest)) => inner.nearest(rest),
            None => self,
        }
    }

    /// For each entry of each section, a document that holds that entry alone.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Node> {
        let only = |table: &Node, key: &String, entry: Node| Node {
            value: Value::Table([(key.clone(), entry)].into()),
            spot: table.spot.clone(),
            key_spot: table.key_spot.clone(),
        };
        self.entries().flat_map(move |(title, section)| {
            let part = move |(key, entry): (_, &Node)| only(section, key, entry.clone());
            section.entries().map(part).map(move |section| only(self, title, section))
        })
    }

    /// Removes the entry with this key, and returns it.
    pub fn take(&mut self, key: &str) -> Option<Node> {
        if let Value::Table(table) = &mut self.value { table.shift_remove(key) } else { None }
    }

    /// Lays `top` over this value. Tables merge key by key, `false` removes a table, and anything
    /// else is replaced whole.
    pub fn merge(&mut self, top: Node) {
        self.merge_within(top, None);
    }

    /// `verbatim` is the table of that kind that this value is in, if any.
    fn merge_within(&mut self, top: Node, verbatim: Option<&VerbatimTable>) {
        let (Value::Table(own), Value::Table(_)) = (&mut self.value, &top.value) else {
            return *self = top;
        };
        let Value::Table(entries) = top.value else { return };
        if let Some(table) = verbatim {
            let groups = Vec::from_iter(entries.keys().filter_map(|key| table.group_of(key)));
            let is_kept = |group| groups.is_empty() || groups.contains(&group);
            own.retain(|key, _| table.group_of(key).is_none_or(is_kept));
        }
        for (key, node) in entries {
            let is_removal = verbatim.is_none() && node.text() == Some("false");
            match own.get_mut(&key) {
                Some(Node { value: Value::Table(_), .. }) if is_removal => {
                    own.shift_remove(&key);
                }
                Some(under) => under.merge_within(node, verbatim.or_else(|| verbatim_table(&key))),
                None => drop(own.insert(key, node)),
            }
        }
    }

    /// Where a table has the entry with this key or this `id`, or a list has this position.
    pub fn position(&self, step: &str) -> Option<usize> {
        let by_id = |entry: &Node| entry.get("id").and_then(Node::text) == Some(step);
        match &self.value {
            Value::Table(table) => {
                table.get_index_of(step).or_else(|| table.values().position(by_id))
            }
            Value::List(items) => step.parse().ok().filter(|&at| at < items.len()),
            Value::Text(_) => None,
        }
    }

    /// Lays `top` over the value at the end of `path`, making tables on the way.
    pub fn set(&mut self, path: &[&str], top: Node) -> Result<(), Diagnostic> {
        let Some((&step, rest)) = path.split_first() else {
            self.merge(top);
            return Ok(());
        };
        match (self.position(step), &mut self.value) {
            (Some(at), Value::List(items)) => items[at].set(rest, top),
            (Some(at), Value::Table(table))
                if !rest.is_empty() && verbatim_table(step).is_none() =>
            {
                table[at].set(rest, top)
            }
            (at, Value::Table(table)) => {
                let key = at.and_then(|at| table.get_index(at)).map_or(step, |(key, _)| key);
                let wrap = |inner: Node, key: &str| Node {
                    spot: inner.spot.clone(),
                    key_spot: inner.key_spot.clone(),
                    value: Value::Table([(key.into(), inner)].into()),
                };
                let layer = wrap(rest.iter().rev().fold(top, |inner, key| wrap(inner, key)), key);
                self.merge(layer);
                Ok(())
            }
            (_, Value::List(items)) => {
                let error = top.key_spot.error(format!("this list has no item `{step}`"));
                Err(error.help(format!("it has {}, and they are counted from 0", items.len())))
            }
            (_, Value::Text(_)) => {
                Err(top.key_spot.error(format!("a single value has no part `{step}`")))
            }
        }
    }
}

/// Advice for the usual slips in TOML. `rest` is the text from the slip on.
fn syntax_help(message: &str, rest: &str) -> Option<&'static str> {
    if message.contains("escape") {
        Some("in TOML, write a path with `/`, or put it in single quotes")
    } else if message.contains("inline table") && message.contains("extend") {
        Some("that table is written with `{ }` above, so change the key there")
    } else if message.contains("unquoted key") {
        Some("put a key that has other characters in quotes, as in \"dist(0)\"")
    } else if !message.contains("key")
        && rest.starts_with(|c: char| c.is_alphanumeric() || c == '%')
    {
        Some("in TOML, names and numbers with units go in quotes: \"2.5m\"")
    } else {
        None
    }
}
