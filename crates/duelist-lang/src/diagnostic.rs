//! Errors that name their place, show the line and say what to do.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use duelist_core::{Fault, Finding, Place, Severity, visible};
use serde::{Serialize, Serializer, ser::SerializeStruct};

/// One fault in something that a user wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    message: String,
    place: Option<Place>,
    label: Option<String>,
    notes: Vec<String>,
    help: Option<String>,
    code: Option<&'static str>,
    /// Only a finding has one. Anything else is an error, and does not show its code.
    severity: Option<Severity>,
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Diagnostic", 7)?;
        let place = self.place();
        fields.serialize_field("file", &place.map(|place| &*place.file))?;
        fields.serialize_field("line", &place.map(|place| place.line))?;
        fields.serialize_field("column", &place.map(Place::column))?;
        fields.serialize_field("code", &self.code())?;
        fields.serialize_field("severity", &self.severity())?;
        fields.serialize_field("message", self.message())?;
        fields.serialize_field("help", &self.advice())?;
        fields.end()
    }
}

/// More names than this are not worth listing.
const LISTED: usize = 24;

impl Diagnostic {
    /// A fault with this cause, and no place yet.
    pub fn new(message: impl Into<String>) -> Diagnostic {
        let message = message.into();
        Diagnostic(Box::new(Parts {
            message,
            place: None,
            label: None,
            notes: vec![],
            help: None,
            code: None,
            severity: None,
        }))
    }

    /// Says where it is.
    pub fn at(mut self, place: impl Into<Option<Place>>) -> Diagnostic {
        self.0.place = place.into();
        self
    }

    /// Writes a few words under the place.
    pub fn label(mut self, label: impl Into<String>) -> Diagnostic {
        self.0.label = Some(label.into());
        self
    }

    /// Adds a fact that bears on it.
    pub fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.0.notes.push(note.into());
        self
    }

    /// Says what to do.
    pub fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.0.help = Some(help.into());
        self
    }

    /// Says what kind of fault it is, such as `syntax`, unless that has been said already.
    pub fn coded(mut self, code: &'static str) -> Diagnostic {
        self.0.code.get_or_insert(code);
        self
    }

    /// Makes it a finding of this severity, whose heading shows its code.
    pub fn graded(mut self, severity: Severity) -> Diagnostic {
        self.0.severity = Some(severity);
        self
    }

    /// Offers the known name that is nearest to `name`, or else lists them if they are few.
    pub fn suggest(self, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut known: Vec<String> = known.into_iter().map(|name| name.as_ref().into()).collect();
        known.dedup();
        if let Some(nearest) = nearest(name, &known) {
            return self.help(format!("did you mean `{nearest}`?"));
        }
        match known.len() {
            1..=LISTED => self.help(format!("the choices are: {}", known.join(", "))),
            _ => self,
        }
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What kind of fault it is, if that is known.
    pub fn code(&self) -> Option<&'static str> {
        self.0.code
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.0.severity.unwrap_or(Severity::Error)
    }

    /// Where it is, if it is anywhere.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The facts that bear on it.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// What to do.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The whole report as `Display` gives it, with ANSI colours.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let Parts { message, place, label, notes, help, code, severity } = &*self.0;
        let label = label.as_deref().map(visible);
        let snippet = place.as_ref().map(|place| {
            let (line, span) = visible_line(place);
            let marked = AnnotationKind::Primary.span(span).label(label.as_deref());
            Snippet::source(line)
                .path(visible(&place.file))
                .line_start(place.line as usize)
                .annotation(marked)
        });
        let level = match self.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut title = level.primary_title(visible(message));
        if let Some(code) = severity.and(*code) {
            title = title.id(code);
        }
        let group = Group::with_title(title)
            .elements(snippet)
            .elements(notes.iter().map(|note| Level::NOTE.message(visible_lines(note))))
            .elements(help.iter().map(|help| Level::HELP.message(visible_lines(help))));
        renderer.render(&[group])
    }
}

/// The line of a place with its hidden characters written out, and where its span is in that. Tabs
/// are left for the renderer, which lays them out.
fn visible_line(Place { text, span, .. }: &Place) -> (String, Range<usize>) {
    let shown = |text: &str| Vec::from_iter(text.split('\t').map(visible)).join("\t");
    let moved = |at: usize| shown(&text[..text.floor_char_boundary(at)]).len();
    (shown(text), moved(span.start)..moved(span.end))
}

fn visible_lines(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(visible)).join("\n")
}

/// A name that differs in up to a third of the letters, or else one that has `name` as one of its words.
fn nearest<'a>(name: &str, known: &'a [String]) -> Option<&'a String> {
    let name: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
    let allowed = (name.chars().count() / 3).max(1);
    let edits = |known: &String| match known.len().abs_diff(name.len()) {
        apart if apart > 4 * allowed => usize::MAX,
        _ => strsim::osa_distance(&name, &known.to_lowercase()),
    };
    let has_word = |known: &&String| known.split(['_', '.', ' ']).any(|word| word == name);
    let closest = known.iter().min_by_key(|known| edits(known));
    closest.filter(|known| edits(known) <= allowed).or_else(|| known.iter().find(has_word))
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Diagnostic {
        let error = Diagnostic::new(fault.to_string()).at(fault.place().cloned());
        match fault.note() {
            Some(note) => error.note(note).help(fault.help()),
            None => error.help(fault.help()),
        }
    }
}

impl From<Finding> for Diagnostic {
    fn from(Finding { code, severity, message, help, place, .. }: Finding) -> Diagnostic {
        Diagnostic::new(message).at(place).help(help).coded(code).graded(severity)
    }
}

/// Every fault that was found, up to [`Diagnostics::LIMIT`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// After this many faults the search stops.
    pub const LIMIT: usize = 30;

    /// Adds a fault, unless it is there already or the list is full.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if !self.is_full() && !self.0.contains(&diagnostic) {
            self.0.push(diagnostic);
        }
    }

    /// Gives this code to those that have none.
    pub(crate) fn coded(self, code: &'static str) -> Diagnostics {
        Diagnostics(self.into_iter().map(|found| found.coded(code)).collect())
    }

    /// Whether there is any point in looking for more.
    pub fn is_full(&self) -> bool {
        self.0.len() >= Diagnostics::LIMIT
    }

    /// `value` if nothing was found, and otherwise the faults in the order of their places.
    pub fn or<T>(mut self, value: T) -> Result<T, Diagnostics> {
        self.0
            .sort_by_key(|found| found.place().map(|at| (at.file.clone(), at.line, at.span.start)));
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, more: I) {
        more.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(found: I) -> Diagnostics {
        let mut all = Diagnostics::default();
        all.extend(found.into_iter().take(Diagnostics::LIMIT));
        all
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Diagnostics {
        Diagnostics(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}
