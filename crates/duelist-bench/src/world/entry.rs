//! A [`WorldKind`] as the registry holds it, with its types hidden.

use std::{any::Any, ops::RangeInclusive};

use duelist_core::Seat;
use duelist_lab::Step;
use duelist_lang::{Diagnostic, Diagnostics};

use super::{
    Arena, ArenaState, Fighter, Flaw, MoveTable, RosterColumns, Section, VerbatimTable, WorldKind,
};
use crate::{Node, Registry, sheet::Sheet};

/// A [`WorldKind::Body`].
pub(crate) type AnyBody = Box<dyn Any + Send + Sync>;

type ReadState =
    fn(&mut dyn erased_serde::Deserializer<'_>) -> Result<ArenaState, erased_serde::Error>;

type Build = fn(&[Fighter<'_, AnyBody>]) -> Result<Arena, Vec<Flaw>>;

/// What the loader knows of one world. Each field is the item of [`WorldKind`] that has its name.
pub(crate) struct WorldEntry {
    pub name: &'static str,
    pub seats: RangeInclusive<usize>,
    pub stand_in: Option<&'static str>,
    pub tables_of_names: &'static [&'static str],
    pub verbatim_tables: &'static [VerbatimTable],
    pub move_table: Option<MoveTable>,
    pub sections: Vec<Section>,
    pub roster_columns: &'static dyn RosterColumns,
    pub read_body: fn(&Node) -> Result<AnyBody, Diagnostic>,
    pub read_state: ReadState,
    pub build: Build,
    pub exploit_steps: fn(&Arena, Seat, &AnyBody) -> Vec<Step>,
}

impl WorldEntry {
    pub(crate) fn of<W: WorldKind>() -> WorldEntry {
        WorldEntry {
            name: W::NAME,
            seats: W::SEATS,
            stand_in: W::STAND_IN,
            tables_of_names: W::TABLES_OF_NAMES,
            verbatim_tables: W::VERBATIM_TABLES,
            move_table: W::MOVE_TABLE,
            sections: W::sections(),
            roster_columns: W::roster_columns(),
            read_body: |node| Ok(Box::new(node.read::<W::Body>()?)),
            read_state: |saved| erased_serde::deserialize(saved).map(ArenaState::of::<W>),
            build: |fighters| {
                let typed = fighters.iter().map(|&Fighter { name, body, schema }| Fighter {
                    name,
                    body: body_of::<W>(body),
                    schema,
                });
                W::build(&Vec::from_iter(typed)).map(Arena::new)
            },
            exploit_steps: |arena, seat, body| match arena.downcast_ref::<W>() {
                Some(world) => world.exploit_steps(seat, body_of::<W>(body)),
                None => super::steps::of_schema(arena.schema(seat)),
            },
        }
    }

    /// The keys that can be set without naming their section, each after its section.
    pub(crate) fn stats(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let sections = self.sections.iter();
        sections.flat_map(|section| section.stats.iter().map(|key| (section.name, key.as_str())))
    }

    pub(crate) fn has_section(&self, name: &str) -> bool {
        self.sections.iter().any(|section| section.name == name)
    }

    /// Builds the world round these fighters. Each error points into the file that is at fault.
    pub(crate) fn seat(&self, sheets: &[&Sheet]) -> Result<Arena, Diagnostics> {
        let bodies = crate::all(sheets.iter().map(|sheet| self.read_whole_body(&sheet.body)))?;
        let fighters = sheets.iter().zip(&bodies).map(|(sheet, body)| sheet.fighter(body));
        (self.build)(&Vec::from_iter(fighters))
            .map_err(|flaws| flaws.into_iter().map(|flaw| locate(flaw, sheets)).collect())
    }

    fn read_whole_body(&self, body: &Node) -> Result<AnyBody, Diagnostics> {
        let strays = body.entries().filter(|(title, _)| !self.has_section(title));
        strays.map(|(title, node)| stray_section(title, node)).collect::<Diagnostics>().or(())?;
        (self.read_body)(body).map_err(|first| {
            // Reading stops at the first fault, so each part is read alone to find the others. An error
            // about a whole section, or the whole file, is then only about what the part has left out.
            let tables = [body].into_iter().chain(body.entries().map(|(_, section)| section));
            let wholes = Vec::from_iter(tables.filter_map(|table| table.key_spot.place()));
            let others = body.parts().filter_map(|part| (self.read_body)(&part).err());
            let others =
                others.filter(|error| error.place().is_some_and(|at| !wholes.contains(at)));
            [first].into_iter().chain(others).collect()
        })
    }
}

fn body_of<W: WorldKind>(body: &AnyBody) -> &W::Body {
    body.downcast_ref().expect("a body is given to the world that read it")
}

fn stray_section(title: &str, section: &Node) -> Diagnostic {
    let owners = Registry::current().all_worlds().filter(|world| world.has_section(title));
    let owners = Vec::from_iter(owners.map(|world| format!("the {}", world.name))).join(" or ");
    let error = section.key_spot.error(format!("`{title}` is only for {owners}"));
    error.help("remove it: this fighter's world does not read it")
}

fn locate(flaw: Flaw, sheets: &[&Sheet]) -> Diagnostic {
    let sheet = sheets.get(flaw.seat.index()).filter(|_| !flaw.path.is_empty());
    let place = sheet.and_then(|sheet| {
        let node = sheet.body.nearest(&flaw.path);
        let is_table = node.entries().next().is_some();
        if is_table { node.key_spot.place() } else { node.spot.place() }
    });
    let error = Diagnostic::new(flaw.message).at(place);
    match (flaw.unknown, flaw.help) {
        (Some(unknown), _) => error.suggest(&unknown.name, unknown.known),
        (None, Some(help)) => error.help(help),
        (None, None) => error,
    }
}
