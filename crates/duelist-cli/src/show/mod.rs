//! Results as text for people.

pub(crate) mod card;
pub(crate) mod chart;
pub(crate) mod combos;
pub(crate) mod coverage;
pub(crate) mod diff;
pub(crate) mod document;
mod edit;
pub(crate) mod exploit;
mod grid;
mod measures;
pub(crate) mod odds;
mod proof;
pub(crate) mod provisos;
pub(crate) mod readings;
mod records;
pub(crate) mod replay;
pub(crate) mod report;
pub(crate) mod sheet;
pub(crate) mod sweep;
pub(crate) mod timeline;
pub(crate) mod tournament;
pub(crate) mod tuning;
pub(crate) mod verification;
pub(crate) mod verified_replays;
pub(crate) mod why;

use anstyle::Style;
use duelist::{Frames, replay::Definitions, schema::Member};

pub(crate) use document::Document;
pub(crate) use duelist::wording::{billed, counted, grouped, shell_word};
pub(crate) use grid::Grid;
pub(crate) use records::Records;

const WIDTH: usize = 100;

/// A user's text, with nothing in it that a terminal would obey.
pub(crate) fn plain(text: &str) -> String {
    duelist::visible(text)
}

pub(crate) fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", plain(text))
}

pub(crate) fn title(text: &str) -> String {
    styled(Style::new().bold(), text)
}

/// Closing remarks, after an empty line.
pub(crate) fn notes(notes: &[String]) -> String {
    let lines = notes.iter().flat_map(|note| note.lines()).map(|line| format!("\n{}", plain(line)));
    lines.collect()
}

/// Names between commas, or semicolons if they have commas of their own, on as many lines as they need.
pub(crate) fn wrapped(names: &[String]) -> String {
    let mark = if names.iter().any(|name| name.contains(',')) { ';' } else { ',' };
    let mut lines: Vec<String> = Vec::new();
    for name in names.iter().map(|name| plain(name)) {
        match lines.last_mut() {
            Some(line) if line.len() + name.len() + 3 <= WIDTH => {
                *line += &format!("{mark} {name}")
            }
            _ => lines.push(name),
        }
    }
    lines.join(&format!("{mark}\n")) + "\n"
}

/// A sentence, on as many lines as it needs.
pub(crate) fn folded(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH + WIDTH / 4 => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// `roar (3006)`
pub(crate) fn named(name: &str, id: Option<u32>) -> String {
    Member::new(name, id).to_string()
}

/// A bar whose full length is 30 letters.
pub(crate) fn bar(share: f64) -> String {
    "█".repeat((share * 30.0).round() as usize)
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// `27.3% to 32.9%`
pub(crate) fn interval([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}

/// `1:05.2`
pub(crate) fn clock(frames: Frames, tick_rate: u32) -> String {
    let tenths = u64::from(frames.0) * 10 / u64::from(tick_rate.max(1));
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// `knight (health=200) against reader`, or one fighter alone
pub(crate) fn billing<'a>(
    names: impl Iterator<Item = &'a String>,
    definitions: &Definitions,
) -> String {
    let billed = names.enumerate().map(|(seat, name)| billed(name, definitions.fighters.get(seat)));
    let mut billed: Vec<_> = billed.collect();
    let rivals = billed.split_off(billed.len().min(1));
    if rivals.is_empty() {
        return billed.concat();
    }
    format!("{} against {}", billed.concat(), rivals.join(", "))
}

/// `ogre.brain:12`, if both are known.
pub(crate) fn file_and_line(file: Option<&str>, line: Option<u32>) -> Option<String> {
    Some(format!("{}:{}", file?, line?))
}
