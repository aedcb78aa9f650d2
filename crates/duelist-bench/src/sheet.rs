//! One fighter, gathered from its file, the files that it extends, and its settings.

use std::collections::BTreeMap;

use duelist_core::Schema;
use duelist_lab::Entrant;
use duelist_lang::{Diagnostic, Diagnostics, Setting, Settings};

use crate::{
    BrainKind, BrainSource, Fighter, Files, Node, Registry, Spot,
    bare_brain::lend_body,
    brain::{ASSUME, ProgramKind},
    file::stem,
    schema, setting,
    tables::read_tables,
    world::WorldEntry,
};

/// The newest format of fighter file that this release reads.
const FORMAT: u32 = 1;

/// The keys of every fighter's file. A kind of brain may add its own.
const KEYS: [&str; 10] =
    ["format", "name", "about", "caveat", "extends", "world", "schema", "brain", "rival", "rules"];

/// The sections that are for the brain. A world adds its own.
pub(crate) const BRAIN_SECTIONS: [&str; 3] = ["params", ASSUME, "tables"];

/// How many files can extend one another in a row.
const MAX_ANCESTORS: usize = 32;

pub(crate) struct Sheet {
    pub name: String,
    pub about: String,
    pub caveat: Option<String>,
    /// What `verify` holds it to. They are read only then.
    pub rules: Vec<(String, Spot)>,
    pub kinds: Kinds,
    /// That of its schema file, if it has one.
    pub schema: Option<Schema>,
    pub settings: Settings,
    /// The entrant's settings that are for its brain, as they were typed.
    pub tuning: Vec<String>,
    /// Whom it fights if nobody else is named.
    pub rivals: Vec<Node>,
    /// The sections that its world reads.
    pub body: Node,
}

/// A fighter's brain and world, which between them decide what keys it has.
pub(crate) struct Kinds {
    pub brain: &'static dyn BrainKind,
    pub source: Box<dyn BrainSource>,
    pub world: &'static WorldEntry,
}

impl Kinds {
    /// The CSV tables that the fighter reads.
    pub(crate) fn table_names(&self) -> Vec<String> {
        let moves = self.world.move_table.map(|table| table.name.into());
        self.source.tables().into_iter().map(|table| table.name).chain(moves).collect()
    }

    /// The sections that its file can have.
    pub(crate) fn sections(&self) -> impl Iterator<Item = &'static str> {
        BRAIN_SECTIONS.into_iter().chain(self.world.sections.iter().map(|section| section.name))
    }

    /// Whether a key says how to read the brain, and so is used before the others.
    pub(crate) fn is_for_reading(&self, key: &str) -> bool {
        self.brain.reading_keys().contains(&key) || schema::is_key(key, &*self.source)
    }
}

impl Sheet {
    /// `tables` replaces the fighter's tables of the same names, unless its own settings do.
    pub(crate) fn load(
        files: &mut Files,
        entrant: &Entrant,
        tables: &BTreeMap<String, String>,
    ) -> Result<Sheet, Diagnostics> {
        let mut doc = match Registry::current().brain_kind_of(&entrant.file) {
            Some(kind) => lend_body(files, entrant, kind)?,
            None => with_ancestors(files, &entrant.file, None, 0)?,
        };
        let (brain, source) = read_brain(files, &mut doc, &entrant.settings)?;
        check_world(&*source, doc.take("world"))?;
        let named = schema::among(&entrant.settings, &*source).or(doc.take(schema::KEY));
        let (world, schema) = schema::find_world(files, brain, &*source, named)?;
        let mut kinds = Kinds { brain, source, world };

        let names = kinds.table_names();
        doc.respell("tables", &names);
        doc.respell("params", &kinds.source.parameters());
        for name in names {
            if let Some(path) = tables.get(&name) {
                doc.set(&["tables", &name], setting::typed(&name, path))?;
            }
        }
        // A table or a script may bring the moves that other settings change, so they come first.
        let (of_brain, others) = setting::sort(&entrant.settings, &kinds)?;
        let tuning =
            of_brain.iter().filter_map(|(_, value)| Some(value.spot.place()?.text)).collect();
        setting::apply(&mut doc, of_brain)?;
        let (tables, others) = read_tables(files, &mut doc, &kinds, others)?;
        let values = values_of(doc.take("params"))?;
        kinds.source.configure(&[values_of(doc.take(ASSUME))?, values.clone()].concat())?;
        let stem = stem(&entrant.file).trim_end_matches(".dec");
        let made_up = kinds.source.fill_in(&mut doc, stem)?;
        setting::apply(&mut doc, others)?;

        let mut text = |key| doc.take(key).map(|node| node.read::<String>()).transpose();
        let name = text("name")?.filter(|it| !it.trim().is_empty()).unwrap_or_else(|| stem.into());
        let about = text("about")?.unwrap_or_default();
        let caveats: Vec<_> =
            text("caveat")?.into_iter().filter(|it| !it.is_empty()).chain(made_up).collect();
        let caveat = (!caveats.is_empty()).then(|| caveats.join(" "));
        let rivals = doc.take("rival").map_or(Vec::new(), |rivals| rivals.items().to_vec());
        let rules = doc.take("rules").map_or(Ok(Vec::new()), |rules| texts_of(&rules))?;
        let settings = values.into_iter().fold(tables, Settings::with);
        let settings = if files.is_recorded { settings.recorded() } else { settings };
        Ok(Sheet { name, about, caveat, rules, kinds, schema, settings, tuning, rivals, body: doc })
    }

    /// The fighter as its world is given it, once `body` has been read from this sheet.
    pub(crate) fn fighter<'a, Body>(&'a self, body: &'a Body) -> Fighter<'a, Body> {
        Fighter { name: &self.name, body, schema: self.schema.as_ref() }
    }
}

/// The keys and sections that only some kinds of brain take.
fn keys_of_brain_kinds() -> impl Iterator<Item = &'static str> {
    Registry::current().brain_kinds().iter().flat_map(|kind| kind.own_keys())
}

/// Every key that some fighter's file can have at its top.
pub fn known_keys() -> indexmap::IndexSet<&'static str> {
    let of_worlds = Registry::current().sections().map(|section| section.name);
    KEYS.into_iter().chain(keys_of_brain_kinds()).chain(BRAIN_SECTIONS).chain(of_worlds).collect()
}

fn texts_of(list: &Node) -> Result<Vec<(String, Spot)>, Diagnostic> {
    list.items().iter().map(|item| Ok((item.read()?, item.spot.clone()))).collect()
}

/// A fighter's file, laid over the files that it extends.
pub(crate) fn with_ancestors(
    files: &mut Files,
    path: &str,
    named_at: Option<&Spot>,
    depth: usize,
) -> Result<Node, Diagnostics> {
    let file = files.read(path).map_err(|error| error.at(named_at.and_then(Spot::place)))?;
    let mut own = Node::parse(&file)?;
    own.fold_keys();
    if let Some(format) = own.take("format").filter(|format| format.read::<u32>() != Ok(FORMAT)) {
        let error =
            format.spot.error(format!("this release reads fighter files of format {FORMAT}"));
        return Err(error.help("a later release of Duelist may be needed").into());
    }
    let known = known_keys();
    let strays = own.entries().filter(|(key, _)| !known.contains(key.as_str()));
    let strays = strays.map(|(key, node)| {
        node.key_spot.error(format!("unknown key `{key}`")).suggest(key, &known)
    });
    strays.collect::<Diagnostics>().or(())?;
    let Some(parent) = own.take("extends") else { return Ok(own) };
    if depth == MAX_ANCESTORS {
        let error = parent.spot.error("this fighter ends up extending itself");
        return Err(error
            .help(format!("at most {MAX_ANCESTORS} files can extend one another"))
            .into());
    }
    let path = files.find_fighter(&parent.read::<String>()?, &file);
    let path = path.map_err(|error| error.at(parent.spot.place()))?;
    Ok(inherit(with_ancestors(files, &path, Some(&parent.spot), depth + 1)?, own))
}

pub(crate) fn inherit(mut parent: Node, mut child: Node) -> Node {
    let own_brain =
        child.get("brain").map(|_| ["params", "caveat"].into_iter().chain(keys_of_brain_kinds()));
    for key in ["name", "about"].into_iter().chain(own_brain.into_iter().flatten()) {
        parent.take(key);
    }
    for (title, section) in parent.entries() {
        child.respell(title, &Vec::from_iter(section.entries().map(|(name, _)| name.clone())));
    }
    parent.spot = child.spot.clone();
    parent.key_spot = child.key_spot.clone();
    parent.merge(child);
    parent
}

/// Reads the file that `brain` names. One with an unknown extension is taken to be a `.brain` file.
fn read_brain(
    files: &mut Files,
    doc: &mut Node,
    settings: &[(String, String)],
) -> Result<(&'static dyn BrainKind, Box<dyn BrainSource>), Diagnostics> {
    let Some(path) = doc.take("brain") else {
        let help = "add `brain = \"NAME.brain\"`, or `extends = \"FIGHTER\"` to borrow one";
        return Err(doc.spot.error("this fighter has no brain").help(help).into());
    };
    let kind = Registry::current().brain_kind_of(&path.path()?).unwrap_or(&ProgramKind);
    for (key, node) in doc.entries() {
        setting::refuse_key_of_other_kind(key, node, kind)?;
    }
    let mut keys = Node::empty(doc.spot.clone());
    for &key in kind.reading_keys() {
        let written = doc.take(key);
        let typed = settings.iter().rfind(|(own, _)| own == key);
        if let Some(value) = typed.map(|(_, value)| setting::typed(key, value)).or(written) {
            keys.set(&[key], value)?;
        }
    }
    Ok((kind, kind.read(files, &path, &keys)?))
}

fn check_world(source: &dyn BrainSource, stated: Option<Node>) -> Result<(), Diagnostic> {
    let (name, place) = source.world();
    let Some(stated) = stated.filter(|stated| stated.text() != Some(name)) else { return Ok(()) };
    let error = stated.spot.error(format!("this fighter's brain is for the world `{name}`"));
    Err(place.iter().fold(error, |error, place| error.help(format!("see {place}"))))
}

/// The entries of a section, as settings of a brain.
fn values_of(section: Option<Node>) -> Result<Vec<Setting>, Diagnostic> {
    let (Some(section), mut values) = (section, Vec::new()) else { return Ok(Vec::new()) };
    section.read::<BTreeMap<String, serde::de::IgnoredAny>>()?;
    for (name, node) in section.entries() {
        let elements = node.entries().map(|(index, element)| (format!("{name}.{index}"), element));
        let whole = node.entries().next().is_none().then(|| (name.clone(), node));
        for (key, node) in elements.chain(whole) {
            let items =
                node.items().iter().map(Node::read::<String>).collect::<Result<Vec<_>, _>>()?;
            // Without the space, `[1, 5]` would read as a decimal comma.
            values.push(Setting { key, value: items.join(", "), place: node.spot.place() });
        }
    }
    Ok(values)
}
