//! The values of a brain that can be set from outside it.

use crate::{Quantity, Schema, Type, Value};

/// A parameter of a brain, with the value that it was loaded with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// The key that sets it.
    pub name: String,
    /// As a brain would write it, for display. The elements of an array have commas between them.
    pub value: String,
    /// The same value, for a program to use.
    pub typed: ParameterValue,
    /// The values that it can take, if it is an enum or names a table's row.
    pub choices: Vec<String>,
    /// The type of its index, if it is an array.
    pub index: Option<Type>,
}

/// The value of a [`Parameter`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParameterValue {
    /// `true` or `false`.
    Bool(bool),
    /// A number with its unit, if it has one. A time is in frames.
    Number(Quantity),
    /// A member of an enum, a table's row, or anything else that [`Parameter::value`] names.
    Name,
    /// The type and the elements of an array.
    Array(Type, Vec<Value>),
}

impl Parameter {
    /// For another kind of brain to describe its own. `value` is read as a number or a truth value,
    /// unless it is neither or has `choices`.
    pub fn new(name: &str, value: &str, choices: Vec<String>) -> Parameter {
        let typed = match (value.parse(), value.parse()) {
            _ if !choices.is_empty() => ParameterValue::Name,
            (Ok(truth), _) => ParameterValue::Bool(truth),
            (_, Ok(quantity)) => ParameterValue::Number(quantity),
            _ => ParameterValue::Name,
        };
        Parameter { name: name.into(), value: value.into(), typed, choices, index: None }
    }

    /// One whose value is of a type of `schema`. Several `values` are an array.
    pub fn of(name: &str, schema: &Schema, ty: Type, values: &[Value]) -> Parameter {
        let typed = match *values {
            [value] if ty == Type::Bool => ParameterValue::Bool(value != 0),
            [value] => Quantity::of(ty, value).map_or(ParameterValue::Name, ParameterValue::Number),
            _ => ParameterValue::Array(ty, values.into()),
        };
        let shown: Vec<_> = values.iter().map(|&value| schema.show(ty, value)).collect();
        Parameter {
            name: name.into(),
            value: shown.join(", "),
            typed,
            choices: schema.choices(ty),
            index: None,
        }
    }

    /// The element of an array that `index` names, as a brain would write it.
    pub fn element(&self, schema: &Schema, index: &str) -> Option<String> {
        let position = usize::try_from(schema.read(self.index?, index, None).ok()?).ok()?;
        match &self.typed {
            ParameterValue::Array(ty, values) => Some(schema.show(*ty, *values.get(position)?)),
            _ => (position == 0).then(|| self.value.clone()),
        }
    }

    /// Its value, if that is one number.
    pub fn quantity(&self) -> Option<Quantity> {
        match self.typed {
            ParameterValue::Number(quantity) => Some(quantity),
            _ => None,
        }
    }

    /// Every value that it can take: its [`Parameter::choices`], or `false` and `true`. It is empty
    /// for a number.
    pub fn alternatives(&self) -> Vec<String> {
        match self.typed {
            ParameterValue::Bool(_) => vec!["false".into(), "true".into()],
            _ => self.choices.clone(),
        }
    }
}
