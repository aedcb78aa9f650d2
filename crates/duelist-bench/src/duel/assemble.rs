//! Puts fighters together: checks that they can meet, builds their world, and compiles their brains.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use duelist_lab::{Definitions, Entrant};
use duelist_lang::{Diagnostic, Diagnostics};

use super::{Duel, Profile};
use crate::{Files, all, compile::compile_brains, game_process::Host, sheet::Sheet};

/// No world has more seats than a [`Seat`] can count.
const ANY_SEATS: RangeInclusive<usize> = 1..=u8::MAX as usize;

/// `first` is the sheet of the first of `fighters`, if that has been loaded already.
pub(crate) fn assemble(
    files: &mut Files,
    fighters: Vec<Entrant>,
    mut first: Option<Sheet>,
    tables: BTreeMap<String, String>,
    host: Host<'_>,
) -> Result<Duel, Diagnostics> {
    check_count(&fighters, &ANY_SEATS)?;
    let load = |entrant| first.take().map_or_else(|| Sheet::load(files, entrant, &tables), Ok);
    let mut sheets = all(fighters.iter().map(load))?;
    check_company(&sheets, &tables)?;
    check_count(&fighters, &sheets[0].kinds.world.seats)?;
    tell_apart(&mut sheets);
    let arena = sheets[0].kinds.world.seat(&Vec::from_iter(&sheets))?;
    let brains = compile_brains(&fighters, &sheets, &arena)?;
    let has_schema_file = sheets[0].schema.is_some();
    let arena = host.arena(arena, &fighters, has_schema_file)?;
    let mut definitions = Definitions::default();
    definitions.transcript = host.transcript();
    definitions.fighters = fighters;
    definitions.tables = tables;
    definitions.files = files.texts();
    definitions.scripts = files.scripts.hashes.clone();
    Ok(Duel {
        matchup: arena.matchup(brains),
        profiles: sheets.iter().map(Profile::of).collect(),
        definitions,
        passed_over: std::mem::take(&mut files.passed_over),
        has_schema_file,
        files: Arc::new(files.again()),
        written_rules: sheets.swap_remove(0).rules,
    })
}

/// Like [`assemble`], leaving out the tables that none of these fighters reads.
pub(crate) fn assemble_any(
    files: &mut Files,
    fighters: Vec<Entrant>,
    tables: &BTreeMap<String, String>,
) -> Result<Duel, Diagnostics> {
    let mut sheets = all(fighters.iter().map(|entrant| Sheet::load(files, entrant, tables)))?;
    let read = Vec::from_iter(sheets.iter().flat_map(|it| it.kinds.table_names()));
    let mut tables = tables.clone();
    tables.retain(|name, _| read.contains(name));
    assemble(files, fighters, Some(sheets.swap_remove(0)), tables, Host::Bench)
}

fn check_count(fighters: &[Entrant], seats: &RangeInclusive<usize>) -> Result<(), Diagnostic> {
    let count = fighters.len();
    if seats.contains(&count) {
        return Ok(());
    }
    let wanted = match (*seats.start(), *seats.end()) {
        (1, 1) => "1 fighter".into(),
        (least, most) if least == most => format!("{least} fighters"),
        (least, most) => format!("{least} to {most} fighters"),
    };
    Err(Diagnostic::new(format!("a fight in this world has {wanted}, not {count}")))
}

/// Refuses fighters of different worlds, and a table that nobody reads.
fn check_company(sheets: &[Sheet], tables: &BTreeMap<String, String>) -> Result<(), Diagnostic> {
    let first = &sheets[0];
    if let Some(other) =
        sheets.iter().find(|sheet| sheet.kinds.world.name != first.kinds.world.name)
    {
        let says = |sheet: &Sheet| {
            format!("`{}` fights in the {}", sheet.name, sheet.kinds.source.world().0)
        };
        let error = Diagnostic::new(format!("{}, but {}", says(first), says(other)));
        return Err(error.help("`duelist list` shows the world of each bundled fighter"));
    }
    check_tables(sheets.iter(), tables)
}

pub(crate) fn check_tables<'a>(
    sheets: impl Iterator<Item = &'a Sheet>,
    tables: &BTreeMap<String, String>,
) -> Result<(), Diagnostic> {
    let read: Vec<_> = sheets.flat_map(|sheet| sheet.kinds.table_names()).collect();
    match tables.keys().find(|name| !read.contains(name)) {
        Some(name) => Err(Diagnostic::new(format!("no fighter reads a table called `{name}`"))
            .suggest(name, read)),
        None => Ok(()),
    }
}

/// Numbers the later bearers of one name: `kaiju`, `kaiju-2`.
fn tell_apart(sheets: &mut [Sheet]) {
    for at in 1..sheets.len() {
        let earlier = &sheets[..at];
        let name = sheets[at].name.clone();
        let mut tries = [name.clone()].into_iter().chain((2..).map(|n| format!("{name}-{n}")));
        let free = tries.find(|name| earlier.iter().all(|sheet| sheet.name != *name));
        sheets[at].name = free.unwrap_or(name);
    }
}
