//! A script's file-level numeric constants, which can be set from outside.

use duelist_lang::{Diagnostic, Setting};

use crate::{
    assume::number,
    syntax::{Chunk, Expr, Span, StmtKind, Word},
};

/// A name that the file's own level gives a literal number.
#[derive(Clone, Debug)]
pub(super) struct Constant {
    pub name: Word,
    pub literal: Span,
}

/// A goal's id is no parameter. Of two assignments to one name, the first is.
pub(super) fn constants(chunk: &Chunk) -> Vec<Constant> {
    let mut found = Vec::new();
    let mut seen = std::collections::HashSet::new();
    for stmt in &chunk.body().stmts {
        let (names, values): (Vec<_>, &[Expr]) = match &stmt.kind {
            StmtKind::Local { locals, values } => {
                (locals.iter().map(|&id| Some(&chunk.local(id).name)).collect(), values)
            }
            StmtKind::Assign { targets, values } => {
                (targets.iter().map(Expr::as_global).collect(), values)
            }
            _ => continue,
        };
        for (name, value) in names.into_iter().zip(values) {
            let name =
                name.filter(|name| !name.starts_with("GOAL_") && value.fold(&|_| None).is_some());
            let name = name.filter(|&name| seen.insert(name));
            found.extend(name.map(|name| Constant { name: name.clone(), literal: value.span }));
        }
    }
    found
}

/// The script's text with new values for some constants, or `None` if no setting names one.
pub(super) fn set(
    chunk: &Chunk,
    constants: &[Constant],
    settings: &[Setting],
) -> Result<Option<String>, Diagnostic> {
    let mut text = None;
    for Constant { name, literal } in constants.iter().rev() {
        let Some(setting) = settings.iter().rfind(|setting| setting.key == **name) else {
            continue;
        };
        let Some(value) = number(&setting.value) else {
            let error =
                Diagnostic::new(format!("`{name}` needs a number, not `{}`", setting.value));
            let help = format!("write it as the script does, as in `{}`", chunk.slice(*literal));
            return Err(error.at(setting.place.clone()).help(help));
        };
        let breaks: String = chunk.slice(*literal).matches('\n').collect();
        let text: &mut String = text.get_or_insert_with(|| chunk.text.clone());
        text.replace_range(literal.range(), &format!("{value}{breaks}"));
    }
    Ok(text)
}
