//! Turns each row of a roster into a fighter.

use std::collections::BTreeMap;

use duelist_core::{Schema, World};
use duelist_lab::Entrant;
use duelist_lang::{Diagnostic, Diagnostics, Row, Table};
use indexmap::{IndexMap, IndexSet};

use super::{
    Contender, Roster, Signup,
    cache::{BrainId, Cache},
    columns::Columns,
    stats,
};
use crate::{
    Provisos, all,
    file::{Cells, File, Files, hash},
    lineup::check_tables,
    script::READING_KEYS,
    setting::{COMMAND_LINE, is_table_file},
    sheet::Sheet,
    source::Source,
};

/// `cells` are those of `file`, from beside which the paths in them start.
pub(super) fn enrol(
    signup: &Signup,
    mut files: Files,
    file: &File,
    cells: &Cells,
) -> Result<Roster, Diagnostics> {
    let table = &cells.table;
    let names = name_column(table)?;
    check_names(table, names)?;
    let paths = all(table.rows.iter().map(|row| fighter_of(signup, &mut files, file, table, row)))?;
    let fighters = plain_fighters(signup, &mut files, table, &paths)?;
    let columns = Columns::of(table, &Vec::from_iter(fighters.values()))?;
    // What was said of the plain fighters may be true of no entrant.
    files.passed_over.clear();

    let mut desk = Desk {
        signup,
        files,
        file,
        cells,
        names,
        columns,
        brains: IndexSet::new(),
        cache: Cache::new(),
        caveats: IndexSet::new(),
        provisos: Provisos::default(),
    };
    let (mut contenders, mut errors) = (Vec::new(), Diagnostics::default());
    for (number, (row, path)) in table.rows.iter().zip(&paths).enumerate() {
        match desk.admit(number, row, path) {
            Ok(contender) => contenders.push(contender),
            Err(found) => errors.extend(found.into_iter().map(|error| desk.relocate(error, row))),
        }
        if errors.is_full() {
            break;
        }
    }
    let contenders = errors.or(contenders)?;
    if signup.scale.is_none() {
        stats::refuse_doubtful_scale(contenders.iter().map(|it| &it.entrant.settings[..]))?;
    }
    let is_suspect =
        |it: &&Contender| signup.scale.is_none() && stats::look_like_mr2(&it.entrant.settings);
    let suspects = Vec::from_iter(contenders.iter().filter(is_suspect).map(|it| it.name.as_str()));
    let mut provisos = desk.provisos;
    provisos.warnings.splice(0..0, stats::scale_warning(&suspects));
    provisos.caveats.extend(desk.caveats);
    provisos.caveats.extend(signup.scale.and_then(|it| it.caveat()));
    Ok(Roster {
        contenders,
        labels: desk.columns.labels.into_iter().map(|(_, title)| title).collect(),
        provisos,
        tables: signup.tables.clone(),
        files: desk.files,
        cache: desk.cache,
    })
}

pub(super) fn name_column(table: &Table) -> Result<usize, Diagnostic> {
    table.column("name").ok_or_else(|| {
        Diagnostic::new("this roster has no column called `name`")
            .at(table.header.place.clone())
            .help("its header must name one, as in `name,personality,life`")
    })
}

/// The names must all be there, and differ by more than letter case.
fn check_names(table: &Table, column: usize) -> Result<(), Diagnostics> {
    let mut lines = BTreeMap::new();
    let faults = table.rows.iter().filter_map(|row| {
        let (name, line) = (row.cell(column), row.place.as_ref().map_or(0, |place| place.line));
        let error = match lines.insert(name.to_lowercase(), line) {
            _ if name.is_empty() => {
                Diagnostic::new("this row has no name").help("name it, or remove it")
            }
            Some(earlier) => Diagnostic::new(format!("two entrants are called `{name}`"))
                .help(format!("rename this one, or the one on line {earlier}")),
            None => return None,
        };
        Some(error.at(row.place_of(column)))
    });
    faults.collect::<Diagnostics>().or(())
}

/// The path of a row's fighter.
fn fighter_of(
    signup: &Signup,
    files: &mut Files,
    file: &File,
    table: &Table,
    row: &Row,
) -> Result<String, Diagnostics> {
    match table.column("fighter").filter(|&at| !row.cell(at).is_empty()) {
        Some(at) => {
            Ok(files.find_fighter(row.cell(at), file).map_err(|it| it.at(row.place_of(at)))?)
        }
        None => Ok(files.find_fighter(&signup.fighter, &File::default())?),
    }
}

/// Each fighter that the rows name, as its file has it. They must be of one world.
fn plain_fighters<'a>(
    signup: &Signup,
    files: &mut Files,
    table: &Table,
    paths: &'a [String],
) -> Result<IndexMap<&'a str, Sheet>, Diagnostics> {
    let mut sheets = IndexMap::<_, Sheet>::new();
    for (row, path) in table.rows.iter().zip(paths) {
        if sheets.contains_key(path.as_str()) {
            continue;
        }
        let place = table.column("fighter").and_then(|at| row.place_of(at));
        let reading =
            signup.settings.iter().filter(|(key, _)| READING_KEYS.contains(&key.as_str()));
        let entrant = Entrant::new(path, reading.cloned().collect());
        let placed = |it: Diagnostic| if it.place().is_some() { it } else { it.at(place.clone()) };
        let sheet = Sheet::load(files, &entrant, &signup.tables)
            .map_err(|errors| Diagnostics::from_iter(errors.into_iter().map(placed)))?;
        if let Some((_, first)) = sheets.first().filter(|(_, it)| it.world.name != sheet.world.name)
        {
            let says = |it: &Sheet| format!("`{}` fights in the {}", it.name, it.world.name);
            let error = Diagnostic::new(format!("{}, but {}", says(&sheet), says(first)));
            return Err(error.at(place).help("all of a roster must fight in one world").into());
        }
        sheets.insert(path.as_str(), sheet);
    }
    check_tables(sheets.values(), &signup.tables)?;
    Ok(sheets)
}

/// All that a compiled brain depends on.
#[derive(PartialEq, Eq, Hash)]
enum BrainKey {
    Program {
        fighter: String,
        tuning: Vec<String>,
        schema_hash: String,
    },
    /// No two rows share a script.
    Script {
        row: usize,
    },
}

/// What the rows share while they are loaded.
struct Desk<'a> {
    signup: &'a Signup,
    files: Files,
    file: &'a File,
    cells: &'a Cells,
    names: usize,
    columns: Columns,
    /// The position of each is its [`BrainId`].
    brains: IndexSet<BrainKey>,
    cache: Cache,
    caveats: IndexSet<String>,
    /// Those of the scripts.
    provisos: Provisos,
}

impl Desk<'_> {
    fn admit(&mut self, number: usize, row: &Row, path: &str) -> Result<Contender, Diagnostics> {
        let (signup, name) = (self.signup, row.cell(self.names));
        let scale = signup.scale.unwrap_or_default();
        let own = self.columns.settings.iter().filter(|(at, _)| !row.cell(*at).is_empty());
        let own = own.map(|(at, key)| (key.clone(), self.value(key, row.cell(*at))));
        let settings = signup.settings.iter().cloned().chain(own);
        let scaled = settings.map(|(key, value)| Ok((key.clone(), scale.convert(&key, &value)?)));
        let settings = [all(scaled)?, vec![("name".into(), name.into())]].concat();
        let entrant = Entrant::new(path, settings);

        let sheet = Sheet::load(&mut self.files, &entrant, &signup.tables)?;
        // Against itself, so that whatever is wrong is its own fault.
        let arena = (sheet.world.build)(&[&sheet, &sheet])?;
        let brain_id = self.brain_id(number, path, &sheet, &arena.cast()[0].schema);
        let loaded = self.cache.load(number, brain_id, &sheet, &arena)?;
        let script_bytes = loaded.brain.lua().map_or(0, |lua| lua.script().source().1.len());
        self.cache.allow_for(self.files.take_bytes_read() + script_bytes);
        match (loaded.body.monster(), signup.cap) {
            (Some(body), Some(cap)) => {
                scale.check_cap(cap, name, body).map_err(|error| error.at(row.place.clone()))?;
            }
            (None, cap) if cap.is_some() || signup.scale.is_some() => {
                let message = "a cap or a scale is for the lane's six stats, which the ring lacks";
                return Err(Diagnostic::new(message).into());
            }
            _ => {}
        }
        if let Some(lua) = loaded.brain.lua() {
            self.provisos.add_script(name, lua);
        }
        let of_brain = loaded.brain.caveats();
        let passed_over = self.files.passed_over.drain(..);
        self.caveats.extend(sheet.caveat.into_iter().chain(of_brain).chain(passed_over));
        let labels = self.columns.labels.iter().map(|(at, _)| row.cell(*at).into()).collect();
        Ok(Contender { name: name.into(), labels, entrant, brain_id })
    }

    fn brain_id(&mut self, row: usize, path: &str, sheet: &Sheet, schema: &Schema) -> BrainId {
        let key = match sheet.source {
            Source::Brain(_) => BrainKey::Program {
                fighter: path.into(),
                tuning: sheet.tuning.clone(),
                schema_hash: hash(schema.to_string().as_bytes()),
            },
            Source::Lua(_) => BrainKey::Script { row },
        };
        BrainId(self.brains.insert_full(key).0)
    }

    /// What a cell sets its key to.
    fn value(&self, key: &str, cell: &str) -> String {
        match key {
            _ if is_table_file(cell) || key == "common" => self.file.neighbour(cell),
            // `12,16` is two ids, even where it could be a number with a decimal comma.
            "techs" | "body.techs" => cell.into(),
            _ => {
                let stat = stats::ungrouped(cell).filter(|_| stats::is_stat(key));
                stat.unwrap_or_else(|| self.cells.value(cell))
            }
        }
    }

    /// Moves an error about a setting to the cell that it came from.
    fn relocate(&self, error: Diagnostic, row: &Row) -> Diagnostic {
        let Some(typed) = error.place().filter(|place| place.file == COMMAND_LINE) else {
            return error;
        };
        let key = typed.text.split('=').next().unwrap_or_default();
        let mut filled = self.columns.settings.iter().filter(|(at, _)| !row.cell(*at).is_empty());
        match filled.find(|(_, own)| own == key).and_then(|(at, _)| row.place_of(*at)) {
            Some(place) => error.at(place),
            None => error,
        }
    }
}
