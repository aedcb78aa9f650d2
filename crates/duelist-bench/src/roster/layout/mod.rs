//! Tells a roster's entrants from the rows that only lay the sheet out: totals, section titles,
//! repeated headers and footnotes.
//!
//! A row that is plainly one of those is left out. One that could as well be an entrant is an error.

mod figures;

use duelist_lang::{Diagnostic, Diagnostics, Row, Table};

pub use figures::ungrouped;
use figures::{Columns, Figure, number};

/// What comes before a letter or a number in the title of a section, as in `Group A`.
const SECTIONS: [&str; 10] = [
    "group", "pool", "division", "tier", "class", "league", "block", "section", "round", "bracket",
];

/// Takes those rows out of `table`, whose names are in the column `names`. Returns a sentence that
/// lists them, if there were any.
pub(super) fn strip(table: &mut Table, names: usize) -> Result<Option<String>, Diagnostics> {
    let mut reader = Reader::new(table, names);
    let kinds = (0..table.rows.len())
        .map(|at| reader.read(at).map_err(|error| error.at(table.rows[at].place_of(names)).into()));
    let kinds = crate::all(kinds)?;
    let mut left_out = Vec::new();
    for (row, kind) in std::mem::take(&mut table.rows).into_iter().zip(kinds) {
        if kind == RowKind::Entrant { table.rows.push(row) } else { left_out.push(row) }
    }
    Ok(sentence_on(&left_out, names))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowKind {
    Entrant,
    /// Figures of the rows above it.
    Summary,
    /// It begins a section: a title, or the header again.
    Title,
}

/// Goes down a table, a row at a time.
struct Reader<'a> {
    table: &'a Table,
    names: usize,
    fighters: Option<usize>,
    /// The last row that has more than a name. A roster that is only a list of names has none.
    last_filled: Option<usize>,
    previous: RowKind,
    /// The entrants so far: all of them, those since the last title, and those since the last summary.
    all: Columns,
    section: Columns,
    group: Columns,
}

impl<'a> Reader<'a> {
    fn new(table: &'a Table, names: usize) -> Reader<'a> {
        Reader {
            table,
            names,
            fighters: table.column("fighter"),
            last_filled: table.rows.iter().rposition(|row| other_cells(row, names).count() > 0),
            previous: RowKind::Title,
            all: Columns::default(),
            section: Columns::default(),
            group: Columns::default(),
        }
    }

    fn read(&mut self, at: usize) -> Result<RowKind, Diagnostic> {
        let kind = self.kind_of(at)?;
        if kind == RowKind::Title {
            self.section = Columns::default();
        } else if kind == RowKind::Entrant {
            if self.previous != RowKind::Entrant {
                self.group = Columns::default();
            }
            let numbers = self.numbers(&self.table.rows[at]);
            for columns in [&mut self.all, &mut self.section, &mut self.group] {
                columns.add(&numbers);
            }
        }
        self.previous = kind;
        Ok(kind)
    }

    fn kind_of(&self, at: usize) -> Result<RowKind, Diagnostic> {
        let row = &self.table.rows[at];
        let name = row.cell(self.names);
        let others = Vec::from_iter(other_cells(row, self.names).map(|(_, cell)| cell));
        if self.is_header(row)? {
            Ok(RowKind::Title)
        } else if self.fighters.is_some_and(|column| !row.cell(column).is_empty()) {
            Ok(RowKind::Entrant)
        } else if others.is_empty() {
            self.kind_of_bare_row(at, name)
        } else if others.iter().all(|cell| is_figure(cell) || is_sum_word(cell)) {
            self.kind_of_figures(at)
        } else if is_title(name) && self.numbers(row).is_empty() && self.has_gaps(row) {
            Err(doubt(name, "the title of a section"))
        } else {
            Ok(RowKind::Entrant)
        }
    }

    /// Whether the row repeats the header. One with other columns is an error.
    fn is_header(&self, row: &Row) -> Result<bool, Diagnostic> {
        if !row.cells.iter().any(|cell| cell.eq_ignore_ascii_case("name")) {
            return Ok(false);
        }
        let titles = || self.table.header.cells.iter().map(|title| Table::key(title));
        if titles().enumerate().all(|(at, title)| Table::key(row.cell(at)) == title) {
            return Ok(true);
        }
        if titles().any(|title| title == Table::key(row.cell(self.names))) {
            let error = Diagnostic::new("this row begins a second table, with other columns");
            return Err(error.help("give every row the columns of the first header"));
        }
        Ok(false)
    }

    /// A row with only a name is an entrant that sets nothing, unless it could be a title or a note.
    fn kind_of_bare_row(&self, at: usize, name: &str) -> Result<RowKind, Diagnostic> {
        let is_prose = name.contains(": ") || words_of(name).len() > 3;
        match self.last_filled {
            _ if is_sum_word(name) => Ok(RowKind::Summary),
            _ if is_title(name) => Ok(RowKind::Title),
            Some(last) if at < last => Err(doubt(name, "the title of a section")),
            Some(_) if is_prose => Err(doubt(name, "a footnote")),
            _ => Ok(RowKind::Entrant),
        }
    }

    /// A row of numbers is a summary if its name says so, and its numbers bear that out.
    fn kind_of_figures(&self, at: usize) -> Result<RowKind, Diagnostic> {
        let row = &self.table.rows[at];
        let name = row.cell(self.names);
        let numbers = self.numbers(row);
        let above = [&self.all, &self.section, &self.group];
        let in_doubt = || Err(doubt(name, "a summary of other rows"));
        let Some(figure) = self.figure_of(row) else {
            let is_sum = above.iter().any(|columns| columns.plainly_add_up_to(&numbers));
            return if is_sum { in_doubt() } else { Ok(RowKind::Entrant) };
        };

        let agrees = above.iter().any(|columns| columns.give(figure, &numbers));
        let follows_summary = self.previous == RowKind::Summary;
        let is_last = Some(at) == self.last_filled;
        // `Total Terror` and `Mean Machine` are names. `Red total` and `Average` hardly are.
        let words = words_of(name);
        let ends_in_figure = words.last().is_some_and(|word| Figure::named(word).is_some());
        let is_plain = ends_in_figure && (words.len() == 1 || figure == Figure::Sum);
        match figure {
            Figure::Sum | Figure::Mean if agrees => Ok(RowKind::Summary),
            Figure::Sum if is_plain || row.cells.iter().any(|cell| is_sum_word(cell)) => in_doubt(),
            Figure::Mean if is_plain && (is_last || follows_summary) => in_doubt(),
            Figure::Mean if is_plain && at == 0 && self.below(at).give(figure, &numbers) => {
                in_doubt()
            }
            // `Max` is a common name, and is often the best at something.
            Figure::Least | Figure::Most | Figure::Count if agrees => {
                let next = self.table.rows.get(at + 1);
                if follows_summary || next.is_some_and(|next| self.figure_of(next).is_some()) {
                    Ok(RowKind::Summary)
                } else if is_last && numbers.len() > 1 {
                    in_doubt()
                } else {
                    Ok(RowKind::Entrant)
                }
            }
            Figure::Other if follows_summary => Ok(RowKind::Summary),
            Figure::Other if is_plain && is_last => in_doubt(),
            _ => Ok(RowKind::Entrant),
        }
    }

    /// The figure that a row's name promises. A `Total` may stand in another column too.
    fn figure_of(&self, row: &Row) -> Option<Figure> {
        let in_name = words_of(row.cell(self.names)).iter().rev().find_map(|it| Figure::named(it));
        in_name.or_else(|| row.cells.iter().any(|cell| is_sum_word(cell)).then_some(Figure::Sum))
    }

    fn below(&self, at: usize) -> Columns {
        let mut columns = Columns::default();
        self.table.rows[at + 1..].iter().for_each(|row| columns.add(&self.numbers(row)));
        columns
    }

    fn numbers(&self, row: &Row) -> Vec<(usize, f64)> {
        other_cells(row, self.names).filter_map(|(at, cell)| Some((at, number(cell)?))).collect()
    }

    /// Whether the row leaves a column with a title empty.
    fn has_gaps(&self, row: &Row) -> bool {
        let mut titles = self.table.header.cells.iter().enumerate();
        titles.any(|(at, title)| !title.is_empty() && row.cell(at).is_empty())
    }
}

fn doubt(name: &str, what: &str) -> Diagnostic {
    Diagnostic::new(format!("`{name}` may be an entrant, or {what}")).help(
        "if it is no entrant, remove it or begin it with `# `; \
         if it is one, name its fighter in a `fighter` column",
    )
}

/// The filled cells beside the name, each with its column.
fn other_cells(row: &Row, names: usize) -> impl Iterator<Item = (usize, &str)> {
    let cells = row.cells.iter().map(String::as_str).enumerate();
    cells.filter(move |(at, cell)| *at != names && !cell.is_empty())
}

fn words_of(name: &str) -> Vec<String> {
    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// `Total`, `Sum:` and the like.
fn is_sum_word(cell: &str) -> bool {
    matches!(&words_of(cell)[..], [only] if Figure::named(only) == Some(Figure::Sum))
}

/// `Group A`, `Tier II`, `Veterans:` or `--- Rookies ---`.
fn is_title(name: &str) -> bool {
    let is_label = |word: &str| word.len() <= 2 || word.chars().all(|it| "ivx".contains(it));
    let is_numbered = match &words_of(name)[..] {
        [kind, label] => SECTIONS.contains(&kind.as_str()) && is_label(label),
        _ => false,
    };
    let is_ruled = ["--", "==", "**"].iter().any(|it| name.starts_with(it) && name.ends_with(it));
    is_numbered || is_ruled || name.ends_with(':')
}

/// Whether a summary could have this cell: a number, a dash, a formula or a formula's error.
fn is_figure(cell: &str) -> bool {
    number(cell).is_some() || cell.starts_with(['=', '#']) || !cell.contains(char::is_alphanumeric)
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
