//! Joins the tiles that have the same odds, before their odds are put into words.

use std::collections::BTreeMap;

use super::{
    keys::Keys,
    mix::Mix,
    region::{Point, Region},
    rows::Piece,
};
use crate::odds::{
    Outcome,
    table::{self, Row},
};

#[derive(Default)]
pub(super) struct Pieces {
    /// A number for each set of odds.
    numbers: BTreeMap<Vec<Mix>, usize>,
    /// Each has the number of its odds in place of outcomes, and its position as its example.
    rows: Vec<Row>,
    /// The situation of each, and the number of its odds.
    examples: Vec<(Point, usize)>,
}

impl Pieces {
    pub(super) fn add(&mut self, Piece { region, point, mixes }: Piece) {
        let next = self.numbers.len();
        let number = *self.numbers.entry(mixes).or_insert(next);
        let outcomes = vec![Outcome { name: number.to_string(), ..Outcome::default() }];
        let example = self.examples.len();
        self.rows.push(Row { when: region.when, outcomes, example, ..Row::default() });
        self.examples.push((point, number));
    }

    pub(super) fn merged(self, keys: &Keys) -> Vec<Piece> {
        let odds: BTreeMap<_, _> =
            self.numbers.iter().map(|(mixes, number)| (number, mixes)).collect();
        let piece = |row: Row| {
            let (point, number) = &self.examples[row.example];
            Piece {
                region: Region { when: row.when },
                point: point.clone(),
                mixes: odds[number].clone(),
            }
        };
        table::merged(&keys.table, self.rows).into_iter().map(piece).collect()
    }
}
