//! Writes a fighter into a folder of its own, ready to be edited.

use std::{
    fs,
    path::{Path, PathBuf},
};

use duelist_lang::{Diagnostic, Diagnostics};

use super::{
    Lineup,
    doc::{Node, Spot},
    file::{Files, bundled_names, bundled_path, save_file},
    folder::identity,
};
use crate::doc::quoted;

/// What has been written for a new fighter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scaffold {
    /// The fighter's own file comes first.
    pub files: Vec<PathBuf>,
    /// Sentences on what is left to fill in.
    pub notes: Vec<String>,
}

impl Scaffold {
    /// What a fighter in this folder is called.
    pub fn name_in(folder: &Path) -> Result<String, Diagnostic> {
        let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
        whole.file_name().and_then(|name| name.to_str()).map(String::from).ok_or_else(|| {
            Diagnostic::new(format!("a fighter cannot be named after `{}`", folder.display()))
                .help("give a new folder's name, as in `duelist new ogre`")
        })
    }

    /// Writes each of `files`, which is a name and a text, or else none of them. Nothing is overwritten.
    pub fn write(
        folder: &Path,
        files: &[(String, String)],
        notes: Vec<String>,
    ) -> Result<Scaffold, Diagnostic> {
        let paths: Vec<_> = files.iter().map(|(file, _)| folder.join(file)).collect();
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            let error = Diagnostic::new(format!("`{}` exists already", taken.display()));
            return Err(error.help("nothing was written; choose another folder"));
        }
        fs::create_dir_all(folder).map_err(|error| {
            Diagnostic::new(format!("cannot make the folder `{}`: {error}", folder.display()))
        })?;
        let written =
            paths.iter().zip(files).try_for_each(|(path, (_, text))| save_file(path, text));
        // Half a fighter would only be in the way of the next try.
        written.inspect_err(|_| paths.iter().for_each(|path| drop(fs::remove_file(path))))?;
        Ok(Scaffold { files: paths, notes })
    }
}

/// Writes an editable copy of the bundled fighter `from` into `folder`, named after the folder. No
/// file is ever overwritten.
pub fn scaffold(folder: &Path, from: &str) -> Result<Scaffold, Diagnostics> {
    let Some(from) = bundled_names().find(|name| name.eq_ignore_ascii_case(from)) else {
        let error = Diagnostic::new(format!("no bundled fighter is called `{from}`"));
        return Err(error.suggest(from, bundled_names()).into());
    };
    Ok(Scaffold::write(folder, &copies(from, &Scaffold::name_in(folder)?)?, Vec::new())?)
}

/// The path to a file from a folder, which need not exist yet.
pub fn path_from(folder: &Path, file: &str) -> String {
    let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let real =
        |above: &Path| Some(above.canonicalize().ok()?.join(whole.strip_prefix(above).ok()?));
    let way = whole
        .ancestors()
        .find_map(real)
        .and_then(|from| pathdiff::diff_paths(identity(file), from));
    way.unwrap_or_else(|| identity(file)).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The name and text of each file that a copy of `from`, called `name`, needs.
fn copies(from: &str, name: &str) -> Result<Vec<(String, String)>, Diagnostics> {
    let mut files = Files::default();
    let path = bundled_path(from);
    let own = files.read(&path)?;
    let doc = Node::parse(&own)?;
    // A fighter that borrows its brain gets a copy of that too, so there is always one to edit.
    let duel = Lineup::new(&path).rival(&path).load()?;
    let texts = &duel.definitions().files;
    let brain = texts.iter().find(|(path, _)| path.ends_with(".brain"));
    let (_, brain_text) = brain.ok_or_else(|| Diagnostic::new("this fighter has no brain"))?;

    let brain_file = format!("{name}.brain");
    let mut text = own.text.clone();
    let quoted = quoted(&brain_file);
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
