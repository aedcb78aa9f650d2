//! Gives parameters their values, from settings and from tables.

use std::collections::{HashMap, HashSet};

use duelist_core::{CERTAIN, Index, Place, Quantity, Type, Unit, Value, ValueError};

use super::{
    Checker,
    names::{Binding, Declaration},
};
use crate::{
    Diagnostic, Diagnostics, Parameter, Row, Setting, Settings, Table,
    syntax::ast::{self, ExprKind, Global, Name},
};

/// A setting's key as a name and an index: `band.mid` or `band[mid]`.
fn split(key: &str) -> (&str, Option<&str>) {
    match key.split_once(['.', '[']) {
        Some((name, index)) => (name, Some(index.trim_end_matches(']'))),
        None => (key, None),
    }
}

pub(super) fn by_name(settings: &Settings) -> HashMap<&str, Vec<&Setting>> {
    let mut named = HashMap::<_, Vec<_>>::new();
    for setting in &settings.values {
        named.entry(split(&setting.key).0).or_default().push(setting);
    }
    named
}

/// The unit that a default is written in.
fn written_unit(value: &ast::Expr) -> Option<Unit> {
    match &value.kind {
        ExprKind::Number(number) => number.unit,
        ExprKind::Negate(inner) => written_unit(inner),
        ExprKind::List(list) => list.first().and_then(written_unit),
        _ => None,
    }
}

/// Where a bare `30` is 30%, a bare `0.3` may be meant as 0.3% or as 30%. A spreadsheet saves a cell
/// that shows 30% so, if it has lost its format.
fn refuse_bare_fraction(key: &str, text: &str) -> Result<(), Diagnostic> {
    let bare = text.parse::<Quantity>().ok().filter(|number| number.unit.is_none());
    let Some(number) = bare.filter(|it| it.number() != 0.0 && it.number().abs() < 1.0) else {
        return Ok(());
    };
    let as_share =
        number.to_value(Type::Percent, 1).ok().and_then(|it| Quantity::of(Type::Percent, it));
    let as_share = as_share.expect("a number under 1 fits in a percentage");
    let error =
        Diagnostic::new(format!("cannot set `{key}`: `{number}` may mean {as_share} or {number}%"));
    Err(error.help(format!("write `{as_share}` or `{number}%`")))
}

impl<'a> Checker<'a> {
    pub(super) fn settings_of(&self, name: &str) -> Vec<&'a Setting> {
        self.settings_by_name.get(name).cloned().unwrap_or_default()
    }

    pub(super) fn refuse_unknown_settings(&mut self) {
        let known = || self.file.parameters().map(|name| name.text.as_str());
        let declared: HashSet<_> = known().collect();
        let unknown = self.settings.values.iter().filter_map(|setting| {
            let name = Some(split(&setting.key).0).filter(|name| !declared.contains(name))?;
            let error = Diagnostic::new(format!("no parameter is called `{name}`"));
            Some(error.at(setting.place.clone()).suggest(name, known()))
        });
        self.errors.extend(unknown.take(Diagnostics::LIMIT));
    }

    /// Replaces a `param`'s default `values` with whatever the settings say.
    pub(super) fn parameter(
        &mut self,
        global: &'a Global,
        ty: Type,
        index: Option<Index>,
        values: &mut [Value],
    ) {
        let unit = global.value.as_ref().and_then(written_unit);
        self.settle(&global.name, (ty, unit), index, values);
    }

    fn settle(
        &mut self,
        name: &Name,
        kind: (Type, Option<Unit>),
        index: Option<Index>,
        values: &mut [Value],
    ) {
        for setting in self.settings_of(&name.text) {
            if let Err(error) = self.apply(setting, kind, index, values) {
                self.errors.push(error.at(setting.place.clone()));
            }
        }
        if self.reserve_choices(kind.0, name).is_some() {
            let mut parameter = Parameter::of(&name.text, self.schema(), kind.0, values);
            parameter.index = index.map(Index::ty);
            self.brain.parameters.push(parameter);
        }
    }

    /// Makes room for the list of the values that a parameter can take.
    fn reserve_choices(&mut self, ty: Type, name: &Name) -> Option<()> {
        let Type::Enum(of) = ty else { return Some(()) };
        let count = self.members(of).len();
        self.reserve(count, name.span)?;
        self.reserve_names(self.members(of).map(str::len).sum(), name.span)
    }

    fn apply(
        &self,
        Setting { key, value, .. }: &Setting,
        (ty, unit): (Type, Option<Unit>),
        index: Option<Index>,
        values: &mut [Value],
    ) -> Result<(), Diagnostic> {
        let (name, element) = split(key);
        let targets = match (element, index) {
            (None, _) => values,
            (Some(element), Some(index)) => {
                let at = self.read(key, element, index.ty(), None)? as usize;
                let missing = || Diagnostic::new(format!("`{name}` has no element {element}"));
                std::slice::from_mut(values.get_mut(at).ok_or_else(missing)?)
            }
            (Some(_), None) => return Err(Diagnostic::new(format!("`{name}` is not an array"))),
        };
        let texts: Vec<_> = match targets.len() {
            1 => vec![value.as_str()],
            _ => value.trim_matches(['[', ']']).split(',').collect(),
        };
        if texts.len() != 1 && texts.len() != targets.len() {
            let wanted = targets.len();
            let given = texts.len();
            return Err(Diagnostic::new(format!("`{name}` takes {wanted} values, not {given}")));
        }
        for (target, text) in targets.iter_mut().zip(texts.iter().cycle()) {
            *target = self.read(key, text, ty, unit)?;
        }
        Ok(())
    }

    fn read(
        &self,
        key: &str,
        text: &str,
        ty: Type,
        unit: Option<Unit>,
    ) -> Result<Value, Diagnostic> {
        if unit == Some(Unit::Percent) && !self.settings.is_recorded {
            refuse_bare_fraction(key, text)?;
        }
        self.schema().read(ty, text, unit).map_err(|error| {
            let report = Diagnostic::new(format!("cannot set `{key}`: {error}"));
            match (ty, error) {
                (Type::Enum(id), ValueError::NoSuchMember { .. }) => {
                    report.suggest(text.trim(), self.members(id))
                }
                _ => report,
            }
        })
    }

    pub(super) fn read_tables(&mut self) {
        for declared in &self.file.tables {
            let found = self.chosen_row(declared);
            self.declared.insert(&declared.name.text, Declaration::Known(None));
            let found = found.map(|(table, key, chosen)| {
                self.row_parameter(declared, table, key, chosen);
                (table, &table.rows[chosen])
            });
            for column in &declared.columns {
                let binding = self.column(column, found);
                self.declared.insert(&column.name.text, Declaration::Known(binding));
            }
        }
    }

    /// The table, the column that names its rows, and the row that is asked for.
    fn chosen_row(&mut self, declared: &'a ast::Table) -> Option<(&'a Table, usize, usize)> {
        let Some(table) = self.settings.tables.get(declared.table_name()) else {
            let message = format!("the table `{}` was not supplied", declared.table_name());
            return self.fail(declared.path.span, message, "pass it with `Settings::table`");
        };
        self.reserve(table.rows.len(), declared.name.span)?;
        let name = &declared.name.text;
        let (wanted, place): (&str, Option<Place>) = match self.settings_of(name).last() {
            Some(setting) => (setting.value.trim(), setting.place.clone()),
            None => (&declared.row.text, Some(self.source.place(declared.row.span))),
        };
        let key = table.column(name).unwrap_or(0);
        if declared.columns.iter().any(|column| table.column(&column.name.text) == Some(key)) {
            let error = Diagnostic::new("the table has no column that names its rows");
            return self.fail_with(|_| {
                error.at(table.header.place.clone()).help(format!("add one called `{name}`"))
            });
        }
        let names = || table.rows.iter().map(|row| row.cell(key));
        let mut matching =
            names().enumerate().filter(|(_, row)| Table::key(row) == Table::key(wanted));
        match (matching.next(), matching.next()) {
            (Some((chosen, _)), None) => Some((table, key, chosen)),
            (_, Some((twin, _))) => self.fail_with(|_| {
                let error = Diagnostic::new(format!("two rows are called `{wanted}`"));
                error.at(table.rows[twin].place_of(key)).help("rename or remove one of them")
            }),
            (None, None) => self.fail_with(|_| {
                let file = table.header.place.as_ref().map_or("the table", |place| &place.file);
                let error = Diagnostic::new(format!("no {name} in {file} is called `{wanted}`"));
                let own = format!(
                    "every fighter that reads this table needs its `{name}` set to one of the rows"
                );
                error.at(place).note(own).suggest(wanted, names())
            }),
        }
    }

    /// The row's name is a parameter too, so that a brain can ask `personality == Lazy`.
    fn row_parameter(
        &mut self,
        declared: &'a ast::Table,
        table: &Table,
        key: usize,
        chosen: usize,
    ) {
        let name = &declared.name.text;
        let rows = self.add_enum(name, table.rows.iter().map(|row| row.cell(key)));
        let binding = Binding::Tuned(Type::Enum(rows), chosen as Value, self.tuning());
        self.declared.insert(name, Declaration::Known(Some(binding)));
        let parameter = Parameter::of(name, self.schema(), Type::Enum(rows), &[chosen as Value]);
        self.brain.parameters.push(parameter);
    }

    fn column(&mut self, column: &'a ast::Typed, row: Option<(&Table, &Row)>) -> Option<Binding> {
        let (ty, unit) = match column.ty.text.as_str() {
            "frames" => (Type::Time, Some(Unit::Frames)),
            "seconds" => (Type::Time, Some(Unit::Seconds)),
            "percent" => (Type::Percent, Some(Unit::Percent)),
            _ => (self.ty(&column.ty)?, None),
        };
        let (table, row) = row?;
        let name = &column.name.text;
        let Some(at) = table.column(name) else {
            return self.fail_with(|checker| {
                let asked = checker.source.place(column.name.span);
                Diagnostic::new(format!("the table has no column `{name}`"))
                    .at(table.header.place.clone())
                    .help(format!("add the column; {asked} reads it"))
            });
        };
        let read = |row: &Row| match self.read(name, row.cell(at), ty, unit) {
            Ok(share) if ty == Type::Percent && !(0..=CERTAIN).contains(&share) => {
                let error = Diagnostic::new(format!("`{name}` cannot be {}", row.cell(at)));
                Err(error.at(row.place_of(at)).help("a column of percentages runs from 0 to 100"))
            }
            read => read.map_err(|error| error.at(row.place_of(at))),
        };
        // A mistake in another row is reported now, so that it does not wait until that row is chosen.
        let is_note = |other: &&Row| other.cell(at).is_empty();
        let others = table
            .rows
            .iter()
            .filter(|other| !is_note(other))
            .try_for_each(|other| read(other).map(drop));
        let mut value = match read(row).and_then(|value| others.map(|()| value)) {
            Ok(value) => [value],
            Err(error) => return self.fail_with(|_| error),
        };
        self.cells.insert(name, row.place_of(at));
        self.settle(&column.name, (ty, unit), None, &mut value);
        Some(Binding::Tuned(ty, value[0], self.tuning()))
    }
}
