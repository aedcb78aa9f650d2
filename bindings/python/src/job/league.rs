//! A tournament, as a job.

use duelist::{
    Batch, Diagnostics,
    tournament::{Contest, Roster, RoundRobin, Rules},
};
use serde_json::json;

use crate::request::Knockout;

pub(super) struct League {
    pub roster: Roster,
    pub knockout: Knockout,
}

impl League {
    pub(super) fn entrants(&self) -> usize {
        self.roster.contenders().len()
    }

    pub(super) fn play(
        &self,
        batch: &Batch<'_>,
        fights: u64,
        seed: u64,
    ) -> Result<String, Diagnostics> {
        let has_league = self.knockout.bracket || !self.knockout.play;
        self.report(has_league.then(|| self.roster.round_robin(batch)).transpose()?, fights, seed)
    }

    pub(super) fn report(
        &self,
        league: Option<RoundRobin>,
        fights: u64,
        seed: u64,
    ) -> Result<String, Diagnostics> {
        let Knockout { bracket, play, best_of, rematches, shuffle: shuffled } = self.knockout;
        let mut contest = Contest::new(&self.roster, league, fights, seed);
        if bracket || play {
            contest.draw(Rules { best_of, rematches, shuffled }, play)?;
        }
        Ok(json!(contest.data(&|_| None)).to_string())
    }
}
