//! What a script's results rest on.

/// One thing that a script's results rest on, and that only the game can settle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assumption {
    /// The key that sets it.
    pub key: String,
    /// As it would be typed.
    pub value: String,
    /// What it decides, or what its default stands for.
    pub about: String,
    /// What kind of gap it fills.
    pub kind: AssumptionKind,
    /// The values that it can take, if they can be listed.
    pub choices: Vec<String>,
}

impl Assumption {
    /// One that can take any value.
    pub fn new(kind: AssumptionKind, key: &str, value: &str, about: &str) -> Assumption {
        Assumption {
            key: key.into(),
            value: value.into(),
            about: about.into(),
            kind,
            choices: Vec::new(),
        }
    }
}

/// What kind of gap an [`Assumption`] fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum AssumptionKind {
    /// How the game's engine behaves. Every script has these.
    Engine,
    /// What a call answers.
    Answer,
    /// A call that is made for its effect, and has none.
    Ignored,
    /// A goal's id, which the script does not assign.
    GoalId,
}

/// The game whose rules a script runs by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameRules {
    /// Its short name, which the key `game` takes.
    pub key: &'static str,
    /// Its title.
    pub title: &'static str,
    /// If nobody has named it: that it is a guess, and how to set it.
    pub guess: Option<&'static str>,
}
