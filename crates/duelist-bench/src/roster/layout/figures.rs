//! The figures that a spreadsheet gives of a column, and what people call them.

use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Figure {
    Sum,
    Mean,
    Least,
    Most,
    Count,
    /// One that is not worked out here, such as a standard deviation.
    Other,
}

/// In English, and in a few of the languages of spreadsheets' menus.
const NAMES: [(Figure, &str); 6] = [
    (
        Figure::Sum,
        "total totals subtotal sum totale summe gesamt ergebnis somme 合計 小計 集計 合计 总计",
    ),
    (Figure::Mean, "average averages avg mean durchschnitt mittelwert moyenne promedio 平均"),
    (Figure::Least, "min minimum"),
    (Figure::Most, "max maximum"),
    (Figure::Count, "count"),
    (Figure::Other, "median mode range spread variance deviation std stdev stddev sd"),
];

impl Figure {
    /// The figure that a word in lower case names.
    pub(super) fn named(word: &str) -> Option<Figure> {
        let found = NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name == word));
        found.map(|(figure, _)| *figure)
    }
}

/// The number in a cell, without its unit.
pub(super) fn number(cell: &str) -> Option<f64> {
    let digits = cell.trim_end_matches(|it: char| !it.is_ascii_digit());
    let plain = ungrouped(digits).unwrap_or_else(|| digits.replace(',', "."));
    plain.parse().ok()
}

/// Each number of a row, with its column.
pub(super) type Numbers = [(usize, f64)];

/// The running figures of some rows, by column.
#[derive(Default)]
pub(super) struct Columns(HashMap<usize, Column>);

struct Column {
    count: f64,
    sum: f64,
    least: f64,
    most: f64,
}

impl Columns {
    pub(super) fn add(&mut self, numbers: &Numbers) {
        for &(at, number) in numbers {
            let empty = Column { count: 0.0, sum: 0.0, least: number, most: number };
            let column = self.0.entry(at).or_insert(empty);
            column.count += 1.0;
            column.sum += number;
            column.least = column.least.min(number);
            column.most = column.most.max(number);
        }
    }

    /// Whether each of `numbers` is this figure of its column. Only a sum can be of a single row.
    pub(super) fn give(&self, figure: Figure, numbers: &Numbers) -> bool {
        let agrees = |(at, given): &(usize, f64)| {
            let column = self.0.get(at).filter(|it| it.count > 1.0 || figure == Figure::Sum);
            // A spreadsheet saves a figure as it is shown, which may be rounded.
            column.and_then(|it| it.figure(figure)).is_some_and(|own| (own - given).abs() <= 0.5)
        };
        !numbers.is_empty() && numbers.iter().all(agrees)
    }

    /// Whether `numbers` are the sums of their columns, and hardly by chance. Stats that go 1000, 2000,
    /// 3000 are so by chance.
    pub(super) fn plainly_add_up_to(&self, numbers: &Numbers) -> bool {
        let is_uneven = |(at, _): &(usize, f64)| {
            self.0.get(at).is_some_and(|it| it.most != it.least && it.most != 2.0 * it.least)
        };
        numbers.len() > 1 && self.give(Figure::Sum, numbers) && numbers.iter().any(is_uneven)
    }
}

impl Column {
    fn figure(&self, figure: Figure) -> Option<f64> {
        match figure {
            Figure::Sum => Some(self.sum),
            Figure::Mean => Some(self.sum / self.count),
            Figure::Least => Some(self.least),
            Figure::Most => Some(self.most),
            Figure::Count => Some(self.count),
            Figure::Other => None,
        }
    }
}

/// `5,000`, `5.000` or `5 000` without its mark. It is for a number that must be whole.
pub fn ungrouped(cell: &str) -> Option<String> {
    let (thousands, rest) = cell.split_once([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}'])?;
    let digits = format!("{thousands}{rest}");
    let is_grouped = matches!(thousands.len(), 1 | 2) && rest.len() == 3 && !cell.starts_with('0');
    (is_grouped && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}
