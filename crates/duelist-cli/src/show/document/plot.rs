//! Figures along a row of steps, as lines with their intervals.

use maud::{Markup, html};

use super::axes::{Axes, LEFT, RIGHT, Scale};

/// A series is known by its shape as well as its colour. The style sheet has a colour for each.
const SHAPES: [&str; 6] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "m-3.6-3.6h7.2v7.2h-7.2z",
    "m0-5.2l5 8.6h-10z",
    "m0-5.4l5.4 5.4l-5.4 5.4l-5.4-5.4z",
    "m0 5.2l5-8.6h-10z",
    "m-1.6-5h3.2v3.4h3.4v3.2h-3.4v3.4h-3.2v-3.4h-3.4v-3.2h3.4z",
];

/// Along a line of more steps than this, marks would hide the line.
const MAX_MARKS: usize = 60;

/// How far apart the series stand at a step that is a name.
const SPACING: f64 = 7.0;

pub(crate) struct Plot {
    pub title: String,
    /// What the steps are.
    pub across: String,
    /// Rising numbers with one unit are drawn to scale. Names are spaced evenly, and not joined.
    pub steps: Vec<String>,
    pub scale: Scale,
    pub series: Vec<Series>,
    /// A figure to mark with a dashed line.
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
    pub value: f64,
    pub interval: [f64; 2],
}

impl Plot {
    /// More series than this cannot be told apart.
    pub(crate) const MAX_SERIES: usize = SHAPES.len();

    pub(super) fn html(&self) -> Markup {
        let dots = self.series.iter().flat_map(|series| &series.dots);
        let figures = dots.flat_map(|dot| dot.interval).chain(self.aim);
        let axes = Axes::new(&self.steps, self.scale, figures);
        html! {
            figure.plot {
                figcaption { (self.title) small { "with 95% intervals" } }
                (self.legend())
                svg viewBox=(axes.view_box()) role="img" aria-label=(self.title) {
                    (axes.html(&self.across))
                    @if let Some(y) = self.aim.map(|aim| axes.y(aim)) {
                        line.aim x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) {}
                    }
                    @for (nth, series) in self.series.iter().enumerate() {
                        g style=(colour(nth)) {
                            @if axes.is_to_scale() { (curve(&series.dots, &axes)) }
                            (self.marks(nth, &axes))
                        }
                    }
                }
            }
        }
    }

    fn legend(&self) -> Markup {
        let named = self.series.iter().enumerate().filter(|(_, series)| !series.name.is_empty());
        html! {
            div.legend {
                @for (nth, series) in named { span {
                    svg viewBox="-7 -7 14 14" style=(colour(nth)) { path d=(mark(nth, 0.0, 0.0)) {} }
                    (series.name)
                } }
                @if let Some(aim) = self.aim { span {
                    svg viewBox="0 -7 14 14" { line.aim x2="14" {} }
                    "target, " (self.scale.told(aim))
                } }
            }
        }
    }

    fn marks(&self, nth: usize, axes: &Axes<'_>) -> Markup {
        let middle = (self.series.len() - 1) as f64 / 2.0;
        let aside = if axes.is_to_scale() { 0.0 } else { SPACING * (nth as f64 - middle) };
        let every = if axes.is_to_scale() { self.steps.len().div_ceil(MAX_MARKS) } else { 1 };
        html! {
            @for (at, dot) in self.series[nth].dots.iter().enumerate().step_by(every) {
                @let (x, [low, high]) = (axes.x(at) + aside, dot.interval);
                @if !axes.is_to_scale() {
                    line.whisker x1=(x) x2=(x) y1=(axes.y(low)) y2=(axes.y(high)) {}
                }
                @let [value, low, high] = [dot.value, low, high].map(|it| self.scale.told(it));
                path d=(mark(nth, x, axes.y(dot.value))) {
                    title { (self.steps[at]) ": " (value) " (" (low) " to " (high) ")" }
                }
            }
        }
    }
}

/// A line through the dots, in the band of their intervals.
fn curve(dots: &[Dot], axes: &Axes<'_>) -> Markup {
    let points = |of: fn(&Dot) -> f64| {
        dots.iter().enumerate().map(move |(at, dot)| format!("{},{} ", axes.x(at), axes.y(of(dot))))
    };
    let band = points(|dot| dot.interval[1]).chain(points(|dot| dot.interval[0]).rev());
    html! {
        polygon points=(String::from_iter(band)) {}
        polyline points=(String::from_iter(points(|dot| dot.value))) {}
    }
}

fn colour(nth: usize) -> String {
    format!("color:var(--s{})", nth % SHAPES.len())
}

fn mark(nth: usize, x: f64, y: f64) -> String {
    format!("M{x} {y}{}", SHAPES[nth % SHAPES.len()])
}
