//! Hands any [`Trace`] to a brain whose type is hidden.

use duelist_core::{ActId, Fault, Note, Site, Trace};

/// [`Trace`] as a trait object, with its constants as methods.
pub(crate) trait DynTrace {
    fn is_detailed(&self) -> bool;
    fn is_stepwise(&self) -> bool;
    fn on_act(&mut self, site: Site, act: ActId);
    fn on_mistake(&mut self, site: Site, describe: &mut dyn FnMut() -> Fault);
    fn on_note(&mut self, note: Note<'_>);
}

impl<T: Trace> DynTrace for T {
    fn is_detailed(&self) -> bool {
        T::DETAILED
    }

    fn is_stepwise(&self) -> bool {
        T::STEPWISE
    }

    fn on_act(&mut self, site: Site, act: ActId) {
        self.act(site, act);
    }

    fn on_mistake(&mut self, site: Site, describe: &mut dyn FnMut() -> Fault) {
        self.mistake(site, describe);
    }

    fn on_note(&mut self, note: Note<'_>) {
        self.note(note);
    }
}

/// Passes every call on to the real trace, whose constants it has.
pub(super) struct AnyTrace<'a, const DETAILED: bool, const STEPWISE: bool>(
    pub &'a mut dyn DynTrace,
);

impl<const DETAILED: bool, const STEPWISE: bool> Trace for AnyTrace<'_, DETAILED, STEPWISE> {
    const DETAILED: bool = DETAILED;
    const STEPWISE: bool = STEPWISE;

    fn act(&mut self, site: Site, act: ActId) {
        self.0.on_act(site, act);
    }

    fn mistake(&mut self, site: Site, describe: impl FnOnce() -> Fault) {
        let mut describe = Some(describe);
        self.0.on_mistake(site, &mut || describe.take().expect("a trace asks at most once")());
    }

    fn note(&mut self, note: Note<'_>) {
        self.0.on_note(note);
    }
}

/// Evaluates `$body` with the `DynTrace` called `$trace` turned back into a [`Trace`].
macro_rules! with_trace {
    ($trace:ident, $body:expr) => {{
        use $crate::brain::trace::AnyTrace;
        if $trace.is_stepwise() {
            let $trace = &mut AnyTrace::<true, true>($trace);
            $body
        } else if $trace.is_detailed() {
            let $trace = &mut AnyTrace::<true, false>($trace);
            $body
        } else {
            let $trace = &mut AnyTrace::<false, false>($trace);
            $body
        }
    }};
}

pub(super) use with_trace;
