//! Rates along a row of steps, as lines with their intervals.

use maud::{Markup, html};

use crate::show::percent;

const SIZE: [f64; 2] = [1000.0, 380.0];
const LEFT: f64 = 56.0;
const RIGHT: f64 = SIZE[0] - 24.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = SIZE[1] - 56.0;

/// How many steps are labelled at most.
const LABELS: usize = 12;
/// How many colours the style sheet has.
const COLOURS: usize = 6;

pub(crate) struct Plot {
    pub title: String,
    /// What the steps are.
    pub across: String,
    /// They are evenly spaced.
    pub steps: Vec<String>,
    pub series: Vec<Series>,
    /// A rate to mark with a dashed line.
    pub aim: Option<f64>,
}

pub(crate) struct Series {
    /// Left out of the legend if it is empty.
    pub name: String,
    /// One for each step, from the first.
    pub dots: Vec<Dot>,
}

#[derive(Clone, Copy)]
pub(crate) struct Dot {
    pub rate: f64,
    pub interval: [f64; 2],
}

impl Plot {
    pub(super) fn html(&self) -> Markup {
        let (tenths, every) = (self.tenths(), self.steps.len().div_ceil(LABELS).max(1));
        let (low, high) = (f64::from(*tenths.start()) / 10.0, f64::from(*tenths.end()) / 10.0);
        let y = |rate: f64| (BOTTOM - (rate - low) / (high - low) * (BOTTOM - TOP)).round();
        let x = |at: usize| {
            (LEFT + (at as f64 + 0.5) / self.steps.len() as f64 * (RIGHT - LEFT)).round()
        };
        let path = |dots: &[Dot], of: fn(&Dot) -> f64| -> Vec<String> {
            dots.iter().enumerate().map(|(at, dot)| format!("{},{} ", x(at), y(of(dot)))).collect()
        };
        let colour = |nth: usize| format!("color:var(--s{})", nth % COLOURS);
        html! {
            figure {
                figcaption { (self.title) small { "bands are 95% intervals" } }
                div.legend { @for (nth, series) in self.series.iter().enumerate() {
                    @if !series.name.is_empty() { span { b style=(colour(nth)) { "● " } (series.name) } }
                } }
                svg viewBox={ "0 0 " (SIZE[0]) " " (SIZE[1]) } role="img" aria-label=(self.title) {
                    @for tenth in tenths {
                        @let level = y(f64::from(tenth) / 10.0);
                        line.rule x1=(LEFT) x2=(RIGHT) y1=(level) y2=(level) {}
                        text x=(LEFT - 8.0) y=(level + 4.0) text-anchor="end" { (10 * tenth) "%" }
                    }
                    @for (at, step) in self.steps.iter().enumerate().step_by(every) {
                        text x=(x(at)) y=(BOTTOM + 22.0) text-anchor="middle" { (step) }
                    }
                    text x=((LEFT + RIGHT) / 2.0) y=(BOTTOM + 46.0) text-anchor="middle" { (self.across) }
                    @if let Some(aim) = self.aim { line.aim x1=(LEFT) x2=(RIGHT) y1=(y(aim)) y2=(y(aim)) {} }
                    @for (nth, Series { dots, .. }) in self.series.iter().enumerate() { g style=(colour(nth)) {
                        @let below = path(dots, |dot| dot.interval[0]).into_iter().rev();
                        polygon points=(path(dots, |dot| dot.interval[1]).into_iter().chain(below).collect::<String>()) {}
                        polyline points=(path(dots, |dot| dot.rate).concat()) {}
                        @for (at, (dot, step)) in dots.iter().zip(&self.steps).enumerate() {
                            circle cx=(x(at)) cy=(y(dot.rate)) r="3.5" { title { (step) ": " (percent(dot.rate)) } }
                        }
                    } }
                }
            }
        }
    }

    /// The tenths that take in every interval, and the aim.
    fn tenths(&self) -> std::ops::RangeInclusive<u8> {
        let dots = self.series.iter().flat_map(|series| &series.dots);
        let rates = dots.flat_map(|dot| dot.interval).chain(self.aim);
        let (low, high) = rates.fold((0.99, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        let first = (10.0 * low).floor() as u8;
        first..=((10.0 * high).ceil() as u8).max(first + 1)
    }
}
