//! One fighter, gathered from its file, the files that it extends, and its settings.

use std::{collections::BTreeMap, sync::Arc};

use duelist_core::Schema;
use duelist_lab::Entrant;
use duelist_lang::{Diagnostic, Diagnostics, Script, Setting, Settings};

use super::{
    arena::{Blueprint, GAME, WORLDS},
    bare_brain::lend_body,
    doc::{Node, Spot},
    file::{self, Files},
    schema, script, setting,
    source::Source,
    tables::read_tables,
};

/// The newest format of fighter file that this release reads.
const FORMAT: u32 = 1;

const KEYS: [&str; 12] = [
    "format", "name", "about", "caveat", "extends", "world", "schema", "brain", "game", "common",
    "rival", "rules",
];
pub(crate) const SECTIONS: [&str; 7] =
    ["params", "assume", "tables", "arena", "body", "moves", "effects"];

const OF_SCRIPTS: [&str; 3] = ["game", "common", "assume"];

/// How many files can extend one another in a row.
const MAX_ANCESTORS: usize = 32;

pub(crate) struct Sheet {
    pub name: String,
    pub about: String,
    pub caveat: Option<String>,
    /// What `verify` holds it to. They are read only then.
    pub rules: Vec<(String, Spot)>,
    pub world: &'static Blueprint,
    /// Only a game's own world has one that comes from a file.
    pub schema: Option<Schema>,
    pub source: Source,
    pub settings: Settings,
    /// The entrant's settings that are for its brain, as they were typed.
    pub tuning: Vec<String>,
    /// Whom it fights if nobody else is named.
    pub rivals: Vec<Node>,
    /// The sections that its world reads.
    pub body: Node,
}

pub(crate) fn table_names(source: &Source, world: &Blueprint) -> Vec<String> {
    let moves = world.move_table.map(|table| table.name.into());
    source.tables().into_iter().map(|table| table.name).chain(moves).collect()
}

impl Sheet {
    /// `tables` replaces the fighter's tables of the same names, unless its own settings do.
    pub(crate) fn load(
        files: &mut Files,
        entrant: &Entrant,
        tables: &BTreeMap<String, String>,
    ) -> Result<Sheet, Diagnostics> {
        let mut doc = match ["brain", "lua"].iter().any(|it| file::has_extension(&entrant.file, it))
        {
            true => lend_body(files, entrant)?,
            false => with_ancestors(files, &entrant.file, None, 0)?,
        };
        let mut source = source_of(files, &mut doc, &entrant.settings)?;
        check_world(&source, doc.take("world"))?;
        let named = schema::among(&entrant.settings, &source).or(doc.take(schema::KEY));
        let schema = schema::find(files, &source, named)?;
        let world = built_in(&source).filter(|_| schema.is_none()).unwrap_or(&GAME);
        let names = table_names(&source, world);
        doc.respell("tables", &names);
        doc.respell("params", &source.parameters());
        for name in names {
            if let Some(path) = tables.get(&name) {
                doc.set(&["tables", &name], setting::typed(&name, path))?;
            }
        }
        // A table or a script may bring the moves that other settings change, so they come first.
        let (of_brain, others) = setting::sort(&entrant.settings, &source, world)?;
        let tuning =
            of_brain.iter().filter_map(|(_, value)| Some(value.spot.place()?.text)).collect();
        setting::apply(&mut doc, of_brain)?;
        let (tables, others) = read_tables(files, &mut doc, &source, world, others)?;
        let values = values_of(doc.take("params"))?;
        let stem = file::stem(&entrant.file).trim_end_matches(".dec");
        let mut made_up = None;
        if let Source::Lua(script) = &mut source {
            *script = script.with(&[values_of(doc.take("assume"))?, values.clone()].concat())?;
            made_up = script::fill_in(&mut doc, script, stem)?;
        }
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
        Ok(Sheet {
            name,
            about,
            caveat,
            rules,
            world,
            schema,
            source,
            settings,
            tuning,
            rivals,
            body: doc,
        })
    }
}

fn texts_of(list: &Node) -> Result<Vec<(String, Spot)>, Diagnostic> {
    list.items().iter().map(|item| Ok((item.read()?, item.spot.clone()))).collect()
}

/// The file that a value names.
pub(crate) fn open(files: &mut Files, path: &Node) -> Result<Arc<file::File>, Diagnostic> {
    files.read(&path.path()?).map_err(|error| error.at(path.spot.place()))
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
    let known = || KEYS.into_iter().chain(SECTIONS);
    let strays = own.entries().filter(|(key, _)| !known().any(|known| known == *key));
    let strays = strays.map(|(key, node)| {
        node.key_spot.error(format!("unknown key `{key}`")).suggest(key, known())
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
    let own_brain = child.get("brain").map(|_| ["params", "caveat"].into_iter().chain(OF_SCRIPTS));
    for key in ["name", "about"].into_iter().chain(own_brain.into_iter().flatten()) {
        parent.take(key);
    }
    for (title, section) in parent.entries() {
        child.respell(title, &Vec::from_iter(section.entries().map(|(name, _)| name.clone())));
    }
    (parent.spot, parent.key_spot) = (child.spot.clone(), child.key_spot.clone());
    parent.merge(child);
    parent
}

fn source_of(
    files: &mut Files,
    doc: &mut Node,
    settings: &[(String, String)],
) -> Result<Source, Diagnostics> {
    let Some(brain) = doc.take("brain") else {
        let help = "add `brain = \"NAME.brain\"`, or `extends = \"knight\"` to borrow one";
        return Err(doc.spot.error("this fighter has no brain").help(help).into());
    };
    if file::has_extension(&brain.path()?, "lua") {
        return script::read(files, &brain, doc, settings).map(Source::Lua);
    }
    if let Some((key, node)) = OF_SCRIPTS.iter().find_map(|&key| Some((key, doc.get(key)?))) {
        return Err(node
            .key_spot
            .error(format!("`{key}` is only for a brain that is a Lua script"))
            .into());
    }
    let file = open(files, &brain)?;
    Ok(Source::Brain(Script::parse(&file.path, &file.text)?.into()))
}

pub(crate) fn built_in(source: &Source) -> Option<&'static Blueprint> {
    WORLDS.iter().find(|world| world.name == source.world().0)
}

fn check_world(source: &Source, stated: Option<Node>) -> Result<(), Diagnostic> {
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
