//! One fighter, gathered from its file, the files that it extends, and its settings.

use std::{collections::BTreeMap, sync::Arc};

use duelist_lab::Entrant;
use duelist_lang::{Diagnostic, Diagnostics, Script, Setting, Settings};

use super::{
    arena::{Blueprint, MoveTable, WORLDS},
    doc::{Node, Spot, Value},
    file::{self, Files, read_table},
    move_table::{moves_of, unread_columns},
    setting,
};

/// The newest format of fighter file that this release reads.
const FORMAT: u32 = 1;

const KEYS: [&str; 9] =
    ["format", "name", "about", "caveat", "extends", "world", "brain", "rival", "rules"];
pub(super) const SECTIONS: [&str; 6] = ["params", "tables", "arena", "body", "moves", "effects"];

/// How many files can extend one another in a row.
const MAX_ANCESTORS: usize = 32;

pub(super) struct Sheet {
    pub name: String,
    pub about: String,
    pub caveat: Option<String>,
    /// What `verify` holds it to. They are read only then.
    pub rules: Vec<(String, Spot)>,
    pub world: &'static Blueprint,
    pub script: Script,
    pub settings: Settings,
    /// Whom it fights if nobody else is named.
    pub rivals: Vec<Node>,
    /// The sections that its world reads.
    pub body: Node,
}

pub(super) fn table_names(script: &Script, world: &Blueprint) -> Vec<String> {
    let moves = world.move_table.map(|table| table.name.into());
    script.tables().map(|table| table.name).chain(moves).collect()
}

impl Sheet {
    /// `tables` replaces the fighter's tables of the same names, unless its own settings do.
    pub(super) fn load(
        files: &mut Files,
        entrant: &Entrant,
        tables: &BTreeMap<String, String>,
    ) -> Result<Sheet, Diagnostics> {
        let mut doc = match file::has_extension(&entrant.file, "brain") {
            true => lend_body(files, &entrant.file)?,
            false => with_ancestors(files, &entrant.file, None, 0)?,
        };
        let script = brain_of(files, &mut doc)?;
        let world = world_of(&script, doc.take("world"))?;
        for name in table_names(&script, world) {
            if let Some(path) = tables.get(&name) {
                doc.set(&["tables", &name], setting::typed(&name, path))?;
            }
        }
        // A table may hold the moves that other settings change, so tables are read first.
        let (of_tables, others) = setting::sort(&entrant.settings, &script, world)?;
        setting::apply(&mut doc, of_tables)?;
        let settings = read_tables(files, &mut doc, &script, world)?;
        setting::apply(&mut doc, others)?;

        let mut text = |key| doc.take(key).map(|node| node.read::<String>()).transpose();
        let name = text("name")?.unwrap_or_else(|| file::stem(&entrant.file).into());
        let about = text("about")?.unwrap_or_default();
        let caveat = text("caveat")?.filter(|caveat| !caveat.is_empty());
        let rivals = doc.take("rival").map_or(Vec::new(), |rivals| rivals.items().to_vec());
        let rules = doc.take("rules").map_or(Ok(Vec::new()), |rules| texts_of(&rules))?;
        let settings = with_parameters(settings, doc.take("params"))?;
        Ok(Sheet { name, about, caveat, rules, world, script, settings, rivals, body: doc })
    }
}

fn texts_of(list: &Node) -> Result<Vec<(String, Spot)>, Diagnostic> {
    list.items().iter().map(|item| Ok((item.read()?, item.spot.clone()))).collect()
}

/// Returns the brain's tables, and puts the rows of the table of moves under the file's own moves.
fn read_tables(
    files: &mut Files,
    doc: &mut Node,
    script: &Script,
    world: &Blueprint,
) -> Result<Settings, Diagnostic> {
    let named = doc.take("tables").unwrap_or_else(|| Node::empty(doc.spot.clone()));
    named.read::<BTreeMap<String, String>>()?;
    let known = table_names(script, world);
    if let Some((name, node)) = named.entries().find(|(name, _)| !known.contains(name)) {
        let error = node.key_spot.error(format!("this fighter reads no table called `{name}`"));
        return Err(error.suggest(name, known));
    }
    if let Some(MoveTable { name, columns }) = world.move_table
        && let Some(path) = named.get(name)
    {
        let table = read_table(&*open(files, path)?)?;
        let mut moves = moves_of(&table, columns())?;
        files.passed_over.extend(unread_columns(&table, columns()));
        doc.take("moves").into_iter().for_each(|own| moves.merge(own));
        doc.set(&["moves"], moves)?;
    }
    script.tables().try_fold(Settings::new(), |settings, wanted| {
        let file = match named.get(&wanted.name) {
            Some(path) => open(files, path)?,
            None => {
                let path = files.read(&wanted.place.file)?.neighbour(&wanted.path);
                files.read(&path).map_err(|error| error.at(wanted.place))?
            }
        };
        Ok(settings.table(&wanted.name, read_table(&file)?))
    })
}

/// The file that a value names.
fn open(files: &mut Files, path: &Node) -> Result<Arc<file::File>, Diagnostic> {
    let path_text = path.spot.file().neighbour(&path.read::<String>()?);
    files.read(&path_text).map_err(|error| error.at(path.spot.place()))
}

/// A fighter's file, laid over the files that it extends.
fn with_ancestors(
    files: &mut Files,
    path: &str,
    named_at: Option<&Spot>,
    depth: usize,
) -> Result<Node, Diagnostics> {
    let file = files.read(path).map_err(|error| error.at(named_at.and_then(Spot::place)))?;
    let mut own = Node::parse(&file)?;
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

fn inherit(mut parent: Node, child: Node) -> Node {
    let own_brain = child.get("brain").map(|_| ["params", "caveat"]);
    for key in ["name", "about"].into_iter().chain(own_brain.into_iter().flatten()) {
        parent.take(key);
    }
    (parent.spot, parent.key_spot) = (child.spot.clone(), child.key_spot.clone());
    parent.merge(child);
    parent
}

/// The fighter for a bare brain: the file of the same name beside it, or else its world's stand-in.
fn lend_body(files: &mut Files, path: &str) -> Result<Node, Diagnostics> {
    let brain = files.read(path)?;
    let mut own = Node::empty(Spot::In(brain.clone(), 0..0));
    let name = path.rsplit('/').next().unwrap_or(path);
    own.set(&["brain"], Node::new(Value::Text(name.into()), own.spot.clone()))?;
    let beside = brain.neighbour(&format!("{}.toml", file::stem(path)));
    if files.exists(&beside) {
        let mut doc = with_ancestors(files, &beside, None, 0)?;
        doc.merge(own);
        return Ok(doc);
    }
    let world = world_of(&Script::parse(path, &brain.text)?, None)?;
    let stand_in = files.find_fighter(world.stand_in, &brain)?;
    let mut lender = with_ancestors(files, &stand_in, None, 0)?;
    // Nobody asked for the stand-in, so its rules would be a stranger's.
    lender.take("rules");
    Ok(inherit(lender, own))
}

fn brain_of(files: &mut Files, doc: &mut Node) -> Result<Script, Diagnostics> {
    let Some(brain) = doc.take("brain") else {
        let help = "add `brain = \"NAME.brain\"`, or `extends = \"knight\"` to borrow one";
        return Err(doc.spot.error("this fighter has no brain").help(help).into());
    };
    let file = open(files, &brain)?;
    Script::parse(&file.path, &file.text)
}

fn world_of(script: &Script, stated: Option<Node>) -> Result<&'static Blueprint, Diagnostic> {
    let (name, place) = script.world();
    if let Some(stated) = stated.filter(|stated| stated.text() != Some(name)) {
        let error = stated.spot.error(format!("this fighter's brain is for the world `{name}`"));
        return Err(error.help(format!("see {place}")));
    }
    WORLDS.iter().find(|world| world.name == name).ok_or_else(|| {
        let error = Diagnostic::new(format!("no built-in world is called `{name}`")).at(place);
        error.suggest(name, WORLDS.iter().map(|world| world.name))
    })
}

fn with_parameters(mut settings: Settings, params: Option<Node>) -> Result<Settings, Diagnostic> {
    let Some(params) = params else { return Ok(settings) };
    params.read::<BTreeMap<String, serde::de::IgnoredAny>>()?;
    for (name, node) in params.entries() {
        let elements = node.entries().map(|(index, element)| (format!("{name}.{index}"), element));
        let whole = node.entries().next().is_none().then(|| (name.clone(), node));
        for (key, node) in elements.chain(whole) {
            let items =
                node.items().iter().map(Node::read::<String>).collect::<Result<Vec<_>, _>>()?;
            settings =
                settings.with(Setting { key, value: items.join(","), place: node.spot.place() });
        }
    }
    Ok(settings)
}
