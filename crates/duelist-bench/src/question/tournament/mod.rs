//! Who on a roster is best?

mod answer;
mod json;

use std::sync::Arc;

use duelist_lab::{Batch, Bracket, RoundRobin, Shard, Slice};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use super::{Control, Question, Sharded};
use crate::{Parcel, Roster};
pub use answer::{Knockout, TournamentAnswer};

const DEFAULT_FIGHTS: u64 = 200;

/// Pits everyone on a roster against everyone, or plays a knock-out bracket, as `duelist
/// tournament` does. The answer keeps the roster, which is why it is asked of an [`Arc`].
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TournamentRequest {
    /// How many fights every two entrants play, 200 by default.
    pub fights: Option<u64>,
    /// Also give each entrant's odds of winning a knock-out bracket.
    pub bracket: bool,
    /// Play one knock-out bracket. Without `bracket`, that is all that is played.
    pub play: bool,
    /// How the bracket is drawn and decided.
    pub rules: BracketRules,
    /// The seed of the fights, and of the draw.
    pub seed: u64,
}

/// How a bracket is drawn and decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BracketRules {
    /// How many games a match has at most. It is an odd number.
    pub best_of: u8,
    /// How often a drawn fight is fought again, before the better seed is given the game.
    pub rematches: u8,
    /// The bracket is seeded by lot, and not in the roster's order.
    pub shuffled: bool,
}

impl Default for BracketRules {
    fn default() -> BracketRules {
        BracketRules { best_of: 1, rematches: Bracket::DEFAULT_REMATCHES, shuffled: false }
    }
}

impl Default for TournamentRequest {
    fn default() -> TournamentRequest {
        TournamentRequest {
            fights: None,
            bracket: false,
            play: false,
            rules: BracketRules::default(),
            seed: Batch::DEFAULT_SEED,
        }
    }
}

impl TournamentRequest {
    /// Whether everyone plays everyone.
    pub fn has_league(&self) -> bool {
        self.bracket || !self.play
    }

    /// Refuses options that do not go together. Asking does so too, but this needs no roster.
    pub fn check(&self) -> Result<(), Diagnostic> {
        if self.fights.is_some() && !self.has_league() {
            let message = "`--play` plays one bracket, so it has no use for `--fights`";
            return Err(Diagnostic::new(message)
                .help("set `--best-of N`, or add `--bracket` for the odds too"));
        }
        let message = if self.fights_per_pairing() > RoundRobin::MAX_FIGHTS {
            format!("the limit is {} fights for each pairing", RoundRobin::MAX_FIGHTS)
        } else if self.rules.best_of.is_multiple_of(2) {
            "`best_of` must be odd, so that a match cannot be tied".into()
        } else if !self.has_knockout() && self.rules != BracketRules::default() {
            "`best_of`, `rematches` and `shuffle` need `bracket` or `play`".into()
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(message))
    }

    fn has_knockout(&self) -> bool {
        self.bracket || self.play
    }

    fn fights_per_pairing(&self) -> u64 {
        self.fights.unwrap_or(DEFAULT_FIGHTS)
    }

    /// The batch that each pairing of the league plays.
    fn batch<'a>(&self, control: &Control<'a>) -> Result<Batch<'a>, Diagnostic> {
        self.check()?;
        control.batch(self.fights_per_pairing(), self.seed)
    }

    fn check_can_be_split(&self) -> Result<(), Diagnostic> {
        if !self.has_league() {
            return Err(Diagnostic::new("`play` alone plays one bracket, on one machine only"));
        }
        self.check()
    }

    /// Adds the bracket, if one is wanted, to a league that has been played.
    fn conclude(
        &self,
        roster: &Arc<Roster>,
        league: Option<RoundRobin>,
    ) -> Result<TournamentAnswer, Diagnostics> {
        let is_short =
            |league: &RoundRobin| league.fights_per_pairing() < self.fights_per_pairing();
        let mut answer = TournamentAnswer {
            roster: roster.clone(),
            seed: self.seed,
            interrupted: league.as_ref().is_some_and(is_short),
            league,
            knockout: None,
            saved: Default::default(),
        };
        if self.has_knockout() {
            answer.knockout = Some(self.knockout(&answer)?);
        }
        Ok(answer)
    }

    fn knockout(&self, so_far: &TournamentAnswer) -> Result<Knockout, Diagnostics> {
        let BracketRules { best_of, rematches, shuffled } = self.rules;
        let mut bracket = so_far.roster.bracket().best_of(best_of).rematches(rematches);
        if shuffled {
            bracket = bracket.shuffled(self.seed);
        }
        let league = so_far.league.as_ref().filter(|league| league.fights_per_pairing() > 0);
        let prospects = league.map(|league| bracket.prospects(league));
        let is_played = self.play && !so_far.interrupted;
        let cup = is_played.then(|| so_far.roster.play(&bracket, self.seed)).transpose()?;
        Ok(Knockout { bracket, rules: self.rules, prospects, cup })
    }
}

impl Question for TournamentRequest {
    type Subject = Arc<Roster>;
    type Answer = TournamentAnswer;

    fn ask(
        &self,
        roster: &Arc<Roster>,
        control: &Control<'_>,
    ) -> Result<TournamentAnswer, Diagnostics> {
        let batch = self.batch(control)?;
        let league = self.has_league().then(|| roster.round_robin(&batch)).transpose()?;
        self.conclude(roster, league)
    }
}

/// Only the league is split. A bracket's own fights are played where the shards are merged.
impl Sharded for TournamentRequest {
    fn total_fights(&self, roster: &Arc<Roster>) -> Result<u64, Diagnostics> {
        self.check_can_be_split()?;
        let entrants = roster.contenders().len() as u64;
        Ok(entrants * (entrants - 1) / 2 * self.fights_per_pairing())
    }

    fn parcel(&self, roster: &Arc<Roster>, _: &Control<'_>) -> Result<Parcel, Diagnostics> {
        Ok(roster.parcel())
    }

    fn shard(
        &self,
        roster: &Arc<Roster>,
        slice: Slice,
        control: &Control<'_>,
    ) -> Result<Shard, Diagnostics> {
        self.check_can_be_split()?;
        let entrants = roster.contenders().len();
        self.batch(control)?.round_robin_shard(entrants, slice, |pair| roster.matchup(pair))
    }

    fn merge(
        &self,
        roster: &Arc<Roster>,
        shards: Vec<Shard>,
    ) -> Result<TournamentAnswer, Diagnostics> {
        self.check_can_be_split()?;
        let batch = self.batch(&Control::default())?;
        let league = batch.round_robin_from(roster.contenders().len(), shards)?;
        self.conclude(roster, Some(league))
    }
}
