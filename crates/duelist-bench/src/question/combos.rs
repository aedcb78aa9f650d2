//! What can one decision lead to?

use duelist_core::World;
use duelist_lab::{ComboOptions, Combos};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Moment, Question, Status};
use crate::{Duel, Provisos, provisos};

/// Gives every chain of moves that the first fighter's next decision can lead to, as
/// `duelist combos` does.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CombosRequest {
    /// When the decision is made. With an event, its handlers begin the combo.
    pub moment: Moment,
    /// How the combos are followed and listed.
    pub options: ComboOptions,
}

/// The combos of a decision.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CombosAnswer {
    /// Whose decision it is.
    pub fighter: String,
    /// What it can lead to.
    #[serde(flatten)]
    pub found: Combos,
    /// What its reader must be told.
    #[serde(flatten)]
    pub provisos: Provisos,
}

impl Question for CombosRequest {
    type Subject = Duel;
    type Answer = CombosAnswer;

    fn ask(&self, duel: &Duel, _: &Control<'_>) -> Result<CombosAnswer, Diagnostics> {
        if self.moment.deep || self.moment.full {
            return Err(
                Diagnostic::new("combos list moves, so they take no `deep` or `full`").into()
            );
        }
        Ok(CombosAnswer {
            fighter: duel.world().cast()[0].name.clone(),
            found: self.moment.stage(duel)?.combos(&self.options)?,
            provisos: provisos::of_odds(duel, &self.moment.at, None),
        })
    }
}

impl Answer for CombosAnswer {
    fn status(&self) -> Status {
        if self.found.whole { Status::Passed } else { Status::Found }
    }
}
