//! A cap on the sum of the keys that are numbers.

use duelist_lang::Diagnostic;

use super::{
    Knob, Notches,
    amount::{Amount, written},
};

pub(super) struct Budget<'a> {
    knobs: &'a [Knob],
    /// The positions of the knobs that count.
    pub counted: Vec<usize>,
    unit: &'a str,
    cap: i128,
}

impl<'a> Budget<'a> {
    pub(super) fn new(
        knobs: &'a [Knob],
        cap: &str,
        tick_rate: u32,
    ) -> Result<Budget<'a>, Diagnostic> {
        let refusal =
            |cause: String| Diagnostic::new(format!("cannot keep to a budget of `{cap}`: {cause}"));
        let counted: Vec<_> = (0..knobs.len()).filter(|&it| knobs[it].is_numeric()).collect();
        let first = &knobs[*counted.first().ok_or_else(|| refusal("no key is a number".into()))?];
        if let Some(other) = counted.iter().map(|&it| &knobs[it]).find(|it| it.unit != first.unit) {
            return Err(refusal(format!(
                "`{}` and `{}` have different units",
                first.key(),
                other.key()
            ))
            .help("a budget is the sum of every varied key that is a number"));
        }
        let number = Amount::parse(cap).and_then(|cap| cap.to(&first.unit, tick_rate));
        let example =
            || refusal(format!("expected a number such as {}", first.values()[first.last()]));
        let budget = Budget { knobs, counted, unit: &first.unit, cap: number.ok_or_else(example)? };
        let lowest = vec![0; knobs.len()];
        match budget.spare(&lowest) {
            0.. => Ok(budget),
            _ => Err(refusal(format!("the lowest values add up to {}", budget.spent(&lowest)))),
        }
    }

    fn total(&self, notches: &Notches) -> i128 {
        self.counted.iter().map(|&which| self.knobs[which].numbers[notches[which]]).sum()
    }

    fn spare(&self, notches: &Notches) -> i128 {
        self.cap - self.total(notches)
    }

    pub(super) fn spent(&self, notches: &Notches) -> String {
        written(self.total(notches), self.unit)
    }

    /// Sets one key as high as the others leave room for, or else to its lowest.
    pub(super) fn fill(&self, notches: &mut Notches, which: usize) {
        let numbers = &self.knobs[which].numbers;
        let most = numbers[notches[which]] + self.spare(notches);
        notches[which] = numbers.partition_point(|&number| number <= most).saturating_sub(1);
    }

    /// The same setting if it is within the budget. Otherwise each key gives up the same share of
    /// what it has above its lowest value.
    pub(super) fn fit(&self, mut notches: Notches) -> Notches {
        if self.spare(&notches) >= 0 {
            return notches;
        }
        let least = self.total(&vec![0; notches.len()]);
        let wanted = notches.clone();
        let share = (self.cap - least) as f64 / (self.total(&wanted) - least) as f64;
        for &which in &self.counted {
            let numbers = &self.knobs[which].numbers;
            let above = (numbers[wanted[which]] - numbers[0]) as f64 * share;
            notches[which] = self.knobs[which].nearest(numbers[0] + above as i128);
        }
        // What rounding left over, or overspent, is settled by the keys in turn.
        for &which in &self.counted {
            self.fill(&mut notches, which);
            notches[which] = notches[which].min(wanted[which]);
        }
        notches
    }
}
