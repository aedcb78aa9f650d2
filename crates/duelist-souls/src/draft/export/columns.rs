//! Reads a few columns of a table that is too wide to hold whole.

use csv::StringRecord;
use duelist_core::Place;
use duelist_lang::{Diagnostic, Row, Table};

use duelist_lang::text::{
    File,
    table::{MAX_ROWS, SAMPLE, SEPARATORS, check_shape, place, records, width},
};

/// The `wanted` columns of a wide table that a tool wrote, or as many of them as it has. The header
/// is the row that names the first. Cells of the column `prose` may hold the separator unquoted.
pub(crate) fn read_columns(file: &File, wanted: &[&str], prose: &str) -> Result<Table, Diagnostic> {
    let column = |titles: &StringRecord, name: &str| {
        titles.iter().position(|title| Table::key(title) == Table::key(name))
    };
    let found = SEPARATORS.into_iter().find_map(|separator| {
        let mut rest = records(file, separator);
        let titles = rest.by_ref().take(SAMPLE).find(|row| column(row, wanted[0]).is_some())?;
        Some((separator, titles, rest))
    });
    let Some((separator, titles, rest)) = found else {
        let error = Diagnostic::new(format!("no column is called `{}`", wanted[0]));
        return Err(error.at(Place::find(&file.path, &file.text, 0..0)));
    };
    let kept: Vec<_> = wanted.iter().filter_map(|name| column(&titles, name)).collect();
    let layout = Layout { separator, width: width(&titles), prose: column(&titles, prose) };
    let narrowed = |record: &StringRecord| match layout.cells(record, &kept) {
        Ok(cells) => Ok(Row { cells, place: place(file, record) }),
        Err(error) => Err(error.at(place(file, record))),
    };
    let rows = rest.take(MAX_ROWS + 1).map(|record| narrowed(&record)).collect::<Result<_, _>>()?;
    let table = Table { header: narrowed(&titles)?, rows };
    check_shape(&table).map(|()| table)
}

/// What the header of a wide table says about its rows.
struct Layout {
    separator: u8,
    width: usize,
    prose: Option<usize>,
}

impl Layout {
    /// The cells under the `kept` columns. Any cells too many are pieces of the prose.
    fn cells(&self, record: &StringRecord, kept: &[usize]) -> Result<Vec<String>, Diagnostic> {
        let misfit = |count| {
            Diagnostic::new(format!("this row has {count} cells, and the header {}", self.width))
        };
        if record.len() < self.width {
            return Err(misfit(record.len()).help("is the file cut off, or a quote not closed?"));
        }
        let surplus = width(record).saturating_sub(self.width);
        // Prose may say `1,2`, but any other bare number after it belongs to the next column.
        let runs_on = |at: &usize| {
            record[*at].ends_with(|last: char| last.is_ascii_digit())
                || record[at + 1].parse::<f64>().is_err()
        };
        if surplus > 0 && self.prose.filter(runs_on).is_none() {
            let help = "put quotes round a cell that holds a separator, such as a decimal comma";
            return Err(misfit(self.width + surplus).help(help));
        }
        let cell = |at: usize| {
            let moved = |is_moved: bool| if is_moved { at + surplus } else { at };
            let pieces = moved(Some(at) > self.prose)..=moved(Some(at) >= self.prose);
            let pieces: Vec<_> = pieces.map(|piece| &record[piece]).collect();
            pieces.join(&char::from(self.separator).to_string()).trim().to_owned()
        };
        Ok(kept.iter().copied().map(cell).collect())
    }
}
