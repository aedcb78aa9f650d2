//! All that the plugin tells a game, but for orders.

use std::time::Duration;

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use duelist::{Diagnostic, Diagnostics, Fault, Place, game::Forgotten};

use crate::BrainAsset;

/// Something that happened to a brain or an agent, of any game. The plugin logs what is amiss, so a
/// game need not read these.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// An agent has taken up a brain: its first, an edit, or one with other parameters.
    #[non_exhaustive]
    Loaded {
        /// The agent's.
        entity: Entity,
        /// What it remembered that this brain has no place for.
        forgotten: Vec<Forgotten>,
    },
    /// A brain that an agent needs cannot be loaded or compiled. Its agents go on with the last that
    /// could, or else wait.
    #[non_exhaustive]
    Rejected {
        /// Which one.
        brain: AssetId<BrainAsset>,
        /// What is wrong, and where.
        diagnostics: Diagnostics,
    },
    /// A mistake cut an agent's turn short. Its orders so far stand, and it goes on.
    #[non_exhaustive]
    Faulted {
        /// The agent's.
        entity: Entity,
        /// What went wrong, and where.
        fault: Fault,
    },
    /// At the first step, the fixed timestep was not the plugin's, so a brain's second is not a second.
    #[non_exhaustive]
    OutOfStep {
        /// The plugin's.
        tick_rate: u32,
        /// That of `Time<Fixed>`.
        timestep: Duration,
    },
}

/// A fault tends to recur on every step, so each place is logged once between two loads.
pub(crate) fn log_notices(
    mut notices: MessageReader<Notice>,
    mut faulted: Local<Vec<Option<Place>>>,
) {
    for notice in notices.read() {
        match notice {
            Notice::Loaded { entity, forgotten } => {
                faulted.clear();
                forgotten.iter().for_each(|part| log::info!("agent {entity}: {part}"));
            }
            Notice::Rejected { diagnostics, .. } => log::error!("{diagnostics}"),
            Notice::Faulted { entity, fault } => {
                if !faulted.iter().any(|place| place.as_ref() == fault.place()) {
                    faulted.push(fault.place().cloned());
                    log::error!("agent {entity}: {}", Diagnostic::from(fault.clone()));
                }
            }
            Notice::OutOfStep { tick_rate, timestep } => log::warn!(
                "brains count {tick_rate} steps a second, but a fixed step takes {timestep:?}; \
                 insert `Time::<Fixed>::from_hz({tick_rate}.0)`"
            ),
        }
    }
}
