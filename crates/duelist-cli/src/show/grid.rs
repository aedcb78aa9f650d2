//! Columns of text.

use std::fmt;

use comfy_table::{CellAlignment, Table, presets};

use super::{plain, title};

/// A table without rules. A column whose title starts with `>` is aligned to the right.
pub(crate) struct Grid {
    table: Table,
    is_empty: bool,
}

impl Grid {
    pub(crate) fn new(titles: impl IntoIterator<Item = impl AsRef<str>>) -> Grid {
        let titles: Vec<_> = titles.into_iter().map(|title| plain(title.as_ref())).collect();
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(titles.iter().map(|title| title.trim_start_matches('>')));
        for (column, title) in table.column_iter_mut().zip(&titles) {
            column.set_padding((0, 2));
            if title.starts_with('>') {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        Grid { table, is_empty: true }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.table.add_row(cells.into_iter().map(|cell| plain(cell.as_ref())));
        self.is_empty = false;
    }

    /// The table after an empty line, or nothing if it has no rows.
    pub(crate) fn paragraph(&self) -> String {
        if self.is_empty { String::new() } else { format!("\n{self}") }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.lines().enumerate().try_for_each(|(at, line)| match at {
            0 => writeln!(f, "{}", title(line.trim_end())),
            _ => writeln!(f, "{}", line.trim_end()),
        })
    }
}
