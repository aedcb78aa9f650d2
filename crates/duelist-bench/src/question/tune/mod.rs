//! Which values give the result that is wanted?

mod edit;

use duelist_lab::{Aim, Attainment, Batch, Grain, Knob, Tuning};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Question, Status, Varying};
use crate::{Duel, Provisos};
pub use edit::{Edit, FileEdit};

/// Searches for values that meet an aim, as `duelist tune` does. The aim is one of `target`,
/// `maximise` and `minimise`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TuneRequest {
    /// A measure and the value that it should have, such as `("win_rate", "30%")`.
    pub target: Option<(String, String)>,
    /// A measure to make as high as it can be.
    pub maximise: Option<String>,
    /// A measure to make as low as it can be.
    pub minimise: Option<String>,
    /// The keys and their ranges.
    pub vary: Varying,
    /// The most that the varied numbers may add up to.
    pub budget: Option<String>,
    /// How near is near enough: a percentage, or an amount of the measure. It is 2% by default,
    /// and less for a share near 0% or 100%.
    pub within: Option<String>,
    /// The seed of the search.
    pub seed: u64,
}

/// The values that a search found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TuneAnswer {
    /// The values and their figures.
    #[serde(flatten)]
    pub tuning: Tuning,
    /// How to try those values, and how to keep them.
    pub edit: Edit,
    /// The keys, with all the values that the search could choose from.
    #[serde(skip)]
    pub knobs: Vec<Knob>,
    /// What its reader must be told.
    #[serde(flatten)]
    pub provisos: Provisos,
}

impl Default for TuneRequest {
    fn default() -> TuneRequest {
        TuneRequest {
            target: None,
            maximise: None,
            minimise: None,
            vary: Varying::default(),
            budget: None,
            within: None,
            seed: Batch::DEFAULT_SEED,
        }
    }
}

impl TuneRequest {
    fn aim(&self, duel: &Duel) -> Result<Aim, Diagnostic> {
        let mut aim = match (&self.target, &self.maximise, &self.minimise) {
            (Some((name, value)), None, None) => {
                Aim::parse_target(duel.measure(name)?, value, duel.tick_rate())?
            }
            (None, Some(name), None) => Aim::maximise(duel.measure(name)?),
            (None, None, Some(name)) => Aim::minimise(duel.measure(name)?),
            _ => return Err(Diagnostic::new("give one of `target`, `maximise` and `minimise`")),
        };
        if let Some(within) = &self.within {
            aim = aim.parse_within(within, duel.tick_rate())?;
        }
        if let Some(total) = &self.budget {
            aim = aim.budget(total);
        }
        Ok(aim)
    }
}

impl Question for TuneRequest {
    type Subject = Duel;
    type Answer = TuneAnswer;

    fn ask(&self, duel: &Duel, control: &Control<'_>) -> Result<TuneAnswer, Diagnostics> {
        let aim = self.aim(duel)?;
        let knobs = self.vary.knobs(duel, Grain::Fine)?;
        // The search decides for itself how many fights to play.
        let batch = control.apply(Batch::new(0).seed(self.seed));
        let tuning = batch.tune(&knobs, &aim, |settings| duel.varied(settings))?;
        let changed = tuning.keys.iter().filter(|key| key.changed);
        let changes: Vec<_> = changed.map(|key| (key.key.as_str(), key.to.as_str())).collect();
        let tuned = duel.varied(&changes)?;
        Ok(TuneAnswer { tuning, edit: Edit::of(&tuned)?, knobs, provisos: tuned.provisos() })
    }
}

impl Answer for TuneAnswer {
    fn status(&self) -> Status {
        match self.tuning.outcome {
            Attainment::Reached | Attainment::Best => Status::Passed,
            Attainment::Interrupted => Status::Interrupted,
            _ => Status::Found,
        }
    }
}
