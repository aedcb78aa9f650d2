//! What can be told about a brain from its text, without a fight.

use crate::{ActionId, Brain, Domain, EnumId, Event, Link, Place, Site, StateId, Trend, Value};

/// A brain that can look for its own faults.
pub trait Lint: Brain {
    /// What is probably not as its author meant, in the order of the text, without the findings
    /// that the author has silenced.
    fn findings(&self, surroundings: &Surroundings) -> Vec<Finding>;
}

/// What a brain cannot tell about its fighter from the schema.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Surroundings {
    /// The effects that nothing applies, each as a member of an enum of the schema.
    pub absent: Vec<(EnumId, Value)>,
    /// How its effects come and go.
    pub links: Vec<Link>,
    /// What each word of its senses can be. One that is left out is [`Domain::Any`].
    pub domains: Vec<Domain>,
    /// How each word of its senses moves. One that is left out is [`Trend::Unknown`].
    pub trends: Vec<Trend>,
    /// The actions that are attacks, if its world says.
    pub attacks: Option<Vec<ActionId>>,
}

/// One thing that [`Lint::findings`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The kind of fault, such as `dead-branch`.
    pub code: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// The fault, in one line.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// Where to look.
    pub place: Option<Place>,
    /// What it says that no trace will ever hold, if it says so of anything.
    pub never: Option<Sign>,
}

/// How much a finding matters, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// The fighter loads, but probably does not do what was meant.
    Warning,
    /// The fighter does not load.
    Error,
}

/// How a trace shows that a part of a brain has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    /// The statement at this site was reached.
    Reached(Site),
    /// The rule at this site applied, or the handler took an event.
    Taken(Site),
    /// The choice at this site fell on this arm.
    Chosen(Site, u32),
}

impl Sign {
    /// The sign that `note` gives, if it gives one.
    #[inline]
    pub fn of(note: crate::Note<'_>) -> Option<Sign> {
        use crate::Note::{Applied, Best, Handled, Pick, Reached};
        match note {
            Reached { site } => Some(Sign::Reached(site)),
            Applied { site } | Handled { site, .. } => Some(Sign::Taken(site)),
            Pick { site, chosen, .. } | Best { site, chosen, .. } => {
                Some(Sign::Chosen(site, chosen? as u32))
            }
            _ => None,
        }
    }
}

/// A brain that can say what it is made of.
pub trait Outlined: Brain {
    /// What leads to what, with the parameters as they are set.
    fn outline(&self) -> Outline;

    /// Every stretch of the source that a fight can reach or miss, in the order of the text.
    fn passages(&self) -> Vec<Passage>;
}

/// A stretch of a brain's source that runs or does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// What it is.
    pub kind: PassageKind,
    /// How a trace shows that it has run.
    pub sign: Sign,
    /// How many passages it is inside.
    pub depth: u32,
    /// Its first and its last line, counted from 1.
    pub lines: [u32; 2],
    /// How it begins.
    pub text: String,
}

/// What a [`Passage`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum PassageKind {
    Statement,
    Arm,
    Rule,
    Handler,
    Block,
    Routine,
}

/// The parts of a brain, and what each of them can do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// The parts. A [`Deed`] names them by their position here.
    pub parts: Vec<Part>,
    /// What they can do.
    pub deeds: Vec<Deed>,
    /// The changes of state.
    pub transitions: Vec<Transition>,
}

/// A part of a brain that does things.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// The rules and blocks of one state, or with `None` those of every state.
    State(Option<StateId>),
    /// The act of this name.
    Act(String),
    /// The routine of this name.
    Routine(String),
    /// A handler.
    Handler {
        /// Its first words, with its guard.
        title: String,
        /// The state that it belongs to, if it is not for all.
        state: Option<StateId>,
        /// The event that it takes, if it names the member that the event carries.
        takes: Option<Event>,
    },
}

/// Something that the part at position `by` of an [`Outline`] can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Deed {
    /// It runs another part.
    Calls { by: usize, part: usize },
    /// It queues or does an action; with `None`, a move that is not known until it runs.
    Orders { by: usize, action: Option<ActionId> },
    /// It begins to watch a member of an enum.
    Watches { by: usize, of: EnumId, member: Value },
}

/// One way from a state to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transition {
    /// `None` for any state.
    pub from: Option<StateId>,
    /// `None` for a rule that keeps the state, whichever it is.
    pub to: Option<StateId>,
    /// The rule's condition, or else where the change is made.
    pub label: String,
}
