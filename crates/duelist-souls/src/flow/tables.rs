//! Tables, of which the globals are one.

use std::collections::BTreeMap;

use super::{
    machine::Machine,
    store::{Cell, Store},
    story::Moment,
    value::{Atom, Value},
};

/// A range of keys that is wider than this is not taken one by one.
const MAX_KEYS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TableId(u32);

impl TableId {
    pub(super) const GLOBALS: TableId = TableId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key<'a> {
    Index(i64),
    Text(&'a str),
}

impl<'a> Key<'a> {
    pub(super) fn of(value: &Value<'a>) -> Option<Key<'a>> {
        value.as_text().map(Key::Text).or_else(|| Key::index(value.as_number()?))
    }

    fn index(number: f64) -> Option<Key<'a>> {
        (number.fract() == 0.0).then_some(Key::Index(number as i64))
    }

    /// Each key that `value` may be, if they can be listed.
    fn all(value: &Value<'a>) -> Option<Vec<Key<'a>>> {
        let mut keys = vec![];
        for atom in value.atoms() {
            match atom {
                Atom::Nil => {}
                Atom::Text(text) => keys.push(Key::Text(text)),
                Atom::Number(it) if it.whole => {
                    keys.extend(it.members(MAX_KEYS)?.flat_map(Key::index))
                }
                _ => return None,
            }
        }
        Some(keys)
    }

    pub(super) fn value(self) -> Value<'a> {
        match self {
            Key::Index(index) => Value::number(index as f64),
            Key::Text(text) => Atom::Text(text).into(),
        }
    }
}

pub(super) struct Table<'a> {
    pub fields: BTreeMap<Key<'a>, Cell>,
    /// Whatever was stored under a key that is not known. Any field may hold it.
    pub rest: Cell,
    /// The size that `table.insert` has left it with, or nil.
    pub size: Cell,
    /// The story before it was made.
    pub prologue: Moment,
}

impl<'a> Table<'a> {
    pub(super) fn new(store: &mut Store<'a>) -> Table<'a> {
        let rest = store.fresh(Value::Never);
        let size = store.backdated(Value::NIL, rest);
        Table { fields: BTreeMap::new(), rest, size, prologue: store.story.latest() }
    }
}

impl<'a> Machine<'a> {
    pub(super) fn new_table(&mut self) -> TableId {
        self.tables.push(Table::new(&mut self.store));
        TableId(self.tables.len() as u32 - 1)
    }

    pub(super) fn table(&self, table: TableId) -> &Table<'a> {
        &self.tables[table.0 as usize]
    }

    pub(super) fn cell(&mut self, table: TableId, key: Key<'a>) -> Cell {
        if let Some(&cell) = self.table(table).fields.get(&key) {
            return cell;
        }
        let unset = match (table, key) {
            (TableId::GLOBALS, Key::Text(name)) => self.predefined(name),
            _ => Value::NIL,
        };
        self.add_field(table, key, unset)
    }

    /// Gives a table a field as if it had always had it.
    pub(super) fn add_field(&mut self, table: TableId, key: Key<'a>, value: Value<'a>) -> Cell {
        let table = &mut self.tables[table.0 as usize];
        let cell = self.store.backdated(value, table.rest);
        table.fields.insert(key, cell);
        cell
    }

    /// A goal's id stays a name, whatever number the user's files give it.
    fn predefined(&self, name: &'a str) -> Value<'a> {
        let is_goal = name.starts_with("GOAL_") && !name.starts_with("GOAL_RESULT_");
        match self.scope.constant(name) {
            Some(number) if !is_goal => Value::number(number),
            _ if name == "_G" => Atom::Table(TableId::GLOBALS).into(),
            _ => Atom::Named(name).into(),
        }
    }

    pub(super) fn global(&mut self, name: &'a str) -> Value<'a> {
        self.field(TableId::GLOBALS, Key::Text(name))
    }

    pub(super) fn field(&mut self, table: TableId, key: Key<'a>) -> Value<'a> {
        let cell = self.cell(table, key);
        let [own, rest] = [cell, self.table(table).rest].map(|it| self.store.get(it).clone());
        self.store.either(&own, &rest)
    }

    pub(super) fn index(&mut self, table: &Value<'a>, key: &Value<'a>) -> Value<'a> {
        let key = self.store.plain(key).clone();
        table.atoms().fold(Value::Never, |sum, atom| {
            let found = match (atom, key.as_text()) {
                (Atom::Table(table), _) => self.lookup(table, &key),
                (Atom::Named("math" | "table" | "string"), Some(name)) => Atom::Named(name).into(),
                (Atom::Ai | Atom::Goal, Some(name)) => Atom::Method(name).into(),
                (Atom::Nil, _) if table.atoms().len() > 1 => Value::Never,
                _ => Value::UNKNOWN,
            };
            self.store.either(&sum, &found)
        })
    }

    fn lookup(&mut self, table: TableId, key: &Value<'a>) -> Value<'a> {
        if let Some(key) = Key::of(key) {
            return self.field(table, key);
        }
        let (keys, otherwise) = match Key::all(key) {
            Some(keys) if !key.has(Atom::Nil) => (keys, Value::Never),
            Some(keys) => (keys, Value::NIL),
            None if table == TableId::GLOBALS => return Value::UNKNOWN,
            None => {
                let Table { fields, rest, .. } = self.table(table);
                (fields.keys().copied().collect(), self.store.get(*rest).with(&Value::NIL))
            }
        };
        self.store.steps += keys.len();
        keys.into_iter().fold(otherwise, |sum, key| {
            let found = self.field(table, key);
            self.store.either(&sum, &found)
        })
    }

    pub(super) fn put(&mut self, table: &Value<'a>, key: &Value<'a>, value: Value<'a>) {
        let key = self.store.plain(key).clone();
        if let (Some(table), Some(key)) = (table.as_table(), Key::of(&key)) {
            let cell = self.cell(table, key);
            return self.store.set(cell, value);
        }
        for atom in table.atoms() {
            let cells = match (atom, Key::all(&key)) {
                (Atom::Table(id), Some(keys)) => keys.iter().map(|&it| self.cell(id, it)).collect(),
                (Atom::Table(id), None) => vec![self.table(id).rest],
                _ => {
                    self.escape(&value);
                    vec![]
                }
            };
            cells.into_iter().for_each(|cell| self.admit(cell, &value));
        }
    }

    /// Lets a cell hold `value` as well as what it has.
    pub(super) fn admit(&mut self, cell: Cell, value: &Value<'a>) {
        let old = self.store.get(cell).clone();
        let new = self.store.plain(value).clone();
        let both = self.store.either(&old, &new);
        self.store.set(cell, both);
    }

    /// What `table.getn` may give: the field `n`, or else the size that `table.insert` has left, or
    /// else the count of the elements.
    pub(super) fn size(&mut self, table: &Value<'a>) -> Value<'a> {
        let is_plain = |table: &TableId| self.store.get(self.table(*table).rest).is_never();
        let Some(id) = table.as_table().filter(is_plain) else { return Value::ANY_NUMBER };
        let stated = self.store.plain(self.store.get(self.size_cell(id))).clone();
        let is_size = |atom| matches!(atom, Atom::Number(it) if it.whole && it.low >= 0.0);
        if stated == Value::NIL {
            self.length(table)
        } else if stated.atoms().all(is_size) {
            stated
        } else {
            Value::ANY_NUMBER
        }
    }

    /// Where a table's size is kept.
    pub(super) fn size_cell(&self, table: TableId) -> Cell {
        let Table { fields, size, .. } = self.table(table);
        let field = fields.get(&Key::Text("n")).copied();
        field.filter(|&cell| *self.store.get(cell) != Value::NIL).unwrap_or(*size)
    }

    /// How many elements a table may have before its first nil.
    pub(super) fn length(&mut self, table: &Value<'a>) -> Value<'a> {
        let is_plain = |table: &TableId| self.store.get(self.table(*table).rest).is_never();
        let Some(table) = table.as_table().filter(is_plain) else { return Value::ANY_NUMBER };
        let mut lengths = Value::Never;
        for length in 0.. {
            self.store.steps += 1;
            let next = self.field(table, Key::Index(length + 1));
            if next.has(Atom::Nil) || next.atoms().any(|atom| atom == Atom::Unknown) {
                lengths = lengths.with(&Value::number(length as f64));
            }
            if next == Value::NIL {
                break;
            }
        }
        lengths
    }
}
