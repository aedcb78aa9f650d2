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
};
use crate::{
    Provisos, Registry, RosterColumns, all,
    duel::check_tables,
    file::{Cells, File, Files, hash},
    setting::{COMMAND_LINE, is_table_file},
    sheet::Sheet,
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
    check_can_meet(&fighters[0])?;
    let columns = Columns::of(table, &Vec::from_iter(fighters.values()))?;
    let of_world = fighters[0].kinds.world.roster_columns;
    if (signup.scale.is_some() || signup.cap.is_some()) && !of_world.takes_scale_and_cap() {
        let world = fighters[0].kinds.source.world().0;
        return Err(Diagnostic::new(format!(
            "the {world} has no stats that take a cap or a scale"
        ))
        .into());
    }
    let path_keys = fighters.values().flat_map(|it| it.kinds.brain.path_keys()).copied().collect();
    // What was said of the plain fighters may be true of no entrant.
    files.passed_over.clear();

    let mut enrolment = Enrolment {
        signup,
        files,
        file,
        cells,
        names,
        columns,
        of_world,
        path_keys,
        brains: IndexSet::new(),
        cache: Cache::new(),
        caveats: IndexSet::new(),
        provisos: Provisos::default(),
    };
    let mut contenders = Vec::new();
    let mut errors = Diagnostics::default();
    for (number, (row, path)) in table.rows.iter().zip(&paths).enumerate() {
        match enrolment.admit(number, row, path) {
            Ok(contender) => contenders.push(contender),
            Err(found) => {
                errors.extend(found.into_iter().map(|error| enrolment.relocate(error, row)))
            }
        }
        if errors.is_full() {
            break;
        }
    }
    let contenders = errors.or(contenders)?;
    let settings = contenders.iter().map(|it| (it.name.as_str(), &it.entrant.settings[..]));
    let remarks = of_world.review(signup.scale.as_deref(), &Vec::from_iter(settings))?;
    let mut provisos = enrolment.provisos;
    provisos.warnings.splice(0..0, remarks.warnings);
    provisos.caveats.extend(enrolment.caveats);
    provisos.caveats.extend(remarks.caveats);
    Ok(Roster {
        contenders,
        labels: enrolment.columns.labels.into_iter().map(|(_, title)| title).collect(),
        provisos,
        tables: signup.tables.clone(),
        files: enrolment.files,
        cache: enrolment.cache,
    })
}

/// Refuses a world in which two entrants cannot fight for a win.
fn check_can_meet(sheet: &Sheet) -> Result<(), Diagnostics> {
    let world = sheet.kinds.world;
    // Any other fault of the fighter is reported with its row.
    let has_winner = || world.seat(&[sheet, sheet]).map_or(true, |arena| arena.has_winner());
    if world.seats.contains(&2) && has_winner() {
        return Ok(());
    }
    let name = sheet.kinds.source.world().0;
    let message =
        format!("a tournament needs fights of two with a winner, and `{name}` has none here");
    Err(Diagnostic::new(message).help("`duelist sweep` compares a fighter's settings").into())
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
        let name = row.cell(column);
        let line = row.place.as_ref().map_or(0, |place| place.line);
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
        let reading = signup
            .settings
            .iter()
            .filter(|(key, _)| Registry::current().brain_kind_with_key(key).is_some());
        let entrant = Entrant::new(path, reading.cloned().collect());
        let placed = |it: Diagnostic| if it.place().is_some() { it } else { it.at(place.clone()) };
        let sheet = Sheet::load(files, &entrant, &signup.tables)
            .map_err(|errors| Diagnostics::from_iter(errors.into_iter().map(placed)))?;
        if let Some((_, first)) =
            sheets.first().filter(|(_, it)| it.kinds.world.name != sheet.kinds.world.name)
        {
            let says =
                |it: &Sheet| format!("`{}` fights in the {}", it.name, it.kinds.source.world().0);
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
    Shared {
        fighter: String,
        tuning: Vec<String>,
        schema_hash: String,
    },
    /// No other row can use it.
    Own {
        row: usize,
    },
}

/// What the rows share while they are loaded.
struct Enrolment<'a> {
    signup: &'a Signup,
    files: Files,
    file: &'a File,
    cells: &'a Cells,
    names: usize,
    columns: Columns,
    of_world: &'static dyn RosterColumns,
    /// The keys whose values are paths, beside tables.
    path_keys: Vec<&'static str>,
    /// The position of each is its [`BrainId`].
    brains: IndexSet<BrainKey>,
    cache: Cache,
    caveats: IndexSet<String>,
    /// Those of the scripts.
    provisos: Provisos,
}

impl Enrolment<'_> {
    fn admit(&mut self, number: usize, row: &Row, path: &str) -> Result<Contender, Diagnostics> {
        let signup = self.signup;
        let name = row.cell(self.names);
        let own = self.columns.settings.iter().filter(|(at, _)| !row.cell(*at).is_empty());
        let own = own.map(|(at, key)| (key.clone(), self.value(key, row.cell(*at))));
        let settings = signup.settings.iter().cloned().chain(own);
        let scaled = settings.map(|(key, value)| match &signup.scale {
            Some(scale) => Ok((key.clone(), self.of_world.rescale(scale, &key, &value)?)),
            None => Ok((key, value)),
        });
        let settings = [all(scaled)?, vec![("name".into(), name.into())]].concat();
        let entrant = Entrant::new(path, settings);

        let sheet = Sheet::load(&mut self.files, &entrant, &signup.tables)?;
        // Against itself, so that whatever is wrong is its own fault.
        let arena = sheet.kinds.world.seat(&[&sheet, &sheet])?;
        let brain_id = self.brain_id(number, path, &sheet, &arena.cast()[0].schema);
        let loaded = self.cache.load(number, brain_id, &sheet, &arena)?;
        let is_private = sheet.kinds.brain.is_private();
        let script_bytes = if is_private { loaded.brain.source().1.len() } else { 0 };
        self.cache.allow_for(self.files.take_bytes_read() + script_bytes);
        if let Some(cap) = signup.cap {
            let checked = self.of_world.check_cap(cap, signup.scale.as_deref(), name, &sheet.body);
            checked.map_err(|error| error.at(row.place.clone()))?;
        }
        self.provisos.add_brain(name, &loaded.brain);
        let of_brain = loaded.brain.object().caveats();
        let passed_over = self.files.passed_over.drain(..);
        self.caveats.extend(sheet.caveat.into_iter().chain(of_brain).chain(passed_over));
        let labels = self.columns.labels.iter().map(|(at, _)| row.cell(*at).into()).collect();
        Ok(Contender { name: name.into(), labels, entrant, brain_id })
    }

    fn brain_id(&mut self, row: usize, path: &str, sheet: &Sheet, schema: &Schema) -> BrainId {
        let key = if sheet.kinds.source.depends_on_arena() {
            BrainKey::Own { row }
        } else {
            BrainKey::Shared {
                fighter: path.into(),
                tuning: sheet.tuning.clone(),
                schema_hash: hash(schema.to_string().as_bytes()),
            }
        };
        BrainId(self.brains.insert_full(key).0)
    }

    /// What a cell sets its key to.
    fn value(&self, key: &str, cell: &str) -> String {
        if is_table_file(cell) || self.path_keys.contains(&key) {
            return self.file.neighbour(cell);
        }
        self.of_world.read_cell(key, cell).unwrap_or_else(|| self.cells.value(cell))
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
