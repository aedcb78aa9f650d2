//! What a search tries to prove.

use duelist_core::{Frames, Kind};

use crate::verify::rule::{Form, Signal};

/// A rule without its compiled condition, or the claim that the brain has no fault.
#[derive(Clone)]
pub(super) enum Claim {
    Never(Signal),
    NeverWhen(Signal),
    NeverNear { deed: Signal, time: Frames, cue: Signal },
    NeverIdle(Frames),
    AtMostInARow { most: u32, deed: Signal, passed_over: Vec<u32> },
    AtMostPerFight(u32, Signal),
    AtLeastPerFight(u32, Signal),
    Follows { deed: Signal, time: Frames, cue: Signal },
    NoFault,
}

impl Claim {
    pub(super) fn of<Mind>(form: &Form<Mind>) -> Claim {
        match *form {
            Form::Never(deed) => Claim::Never(deed),
            Form::NeverWhen(deed, ..) => Claim::NeverWhen(deed),
            Form::NeverNear { deed, time, cue } => Claim::NeverNear { deed, time, cue },
            Form::NeverIdle(time) => Claim::NeverIdle(time),
            Form::AtMostInARow { most, deed, ref passed_over } => {
                Claim::AtMostInARow { most, deed, passed_over: passed_over.clone() }
            }
            Form::AtMostPerFight(most, deed) => Claim::AtMostPerFight(most, deed),
            Form::AtLeastPerFight(least, deed) => Claim::AtLeastPerFight(least, deed),
            Form::Follows { deed, time, cue } => Claim::Follows { deed, time, cue },
        }
    }

    pub(super) fn deed(&self) -> Option<Signal> {
        match *self {
            Claim::Never(deed)
            | Claim::NeverWhen(deed)
            | Claim::NeverNear { deed, .. }
            | Claim::AtMostInARow { deed, .. }
            | Claim::AtMostPerFight(_, deed)
            | Claim::AtLeastPerFight(_, deed)
            | Claim::Follows { deed, .. } => Some(deed),
            Claim::NeverIdle(_) | Claim::NoFault => None,
        }
    }

    pub(super) fn cue(&self) -> Option<Signal> {
        match *self {
            Claim::NeverNear { cue, .. } | Claim::Follows { cue, .. } => Some(cue),
            _ => None,
        }
    }

    /// Its deed and its cue.
    pub(super) fn signals(&self) -> impl Iterator<Item = Signal> {
        self.deed().into_iter().chain(self.cue())
    }

    pub(super) fn names(&self, kind: Kind, subject: u32) -> bool {
        self.signals().any(|signal| signal == Signal::Logged(kind, subject))
    }

    /// Whether this entry of the log ends a row of the claim's deed.
    pub(super) fn is_row_ended_by(&self, kind: Kind, subject: u32) -> bool {
        let Claim::AtMostInARow { deed, passed_over, .. } = self else { return false };
        deed.kind() == Some(kind)
            && *deed != Signal::Logged(kind, subject)
            && !passed_over.contains(&subject)
    }

    pub(super) fn is_about_faults(&self) -> bool {
        matches!(self, Claim::NoFault)
    }
}
