//! `duelist check`

use std::collections::BTreeMap;

use clap::{Args, ValueHint};
use duelist::{
    Checkup, Diagnostic, Severity,
    lua::GuessedGame,
    question::{Answer, CheckRequest, Control, Question},
};

use crate::{
    args::{Reading, key_and_value},
    output::{Outcome, Output},
    show,
};

#[derive(Args)]
pub(crate) struct Check {
    /// Bundled names, .toml, .brain or .lua files, and folders to search for them
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<String>,

    /// Set a parameter or a stat of every fighter that is checked
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,

    #[command(flatten)]
    reading: Reading,

    /// List only the errors and the warnings
    #[arg(long)]
    no_notes: bool,

    /// Exit with 1 for a warning too, and not only for an error
    #[arg(long)]
    deny_warnings: bool,
}

impl Check {
    pub(super) fn run(self, output: Output) -> Outcome {
        let mut request = CheckRequest::default();
        request.paths = self.paths;
        request.set = [self.reading.settings(), self.set].concat();
        request.no_notes = self.no_notes;
        request.deny_warnings = self.deny_warnings;
        let answer = request.ask(&(), &Control::default())?;
        output.print(&answer, || page(&answer.checkup))?;
        Ok(answer.status())
    }
}

fn page(Checkup { files, findings, guessed_games, .. }: &Checkup) -> String {
    let count = |severity, noun| {
        let found = findings.iter().filter(|finding| finding.severity() == severity);
        show::counted(found.count() as u64, noun)
    };
    let summary = format!(
        "Checked {}: {}, {}.",
        show::counted(*files as u64, "file"),
        count(Severity::Error, "error"),
        count(Severity::Warning, "warning"),
    );
    let paragraphs = findings.iter().map(Diagnostic::styled).chain(guesses(guessed_games));
    paragraphs.chain([summary]).collect::<Vec<_>>().join("\n\n")
}

/// Which games were guessed, and for how many scripts.
fn guesses(guessed: &[GuessedGame]) -> Option<String> {
    let about = guessed.first()?.about;
    let mut counts = BTreeMap::new();
    for script in guessed {
        *counts.entry(script.title).or_default() += 1;
    }
    let games = counts.iter().map(|(game, &n)| format!("{} as {game}", show::counted(n, "script")));
    Some(format!("Read {}.\nThe game is {about}.", Vec::from_iter(games).join(", ")))
}
