//! One bracket, played for real.

use std::{borrow::Borrow, cmp::Reverse};

use duelist_core::{Brain, Digest, Side, World};

use super::{
    Bracket,
    placing::{Placing, rank},
};
use crate::{Batch, FightError, FightHash, Matchup, Mishap, Score, Summary, mishap::Mishaps};

/// A [`Bracket`] that has been played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cup {
    /// The matches of each round, from top to bottom. The last has only the final.
    pub rounds: Vec<Vec<Match>>,
    /// Who won the final.
    pub champion: usize,
    /// Covers every fight.
    pub hash: FightHash,
    /// What the brains raised and fought on after, by entrant.
    pub errors: Vec<Mishap>,
}

/// One match of a [`Cup`], or a bye.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The upper entrant and the lower, each with the games that it won. A bye has only one.
    pub sides: Vec<(usize, u32)>,
    /// Who goes on.
    pub winner: usize,
    /// Its fights in order, drawn ones included.
    pub bouts: Vec<Bout>,
}

/// One fight of a [`Match`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bout {
    /// Who had the first seat, and who the second.
    pub seats: [usize; 2],
    /// The seed that plays it again.
    pub seed: u64,
    /// How it came out.
    pub summary: Summary,
    /// Who was given the game: the winner, or after the last rematch the better seed. `None` for a
    /// draw that was fought again.
    pub game_to: Option<usize>,
}

impl Cup {
    /// Every fight in order, with the positions of its round, its match and itself, from 0.
    pub fn bouts(&self) -> impl Iterator<Item = ([usize; 3], &Bout)> {
        self.rounds.iter().enumerate().flat_map(|(round, matches)| {
            matches.iter().enumerate().flat_map(move |(number, played)| {
                played.bouts.iter().enumerate().map(move |(at, bout)| ([round, number, at], bout))
            })
        })
    }

    /// Everyone, by how many rounds it came through.
    pub fn standings(&self) -> Vec<Placing> {
        let entrants = self.rounds.iter().take(1).flatten().map(|it| it.sides.len()).sum();
        let mut scores = vec![Score::default(); entrants];
        let mut rounds = vec![0; entrants];
        self.rounds.iter().flatten().for_each(|played| rounds[played.winner] += 1);
        for (_, &Bout { seats: [first, second], summary, .. }) in self.bouts() {
            scores[first] += Score::of(0, summary);
            scores[second] += Score::of(0, summary).reversed();
        }
        rank(scores, |it| Reverse(rounds[it.entrant]))
    }
}

impl Bout {
    /// Who won the fight itself. `None` for a draw.
    pub fn winner(&self) -> Option<usize> {
        self.summary.verdict.winner.map(|side| self.seats[usize::from(side == Side::Rivals)])
    }
}

impl Bracket {
    /// Plays every match. `set_up` seats two entrants, the first of them in the first seat.
    pub fn play<W: World, B: Brain, M: Borrow<Matchup<W, B>>, E: From<FightError>>(
        &self,
        seed: u64,
        set_up: impl Fn([usize; 2]) -> Result<M, E>,
    ) -> Result<Cup, E> {
        let mut lines = self.lines();
        let mut rounds = Vec::new();
        let mut mishaps = Mishaps::default();
        for round in 0..self.rounds() as u64 {
            let play = |(two, number): (&[Option<usize>], u64)| match *two {
                [Some(upper), Some(lower)] => self.play_match(
                    [upper, lower],
                    Digest::of([seed, round, number]),
                    &set_up,
                    &mut mishaps,
                ),
                _ => {
                    let winner = two[0].expect("a bye is the better seed's");
                    Ok(Match { sides: vec![(winner, 0)], winner, bouts: Vec::new() })
                }
            };
            let matches: Vec<_> = lines.chunks(2).zip(0..).map(play).collect::<Result<_, E>>()?;
            lines = matches.iter().map(|it| Some(it.winner)).collect();
            rounds.push(matches);
        }
        let bouts = rounds.iter().flatten().flat_map(|it| &it.bouts);
        let hash = FightHash(Digest::of(bouts.map(|bout| bout.summary.hash.0)));
        let champion = lines[0].expect("the final has a winner");
        Ok(Cup { champion, rounds, hash, errors: mishaps.list() })
    }

    fn play_match<W: World, B: Brain, M: Borrow<Matchup<W, B>>, E: From<FightError>>(
        &self,
        pair: [usize; 2],
        seed: u64,
        set_up: impl Fn([usize; 2]) -> Result<M, E>,
        mishaps: &mut Mishaps,
    ) -> Result<Match, E> {
        let seeds = Batch::new(0).seed(seed);
        let mut games = [0; 2];
        let mut draws = 0;
        let mut bouts = Vec::new();
        while !games.contains(&self.games_to_win) {
            let seed = seeds.seed_of(bouts.len() as u64);
            let first = (Digest::of([seed, u64::MAX]) % 2) as usize;
            let seats = [pair[first], pair[1 - first]];
            let matchup = set_up(seats)?;
            let mut fight = matchup.borrow().fight(seed);
            let summary = fight.finish(&mut ())?;
            // The fights are played in order, so the first that is counted stays the first.
            mishaps.count_for_entrants(
                matchup.borrow(),
                seats,
                (0, seed),
                &fight.runtime.raised_errors,
            );
            let side = match summary.verdict.winner {
                Some(Side::Fighter) => Some(first),
                Some(Side::Rivals) => Some(1 - first),
                None => (draws == self.rematches).then(|| self.favoured(pair)),
            };
            match side {
                Some(side) => (games[side], draws) = (games[side] + 1, 0),
                None => draws += 1,
            }
            bouts.push(Bout { seats, seed, summary, game_to: side.map(|side| pair[side]) });
        }
        let winner = pair[usize::from(games[1] > games[0])];
        Ok(Match { sides: pair.into_iter().zip(games).collect(), winner, bouts })
    }
}
