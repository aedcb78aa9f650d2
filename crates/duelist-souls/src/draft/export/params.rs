//! Reads SpEffectParam, the table of special effects, as Smithbox or WitchyBND exports it.

use std::{collections::BTreeMap, path::Path};

use crate::Game;
use duelist_lang::Diagnostic;

use super::columns::read_columns;
use super::{
    effect_id, number, open, whole,
    xml::{self, Element},
};
use duelist_lang::text::File;

const ID: &str = "ID";
const NAME: &str = "Name";
const DURATION: &str = "effectEndurance";
const SUCCESSOR: &str = "replaceSpEffectId";
const REPEATS: &str = "cycleOccurrenceSpEffectId";
const CATEGORY: &str = "spCategory";
const PRIORITY: &str = "categoryPriority";

const ADVICE: &str = "export SpEffectParam as CSV with Smithbox, or as XML with WitchyBND";

/// How a game's special effects last, follow and replace one another.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct EffectParams {
    pub(in crate::draft) rows: BTreeMap<u32, EffectRow>,
    /// The fields that a draft would use and the export lacks.
    pub(in crate::draft) absent: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EffectRow {
    pub name: String,
    /// Absent if it lasts for good.
    pub seconds: Option<f64>,
    /// Arrives when this one runs out, so one that lasts for good has none.
    pub successor: Option<u32>,
    /// Applied again and again while this one lasts.
    pub repeats: Option<u32>,
    pub category: i64,
    priority: i64,
}

impl EffectRow {
    /// Whether its arrival removes `older`. The categories are those that Paramdex calls "Remove
    /// Previous", of which 200 wants a matching priority in all games but one.
    pub(crate) fn replaces(&self, older: &EffectRow, game: Game) -> bool {
        let any_priority = self.category != 200 || game == Game::DarkSouls3;
        (100..=204).contains(&self.category)
            && self.category == older.category
            && (any_priority || self.priority == older.priority)
    }

    /// Whether the game lets only one of the two hold, by a rule that the ring does not have.
    pub(crate) fn contends_with(&self, other: &EffectRow) -> bool {
        self.category >= 1000 && self.category == other.category
    }
}

/// Reads SpEffectParam from Smithbox's CSV or WitchyBND's XML.
///
/// # Errors
/// The file cannot be read, is another table, or has a row that makes no sense.
pub(crate) fn read_effect_params(path: &Path) -> Result<EffectParams, Diagnostic> {
    let file = open(path, ADVICE)?;
    if file.text.trim_start().starts_with('<') { from_xml(&file) } else { from_csv(&file) }
}

fn from_csv(file: &File) -> Result<EffectParams, Diagnostic> {
    let wanted = [ID, NAME, DURATION, SUCCESSOR, REPEATS, CATEGORY, PRIORITY];
    let table = read_columns(file, &wanted, NAME)?;
    let columns: BTreeMap<_, _> =
        wanted.into_iter().filter_map(|field| Some((field, table.column(field)?))).collect();
    let mut params = EffectParams::with_fields(|field| columns.contains_key(field))
        .map_err(|message| Diagnostic::new(message).at(table.header.place_of(0)).help(ADVICE))?;
    for row in &table.rows {
        let added = params.add(|field| Some(row.cell(*columns.get(field)?)));
        added.map_err(|message| Diagnostic::new(message).at(row.place_of(0)))?;
    }
    Ok(params)
}

fn from_xml(file: &File) -> Result<EffectParams, Diagnostic> {
    let document = xml::parse(file)?;
    let root = Element::root(file, &document);
    // A row leaves out a value that most rows share.
    let defaults: BTreeMap<_, _> = root
        .items("fields", "field")
        .filter_map(|field| Some((field.attribute("name")?, field.attribute("defaultValue"))))
        .collect();
    let mut params = EffectParams::with_fields(|field| defaults.contains_key(field))
        .map_err(|message| root.error(message).help(ADVICE))?;
    for row in root.items("rows", "row") {
        if !row.text().is_empty() {
            let error = row.error("this row does not name its fields".into());
            return Err(error.help("export it with WitchyBND's cell style set to Attribute"));
        }
        let added = params.add(|field| cell(row, field).or_else(|| *defaults.get(field)?));
        added.map_err(|message| row.error(message))?;
    }
    Ok(params)
}

fn cell<'a>(row: Element<'a>, field: &str) -> Option<&'a str> {
    let element = || row.children("field").find(|it| it.attribute("name") == Some(field));
    match field {
        ID => row.attribute("id"),
        NAME => row.attribute("name").or(row.attribute("paramdexName")),
        _ => row.attribute(field).or_else(|| element().map(Element::text)),
    }
}

impl EffectParams {
    fn with_fields(has: impl Fn(&str) -> bool) -> Result<EffectParams, String> {
        if !has(DURATION) {
            return Err(format!("this table has no `{DURATION}`, so it is not SpEffectParam"));
        }
        let absent = [SUCCESSOR, CATEGORY, PRIORITY].into_iter().filter(|field| !has(field));
        Ok(EffectParams { rows: BTreeMap::new(), absent: absent.collect() })
    }

    /// Of two rows with one id, the first counts.
    fn add<'a>(&mut self, cell: impl Fn(&str) -> Option<&'a str>) -> Result<(), String> {
        let misread = |field| match cell(field).unwrap_or("") {
            "" => format!("this row has no `{field}`"),
            text => format!("`{field}` cannot be `{text}`"),
        };
        let optional = |field| cell(field).map_or(Some(0), whole).ok_or_else(|| misread(field));
        let id = cell(ID).and_then(whole).ok_or_else(|| misread(ID))?;
        let seconds = cell(DURATION).and_then(number).ok_or_else(|| misread(DURATION))?;
        let seconds = (seconds >= 0.0).then_some(seconds);
        let row = EffectRow {
            name: cell(NAME).unwrap_or("").into(),
            seconds,
            successor: seconds.and(effect_id(optional(SUCCESSOR)?)),
            repeats: effect_id(optional(REPEATS)?),
            category: optional(CATEGORY)?,
            priority: optional(PRIORITY)?,
        };
        if let Ok(id) = u32::try_from(id) {
            self.rows.entry(id).or_insert(row);
        }
        Ok(())
    }
}
