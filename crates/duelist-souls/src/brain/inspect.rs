//! What a script tells the test bench.

use duelist_core::{
    ActId, ActionId, Brain, CodeSummary, ComboProgress, ComboStaging, Dice, Event, Fault,
    Fingerprint, Glimpse, Inspect, Routes, Scope, ScopeKind, Site, StageError, Study, Trace, Value,
    View,
};

use super::{LuaBrain, LuaMind, LuaStaging, Setup, routes};
use crate::{
    host::Combo,
    sites::{Kind, NO_VALUE},
    syntax::FunctionId,
    upvalues::Upvalues,
};

impl Inspect for LuaBrain {
    type Staging = LuaStaging;

    fn staging_keys(&self) -> Vec<String> {
        LuaStaging::keys(&self.0)
    }

    fn stage(&self, staging: &mut LuaStaging, key: &str, value: &str) -> Result<(), StageError> {
        staging.set(&self.0, key, value)
    }

    fn stage_watch(&self, staging: &mut LuaStaging, event: Event) {
        staging.watch(&self.0, event);
    }

    fn own_events(&self) -> Vec<String> {
        let kinds = || self.0.vocabulary.interrupts();
        kinds().cloned().chain(kinds().map(|kind| format!("INTERUPT_{kind}"))).collect()
    }

    fn stage_own_event(&self, staging: &mut LuaStaging, event: usize) {
        let kinds = self.0.vocabulary.interrupts();
        kinds.cycle().nth(event).into_iter().for_each(|kind| staging.raise(kind));
    }

    fn stage_unlisted_event(&self, staging: &mut LuaStaging, event: &str) -> bool {
        staging.raise_for_effect(&self.0, event)
    }

    fn stage_study(&self, staging: &mut LuaStaging, study: Study) -> bool {
        staging.study(study);
        true
    }

    fn code_summary(&self) -> Option<CodeSummary> {
        Some(self.0.summary(self.line_of_activate()))
    }

    fn staged_mind(
        &self,
        staging: &LuaStaging,
        _: &View<'_>,
        _: &mut impl Dice,
        _: &mut impl Trace,
    ) -> Result<LuaMind, Fault> {
        let mut mind = self.new_mind();
        mind.own = staging.character();
        Ok(mind)
    }

    fn stage_combo(&self, staging: &mut LuaStaging, combo: &ComboStaging) -> bool {
        staging.combo = Some(Combo::new(combo, Upvalues::of(self.0.sites.chunk())));
        true
    }

    fn combo_progress(&self, mind: &LuaMind) -> ComboProgress {
        let progress = mind.own.combo.as_ref().map(|combo| combo.progress).unwrap_or_default();
        let instructions = mind.machine.as_ref().map_or(0, |machine| machine.work() as u64);
        ComboProgress { instructions, ..progress }
    }

    fn fingerprint(&self, mind: &LuaMind) -> Fingerprint {
        Fingerprint {
            parts: mind.machine.as_ref().and_then(|machine| mind.own.fingerprint(machine)),
            keys_read: mind.own.store.keys_read(),
        }
    }

    fn glimpse(&self, mind: &LuaMind) -> Glimpse {
        let mut glimpse = Glimpse::default();
        glimpse.goals = mind.own.tree.waiting();
        glimpse.variables = mind.own.store.shown();
        glimpse.watching = mind.own.interrupts.watched();
        glimpse
    }

    fn cooling(&self, mind: &LuaMind) -> Vec<String> {
        let name = |animation| {
            Some(self.0.schema.actions()[self.0.moves.get(&animation)?.index()].name.clone())
        };
        mind.own.store.cooling().filter_map(name).collect()
    }

    fn needs_whole_turn(&self) -> bool {
        true
    }

    fn keeps_opening_goals(&self) -> bool {
        false
    }

    fn is_described_by_moves(&self) -> bool {
        true
    }

    fn scope(&self, site: Site) -> Option<Scope> {
        self.0.scope(self.0.sites.function(site)?)
    }

    fn show(&self, site: Site, value: Value, pivot: Option<Value>) -> Option<String> {
        let number = |thousandths: Value| f64::from(thousandths) / 1000.0;
        match pivot {
            None => Some(value.to_string()),
            // The one test that the host makes itself.
            Some(pivot) if self.0.sites.is_line(site) => {
                Some(format!("cooling for {}s, and used {}s ago", number(pivot), number(value)))
            }
            Some(pivot) if value == NO_VALUE || pivot == NO_VALUE => None,
            Some(pivot) => Some(format!("{} against {}", number(value), number(pivot))),
        }
    }

    fn arms(&self, draw: Site) -> Vec<Site> {
        let slots = self.0.script.inventory().slots.values();
        slots.map(|span| span.map_or(draw, |span| self.0.sites.line(span))).collect()
    }

    fn routes(&self, action: ActionId) -> Routes {
        routes::to_action(&self.0, action)
    }

    fn routes_to_act(&self, act: ActId) -> Option<Routes> {
        Some(routes::to_act(&self.0, *self.0.acts.get(act.index())?))
    }
}

impl Setup {
    /// What the game calls is told by its name.
    pub(super) fn scope(&self, id: FunctionId) -> Option<Scope> {
        let chunk = self.sites.chunk();
        let function = self.sites.chunk().function(id);
        let unnamed = || format!("the function of line {}", chunk.line(function.span));
        let title = function.name.clone().unwrap_or_else(unnamed);
        let last_word = title.rsplit(['.', ':']).next().unwrap_or_default();
        let is = |word: &str| last_word == word || last_word.ends_with(&format!("Battle_{word}"));
        let kind = match () {
            _ if is("Interrupt") || is("Interupt") || last_word.starts_with("Interrupt_") => {
                ScopeKind::Handler
            }
            _ if ["Initialize", "Activate", "Update", "Terminate"].into_iter().any(is) => {
                ScopeKind::Block
            }
            _ if last_word.starts_with("OnIf_") => ScopeKind::Block,
            _ => ScopeKind::Routine,
        };
        Some(Scope { site: self.sites.find(Kind::Entry, function.span)?, kind, title })
    }
}
