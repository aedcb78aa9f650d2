//! A document as one HTML file, which runs no script and loads nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Document, Part};
use crate::show::{Grid, grid::Bar, percent, plain};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// Whether a file that begins so was written by [`Document::html`].
pub(crate) fn is_page(head: &str) -> bool {
    head.starts_with(r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">"#)
        && head.contains(&format!(r#"content="{POLICY}"><title>"#))
}

impl Document {
    /// A page that `is_partial` says so in its title, and before anything else.
    pub(crate) fn html(&self, is_partial: bool) -> String {
        let reach = self.reach();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { @if is_partial { "Partial: " } (plain(&self.title)) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    @if is_partial {
                        p.partial { strong { "Partial results." } " The job was interrupted before it had finished." }
                    }
                    header { h1 { (plain(&self.title)) } p { (self.subtitle) } }
                    main { @for part in &self.parts { (part.html(reach)) } }
                }
            }
        };
        page.into_string()
    }

    /// One for all of its heat maps, so that a colour means the same in each.
    fn reach(&self) -> f64 {
        let own = |part: &Part| if let Part::HeatMap(map) = part { map.reach() } else { 0.0 };
        self.parts.iter().map(own).fold(0.0, f64::max)
    }
}

impl Part {
    fn html(&self, reach: f64) -> Markup {
        match self {
            Part::Paragraph(text) => html! { p { (prose(text)) } },
            Part::Caption(text) => html! { p.caption { (prose(text)) } },
            Part::Code(text) => html! { pre { (text) } },
            Part::Grid(grid) => table(grid),
            Part::HeatMap(map) => map.html(reach),
            Part::Plot(plot) => plot.html(),
            Part::Notes(notes) => {
                html! { footer { @for it in notes { p { (prose(it.trim())) } } } }
            }
        }
    }
}

/// Sets what is between backticks as code, unless one of them has no partner.
fn prose(text: &str) -> Markup {
    html! {
        @if text.matches('`').count() % 2 == 1 { (text) } @else {
            @for (at, piece) in text.split('`').enumerate() {
                @if at % 2 == 1 { code { (piece) } } @else { (piece) }
            }
        }
    }
}

fn table(grid: &Grid) -> Markup {
    let has_bars = grid.rows.iter().any(|(_, bar)| bar.is_some());
    html! {
        figure { table.grid {
            thead { tr {
                @for column in &grid.columns { th.right[column.is_right] { (column.title) } }
                @if has_bars { th {} }
            } }
            @for (cells, drawn) in &grid.rows { tr {
                @for (cell, column) in cells.iter().zip(&grid.columns) {
                    td.right[column.is_right] { (cell) }
                }
                @if let Some(drawn) = drawn { (bar(*drawn)) } @else if has_bars { td {} }
            } }
        } }
    }
}

fn bar(Bar { share, interval }: Bar) -> Markup {
    html! {
        td.bar { div {
            span style={ "width:" (percent(share)) } {}
            @if let Some([low, high]) = interval {
                i style={ "left:" (percent(low)) ";width:" (percent(high - low)) } {}
            }
        } }
    }
}
