//! The constants and the Lua helpers that come with the crate.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::OnceLock,
};

use include_dir::{Dir, include_dir};

use super::definitions;
use crate::{
    Game,
    catalogue::{COMMON_PREFIX, NATIVES},
    syntax::{Chunk, FunctionId, Word},
};

static LUA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/lua");

/// The globals of Lua 5.0.
const STANDARD: &str = "_G _LOADED _VERSION __pow assert collectgarbage coroutine debug dofile \
    error gcinfo getfenv getmetatable io ipairs loadfile loadlib loadstring math newproxy next os \
    pairs pcall print rawequal rawget rawset require setfenv setmetatable string table tonumber \
    tostring type unpack xpcall";

/// The globals that the host supplies.
const HOSTED: &str = "RegisterTableGoal Goal REGISTER_GOAL REGISTER_GOAL_NO_UPDATE \
    REGISTER_GOAL_NO_SUB_GOAL REGISTER_GOAL_NO_INTERUPT REGISTER_GOAL_UPDATE_TIME \
    REGISTER_DBG_GOAL_PARAM ENABLE_COMBO_ATK_CANCEL DrawSlot IsCooling";

/// What every script of one game can name.
#[derive(Debug)]
pub(crate) struct Library {
    constants: BTreeMap<&'static str, f64>,
    files: Vec<Chunk>,
    /// Each with the position of its file.
    functions: HashMap<Word, (usize, FunctionId)>,
    goals: BTreeSet<Word>,
    /// Every global that is neither a constant nor a goal's id.
    code: BTreeSet<Word>,
}

impl Library {
    pub(crate) fn built_in(game: Game) -> &'static Library {
        static LIBRARIES: [OnceLock<Library>; Game::ALL.len()] = [const { OnceLock::new() }; _];
        LIBRARIES[game as usize].get_or_init(|| Library::read(game))
    }

    fn read(game: Game) -> Library {
        let files: Vec<Chunk> = ["shared", folder(game)].into_iter().flat_map(parse).collect();
        let functions = files.iter().enumerate().flat_map(|(at, file)| {
            definitions::functions(file).map(move |(name, id)| (name.clone(), (at, id)))
        });
        let natives = NATIVES.iter().map(|it| format!("{COMMON_PREFIX}{}", it.name).into());
        let given = [STANDARD, HOSTED].into_iter().flat_map(str::split_whitespace).map(Word::from);
        let rows = include_str!("../../data/constants.txt").lines();
        let slots = ("Duelist_ACT_SLOTS", f64::from(game.act_slots()));
        Library {
            constants: rows.filter_map(|row| constant(row, game)).chain([slots]).collect(),
            functions: functions.collect(),
            goals: files.iter().flat_map(definitions::goals).cloned().chain(natives).collect(),
            code: files.iter().flat_map(definitions::globals).cloned().chain(given).collect(),
            files,
        }
    }

    pub(crate) fn constant(&self, name: &str) -> Option<f64> {
        self.constants.get(name).copied()
    }

    pub(crate) fn constants(&self) -> impl Iterator<Item = (&str, f64)> {
        self.constants.iter().map(|(&name, &value)| (name, value))
    }

    /// In the order in which to run them.
    pub(crate) fn files(&self) -> &[Chunk] {
        &self.files
    }

    pub(crate) fn owns(&self, file: &Chunk) -> bool {
        self.files.as_ptr_range().contains(&std::ptr::from_ref(file))
    }

    /// The last definition of a global function.
    pub(crate) fn function(&self, name: &str) -> Option<(&Chunk, FunctionId)> {
        self.functions.get(name).map(|&(file, id)| (&self.files[file], id))
    }

    /// The constants of the catalogue's goals, and of those that the Lua files register.
    pub(crate) fn goals(&self) -> impl Iterator<Item = &str> {
        self.goals.iter().map(|name| &**name)
    }

    pub(crate) fn has_goal(&self, name: &str) -> bool {
        self.goals.contains(name)
    }

    pub(super) fn has_code(&self, name: &str) -> bool {
        self.code.contains(name)
    }

    pub(crate) fn defines(&self, name: &str) -> bool {
        self.constants.contains_key(name) || self.has_goal(name) || self.has_code(name)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let constants = self.constants().map(|(name, _)| name);
        constants.chain(self.goals()).chain(self.code.iter().map(|name| &**name))
    }
}

fn folder(game: Game) -> &'static str {
    match game {
        Game::EldenRing | Game::Nightreign => "elden_ring",
        Game::Sekiro | Game::DarkSouls3 => "sekiro",
        Game::DarkSouls => "dark_souls",
    }
}

fn parse(folder: &str) -> Vec<Chunk> {
    let files = LUA.get_dir(folder).into_iter().flat_map(Dir::files);
    let named =
        files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents())));
    let sorted: BTreeMap<_, _> = named.filter(|(name, _)| name.ends_with(".lua")).collect();
    let read = |(name, bytes)| Chunk::read(&format!("<built-in>/{folder}/{name}"), bytes);
    sorted.into_iter().map(|file| read(file).expect("the built-in Lua parses")).collect()
}

/// Reads `NAME value` or `NAME er=1 sekiro=2`.
pub(super) fn constant(row: &str, game: Game) -> Option<(&str, f64)> {
    let mut cells = row.split('#').next()?.split_whitespace();
    let name = cells.next()?;
    let of = |game: Game| {
        cells.clone().find_map(|cell| match cell.split_once('=') {
            Some((key, value)) => (key == game.key()).then_some(value),
            None => Some(cell),
        })
    };
    let value = of(game).or_else(|| of(Game::EldenRing).filter(|_| game == Game::Nightreign))?;
    Some((name, value.parse().expect("constants.txt holds numbers")))
}
