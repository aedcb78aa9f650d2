//! Who fights whom, and with what settings.

use std::{
    borrow::Borrow,
    collections::BTreeMap,
    ops::{Deref, RangeInclusive},
    path::Path,
    sync::Arc,
};

use duelist_core::{Role, Seat, World};
use duelist_lab::{Definitions, Entrant, FightError, Input, Matchup, Replay, SchemaWorld, Steered};
use duelist_lang::{Diagnostic, Diagnostics};

use super::{
    AnyBrain, Arena, Parcel, Playable, Registry, WorldCommand, all,
    compile::compile_brains,
    doc::{Node, Spot},
    file::{BUNDLED, File, Files, has_extension},
    game_process::{GameWorld, Host, transcript_of},
    sheet::Sheet,
};

/// No world has more seats than a [`Seat`] can count.
const ANY_SEATS: RangeInclusive<usize> = 1..=u8::MAX as usize;

/// Keys with their values.
type Pairs = Vec<(String, String)>;

/// A request for a [`Duel`].
///
/// A fighter is named by a bundled name, by the path of a `.toml`, `.brain` or `.lua` file, or by a folder
/// that holds a `.toml` file of its own name.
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

/// Fighters that are loaded, checked and ready to fight. It can do all that a [`Matchup`] can.
#[derive(Clone, Debug)]
pub struct Duel {
    matchup: Matchup<Arena, AnyBrain>,
    profiles: Vec<Profile>,
    definitions: Definitions,
    passed_over: Vec<String>,
    /// Its world is known by a schema file.
    pub(crate) has_schema_file: bool,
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
    /// The stats of its world, each with its value unless that is left at the default.
    pub stats: Vec<(String, Option<String>)>,
    /// The tables that can be replaced.
    pub tables: Vec<String>,
    /// The sections of its file that its world reads.
    pub sections: Vec<String>,
}

impl Lineup {
    /// `fighter` against the rival that its file names, or else against itself.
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

    pub(crate) fn open_with(&self, files: &mut Files) -> Result<Duel, Diagnostics> {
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
        Duel::assemble(files, fighters, sheet, self.tables.clone(), host)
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
            Host::of(definitions, None),
        )
    }

    /// Like [`Duel::assemble`], leaving out the tables that none of these fighters reads.
    pub(crate) fn assemble_any(
        files: &mut Files,
        fighters: Vec<Entrant>,
        tables: &BTreeMap<String, String>,
    ) -> Result<Duel, Diagnostics> {
        let mut sheets = all(fighters.iter().map(|entrant| Sheet::load(files, entrant, tables)))?;
        let read = Vec::from_iter(sheets.iter().flat_map(|it| it.kinds.table_names()));
        let mut tables = tables.clone();
        tables.retain(|name, _| read.contains(name));
        Duel::assemble(files, fighters, Some(sheets.swap_remove(0)), tables, Host::Bench)
    }

    /// `first` is the sheet of the first of `fighters`, if that has been loaded already.
    pub(crate) fn assemble(
        files: &mut Files,
        fighters: Vec<Entrant>,
        mut first: Option<Sheet>,
        tables: BTreeMap<String, String>,
        host: Host<'_>,
    ) -> Result<Duel, Diagnostics> {
        check_count(&fighters, &ANY_SEATS)?;
        let load = |entrant| first.take().map_or_else(|| Sheet::load(files, entrant, &tables), Ok);
        let mut sheets = all(fighters.iter().map(load))?;
        check_company(&sheets, &tables)?;
        check_count(&fighters, &sheets[0].kinds.world.seats)?;
        tell_apart(&mut sheets);
        let arena = sheets[0].kinds.world.seat(&Vec::from_iter(&sheets))?;
        let brains = compile_brains(&fighters, &sheets, &arena)?;
        let has_schema_file = sheets[0].schema.is_some();
        let arena = host.arena(arena, &fighters, has_schema_file)?;
        let mut definitions = Definitions::default();
        definitions.transcript = host.transcript();
        (definitions.fighters, definitions.tables) = (fighters, tables);
        (definitions.files, definitions.scripts) = (files.texts(), files.scripts.hashes.clone());
        Ok(Duel {
            matchup: arena.matchup(brains),
            profiles: sheets.iter().map(Profile::of).collect(),
            definitions,
            passed_over: std::mem::take(&mut files.passed_over),
            has_schema_file,
            files: Arc::new(files.again()),
            written_rules: sheets.swap_remove(0).rules,
        })
    }

    fn playable(self) -> Result<Duel, Diagnostics> {
        if self.world().can_fight() {
            return Ok(self);
        }
        let Role { name, schema, .. } = &self.world().cast()[0];
        let world = schema.world();
        Err(Diagnostic::new(format!("`{name}` cannot fight here: Duelist has only the schema of the world `{world}`"))
            .note("`check`, `odds`, `graph` and `list` work on it, and `why` and `studio` on a replay that the game records")
            .help("a game that implements the `World` trait plays its fights with the Rust library")
            .into())
    }

    /// The same fighters in a world that has only their schemas, as a game's recording needs.
    pub(crate) fn without_rules(&self) -> Duel {
        let cast = self.world().cast().iter();
        self.in_world(SchemaWorld::new(cast.map(|role| (role.name.as_str(), &role.schema))))
    }

    /// The same fighters in another world that has their schemas.
    pub(crate) fn in_world(&self, world: impl Playable) -> Duel {
        Duel { matchup: Arena::new(world).matchup(self.brains().to_vec()), ..self.clone() }
    }

    /// The game that its fights are played in, or were, if they are a game's.
    pub(crate) fn game(&self) -> Option<&GameWorld> {
        self.world().downcast_ref()
    }

    /// The command of the game that plays its fights, if one does.
    pub fn world_command(&self) -> Option<&WorldCommand> {
        self.game()?.command()
    }

    /// Plays the fight with this seed, and returns it ready to save.
    pub fn replay(&self, seed: u64) -> Result<Replay, FightError> {
        self.replay_of(self.fight_steered(seed, &[], []), &[])
    }

    /// Plays a fight that begins with these fighters and follows `inputs`. The replay holds the inputs
    /// that fit and, if a game plays the fight, what the game said.
    pub(crate) fn replay_of(
        &self,
        mut fight: Steered<'_, Arena, AnyBrain>,
        inputs: &[Input],
    ) -> Result<Replay, FightError> {
        let summary = loop {
            if let Some(summary) = fight.step(&mut ())? {
                break summary;
            }
        };
        let mut definitions = self.definitions.clone();
        definitions.transcript = transcript_of(fight.state());
        let (story, misfits) = fight.tell(summary);
        let mut replay = Replay::new(definitions, story);
        replay.inputs = inputs.iter().filter(|input| !misfits.contains(input)).cloned().collect();
        Ok(replay)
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
    pub fn reads(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        self.files().any(|own| Path::new(own).canonicalize().is_ok_and(|own| own == path))
    }

    /// What a reader of the results must be told: each fighter's caveat, those of its brain,
    /// and whatever was passed over in loading them.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let caveats = self.profiles.iter().filter_map(|profile| profile.caveat.clone());
        let of_brains = self.brains().iter().flat_map(|brain| brain.object().caveats());
        let caveats = caveats
            .chain(self.world().assumptions())
            .chain(of_brains)
            .chain(self.passed_over.iter().cloned());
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
        let parameters = sheet.kinds.source.parameters();
        let mut stats: Vec<(String, _)> = Vec::new();
        for (section, key) in sheet.kinds.world.stats() {
            let node = sheet.body.get(section).and_then(|section| section.get(key));
            let value = node
                .map(|node| Vec::from_iter(node.items().iter().filter_map(Node::text)).join(", "));
            let is_taken = stats.iter().any(|(known, _)| known == key)
                || parameters.iter().any(|name| name == key);
            stats.push((if is_taken { format!("{section}.{key}") } else { key.into() }, value));
        }
        Profile {
            about: sheet.about.clone(),
            caveat: sheet.caveat.clone(),
            stats,
            tables: sheet.kinds.table_names(),
            sections: sheet.kinds.world.sections.iter().map(|it| it.name.into()).collect(),
        }
    }
}

fn check_count(fighters: &[Entrant], seats: &RangeInclusive<usize>) -> Result<(), Diagnostic> {
    let (count, (least, most)) = (fighters.len(), seats.clone().into_inner());
    match seats.contains(&count) {
        true => Ok(()),
        false => {
            let wanted =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            let fighters = if most == 1 { "fighter" } else { "fighters" };
            Err(Diagnostic::new(format!("a fight has {wanted} {fighters}, not {count}")))
        }
    }
}

/// Refuses fighters of different worlds, and a table that nobody reads.
fn check_company(sheets: &[Sheet], tables: &BTreeMap<String, String>) -> Result<(), Diagnostic> {
    let first = &sheets[0];
    if let Some(other) =
        sheets.iter().find(|sheet| sheet.kinds.world.name != first.kinds.world.name)
    {
        let says = |sheet: &Sheet| {
            format!("`{}` fights in the {}", sheet.name, sheet.kinds.source.world().0)
        };
        let error = Diagnostic::new(format!("{}, but {}", says(first), says(other)));
        return Err(error.help("`duelist list` shows the world of each bundled fighter"));
    }
    check_tables(sheets.iter(), tables)
}

pub(crate) fn check_tables<'a>(
    sheets: impl Iterator<Item = &'a Sheet>,
    tables: &BTreeMap<String, String>,
) -> Result<(), Diagnostic> {
    let read: Vec<_> = sheets.flat_map(|sheet| sheet.kinds.table_names()).collect();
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
