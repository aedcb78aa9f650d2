//! What do many fights come to?

use std::ops::RangeInclusive;

use duelist_lab::{Batch, Coverage, Precision, Report, Shard, Slice, Stop};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Question, Sharded, Status};
use crate::{Duel, Parcel, Provisos, wording::counted};

const DEFAULT_FIGHTS: u64 = 1000;

/// Plays many fights, as `duelist sim` does.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SimRequest {
    /// How many fights to play, 1,000 by default. With a `precision` it is the most, and by default
    /// there is no limit.
    pub fights: Option<u64>,
    /// Play until each win rate is known this closely either way, such as 0.005.
    pub precision: Option<f64>,
    /// Also find what the first fighter left untried.
    pub coverage: bool,
    /// The seed of the batch.
    pub seed: u64,
}

/// What many fights came to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SimAnswer {
    /// The figures.
    #[serde(flatten)]
    pub report: Report,
    /// What the first fighter left untried, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
    /// What its reader must be told.
    #[serde(flatten)]
    pub provisos: Provisos,
}

impl Default for SimRequest {
    fn default() -> SimRequest {
        SimRequest { fights: None, precision: None, coverage: false, seed: Batch::DEFAULT_SEED }
    }
}

impl SimRequest {
    /// What `precision` can be.
    pub const PRECISIONS: RangeInclusive<f64> = 0.00001..=0.5;

    fn batch<'a>(&self, control: &Control<'a>) -> Result<Batch<'a>, Diagnostic> {
        let Some(precision) = self.precision else {
            return control.batch(self.fights.unwrap_or(DEFAULT_FIGHTS), self.seed);
        };
        if !SimRequest::PRECISIONS.contains(&precision) {
            let (low, high) = SimRequest::PRECISIONS.into_inner();
            let message = format!("`precision` is a share from {low} to {high}, not {precision}");
            return Err(Diagnostic::new(message));
        }
        Ok(control.batch(self.fights.unwrap_or(u64::MAX), self.seed)?.precision(precision))
    }

    fn check_can_be_split(&self) -> Result<(), Diagnostic> {
        if self.precision.is_some() || self.coverage {
            return Err(Diagnostic::new("`precision` and `coverage` work on one machine only"));
        }
        Ok(())
    }
}

impl Question for SimRequest {
    type Subject = Duel;
    type Answer = SimAnswer;

    fn ask(&self, duel: &Duel, control: &Control<'_>) -> Result<SimAnswer, Diagnostics> {
        let batch = self.batch(control)?;
        if self.precision.is_some() && !duel.world().has_winner() {
            let message = "a precision is for win rates, and this world's fights have no winner";
            return Err(Diagnostic::new(message)
                .help("say how many fights to play instead")
                .into());
        }
        if self.coverage {
            let (report, coverage) = duel.sim_with_coverage(&batch)?;
            return Ok(SimAnswer::new(duel, report, Some(coverage)));
        }
        Ok(SimAnswer::new(duel, duel.sim(&batch)?, None))
    }
}

impl Sharded for SimRequest {
    fn total_fights(&self, _: &Duel) -> Result<u64, Diagnostics> {
        self.check_can_be_split()?;
        Ok(self.fights.unwrap_or(DEFAULT_FIGHTS))
    }

    fn parcel(&self, duel: &Duel, _: &Control<'_>) -> Result<Parcel, Diagnostics> {
        Ok(duel.parcel())
    }

    fn shard(
        &self,
        duel: &Duel,
        slice: Slice,
        control: &Control<'_>,
    ) -> Result<Shard, Diagnostics> {
        self.check_can_be_split()?;
        duel.sim_shard(&self.batch(control)?, slice)
    }

    fn merge(&self, duel: &Duel, shards: Vec<Shard>) -> Result<SimAnswer, Diagnostics> {
        self.check_can_be_split()?;
        let report = duel.sim_from(&self.batch(&Control::default())?, shards)?;
        Ok(SimAnswer::new(duel, report, None))
    }
}

impl SimAnswer {
    fn new(duel: &Duel, report: Report, coverage: Option<Coverage>) -> SimAnswer {
        let mut provisos = duel.provisos();
        if let Some(caveat) = missed_precision(&report) {
            provisos.caveats.insert(0, caveat);
        }
        SimAnswer { report, coverage, provisos }
    }
}

impl Answer for SimAnswer {
    fn status(&self) -> Status {
        if self.report.stopped == Stop::Interrupted { Status::Interrupted } else { Status::Passed }
    }
}

/// What to say of a batch that ended before its precision was reached.
fn missed_precision(report: &Report) -> Option<String> {
    let Precision { wanted, achieved, .. } = report.precision.filter(|it| !it.reached)?;
    let points = |share: f64| format!("{}%", (1e5 * share).round() / 1e3);
    Some(format!(
        "The precision of {} was missed: after {} the win rates are known to within {}.",
        points(wanted),
        counted(report.fights, "fight"),
        points(achieved)
    ))
}
