//! Where a plot's steps and figures go, and their labels.

use maud::{Markup, html};

const WIDTH: f64 = 1000.0;
pub(super) const LEFT: f64 = 56.0;
pub(super) const RIGHT: f64 = WIDTH - 16.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 290.0;

/// About how wide a letter of a label is.
const LETTER: f64 = 7.5;
/// More names than this overlap even on a slant.
const MAX_SLANTED: usize = 48;
/// A longer label is cut short.
const MAX_LETTERS: usize = 18;
/// Into how many parts the rules cut the height, at most.
const PARTS: f64 = 6.0;

/// What the figures of a plot are.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    /// From 0 to 1.
    Rates,
    Seconds,
    /// Numbers with no unit.
    Counts,
}

impl Scale {
    /// How many of its unit a figure of 1 is, and that unit.
    fn unit(self) -> (f64, &'static str) {
        match self {
            Scale::Rates => (100.0, "%"),
            Scale::Seconds => (1.0, "s"),
            Scale::Counts => (1.0, ""),
        }
    }

    pub(super) fn told(self, figure: f64) -> String {
        let (times, unit) = self.unit();
        format!("{:.1}{unit}", figure * times)
    }
}

pub(super) struct Axes<'a> {
    steps: &'a [String],
    /// The same as rising numbers, or nothing if they are names.
    numbers: Vec<f64>,
    scale: Scale,
    /// The heights of the rules, in the scale's unit. There are at least two.
    levels: Vec<f64>,
}

impl<'a> Axes<'a> {
    pub(super) fn new(
        steps: &'a [String],
        scale: Scale,
        figures: impl Iterator<Item = f64> + Clone,
    ) -> Axes<'a> {
        let figures = figures.map(|figure| figure * scale.unit().0);
        let ends = [f64::min, f64::max].map(|pick| figures.clone().reduce(pick).unwrap_or(0.0));
        Axes { steps, numbers: numbers(steps).unwrap_or_default(), scale, levels: levels(ends) }
    }

    pub(super) fn is_to_scale(&self) -> bool {
        !self.numbers.is_empty()
    }

    pub(super) fn x(&self, step: usize) -> f64 {
        self.x_of(self.numbers.get(step).copied().unwrap_or(step as f64))
    }

    /// The place of a number, or of the name at that position.
    fn x_of(&self, number: f64) -> f64 {
        let share = match self.numbers[..] {
            [low, .., high] => 0.02 + 0.96 * (number - low) / (high - low),
            _ => (number + 0.5) / self.steps.len() as f64,
        };
        tenths(LEFT + share * (RIGHT - LEFT))
    }

    pub(super) fn y(&self, figure: f64) -> f64 {
        let low = self.levels[0];
        let high = self.levels[self.levels.len() - 1];
        tenths(BOTTOM - (figure * self.scale.unit().0 - low) / (high - low) * (BOTTOM - TOP))
    }

    pub(super) fn view_box(&self) -> String {
        format!("0 0 {WIDTH} {}", self.height())
    }

    /// The rules and the labels. `across` says what the steps are.
    pub(super) fn html(&self, across: &str) -> Markup {
        let (times, unit) = self.scale.unit();
        html! {
            @for level in &self.levels {
                @let y = self.y(level / times);
                line.rule x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) {}
                text x=(LEFT - 8.0) y=(y) dy="4" text-anchor="end" { (level) (unit) }
            }
            @if self.is_slanted() {
                @for (at, step) in self.steps.iter().enumerate() {
                    @let turn = format!("translate({} {}) rotate(-45)", self.x(at), BOTTOM + 14.0);
                    text transform=(turn) text-anchor="end" { (short(step)) }
                }
            } @else {
                @for (x, label) in self.labels() {
                    text x=(x) y=(BOTTOM + 22.0) text-anchor="middle" { (label) }
                }
            }
            text.across x=(LEFT.midpoint(RIGHT)) y=(self.height() - 6.0) { (across) }
        }
    }

    fn height(&self) -> f64 {
        BOTTOM + if self.is_slanted() { (0.7 * self.widest_label()).round() + 40.0 } else { 50.0 }
    }

    fn widest_label(&self) -> f64 {
        LETTER * self.steps.iter().map(|step| short(step).chars().count()).max().unwrap_or(0) as f64
    }

    /// Every name must be read, so if they do not fit side by side they are slanted.
    fn is_slanted(&self) -> bool {
        let count = self.steps.len();
        !self.is_to_scale() && count <= MAX_SLANTED && self.labelled().len() < count
    }

    /// Those of the steps, with their places. Round numbers stand in for numbers that crowd.
    fn labels(&self) -> Vec<(f64, String)> {
        let labelled = self.labelled();
        match self.numbers[..] {
            [low, .., high] if labelled.len() < self.steps.len() => {
                let unit =
                    self.steps[0].rsplit(|it: char| it.is_ascii_digit()).next().unwrap_or("");
                let round = levels([low, high].map(|end| 1e6 * end)).into_iter().map(|it| it / 1e6);
                let within = round.filter(|number| (low..=high).contains(number));
                within.map(|number| (self.x_of(number), format!("{number}{unit}"))).collect()
            }
            _ => labelled.into_iter().map(|at| (self.x(at), short(&self.steps[at]))).collect(),
        }
    }

    /// The steps whose labels have room.
    fn labelled(&self) -> Vec<usize> {
        let room = self.widest_label() + 2.0 * LETTER;
        let mut free_from = f64::MIN;
        let has_room = |&at: &usize| {
            let fits = self.x(at) >= free_from;
            if fits {
                free_from = self.x(at) + room;
            }
            fits
        };
        (0..self.steps.len()).filter(has_room).collect()
    }
}

/// The steps as numbers, if there are several and they rise.
fn numbers(steps: &[String]) -> Option<Vec<f64>> {
    let number = |step: &String| {
        let digits = step.trim_end_matches(|it: char| !it.is_ascii_digit()).replace(',', "");
        digits.parse().ok().filter(|number: &f64| number.is_finite())
    };
    let numbers: Vec<f64> = steps.iter().map(number).collect::<Option<_>>()?;
    (numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b)).then_some(numbers)
}

/// Round levels that take in both ends.
fn levels([low, high]: [f64; 2]) -> Vec<f64> {
    let mut round = (0..18).flat_map(|power| [1, 2, 5].map(|it| (it * 10_u64.pow(power)) as f64));
    let step = round.find(|step| PARTS * step >= high - low).unwrap_or(high - low);
    let last = ((high / step).ceil() as i64).max(1);
    (((low / step).floor() as i64).min(last - 1)..=last).map(|nth| nth as f64 * step).collect()
}

fn short(label: &str) -> String {
    match label.chars().count() {
        ..=MAX_LETTERS => label.into(),
        _ => label.chars().take(MAX_LETTERS - 1).chain(['…']).collect(),
    }
}

fn tenths(length: f64) -> f64 {
    (10.0 * length).round() / 10.0
}
