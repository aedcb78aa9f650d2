//! Rows for a spreadsheet.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use duelist::sim::Score;
use tempfile::SpooledTempFile;

use super::plain;

/// The title of the last column in the file of a job that was interrupted. Its cells are all `true`.
const PARTIAL: &str = "partial";

/// Rows beyond this many bytes wait in a temporary file. The largest roster's come to gigabytes.
const BYTES_IN_MEMORY: usize = 16 << 20;

/// A CSV file in the making. No cell of it is run as a formula, and none has a line break.
pub(crate) struct Records {
    /// The rows so far, or the first failure to keep one.
    rows: io::Result<csv::Writer<SpooledTempFile>>,
    is_ascii: bool,
}

impl Records {
    pub(crate) fn new(titles: impl IntoIterator<Item = impl AsRef<str>>) -> Records {
        let rows = csv::Writer::from_writer(SpooledTempFile::new(BYTES_IN_MEMORY));
        let mut records = Records { rows: Ok(rows), is_ascii: true };
        records.row(titles);
        records
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let cells = cells.into_iter().map(|cell| inert(cell.as_ref()));
        let cells = cells.inspect(|cell| self.is_ascii &= cell.is_ascii());
        if let Ok(rows) = &mut self.rows
            && let Err(error) = rows.write_record(cells)
        {
            self.rows = Err(error.into());
        }
    }

    pub(crate) fn into_text(self) -> io::Result<String> {
        io::read_to_string(self.into_reader()?)
    }

    pub(crate) fn write_file(self, file: impl Write, is_partial: bool) -> io::Result<()> {
        let mut file = BufWriter::new(file);
        // Excel takes a CSV file for UTF-8 only if it begins with a byte order mark.
        if !self.is_ascii {
            write!(file, "\u{feff}")?;
        }
        for (at, line) in self.into_reader()?.lines().enumerate() {
            match (is_partial, at) {
                (false, _) => writeln!(file, "{}", line?)?,
                (true, 0) => writeln!(file, "{},{PARTIAL}", line?)?,
                (true, _) => writeln!(file, "{},true", line?)?,
            }
        }
        file.flush()
    }

    /// The titles that were given to [`Records::new`], from the beginning of its file.
    pub(crate) fn titles_in(head: &str) -> Vec<String> {
        let header = csv::Reader::from_reader(head.as_bytes()).headers().cloned();
        let mut titles = Vec::from_iter(header.unwrap_or_default().iter().map(String::from));
        titles.pop_if(|last| last == PARTIAL);
        titles
    }

    fn into_reader(self) -> io::Result<impl BufRead> {
        let mut rows = self.rows?.into_inner().map_err(|error| error.into_error())?;
        rows.rewind()?;
        Ok(BufReader::new(rows))
    }
}

/// The fights, wins, draws and losses, and the win rate with the ends of its interval.
pub(super) fn score_cells(score: &Score) -> Vec<String> {
    let counts = [score.fights(), score.wins, score.draws, score.losses];
    let [low, high] = score.ci95();
    let rates = [score.win_rate(), low, high];
    counts.iter().map(u64::to_string).chain(rates.iter().map(f64::to_string)).collect()
}

/// Text that a spreadsheet will not run as a formula.
fn inert(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    format!("{}{}", if is_formula { "'" } else { "" }, plain(text))
}
