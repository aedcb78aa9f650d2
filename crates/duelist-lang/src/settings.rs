//! What a brain is given from outside its source: parameter values and tables.

use std::{collections::BTreeMap, sync::Arc};

use duelist_core::Place;

/// The parameter values and tables that a [`Script`](crate::Script) is compiled with.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) values: Vec<Setting>,
    pub(crate) tables: BTreeMap<String, Arc<Table>>,
    /// See [`Settings::recorded`].
    pub(crate) is_recorded: bool,
}

impl Settings {
    /// Every parameter at its default, and no tables.
    pub fn new() -> Settings {
        Settings::default()
    }

    /// Sets a parameter from text such as `2.5m`. Of two settings of one key, the later wins.
    pub fn set(self, key: &str, value: &str) -> Settings {
        self.with(Setting { key: key.into(), value: value.into(), place: None })
    }

    /// Adds a setting whose place errors can show.
    pub fn with(mut self, setting: Setting) -> Settings {
        self.values.push(setting);
        self
    }

    /// Supplies the table that [`TableUse::name`](crate::TableUse::name) asks for.
    pub fn table(mut self, name: &str, table: impl Into<Arc<Table>>) -> Settings {
        self.tables.insert(name.into(), table.into());
        self
    }

    /// Says that these come from a replay. Its fight was played with them, so a value that would be
    /// questioned if it were typed, such as a bare `0.3` for a percentage, is taken as it was then.
    pub fn recorded(self) -> Settings {
        Settings { is_recorded: true, ..self }
    }

    /// The values that have been set, in their order.
    pub fn values(&self) -> &[Setting] {
        &self.values
    }

    /// The tables that have been supplied, with their names.
    pub fn tables(&self) -> impl Iterator<Item = (&str, &Table)> {
        self.tables.iter().map(|(name, table)| (name.as_str(), &**table))
    }
}

/// A value for one parameter.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The parameter's name, or `name.index` for one element of an array.
    pub key: String,
    /// As a person would type it. A bare number takes the unit of the parameter's default.
    pub value: String,
    /// Where it was written.
    pub place: Option<Place>,
}

/// Rows of text under a header, such as a CSV file holds.
#[derive(Clone, Debug)]
pub struct Table {
    /// The names of the columns.
    pub header: Row,
    /// The rows under it.
    pub rows: Vec<Row>,
}

impl Table {
    /// How a column's title reads as a name: `Forward Pct` is `forward_pct`.
    pub fn key(title: &str) -> String {
        title.trim().to_lowercase().replace([' ', '-'], "_")
    }

    /// The position of the column whose title reads as `name`.
    pub fn column(&self, name: &str) -> Option<usize> {
        let name = Table::key(name);
        self.header.cells.iter().position(|title| Table::key(title) == name)
    }
}

/// One row of a [`Table`].
#[derive(Clone, Debug)]
pub struct Row {
    /// The text of each cell.
    pub cells: Vec<String>,
    /// The line that it came from.
    pub place: Option<Place>,
}

impl Row {
    /// A row that comes from no file.
    pub fn new(cells: impl IntoIterator<Item = impl Into<String>>) -> Row {
        Row { cells: cells.into_iter().map(Into::into).collect(), place: None }
    }

    /// The text of a cell; empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The row's place, narrowed to one cell if that can be found in the line.
    pub fn place_of(&self, column: usize) -> Option<Place> {
        let place = self.place.as_ref()?;
        let span = self.cells.iter().take(column + 1).try_fold(0..0, |before, cell| {
            let start = before.end + place.text[before.end..].find(cell.as_str())?;
            Some(start..start + cell.len())
        });
        let span = span.filter(|span| !span.is_empty() && column < self.cells.len());
        Some(Place { span: span.unwrap_or(place.span.clone()), ..place.clone() })
    }
}
