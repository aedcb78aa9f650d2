//! Finds the schema of a brain whose world is a game's own.

use duelist_core::Schema;
use duelist_lang::{Diagnostic, Diagnostics, parse_schema};

use super::{
    arena::WORLDS,
    doc::Node,
    file::Files,
    setting::{is_for_reading, typed},
    sheet::open,
    source::Source,
};

/// The key of a fighter's file, and of a setting, that names the schema's file.
pub(crate) const KEY: &str = "schema";

/// The file that the settings name, if they do.
pub(crate) fn among(settings: &[(String, String)], source: &Source) -> Option<Node> {
    let own = settings.iter().rfind(|(key, _)| key == KEY && is_for_reading(key, source));
    own.map(|(key, path)| typed(key, path))
}

/// The schema in the file that is `named`, or else in `WORLD.schema` beside the brain. `None` if no file
/// is named and the world is built in.
pub(crate) fn find(
    files: &mut Files,
    source: &Source,
    named: Option<Node>,
) -> Result<Option<Schema>, Diagnostics> {
    let file = match (named, source.world()) {
        (Some(named), (_, None)) => {
            return Err(named
                .key_spot
                .error("a Lua script fights in the ring, and takes no schema")
                .into());
        }
        (Some(named), _) => open(files, &named)?,
        (None, (world, Some(place))) if WORLDS.iter().all(|own| own.name != world) => {
            let beside = files.read(&place.file)?.neighbour(&format!("{world}.schema"));
            if !files.exists(&beside) {
                let note = format!(
                    "for a game's own world, save its schema as `{beside}`, or give `--schema FILE`"
                );
                let error =
                    Diagnostic::new(format!("no built-in world is called `{world}`")).at(place);
                return Err(error
                    .note(note)
                    .suggest(world, WORLDS.iter().map(|own| own.name))
                    .into());
            }
            files.read(&beside)?
        }
        (None, _) => return Ok(None),
    };
    parse_schema(&file.path, &file.text).map(Some)
}
