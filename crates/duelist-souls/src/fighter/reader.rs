//! Reads scripts, and the shared Lua that they are given.

use std::sync::Arc;

use duelist_bench::{
    FileChecker, GameRules, Node, Scripts, has_extension, read_script, stem, typed,
};
use duelist_core::{Place, Severity};
use duelist_lang::{Diagnostic, Diagnostics, Setting};

use super::{READING_KEYS, game_rules};
use crate::{Common, Game, LuaScript};

/// Reads many scripts with the same settings, and with no fighter round them.
pub(crate) struct BareReader {
    game: Option<Game>,
    common: Option<Arc<Common>>,
    settings: Vec<Setting>,
}

impl BareReader {
    pub(crate) fn new(settings: &[(String, String)]) -> Result<BareReader, Diagnostic> {
        let last = |key| settings.iter().rfind(|(own, _)| own == key).map(|(_, it)| typed(key, it));
        let [game, common] = READING_KEYS.map(last);
        let common = common.map(|folder| read_common(&mut Scripts::default(), &folder.path()?));
        let others = settings.iter().filter(|(key, _)| !READING_KEYS.contains(&key.as_str()));
        let setting = |(key, value): &(String, String)| Setting {
            key: key.trim_start_matches("assume.").trim_start_matches("params.").into(),
            value: value.clone(),
            place: typed(key, value).spot.place(),
        };
        Ok(BareReader {
            game: game.as_ref().map(game_named).transpose()?,
            common: common.transpose()?,
            settings: others.map(setting).collect(),
        })
    }

    /// A file that is no battle script takes no settings.
    pub(crate) fn read(&self, path: &str) -> Result<LuaScript, Diagnostics> {
        let script = LuaScript::read(path, &read_script(path)?, self.game, self.common.clone())?;
        if self.settings.is_empty() || !script.is_battle_script() {
            Ok(script)
        } else {
            script.with(&self.settings)
        }
    }
}

impl FileChecker for BareReader {
    fn check(&self, path: &str) -> Result<(Vec<Diagnostic>, Option<GameRules>), Diagnostics> {
        let script = self.read(path)?;
        let mut findings = Vec::from_iter(script.findings().into_iter().map(Diagnostic::from));
        if script.is_battle_script() {
            return Ok((findings, Some(game_rules(&script))));
        }
        findings.extend(is_named_as_battle_script(path).then(|| no_goal(path)));
        Ok((findings, None))
    }
}

pub(crate) fn is_named_as_battle_script(file: &str) -> bool {
    stem(file).trim_end_matches(".dec").to_lowercase().ends_with("_battle")
}

fn no_goal(file: &str) -> Diagnostic {
    Diagnostic::new("this is named as a battle script, but registers no goal")
        .at(Place::find(file, "", 0..0))
        .help("if it is empty, decompile it again")
        .coded("fighter")
        .graded(Severity::Warning)
}

pub(super) fn game_named(name: &Node) -> Result<Game, Diagnostic> {
    let text = name.read::<String>()?;
    Game::named(&text).ok_or_else(|| {
        let keys = Game::ALL.map(Game::key).join(", ");
        let error = name.spot.error(format!("no game is called `{text}`"));
        error.help(format!("the games are: {keys}"))
    })
}

/// The shared Lua in a folder. Dark Souls keeps half of its own in a `_Funcs` folder beside it.
pub(super) fn read_common(scripts: &mut Scripts, folder: &str) -> Result<Arc<Common>, Diagnostic> {
    let folder = folder.trim_end_matches('/');
    let mut paths = shared_files(scripts, folder)?;
    paths.extend(shared_files(scripts, &format!("{folder}_Funcs")).unwrap_or_default());
    if paths.is_empty() {
        let error = Diagnostic::new(format!("`{folder}` holds no shared Lua files"));
        return Err(error.help("give the folder of the decompiled `aicommon.luabnd.dcx`"));
    }
    let files = paths.into_iter().map(|path| scripts.read(&path).map(|bytes| (path, bytes)));
    Ok(Arc::new(Common::new(files.collect::<Result<Vec<_>, _>>()?)))
}

/// The scripts of single characters, whose names start with their number, are not shared.
fn shared_files(scripts: &Scripts, folder: &str) -> Result<Vec<String>, Diagnostic> {
    let is_shared = |name: &String| {
        has_extension(name, "lua") && !name.starts_with(|it: char| it.is_ascii_digit() || it == '.')
    };
    let names = scripts.names_in(folder)?.into_iter().filter(is_shared);
    Ok(names.map(|name| format!("{folder}/{name}")).collect())
}
