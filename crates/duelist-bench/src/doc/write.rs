//! Writes a [`Node`] as TOML.

use super::{Node, Value};

impl Node {
    /// A whole document of sections, with a table of its own for each move and effect.
    pub(crate) fn to_sections(&self) -> String {
        let table = |title: String, table: &Node| {
            format!("\n[{title}]\n{}", String::from_iter(table.pairs().map(|pair| pair + "\n")))
        };
        let tables = self.entries().flat_map(|(title, section)| match title.as_str() {
            "moves" | "effects" if section.entries().next().is_some() => {
                let own =
                    |(name, node): (&String, _)| table(format!("{title}.{}", toml_key(name)), node);
                section.entries().map(own).collect()
            }
            _ => vec![table(toml_key(title), section)],
        });
        tables.collect()
    }

    /// As a value on one line.
    pub(crate) fn to_inline(&self) -> String {
        match &self.value {
            Value::Text(text) if is_bare_value(text) => text.clone(),
            Value::Text(text) => quoted(text),
            Value::List(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(Node::to_inline)).join(", "))
            }
            Value::Table(_) => format!("{{ {} }}", Vec::from_iter(self.pairs()).join(", ")),
        }
    }

    fn pairs(&self) -> impl Iterator<Item = String> {
        self.entries().map(|(key, node)| format!("{} = {}", toml_key(key), node.to_inline()))
    }
}

pub(crate) fn toml_key(key: &str) -> String {
    let is_bare = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare && !key.is_empty() { key.into() } else { quoted(key) }
}

/// Whether TOML reads it back as it is without quotes.
fn is_bare_value(text: &str) -> bool {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_whole = whole.parse::<i64>().is_ok_and(|number| number.to_string() == whole);
    let is_fraction = !fraction.is_empty() && fraction.bytes().all(|byte| byte.is_ascii_digit());
    is_whole && is_fraction || matches!(text, "true" | "false")
}

/// A string of TOML.
pub fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
