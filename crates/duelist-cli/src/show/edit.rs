//! Settings as flags, and as lines of a fighter's file.

use duelist::{Diagnostics, Duel, Seat};
use serde::Serialize;

use super::{Document, shell_word};

/// The settings of tuned fighters, those that the user gave included.
#[derive(Serialize)]
pub(crate) struct Edit {
    /// As words of a command.
    flags: Vec<String>,
    files: Vec<Lines>,
}

#[derive(Serialize)]
struct Lines {
    file: String,
    toml: String,
}

impl Edit {
    pub(crate) fn of(tuned: &Duel) -> Result<Edit, Diagnostics> {
        let mut edit = Edit { flags: Vec::new(), files: Vec::new() };
        for (seat, entrant) in (0..).map(Seat).zip(&tuned.definitions().fighters) {
            // Every rival has the same settings, and of two for one key the later wins.
            let flag = ["--set", "--set-rival"].get(seat.index());
            for (at, (key, value)) in entrant.settings.iter().enumerate() {
                let is_last = entrant.settings[at + 1..].iter().all(|(later, _)| later != key);
                let words =
                    flag.filter(|_| is_last).map(|&it| [it.into(), format!("{key}={value}")]);
                edit.flags.extend(words.into_iter().flatten());
            }
            let lines = Lines { file: entrant.file.clone(), toml: tuned.settings_as_toml(seat)? };
            if !lines.toml.is_empty()
                && !edit.files.iter().any(|it| it.file == lines.file && it.toml == lines.toml)
            {
                edit.files.push(lines);
            }
        }
        Ok(edit)
    }

    pub(super) fn show(&self, page: &mut Document) {
        let words: Vec<_> = self.flags.iter().map(|word| shell_word(word)).collect();
        page.paragraph("To try it, give any command:").code(&words.join(" "));
        for lines in &self.files {
            let (place, text) = lines.advice();
            page.paragraph(format!("To keep it, {place}:")).code(&text);
        }
    }
}

impl Lines {
    /// Where they go, and what to write there.
    fn advice(&self) -> (String, String) {
        let Lines { file, toml } = self;
        if let Some(name) = file.strip_prefix("<bundled>/").and_then(|it| it.strip_suffix(".toml"))
        {
            return ("save this as a .toml file".into(), format!("extends = \"{name}\"\n\n{toml}"));
        }
        let place = match file.rsplit_once('.') {
            Some((stem, extension)) if !extension.eq_ignore_ascii_case("toml") => {
                format!("edit {file}, or set these in {stem}.toml beside it")
            }
            _ => format!("set these in {file}"),
        };
        (place, toml.clone())
    }
}
