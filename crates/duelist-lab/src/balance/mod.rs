//! How a fight's outcome depends on some values, and which values give the outcome that is wanted.
//!
//! A [`Knob`] is a key with the values that it may take. `sweep` plays every combination of them.
//! `tune` plays few: `seek` looks for a target and `climb` for an extreme, both through a `search` that
//! remembers what has been played.

mod aim;
mod amount;
mod budget;
mod climb;
mod knob;
mod reading;
mod search;
mod seek;
mod sweep;
mod tune;

use std::{borrow::Borrow, ops::Range};

use duelist_core::{Brain, World};
use duelist_lang::{Diagnostic, Diagnostics};

pub use aim::Aim;
pub use knob::{Grain, Knob};
pub use reading::Reading;
pub use sweep::Sweep;
pub use tune::{Attainment, Tuning, Turn};

use crate::{Batch, FightError, Matchup, Slice, score::Scored};

/// For each knob, the position of one of its values.
type Notches = Vec<usize>;

/// Keys with their values.
type Settings<'a> = Vec<(&'a str, &'a str)>;

fn settings<'a>(knobs: &'a [Knob], notches: &[usize]) -> Settings<'a> {
    knobs.iter().zip(notches).map(|(knob, &at)| (knob.key(), knob.values()[at].as_str())).collect()
}

fn check_keys(knobs: &[Knob]) -> Result<(), Diagnostic> {
    let is_repeat = |at: &usize| knobs[..*at].iter().any(|other| other.key() == knobs[*at].key());
    match (0..knobs.len()).find(is_repeat) {
        Some(at) => Err(Diagnostic::new(format!("`{}` is varied twice", knobs[at].key()))),
        None if knobs.is_empty() => Err(Diagnostic::new("there is nothing to vary")),
        None => Ok(()),
    }
}

/// `health=100, reach=2m`, or nothing for the present values.
fn describe(settings: &[(&str, &str)]) -> Option<String> {
    let told: Vec<_> = settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
    (!told.is_empty()).then(|| told.join(", "))
}

/// Adds to each error the settings that led to it.
fn blame(errors: Diagnostics, settings: &[(&str, &str)]) -> Diagnostics {
    let Some(told) = describe(settings) else { return errors };
    errors.into_iter().map(|error| error.note(format!("with {told}"))).collect()
}

enum Failure {
    SetUp(Diagnostics),
    Fight(FightError),
}

impl From<FightError> for Failure {
    fn from(error: FightError) -> Failure {
        Failure::Fight(error)
    }
}

/// Plays `fights` with each of `all`, which `set_up` is asked for by position.
fn play<W: World, B: Brain, M: Borrow<Matchup<W, B>> + Send>(
    batch: &Batch<'_>,
    fights: Range<u64>,
    all: &[Settings<'_>],
    slice: Slice,
    set_up: impl Fn(usize) -> Result<M, Diagnostics> + Sync,
) -> Result<Scored, Diagnostics> {
    let load = |at| set_up(at).map_err(|errors| Failure::SetUp(blame(errors, &all[at])));
    let each = fights.end - fights.start;
    let scored = batch.scores_in(fights, all.len(), slice, load);
    let mut scored = scored.map_err(|failure| match failure {
        Failure::SetUp(errors) => errors,
        Failure::Fight(FightError { fault, fighter, frame, seed }) => {
            let fails = |matchup: M| matchup.borrow().fight(seed).finish(&mut ()).is_err();
            let culprit = (0..all.len()).find(|&at| set_up(at).is_ok_and(fails));
            let error = Diagnostic::from(fault).note(format!(
                "it happened to {fighter} at frame {} of the fight with seed {seed}",
                frame.0
            ));
            blame(error.into(), culprit.map_or(&[], |at| &all[at]))
        }
    })?;
    scored.mishaps.name_matchups(|fight| describe(&all[(fight / each) as usize]));
    Ok(scored)
}
