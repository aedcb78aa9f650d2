//! Lua scripts as a kind of brain that fighter files can name.

mod body;
mod loaded;
mod reader;

use duelist_bench::{
    AnyBrain, Arena, BrainKind, BrainSource, FileChecker, Files, GameRules, Node, Playable,
    has_extension, read_script,
};
use duelist_core::{Examine, Place, Seat, World};
use duelist_lang::{Diagnostic, Diagnostics, Setting, Settings};
use duelist_worlds::ring::{Ring, sense};

use crate::{LuaScript, Stature};
pub use loaded::AsLua;
pub(crate) use reader::{BareReader, is_named_as_battle_script};

const READING_KEYS: [&str; 2] = ["game", "common"];

/// What the games pack their scripts in.
const ARCHIVES: [&str; 3] = ["dcx", "luabnd", "bnd"];

/// What a reader must be told of a game that nobody has named.
pub(crate) const GUESS: &str = "a guess from the names that the script uses; \
    `--game`, or `game` in a fighter file, sets it";

/// FromSoftware's battle scripts, for the bench's registry.
pub struct LuaKind;

impl BrainKind for LuaKind {
    fn extension(&self) -> &'static str {
        "lua"
    }

    fn noun(&self) -> &'static str {
        "a Lua script"
    }

    fn read(
        &self,
        files: &mut Files,
        path: &Node,
        keys: &Node,
    ) -> Result<Box<dyn BrainSource>, Diagnostics> {
        let mut common = None;
        if let Some(folder) = keys.get("common") {
            let read = reader::read_common(&mut files.scripts, &folder.path()?);
            let read = read.map_err(|error| error.at(folder.spot.place()))?;
            if !read.unparsed().is_empty() {
                let names = read.unparsed().join(", ");
                files.passed_over.push(format!(
                    "Only plain constants were taken from these, as they do not parse: {names}."
                ));
            }
            common = Some(read);
        }
        let file = path.path()?;
        let bytes = files.scripts.read(&file).map_err(|error| error.at(path.spot.place()))?;
        let game = keys.get("game").map(reader::game_named).transpose()?;
        Ok(Box::new(LuaScript::read(&file, &bytes, game, common)?))
    }

    fn reading_keys(&self) -> &'static [&'static str] {
        &READING_KEYS
    }

    fn path_keys(&self) -> &'static [&'static str] {
        &["common"]
    }

    fn has_assumptions(&self) -> bool {
        true
    }

    fn is_private(&self) -> bool {
        true
    }

    fn makes_up_body(&self) -> bool {
        true
    }

    fn file_checker(
        &self,
        settings: &[(String, String)],
    ) -> Result<Option<Box<dyn FileChecker>>, Diagnostic> {
        Ok(Some(Box::new(BareReader::new(settings)?)))
    }

    fn is_blank(&self, path: &str) -> bool {
        read_script(path).is_ok_and(|bytes| LuaScript::is_blank(path, &bytes))
    }

    fn how_to_unpack(&self, path: &str) -> Option<&'static str> {
        let is_archive = ARCHIVES.iter().any(|extension| has_extension(path, extension));
        is_archive.then_some(
            "unpack archives with WitchyBND, and decompile the scripts with DSLuaDecompiler",
        )
    }
}

impl BrainSource for LuaScript {
    fn world(&self) -> (&str, Option<Place>) {
        (Ring::NAME, None)
    }

    fn parameters(&self) -> Vec<String> {
        LuaScript::parameters(self).into_iter().map(|parameter| parameter.name).collect()
    }

    /// It has taken its settings already.
    fn compile(&self, arena: &Arena, seat: Seat, _: &Settings) -> Result<AnyBrain, Diagnostics> {
        let ring = arena.downcast_ref::<Ring>();
        let ring = ring.ok_or_else(|| Diagnostic::new("a Lua script fights only in the ring"))?;
        LuaScript::compile(self, &ring.cast()[seat.index()], stature(ring, seat)).map(AnyBrain::new)
    }

    fn assumptions(&self) -> Vec<String> {
        self.assumption_keys()
    }

    fn configure(&mut self, settings: &[Setting]) -> Result<(), Diagnostics> {
        *self = self.with(settings)?;
        Ok(())
    }

    fn fill_in(&self, body: &mut Node, name: &str) -> Result<Option<String>, Diagnostics> {
        body::fill_in(body, self, name)
    }

    fn depends_on_arena(&self) -> bool {
        true
    }
}

fn game_rules(script: &LuaScript) -> GameRules {
    let game = script.game();
    GameRules {
        key: game.key(),
        title: game.title(),
        guess: script.is_game_guessed().then_some(GUESS),
    }
}

/// What the script in `seat` can ask about the fight.
fn stature(ring: &Ring, seat: Seat) -> Stature {
    let rival = if seat == Seat(0) { Seat(1) } else { Seat(0) };
    let start = ring.start();
    let health = |seat| ring.senses(&start, seat)[sense::HEALTH];
    Stature {
        health: health(seat),
        rival_health: health(rival),
        radius: ring.radius(seat).0,
        rival_radius: ring.radius(rival).0,
        arena_radius: ring.arena().radius.0,
        strafe_speed: ring.strafe_speed(seat).0,
    }
}
