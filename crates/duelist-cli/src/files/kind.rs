//! The kinds of file that commands write, and how each is told from a file of the user's own.
//!
//! No file carries a mark for this, since a CSV file has no room for one. Each is known by the fixed
//! text that its writer begins it with.

use duelist::replay::is_replay;

use crate::show::{self, Records};

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    /// To follow "it is not".
    pub name: &'static str,
    /// Whether a file that begins with this text is one.
    pub recognises: fn(&str) -> bool,
}

pub(crate) const REPLAY: Kind = Kind { name: "a replay", recognises: is_replay };

pub(super) const PAGE: Kind = Kind { name: "a report's page", recognises: show::document::is_page };

pub(crate) const SIM_FIGURES: Kind = Kind {
    name: "a CSV file that `sim` wrote",
    recognises: |head| Records::titles_in(head) == show::report::COLUMNS,
};

pub(crate) const SWEEP_FIGURES: Kind = Kind {
    name: "a CSV file that `sweep` wrote",
    recognises: |head| has_readings(head) && !head.starts_with("stage,"),
};

pub(crate) const TUNE_FIGURES: Kind = Kind {
    name: "a CSV file that `tune` wrote",
    recognises: |head| has_readings(head) && head.starts_with("stage,"),
};

pub(crate) const EXPLOIT_FIGURES: Kind = Kind {
    name: "a CSV file that `exploit` wrote",
    recognises: |head| Records::titles_in(head) == show::exploit::COLUMNS,
};

pub(crate) const STANDINGS: Kind = Kind {
    name: "a CSV file that `tournament` wrote",
    recognises: |head| show::tournament::are_titles(&Records::titles_in(head)),
};

pub(crate) const ODDS_TABLE: Kind =
    Kind { name: "a table that `odds` wrote", recognises: |head| is_odds_title(head, "") };

pub(crate) const ODDS_MARKDOWN: Kind =
    Kind { name: "Markdown that `odds` wrote", recognises: is_odds_markdown };

pub(crate) const ODDS_CSV: Kind = Kind {
    name: "a CSV file that `odds` wrote",
    recognises: |head| {
        let titles = Records::titles_in(head);
        let ends_in = |last| titles.ends_with(&["outcome", "probability", last].map(String::from));
        ends_in("exact") || ends_in("ci95")
    },
};

pub(crate) const ODDS_JSON: Kind = Kind {
    name: "JSON that `odds` wrote",
    recognises: |head| {
        let has_field = |name| head.contains(&format!("\n  \"{name}\": "));
        head.starts_with("{\n  \"fighter\": ")
            && ["outcomes", "axes", "across"].into_iter().any(has_field)
    },
};

pub(crate) const ODDS_CHART: Kind = Kind {
    name: "a chart that `odds` drew",
    recognises: |head| head.starts_with("<svg ") && head.contains(show::chart::STYLE),
};

pub(crate) const MERMAID: Kind = Kind {
    name: "a Mermaid drawing that `graph` wrote",
    recognises: |head| {
        // A drawing by hand begins alike, but does not number its nodes and give each a class.
        let mut lines = head.lines();
        lines.next() == Some("flowchart LR")
            && lines.next().is_none_or(|node| is_numbered_node(node) && node.contains(":::"))
    },
};

pub(crate) const DOT: Kind = Kind {
    name: "a DOT drawing that `graph` wrote",
    recognises: |head| {
        let defaults = "    node [style=filled, fontname=Helvetica, fontsize=11]";
        head.starts_with("digraph ") && head.lines().nth(2) == Some(defaults)
    },
};

fn has_readings(head: &str) -> bool {
    let columns = show::readings::COLUMNS;
    Records::titles_in(head).windows(columns.len()).any(|titles| titles == columns)
}

fn is_odds_title(head: &str, prefix: &str) -> bool {
    let title = head.lines().next().and_then(|line| line.strip_prefix(prefix)).unwrap_or("#");
    !title.starts_with('#')
        && (title.contains(": exact odds") || title.contains(": odds estimated from "))
}

/// A page that only begins with the odds has further headings of their rank.
fn is_odds_markdown(head: &str) -> bool {
    is_odds_title(head, "## ") && !head.contains("\n## ") && !head.contains("\n# ")
}

fn is_numbered_node(line: &str) -> bool {
    line.strip_prefix("    n").is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}
