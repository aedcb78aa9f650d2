//! Rates in rows and columns.

use maud::{Markup, html};

use crate::show::{Grid, percent, plain, title};

/// A longer heading is numbered in a terminal, and turned upright on a page.
const MAX_HEADING: usize = 6;

pub(crate) struct HeatMap {
    pub title: String,
    /// What the rows and the columns are, above the rows' headings.
    pub corner: String,
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<Option<Patch>>)>,
}

pub(crate) struct Patch {
    /// From 0 to 1. A half has no colour.
    pub rate: f64,
    /// Shown when the pointer rests on it.
    pub detail: String,
}

impl Patch {
    fn label(&self) -> String {
        format!("{:.0}", 100.0 * self.rate)
    }
}

impl HeatMap {
    /// More columns than this make lines too long for a terminal.
    pub(crate) const MAX_TEXT_COLUMNS: usize = 20;

    fn has_long_headings(&self) -> bool {
        self.columns.iter().any(|heading| heading.chars().count() > MAX_HEADING)
    }

    pub(super) fn text(&self) -> String {
        if self.columns.len() > HeatMap::MAX_TEXT_COLUMNS {
            return format!("\n{}: too wide to print; see --html or --csv.\n", plain(&self.title));
        }
        // Where the columns are the rows again, numbers can stand for their names.
        let is_square = self.columns.iter().eq(self.rows.iter().map(|(heading, _)| heading));
        let is_numbered = is_square && self.has_long_headings();
        let headings = (1..).zip(&self.columns).map(|(number, heading)| match is_numbered {
            true => format!(">{number}"),
            false => format!(">{heading}"),
        });
        let mut grid = Grid::new([self.corner.clone()].into_iter().chain(headings));
        for (number, (heading, patches)) in (1..).zip(&self.rows) {
            let heading =
                if is_numbered { format!("{number:>2} {heading}") } else { heading.clone() };
            let labels =
                patches.iter().map(|patch| patch.as_ref().map_or("-".into(), Patch::label));
            grid.row([heading].into_iter().chain(labels));
        }
        format!("\n{}\n{grid}", title(&format!("{}, in percent", self.title)))
    }

    /// How far from a half its rates go, in whole tenths.
    pub(super) fn reach(&self) -> f64 {
        let patches = self.rows.iter().flat_map(|(_, patches)| patches).flatten();
        patches.map(|patch| (10.0 * (patch.rate - 0.5).abs()).ceil()).fold(1.0, f64::max) / 10.0
    }

    /// A rate that is `reach` from a half has the strongest colour.
    pub(super) fn html(&self, reach: f64) -> Markup {
        let [low, high] = [0.5 - reach, 0.5 + reach].map(|rate| format!("{:.0}%", 100.0 * rate));
        let cell = |patch: &Patch| {
            let tone = patch.rate - 0.5;
            let by = (patch.rate - 0.5).abs() / reach;
            html! {
                td class=(if tone < 0.0 { "low" } else { "high" }) style={ "--by:" (percent(by)) }
                    title=(patch.detail) { (patch.label()) }
            }
        };
        html! {
            figure {
                figcaption { (self.title) small { "in percent" } }
                table.heat.turned[self.has_long_headings()] {
                    thead { tr {
                        th { (self.corner) }
                        @for heading in &self.columns { th { span { (heading) } } }
                    } }
                    @for (heading, patches) in &self.rows { tr {
                        th { (heading) }
                        @for patch in patches { (patch.as_ref().map_or(html! { td {} }, cell)) }
                    } }
                }
                div.key { (low) i {} (high) }
            }
        }
    }
}
