//! Makes up the parts of a body that a script needs and its fighter's file lacks.

use std::sync::Arc;

use duelist_bench::Node;
use duelist_lang::{Diagnostic, Diagnostics, text::File};

use crate::{
    LuaScript,
    draft::{Needs, placeholders},
};

/// A caveat names no more moves than this.
const MAX_NAMED: usize = 12;

/// Makes up whatever the script needs and its fighter's file lacks. Returns what a reader of the
/// results must be told of that, and of the file's own placeholders.
pub(super) fn fill_in(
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
    let total = doc.get("moves").map_or(0, |it| it.entries().count());
    let marked = unmark(doc)?;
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
