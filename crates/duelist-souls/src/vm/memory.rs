//! Writes out all that a script keeps in Lua, so that two states can be compared.

use std::hash::{Hash, Hasher};

use mlua::{Function, Table, Value};

use super::{Call, Handle, Host, Machine, SCRIPT};
use crate::upvalues::Upvalues;

/// A state with more values than this is not compared.
const MAX_VALUES: usize = 20_000;

/// The host of a request that runs none of the script.
struct NoHost;

impl Host for NoHost {
    fn answer(&mut self, _: usize, _: &Call<'_>) -> Result<Value, String> {
        Ok(Value::Nil)
    }
}

/// A table's key, in a form that sorts.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum TableKey {
    Bool(bool),
    Number(u64),
    Text(Vec<u8>),
}

impl TableKey {
    fn of(key: &Value) -> Option<TableKey> {
        match key {
            Value::Boolean(truth) => Some(TableKey::Bool(*truth)),
            Value::Integer(number) => Some(TableKey::Number((*number as f64).to_bits())),
            Value::Number(number) => Some(TableKey::Number(number.to_bits())),
            Value::String(text) => Some(TableKey::Text(text.as_bytes().to_vec())),
            _ => None,
        }
    }
}

struct Walk<'a, H> {
    upvalues: &'a Upvalues,
    out: &'a mut H,
    /// In the order of meeting them, which is how they are written.
    tables: Vec<Table>,
    handles: Vec<Handle>,
    values: usize,
}

impl Machine {
    /// Writes the script's globals and goals, and gives the host's things among them in their order.
    /// `None` if the script can hold something that they do not show.
    pub(crate) fn write_memory(
        &self,
        upvalues: &Upvalues,
        out: &mut impl Hasher,
    ) -> Option<Vec<Handle>> {
        if upvalues.can_change {
            return None;
        }
        let roots = self.request(&mut NoHost, "memory", ()).ok()?;
        let tables: Vec<_> =
            roots.iter().map(|root| root.as_table().cloned()).collect::<Option<_>>()?;
        let roots = tables.len();
        let mut walk = Walk { upvalues, out, tables, handles: Vec::new(), values: 0 };
        let mut at = 0;
        while let Some(table) = walk.tables.get(at).cloned() {
            walk.table(&table)?;
            // The metatable of the globals is the host's own.
            if at >= roots {
                walk.value(table.metatable().map_or(Value::Nil, Value::Table))?;
            }
            at += 1;
        }
        Some(walk.handles)
    }
}

impl<H: Hasher> Walk<'_, H> {
    fn table(&mut self, table: &Table) -> Option<()> {
        let mut entries = Vec::new();
        for pair in table.pairs::<Value, Value>() {
            let (key, value) = pair.ok()?;
            entries.push((TableKey::of(&key)?, value));
            self.values += 1;
            if self.values > MAX_VALUES {
                return None;
            }
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.len().hash(self.out);
        entries.into_iter().try_for_each(|(key, value)| {
            key.hash(self.out);
            self.value(value)
        })
    }

    fn value(&mut self, value: Value) -> Option<()> {
        value.type_name().hash(self.out);
        match value {
            Value::Nil => {}
            Value::Function(function) => self.function(&function)?,
            Value::LightUserData(_) => self.handles.extend(Handle::of(&value)),
            Value::Table(table) => {
                let known = self.tables.iter().position(|it| it.to_pointer() == table.to_pointer());
                known.hash(self.out);
                self.tables.extend(known.is_none().then_some(table));
            }
            plain => TableKey::of(&plain)?.hash(self.out),
        }
        Some(())
    }

    /// A function is known by its lines.
    fn function(&mut self, function: &Function) -> Option<()> {
        let info = function.info();
        let is_of_script = info.source.as_deref() == Some(SCRIPT);
        let lines = (info.line_defined?, info.last_line_defined?);
        (is_of_script, lines).hash(self.out);
        (!is_of_script || !self.upvalues.unclear_functions.contains(&lines)).then_some(())
    }
}
