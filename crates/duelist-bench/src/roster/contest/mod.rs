//! A whole tournament: a league, a bracket or both.

mod json;

use std::collections::HashSet;

use duelist_lab::{Bracket, Cup, FightHash, Mishap, Placing, Prospect, RoundRobin};
use duelist_lang::Diagnostics;
use serde::Serialize;

use super::Roster;

/// All that one tournament came to.
#[derive(Debug)]
pub struct Contest<'a> {
    /// Who took part.
    pub roster: &'a Roster,
    /// Of its fights, and of its draw.
    pub seed: u64,
    /// Everyone against everyone.
    pub league: Option<RoundRobin>,
    /// The league was cut short, so no cup is played.
    pub is_interrupted: bool,
    /// The bracket.
    pub knockout: Option<Knockout>,
}

/// A bracket, with its odds if there was a league and its matches if it was played.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Knockout {
    pub bracket: Bracket,
    pub rules: Rules,
    pub prospects: Option<Vec<Prospect>>,
    pub cup: Option<Cup>,
}

/// How a [`Bracket`] is drawn and decided.
#[derive(Clone, Copy, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Rules {
    pub best_of: u8,
    pub rematches: u8,
    pub shuffled: bool,
}

impl<'a> Contest<'a> {
    /// With a league that was meant to have so many `fights` for each pairing, or with none.
    pub fn new(
        roster: &'a Roster,
        league: Option<RoundRobin>,
        fights: u64,
        seed: u64,
    ) -> Contest<'a> {
        let is_interrupted = league.as_ref().is_some_and(|it| it.fights_per_pairing() < fights);
        Contest { roster, seed, league, is_interrupted, knockout: None }
    }

    /// Draws a bracket, and may `play` it.
    pub fn draw(&mut self, rules: Rules, play: bool) -> Result<(), Diagnostics> {
        let bracket = self.roster.bracket().best_of(rules.best_of).rematches(rules.rematches);
        let bracket = if rules.shuffled { bracket.shuffled(self.seed) } else { bracket };
        let played = self.league.as_ref().filter(|league| league.fights_per_pairing() > 0);
        let prospects = played.map(|league| bracket.prospects(league));
        let cup = (play && !self.is_interrupted).then(|| self.roster.play(&bracket, self.seed));
        self.knockout = Some(Knockout { cup: cup.transpose()?, bracket, rules, prospects });
        Ok(())
    }

    /// The bracket's matches, if it was played.
    pub fn cup(&self) -> Option<&Cup> {
        self.knockout.as_ref()?.cup.as_ref()
    }

    /// What an entrant is called.
    pub fn name(&self, entrant: usize) -> &str {
        &self.roster.contenders()[entrant].name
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
