//! Finds a brain's world: a registered one, or a game's own with its schema file.

use duelist_core::Schema;
use duelist_lang::{Diagnostic, Diagnostics, parse_schema};

use crate::{BrainKind, BrainSource, Files, Node, Registry, setting::typed, world::WorldEntry};

/// The key of a fighter's file, and of a setting, that names the schema's file.
pub(crate) const KEY: &str = "schema";

/// Whether a setting with this key names the schema's file. A parameter of the same name comes first.
pub(crate) fn is_key(key: &str, source: &dyn BrainSource) -> bool {
    let names_its_world = || source.world().1.is_some();
    key == KEY && names_its_world() && source.parameters().iter().all(|own| own != key)
}

/// The file that the settings name, if they do.
pub(crate) fn among(settings: &[(String, String)], source: &dyn BrainSource) -> Option<Node> {
    let own = settings.iter().rfind(|(key, _)| is_key(key, source));
    own.map(|(key, path)| typed(key, path))
}

/// The registered world that the brain is for. If a schema file is `named`, or there is no such world and
/// `WORLD.schema` lies beside the brain, it is the schema world with that schema.
pub(crate) fn find_world(
    files: &mut Files,
    kind: &dyn BrainKind,
    source: &dyn BrainSource,
    named: Option<Node>,
) -> Result<(&'static WorldEntry, Option<Schema>), Diagnostics> {
    let registry = Registry::current();
    let (name, place) = source.world();
    let unknown = || Diagnostic::new(format!("no built-in world is called `{name}`"));
    let file = match (named, registry.world(name), place) {
        (None, Some(world), _) => return Ok((world, None)),
        (Some(named), _, Some(_)) => files.open(&named)?,
        (Some(named), _, None) => {
            let message = format!("{} fights in the {name}, and takes no schema", kind.noun());
            return Err(named.key_spot.error(message).into());
        }
        (None, None, None) => return Err(unknown().into()),
        (None, None, Some(place)) => {
            let beside = files.read(&place.file)?.neighbour(&format!("{name}.schema"));
            if !files.exists(&beside) {
                let note = format!(
                    "for a game's own world, save its schema as `{beside}`, or give `--schema FILE`"
                );
                let known = registry.worlds().iter().map(|world| world.name);
                return Err(unknown().at(place).note(note).suggest(name, known).into());
            }
            files.read(&beside)?
        }
    };
    let world = registry.schema_world().ok_or_else(unknown)?;
    Ok((world, Some(parse_schema(&file.path, &file.text)?)))
}
