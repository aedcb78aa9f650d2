//! The report of a sweep that was asked for some measures.

use duelist::{
    balance::{Knob, Measure, Reading, Sweep},
    sim::Stop,
};

use super::{
    Document, Grid,
    document::{Plot, Series},
    readings::{self, dot, figure, plot},
    sweep::{averaged, family},
    wrapped,
};

/// Up to this many measures share one table, in which each has its interval.
const FEW: usize = 3;

/// The most measures side by side in a table without intervals.
const MAX_COLUMNS: usize = 8;

const MAX_ROWS: usize = 240;

pub(super) fn show(page: &mut Document, sweep: &Sweep, fighter: &str) {
    if sweep.measures.len() <= FEW {
        page.grid(with_intervals(sweep));
        for &measure in &sweep.measures {
            plots(page, sweep, &[measure], fighter);
        }
    } else {
        by_kind(page, sweep, fighter);
    }
    if sweep.points.len() > MAX_ROWS {
        page.paragraph(format!(
            "These are {MAX_ROWS} of {} points; --csv and --json have them all.",
            sweep.points.len()
        ));
    }
}

fn with_intervals(sweep: &Sweep) -> Grid {
    let titles = sweep.measures.iter().flat_map(|&measure| readings::measure_titles(measure));
    let mut grid = Grid::new(key_titles(sweep).chain(titles));
    for point in sweep.points.iter().take(MAX_ROWS) {
        let cells = sweep.measures.iter().flat_map(|&it| readings::measure_cells(point, it));
        grid.row(key_cells(sweep, point).chain(cells));
        if let [measure] = sweep.measures[..]
            && measure.is_fraction()
        {
            grid.bar(point.of(measure).value, Some(point.of(measure).ci95));
        }
    }
    grid
}

/// Tables of shares, of uses a minute and so on, with a column for each action.
fn by_kind(page: &mut Document, sweep: &Sweep, fighter: &str) {
    let is_seen = |&measure: &Measure| {
        measure.subject().is_none() || sweep.points.iter().any(|it| it.of(measure).value > 0.0)
    };
    let (seen, unseen): (Vec<_>, Vec<_>) = sweep.measures.iter().copied().partition(is_seen);
    let is_same_kind =
        |a: &Measure, b: &Measure| std::mem::discriminant(a) == std::mem::discriminant(b);
    for kind in seen.chunk_by(is_same_kind) {
        let margins =
            sweep.points.iter().flat_map(|point| kind.iter().map(|&it| point.of(it).margin()));
        let margin = readings::difference(kind[0], margins.fold(0.0, f64::max));
        let title = kind_title(kind[0], fighter);
        page.paragraph(format!("{title}, each within about {margin} at 95%:"));
        for measures in kind.chunks(MAX_COLUMNS) {
            page.grid(without_intervals(sweep, measures));
        }
        plots(page, sweep, kind, fighter);
    }
    let mut names: Vec<_> =
        unseen.iter().filter_map(Measure::subject).map(|it| it.to_string()).collect();
    names.sort();
    names.dedup();
    if !names.is_empty() {
        page.paragraph(format!("Never seen at any point: {}", wrapped(&names)));
    }
}

fn without_intervals(sweep: &Sweep, measures: &[Measure]) -> Grid {
    let titles = measures.iter().map(|&measure| format!(">{}", column_name(measure)));
    let mut grid = Grid::new(key_titles(sweep).chain(titles));
    for point in sweep.points.iter().take(MAX_ROWS) {
        let cells = measures.iter().map(|&measure| figure(measure, point.of(measure).value));
        grid.row(key_cells(sweep, point).chain(cells));
    }
    grid
}

/// `measures` are all of one kind.
fn plots(page: &mut Document, sweep: &Sweep, measures: &[Measure], fighter: &str) {
    match &sweep.keys[..] {
        [knob] => {
            for measures in measures.chunks(Plot::MAX_SERIES) {
                page.plot(lines(sweep, knob, measures, fighter));
            }
        }
        [_, _] => {
            for &measure in measures {
                page.plot(family(sweep, fighter, measure));
            }
        }
        knobs if sweep.stopped != Stop::Interrupted => {
            for &measure in measures {
                for knob in knobs {
                    page.plot(averaged(sweep, fighter, knob, measure));
                }
            }
        }
        _ => {}
    }
}

/// A line for each of `measures`, along the only key.
fn lines(sweep: &Sweep, knob: &Knob, measures: &[Measure], fighter: &str) -> Plot {
    let line = |&measure: &Measure| Series {
        name: column_name(measure),
        dots: sweep.points.iter().map(|point| dot(point, measure)).collect(),
    };
    let plot = plot(measures[0], fighter, knob, measures.iter().map(line).collect());
    match measures {
        [_] => plot,
        _ => Plot { title: kind_title(measures[0], fighter), ..plot },
    }
}

fn kind_title(measure: Measure, fighter: &str) -> String {
    match measure {
        Measure::Share(_) => format!("Shares of {fighter}'s uses"),
        Measure::PerMinute(_) => format!("Uses a minute by {fighter}"),
        Measure::Time(_) => format!("Shares of {fighter}'s time"),
        _ => readings::title(measure, fighter),
    }
}

fn column_name(measure: Measure) -> String {
    measure.subject().map_or_else(|| readings::label(measure), ToString::to_string)
}

/// The keys, and a column that marks their present values.
fn key_titles(sweep: &Sweep) -> impl Iterator<Item = String> {
    sweep.keys.iter().map(|knob| knob.key().into()).chain([String::new()])
}

fn key_cells(sweep: &Sweep, point: &Reading) -> impl Iterator<Item = String> {
    let is_present = |knob: &Knob| {
        knob.present_at().is_some_and(|at| knob.values()[at] == point.values[knob.key()])
    };
    let mark = if sweep.keys.iter().all(is_present) { "now" } else { "" };
    point.values.values().cloned().chain([mark.into()])
}
