//! Observers and handlers of special effects that do not meet.

use std::collections::BTreeMap;

use duelist_core::Severity::{Note, Warning};

use super::{
    Remark,
    study::{Study, by_count, listed},
};
use crate::{
    Game,
    inventory::{Deed, What},
    syntax::Span,
};

/// The first place of each effect.
type Places = BTreeMap<u32, Span>;

pub(super) fn remarks(study: Study) -> Vec<Remark> {
    let record = &study.analysis.record;
    let observed = |deed: &Deed| if let What::Observes(id) = deed.what { Some(id) } else { None };
    let handled = |deed: &Deed| if let What::Handles(id) = deed.what { Some(id) } else { None };
    let all_observed = places(study, observed, false);
    let all_handled = places(study, handled, false);
    let is_unhandled = |id: &u32| {
        !record.handles_any_effect
            && !all_handled.contains_key(id)
            && !record.tested_in_interrupts.contains(id)
    };
    let is_unobserved = |id: &u32| !record.observes_any_effect && !all_observed.contains_key(id);
    let unhandled = places(study, |deed| observed(deed).filter(is_unhandled), true);
    let unobserved = places(study, |deed| handled(deed).filter(is_unobserved), true);
    let remarks =
        [unhandled_observers(&unhandled), unobserved_handlers(study.scope.game, &unobserved)];
    remarks.into_iter().flatten().collect()
}

/// With `own`, only of the effects that the script names itself, and not through a helper.
fn places(study: Study, effect: impl Fn(&Deed) -> Option<u32>, own: bool) -> Places {
    let mut places = Places::new();
    for (deed, call) in study.deeds().filter(|(deed, _)| !own || !deed.is_by_helper) {
        if let Some(id) = effect(deed) {
            places.entry(id).and_modify(|first| *first = call.min(*first)).or_insert(call);
        }
    }
    places
}

/// Scripts are made from templates that observe a whole run of effects, so this is a note.
fn unhandled_observers(places: &Places) -> Option<Remark> {
    let noun = by_count(places.len(), "observer", "observers");
    let message = format!("no handler takes the {noun} on {}", listed(places.keys()));
    let help = "ask about the effect in `Interrupt`, or remove the observer";
    Some(Remark::new("unhandled-observer", Note, *places.values().min()?, message, help))
}

/// Sekiro's shared logic observes many effects for every fighter, and Elden Ring's hardly any.
fn unobserved_handlers(game: Game, places: &Places) -> Option<Remark> {
    let severity = if matches!(game, Game::EldenRing | Game::Nightreign) { Warning } else { Note };
    let result = by_count(places.len(), "its handler never runs", "their handlers never run");
    let effects = listed(places.keys());
    let message = format!(
        "no code that runs here observes {effects}, so {result} unless a logic script does"
    );
    let help = "call `AddObserveSpecialEffectAttribute` before the effect arrives";
    Some(Remark::new("unobserved-handler", severity, *places.values().min()?, message, help))
}
