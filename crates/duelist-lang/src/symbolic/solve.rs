//! Finds whether facts can all hold at once, and an example of that.
//!
//! A fact about one unknown holds for any value in its set. Facts that tie several together are
//! tried on a few values first, since most can be met easily. Only the rest go to the SAT solver.

use duelist_core::{Dice, SeededDice, Site, Value};
use rustc_hash::FxHashMap;

use super::{Example, Facts, Term, Terms, ValueSet, circuit, example::usual};

/// How many sets of values are tried before the SAT solver is asked.
const TRIALS: u32 = 48;

/// The work that the SAT solver may do for one search, and for all those of one question. A gate
/// and a decision each count as one.
const WORK_OF_A_SEARCH: u64 = 400_000;
const WORK_OF_A_QUESTION: u64 = 8_000_000;

/// What a search for an example came to.
#[derive(Clone, Debug)]
pub enum Search {
    /// The facts all hold in this example.
    Found(Example),
    /// They cannot all hold.
    Impossible,
    /// The budget ran out first.
    Undecided,
}

impl Search {
    /// Whether the facts were shown to be impossible.
    pub fn is_impossible(&self) -> bool {
        matches!(self, Search::Impossible)
    }

    /// The example, if one was found.
    pub fn found(self) -> Option<Example> {
        if let Search::Found(example) = self { Some(example) } else { None }
    }
}

/// Facts that share unknowns or dice with one another, and with no other fact. Each unknown and die
/// among them has a fact of its own too. They are in the order of their terms.
type Group = Vec<(Term, ValueSet)>;

/// The searches so far.
#[derive(Default)]
pub(super) struct Solver {
    answers: FxHashMap<Group, Search>,
    pub work: u64,
    /// The budgets are halved this many times.
    halvings: u32,
}

impl Terms {
    /// A store whose searches give up sooner and whose terms are less deep, for a question that must
    /// be quick and fit a small stack.
    pub(crate) fn impatient() -> Terms {
        let mut terms = Terms::default();
        terms.solver.halvings = 6;
        terms.max_depth /= 2;
        terms
    }
}

impl Facts {
    /// Looks for a situation and a fall of the dice in which every fact holds.
    pub fn search(&self, terms: &mut Terms) -> Search {
        let mut example = Example::default();
        let mut is_undecided = false;
        let mut searched = Vec::new();
        for (subject, values) in self.iter() {
            if !is_tie(terms, subject) {
                let Some(value) = values.nearest(usual(terms, subject)) else {
                    return Search::Impossible;
                };
                example.set(subject, value);
            }
        }
        for subject in self.ties(terms) {
            if searched.contains(&subject) {
                continue;
            }
            let group = self.group_of(terms, subject);
            searched.extend(group.iter().map(|(subject, _)| *subject));
            match search_group(terms, group) {
                Search::Found(part) => example.extend(&part),
                Search::Impossible => return Search::Impossible,
                Search::Undecided => is_undecided = true,
            }
        }
        if is_undecided { Search::Undecided } else { Search::Found(example) }
    }

    /// The same, where a condition holds as well.
    pub fn search_where(&mut self, terms: &mut Terms, condition: Term) -> Search {
        let mark = self.mark();
        self.assume(terms, condition, true);
        let found = self.search(terms);
        self.undo(mark);
        found
    }

    /// The same, with an example for a person: each unknown is as near to its usual value as it can be.
    pub fn example_where(&mut self, terms: &mut Terms, condition: Term) -> Search {
        let mark = self.mark();
        self.assume(terms, condition, true);
        let found = match self.search(terms) {
            Search::Found(example) => Search::Found(self.tidy(terms, example)),
            other => other,
        };
        self.undo(mark);
        found
    }

    /// Whether a term may have one of `values` here, given that the facts themselves are possible.
    /// It says no only if that is sure.
    pub fn allows(&mut self, terms: &mut Terms, subject: Term, values: &ValueSet) -> bool {
        if !self.values(terms, subject).meets(values) {
            return false;
        }
        let is_alone = terms.op(subject).is_free() && !self.is_tied(terms, subject);
        if is_alone {
            return true;
        }
        let mark = self.mark();
        self.narrow(terms, subject, values);
        let group = self.group_of(terms, subject);
        self.undo(mark);
        !search_group(terms, group).is_impossible()
    }

    fn tidy(&self, terms: &mut Terms, mut example: Example) -> Example {
        let facts: Vec<_> =
            self.iter().map(|(subject, values)| (subject, values.clone())).collect();
        let mut unknowns = terms.parts(self.ties(terms));
        unknowns.retain(|&part| terms.as_unknown(part).is_some());
        for unknown in unknowns {
            let mut good = example.given(terms, unknown);
            let mut bad = usual(terms, unknown);
            let mut next = bad;
            while next != good {
                example.set(unknown, next);
                if holds(terms, &facts, &example) {
                    good = next
                } else {
                    bad = next
                }
                next = if good.abs_diff(bad) > 1 { good.midpoint(bad) } else { good };
            }
            example.set(unknown, good);
        }
        example
    }

    fn ties(&self, terms: &Terms) -> Vec<Term> {
        self.iter().map(|(subject, _)| subject).filter(|&it| is_tie(terms, it)).collect()
    }

    /// Whether a fact about a calculation bears on an unknown or a die. A die's own weights are left
    /// out of this, so that a pick with guards needs no search.
    fn is_tied(&self, terms: &mut Terms, free: Term) -> bool {
        self.iter().any(|(subject, _)| {
            !terms.op(subject).is_free() && terms.free_terms(subject).contains(&free)
        })
    }

    fn group_of(&self, terms: &mut Terms, subject: Term) -> Group {
        let mut members = vec![subject];
        members.extend(terms.free_terms(subject).iter());
        let mut others = self.ties(terms);
        while let Some(at) = others
            .iter()
            .position(|&other| terms.free_terms(other).iter().any(|free| members.contains(free)))
        {
            let joined = others.swap_remove(at);
            members.push(joined);
            members.extend(terms.free_terms(joined).iter());
        }
        members.sort_unstable();
        members.dedup();
        members.into_iter().map(|member| (member, self.of(terms, member).clone())).collect()
    }
}

/// Whether a fact about this term says something of other terms: it is a calculation, or a die whose
/// odds vary.
fn is_tie(terms: &Terms, subject: Term) -> bool {
    terms.operands(subject).iter().any(|&operand| terms.value(operand).is_none())
}

fn holds(terms: &Terms, facts: &[(Term, ValueSet)], example: &Example) -> bool {
    let mut done = FxHashMap::default();
    facts
        .iter()
        .all(|(subject, values)| values.contains(example.evaluate(terms, *subject, &mut done)))
}

fn search_group(terms: &mut Terms, group: Group) -> Search {
    if let Some(known) = terms.solver.answers.get(&group) {
        return known.clone();
    }
    let answer = if group.iter().any(|(_, values)| values.is_empty()) {
        Search::Impossible
    } else if let Some(example) = try_values(terms, &group) {
        Search::Found(example)
    } else {
        let left = (WORK_OF_A_QUESTION >> terms.solver.halvings).saturating_sub(terms.solver.work);
        let budget = left.min(WORK_OF_A_SEARCH >> terms.solver.halvings);
        let (answer, work) = circuit::solve(terms, &group, budget);
        terms.solver.work += work;
        answer
    };
    terms.solver.answers.insert(group, answer.clone());
    answer
}

/// Tries the usual values, and then a mix of usual, extreme and random ones.
fn try_values(terms: &Terms, group: &Group) -> Option<Example> {
    let mut dice = SeededDice::new(0, 0);
    let mut roll = |most: u64| {
        dice.range(Site(0), Value::MIN, Value::MIN.wrapping_add_unsigned(most as u32))
            .abs_diff(Value::MIN)
    };
    let mut example = Example::default();
    for trial in 0..TRIALS {
        let mut previous = 0;
        for (free, values) in group.iter().filter(|(subject, _)| terms.op(*subject).is_free()) {
            let wanted = match if trial == 0 { 0 } else { roll(7) } {
                0 | 1 => usual(terms, *free),
                2 => Value::MIN,
                3 => Value::MAX,
                4 => previous,
                5 => roll(20) as Value - 4,
                _ => values.nth(roll(values.count() - 1).into())?,
            };
            previous = values.nearest(wanted)?;
            example.set(*free, previous);
        }
        if holds(terms, group, &example) {
            return Some(example);
        }
    }
    None
}
