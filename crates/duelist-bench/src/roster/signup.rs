//! The request for a roster, and the table that it comes to.

use std::{collections::BTreeMap, sync::Arc};

use duelist_lang::{Diagnostic, Diagnostics, Row, Table};

use super::{
    Roster,
    enrol::{enrol, name_column},
    layout,
};
use crate::{
    Lineup, Parcel, default_fighters,
    file::{Cells, Files, read_cells},
};

/// A request for a [`Roster`].
///
/// A roster is a table with a `name` column. A column whose title is a key of [`Lineup::set`] sets
/// it, `fighter` names the fighter, and any other column is a label.
#[derive(Clone, Debug)]
pub struct Signup {
    rows: Rows,
    pub(super) fighter: String,
    pub(super) settings: Vec<(String, String)>,
    pub(super) tables: BTreeMap<String, String>,
    pub(super) scale: Option<String>,
    pub(super) cap: Option<u32>,
}

#[derive(Clone, Debug)]
enum Rows {
    File(String),
    Choices,
    Given(Table),
}

impl Signup {
    /// The rows of the CSV file at `path`.
    pub fn new(path: &str) -> Signup {
        Signup { rows: Rows::File(path.replace('\\', "/")), ..Signup::of_choices() }
    }

    /// The rows of a table that is in no file.
    pub fn of_table(table: Table) -> Signup {
        Signup { rows: Rows::Given(table), ..Signup::of_choices() }
    }

    /// One entrant for each choice of the fighter's first parameter that has choices.
    pub fn of_choices() -> Signup {
        let fighter = default_fighters().entrant.into();
        Signup {
            rows: Rows::Choices,
            fighter,
            settings: Vec::new(),
            tables: BTreeMap::new(),
            scale: None,
            cap: None,
        }
    }

    /// The fighter of the rows that name none, in place of `kaiju`.
    pub fn fighter(self, fighter: &str) -> Signup {
        Signup { fighter: fighter.into(), ..self }
    }

    /// Like [`Lineup::set`], for every entrant whose row does not say otherwise.
    pub fn set(mut self, key: &str, value: &str) -> Signup {
        self.settings.push((key.trim().into(), value.into()));
        self
    }

    /// As [`Lineup::table`].
    pub fn table(mut self, name: &str, path: &str) -> Signup {
        self.tables.insert(name.into(), path.into());
        self
    }

    /// Says what scale the roster, the settings and the cap give stats on. The world names its scales.
    pub fn scale(self, scale: impl AsRef<str>) -> Signup {
        Signup { scale: Some(scale.as_ref().into()), ..self }
    }

    /// Refuses an entrant whose stats add up to more than `total`.
    pub fn cap(self, total: u32) -> Signup {
        Signup { cap: Some(total), ..self }
    }

    /// Reads and checks every row, and every file that one names.
    pub fn load(&self) -> Result<Roster, Diagnostics> {
        self.load_with(Files::default())
    }

    /// The same, with the files of [`Roster::parcel`] in place of the disk.
    pub fn load_from(&self, parcel: &Parcel) -> Result<Roster, Diagnostics> {
        self.load_with(parcel.unpack())
    }

    fn load_with(&self, mut files: Files) -> Result<Roster, Diagnostics> {
        let mut left_out = None;
        let (file, cells) = match &self.rows {
            Rows::File(path) => {
                let file = files.read(path)?;
                let mut cells = read_cells(&file, "name")?;
                let names = name_column(&cells.table)?;
                left_out = layout::strip(&mut cells.table, names)?;
                (file, cells)
            }
            Rows::Choices => (Arc::default(), Cells::of(self.choices(&mut files)?)),
            Rows::Given(table) => (Arc::default(), Cells::of(table.clone())),
        };
        let rows = &cells.table.rows;
        if let Some(extra) = rows.get(Roster::MAX_ROWS) {
            let message = format!("this roster has {} rows, over the limit of 10,000", rows.len());
            return Err(Diagnostic::new(message).at(extra.place.clone()).into());
        } else if let [only] = &rows[..] {
            let error = Diagnostic::new("a tournament needs two entrants, and this has one");
            return Err(error.at(only.place.clone()).into());
        } else if rows.is_empty() {
            return Err(
                Diagnostic::new("a tournament needs two entrants, and this has none").into()
            );
        }
        let mut roster = enrol(self, files, &file, &cells)?;
        roster.provisos.caveats.extend(left_out);
        Ok(roster)
    }

    fn choices(&self, files: &mut Files) -> Result<Table, Diagnostics> {
        let lineup = Lineup::new(&self.fighter).rival(&self.fighter);
        let lineup = self.tables.iter().fold(lineup, |it, (name, path)| it.table(name, path));
        let set =
            |it: Lineup, (key, value): &(String, String)| it.set(key, value).set_rival(key, value);
        let duel = self.settings.iter().fold(lineup, set).load_with(files)?;
        let found = duel.brains()[0].parameters().iter().find(|it| it.choices.len() > 1);
        let parameter = found.ok_or_else(|| {
            Diagnostic::new(format!("`{}` has no parameter with choices to compare", self.fighter))
                .help("list the entrants in a CSV file, with a `name` column")
        })?;
        let rows = parameter.choices.iter().map(|choice| Row::new([choice, choice])).collect();
        Ok(Table { header: Row::new(["name", &parameter.name]), rows })
    }
}
