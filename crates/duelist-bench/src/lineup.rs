//! Who fights whom, and with what settings.

use std::{
    borrow::Borrow,
    collections::BTreeMap,
    ops::{Deref, RangeInclusive},
    path::Path,
    sync::Arc,
};

use duelist_core::{Seat, World};
use duelist_lab::{Definitions, Entrant, Matchup};
use duelist_lang::{Diagnostic, Diagnostics};

use super::{
    AnyBrain, Arena, Parcel, all,
    arena::{GAME, unplayable},
    compile::compile_brains,
    doc::{Node, Spot},
    file::{BUNDLED, File, Files},
    sheet::{Sheet, table_names},
};

/// A request for a [`Duel`].
///
/// A fighter is named by a bundled name, by the path of a `.toml`, `.brain` or `.lua` file, or by a folder
/// that holds a `.toml` file of its own name.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    fighter: String,
    rivals: Vec<String>,
    settings: Vec<(String, String)>,
    rival_settings: Vec<(String, String)>,
    tables: BTreeMap<String, String>,
}

/// Fighters that are loaded, checked and ready to fight. It can do all that a [`Matchup`] can.
#[derive(Clone, Debug)]
pub struct Duel {
    matchup: Matchup<Arena, AnyBrain>,
    profiles: Vec<Profile>,
    definitions: Definitions,
    passed_over: Vec<String>,
    pub(crate) files: Arc<Files>,
    /// Those of the first fighter's file.
    pub(crate) written_rules: Vec<(String, Spot)>,
}

/// What a fighter's file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// A line that describes it.
    pub about: String,
    /// What a reader of its results must be told, such as that its numbers are assumed.
    pub caveat: Option<String>,
    /// The keys of its body and its arena, each with its value unless that is left at the default.
    pub stats: Vec<(String, Option<String>)>,
    /// The tables that can be replaced.
    pub tables: Vec<String>,
}

impl Lineup {
    /// `fighter` against the rival that its file names, or else against itself.
    pub fn new(fighter: &str) -> Lineup {
        Lineup { fighter: fighter.into(), ..Lineup::default() }
    }

    /// Adds a rival, in place of any that the fighter's file names.
    pub fn rival(mut self, rival: &str) -> Lineup {
        self.rivals.push(rival.into());
        self
    }

    /// Sets a parameter or a stat of the first fighter, or any value of its file by a path such as
    /// `moves.slash.length`. A Lua script also takes its assumptions, `game` and `common`.
    pub fn set(mut self, key: &str, value: &str) -> Lineup {
        self.settings.push((key.trim().into(), value.into()));
        self
    }

    /// Like [`Lineup::set`], for every rival.
    pub fn set_rival(mut self, key: &str, value: &str) -> Lineup {
        self.rival_settings.push((key.trim().into(), value.into()));
        self
    }

    /// Replaces the table called `name` with a CSV file, for every fighter that reads it.
    pub fn table(mut self, name: &str, path: &str) -> Lineup {
        self.tables.insert(name.into(), path.into());
        self
    }

    /// Reads and checks every file. The fighters must be of a built-in world.
    pub fn load(&self) -> Result<Duel, Diagnostics> {
        self.open()?.playable()
    }

    /// The same, with the files of [`Duel::parcel`] in place of the disk.
    pub fn load_from(&self, parcel: &Parcel) -> Result<Duel, Diagnostics> {
        self.open_with(&mut parcel.unpack())?.playable()
    }

    /// Like [`Lineup::load`], for questions that need no fight. It also takes a brain for a game's own
    /// world, whose schema is `WORLD.schema` beside it, or the file that the setting `schema` names.
    pub fn open(&self) -> Result<Duel, Diagnostics> {
        self.open_with(&mut Files::default())
    }

    pub(crate) fn open_with(&self, files: &mut Files) -> Result<Duel, Diagnostics> {
        let here = File::default();
        let file = files.find_fighter(&self.fighter, &here)?;
        [&self.fighter].into_iter().chain(&self.rivals).for_each(|name| files.note_namesake(name));
        let first = Entrant::new(&file, self.settings.clone());
        // Its file is needed ahead of the others only to learn whom it fights.
        let asks_file = self.rivals.is_empty();
        let sheet = asks_file.then(|| Sheet::load(files, &first, &self.tables)).transpose()?;
        let own_choice = |rival: &Node| {
            let found = files.find_fighter(&rival.read::<String>()?, &rival.spot.file());
            found.map_err(|error| error.at(rival.spot.place()))
        };
        let named = self.rivals.iter().map(|rival| files.find_fighter(rival, &here));
        let chosen = sheet.iter().flat_map(|sheet| &sheet.rivals).map(own_choice);
        let mut rivals = named.chain(chosen).collect::<Result<Vec<_>, _>>()?;
        if rivals.is_empty() && sheet.as_ref().is_none_or(|sheet| sheet.schema.is_none()) {
            rivals.push(file);
        }
        let rivals =
            rivals.into_iter().map(|file| Entrant::new(&file, self.rival_settings.clone()));
        let fighters = [first].into_iter().chain(rivals).collect();
        Duel::assemble(files, fighters, sheet, self.tables.clone())
    }
}

impl Duel {
    /// Loads the fighters of a replay from the text that it holds. No file is opened but its Lua
    /// scripts, which must have the hashes that it holds.
    pub fn from_definitions(definitions: &Definitions) -> Result<Duel, Diagnostics> {
        Duel::from_definitions_in(definitions, &[])
    }

    /// The same, looking for Lua scripts in these folders as well as at their paths.
    pub fn from_definitions_in(
        definitions: &Definitions,
        folders: &[&Path],
    ) -> Result<Duel, Diagnostics> {
        let Definitions { fighters, tables, .. } = definitions;
        Duel::assemble(
            &mut Files::sealed(definitions, folders),
            fighters.clone(),
            None,
            tables.clone(),
        )
    }

    /// Like [`Duel::assemble`], leaving out the tables that none of these fighters reads.
    pub(crate) fn assemble_any(
        files: &mut Files,
        fighters: Vec<Entrant>,
        tables: &BTreeMap<String, String>,
    ) -> Result<Duel, Diagnostics> {
        let mut sheets = all(fighters.iter().map(|entrant| Sheet::load(files, entrant, tables)))?;
        let read = Vec::from_iter(sheets.iter().flat_map(|it| table_names(&it.source, it.world)));
        let mut tables = tables.clone();
        tables.retain(|name, _| read.contains(name));
        Duel::assemble(files, fighters, Some(sheets.swap_remove(0)), tables)
    }

    /// `first` is the sheet of the first of `fighters`, if that has been loaded already.
    pub(crate) fn assemble(
        files: &mut Files,
        fighters: Vec<Entrant>,
        mut first: Option<Sheet>,
        tables: BTreeMap<String, String>,
    ) -> Result<Duel, Diagnostics> {
        check_count(&fighters, &GAME.seats)?;
        let load = |entrant| first.take().map_or_else(|| Sheet::load(files, entrant, &tables), Ok);
        let mut sheets = all(fighters.iter().map(load))?;
        check_company(&sheets, &tables)?;
        check_count(&fighters, &sheets[0].world.seats)?;
        tell_apart(&mut sheets);
        let arena = (sheets[0].world.build)(&Vec::from_iter(&sheets))?;
        let brains = compile_brains(&fighters, &sheets, &arena)?;
        let mut definitions = Definitions::default();
        (definitions.fighters, definitions.tables) = (fighters, tables);
        (definitions.files, definitions.scripts) = (files.texts(), files.scripts.hashes.clone());
        Ok(Duel {
            matchup: Matchup::new(arena, brains),
            profiles: sheets.iter().map(Profile::of).collect(),
            definitions,
            passed_over: std::mem::take(&mut files.passed_over),
            files: Arc::new(files.again()),
            written_rules: sheets.swap_remove(0).rules,
        })
    }

    fn playable(self) -> Result<Duel, Diagnostics> {
        let first = &self.world().cast()[0];
        match self.world().is_of_game() {
            true => Err(unplayable(&first.name, first.schema.world()).into()),
            false => Ok(self),
        }
    }

    /// Its files, for [`Lineup::load_from`].
    pub fn parcel(&self) -> Parcel {
        Parcel::of(&self.files)
    }

    /// What a replay needs to load these fighters again.
    pub fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    /// The paths of the files that the fighters were loaded from, apart from the bundled ones.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let Definitions { files, scripts, .. } = &self.definitions;
        files.keys().chain(scripts.keys()).map(String::as_str).filter(|it| !it.starts_with(BUNDLED))
    }

    /// Whether the file at `path` is one of those.
    #[doc(hidden)]
    pub fn reads(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        self.files().any(|own| Path::new(own).canonicalize().is_ok_and(|own| own == path))
    }

    /// What a reader of the results must be told: each fighter's caveat, those of its brain,
    /// and whatever was passed over in loading them.
    #[doc(hidden)]
    pub fn caveats(&self) -> Vec<String> {
        let caveats = self.profiles.iter().filter_map(|profile| profile.caveat.clone());
        let of_brains = self.brains().iter().flat_map(AnyBrain::caveats);
        let caveats = caveats.chain(of_brains).chain(self.passed_over.iter().cloned());
        caveats.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// What a fighter's file says about it.
    pub fn profile(&self, seat: Seat) -> &Profile {
        &self.profiles[seat.index()]
    }
}

impl Deref for Duel {
    type Target = Matchup<Arena, AnyBrain>;

    fn deref(&self) -> &Self::Target {
        &self.matchup
    }
}

impl Borrow<Matchup<Arena, AnyBrain>> for Duel {
    fn borrow(&self) -> &Matchup<Arena, AnyBrain> {
        &self.matchup
    }
}

impl Profile {
    fn of(sheet: &Sheet) -> Profile {
        let mut stats: Vec<(String, _)> = Vec::new();
        for (section, keys) in (sheet.world.short_keys)() {
            for &key in keys {
                let value =
                    sheet.body.get(section).and_then(|section| section.get(key)).map(|node| {
                        node.items().iter().filter_map(Node::text).collect::<Vec<_>>().join(", ")
                    });
                let taken = stats.iter().any(|(known, _)| known == key)
                    || sheet.source.parameters().iter().any(|name| name == key);
                stats.push((if taken { format!("{section}.{key}") } else { key.into() }, value));
            }
        }
        Profile {
            about: sheet.about.clone(),
            caveat: sheet.caveat.clone(),
            stats,
            tables: table_names(&sheet.source, sheet.world),
        }
    }
}

fn check_count(fighters: &[Entrant], seats: &RangeInclusive<usize>) -> Result<(), Diagnostic> {
    let (count, (least, most)) = (fighters.len(), seats.clone().into_inner());
    match seats.contains(&count) {
        true => Ok(()),
        false => {
            Err(Diagnostic::new(format!("a fight has {least} to {most} fighters, not {count}")))
        }
    }
}

/// Refuses fighters of different worlds, and a table that nobody reads.
fn check_company(sheets: &[Sheet], tables: &BTreeMap<String, String>) -> Result<(), Diagnostic> {
    let first = &sheets[0];
    if let Some(other) = sheets.iter().find(|sheet| sheet.world.name != first.world.name) {
        let says =
            |sheet: &Sheet| format!("`{}` fights in the {}", sheet.name, sheet.source.world().0);
        let error = Diagnostic::new(format!("{}, but {}", says(first), says(other)));
        return Err(error.help("`duelist list` shows the world of each bundled fighter"));
    }
    check_tables(sheets.iter(), tables)
}

pub(crate) fn check_tables<'a>(
    sheets: impl Iterator<Item = &'a Sheet>,
    tables: &BTreeMap<String, String>,
) -> Result<(), Diagnostic> {
    let read: Vec<_> = sheets.flat_map(|sheet| table_names(&sheet.source, sheet.world)).collect();
    match tables.keys().find(|name| !read.contains(name)) {
        Some(name) => Err(Diagnostic::new(format!("no fighter reads a table called `{name}`"))
            .suggest(name, read)),
        None => Ok(()),
    }
}

/// Numbers the later bearers of one name: `kaiju`, `kaiju-2`.
fn tell_apart(sheets: &mut [Sheet]) {
    for at in 1..sheets.len() {
        let (earlier, name) = (&sheets[..at], sheets[at].name.clone());
        let mut tries = [name.clone()].into_iter().chain((2..).map(|n| format!("{name}-{n}")));
        let free = tries.find(|name| earlier.iter().all(|sheet| sheet.name != *name));
        sheets[at].name = free.unwrap_or(name);
    }
}
