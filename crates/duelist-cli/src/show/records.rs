//! Rows for a spreadsheet.

use super::plain;

/// A CSV file in the making. No cell of it is run as a formula.
pub(crate) struct Records(csv::Writer<Vec<u8>>);

impl Records {
    pub(crate) fn new(titles: impl IntoIterator<Item = impl AsRef<str>>) -> Records {
        let mut records = Records(csv::Writer::from_writer(Vec::new()));
        records.row(titles);
        records
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let cells = cells.into_iter().map(|cell| inert(cell.as_ref()));
        self.0.write_record(cells).expect("every row has a cell for each title");
    }

    pub(crate) fn finish(self) -> String {
        String::from_utf8_lossy(&self.0.into_inner().unwrap_or_default()).into()
    }
}

/// Text that a spreadsheet will not run as a formula.
fn inert(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    format!("{}{}", if is_formula { "'" } else { "" }, plain(text))
}
