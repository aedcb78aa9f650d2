//! How often a hunt has seen each of a brain's rolls, and each answer.

use std::collections::BTreeMap;

use duelist_core::{Site, Value};

use crate::input::{Question, Roll};

/// Answers that were given one after another, within one frame.
pub(super) type Answers = Vec<(Site, Value)>;

/// Counts by site and answer. They merge exactly, and in any order.
#[derive(Default)]
pub(super) struct RollCounts(BTreeMap<Site, Visits>);

#[derive(Default)]
pub(super) struct Visits {
    pub count: u64,
    /// How often the dice themselves gave each answer to a chance or a pick. Counting steered
    /// answers would soon make the rare look common.
    answers: Vec<u64>,
    /// The first fight that came here.
    fight: u64,
    /// What had been answered on that frame when it did.
    pub path: Answers,
}

impl RollCounts {
    /// One thread must count its fights in their order.
    pub(super) fn count(
        &mut self,
        fight: u64,
        path: &Answers,
        rolled: Roll,
        question: Question<'_>,
    ) {
        let first = || Visits { fight, path: path.clone(), ..Visits::default() };
        let visits = self.0.entry(rolled.site).or_insert_with(first);
        visits.count += 1;
        if let (Question::Chance(_) | Question::Pick(_), 0..) = (question, rolled.answer) {
            visits.add(rolled.answer as usize, 1);
        }
    }

    pub(super) fn merge(&mut self, other: RollCounts) {
        for (site, new) in other.0 {
            let visits = self.0.entry(site).or_default();
            if visits.count == 0 || new.fight < visits.fight {
                visits.fight = new.fight;
                visits.path = new.path;
            }
            visits.count += new.count;
            (0..).zip(new.answers).for_each(|(answer, times)| visits.add(answer, times));
        }
    }

    pub(super) fn sites(&self) -> impl Iterator<Item = (Site, &Visits)> + Clone {
        self.0.iter().map(|(site, visits)| (*site, visits))
    }

    /// By answer, as far as the last that was ever given.
    pub(super) fn answers(&self, site: Site) -> &[u64] {
        self.0.get(&site).map_or(&[], |visits| &visits.answers)
    }
}

impl Visits {
    fn add(&mut self, answer: usize, times: u64) {
        self.answers.resize(self.answers.len().max(answer + 1), 0);
        self.answers[answer] += times;
    }
}
