//! What the reports of `sweep` and `tune` share.

use duelist::{
    Duel,
    balance::{Knob, Measure, Reading},
    world::World,
};

use super::{
    billing,
    document::{Dot, Plot, Scale, Series},
    interval, percent,
};

pub(super) const TITLES: [&str; 5] =
    [">win rate", ">95% interval", ">draws", ">mean length", ">95% interval"];

/// The cells under [`TITLES`].
pub(super) fn cells(Reading { score, length, .. }: &Reading) -> [String; 5] {
    let draws = score.draws as f64 / score.fights().max(1) as f64;
    let [mean, low, high] = [length.value, length.ci95[0], length.ci95[1]].map(seconds);
    [
        percent(score.win_rate()),
        interval(score.ci95()),
        percent(draws),
        mean,
        format!("{low} to {high}"),
    ]
}

pub(crate) const COLUMNS: [&str; 10] = [
    "fights",
    "wins",
    "draws",
    "losses",
    "win_rate",
    "ci95_low",
    "ci95_high",
    "seconds",
    "seconds_ci95_low",
    "seconds_ci95_high",
];

/// The columns of a CSV file: [`COLUMNS`], and three for each of `measures` that those lack.
pub(super) fn columns(measures: &[Measure]) -> impl Iterator<Item = String> {
    let counted = measures.iter().filter(|measure| measure.subject().is_some());
    let own =
        counted.flat_map(|it| ["", "_ci95_low", "_ci95_high"].map(|end| format!("{it}{end}")));
    COLUMNS.into_iter().map(String::from).chain(own)
}

/// The cells under [`columns`].
pub(super) fn figures(reading: &Reading, measures: &[Measure]) -> impl Iterator<Item = String> {
    let counted = measures.iter().copied().filter(|measure| measure.subject().is_some());
    let all = [Measure::Length].into_iter().chain(counted);
    let estimates = all.map(|measure| reading.of(measure));
    let numbers = estimates.flat_map(|it| [it.value, it.ci95[0], it.ci95[1]]);
    super::records::score_cells(&reading.score)
        .into_iter()
        .chain(numbers.map(|number| number.to_string()))
}

/// The titles of a measure's figure and of its interval, in a grid.
pub(super) fn measure_titles(measure: Measure) -> [String; 2] {
    [format!(">{}", label(measure)), ">95% interval".into()]
}

/// The cells under [`measure_titles`].
pub(super) fn measure_cells(reading: &Reading, measure: Measure) -> [String; 2] {
    let estimate = reading.of(measure);
    let [low, high] = estimate.ci95.map(|end| figure(measure, end));
    [figure(measure, estimate.value), format!("{low} to {high}")]
}

/// `win rate`, `share.throw`
pub(super) fn label(measure: Measure) -> String {
    match measure {
        Measure::WinRate => "win rate".into(),
        Measure::Length => "mean length".into(),
        _ => measure.to_string(),
    }
}

/// The title of a plot of `measure`.
pub(super) fn title(measure: Measure, fighter: &str) -> String {
    match measure {
        Measure::Length => "Mean length of a fight".into(),
        Measure::Share(subject) => format!("Share of {subject} in {fighter}'s uses"),
        Measure::PerMinute(subject) => format!("Uses a minute of {subject} by {fighter}"),
        Measure::Time(subject) => format!("Share of {fighter}'s time in {subject}"),
        _ => format!("Win rate of {fighter}"),
    }
}

/// A value of `measure`, with its unit.
pub(super) fn figure(measure: Measure, value: f64) -> String {
    match measure {
        Measure::Length => seconds(value),
        Measure::PerMinute(_) => format!("{value:.2}"),
        _ => percent(value),
    }
}

/// A difference between two values of `measure`: `2 points`, `1.5s`.
pub(super) fn difference(measure: Measure, size: f64) -> String {
    if !measure.is_fraction() {
        return figure(measure, size);
    }
    let points = (1e4 * size).round() / 100.0;
    format!("{points} {}", if points == 1.0 { "point" } else { "points" })
}

pub(super) fn seconds(seconds: f64) -> String {
    format!("{seconds:.1}s")
}

/// `knight against amateur`, and `knight`.
pub(super) fn matchup(duel: &Duel) -> (String, &str) {
    let cast = duel.world().cast();
    (billing(cast.iter().map(|role| &role.name), duel.definitions()), &cast[0].name)
}

/// `health=200, reach=2m`
pub(super) fn settings<'a>(values: impl IntoIterator<Item = (&'a String, &'a String)>) -> String {
    let told: Vec<_> = values.into_iter().map(|(key, value)| format!("{key}={value}")).collect();
    told.join(", ")
}

pub(super) fn dot(reading: &Reading, measure: Measure) -> Dot {
    let estimate = reading.of(measure);
    Dot { value: estimate.value, interval: estimate.ci95 }
}

/// `measure` along every value of `knob`.
pub(super) fn plot(measure: Measure, fighter: &str, knob: &Knob, series: Vec<Series>) -> Plot {
    let title = title(measure, fighter);
    let scale = match measure {
        Measure::Length => Scale::Seconds,
        Measure::PerMinute(_) => Scale::Counts,
        _ => Scale::Rates,
    };
    Plot { title, across: knob.key().into(), steps: knob.values().into(), scale, series, aim: None }
}

/// The only series of a plot.
pub(super) fn alone(dots: impl Iterator<Item = Dot>) -> Vec<Series> {
    vec![Series { name: String::new(), dots: dots.collect() }]
}
