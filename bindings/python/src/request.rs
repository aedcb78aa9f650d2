//! The dataclasses of `_request.py`, and what they ask of the library.

use std::sync::atomic::AtomicBool;

use duelist::{
    Diagnostics, Duel, Row, Table,
    cluster::Parcel,
    tournament::{self, Roster, StatScale},
};
use pyo3::prelude::*;

pub(crate) type Pairs = Vec<(String, String)>;

#[derive(FromPyObject)]
pub(crate) struct Lineup {
    fighter: String,
    rivals: Vec<String>,
    set: Pairs,
    set_rival: Pairs,
    tables: Pairs,
}

impl Lineup {
    pub(crate) fn build(&self) -> duelist::Lineup {
        let mut lineup = duelist::Lineup::new(&self.fighter);
        lineup = self.rivals.iter().fold(lineup, |it, rival| it.rival(rival));
        lineup = self.set.iter().fold(lineup, |it, (key, value)| it.set(key, value));
        lineup = self.set_rival.iter().fold(lineup, |it, (key, value)| it.set_rival(key, value));
        self.tables.iter().fold(lineup, |it, (name, file)| it.table(name, file))
    }

    pub(crate) fn load(&self, parcel: Option<&Parcel>) -> Result<Duel, Diagnostics> {
        parcel.map_or_else(|| self.build().load(), |parcel| self.build().load_from(parcel))
    }
}

#[derive(FromPyObject)]
pub(crate) struct Signup {
    file: Option<String>,
    /// The header comes first.
    rows: Vec<Vec<String>>,
    fighter: Option<String>,
    set: Pairs,
    tables: Pairs,
    scale: Option<String>,
    cap: Option<u32>,
}

impl Signup {
    pub(crate) fn load(&self, parcel: Option<&Parcel>) -> Result<Roster, Diagnostics> {
        let mut signup = match (&self.file, self.rows.split_first()) {
            (Some(file), _) => tournament::Signup::new(file),
            (None, Some((header, rows))) => tournament::Signup::of_table(Table {
                header: Row::new(header),
                rows: rows.iter().map(Row::new).collect(),
            }),
            (None, None) => tournament::Signup::of_choices(),
        };
        signup = self.fighter.iter().fold(signup, |it, fighter| it.fighter(fighter));
        signup = self.set.iter().fold(signup, |it, (key, value)| it.set(key, value));
        signup = self.tables.iter().fold(signup, |it, (name, file)| it.table(name, file));
        signup = self.cap.into_iter().fold(signup, tournament::Signup::cap);
        signup = match self.scale.as_deref() {
            Some("mr2") => signup.scale(StatScale::Mr2),
            Some(_) => signup.scale(StatScale::Kaiju),
            None => signup,
        };
        parcel.map_or_else(|| signup.load(), |parcel| signup.load_from(parcel))
    }
}

#[derive(FromPyObject)]
pub(crate) struct Knockout {
    pub bracket: bool,
    pub play: bool,
    pub best_of: u8,
    pub rematches: u8,
    pub shuffle: bool,
}

#[derive(Clone, Copy, FromPyObject)]
pub(crate) struct Batch {
    pub fights: u64,
    pub seed: u64,
    threads: Option<usize>,
    precision: Option<f64>,
}

impl Batch {
    pub(crate) fn until(self, interrupt: &AtomicBool) -> duelist::Batch<'_> {
        let batch = duelist::Batch::new(self.fights).seed(self.seed).interrupt(interrupt);
        let batch = self.threads.into_iter().fold(batch, duelist::Batch::threads);
        self.precision.into_iter().fold(batch, duelist::Batch::precision)
    }
}
