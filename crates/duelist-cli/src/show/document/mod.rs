//! A result that is described once, and shown in a terminal or as a page.

mod axes;
mod heat_map;
mod page;
mod plot;

use std::fmt;

pub(crate) use axes::Scale;
pub(crate) use heat_map::{HeatMap, Patch};
pub(crate) use page::is_page;
pub(crate) use plot::{Dot, Plot, Series};

use super::{Grid, notes, plain, title};

/// Every text in it is taken as plain text. [`fmt::Display`] gives the terminal's form.
pub(crate) struct Document {
    title: String,
    subtitle: String,
    parts: Vec<Part>,
}

enum Part {
    Paragraph(String),
    Caption(String),
    Code(String),
    Grid(Grid),
    HeatMap(HeatMap),
    Plot(Plot),
    Notes(Vec<String>),
}

impl Document {
    pub(crate) fn new(title: String, subtitle: String) -> Document {
        Document { title, subtitle, parts: Vec::new() }
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) -> &mut Document {
        self.add(Part::Paragraph(text.into()))
    }

    /// A remark on the part before it.
    pub(crate) fn caption(&mut self, text: impl Into<String>) -> &mut Document {
        self.add(Part::Caption(text.into()))
    }

    /// Lines whose layout matters, such as a command or a brain. Any styling is dropped.
    pub(crate) fn code(&mut self, text: &str) -> &mut Document {
        let text = anstream::adapter::strip_str(text.trim_matches('\n')).to_string();
        if text.is_empty() { self } else { self.add(Part::Code(text)) }
    }

    /// One with no rows is left out.
    pub(crate) fn grid(&mut self, grid: Grid) -> &mut Document {
        if grid.rows.is_empty() { self } else { self.add(Part::Grid(grid)) }
    }

    pub(crate) fn heat_map(&mut self, map: HeatMap) -> &mut Document {
        self.add(Part::HeatMap(map))
    }

    /// Only a page shows it.
    pub(crate) fn plot(&mut self, plot: Plot) -> &mut Document {
        self.add(Part::Plot(plot))
    }

    /// Closing remarks.
    pub(crate) fn notes(&mut self, notes: Vec<String>) -> &mut Document {
        if notes.is_empty() { self } else { self.add(Part::Notes(notes)) }
    }

    fn add(&mut self, part: Part) -> &mut Document {
        self.parts.push(part);
        self
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = |text: &str| text.lines().map(|line| plain(line) + "\n").collect::<String>();
        write!(f, "{}\n{}", title(&self.title), lines(&self.subtitle))?;
        self.parts.iter().try_for_each(|part| match part {
            Part::Paragraph(text) | Part::Code(text) => write!(f, "\n{}", lines(text)),
            Part::Caption(text) => f.write_str(&lines(text)),
            Part::Grid(grid) => f.write_str(&grid.paragraph()),
            Part::HeatMap(map) => f.write_str(&map.text()),
            Part::Plot(_) => Ok(()),
            Part::Notes(remarks) => writeln!(f, "{}", notes(remarks)),
        })
    }
}
