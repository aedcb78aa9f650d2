//! Columns of text.

use std::fmt;

use comfy_table::{CellAlignment, Table, presets};

use super::{bar, plain, title};

/// A table without rules. A column whose title starts with `>` is aligned to the right.
pub(crate) struct Grid {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<(Vec<String>, Option<Bar>)>,
}

pub(super) struct Column {
    pub title: String,
    pub is_right: bool,
}

/// A share from 0 to 1, drawn after a row's last cell.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    pub share: f64,
    pub interval: Option<[f64; 2]>,
}

impl Grid {
    pub(crate) fn new(titles: impl IntoIterator<Item = impl AsRef<str>>) -> Grid {
        let column = |title: &str| Column {
            title: plain(title.strip_prefix('>').unwrap_or(title)),
            is_right: title.starts_with('>'),
        };
        Grid {
            columns: titles.into_iter().map(|it| column(it.as_ref())).collect(),
            rows: Vec::new(),
        }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push((cells.into_iter().map(|cell| plain(cell.as_ref())).collect(), None));
    }

    /// Ends the last row with a bar. On a page it shows the interval too.
    pub(crate) fn bar(&mut self, share: f64, interval: Option<[f64; 2]>) {
        if let Some((_, bar)) = self.rows.last_mut() {
            *bar = Some(Bar { share, interval });
        }
    }

    /// The table after an empty line, or nothing if it has no rows.
    pub(crate) fn paragraph(&self) -> String {
        if self.rows.is_empty() { String::new() } else { format!("\n{self}") }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(self.columns.iter().map(|column| column.title.as_str()).chain([""]));
        for (at, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.columns.get(at).is_some_and(|own| own.is_right) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        for (cells, drawn) in &self.rows {
            table.add_row(cells.iter().cloned().chain(drawn.map(|drawn| bar(drawn.share))));
        }
        table.lines().enumerate().try_for_each(|(at, line)| match at {
            0 => writeln!(f, "{}", title(line.trim_end())),
            _ => writeln!(f, "{}", line.trim_end()),
        })
    }
}
