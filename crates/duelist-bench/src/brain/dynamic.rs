//! A [`LoadedBrain`] as a trait object. Its own traits cannot be one: they are generic over the dice
//! and the trace, and have a type of mind.

use std::{any::Any, fmt::Debug, sync::Arc};

use duelist_core::{
    ActId, ActionId, Brain, CodeSummary, ComboProgress, ComboStaging, Condition, ConditionError,
    Dice, Event, Fault, Finding, Fingerprint, Forgotten, Frames, Glimpse, Inspect, Judge, Lifetime,
    Lint, Memory, MemoryError, Orders, Outline, Outlined, Passage, Place, Quantity, Remember, Role,
    Routes, Schema, Scope, Seat, Site, StageError, StateId, Study, Surroundings, Value, View,
};
use duelist_lab::Map;
use duelist_lang::{Diagnostic, Diagnostics, Parameter};

use super::{
    AnyBrain, AnyMind, Assumption, GameRules, LoadedBrain,
    mind::AnyStaging,
    trace::{DynTrace, with_trace},
};
use crate::Arena;

/// A brain of a registered kind. [`AnyBrain::downcast_ref`] gives the brain itself.
#[derive(Clone, Debug)]
pub struct OtherBrain(pub(super) Arc<dyn DynBrain>);

/// Declares `DynBrain` and implements it for every [`LoadedBrain`], from one list of its methods. Those
/// that are `passed_on` call the method of the same name, and the others have their bodies here.
macro_rules! dyn_brain {
    (
        passed_on { $($owner:ident::$plain:ident($($arg:ident: $ty:ty),*) -> $out:ty;)* }
        $(fn $name:ident(&$this:ident $(, $own_arg:ident: $own_ty:ty)* $(,)?) -> $own_out:ty $body:block)*
    ) => {
        pub(crate) trait DynBrain: Any + Debug + Send + Sync {
            $(fn $plain(&self $(, $arg: $ty)*) -> $out;)*
            $(fn $name(&self $(, $own_arg: $own_ty)*) -> $own_out;)*
        }

        impl<B: LoadedBrain> DynBrain for B {
            $(fn $plain(&self $(, $arg: $ty)*) -> $out { $owner::$plain(self $(, $arg)*) })*
            $(fn $name(&$this $(, $own_arg: $own_ty)*) -> $own_out $body)*
        }
    };
}

dyn_brain! {
    passed_on {
        Brain::states() -> &[String];
        Brain::acts() -> &[String];
        Brain::outcomes() -> &[String];
        Brain::place(site: Site) -> Option<Place>;
        Inspect::staging_keys() -> Vec<String>;
        Inspect::own_events() -> Vec<String>;
        Inspect::code_summary() -> Option<CodeSummary>;
        Inspect::decides(site: Site) -> bool;
        Inspect::may_drop(site: Site) -> bool;
        Inspect::reports_bounds() -> bool;
        Inspect::needs_whole_turn() -> bool;
        Inspect::keeps_opening_goals() -> bool;
        Inspect::is_described_by_moves() -> bool;
        Inspect::scope(site: Site) -> Option<Scope>;
        Inspect::show(site: Site, value: Value, pivot: Option<Value>) -> Option<String>;
        Inspect::arms(site: Site) -> Vec<Site>;
        Inspect::routes(action: ActionId) -> Routes;
        Inspect::routes_to_act(act: ActId) -> Option<Routes>;
        Lint::findings(surroundings: &Surroundings) -> Vec<Finding>;
        Outlined::outline() -> Outline;
        Outlined::passages() -> Vec<Passage>;
        Judge::quantity(name: &str) -> Option<Quantity>;
        Remember::can_save() -> bool;
        LoadedBrain::schema() -> &Schema;
        LoadedBrain::source() -> (&str, &str);
        LoadedBrain::parameters() -> &[Parameter];
        LoadedBrain::caveats() -> Vec<String>;
        LoadedBrain::caveats_of_odds(role: &Role, at: &[(String, String)], map: Option<&Map>) -> Vec<String>;
        LoadedBrain::game_rules() -> Option<GameRules>;
        LoadedBrain::assumptions() -> &[Assumption];
        LoadedBrain::rejections() -> Vec<Diagnostic>;
        LoadedBrain::refit(arena: &Arena, seat: Seat) -> Result<Option<AnyBrain>, Diagnostics>;
    }

    fn language(&self) -> &'static str {
        B::LANGUAGE
    }

    fn is_slow(&self) -> bool {
        B::IS_SLOW
    }

    fn new_mind(&self) -> AnyMind {
        AnyMind::new(Brain::new_mind(self))
    }

    fn think(
        &self,
        mind: &mut AnyMind,
        view: &View<'_>,
        dice: &mut dyn Dice,
        trace: &mut dyn DynTrace,
        orders: &mut Orders,
    ) -> Result<(), Fault> {
        with_trace!(trace, Brain::think(self, mind.own_mut(), view, &mut { dice }, trace, orders))
    }

    fn state(&self, mind: &AnyMind) -> Option<StateId> {
        Brain::state(self, mind.own())
    }

    fn goal_lifetime(&self, mind: &AnyMind) -> Lifetime {
        Brain::goal_lifetime(self, mind.own())
    }

    fn goal_time_left(&self, mind: &AnyMind) -> Option<Frames> {
        Brain::goal_time_left(self, mind.own())
    }

    fn stage(&self, staging: &mut AnyStaging, key: &str, value: &str) -> Result<(), StageError> {
        staging.change(|own| Inspect::stage(self, own, key, value))
    }

    fn stage_watch(&self, staging: &mut AnyStaging, event: Event) -> () {
        staging.change(|own| Inspect::stage_watch(self, own, event));
    }

    fn stage_own_event(&self, staging: &mut AnyStaging, event: usize) -> () {
        staging.change(|own| Inspect::stage_own_event(self, own, event));
    }

    fn stage_unlisted_event(&self, staging: &mut AnyStaging, event: &str) -> bool {
        staging.change(|own| Inspect::stage_unlisted_event(self, own, event))
    }

    fn stage_study(&self, staging: &mut AnyStaging, study: Study) -> bool {
        staging.change(|own| Inspect::stage_study(self, own, study))
    }

    fn staged_mind(
        &self,
        staging: &AnyStaging,
        view: &View<'_>,
        dice: &mut dyn Dice,
        trace: &mut dyn DynTrace,
    ) -> Result<AnyMind, Fault> {
        let own = staging.own();
        with_trace!(trace, Inspect::staged_mind(self, &own, view, &mut { dice }, trace)).map(AnyMind::new)
    }

    fn glimpse(&self, mind: &AnyMind) -> Glimpse {
        Inspect::glimpse(self, mind.own())
    }

    fn cooling(&self, mind: &AnyMind) -> Vec<String> {
        Inspect::cooling(self, mind.own())
    }

    fn stage_combo(&self, staging: &mut AnyStaging, combo: &ComboStaging) -> bool {
        staging.change(|own| Inspect::stage_combo(self, own, combo))
    }

    fn combo_progress(&self, mind: &AnyMind) -> ComboProgress {
        Inspect::combo_progress(self, mind.own())
    }

    fn fingerprint(&self, mind: &AnyMind) -> Fingerprint {
        Inspect::fingerprint(self, mind.own())
    }

    fn condition(&self, text: &str) -> Result<Condition<AnyMind>, ConditionError> {
        let holds = Judge::condition(self, text)?;
        Ok(Box::new(move |mind, senses| holds(mind.own(), senses)))
    }

    fn save(&self, mind: &AnyMind) -> Memory {
        Remember::save(self, mind.own())
    }

    fn restore(&self, memory: &Memory) -> Result<(AnyMind, Vec<Forgotten>), MemoryError> {
        let (mind, forgotten) = Remember::restore(self, memory)?;
        Ok((AnyMind::new(mind), forgotten))
    }
}
