//! A key, and the values that it may take.

use std::ops::RangeInclusive;

use duelist_lang::Diagnostic;
use indexmap::IndexSet;
use serde::Serialize;

use super::amount::{Amount, ONE, written};

const MAX_VALUES: i128 = 100_000;

/// How finely a range is cut if it names no step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grain {
    /// Into at most 12 round steps, for a sweep.
    Coarse,
    /// Into at most 1,000, with the present value among them, for tuning.
    Fine,
}

/// A key, and the values that a sweep or a search may give it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Knob {
    key: String,
    present: Option<String>,
    values: Vec<String>,
    /// The values in billionths of `unit`, rising. Empty if they are names.
    #[serde(skip)]
    pub(super) numbers: Vec<i128>,
    #[serde(skip)]
    pub(super) unit: String,
    /// The present value in the same terms.
    #[serde(skip)]
    present_number: Option<i128>,
}

/// Bare numbers take the unit of the present value, so `0.3` would be 0.3% where 30% may be meant.
fn refuse_bare_fractions(values: &[Amount<'_>], now: Option<Amount<'_>>) -> Result<(), String> {
    let is_bare_fraction = |it: &Amount<'_>| it.unit.is_empty() && (1..ONE).contains(&it.number);
    if now.is_some_and(|now| now.unit == "%") && values.iter().any(is_bare_fraction) {
        return Err(
            "a number up to 1 may be a share or a percentage, so write `30%` or `0.3%`".into()
        );
    }
    Ok(())
}

impl Knob {
    /// Reads `values`: a range such as `100..300` or `1m..3m:25cm`, or a list such as `Calm,Fiery`.
    ///
    /// `present` is the value that the key has now, if that is known. A search keeps near it, and
    /// numbers without a unit take its unit. `tick_rate` is the frames in a second.
    pub fn new(
        key: &str,
        values: &str,
        present: Option<&str>,
        grain: Grain,
        tick_rate: u32,
    ) -> Result<Knob, Diagnostic> {
        let mut knob = Knob {
            key: key.into(),
            present: present.map(String::from),
            values: Vec::new(),
            numbers: Vec::new(),
            unit: String::new(),
            present_number: None,
        };
        let items = items(values);
        let now = present.and_then(Amount::parse);
        // `../mine.csv` is a path.
        let range = values.split_once("..").filter(|(_, rest)| !rest.starts_with(['/', '\\']));
        let read = match range {
            Some(_) if items.len() > 1 => {
                Err("a range has no commas; decimals take a point".into())
            }
            Some((low, rest)) => knob.read_range(low, rest, now, grain, tick_rate),
            None => knob.read_list(items, now, tick_rate),
        };
        read.map(|()| knob).map_err(|cause| {
            Diagnostic::new(format!("cannot vary `{key}={values}`: {cause}"))
                .help("write a range such as 100..300 or 1m..3m:25cm, or a list such as Calm,Fiery")
        })
    }

    fn read_list(
        &mut self,
        items: Vec<&str>,
        now: Option<Amount<'_>>,
        tick_rate: u32,
    ) -> Result<(), String> {
        if items.contains(&"") {
            return Err("a value is missing".into());
        }
        let amounts: Option<Vec<_>> = items.iter().map(|item| Amount::parse(item)).collect();
        if let Some(amounts) = &amounts {
            refuse_bare_fractions(amounts, now)?;
        }
        match amounts.and_then(|amounts| self.agree(&amounts, now, tick_rate)) {
            Some(numbers) => self.take(numbers),
            None => {
                self.values = IndexSet::<_>::from_iter(items).into_iter().map(From::from).collect()
            }
        }
        Ok(())
    }

    fn read_range(
        &mut self,
        low: &str,
        rest: &str,
        now: Option<Amount<'_>>,
        grain: Grain,
        tick_rate: u32,
    ) -> Result<(), String> {
        let amounts = [low].into_iter().chain(rest.splitn(2, ':')).map(|text| match text.trim() {
            "" => Err("a number is missing".into()),
            text => Amount::parse(text).ok_or(format!("`{text}` is not a number")),
        });
        let amounts = amounts.collect::<Result<Vec<_>, String>>()?;
        if amounts.iter().all(|amount| amount.unit.is_empty()) {
            // A range that ends at 1 is all fractions. The step is not a value.
            let below_high = Amount { number: amounts[1].number - 1, ..amounts[1] };
            refuse_bare_fractions(&[amounts[0], below_high], now)?;
        }
        let numbers = self.agree(&amounts, now, tick_rate).ok_or("its units do not agree")?;
        let low = numbers[0];
        let high = numbers[1];
        let given = numbers.get(2).copied();
        let step = given.unwrap_or_else(|| {
            let places = amounts.iter().chain(&now).map(|amount| amount.last_place);
            let finest = finest_step(&self.unit, places.min().unwrap_or(ONE));
            round_step(high - low, finest, grain)
        });
        if high < low && rest.starts_with('.') {
            return Err("a range has two dots, as in 10..20".into());
        } else if high < low {
            return Err("the lower end comes first".into());
        } else if step <= 0 {
            return Err("the step must be above 0".into());
        } else if (high - low) / step >= MAX_VALUES {
            let count = (high - low) / step + 1;
            return Err(format!("that is {count} values, and the limit is {MAX_VALUES}"));
        }
        let mut numbers: Vec<_> = (0..=(high - low) / step).map(|at| low + at * step).collect();
        if given.is_none() {
            let own = self.present_number.filter(|own| (low..high).contains(own));
            numbers.extend(own.filter(|_| grain == Grain::Fine).into_iter().chain([high]));
        }
        self.take(numbers);
        Ok(())
    }

    /// Settles on one unit, and returns `amounts` in it.
    fn agree(
        &mut self,
        amounts: &[Amount<'_>],
        now: Option<Amount<'_>>,
        tick_rate: u32,
    ) -> Option<Vec<i128>> {
        let units = || amounts.iter().map(|amount| amount.unit).filter(|unit| !unit.is_empty());
        let first = units().next().or(now.map(|now| now.unit)).unwrap_or("");
        // Frames are seldom an exact decimal of seconds.
        let unit = units().find(|&unit| unit == "f").unwrap_or(first);
        let convert = |&amount: &Amount<'_>| match amount.unit {
            "" => Amount { unit: first, ..amount }.to(unit, tick_rate),
            _ => amount.to(unit, tick_rate),
        };
        let numbers = amounts.iter().map(convert).collect::<Option<_>>()?;
        self.present_number = now.and_then(|now| now.to(unit, tick_rate));
        self.unit = unit.into();
        Some(numbers)
    }

    fn take(&mut self, mut numbers: Vec<i128>) {
        numbers.sort_unstable();
        numbers.dedup();
        self.values = numbers.iter().map(|&number| written(number, &self.unit)).collect();
        self.numbers = numbers;
    }

    /// What it sets.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The values, each once. Numbers rise.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// The value that the key has now, if that is known.
    pub(super) fn present(&self) -> Option<&str> {
        self.present.as_deref()
    }

    /// Where the present value is among [`Knob::values`], however it is written.
    pub fn present_at(&self) -> Option<usize> {
        match self.present_number {
            Some(own) => self.numbers.binary_search(&own).ok(),
            None => self
                .values
                .iter()
                .position(|it| self.present().is_some_and(|own| it.eq_ignore_ascii_case(own))),
        }
    }

    /// Whether its values are numbers, and so have an order.
    pub fn is_numeric(&self) -> bool {
        !self.numbers.is_empty()
    }

    pub(super) fn last(&self) -> usize {
        self.values.len() - 1
    }

    /// Where a search starts: as near to the present value as it can, or else in the middle.
    pub(super) fn home(&self) -> usize {
        let nearest = self.present_number.map(|own| self.nearest(own));
        nearest.or(self.present_at()).unwrap_or(self.last() / 2)
    }

    pub(super) fn nearest(&self, number: i128) -> usize {
        let above = self.numbers.partition_point(|&own| own < number).min(self.last());
        let below = above.saturating_sub(1);
        if number - self.numbers[below] <= self.numbers[above] - number { below } else { above }
    }

    /// The value among these that a person would sooner write: 250 before 245, and that before 247.
    pub(super) fn roundest(&self, among: RangeInclusive<usize>) -> usize {
        let middle = among.start().midpoint(*among.end());
        let roundness = |at: usize| {
            let number = self.numbers.get(at).copied().unwrap_or(1);
            let round = (0..24).flat_map(|power| [1, 5].map(|digit| digit * 10_i128.pow(power)));
            round.take_while(|round| number % round == 0).count()
        };
        among.min_by_key(|&at| (usize::MAX - roundness(at), at.abs_diff(middle))).unwrap_or(middle)
    }
}

/// The items between commas, other than those inside brackets.
fn items(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let ends_item = |letter| {
        depth += i32::from("[{".contains(letter)) - i32::from("]}".contains(letter));
        letter == ',' && depth <= 0
    };
    list.split(ends_item).map(str::trim).collect()
}

/// The least change that is worth making, given the last decimal place that was written.
fn finest_step(unit: &str, last_place: i128) -> i128 {
    match unit.split('/').next().unwrap_or(unit) {
        "f" => ONE,
        "m" | "s" => last_place.min(ONE / 100),
        "cm" => last_place.min(ONE / 10),
        _ => last_place,
    }
}

/// The smallest round step that cuts `span` into few enough parts, and if it can, into equal ones.
fn round_step(span: i128, finest: i128, grain: Grain) -> i128 {
    let most = if grain == Grain::Coarse { 12 } else { 1000 };
    let round = (0..26).flat_map(|power| [10, 20, 25, 50].map(|it| it * 10_i128.pow(power) / 10));
    let fitting: Vec<_> =
        round.filter(|step| step % finest == 0 && step * most >= span).take(3).collect();
    fitting.iter().copied().find(|step| span % step == 0).unwrap_or(fitting[0])
}
