//! The moment that `odds`, `combos` and `diff` ask about.

use duelist_core::Seat;
use duelist_lab::Situation;
use duelist_lang::Diagnostic;
use serde::Deserialize;

use crate::{AnyBrain, Arena, Duel};

/// The moment of a decision. Whatever it does not set is as at the start of a fight.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Moment {
    /// Senses and variables with their values, such as `("distance", "2.5")`.
    pub at: Vec<(String, String)>,
    /// An event, to ask what the handlers do with it.
    pub on: Option<String>,
    /// Follow each act to the whole sequence that it queues.
    pub deep: bool,
    /// Tell the arguments of those orders too, and each change to what the brain remembers.
    pub full: bool,
}

impl Moment {
    /// The first fighter at this moment.
    pub(super) fn stage<'a>(
        &self,
        duel: &'a Duel,
    ) -> Result<Situation<'a, Arena, AnyBrain>, Diagnostic> {
        let mut situation = duel.situation(Seat(0));
        for (key, value) in &self.at {
            situation = situation.at(key, value)?;
        }
        if let Some(event) = &self.on {
            situation = situation.on(event)?;
        }
        Ok(match (self.full, self.deep) {
            (true, _) => situation.full(),
            (false, true) => situation.deep(),
            (false, false) => situation,
        })
    }
}
