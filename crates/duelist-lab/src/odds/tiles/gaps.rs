//! The parts of a table that a search could not work out.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{keys::Keys, region::Region};

/// The most keys that are suggested for `--at`.
const SUGGESTED: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    /// The odds change with nearly every value of this key.
    Varies(usize),
    /// The brain broke a limit, which this tells of.
    Failed(String),
    /// The brain does this, which no key stands for.
    Unfollowed(String),
}

/// The regions that are left out for each cause: the first, and how many there are.
#[derive(Default)]
pub(super) struct Gaps(IndexMap<Cause, (Region, usize)>);

/// What is left out for one cause, in words.
pub(super) struct Gap {
    /// Where it was first met. Empty if that was in the usual situation.
    pub when: String,
    pub reason: String,
}

impl Gaps {
    pub(super) fn add(&mut self, cause: Cause, region: &Region) {
        self.0.entry(cause).or_insert_with(|| (region.clone(), 0)).1 += 1;
    }

    pub(super) fn in_words(&self, keys: &Keys) -> Vec<Gap> {
        let gap = |(cause, (region, count)): (&Cause, &(Region, usize))| {
            let elsewhere = if *count > 1 { ", here and elsewhere" } else { "" };
            let reason = match cause {
                Cause::Varies(key) => {
                    let name = &keys.table[*key].name;
                    format!(
                        "the odds may change with every value of `{name}`{elsewhere}, so most are \
                         left out; set one with `--at {name}=VALUE`"
                    )
                }
                Cause::Failed(limit) => format!("{limit}{elsewhere}"),
                Cause::Unfollowed(text) => format!(
                    "the brain {text}{elsewhere}; `--at` cannot set that, so only the start of a \
                     fight is covered"
                ),
            };
            Gap { when: region.in_words(keys), reason }
        };
        self.0.iter().map(gap).collect()
    }
}

impl Gap {
    /// The regions that a search had not come to when its budget ran out, the nearest first.
    pub(super) fn of_unvisited(keys: &Keys, regions: &[&Region]) -> Option<Gap> {
        let first = regions.first()?;
        let mut counts = BTreeMap::<usize, usize>::new();
        for (key, values) in regions.iter().flat_map(|region| &region.when) {
            *counts.entry(*key).or_default() +=
                usize::from(!values.contains(keys.table[*key].usual));
        }
        let mut widest: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 0).collect();
        widest.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let flags = widest.iter().take(SUGGESTED).map(|&(key, _)| {
            format!("--at '{}={}'", keys.table[key].name, keys.word(key, keys.table[key].usual))
        });
        let flags: Vec<_> = flags.collect();
        let others = match regions.len() - 1 {
            0 => String::new(),
            more => {
                format!(", and to {more} other parts that are no nearer to the usual situation")
            }
        };
        let advice = match flags.is_empty() {
            true => "set more with `--at`".into(),
            false => format!("narrow it with `{}`", flags.join(" ")),
        };
        let reason =
            format!("the search reached its limit of work before it came here{others}; {advice}");
        Some(Gap { when: first.in_words(keys), reason })
    }

    pub(super) fn sentence(&self) -> String {
        match self.when.as_str() {
            "" => format!("In the usual situation: {}.", self.reason),
            when => format!("Where {when}: {}.", self.reason),
        }
    }
}
