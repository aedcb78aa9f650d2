//! The report of a sweep.

use duelist::{
    Duel,
    balance::{Knob, Measure, Reading, Sweep},
    sim::Stop,
};

use super::{
    Document, Grid, Records, counted,
    document::{Dot, HeatMap, Patch, Plot, Series},
    interval, measures, percent,
    readings::{self, alone, cells, dot, plot, settings},
};

const MAX_MAPS: usize = 24;

pub(crate) fn page(sweep: &Sweep, duel: &Duel) -> Document {
    let (billing, fighter) = readings::matchup(duel);
    let points = counted(sweep.points.len() as u64, "point");
    let fights = counted(sweep.fights, "fight");
    let why = if sweep.stopped == Stop::Interrupted { ", interrupted" } else { "" };
    let mut page = Document::new(
        format!("{billing}: {points} of {fights}{why}"),
        format!("Seed {}; every point plays the same seeds", sweep.seed),
    );
    if sweep.points.is_empty() {
        return page;
    }
    match &sweep.keys[..] {
        _ if !sweep.measures.is_empty() => measures::show(&mut page, sweep, fighter),
        [knob] => along_one(&mut page, sweep, knob, fighter),
        _ => across_several(&mut page, sweep, fighter),
    }
    let figures = if sweep.measures.is_empty() { "wins and lengths" } else { "figures" };
    for key in sweep.idle_keys() {
        page.paragraph(format!(
            "`{key}` changed nothing: all of its values gave the same {figures}."
        ));
    }
    page
}

pub(crate) fn records(sweep: &Sweep) -> Records {
    let keys = sweep.keys.iter().map(|knob| knob.key().to_string());
    let mut records = Records::new(keys.chain(readings::columns(&sweep.measures)));
    for point in &sweep.points {
        records
            .row(point.values.values().cloned().chain(readings::figures(point, &sweep.measures)));
    }
    records
}

fn along_one(page: &mut Document, sweep: &Sweep, knob: &Knob, fighter: &str) {
    let mut grid =
        Grid::new([knob.key(), ""].into_iter().chain(readings::TITLES.into_iter().take(4)));
    for (at, point) in sweep.points.iter().enumerate() {
        let mark = if knob.present_at() == Some(at) { "now" } else { "" };
        grid.row(
            [knob.values()[at].clone(), mark.into()]
                .into_iter()
                .chain(cells(point).into_iter().take(4)),
        );
        grid.bar(point.score.win_rate(), Some(point.score.ci95()));
    }
    let [rate, length] = [Measure::WinRate, Measure::Length].map(|measure| {
        plot(measure, fighter, knob, alone(sweep.points.iter().map(|point| dot(point, measure))))
    });
    page.plot(rate).grid(grid).plot(length);
}

fn across_several(page: &mut Document, sweep: &Sweep, fighter: &str) {
    let [.., down, across] = &sweep.keys[..] else { return };
    let sheets = sweep.points.chunks(down.values().len() * across.values().len());
    let count = sheets.len();
    for sheet in sheets.take(MAX_MAPS) {
        page.heat_map(heat_map(sheet, [down, across], fighter));
    }
    let widest = sweep.points.iter().map(|it| it.score.ci95()).map(|[low, high]| high - low);
    page.caption(format!(
        "Each is within about {:.1} points, at 95%.",
        50.0 * widest.fold(0.0, f64::max)
    ));
    if count > MAX_MAPS {
        page.paragraph(format!(
            "These are {MAX_MAPS} of {count} maps; --csv and --json have every point."
        ));
    }
    page.grid(extremes(sweep));
    if sweep.keys.len() == 2 {
        page.plot(family(sweep, fighter, Measure::WinRate));
        page.plot(family(sweep, fighter, Measure::Length));
    } else if sweep.stopped != Stop::Interrupted {
        for knob in &sweep.keys {
            page.plot(averaged(sweep, fighter, knob, Measure::WinRate));
        }
    }
}

/// `sheet` has the points that differ only in the last two keys.
fn heat_map(sheet: &[Reading], [first, second]: [&Knob; 2], fighter: &str) -> HeatMap {
    let width = second.values().len();
    let is_turned = width > HeatMap::MAX_TEXT_COLUMNS.max(first.values().len());
    let [down, across] = if is_turned { [second, first] } else { [first, second] };
    let patch = |row: usize, column: usize| {
        let point =
            sheet.get(if is_turned { column * width + row } else { row * width + column })?;
        let [rate, interval, _, length, _] = cells(point);
        let detail =
            format!("{}: {rate} ({interval}), mean length {length}", settings(&point.values));
        Some(Patch { rate: point.score.win_rate(), detail })
    };
    let row = |(row, value): (usize, &String)| {
        (value.clone(), (0..across.values().len()).map(|column| patch(row, column)).collect())
    };
    let fixed = settings(sheet[0].values.iter().take(sheet[0].values.len() - 2));
    HeatMap {
        title: format!(
            "Win rate of {fighter}{}{fixed}",
            if fixed.is_empty() { "" } else { " with " }
        ),
        corner: format!("{} ↓  {} →", down.key(), across.key()),
        columns: across.values().into(),
        rows: down.values().iter().enumerate().map(row).collect(),
    }
}

fn extremes(sweep: &Sweep) -> Grid {
    let mut grid = Grid::new(["Extremes", "at", ">win rate", ">95% interval"]);
    let highest = sweep.points.iter().rev().max_by_key(|point| point.score.wins);
    let lowest = sweep.points.iter().min_by_key(|point| point.score.wins);
    for (name, Reading { values, score, .. }) in
        ["highest", "lowest"].into_iter().zip(highest.into_iter().chain(lowest))
    {
        grid.row([name, &settings(values), &percent(score.win_rate()), &interval(score.ci95())]);
    }
    grid
}

/// A line for each of a few values of one key, along the other: one of numbers, and the longer.
pub(super) fn family(sweep: &Sweep, fighter: &str, measure: Measure) -> Plot {
    let merit = |knob: &Knob| (knob.is_numeric() && knob.values().len() > 1, knob.values().len());
    let along = usize::from(merit(&sweep.keys[1]) > merit(&sweep.keys[0]));
    let knob = &sweep.keys[along];
    let other = &sweep.keys[1 - along];
    let all = other.values().len();
    let shown = other.values().len().min(Plot::MAX_SERIES);
    let line = |nth: usize| {
        let own = nth * (all - 1) / (shown - 1).max(1);
        let point = |at| sweep.at(&if along == 0 { [at, own] } else { [own, at] });
        let dots = (0..knob.values().len()).map_while(point).map(|it| dot(it, measure)).collect();
        Series { name: format!("{}={}", other.key(), other.values()[own]), dots }
    };
    plot(measure, fighter, knob, (0..shown).map(line).collect())
}

/// The points share their seeds, so their intervals are averaged too, and not narrowed.
pub(super) fn averaged(sweep: &Sweep, fighter: &str, knob: &Knob, measure: Measure) -> Plot {
    let mean = |value: &String| {
        let own = sweep.points.iter().filter(|point| point.values[knob.key()] == *value);
        let dots: Vec<_> = own.map(|point| dot(point, measure)).collect();
        let mean = |of: fn(&Dot) -> f64| dots.iter().map(of).sum::<f64>() / dots.len() as f64;
        Dot {
            value: mean(|it| it.value),
            interval: [mean(|it| it.interval[0]), mean(|it| it.interval[1])],
        }
    };
    let plot = plot(measure, fighter, knob, alone(knob.values().iter().map(mean)));
    Plot { title: format!("{}, averaged over the other keys", plot.title), ..plot }
}
