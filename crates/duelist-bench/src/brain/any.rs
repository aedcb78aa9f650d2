//! Any kind of brain behind one type, so that a fighter's file can choose.

use std::{any::Any, sync::Arc};

use duelist_core::{
    ActId, ActionId, Brain, CodeSummary, ComboProgress, ComboStaging, Condition, ConditionError,
    Dice, Event, Fault, Finding, Fingerprint, Forgotten, Frames, Glimpse, Inspect, Judge, Lifetime,
    Lint, Memory, MemoryError, Orders, Outline, Outlined, Passage, Place, Quantity, Remember,
    Routes, Schema, Scope, Site, StageError, StateId, Study, Surroundings, Trace, Value, View,
};
use duelist_lang::{Diagnostic, Parameter, Program};

use super::{
    AnyMind, Assumption, LoadedBrain, OtherBrain,
    dynamic::DynBrain,
    mind::{AnyStaging, Inner},
};

/// The brain of a fighter that was loaded from files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnyBrain {
    /// From a `.brain` file. It is in the open, so that its turn is inlined into a world's loop.
    Program(Arc<Program>),
    /// Of any other kind.
    Other(OtherBrain),
}

impl AnyBrain {
    /// Hides the type of `brain`.
    pub fn new(brain: impl LoadedBrain) -> AnyBrain {
        AnyBrain::Other(OtherBrain(Arc::new(brain)))
    }

    /// The program, if it is one.
    pub fn program(&self) -> Option<&Program> {
        self.downcast_ref()
    }

    /// The brain itself, if it is a `B`.
    pub fn downcast_ref<B: LoadedBrain>(&self) -> Option<&B> {
        (self.object() as &dyn Any).downcast_ref()
    }

    /// What it can read and order.
    pub fn schema(&self) -> &Schema {
        self.object().schema()
    }

    /// The name of its file, and the text.
    pub fn source(&self) -> (&str, &str) {
        self.object().source()
    }

    /// The name of its language, for highlighting.
    pub fn language(&self) -> &'static str {
        self.object().language()
    }

    /// What can be set, with the values that it has.
    pub fn parameters(&self) -> &[Parameter] {
        self.object().parameters()
    }

    /// What its results rest on, as that is set.
    pub fn assumptions(&self) -> &[Assumption] {
        self.object().assumptions()
    }

    /// The code in it that runs here, but that its game would reject.
    pub fn rejections(&self) -> Vec<Diagnostic> {
        self.object().rejections()
    }

    /// See [`LoadedBrain::IS_SLOW`].
    pub fn is_slow(&self) -> bool {
        self.object().is_slow()
    }

    /// The rest of [`LoadedBrain`].
    #[inline]
    pub(crate) fn object(&self) -> &dyn DynBrain {
        match self {
            AnyBrain::Program(program) => &**program,
            AnyBrain::Other(OtherBrain(other)) => &**other,
        }
    }
}

impl From<Program> for AnyBrain {
    fn from(program: Program) -> AnyBrain {
        AnyBrain::Program(Arc::new(program))
    }
}

#[deny(clippy::missing_trait_methods)]
impl Brain for AnyBrain {
    type Mind = AnyMind;

    fn new_mind(&self) -> AnyMind {
        self.object().new_mind()
    }

    #[inline(always)]
    fn think(
        &self,
        mind: &mut AnyMind,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
        orders: &mut Orders,
    ) -> Result<(), Fault> {
        if let (AnyBrain::Program(program), Inner::Program(mind)) = (self, &mut mind.0) {
            return Brain::think(&**program, mind, view, dice, trace, orders);
        }
        std::hint::cold_path();
        // With a copy here, a program's view is never built in memory.
        let view = *view;
        self.object().think(mind, &view, dice, trace, orders)
    }

    #[inline]
    fn state(&self, mind: &AnyMind) -> Option<StateId> {
        if let (AnyBrain::Program(program), Inner::Program(mind)) = (self, &mind.0) {
            return Brain::state(&**program, mind);
        }
        std::hint::cold_path();
        self.object().state(mind)
    }

    fn goal_lifetime(&self, mind: &AnyMind) -> Lifetime {
        self.object().goal_lifetime(mind)
    }

    fn goal_time_left(&self, mind: &AnyMind) -> Option<Frames> {
        self.object().goal_time_left(mind)
    }

    fn states(&self) -> &[String] {
        self.object().states()
    }

    fn acts(&self) -> &[String] {
        self.object().acts()
    }

    fn outcomes(&self) -> &[String] {
        self.object().outcomes()
    }

    fn place(&self, site: Site) -> Option<Place> {
        self.object().place(site)
    }
}

#[deny(clippy::missing_trait_methods)]
impl Inspect for AnyBrain {
    type Staging = AnyStaging;

    fn stage(&self, staging: &mut AnyStaging, key: &str, value: &str) -> Result<(), StageError> {
        self.object().stage(staging, key, value)
    }

    fn stage_watch(&self, staging: &mut AnyStaging, event: Event) {
        self.object().stage_watch(staging, event);
    }

    fn stage_own_event(&self, staging: &mut AnyStaging, event: usize) {
        self.object().stage_own_event(staging, event);
    }

    fn stage_unlisted_event(&self, staging: &mut AnyStaging, event: &str) -> bool {
        self.object().stage_unlisted_event(staging, event)
    }

    fn stage_study(&self, staging: &mut AnyStaging, study: Study) -> bool {
        self.object().stage_study(staging, study)
    }

    fn code_summary(&self) -> Option<CodeSummary> {
        self.object().code_summary()
    }

    fn staged_mind(
        &self,
        staging: &AnyStaging,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
    ) -> Result<AnyMind, Fault> {
        self.object().staged_mind(staging, view, dice, trace)
    }

    fn staging_keys(&self) -> Vec<String> {
        self.object().staging_keys()
    }

    fn own_events(&self) -> Vec<String> {
        self.object().own_events()
    }

    fn as_program(&self) -> Option<&dyn Any> {
        Some(self.program()?)
    }

    fn decides(&self, site: Site) -> bool {
        self.object().decides(site)
    }

    fn may_drop(&self, site: Site) -> bool {
        self.object().may_drop(site)
    }

    fn reports_bounds(&self) -> bool {
        self.object().reports_bounds()
    }

    fn needs_whole_turn(&self) -> bool {
        self.object().needs_whole_turn()
    }

    fn keeps_opening_goals(&self) -> bool {
        self.object().keeps_opening_goals()
    }

    fn is_described_by_moves(&self) -> bool {
        self.object().is_described_by_moves()
    }

    fn scope(&self, site: Site) -> Option<Scope> {
        self.object().scope(site)
    }

    fn show(&self, site: Site, value: Value, pivot: Option<Value>) -> Option<String> {
        self.object().show(site, value, pivot)
    }

    fn arms(&self, site: Site) -> Vec<Site> {
        self.object().arms(site)
    }

    fn routes(&self, action: ActionId) -> Routes {
        self.object().routes(action)
    }

    fn routes_to_act(&self, act: ActId) -> Option<Routes> {
        self.object().routes_to_act(act)
    }

    fn glimpse(&self, mind: &AnyMind) -> Glimpse {
        self.object().glimpse(mind)
    }

    fn cooling(&self, mind: &AnyMind) -> Vec<String> {
        self.object().cooling(mind)
    }

    fn stage_combo(&self, staging: &mut AnyStaging, combo: &ComboStaging) -> bool {
        self.object().stage_combo(staging, combo)
    }

    fn combo_progress(&self, mind: &AnyMind) -> ComboProgress {
        self.object().combo_progress(mind)
    }

    fn fingerprint(&self, mind: &AnyMind) -> Fingerprint {
        self.object().fingerprint(mind)
    }
}

impl Lint for AnyBrain {
    fn findings(&self, surroundings: &Surroundings) -> Vec<Finding> {
        self.object().findings(surroundings)
    }
}

impl Outlined for AnyBrain {
    fn outline(&self) -> Outline {
        self.object().outline()
    }

    fn passages(&self) -> Vec<Passage> {
        self.object().passages()
    }
}

#[deny(clippy::missing_trait_methods)]
impl Judge for AnyBrain {
    fn condition(&self, text: &str) -> Result<Condition<AnyMind>, ConditionError> {
        self.object().condition(text)
    }

    fn quantity(&self, name: &str) -> Option<Quantity> {
        self.object().quantity(name)
    }
}

#[deny(clippy::missing_trait_methods)]
impl Remember for AnyBrain {
    fn save(&self, mind: &AnyMind) -> Memory {
        self.object().save(mind)
    }

    fn can_save(&self) -> bool {
        self.object().can_save()
    }

    fn restore(&self, memory: &Memory) -> Result<(AnyMind, Vec<Forgotten>), MemoryError> {
        self.object().restore(memory)
    }
}
