//! Searches ever finer models, until one proves the claim or no detail is left that could.
//!
//! The first model keeps next to nothing. A counterexample names the details that its steps depend
//! on, and the next model keeps as few of those as rule out every counterexample of that length.

use duelist_core::Pace;
use rustc_hash::FxHashMap;

use super::{
    model::{Clock, Detail, Details, Model, Problem},
    search::{Budget, GaveUp, Path, Search, Searched},
    step::{Choices, Happening, Stepper},
    turn::Turns,
    zone::Horizon,
};

/// How many cases of the brain's turns may be looked at, for each state of the budget.
const CASES_PER_STATE: u64 = 10;

/// What the searches for one claim come to.
pub(super) enum Finding {
    /// It holds in the model with these details.
    Proved(Details),
    Possible(Path),
    Unknown(GaveUp),
}

pub(super) struct Refinement<'r, 'a> {
    problem: &'a Problem<'a>,
    budget: &'r mut Budget<'a>,
    cases_left: u64,
    horizons: FxHashMap<Clock, Horizon>,
}

impl<'r, 'a> Refinement<'r, 'a> {
    pub(super) fn new(problem: &'a Problem<'a>, budget: &'r mut Budget<'a>) -> Self {
        let cases_left = budget.limit.saturating_mul(CASES_PER_STATE);
        Refinement { problem, budget, cases_left, horizons: FxHashMap::default() }
    }

    pub(super) fn run(mut self) -> Finding {
        let mut details = Details::new();
        let mut path = match self.follow_suspects(&mut details) {
            Ok(Some(path)) => path,
            Ok(None) => return Finding::Proved(self.without_needless_promises(details)),
            Err(reason) => return Finding::Unknown(reason),
        };
        // No step names these, and they cost much. One that costs too much is passed over.
        for costly in self.costly_details() {
            let mut finer = details.clone();
            finer.extend(costly);
            match self.with_half_the_budget(|refinement| refinement.follow_suspects(&mut finer)) {
                Ok(None) => return Finding::Proved(self.without_needless_promises(finer)),
                Ok(Some(found)) => {
                    path = found;
                    details = finer;
                }
                Err(GaveUp::Interrupted) => return Finding::Unknown(GaveUp::Interrupted),
                Err(GaveUp::OutOfBudget | GaveUp::TooLarge) => {}
            }
        }
        Finding::Possible(path)
    }

    fn costly_details(&self) -> Vec<Vec<Detail>> {
        let promises = &self.problem.fighter.promises;
        let mut costly = vec![vec![Detail::AllGoals], vec![Detail::Lifetimes, Detail::Durations]];
        if promises.pace != Pace::Unknown && promises.longest_fight.is_some() {
            costly.push(vec![Detail::FightLength]);
        }
        costly
    }

    fn with_half_the_budget<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let states = (self.budget.limit - self.budget.spent) / 2;
        let cases = self.cases_left / 2;
        self.budget.limit -= states;
        self.cases_left -= cases;
        let result = work(self);
        self.budget.limit += states;
        self.cases_left += cases;
        result
    }

    /// Adds to `details` until the claim holds, or a counterexample depends on nothing that is left out.
    fn follow_suspects(&mut self, details: &mut Details) -> Result<Option<Path>, GaveUp> {
        while let Some(mut path) = self.search(details, usize::MAX)? {
            let length = path.len();
            let mut added = Vec::new();
            loop {
                let mut steps = path.iter().rev().map(|step| &suspects(step) - details);
                let Some(new) = steps.find(|new| !new.is_empty()) else {
                    details.retain(|detail| !added.contains(detail));
                    return Ok(Some(path));
                };
                details.extend(&new);
                added.extend(new);
                let Some(next) = self.search(details, length)? else { break };
                path = next;
            }
            self.keep_those_needed(details, &added, length)?;
        }
        Ok(None)
    }

    /// Takes back those of `added` without which there is still no counterexample of this length.
    fn keep_those_needed(
        &mut self,
        details: &mut Details,
        added: &[Detail],
        length: usize,
    ) -> Result<(), GaveUp> {
        let mut left = added.len();
        for &detail in added.iter().rev() {
            if left == 1 {
                break;
            }
            details.remove(&detail);
            if matches!(self.search_model(details, length)?, Searched::Holds) {
                left -= 1;
            } else {
                details.insert(detail);
            }
        }
        Ok(())
    }

    /// A counterexample of at most `length` steps. It adds the details that a crowded queue calls for.
    fn search(&mut self, details: &mut Details, length: usize) -> Result<Option<Path>, GaveUp> {
        loop {
            match self.search_model(details, length)? {
                Searched::Holds => return Ok(None),
                Searched::Breaks(path) => return Ok(Some(path)),
                Searched::Crowded(needed) => details.extend(needed),
            }
        }
    }

    /// A counterexample counts only once the search has met no new horizon.
    fn search_model(&mut self, details: &Details, length: usize) -> Result<Searched, GaveUp> {
        let model = Model::new(self.problem, details);
        let horizons = model.clocks.iter().map(|clock| self.horizons.get(clock).copied());
        let mut stepper = Stepper {
            model: &model,
            turns: Turns::new(&model, self.cases_left),
            horizons: horizons.map(Option::unwrap_or_default).collect(),
            choices: Choices::default(),
        };
        let found = loop {
            let before = stepper.horizons.clone();
            let found = Search::new(&mut stepper).run(length, self.budget);
            if !matches!(found, Ok(Searched::Breaks(_))) || stepper.horizons == before {
                break found;
            }
        };
        self.cases_left = stepper.turns.cases_left;
        self.horizons.extend(model.clocks.iter().copied().zip(stepper.horizons));
        found
    }

    /// Leaves out each promise of the world that the proof can do without, as far as the budget allows.
    fn without_needless_promises(&mut self, mut details: Details) -> Details {
        for detail in details.clone() {
            if !matches!(detail, Detail::Sense(_) | Detail::Durations | Detail::FightLength) {
                continue;
            }
            details.remove(&detail);
            let found = self.with_half_the_budget(|it| it.search_model(&details, usize::MAX));
            if !matches!(found, Ok(Searched::Holds)) {
                details.insert(detail);
            }
        }
        Model::new(self.problem, &details).details
    }
}

fn suspects(step: &[Happening]) -> Details {
    let mut suspects = Details::new();
    for happening in step {
        match happening {
            Happening::Brain(outcomes, position) => suspects.extend(&outcomes[*position].suspects),
            Happening::Suspect(detail) => suspects.extend([detail]),
            _ => {}
        }
    }
    suspects
}
