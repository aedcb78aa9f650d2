//! Copies a fighter into a folder of its own, ready to be edited.

use std::{
    fs,
    path::{Path, PathBuf},
};

use duelist_lang::{Diagnostic, Diagnostics};

use super::{
    Lineup,
    doc::{Node, Spot},
    file::{File, Files, bundled_names, save_file},
};

/// Writes an editable copy of the bundled fighter `from` into `folder`, named after the folder.
/// Returns the paths written, the fighter's own file first. No file is ever overwritten.
pub fn scaffold(folder: &Path, from: &str) -> Result<Vec<PathBuf>, Diagnostics> {
    let Some(from) = bundled_names().find(|name| name.eq_ignore_ascii_case(from)) else {
        let error = Diagnostic::new(format!("no bundled fighter is called `{from}`"));
        return Err(error.suggest(from, bundled_names()).into());
    };
    let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let Some(name) = whole.file_name().and_then(|name| name.to_str()) else {
        let error =
            Diagnostic::new(format!("a fighter cannot be named after `{}`", folder.display()));
        return Err(error.help("give a new folder's name, as in `duelist new ogre`").into());
    };
    let copies = copies(from, name)?;
    let paths: Vec<_> = copies.iter().map(|(file, _)| folder.join(file)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        let error = Diagnostic::new(format!("`{}` exists already", taken.display()));
        return Err(error.help("nothing was written; choose another folder").into());
    }
    fs::create_dir_all(folder).map_err(|error| {
        Diagnostic::new(format!("cannot make the folder `{}`: {error}", folder.display()))
    })?;
    for (path, (_, text)) in paths.iter().zip(&copies) {
        save_file(path, text)?;
    }
    Ok(paths)
}

/// The name and text of each file that a copy of `from`, called `name`, needs.
fn copies(from: &str, name: &str) -> Result<Vec<(String, String)>, Diagnostics> {
    let mut files = Files::default();
    let own = files.read(&files.find_fighter(from, &File::default())?)?;
    let doc = Node::parse(&own)?;
    // A fighter that borrows its brain gets a copy of that too, so there is always one to edit.
    let duel = Lineup::new(from).rival(from).load()?;
    let texts = &duel.definitions().files;
    let brain = texts.iter().find(|(path, _)| path.ends_with(".brain"));
    let (_, brain_text) = brain.ok_or_else(|| Diagnostic::new("this fighter has no brain"))?;

    let (brain_file, mut text) = (format!("{name}.brain"), own.text.clone());
    let quoted = format!("\"{}\"", brain_file.replace('\\', "\\\\").replace('"', "\\\""));
    match doc.get("brain").map(|brain| &brain.spot) {
        Some(Spot::In(_, span)) => text.replace_range(span.clone(), &quoted),
        _ => text.insert_str(0, &format!("brain = {quoted}\n")),
    }
    let tables = texts.iter().filter(|(path, _)| path.ends_with(".csv"));
    let tables =
        tables.map(|(path, text)| (path.rsplit('/').next().unwrap_or(path).into(), text.clone()));
    let fighter = [(format!("{name}.toml"), text), (brain_file, brain_text.clone())];
    Ok(fighter.into_iter().chain(tables).collect())
}
