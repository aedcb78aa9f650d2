//! Lists what a comparison finds.

use duelist_lang::symbolic::{Term, TooManyCases};

use super::{Layer, Turn};
use crate::odds::{
    Clause, Comparison, Difference, Undecided,
    symbolic::{
        judge::Finding,
        observe::Outcomes,
        space::Space,
        ways::Region,
        wording::{Keys, show},
    },
    table::{Row, Table},
};

/// The most differences that one look at one kind of turn lists, before equal ones are merged.
const MAX_DIFFERENCES: usize = 1000;

/// What one look at one kind of turn has found.
#[derive(Default)]
pub(super) struct Listed {
    keys: Keys,
    different: Vec<Row>,
    undecided: Vec<Row>,
    /// For each example: the second brain's words if they are other words, and what the event carries.
    examples: Vec<(Option<Vec<String>>, Option<String>)>,
}

impl Listed {
    pub(super) fn add(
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

    pub(super) fn report(
        self,
        space: &Space<'_>,
        turn: &Turn,
        layer: &Layer,
        found: &mut Comparison,
    ) {
        let keys = self.keys.finish(space);
        let mut table = Table { keys, rows: self.different };
        // A merged row keeps the example of its first part, which should be the plainest.
        table.rows.sort_by_key(|row| row.at.len());
        // Only in the table that was asked for does a row promise the same odds throughout.
        let is_table = layer.detail <= space.sides[0].setup.detail;
        let mut cells = if is_table { table.take_cells() } else { table.take_regions() };
        cells.sort_by_key(|(cell, _)| cell.at.len());
        for (cell, example) in cells {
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
