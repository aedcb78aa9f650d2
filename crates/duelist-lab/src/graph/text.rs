//! A graph as Mermaid and as DOT. Ids are made up here and labels are escaped, so nothing that a
//! user wrote is ever read as syntax.

use super::{Edge, EdgeKind, Graph, Node, NodeKind};

/// Labels are broken between words at about this many characters.
const WIDTH: usize = 32;

const LOOP_COLOUR: &str = "#d62728";

/// How a kind of node is drawn.
struct NodeStyle {
    class: &'static str,
    brackets: [&'static str; 2],
    shape: &'static str,
    fill: &'static str,
}

fn look(kind: NodeKind) -> NodeStyle {
    let (class, brackets, shape, fill) = match kind {
        NodeKind::State => ("state", ["([", "])"], "ellipse", "#cfe2ff"),
        NodeKind::AnyState => ("anyState", ["([", "])"], "ellipse", "#ffffff"),
        NodeKind::Act => ("act", ["[[", "]]"], "box3d", "#d8f0d2"),
        NodeKind::Routine => ("routine", ["[[", "]]"], "box3d", "#ffffff"),
        NodeKind::Handler => ("handler", [">", "]"], "note", "#e7dcf7"),
        NodeKind::Move => ("move", ["[", "]"], "box", "#ffe3c2"),
        NodeKind::Action => ("action", ["[", "]"], "box", "#eeeeee"),
        NodeKind::Effect => ("effect", ["{{", "}}"], "hexagon", "#fff6bf"),
    };
    NodeStyle { class, brackets, shape, fill }
}

impl Edge {
    /// It sets nothing going.
    fn is_dashed(&self) -> bool {
        matches!(self.kind, EdgeKind::Watches | EdgeKind::Replaces)
    }
}

impl Graph {
    /// The graph as a Mermaid flowchart.
    pub fn mermaid(&self) -> String {
        let mut lines = vec!["flowchart LR".to_string()];
        for Node { id, kind, label, .. } in &self.nodes {
            let NodeStyle { class, brackets: [open, close], .. } = look(*kind);
            lines.push(format!("n{id}{open}{}{close}:::{class}", mermaid_text(label)));
        }
        for edge @ Edge { from, to, label, .. } in &self.edges {
            let arrow = if edge.is_dashed() { "-.->" } else { "-->" };
            lines.push(match label.as_str() {
                "" => format!("n{from} {arrow} n{to}"),
                _ => format!("n{from} {arrow}|{}| n{to}", mermaid_text(label)),
            });
        }
        let looks = self.nodes.iter().map(|node| look(node.kind));
        let classes: indexmap::IndexMap<_, _> = looks.map(|look| (look.class, look.fill)).collect();
        let define = |(class, fill)| format!("classDef {class} fill:{fill},stroke:#555,color:#000");
        lines.extend(classes.into_iter().map(define));
        let first = self.nodes.iter().filter(|node| node.starts);
        lines.extend(first.map(|node| format!("style n{} stroke-width:3px", node.id)));
        let looped = self.edges.iter().enumerate().filter(|(_, edge)| edge.in_loop);
        let looped = looped.map(|(at, _)| at.to_string()).collect::<Vec<_>>().join(",");
        if !looped.is_empty() {
            lines.push(format!("linkStyle {looped} stroke:{LOOP_COLOUR},stroke-width:3px"));
        }
        lines.join("\n    ") + "\n"
    }

    /// The graph in the DOT language of Graphviz.
    pub fn dot(&self) -> String {
        let mut lines = vec![
            format!("digraph {} {{", dot_text(&self.name)),
            "rankdir=LR".into(),
            "node [style=filled, fontname=Helvetica, fontsize=11]".into(),
            "edge [color=\"#777777\", fontname=Helvetica, fontsize=10]".into(),
        ];
        for Node { id, kind, label, starts } in &self.nodes {
            let NodeStyle { shape, fill, .. } = look(*kind);
            let label = dot_text(label);
            let bold = if *starts { ", penwidth=3" } else { "" };
            lines.push(format!("n{id} [label={label}, shape={shape}, fillcolor=\"{fill}\"{bold}]"));
        }
        for edge @ Edge { from, to, label, in_loop, .. } in &self.edges {
            let traits = [
                (!label.is_empty()).then(|| format!("label={}", dot_text(label))),
                edge.is_dashed().then(|| "style=dashed".into()),
                in_loop.then(|| format!("color=\"{LOOP_COLOUR}\", penwidth=3")),
            ];
            lines.push(
                match traits.into_iter().flatten().collect::<Vec<_>>().join(", ").as_str() {
                    "" => format!("n{from} -> n{to}"),
                    traits => format!("n{from} -> n{to} [{traits}]"),
                },
            );
        }
        lines.join("\n    ") + "\n}\n"
    }
}

/// Mermaid reads HTML, Markdown, icons and formulas in a label, so only plain signs are left as
/// they are. An underscore inside a word is plain.
fn mermaid_text(text: &str) -> String {
    let escaped = |line: &String| {
        let in_word = |at: usize| {
            let sides = [line[..at].chars().next_back(), line[at + 1..].chars().next()];
            sides.into_iter().all(|side| side.is_some_and(char::is_alphanumeric))
        };
        let sign = |(at, c): (usize, char)| {
            let is_plain =
                c.is_alphanumeric() || " (),.=!?/'".contains(c) || c == '_' && in_word(at);
            if is_plain { c.to_string() } else { format!("#{};", u32::from(c)) }
        };
        line.char_indices().map(sign).collect::<String>()
    };
    format!("\"{}\"", wrapped(text).iter().map(escaped).collect::<Vec<_>>().join("<br>"))
}

fn dot_text(text: &str) -> String {
    let escaped =
        |line: &String| line.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", wrapped(text).iter().map(escaped).collect::<Vec<_>>().join(r"\n"))
}

/// The text in short lines, with its control characters written out.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(duelist_core::visible) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines
}
