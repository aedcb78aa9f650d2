//! Where definitions come from: the disk, the bundled fighters, or a replay.

mod parcel;
mod save;
mod scripts;
mod text;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use duelist_lab::Definitions;
pub(crate) use duelist_lang::text::{
    File,
    table::{Cells, read_cells},
};
use duelist_lang::{Diagnostic, MAX_SOURCE_BYTES, Table, text::table};

use crate::{MoveRows, MoveTable, Node, Registry};
pub use parcel::Parcel;
pub(crate) use save::folder_of;
pub use save::{check_writable, is_replaceable, save_file, save_stream};
pub use scripts::{Scripts, hash, read_script};
pub use text::read_text;

/// The folder that bundled files appear to be in. Windows allows no real folder of this name.
pub(crate) const BUNDLED: &str = "<bundled>/";

/// The names of the fighters that come with Duelist, in alphabetical order.
pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    Registry::current().bundle().files.keys().filter_map(|name| name.strip_suffix(".toml"))
}

/// The path of the bundled fighter `name`. Unlike the bare name, it never means a user's file.
pub fn bundled_path(name: &str) -> String {
    format!("{BUNDLED}{}.toml", name.to_lowercase())
}

/// A file's name without its folder or its extension.
pub fn stem(path: &str) -> &str {
    Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(path)
}

/// Whether `path` ends in this extension, in any letter case.
pub fn has_extension(path: &str, extension: &str) -> bool {
    Path::new(path).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Reads files, and remembers them for a replay.
#[derive(Debug, Default)]
pub struct Files {
    /// What this job has asked for.
    read: BTreeMap<String, Arc<File>>,
    /// That, and what earlier jobs read. Nothing is read twice.
    held: Arc<BTreeMap<String, Arc<File>>>,
    /// The tables that have been parsed, by path, so that many fighters can share one.
    tables: BTreeMap<String, Arc<Table>>,
    move_tables: BTreeMap<String, Arc<dyn MoveRows>>,
    /// Nothing can be read but what is here already. A replay must not open its reader's files.
    sealed: bool,
    /// They are a replay's.
    pub(crate) is_recorded: bool,
    /// What was seen and not used, for the user to be told.
    pub passed_over: Vec<String>,
    /// The files of which a replay keeps only a hash.
    pub scripts: Scripts,
}

impl Files {
    /// Scripts are looked for by their hashes, in `folders` as well as at their paths.
    pub(crate) fn sealed(definitions: &Definitions, folders: &[&Path]) -> Files {
        let scripts = Scripts::sealed(&definitions.scripts, folders);
        Files { is_recorded: true, ..Files::holding(&definitions.files, scripts) }
    }

    fn holding(texts: &BTreeMap<String, String>, scripts: Scripts) -> Files {
        let file = |(path, text): (&String, &String)| {
            (path.clone(), Arc::new(File { path: path.clone(), text: text.clone() }))
        };
        Files {
            held: Arc::new(texts.iter().map(file).collect()),
            sealed: true,
            scripts,
            ..Files::default()
        }
    }

    /// For another job, which must find the same text in these files.
    pub(crate) fn again(&self) -> Files {
        Files {
            held: self.held.clone(),
            tables: self.tables.clone(),
            move_tables: self.move_tables.clone(),
            sealed: self.sealed,
            is_recorded: self.is_recorded,
            scripts: self.scripts.again(),
            ..Files::default()
        }
    }

    /// Whether these are all the files there are, so that the disk must not be looked at.
    pub(crate) fn is_sealed(&self) -> bool {
        self.sealed
    }

    /// Whether the file at `path` is one of those that have been read.
    pub(crate) fn include(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let mut paths = self.held.keys().chain(self.scripts.hashes.keys());
        paths.any(|own| Path::new(own).canonicalize().is_ok_and(|own| own == path))
    }

    pub(crate) fn table(&mut self, file: &File) -> Result<Arc<Table>, Diagnostic> {
        if !self.tables.contains_key(&file.path) {
            self.tables.insert(file.path.clone(), Arc::new(table::read_table(file)?));
        }
        Ok(self.tables[&file.path].clone())
    }

    pub(crate) fn move_rows(
        &mut self,
        file: &File,
        kind: MoveTable,
    ) -> Result<Arc<dyn MoveRows>, Diagnostic> {
        if !self.move_tables.contains_key(&file.path) {
            let rows = (kind.read)(&table::read_table(file)?)?;
            self.move_tables.insert(file.path.clone(), rows);
        }
        Ok(self.move_tables[&file.path].clone())
    }

    /// The file that a value of a fighter's file names.
    pub fn open(&mut self, path: &Node) -> Result<Arc<File>, Diagnostic> {
        self.read(&path.path()?).map_err(|error| error.at(path.spot.place()))
    }

    /// The size of the text that has been asked for since the last call. Tables of moves do not count,
    /// since fighters share them.
    pub(crate) fn take_bytes_read(&mut self) -> usize {
        let read = std::mem::take(&mut self.read).into_values();
        read.filter(|file| !self.move_tables.contains_key(&file.path)).map(|it| it.text.len()).sum()
    }

    pub(crate) fn texts(&self) -> BTreeMap<String, String> {
        self.read.iter().map(|(path, file)| (path.clone(), file.text.clone())).collect()
    }

    pub(crate) fn exists(&self, path: &str) -> bool {
        match path.strip_prefix(BUNDLED) {
            _ if self.held.contains_key(path) => true,
            _ if self.sealed => false,
            Some(name) => Registry::current().bundle().files.contains_key(name),
            None => Path::new(path).is_file(),
        }
    }

    pub(crate) fn read(&mut self, path: &str) -> Result<Arc<File>, Diagnostic> {
        if let Some(file) = self.held.get(path) {
            return Ok(self.read.entry(path.into()).or_insert_with(|| file.clone()).clone());
        }
        let text = match path.strip_prefix(BUNDLED) {
            _ if self.sealed => return Err(Diagnostic::new(format!("the replay lacks `{path}`"))),
            Some(name) => match Registry::current().bundle().files.get(name) {
                Some(&text) => text.into(),
                None => return Err(Diagnostic::new(format!("no bundled file is called `{name}`"))),
            },
            None => read_text(Path::new(path), "source file", MAX_SOURCE_BYTES)?,
        };
        let file = Arc::new(File { path: path.into(), text });
        Arc::make_mut(&mut self.held).insert(path.into(), file.clone());
        self.read.insert(path.into(), file.clone());
        Ok(file)
    }

    /// Notes a fighter in the current folder that a bundled one hides.
    pub(crate) fn note_namesake(&mut self, name: &str) {
        if Registry::current().bundle().placeholders.contains(&name) {
            return;
        }
        let own = [format!("{name}.toml"), format!("{name}/{name}.toml")];
        if let Some(own) = own
            .iter()
            .find(|own| bundled_names().any(|bundled| bundled == name) && self.exists(own))
        {
            self.passed_over
                .push(format!("`{name}` is the bundled fighter. For your own, write `{own}`."));
        }
    }

    /// The file of the fighter that `written` names: a bundled one, a file, or a folder's own.
    /// A path is taken from beside the file that it is written in.
    pub(crate) fn find_fighter(&self, written: &str, within: &File) -> Result<String, Diagnostic> {
        if written.trim().is_empty() {
            return Err(Diagnostic::new("the name of a fighter is empty"));
        }
        let path = within.neighbour(written);
        let folder = path.trim_end_matches('/');
        let name = folder.rsplit('/').next().unwrap_or(folder);
        let registry = Registry::current();
        if has_extension(&path, "toml") || registry.brain_kind_of(&path).is_some() {
            return Ok(path);
        }
        let mut guesses = vec![format!("{path}.toml"), format!("{folder}/{name}.toml")];
        if registry.bundle().placeholders.contains(&written.to_lowercase().as_str()) {
            // A user's file that extends the placeholder of its own name does not mean itself.
            guesses.retain(|guess| *guess != within.path);
            guesses.push(bundled_path(written));
        } else {
            guesses.insert(0, bundled_path(written));
        }
        let kinds = registry.brain_kinds().iter();
        guesses.extend(kinds.map(|kind| format!("{folder}/{name}.{}", kind.extension())));
        guesses.into_iter().find(|guess| self.exists(guess)).ok_or_else(|| {
            let error = Diagnostic::new(format!("no fighter is called `{written}`"));
            let mut kinds = registry.brain_kinds().iter();
            if !self.sealed && Path::new(folder).is_dir() {
                error.help("that folder has no `.toml` of its own name, and no such brain; name a file in it")
            } else if has_extension(written, "replay") {
                error.help("`duelist replay` opens a replay")
            } else if let Some(how) = kinds.find_map(|kind| kind.how_to_unpack(written)) {
                error.help(how)
            } else if written.contains(['/', '\\', '.']) {
                let brains = registry.brain_extensions().join(" or ");
                error.help(format!("a fighter's file ends in `.toml`, {brains}"))
            } else {
                error.suggest(written, bundled_names())
            }
        })
    }
}
