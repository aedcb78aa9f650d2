//! Finds a body for a brain that was named without a fighter's file.

use std::{fs, path::Path, sync::Arc};

use duelist_lab::Entrant;
use duelist_lang::Diagnostics;

use crate::{
    BrainKind, Files, Node, Registry, Spot, Value,
    file::{self, File, folder_of, has_extension},
    folder::identity,
    schema,
    sheet::{inherit, with_ancestors},
};

/// The fighter for a bare brain: the file of the same name beside it, or else its world's stand-in.
/// Some kinds of brain make up a body instead, and some worlds need none.
pub(crate) fn lend_body(
    files: &mut Files,
    entrant: &Entrant,
    kind: &dyn BrainKind,
) -> Result<Node, Diagnostics> {
    let path = &entrant.file;
    let brain = if kind.is_private() {
        files.scripts.read(path)?;
        Arc::new(File { path: path.into(), text: String::new() })
    } else {
        files.read(path)?
    };
    let mut own = Node::empty(Spot::In(brain.clone(), 0..0));
    let name = path.rsplit('/').next().unwrap_or(path);
    let named = Node::new(Value::Text(name.into()), own.spot.clone());
    own.set(&["brain"], named.clone())?;

    let own_body = format!("{}.toml", file::stem(path));
    if files.exists(&brain.neighbour(&own_body)) {
        let mut doc = with_ancestors(files, &brain.neighbour(&own_body), None, 0)?;
        doc.merge(own);
        return Ok(doc);
    }
    if kind.makes_up_body() {
        let pointer = point_to_other_body(files, &brain);
        files.passed_over.extend(pointer);
        return Ok(own);
    }

    let no_keys = Node::empty(own.spot.clone());
    let source = kind.read(files, &named, &no_keys)?;
    let has_schema_file = schema::among(&entrant.settings, &*source).is_some();
    let world = Registry::current().world(source.world().0).filter(|_| !has_schema_file);
    let Some(stand_in) = world.and_then(|world| world.stand_in) else {
        let pointer = point_to_other_body(files, &brain);
        files.passed_over.extend(pointer);
        return Ok(own);
    };
    let mut lender = with_ancestors(files, &files.find_fighter(stand_in, &brain)?, None, 0)?;
    // Nobody asked for the stand-in, so its rules would be a stranger's.
    lender.take("rules");
    let mut caveat =
        format!("`{name}` has no `{own_body}` beside it, so it borrows the body of `{stand_in}`.");
    caveat.extend(point_to_other_body(files, &brain).map(|pointer| format!(" {pointer}")));
    own.set(&["caveat"], Node::new(Value::Text(caveat), own.spot.clone()))?;
    Ok(inherit(lender, own))
}

/// A sentence about the fighters' files beside `brain` that name it, if there are any.
fn point_to_other_body(files: &Files, brain: &File) -> Option<String> {
    if files.is_sealed() {
        return None;
    }
    let beside = fs::read_dir(folder_of(Path::new(&brain.path))).ok()?.flatten();
    let names = beside.filter_map(|entry| entry.file_name().into_string().ok());
    let paths = names.filter(|name| has_extension(name, "toml")).map(|it| brain.neighbour(&it));
    let mut bodies: Vec<_> = paths.filter(|path| is_body_of(brain, path)).collect();
    bodies.sort();
    match &bodies[..] {
        [] => None,
        [only] => {
            Some(format!("`{only}` has a body for `{}`. To use it, name that file.", brain.path))
        }
        _ => Some(format!(
            "`{}` have bodies for `{}`. To use one, name its file.",
            bodies.join("`, `"),
            brain.path
        )),
    }
}

/// Whether the file at `path` names `brain`, or has its name in another letter case.
fn is_body_of(brain: &File, path: &str) -> bool {
    let named_brain = || {
        // Read apart from the fighter's own files, so that no replay keeps a copy.
        let file = Files::default().read(path).ok()?;
        let mut doc = Node::parse(&file).ok()?;
        doc.fold_keys();
        doc.get("brain")?.path().ok()
    };
    file::stem(path).to_lowercase() == file::stem(&brain.path).to_lowercase()
        || named_brain().is_some_and(|named| identity(&named) == identity(&brain.path))
}
