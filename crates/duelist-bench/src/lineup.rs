//! Who fights whom, and with what settings.

use std::collections::BTreeMap;

use duelist_lab::Entrant;
use duelist_lang::Diagnostics;

use crate::{
    Duel, Node, Parcel, Registry, WorldCommand,
    duel::assemble,
    file::{File, Files, has_extension},
    game_process::Host,
    sheet::Sheet,
};

/// Keys with their values.
type Pairs = Vec<(String, String)>;

/// A request for a [`Duel`].
///
/// A fighter is named by a bundled name, by the path of a `.toml`, `.brain` or `.lua` file, or by a folder
/// that holds such a file of its own name.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    pub(crate) fighter: String,
    pub(crate) rivals: Vec<String>,
    settings: Pairs,
    rival_settings: Pairs,
    reading: Pairs,
    tables: BTreeMap<String, String>,
    world_command: Option<WorldCommand>,
}

impl Lineup {
    /// `fighter` against the rival that its file names, or else against itself if its world needs a rival.
    pub fn new(fighter: &str) -> Lineup {
        Lineup { fighter: fighter.into(), ..Lineup::default() }
    }

    /// Whether `path` has the extension of a fighter's file, or of any kind of brain.
    pub fn is_fighter_file(path: &str) -> bool {
        has_extension(path, "toml") || Registry::current().brain_kind_of(path).is_some()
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

    /// Says how brains are read, as `schema`, `game` and `common` do. The setting goes to the rivals
    /// if one of them is a brain's file that takes it. It goes to the first fighter if that is such a
    /// file, or if no rival is.
    pub fn read_with(mut self, key: &str, value: &str) -> Lineup {
        self.reading.push((key.trim().into(), value.into()));
        self
    }

    /// Replaces the table called `name` with a CSV file, for every fighter that reads it.
    pub fn table(mut self, name: &str, path: &str) -> Lineup {
        self.tables.insert(name.into(), path.into());
        self
    }

    /// Plays the fights in the game that `command` starts. The fighters must have a schema file, and
    /// a key such as `world.gravity` then sets one of the game's own settings.
    ///
    /// Loading starts the game. Nothing in a file can do that.
    pub fn world_command(mut self, command: WorldCommand) -> Lineup {
        self.world_command = Some(command);
        self
    }

    /// Reads and checks every file. A brain for a game's own world needs its schema: `WORLD.schema`
    /// beside it, or the file that the setting `schema` names.
    pub fn load(&self) -> Result<Duel, Diagnostics> {
        self.load_with(&mut Files::default())
    }

    /// The same, with the files of [`Duel::parcel`] in place of the disk.
    pub fn load_from(&self, parcel: &Parcel) -> Result<Duel, Diagnostics> {
        self.load_with(&mut parcel.unpack())
    }

    /// The same as [`Lineup::load`].
    pub fn open(&self) -> Result<Duel, Diagnostics> {
        self.load()
    }

    /// The settings of the first fighter, and those of the rivals.
    fn settings_of_each_side(&self) -> (Pairs, Pairs) {
        let mut own = Vec::new();
        let mut theirs = Vec::new();
        for setting @ (key, _) in &self.reading {
            let takes_it = |name: &String| {
                let kind = Registry::current().brain_kind_of(name);
                kind.is_some_and(|kind| kind.reading_keys().contains(&key.as_str()))
            };
            let is_for_rivals = self.rivals.iter().any(takes_it);
            if is_for_rivals {
                theirs.push(setting.clone());
            }
            if takes_it(&self.fighter) || !is_for_rivals {
                own.push(setting.clone());
            }
        }
        own.extend(self.settings.iter().cloned());
        theirs.extend(self.rival_settings.iter().cloned());
        (own, theirs)
    }

    pub(crate) fn load_with(&self, files: &mut Files) -> Result<Duel, Diagnostics> {
        let here = File::default();
        let file = files.find_fighter(&self.fighter, &here)?;
        [&self.fighter].into_iter().chain(&self.rivals).for_each(|name| files.note_namesake(name));
        let (own_settings, rival_settings) = self.settings_of_each_side();
        let first = Entrant::new(&file, own_settings);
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
        if rivals.is_empty() && sheet.as_ref().is_none_or(|it| *it.kinds.world.seats.start() > 1) {
            rivals.push(file);
        }
        let rivals = rivals.into_iter().map(|file| Entrant::new(&file, rival_settings.clone()));
        let fighters = [first].into_iter().chain(rivals).collect();
        let host = self.world_command.as_ref().map_or(Host::Bench, Host::Command);
        assemble(files, fighters, sheet, self.tables.clone(), host)
    }
}
