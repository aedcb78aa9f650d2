//! A fighter's body, written out as TOML.

use crate::fighters::doc::{Node, Value};

/// The sections that a world reads, with a table of its own for each move and effect.
pub(super) fn sections(body: &Node) -> String {
    let table = |title: String, table: &Node| {
        let lines = table.entries().map(|(name, node)| pair(name, node) + "\n");
        format!("\n[{title}]\n{}", String::from_iter(lines))
    };
    let tables = body.entries().flat_map(|(title, section)| match title.as_str() {
        "moves" | "effects" if section.entries().next().is_some() => {
            let entries = section.entries();
            entries.map(|(name, node)| table(format!("{title}.{}", key(name)), node)).collect()
        }
        _ => vec![table(key(title), section)],
    });
    tables.collect()
}

fn pair(name: &str, node: &Node) -> String {
    format!("{} = {}", key(name), value(node))
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_bare { name.into() } else { quoted(name) }
}

fn value(node: &Node) -> String {
    let is_whole = |text: &str| text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
    match &node.value {
        Value::Text(text) if is_whole(text) || text == "true" || text == "false" => text.clone(),
        Value::Text(text) => quoted(text),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(value)).join(", ")),
        Value::Table(table) => {
            let pairs = table.iter().map(|(name, node)| pair(name, node));
            format!("{{ {} }}", Vec::from_iter(pairs).join(", "))
        }
    }
}

pub(super) fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.into(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}
