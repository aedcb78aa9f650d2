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

/// The cells under [`COLUMNS`].
pub(super) fn figures(Reading { score, length, .. }: &Reading) -> impl Iterator<Item = String> {
    let counts = [score.fights(), score.wins, score.draws, score.losses].map(|it| it.to_string());
    let rates = [score.win_rate()].into_iter().chain(score.ci95());
    counts
        .into_iter()
        .chain(rates.chain([length.value]).chain(length.ci95).map(|it| it.to_string()))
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
    let (title, scale) = match measure {
        Measure::Length => ("Mean length of a fight".into(), Scale::Seconds),
        _ => (format!("Win rate of {fighter}"), Scale::Rates),
    };
    Plot { title, across: knob.key().into(), steps: knob.values().into(), scale, series, aim: None }
}

/// The only series of a plot.
pub(super) fn alone(dots: impl Iterator<Item = Dot>) -> Vec<Series> {
    vec![Series { name: String::new(), dots: dots.collect() }]
}
