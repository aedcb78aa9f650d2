//! What a tournament came to: a league, a bracket or both.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use duelist_lab::{Bracket, Cup, FightHash, Mishap, Placing, Prospect, RoundRobin};
use duelist_lang::{Diagnostic, Diagnostics};

use super::BracketRules;
use crate::{
    Roster, Take,
    question::{Answer, Status},
};

/// All that one tournament came to.
#[derive(Debug)]
#[non_exhaustive]
pub struct TournamentAnswer {
    /// Who took part.
    pub roster: Arc<Roster>,
    /// The seed of its fights, and of its draw.
    pub seed: u64,
    /// Everyone against everyone.
    pub league: Option<RoundRobin>,
    /// The league was cut short, so no bracket was played.
    pub interrupted: bool,
    /// The bracket.
    pub knockout: Option<Knockout>,
    /// The files of the bracket's fights, by the positions that [`Cup::bouts`] gives. Whoever saves
    /// them fills it in.
    pub saved: BTreeMap<[usize; 3], String>,
}

/// The knock-out part of a tournament.
#[derive(Debug)]
#[non_exhaustive]
pub struct Knockout {
    /// Who meets whom.
    pub bracket: Bracket,
    /// How it was drawn, and how its matches are decided.
    pub rules: BracketRules,
    /// Each entrant's odds, if there was a league to estimate them from.
    pub prospects: Option<Vec<Prospect>>,
    /// Its matches, if it was played.
    pub cup: Option<Cup>,
}

impl Answer for TournamentAnswer {
    fn status(&self) -> Status {
        if self.interrupted { Status::Interrupted } else { Status::Passed }
    }
}

impl TournamentAnswer {
    /// The bracket's matches, if it was played.
    pub fn cup(&self) -> Option<&Cup> {
        self.knockout.as_ref()?.cup.as_ref()
    }

    /// What an entrant is called.
    pub fn name(&self, entrant: usize) -> &str {
        &self.roster.contenders()[entrant].name
    }

    /// The first fight of the league that `entrant` won against `rival`, or else their first of all.
    pub fn example_fight(&self, entrant: usize, rival: usize) -> Result<Take, Diagnostics> {
        let unplayed = || Diagnostic::new("those two have not met in this tournament");
        let league = self.league.as_ref().ok_or_else(unplayed)?;
        if entrant.max(rival) >= league.entrants() {
            return Err(unplayed().into());
        }
        let has_won = league.between(entrant, rival).wins > 0;
        for (seats, seed) in league.fights(entrant, rival) {
            let winner = self.roster.matchup(seats)?.run(seed)?.winner;
            if !has_won || winner.as_deref() == Some(self.name(entrant)) {
                return Ok(Take::new(self.roster.duel(seats)?, seed));
            }
        }
        Err(unplayed().into())
    }

    /// How many fights the standings rest on, and their hash.
    pub fn totals(&self) -> (u64, FightHash) {
        let of_league = self.league.as_ref().map(|it| (it.total().fights(), it.total().hash));
        let of_cup = || self.cup().map(|cup| (cup.bouts().count() as u64, cup.hash));
        of_league.or_else(of_cup).unwrap_or_default()
    }

    /// What the brains raised and fought on after, in the fights that the standings rest on. Of a
    /// cup after a league, only the errors that the league did not show are added.
    pub fn errors(&self) -> Vec<Mishap> {
        let mut errors = self.league.as_ref().map(RoundRobin::errors).unwrap_or_default();
        let cause = |error: &Mishap| (error.fighter.clone(), error.line, error.message.clone());
        let known: HashSet<_> = errors.iter().map(cause).collect();
        let of_cup = self.cup().into_iter().flat_map(|cup| &cup.errors);
        errors.extend(of_cup.filter(|error| !known.contains(&cause(error))).cloned());
        errors
    }

    /// Those of the league, or else of the cup.
    pub fn standings(&self) -> Vec<Placing> {
        let of_league = self.league.as_ref().map(RoundRobin::standings);
        of_league.or_else(|| self.cup().map(Cup::standings)).unwrap_or_default()
    }
}
