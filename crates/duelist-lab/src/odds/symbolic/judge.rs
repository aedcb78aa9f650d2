//! Decides whether two brains' distributions in one cell are equal.

use std::collections::BTreeSet;

use duelist_lang::symbolic::{Compare, Example, Facts, Search, Term, TooManyCases, each_case};
use rustc_hash::FxHashMap;

use super::{
    distribution::{Distribution, open_tests},
    observe::Outcomes,
    space::Space,
    ways::Region,
};

/// The most times that one cell is split on the conditions in its weights.
const MAX_SPLITS: u32 = 1024;

/// The most differences that are listed for one cell. More would be the same ones with other cooldowns.
const MAX_DIFFERENCES: u32 = 3;

/// The most pairs of terms that the solver is asked about in one cell.
const MAX_PAIRS: usize = 24;

/// The most situations that are tried one by one.
const MAX_SITUATIONS: u64 = 512;

/// What is found in a part of a cell, unless the two brains agree there.
pub(super) enum Finding<'a> {
    /// They differ in this example, where they do these.
    Different(&'a Example, [Distribution; 2]),
    Undecided,
}

/// Is told of each finding, with its region and the terms that it depends on.
pub(super) type Report<'r> = dyn FnMut(
        &mut Space<'_>,
        &mut Outcomes,
        &Region,
        Vec<Term>,
        Finding<'_>,
    ) -> Result<(), TooManyCases>
    + 'r;

pub(super) struct Judge<'j> {
    outcomes: &'j mut Outcomes,
    report: &'j mut Report<'j>,
    /// The situations in which the two are known to differ already.
    seen: Term,
    splits_left: u32,
    differences: u32,
}

impl<'j> Judge<'j> {
    pub(super) fn new(
        outcomes: &'j mut Outcomes,
        report: &'j mut Report<'j>,
        seen: Term,
    ) -> Judge<'j> {
        Judge { outcomes, report, seen, splits_left: MAX_SPLITS, differences: 0 }
    }

    /// Whether the two have been found to differ anywhere in the cell.
    pub(super) fn has_found(&self) -> bool {
        self.differences > 0
    }

    pub(super) fn judge(
        &mut self,
        space: &mut Space<'_>,
        region: &mut Region,
        [first, second]: [&Distribution; 2],
    ) -> Result<(), TooManyCases> {
        if first == second || self.differences == MAX_DIFFERENCES {
            return Ok(());
        }
        let mut examples = match region.facts.example_where(&mut space.terms, Term::TRUE) {
            Search::Impossible => return Ok(()),
            search => Vec::from_iter(search.found()),
        };
        // A cell of a closer look nearly always lies within one of an earlier look, or outside them all.
        if examples.iter().any(|example| example.value(&space.terms, self.seen) == 1) {
            return Ok(());
        }
        let first = first.given(space, self.outcomes, &region.facts)?;
        let second = second.given(space, self.outcomes, &region.facts)?;
        let varying = [&first, &second].map(|it| it.varying_terms(space, self.outcomes)).concat();
        if first == second
            || self.report_first_difference(
                space,
                region,
                [&first, &second],
                &varying,
                &examples,
            )?
        {
            return Ok(());
        }

        let [own, other] = self.unshared_terms(space, [&first, &second]);
        // The conditions in a value were decided with its way, so any that are left are in weights.
        let weights = own.iter().chain(&other).filter(|&&term| space.terms.is_splittable(term));
        let tests = open_tests(space, region, weights.copied().collect());
        if let Some((subject, values)) = tests.first().filter(|_| self.splits_left > 0) {
            self.splits_left -= 1;
            let is_usual = values.contains(Example::default().value(&space.terms, *subject));
            let usual_first =
                (*subject, if is_usual { values.clone() } else { values.complement() });
            return region.split(space, &usual_first, |space, part| {
                self.judge(space, part, [&first, &second])
            });
        }

        examples.clear();
        let mut equal = hold_together(space, &mut region.facts, &own, &other, &mut examples);
        let renamed =
            second.changed(space, self.outcomes, |terms, it| terms.substitute(it, &mut equal))?;
        if first == renamed {
            return Ok(());
        }
        let are_all = add_situations(space, region, &varying, &mut examples);
        if self.report_first_difference(space, region, [&first, &second], &varying, &examples)? {
            return Ok(());
        }
        let mut all_agree = are_all;
        for example in examples.iter().filter(|_| are_all) {
            all_agree &= self.agree_at(space, [&first, &second], example)?.0 == Some(true);
        }
        if all_agree {
            Ok(())
        } else {
            (self.report)(space, self.outcomes, region, varying, Finding::Undecided)
        }
    }

    /// For each distribution, the weights and the values that the other does not have.
    fn unshared_terms(&self, space: &Space<'_>, sides: [&Distribution; 2]) -> [Vec<Term>; 2] {
        let [own, other] = sides.map(|side| {
            let subjects = side.factor_terms(&space.probabilities).into_iter();
            let inputs = subjects.flat_map(|subject| match space.terms.op(subject).die() {
                Some(_) => space.terms.operands(subject).to_vec(),
                None => vec![subject],
            });
            let values = side.0.keys().flat_map(|&outcome| self.outcomes.all[outcome].terms());
            inputs.chain(values).collect::<BTreeSet<_>>()
        });
        let mut unshared = [own.difference(&other), other.difference(&own)]
            .map(|it| it.copied().collect::<Vec<_>>());
        if unshared.iter().flatten().all(|&term| !space.terms.has_unknowns(term)) {
            // They have the same parts, but put them together in different ways.
            unshared = [Vec::from_iter(own), Vec::from_iter(other)];
        }
        unshared
    }

    fn report_first_difference(
        &mut self,
        space: &mut Space<'_>,
        region: &Region,
        sides: [&Distribution; 2],
        varying: &[Term],
        examples: &[Example],
    ) -> Result<bool, TooManyCases> {
        for example in examples {
            if let (Some(false), there) = self.agree_at(space, sides, example)? {
                let finding = Finding::Different(example, there);
                (self.report)(space, self.outcomes, region, varying.to_vec(), finding)?;
                self.differences += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the two agree in one situation, if that can be told, and what each does there.
    fn agree_at(
        &mut self,
        space: &mut Space<'_>,
        [first, second]: [&Distribution; 2],
        example: &Example,
    ) -> Result<(Option<bool>, [Distribution; 2]), TooManyCases> {
        let there =
            [first.at(space, self.outcomes, example)?, second.at(space, self.outcomes, example)?];
        Ok((self.outcomes.are_equal(space, &there)?, there))
    }
}

/// Gives the terms of `other` that always equal one of `own`. Where two can differ, that is an example.
fn hold_together(
    space: &mut Space<'_>,
    facts: &mut Facts,
    own: &[Term],
    other: &[Term],
    examples: &mut Vec<Example>,
) -> FxHashMap<Term, Term> {
    let mut equal = FxHashMap::default();
    let pairs = other.iter().flat_map(|&b| own.iter().map(move |&a| (a, b)));
    let varies = |term| space.terms.has_unknowns(term);
    let pairs = pairs.filter(|&(a, b)| a != b && (varies(a) || varies(b)));
    for (a, b) in pairs.take(MAX_PAIRS).collect::<Vec<_>>() {
        let differ = space.terms.compare(Compare::Unequal, a, b);
        match facts.example_where(&mut space.terms, differ) {
            Search::Found(example) => examples.push(example),
            // Terms with dice are equal only in one numbering of those, which need not be this one.
            Search::Impossible if !space.terms.has_dice(a) && !space.terms.has_dice(b) => {
                equal.insert(b, a);
            }
            _ => {}
        }
    }
    equal
}

/// Adds every situation of a region that `varying` can tell apart, and says so, if they are few.
/// Otherwise it adds some with one unknown at a time at an end or in the middle.
fn add_situations(
    space: &mut Space<'_>,
    region: &mut Region,
    varying: &[Term],
    examples: &mut Vec<Example>,
) -> bool {
    let mut unknowns = space.terms.parts(varying.iter().copied());
    unknowns.retain(|&part| space.terms.as_unknown(part).is_some());
    let counts = unknowns.iter().map(|&it| region.facts.of(&space.terms, it).count());
    if counts.fold(1, u64::saturating_mul) <= MAX_SITUATIONS {
        let mut are_all_found = true;
        let listed =
            each_case(&mut space.terms, &mut region.facts, &mut { MAX_SITUATIONS }, |case| {
                for &unknown in &unknowns {
                    case.value(unknown);
                }
                match case.facts.search(case.terms) {
                    Search::Found(example) => examples.push(example),
                    Search::Impossible => {}
                    Search::Undecided => are_all_found = false,
                }
            });
        return listed.is_ok() && are_all_found;
    }
    for unknown in unknowns.into_iter().take(MAX_PAIRS) {
        let values = region.facts.of(&space.terms, unknown).clone();
        let small = [0, 1, 7, 1000, 300_000].map(|value| values.nearest(value));
        let spread = [0, values.count() / 2, values.count() - 1].map(|at| values.nth(at));
        for value in small.into_iter().chain(spread).flatten().collect::<BTreeSet<_>>() {
            let has_it = space.terms.is(unknown, value);
            examples.extend(region.facts.example_where(&mut space.terms, has_it).found());
        }
    }
    false
}
