//! The fighters of a question, from the dataclasses of `_request.py`.

use std::time::Duration;

use duelist::{
    Diagnostic, Diagnostics, Duel, Row, Table, WorldCommand,
    cluster::Parcel,
    tournament::{self, Roster},
};
use pyo3::prelude::*;

pub(crate) type Pairs = Vec<(String, String)>;

#[derive(FromPyObject)]
pub(crate) struct Lineup {
    fighter: String,
    rivals: Vec<String>,
    reading: Pairs,
    set: Pairs,
    set_rival: Pairs,
    tables: Pairs,
    world: Option<World>,
}

/// The game to play the fights in.
#[derive(FromPyObject)]
struct World {
    command: String,
    timeout: Option<f64>,
    turns: Option<u64>,
}

impl World {
    fn command(&self) -> Result<WorldCommand, Diagnostic> {
        let mut command = WorldCommand::parse(&self.command)?;
        if let Some(seconds) = self.timeout {
            let timeout = Duration::try_from_secs_f64(seconds).ok().filter(|it| !it.is_zero());
            let refusal = || Diagnostic::new("`world_timeout` is a number of seconds above 0");
            command = command.timeout(timeout.ok_or_else(refusal)?);
        }
        Ok(command.max_turns(self.turns.unwrap_or(WorldCommand::DEFAULT_MAX_TURNS)))
    }
}

impl Lineup {
    pub(crate) fn build(&self) -> Result<duelist::Lineup, Diagnostic> {
        let mut lineup = duelist::Lineup::new(&self.fighter);
        for rival in &self.rivals {
            lineup = lineup.rival(rival);
        }
        for (key, value) in &self.reading {
            lineup = lineup.read_with(key, value);
        }
        for (key, value) in &self.set {
            lineup = lineup.set(key, value);
        }
        for (key, value) in &self.set_rival {
            lineup = lineup.set_rival(key, value);
        }
        for (name, file) in &self.tables {
            lineup = lineup.table(name, file);
        }
        if let Some(world) = &self.world {
            lineup = lineup.world_command(world.command()?);
        }
        Ok(lineup)
    }

    pub(crate) fn load(&self, parcel: Option<&Parcel>) -> Result<Duel, Diagnostics> {
        let lineup = self.build()?;
        parcel.map_or_else(|| lineup.load(), |parcel| lineup.load_from(parcel))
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
        if let Some(fighter) = &self.fighter {
            signup = signup.fighter(fighter);
        }
        for (key, value) in &self.set {
            signup = signup.set(key, value);
        }
        for (name, file) in &self.tables {
            signup = signup.table(name, file);
        }
        if let Some(total) = self.cap {
            signup = signup.cap(total);
        }
        if let Some(scale) = &self.scale {
            signup = signup.scale(scale);
        }
        parcel.map_or_else(|| signup.load(), |parcel| signup.load_from(parcel))
    }
}
