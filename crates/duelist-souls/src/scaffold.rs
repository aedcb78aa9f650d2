//! Writes a fighter file for a script into a folder of its own, ready to be filled in.

use std::path::{Path, PathBuf};

use duelist_bench::{Scaffold, path_from};
use duelist_lang::{Diagnostic, Diagnostics};

use crate::{
    draft::{Draft, Head, Needs, draft, read_effect_params, read_timelines},
    fighter::{BareReader, GUESS},
};

/// What modding tools have made of a character's data. `docs/exports.md` says what is read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exports {
    /// WitchyBND's TAE XML: a folder, or one file.
    pub tae: Option<PathBuf>,
    /// The SpEffectParam table.
    pub params: Option<PathBuf>,
}

/// Writes a fighter file for a Lua script into `folder`, with every animation and effect that the
/// script uses. The script stays where it is. `settings` may give its `game` and `common`.
pub fn scaffold_script(
    folder: &Path,
    script: &str,
    settings: &[(String, String)],
    exports: &Exports,
) -> Result<Scaffold, Diagnostics> {
    let name = Scaffold::name_in(folder)?;
    let read = BareReader::new(settings)?.read(script)?;
    if !read.is_battle_script() {
        let error =
            Diagnostic::new(format!("`{script}` registers no goal, so it is no battle script"));
        return Err(error.help("give the `*_battle.lua`").into());
    }
    let timelines = exports.tae.as_deref().map(read_timelines).transpose()?;
    let params = exports.params.as_deref().map(read_effect_params).transpose()?;
    let common =
        settings.iter().rfind(|(key, _)| key == "common").map(|(_, it)| path_from(folder, it));
    let head = Head {
        script: &path_from(folder, script),
        game: read.game(),
        is_game_guessed: read.is_game_guessed(),
        common: common.as_deref(),
    };
    let Draft { text, mut notes } =
        draft(head, &Needs::of(&read), timelines.as_ref(), params.as_ref());
    notes.extend(read.is_game_guessed().then(|| format!("{} is {GUESS}.", read.game())));
    let rejected =
        read.rejections().into_iter().filter_map(|it| Some((it.place?.line, it.message)));
    notes.extend(rejected.map(|(line, why)| format!("The game would reject line {line}: {why}.")));
    Ok(Scaffold::write(folder, &[(format!("{name}.toml"), text)], notes)?)
}
