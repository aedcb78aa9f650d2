//! What a reader of any result must be told beside it, in words.

use duelist::{
    Provisos,
    fight::Mishap,
    lua::{Assumed, AssumptionKind},
};

use super::{counted, file_and_line, plain, wrapped};

/// A roster can have thousands of entrants that all raise the same error.
const MAX_ERRORS: usize = 30;

/// The caveats, and a paragraph for each script.
pub(crate) fn notes(provisos: &Provisos) -> Vec<String> {
    let scripts = provisos.assumptions.chunk_by(|_, next| next.kind.is_some()).map(script);
    provisos.caveats.iter().cloned().chain(scripts).collect()
}

/// A sentence, if this is a game that was guessed.
pub(crate) fn guess(Assumed { guessed, game, about, .. }: &Assumed) -> Option<String> {
    guessed.then(|| format!("{game} is {about}."))
}

fn script(assumptions: &[Assumed]) -> String {
    let Assumed { fighter, game, .. } = &assumptions[0];
    let mut text = format!(
        "{fighter} runs as {game}, on these assumptions. `--set` changes them, and `duelist list` explains them."
    );
    text.extend(guess(&assumptions[0]).map(|guess| format!("\n  {guess}")));
    let kinds = [
        (AssumptionKind::Engine, "engine"),
        (AssumptionKind::Answer, "answers"),
        (AssumptionKind::Ignored, "calls that do nothing"),
        (AssumptionKind::GoalId, "goal ids that aicommon must assign"),
    ];
    for (kind, heading) in kinds {
        let own = assumptions.iter().filter(|it| it.kind == Some(kind));
        let told = own.map(|Assumed { key, value, .. }| match (kind, value.as_str()) {
            (AssumptionKind::Ignored, "nil") | (AssumptionKind::GoalId, "true") => key.clone(),
            _ => format!("{key}={value}"),
        });
        let mut told: Vec<_> = told.collect();
        if let Some(first) = told.first_mut() {
            first.insert_str(0, &format!("{heading}: "));
            text.extend(wrapped(&told).lines().map(|line| format!("\n  {line}")));
        }
    }
    text
}

/// The errors that brains fought on after, as a paragraph. Nothing if there are none.
pub(crate) fn errors(errors: &[Mishap]) -> String {
    if errors.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{}\n", super::title("Errors, after which the fight went on"));
    text.extend(errors.iter().take(MAX_ERRORS).map(error));
    if errors.len() > MAX_ERRORS {
        let more = counted((errors.len() - MAX_ERRORS) as u64, "more error");
        text += &format!("  `--json` has {more}.\n");
    }
    text
}

fn error(error: &Mishap) -> String {
    let Mishap { fighter, file, line, message, seed, frame, matchup, .. } = error;
    let place = match file_and_line(file.as_deref(), *line) {
        // In a job of many matchups, several fighters may share a file.
        Some(place) if matchup.is_some() => format!("{fighter}, {place}"),
        Some(place) => place,
        None => fighter.clone(),
    };
    let what = plain(&format!("{place}: {message}"));
    let how_often =
        format!("{} in {}", counted(error.times, "time"), counted(error.fights, "fight"));
    let matchup = matchup.as_ref().map(|it| format!(" ({})", plain(it))).unwrap_or_default();
    format!("  {what}\n      {how_often}, first on frame {} of seed {seed}{matchup}\n", frame.0)
}
