//! Reads a [`Node`] into a typed definition, with errors that point at the value.

use std::fmt;

use duelist_lang::Diagnostic;
use schemars::{JsonSchema, SchemaGenerator};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::{Node, Spot, Value};

impl Node {
    /// Reads it as a `T`. An error points at the value that is at fault.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        T::deserialize(self).map_err(|misread| misread.report)
    }
}

/// The keys of a struct, in the order of its fields. Any other type has none.
pub fn keys_of<T: JsonSchema>() -> Vec<String> {
    let schema = T::json_schema(&mut SchemaGenerator::default());
    match schema.get("properties").and_then(|properties| properties.as_object()) {
        Some(properties) => properties.keys().cloned().collect(),
        None => Vec::new(),
    }
}

#[derive(Debug)]
pub struct Misread {
    report: Diagnostic,
    placed: bool,
    /// The key, if the fault is that it is unknown.
    key: Option<String>,
}

impl Misread {
    fn new(report: Diagnostic) -> Misread {
        Misread { report, placed: false, key: None }
    }

    /// The innermost value that an error passes through is the one that it is about.
    fn within(self, node: &Node) -> Misread {
        if self.placed {
            return self;
        }
        let spot: &Spot = match self.key.as_ref().and_then(|key| node.get(key)) {
            Some(entry) => &entry.key_spot,
            None if matches!(node.value, Value::Table(_)) => &node.key_spot,
            None => &node.spot,
        };
        Misread { report: self.report.at(spot.place()), placed: true, ..self }
    }
}

impl fmt::Display for Misread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.report.message())
    }
}

impl std::error::Error for Misread {}

impl de::Error for Misread {
    fn custom<T: fmt::Display>(message: T) -> Misread {
        Misread::new(Diagnostic::new(message.to_string()))
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Misread {
        let found = match found {
            de::Unexpected::Map => "a table".into(),
            de::Unexpected::Seq => "a list".into(),
            other => other.to_string(),
        };
        Misread::custom(format!("expected {expected}, found {found}"))
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Misread {
        Misread::new(
            Diagnostic::new(format!("`{found}` is not a choice here")).suggest(found, known),
        )
    }

    fn unknown_field(key: &str, fields: &'static [&'static str]) -> Misread {
        let error = Diagnostic::new(format!("unknown key `{key}`"));
        let report = if matches!(key, "brain" | "extends" | "rival" | "rules") {
            error.help("move it to the top of the file, above every `[section]`")
        } else {
            error.suggest(key, fields)
        };
        Misread { key: Some(key.into()), ..Misread::new(report) }
    }

    fn missing_field(key: &'static str) -> Misread {
        let article = if key.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        Misread::custom(format!("this needs {article} `{key}`"))
    }
}

impl Node {
    fn placed<T>(&self, read: Result<T, Misread>) -> Result<T, Misread> {
        read.map_err(|misread| misread.within(self))
    }

    fn mismatch<T>(&self, expected: &str) -> Result<T, Misread> {
        let found = match &self.value {
            Value::Text(text) => format!("`{text}`"),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
        };
        self.placed(Err(de::Error::custom(format!("expected {expected}, found {found}"))))
    }

    /// `12` or, as a spreadsheet may save it, `12.0`, `12,0` or `12%`.
    fn whole<T: TryFrom<i64>>(&self, expected: &str) -> Result<T, Misread> {
        let number = self.text().map(|text| text.trim().trim_end_matches(['%', ' ']));
        let digits = number.map(|number| match number.split_once(['.', ',']) {
            Some((whole, zeros)) if zeros.len() < 3 && zeros.bytes().all(|b| b == b'0') => whole,
            _ => number,
        });
        let whole = digits.and_then(|digits| T::try_from(digits.parse().ok()?).ok());
        whole.map_or_else(|| self.mismatch(expected), Ok)
    }
}

/// Hands out the values of a list or a table. A type that reads its text first and finds fault with
/// it afterwards has its error placed here.
struct Children<'a, I> {
    rest: I,
    value: Option<&'a Node>,
}

fn items(items: &[Node]) -> Children<'_, impl Iterator<Item = &Node>> {
    Children { rest: items.iter(), value: None }
}

impl<'a, 'de, I: Iterator<Item = &'a Node>> de::SeqAccess<'de> for Children<'a, I> {
    type Error = Misread;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misread> {
        self.rest.next().map(|item| item.placed(seed.deserialize(item))).transpose()
    }
}

impl<'a, 'de, I: Iterator<Item = (&'a String, &'a Node)>> de::MapAccess<'de> for Children<'a, I> {
    type Error = Misread;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misread> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.value = Some(value);
        seed.deserialize(key.as_str().into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Misread> {
        let value = self.value.take().expect("serde asks for a key before its value");
        value.placed(seed.deserialize(value))
    }
}

impl<'de> Deserializer<'de> for &Node {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        self.placed(match &self.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::List(list) => visitor.visit_seq(items(list)),
            Value::Table(table) => visitor.visit_map(Children { rest: table.iter(), value: None }),
        })
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self.text().map(|text| text.trim().to_lowercase()).as_deref() {
            Some("true" | "yes") => visitor.visit_bool(true),
            Some("false" | "no") => visitor.visit_bool(false),
            _ => self.mismatch("`true` or `false`"),
        }
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_i32(self.whole("a whole number")?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_u32(self.whole("a whole number from 0 up")?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_some(self)
    }

    /// One table stands for a list of one, and text for the items between its commas.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        let Some(text) = self.text() else {
            return visitor.visit_seq(items(self.items()));
        };
        let parts = text.split(',').map(str::trim).filter(|item| !item.is_empty());
        let parts: Vec<_> = parts.map(|item| Node::typed(item, self.spot.clone())).collect();
        visitor.visit_seq(items(&parts))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self.value {
            Value::Table(_) => self.deserialize_any(visitor),
            _ => self.mismatch("a table"),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        match self.value {
            Value::Table(_) => self.deserialize_any(visitor),
            _ => self.mismatch(&format!(
                "a table with keys such as `{}`",
                fields[..fields.len().min(3)].join("`, `")
            )),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        match self.text() {
            Some(text) => {
                self.placed(visitor.visit_enum(text.trim().to_lowercase().into_deserializer()))
            }
            None => self.mismatch(&format!("one of `{}`", choices.join("`, `"))),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 i128 u8 u16 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct identifier ignored_any
    }
}
