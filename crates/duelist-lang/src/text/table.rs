//! Reads a CSV file as a spreadsheet or a person saves it.

use std::{collections::BTreeMap, iter::once};

use csv::StringRecord;
use duelist_core::Place;

use super::File;
use crate::{Diagnostic, Row, Table};

/// What may stand between two cells.
pub const SEPARATORS: [u8; 4] = *b",;\t|";

/// How many rows are looked at to find the separator and the header.
pub const SAMPLE: usize = 50;

/// A row costs far more memory than the few bytes that it can be written in.
pub const MAX_ROWS: usize = 100_000;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

/// Like [`read_cells`], with every number written plainly.
pub fn read_table(file: &File) -> Result<Table, Diagnostic> {
    let Cells { mut table, separator } = read_cells(file, "name")?;
    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
        if let Some(number) = plain_number(cell, separator) {
            *cell = number;
        }
    }
    Ok(table)
}

/// A table whose cells are as they were written.
pub struct Cells {
    /// The cells, as they were written.
    pub table: Table,
    separator: u8,
}

impl Cells {
    /// A table that comes from no file.
    pub fn of(table: Table) -> Cells {
        Cells { table, separator: b',' }
    }

    /// A cell that may hold a number. Where the separator is no comma, `1,5` is `1.5`.
    pub fn value(&self, cell: &str) -> String {
        plain_number(cell, self.separator).unwrap_or_else(|| cell.into())
    }
}

/// Any common separator will do. Empty rows, comments and a title above the header are passed
/// over, and cells are trimmed. If a row near the top has the cell `landmark`, it is the header.
pub fn read_cells(file: &File, landmark: &str) -> Result<Cells, Diagnostic> {
    let marked = |rows: &[Row]| {
        let has_mark = |row: &Row| row.cells.iter().any(|cell| Table::key(cell) == landmark);
        (0..rows.len().min(SAMPLE))
            .rev()
            .filter(|&at| has_mark(&rows[at]))
            .max_by_key(|&at| filled(&rows[at]))
    };
    let merit = |&separator: &u8| {
        let sample: Vec<_> = rows(file, separator).take(SAMPLE).collect();
        match marked(&sample) {
            Some(header) => (filled(&sample[header]), 0),
            None => (0, regularity(&sample)),
        }
    };
    let separator = SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(b',');
    let mut rows: Vec<_> = rows(file, separator).take(SAMPLE + MAX_ROWS + 1).collect();
    let widest = rows.iter().take(SAMPLE).map(filled).max().unwrap_or(0);
    let first_wide = || rows.iter().position(|row| 2 * filled(row) > widest);
    let Some(titles) = marked(&rows).or_else(first_wide) else {
        let error = Diagnostic::new(format!("`{}` is empty", file.path));
        return Err(error.help("a table needs a header row that names its columns"));
    };
    let table = Table { rows: rows.split_off(titles + 1), header: rows.swap_remove(titles) };
    check_shape(&table).map(|()| Cells { table, separator })
}

/// The rows of a file whose cells have this separator.
pub fn records(file: &File, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    // The text is UTF-8 and rows may differ in length, so no record can fail.
    let records = reader.from_reader(file.text.as_bytes()).into_records().flatten();
    // A table that was copied from a chat or a forum may still be between its fences.
    let is_remark = |first: &str| ["# ", "```"].iter().any(|mark| first.trim().starts_with(mark));
    records.filter(move |record| width(record) > 0 && !is_remark(&record[0]))
}

/// How many cells there are up to the last that is filled.
pub fn width(record: &StringRecord) -> usize {
    (0..record.len()).rfind(|&at| !record[at].trim().is_empty()).map_or(0, |last| last + 1)
}

/// Where a row is in its file.
pub fn place(file: &File, record: &StringRecord) -> Option<Place> {
    let position = record.position()?;
    let rest = &file.text[position.byte() as usize..];
    let start = rest.trim_start_matches('\n');
    let line = position.line() as u32 + (rest.len() - start.len()) as u32;
    let text = start.lines().next().unwrap_or("");
    Some(Place { file: file.path.clone(), line, text: text.into(), span: 0..text.len() })
}

fn rows(file: &File, separator: u8) -> impl Iterator<Item = Row> {
    records(file, separator).map(|record| {
        let cells = record.iter().take(MAX_COLUMNS + 1).map(str::trim);
        Row { place: place(file, &record), ..Row::new(cells) }
    })
}

fn filled(row: &Row) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// How many separators there are in the rows of the most telling width.
fn regularity(sample: &[Row]) -> usize {
    let mut separations = BTreeMap::new();
    for row in sample {
        *separations.entry(row.cells.len()).or_insert(0) += row.cells.len() - 1;
    }
    separations.into_values().max().unwrap_or(0)
}

/// A number with a typeset minus, full-width digits, a decimal comma or an exponent, written without
/// them.
fn plain_number(cell: &str, separator: u8) -> Option<String> {
    let narrow = |letter: char| match letter {
        '\u{2212}' => '-',
        // Unicode has the full-width forms in the order of ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    };
    let cell = String::from_iter(cell.chars().map(narrow));
    let (mantissa, exponent) = cell.split_at(cell.find(['e', 'E']).unwrap_or(cell.len()));
    let decimal = separator != b',' && has_decimal_comma(mantissa);
    let cell = if decimal { cell.replace(',', ".") } else { cell.clone() };
    let number: f64 =
        cell.trim_end_matches(['%', ' ']).parse().ok().filter(|n: &f64| n.is_finite())?;
    Some(if exponent.contains(['+', '-']) { number.to_string() } else { cell })
}

/// `1,500` is left alone, since it may as well be fifteen hundred.
fn has_decimal_comma(cell: &str) -> bool {
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let number = cell.trim_start_matches(['-', '+']).trim_end_matches(['%', ' ']);
    number
        .split_once(',')
        .is_some_and(|(whole, part)| digits(whole) && digits(part) && part.len() != 3)
}

/// Refuses a table that is too long, or whose rows do not fit its header.
pub fn check_shape(table: &Table) -> Result<(), Diagnostic> {
    if let Some(row) = table.rows.get(MAX_ROWS) {
        let error = Diagnostic::new("this table has more than the limit of 100,000 rows");
        return Err(error.at(row.place.clone()));
    }
    if let Some(row) =
        once(&table.header).chain(&table.rows).find(|row| row.cells.len() > MAX_COLUMNS)
    {
        let error = Diagnostic::new("this row has more than the limit of 16,384 columns");
        return Err(error.at(row.place_of(0)));
    }
    let mut seen = BTreeMap::new();
    for (column, title) in table.header.cells.iter().enumerate().filter(|(_, t)| !t.is_empty()) {
        if seen.insert(Table::key(title), column).is_some() {
            let error = Diagnostic::new(format!("two columns are called `{title}`"));
            return Err(error
                .at(table.header.place_of(column))
                .help("rename or remove one of them"));
        }
    }
    if table.rows.is_empty() {
        return Err(Diagnostic::new("this table has no rows under its header")
            .at(table.header.place.clone()));
    }
    let width = table.header.cells.len();
    for row in &table.rows {
        if let Some(extra) = (width..row.cells.len()).find(|&column| !row.cell(column).is_empty()) {
            let error =
                Diagnostic::new(format!("this row has more cells than the header's {width}"));
            return Err(error
                .at(row.place_of(extra))
                .help("put quotes round a cell that holds a separator"));
        }
    }
    Ok(())
}
