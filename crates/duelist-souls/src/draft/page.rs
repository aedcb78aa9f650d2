//! Writes TOML in which every value says where it came from.

use std::fmt::{Display, Write};

use super::MAX_LIST;

/// The marks of short lines start in this column.
const MARGIN: usize = 24;

/// Where a value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark<'a> {
    /// It is made up.
    Placeholder,
    /// It is from this source.
    From(&'a str),
    /// Its frame is from the TAE, and the rest is made up.
    Timed,
}

/// A draft that is being written.
#[derive(Debug, Default)]
pub(super) struct Page {
    pub text: String,
    pub notes: Vec<String>,
    /// The table that is being written, and whether it has a made-up value.
    table: String,
    has_placeholder: bool,
}

impl Page {
    pub(super) fn line(&mut self, line: impl Display) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    /// Any text will do: it stays on its line.
    pub(super) fn comment(&mut self, text: &str) {
        self.line(format!("# {}", text.replace(char::is_control, " ")).trim_end());
    }

    pub(super) fn table(&mut self, name: &str) {
        self.line(format_args!("\n[{name}]"));
        self.table = name.into();
        self.has_placeholder = false;
    }

    pub(super) fn marked(&mut self, line: &str, mark: Mark<'_>) {
        self.has_placeholder |= !matches!(mark, Mark::From(_));
        let mark = match mark {
            Mark::Placeholder => "placeholder",
            Mark::From(source) => source,
            Mark::Timed => "`at` from TAE; the rest is a placeholder",
        };
        self.line(format_args!("{line:MARGIN$}  # {mark}"));
    }

    pub(super) fn placeholders(&mut self, lines: &[&str]) {
        lines.iter().for_each(|line| self.marked(line, Mark::Placeholder));
    }

    /// An empty list is not written.
    pub(super) fn list(&mut self, key: &str, mut items: Vec<(String, Mark<'_>)>) {
        self.fit(&format!("`{}.{key}`", self.table), &mut items);
        match &items[..] {
            [] => {}
            [(item, mark)] => self.marked(&format!("{key} = [{item}]"), *mark),
            items => {
                self.line(format_args!("{key} = ["));
                items.iter().for_each(|(item, mark)| self.marked(&format!("    {item},"), *mark));
                self.line("]");
            }
        }
    }

    /// Cuts a list down to what the ring takes, and says so.
    pub(super) fn fit<T>(&mut self, list: &str, items: &mut Vec<T>) {
        if items.len() > MAX_LIST {
            self.notes.push(format!("{list} keeps only {MAX_LIST} of {} entries.", items.len()));
            items.truncate(MAX_LIST);
        }
    }

    /// Ends a move, with the key `placeholder` if any of it is made up.
    pub(super) fn flag_placeholders(&mut self) {
        if self.has_placeholder {
            self.line("placeholder = true");
        }
    }

    /// Tells the user something about these items, if there are any.
    pub(super) fn note(&mut self, about: &str, items: impl IntoIterator<Item = impl Display>) {
        let items = listed(items);
        if !items.is_empty() {
            self.notes.push(format!("{about}: {items}."));
        }
    }
}

/// `a, b, c`
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
