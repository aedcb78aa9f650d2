//! How to try tuned settings, and how to keep them.

use duelist::question::{Edit, FileEdit};

use super::{Document, shell_word};

pub(super) fn add(page: &mut Document, edit: &Edit) {
    let words: Vec<_> = edit.flags.iter().map(|word| shell_word(word)).collect();
    page.paragraph("To try it, give any command:").code(&words.join(" "));
    for file in &edit.files {
        let (place, text) = advice(file);
        page.paragraph(format!("To keep it, {place}:")).code(&text);
    }
}

/// Where the settings go, and what to write there.
fn advice(FileEdit { file, toml, .. }: &FileEdit) -> (String, String) {
    if let Some(name) = file.strip_prefix("<bundled>/").and_then(|it| it.strip_suffix(".toml")) {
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
