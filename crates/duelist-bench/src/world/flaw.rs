//! Faults in a fighter's definition that its types alone cannot catch.

use duelist_core::Seat;

/// Flaws after so many list no names to choose from. No report shows that many, and a large file with
/// every name wrong would otherwise hold a copy of all the right ones for each.
const MAX_WITH_CHOICES: usize = 40;

/// One reason why a world refuses a fighter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// Whose definition it is in.
    pub seat: Seat,
    /// The keys, and list positions from 0, that lead to the value: `["moves", "slash", "hits", "0"]`.
    pub path: Vec<String>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Set if the fault is a name that nothing defines.
    pub unknown: Option<Unknown>,
}

impl Flaw {
    /// A flaw in the value that `path` leads to, such as `["body", "health"]`.
    pub fn new(seat: Seat, path: &[&str], message: impl Into<String>) -> Flaw {
        let path = path.iter().map(|&key| key.into()).collect();
        Flaw { seat, path, message: message.into(), help: None, unknown: None }
    }
}

/// A name that nothing defines, with the names that would have been accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown {
    /// As it was written.
    pub name: String,
    /// For "did you mean".
    pub known: Vec<String>,
}

/// Gathers the flaws of one fighter, so that they are all reported at once.
pub struct Flaws<'a> {
    seat: Seat,
    path: Vec<String>,
    found: &'a mut Vec<Flaw>,
}

impl<'a> Flaws<'a> {
    /// Adds to `found` the flaws of the fighter in `seat`.
    pub fn new(seat: Seat, found: &'a mut Vec<Flaw>) -> Flaws<'a> {
        Flaws { seat, path: Vec::new(), found }
    }

    /// The same list, one key or position further into the definition.
    pub fn at(&mut self, key: impl ToString) -> Flaws<'_> {
        let path = self.path.iter().cloned().chain([key.to_string()]).collect();
        Flaws { seat: self.seat, path, found: self.found }
    }

    /// The same list, several keys further into the definition.
    pub fn along(&mut self, keys: &[&str]) -> Flaws<'_> {
        let path = self.path.iter().cloned().chain(keys.iter().map(|&key| key.into())).collect();
        Flaws { seat: self.seat, path, found: self.found }
    }

    /// Reports what is wrong here, where that shows what to do about it.
    pub fn plain(&mut self, message: impl Into<String>) {
        self.push(message.into(), None, None);
    }

    /// Reports what is wrong here, and what to do about it.
    pub fn add(&mut self, message: impl Into<String>, help: impl Into<String>) {
        self.push(message.into(), Some(help.into()), None);
    }

    /// Reports that no `kind` of thing is called `name`.
    pub fn unknown(
        &mut self,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = impl ToString>,
    ) {
        let most = if self.found.len() < MAX_WITH_CHOICES { usize::MAX } else { 0 };
        let known = known.into_iter().take(most).map(|name| name.to_string()).collect();
        let unknown = Unknown { name: name.into(), known };
        self.push(format!("no {kind} is called `{name}`"), None, Some(unknown));
    }

    fn push(&mut self, message: String, help: Option<String>, unknown: Option<Unknown>) {
        self.found.push(Flaw { seat: self.seat, path: self.path.clone(), message, help, unknown });
    }
}
