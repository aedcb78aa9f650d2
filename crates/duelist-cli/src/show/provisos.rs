//! What a reader of any result must be told beside it, in words.

use duelist::{
    Provisos,
    fight::Mishap,
    lua::{Assumed, AssumptionKind},
};

use super::{counted, wrapped};

/// The caveats, and a paragraph for each script.
pub(crate) fn notes(provisos: &Provisos) -> Vec<String> {
    let scripts = provisos.assumptions.chunk_by(|_, next| next.kind.is_some()).map(script);
    provisos.caveats.iter().cloned().chain(scripts).collect()
}

fn script(assumptions: &[Assumed]) -> String {
    let Assumed { fighter, game, .. } = &assumptions[0];
    let mut text = format!(
        "{fighter} runs as {game}, on these assumptions. `--set` changes them, and `duelist list` explains them."
    );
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
    let told = errors.iter().map(|error| {
        let Mishap { fighter, file, line, message, times, fights, seed, frame, .. } = error;
        let place = file
            .as_ref()
            .zip(*line)
            .map_or(fighter.clone(), |(file, line)| format!("{file}:{line}"));
        let (times, fights) = (counted(*times, "time"), counted(*fights, "fight"));
        let (error, frame) = (super::plain(&format!("{place}: {message}")), frame.0);
        format!("  {error}\n      {times} in {fights}, first on frame {frame} of seed {seed}\n")
    });
    match errors {
        [] => String::new(),
        _ => format!(
            "\n{}\n{}",
            super::title("Errors, after which the fight went on"),
            String::from_iter(told)
        ),
    }
}
