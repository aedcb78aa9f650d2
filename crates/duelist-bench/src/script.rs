//! What is special about a fighter whose brain is a Lua script.

use std::sync::Arc;

use duelist_lang::{Diagnostic, Diagnostics, Setting};
use duelist_souls::{Common, Game, LuaScript};

use super::{
    doc::Node,
    draft::{Needs, placeholders},
    file::{File, Files, Scripts, read_script},
    setting,
};

/// The keys that say how a script is read, and so are needed before it is.
pub(crate) const READING_KEYS: [&str; 2] = ["game", "common"];

/// A caveat names no more moves than this.
const MAX_NAMED: usize = 12;

/// What a reader must be told of a game that nobody has named.
pub(crate) const GUESS: &str = "a guess from the names that the script uses; \
    `--game`, or `game` in a fighter file, sets it";

fn game_named(name: &Node) -> Result<Game, Diagnostic> {
    let text = name.read::<String>()?;
    Game::named(&text).ok_or_else(|| {
        let keys = Game::ALL.map(Game::key).join(", ");
        name.spot
            .error(format!("no game is called `{text}`"))
            .help(format!("the games are: {keys}"))
    })
}

/// A script whose game nobody has named.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct GuessedGame {
    /// The script's path.
    pub file: String,
    /// The game that it was taken for.
    #[serde(serialize_with = "by_key")]
    pub game: Game,
    /// That this is a guess, and how to set it.
    pub about: &'static str,
}

fn by_key<S: serde::Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(game.key())
}

impl GuessedGame {
    /// `None` if the game was given, or if the file is no battle script and so needs none.
    pub(crate) fn of(script: &LuaScript) -> Option<GuessedGame> {
        let is_guess = script.is_game_guessed() && script.is_battle_script();
        let file = script.source().0.into();
        is_guess.then(|| GuessedGame { file, game: script.game(), about: GUESS })
    }
}

/// Reads the script that `brain` names, as the fighter's file and then `settings` say to.
pub(crate) fn read(
    files: &mut Files,
    brain: &Node,
    doc: &mut Node,
    settings: &[(String, String)],
) -> Result<LuaScript, Diagnostics> {
    let [game, common] = READING_KEYS.map(|key| {
        let typed = settings.iter().rfind(|(own, _)| own == key);
        typed.map(|(_, value)| setting::typed(key, value)).or(doc.take(key))
    });
    let common = common.map(|folder| {
        files.scripts.read_common(&folder.path()?).map_err(|error| error.at(folder.spot.place()))
    });
    let (path, common) = (brain.path()?, common.transpose()?);
    if let Some(unparsed) = common.as_ref().map(|it| it.unparsed()).filter(|it| !it.is_empty()) {
        let names = unparsed.join(", ");
        files.passed_over.push(format!(
            "Only plain constants were taken from these, as they do not parse: {names}."
        ));
    }
    let bytes = files.scripts.read(&path).map_err(|error| error.at(brain.spot.place()))?;
    LuaScript::read(&path, &bytes, game.as_ref().map(game_named).transpose()?, common)
}

/// Reads many scripts with the same settings, and with no fighter round them.
pub(crate) struct BareReader {
    game: Option<Game>,
    common: Option<Arc<Common>>,
    settings: Vec<Setting>,
}

impl BareReader {
    pub(crate) fn new(settings: &[(String, String)]) -> Result<BareReader, Diagnostic> {
        let typed = |key| {
            settings.iter().rfind(|(own, _)| own == key).map(|(_, it)| setting::typed(key, it))
        };
        let [game, common] = READING_KEYS.map(typed);
        let common = common.map(|folder| Scripts::default().read_common(&folder.path()?));
        let others = settings.iter().filter(|(key, _)| !READING_KEYS.contains(&key.as_str()));
        let setting = |(key, value): &(String, String)| Setting {
            key: key.trim_start_matches("assume.").trim_start_matches("params.").into(),
            value: value.clone(),
            place: setting::typed(key, value).spot.place(),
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

impl Needs {
    pub(crate) fn of(script: &LuaScript) -> Needs {
        Needs { animations: script.animations(), effects: script.effects(), warps: script.warps() }
    }
}

/// Makes up whatever the script needs and its fighter's file lacks. Returns what a reader of the
/// results must be told of that, and of the file's own placeholders.
pub(crate) fn fill_in(
    doc: &mut Node,
    script: &LuaScript,
    name: &str,
) -> Result<Option<String>, Diagnostics> {
    let text = placeholders(&Needs::of(script));
    let made_up = Node::parse(&Arc::new(File { path: "<placeholders>".into(), text }))?;
    let lacks_body = doc.get("body").is_none();
    for (key, section) in made_up.entries() {
        match doc.get(key) {
            None => doc.set(&[key], section.clone())?,
            Some(own) if matches!(key.as_str(), "moves" | "effects") => {
                let lacking = section.entries().filter(|(id, _)| own.position(id).is_none());
                for (id, entry) in Vec::from_iter(lacking) {
                    doc.set(&[key, id], entry.clone())?;
                }
            }
            Some(_) => {}
        }
    }
    let (total, marked) = (doc.get("moves").map_or(0, |it| it.entries().count()), unmark(doc)?);
    let moves = match marked.len() {
        0 => None,
        count if count == total => Some("every move's timing, reach and damage".into()),
        1 => Some(format!("the move {}", marked[0])),
        2..=MAX_NAMED => Some(format!("the moves {}", marked.join(", "))),
        count => Some(format!("{count} of the {total} moves")),
    };
    let parts: Vec<String> =
        lacks_body.then(|| "the body".into()).into_iter().chain(moves).collect();
    let help =
        if lacks_body { " `duelist new DIR --from SCRIPT` writes a file to fill in." } else { "" };
    Ok((!parts.is_empty()).then(|| {
        let parts = parts.join(" and ");
        format!("Placeholders stand in for {parts} of {name}, so its fights do not predict the game's.{help}")
    }))
}

/// Takes the key `placeholder` out of every move, and returns the names of those that it marked.
fn unmark(doc: &mut Node) -> Result<Vec<String>, Diagnostic> {
    let mut marked = Vec::new();
    for (name, own) in doc.get_mut("moves").into_iter().flat_map(Node::entries_mut) {
        if own.take("placeholder").map(|mark| mark.read::<bool>()).transpose()? == Some(true) {
            marked.push(name.clone());
        }
    }
    Ok(marked)
}
