//! Compares two programs on every kind of turn.
//!
//! Two brains are the same if they start with the same memory and, from equal memories, give the
//! same orders and leave equal memories with the same odds. Each kind of turn is looked at in growing
//! detail. A closer look leaves out the situations in which the two have already been seen to differ.

mod events;
mod layers;

use duelist_core::Brain;
use duelist_lang::symbolic::{Term, TooManyCases, ValueSet};

use super::{
    Setup,
    distribution::Distribution,
    judge::{Finding, Judge},
    observe::Outcomes,
    space::Space,
    turn::{Occasion, Run, Start},
    ways::{Region, Ways},
    wording::{Keys, show},
};
use crate::odds::{
    Clause, Comparison, Difference, Undecided,
    table::{Row, Table},
};
use layers::Layer;

/// The most differences that one look at one kind of turn lists, before equal ones are merged.
const MAX_DIFFERENCES: usize = 2000;

/// One kind of turn.
#[derive(Default)]
struct Turn {
    /// One for each brain.
    occasions: [Occasion; 2],
    /// The event, as `--on` takes it, but without a quantity that is left open.
    on: Option<String>,
    carried: Option<Term>,
    /// The `--at` words that set it up.
    words: Vec<String>,
    region: Region,
}

struct Comparer<'a> {
    space: Space<'a>,
    found: Comparison,
    /// Whether equal numbers mean the same actions, members, acts and outcomes in both brains.
    count_alike: bool,
    /// Some turn can add goals behind one that is under way.
    adds_goals: bool,
}

pub(in crate::odds) fn compare(setups: &[Setup<'_>; 2]) -> Comparison {
    let [first, second] = [setups[0].program, setups[1].program];
    let count_alike = first.schema().enums() == second.schema().enums()
        && first.schema().actions() == second.schema().actions()
        && first.acts() == second.acts()
        && first.outcomes() == second.outcomes();
    let space = Space::new(setups, true);
    let mut comparer =
        Comparer { space, found: Comparison::default(), count_alike, adds_goals: false };
    if setups[0].event.is_none() {
        comparer.compare_decisions();
    }
    comparer.compare_events();
    comparer.note_unlike_limits();
    comparer.found
}

impl Comparer<'_> {
    fn compare_decisions(&mut self) {
        let asked = self.space.sides[0].setup;
        let turn = |start, committed: bool, mut words: Vec<String>| {
            words.extend((committed && asked.committed.is_none()).then(|| "committed=true".into()));
            let occasion = Occasion { start, committed, ..Occasion::default() };
            Turn { occasions: [occasion.clone(), occasion], words, ..Turn::default() }
        };
        let later = self.space.past_first_turn();
        if asked.staging.first_turn() != Some(true) {
            let mut seen = Term::FALSE;
            if asked.committed != Some(true) {
                seen = self.compare_turn(&turn(Start::Idle, false, later.clone()), seen);
                if asked.staging.doing().is_none()
                    && self.space.terms.value(self.space.doing).is_none()
                {
                    let mut busy = turn(Start::AnyGoal, false, later.clone());
                    busy.region.narrow(&self.space, &(self.space.doing, ValueSet::at_least(1)));
                    seen = self.compare_turn(&busy, seen);
                }
            }
            if asked.committed != Some(false) {
                self.compare_turn(&turn(Start::AnyGoal, true, later), seen);
            }
        }
        if asked.staging.first_turn() != Some(false) {
            self.compare_first_turn(turn(Start::EnterOnly, false, Vec::new()));
        }
    }

    /// The rest of a first turn is like any other, so only what comes before it needs a look. But
    /// `odds` shows a whole turn, so that is where a difference must be found.
    fn compare_first_turn(&mut self, mut turn: Turn) {
        let is_asked_for = self.space.sides[0].setup.staging.first_turn() == Some(true);
        if !is_asked_for && self.agree_on(&turn) {
            return;
        }
        turn.occasions.iter_mut().for_each(|occasion| occasion.start = Start::FirstTurn);
        let before = self.found.differences.len();
        self.compare_turn(&turn, Term::FALSE);
        for difference in &mut self.found.differences[before..] {
            difference.about = format!("{} on the first turn", difference.about);
        }
        if !is_asked_for && self.found.differences.len() == before {
            self.undecided(None, "", "they begin differently, though their first decisions agree");
        }
    }

    /// Whether the two are shown to agree on a turn. Nothing is reported.
    fn agree_on(&mut self, turn: &Turn) -> bool {
        let before = std::mem::take(&mut self.found);
        self.compare_turn(turn, Term::FALSE);
        std::mem::replace(&mut self.found, before).same() == Some(true)
    }

    /// Compares a turn where `seen` does not hold, and gives `seen` with the new differences added.
    fn compare_turn(&mut self, turn: &Turn, mut seen: Term) -> Term {
        let runs = [0, 1].map(|side| self.space.run(side, &turn.occasions[side]));
        if runs.iter().any(|run| !run.turn.is_complete) {
            let [first, second] = [0, 1].map(|side| self.space.sides[side].setup.program);
            let sense_alike = self.space.sides[0].sense_terms == self.space.sides[1].sense_terms;
            if !(first.is_same_code_as(second) && sense_alike) {
                self.undecided(turn.on.clone(), "", "the turn is too long to follow");
            }
            return seen;
        }
        let is_busy = turn.occasions[0].start == Start::AnyGoal;
        self.adds_goals |= is_busy && runs.iter().any(|run| run.turn.goals != Term::EMPTY);
        let mut is_undecided = false;
        for layer in self.layers(&runs) {
            let differs = self.may_differ(&runs, &layer);
            let is_new = self.space.terms.not(seen);
            let only_where = self.space.terms.and(is_new, differs);
            if only_where == Term::FALSE || layer.is_joint && is_undecided {
                continue;
            }
            let before = self.found.undecided.len();
            let mut regions = vec![seen];
            if self.compare_layer(turn, &runs, &layer, only_where, &mut regions).is_err() {
                let reason = format!("there are too many cases to compare {}", layer.about);
                self.undecided(turn.on.clone(), "", &reason);
            }
            is_undecided |= self.found.undecided.len() > before;
            seen = self.space.terms.any(&regions);
        }
        seen
    }

    /// Adds the condition of each region in which the two differ to `regions`.
    fn compare_layer(
        &mut self,
        turn: &Turn,
        runs: &[Run; 2],
        layer: &Layer,
        only_where: Term,
        regions: &mut Vec<Term>,
    ) -> Result<(), TooManyCases> {
        let outcomes = &mut Outcomes::default();
        let ways =
            Ways::of(&mut self.space, runs, &layer.aspect, &turn.region, only_where, outcomes)?;
        let mut listed = Listed::default();
        let result = ways.each_cell(
            &mut self.space,
            &mut turn.region.clone(),
            &mut |space, region, ways| {
                let sides = Distribution::of(ways, 2);
                let report = &mut |space: &mut Space<'_>,
                                   outcomes: &mut Outcomes,
                                   region: &Region,
                                   varying,
                                   finding: Finding<'_>| {
                    if matches!(finding, Finding::Different(..)) {
                        regions.push(region.condition(space));
                    }
                    listed.add(space, outcomes, turn, region, varying, finding)
                };
                Judge::new(outcomes, report).judge(space, region, [&sides[0], &sides[1]])
            },
        );
        listed.report(&self.space, turn, layer, &mut self.found);
        result
    }

    /// What the comparison of turns takes for granted.
    fn note_unlike_limits(&mut self) {
        if !self.found.differences.is_empty() {
            return;
        }
        let programs = [0, 1].map(|side| self.space.sides[side].setup.program);
        let [a, b] = programs.map(|program| program.schema().tick_rate());
        if a != b {
            self.undecided(None, "", &format!("their worlds run at {a} and {b} frames a second"));
        }
        let [a, b] = programs.map(|program| program.queue_capacity());
        if a != b && self.adds_goals {
            let reason =
                format!("their queues hold {a} and {b} goals, and `goals` can make those equal");
            self.undecided(None, "goals pile up", &reason);
        }
    }

    fn undecided(&mut self, on: Option<String>, when: &str, reason: &str) {
        let undecided = Undecided { on, when: when.into(), reason: reason.into() };
        if !self.found.undecided.contains(&undecided) {
            self.found.undecided.push(undecided);
        }
    }
}

/// What one look at one kind of turn has found.
#[derive(Default)]
struct Listed {
    keys: Keys,
    different: Vec<Row>,
    undecided: Vec<Row>,
    /// For each example: the second brain's words if they are other words, and what the event carries.
    examples: Vec<(Option<Vec<String>>, Option<String>)>,
}

impl Listed {
    fn add(
        &mut self,
        space: &mut Space<'_>,
        outcomes: &mut Outcomes,
        turn: &Turn,
        region: &Region,
        varying: Vec<Term>,
        finding: Finding<'_>,
    ) -> Result<(), TooManyCases> {
        if self.different.len() + self.undecided.len() == MAX_DIFFERENCES {
            return Err(TooManyCases);
        }
        let when = self.keys.describe(space, region);
        let Finding::Different(example, sides) = finding else {
            self.undecided.push(Row { when, ..Row::default() });
            return Ok(());
        };
        let settle = |space: &mut Space<'_>, term| {
            let mut values = example.replacements(&mut space.terms, vec![term]);
            space.terms.substitute(term, &mut values)
        };
        let own = space.outcomes(outcomes, &sides[0], &settle, example)?;
        let beside = space.outcomes(outcomes, &sides[1], &settle, example)?;
        let shown = sides.iter().flat_map(|side| side.0.keys());
        let before: Vec<_> =
            shown.flat_map(|&outcome| outcomes.all[outcome].usual_values()).collect();
        let read = region.facts.iter().map(|(subject, _)| subject).chain(varying).chain(before);
        let mut words = space.at_words(example, read, &turn.words);
        let carried = turn.carried.and_then(|carried| {
            let ty = space.terms.as_unknown(carried)?.ty;
            Some(show(&space.schema, ty, example.value(&space.terms, carried)))
        });
        let at = words.remove(0);
        let example = self.examples.len();
        self.examples.push((words.pop().filter(|at_b| *at_b != at), carried));
        self.different.push(Row {
            when,
            outcomes: own,
            beside: Some(beside),
            at,
            example,
            ..Row::default()
        });
        Ok(())
    }

    fn report(self, space: &Space<'_>, turn: &Turn, layer: &Layer, found: &mut Comparison) {
        let keys = self.keys.finish(space);
        let mut table = Table { keys, rows: self.different };
        for (cell, example) in table.take_cells() {
            let (at_b, carried) = self.examples[example].clone();
            let on =
                turn.on.as_ref().map(|on| carried.map_or(on.clone(), |it| format!("{on}({it})")));
            found.differences.push(Difference {
                on,
                detail: layer.detail,
                about: layer.about.clone(),
                at_b,
                cell,
            });
        }
        table.rows = self.undecided;
        for (cell, _) in table.take_cells() {
            let when: Vec<_> = cell.when.iter().map(|Clause { text, .. }| text.as_str()).collect();
            found.undecided.push(Undecided {
                on: turn.on.clone(),
                when: when.join(", "),
                reason: format!(
                    "the formulas for {} differ, but no situation was found that parts them",
                    layer.about
                ),
            });
        }
    }
}
