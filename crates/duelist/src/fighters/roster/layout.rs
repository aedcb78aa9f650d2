//! Tells a roster's entrants from the rows that only lay the sheet out: totals, section titles,
//! repeated headers and footnotes.
//!
//! A row that is plainly one of those is left out. One that could as well be an entrant is an error.

use duelist_lang::{Diagnostic, Diagnostics, Row, Table};

use super::stats::ungrouped;

/// What spreadsheets call a sum, in the languages of their menus.
const SUMS: [&str; 15] = [
    "total", "totals", "subtotal", "sum", "overall", "totale", "summe", "gesamt", "ergebnis",
    "somme", "合計", "小計", "集計", "合计", "总计",
];

/// The same for the other figures of a column. These are good names for a monster too.
const STATISTICS: [&str; 15] = [
    "average",
    "averages",
    "avg",
    "mean",
    "median",
    "min",
    "minimum",
    "max",
    "maximum",
    "count",
    "durchschnitt",
    "mittelwert",
    "moyenne",
    "promedio",
    "平均",
];

/// What comes before a letter or a number in the title of a section, as in `Group A`.
const SECTIONS: [&str; 10] = [
    "group", "pool", "division", "tier", "class", "league", "block", "section", "round", "bracket",
];

/// How to make a row an entrant beyond doubt.
const REMEDY: &str = "if it is no entrant, remove it or begin it with `# `; \
                      if it is one, name its fighter in a `fighter` column";

/// Takes those rows out of `table`, whose names are in the column `names`. Returns a sentence that
/// lists them, if there were any.
pub(super) fn strip(table: &mut Table, names: usize) -> Result<Option<String>, Diagnostics> {
    let rows = std::mem::take(&mut table.rows);
    let last_filled = rows.iter().rposition(|row| !is_bare(row, names));
    let mut reader =
        Reader { header: &table.header, names, entrants: Vec::new(), section_start: 0 };
    let mut left_out = Vec::new();
    let mut errors = Diagnostics::default();
    for (at, row) in rows.into_iter().enumerate() {
        let position = match last_filled {
            None => Position::AmongBareRows,
            Some(last) if at < last => Position::Body,
            Some(_) => Position::Foot,
        };
        match reader.kind_of(&row, position) {
            Ok(RowKind::Entrant) => reader.entrants.push(row),
            Ok(RowKind::Summary) => left_out.push(row),
            Ok(RowKind::Title) => {
                reader.section_start = reader.entrants.len();
                left_out.push(row);
            }
            Err(error) => errors.push(error.at(row.place_of(names))),
        }
    }
    table.rows = reader.entrants;
    errors.or(sentence_on(&left_out, names))
}

enum RowKind {
    Entrant,
    /// Figures of the rows above it, or a footnote.
    Summary,
    /// It begins a section: a title, or the header again.
    Title,
}

/// Where a row stands to the last row that has more than a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    /// Above it.
    Body,
    /// It is that row, or is below it.
    Foot,
    /// There is none, since the roster is a list of names.
    AmongBareRows,
}

struct Reader<'a> {
    header: &'a Row,
    names: usize,
    /// Those above the row that is being read.
    entrants: Vec<Row>,
    /// How many of them are in earlier sections.
    section_start: usize,
}

impl Reader<'_> {
    fn kind_of(&self, row: &Row, position: Position) -> Result<RowKind, Diagnostic> {
        let name = row.cell(self.names);
        if self.is_header(row)? {
            Ok(RowKind::Title)
        } else if is_bare(row, self.names) {
            kind_of_bare_row(name, position)
        } else if self.other_cells(row).all(|(_, cell)| is_figure(cell)) {
            self.kind_of_figures(row, position)
        } else {
            Ok(RowKind::Entrant)
        }
    }

    /// Whether the row repeats the header. One with other columns is an error.
    fn is_header(&self, row: &Row) -> Result<bool, Diagnostic> {
        let titles = || self.header.cells.iter().map(|title| Table::key(title));
        if titles().enumerate().all(|(at, title)| Table::key(row.cell(at)) == title) {
            return Ok(true);
        }
        let is_title = |cell: &str| !cell.is_empty() && titles().any(|it| it == Table::key(cell));
        let has_name_title = row.cells.iter().any(|cell| Table::key(cell) == "name");
        if has_name_title && is_title(row.cell(self.names)) {
            let error = Diagnostic::new("this row begins a second table, with other columns");
            return Err(error.help("give every row the columns of the first header"));
        }
        Ok(false)
    }

    /// A row of numbers is a summary if its name says so, and its numbers bear that out.
    fn kind_of_figures(&self, row: &Row, position: Position) -> Result<RowKind, Diagnostic> {
        let name = row.cell(self.names);
        let words = words_of(name);
        let is_any = |list: &[&str], word: &String| list.contains(&word.as_str());
        if !words.iter().any(|word| is_any(&SUMS, word) || is_any(&STATISTICS, word)) {
            return Ok(RowKind::Entrant);
        }
        let section = &self.entrants[self.section_start..];
        if self.sums_up(row, &self.entrants) || self.sums_up(row, section) {
            return Ok(RowKind::Summary);
        }
        let is_doubtful = match &Vec::from_iter(words.iter().map(String::as_str))[..] {
            [.., last] if SUMS.contains(last) => true,
            ["max" | "min" | "count"] => false,
            [only] => STATISTICS.contains(only) && position == Position::Foot,
            _ => false,
        };
        if is_doubtful {
            let message = format!(
                "`{name}` may be a summary of other rows, though its numbers are not theirs"
            );
            return Err(Diagnostic::new(message).help(REMEDY));
        }
        Ok(RowKind::Entrant)
    }

    /// Whether each number of `row` is the figure of its column in `rows` that its name promises.
    fn sums_up(&self, row: &Row, rows: &[Row]) -> bool {
        let words = words_of(row.cell(self.names));
        let mut numbers =
            self.other_cells(row).filter_map(|(at, cell)| Some((at, number(cell)?))).peekable();
        let has_numbers = numbers.peek().is_some();
        let is_borne_out = |(column, given): (usize, f64)| {
            let column = Vec::from_iter(rows.iter().filter_map(|it| number(it.cell(column))));
            let mut figures = words.iter().filter_map(|word| figure(word, &column));
            // A spreadsheet saves a figure as it is shown, which may be rounded.
            figures.any(|figure| (figure - given).abs() <= 0.5)
        };
        let is_sum = words.iter().any(|word| SUMS.contains(&word.as_str()));
        has_numbers && rows.len() >= if is_sum { 1 } else { 2 } && numbers.all(is_borne_out)
    }

    /// The filled cells beside the name, each with its column.
    fn other_cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = (usize, &'r str)> {
        let cells = row.cells.iter().map(String::as_str).enumerate();
        cells.filter(|(at, cell)| *at != self.names && !cell.is_empty())
    }
}

/// A row with only a name is an entrant that sets nothing, unless it could be a title or a note.
fn kind_of_bare_row(name: &str, position: Position) -> Result<RowKind, Diagnostic> {
    let words = words_of(name);
    let is_label = |word: &str| word.len() <= 2 || word.chars().all(|it| "ivx".contains(it));
    let is_section =
        matches!(&words[..], [kind, label] if SECTIONS.contains(&kind.as_str()) && is_label(label));
    let is_decorated = name.ends_with(':')
        || ["--", "==", "**"].iter().any(|it| name.starts_with(it) && name.ends_with(it));
    let is_sum = matches!(&words[..], [only] if SUMS.contains(&only.as_str()));
    let is_prose = name.contains(": ") || words.len() > 3;
    let doubt = match position {
        _ if is_section || is_decorated => return Ok(RowKind::Title),
        _ if is_sum => return Ok(RowKind::Summary),
        Position::Body => "the title of a section",
        Position::Foot if is_prose => "a footnote",
        _ => return Ok(RowKind::Entrant),
    };
    Err(Diagnostic::new(format!("`{name}` has nothing but a name, so it may be {doubt}"))
        .help(REMEDY))
}

fn is_bare(row: &Row, names: usize) -> bool {
    row.cells.iter().enumerate().all(|(at, cell)| at == names || cell.is_empty())
}

fn words_of(name: &str) -> Vec<String> {
    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether a summary could have this cell: a number, a dash, a formula or a formula's error.
fn is_figure(cell: &str) -> bool {
    number(cell).is_some() || cell.starts_with(['=', '#']) || !cell.contains(char::is_alphanumeric)
}

/// The number in a cell, without its unit.
fn number(cell: &str) -> Option<f64> {
    let digits = cell.trim_end_matches(|it: char| !it.is_ascii_digit());
    let plain = ungrouped(digits).unwrap_or_else(|| digits.replace(',', "."));
    plain.parse().ok()
}

/// The figure that `word` names, of a column with these numbers.
fn figure(word: &str, column: &[f64]) -> Option<f64> {
    let mut sorted = column.to_vec();
    sorted.sort_by(f64::total_cmp);
    let count = sorted.len();
    let sum: f64 = sorted.iter().sum();
    match word {
        "min" | "minimum" => sorted.first().copied(),
        "max" | "maximum" => sorted.last().copied(),
        "median" => Some((sorted.get(count / 2)? + sorted[(count - 1) / 2]) / 2.0),
        "count" => Some(count as f64),
        _ if SUMS.contains(&word) => Some(sum),
        _ if STATISTICS.contains(&word) => Some(sum / count as f64),
        _ => None,
    }
}

fn sentence_on(left_out: &[Row], names: usize) -> Option<String> {
    const NAMED: usize = 8;
    let name = |row: &Row| match &row.place {
        Some(place) => format!("`{}` (line {})", row.cell(names), place.line),
        None => format!("`{}`", row.cell(names)),
    };
    let mut listed = Vec::from_iter(left_out.iter().take(NAMED).map(name));
    if left_out.len() > NAMED {
        listed.push(format!("and {} more", left_out.len() - NAMED));
    }
    let list = listed.join(", ");
    (!list.is_empty())
        .then(|| format!("These rows are totals, titles or headers, and do not fight: {list}."))
}
