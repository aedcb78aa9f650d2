//! Reads the XML that WitchyBND makes of a character's TAE, the timed events of its animations.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use duelist_lang::Diagnostic;

use super::{
    effect_id, number, open, whole,
    xml::{self, Element},
};

/// `a001_003006` has the id 1,003,006: offset 1, action 3006.
const OFFSET: u32 = 1_000_000;

/// WitchyBND gives an event that never ends an end of this many seconds.
const ENDLESS: f64 = 100.0;

const ADVICE: &str = "unpack the character's `.anibnd.dcx` and then its `.tae` with WitchyBND, and \
                      give the folder of `anim-003000.xml` and its like, or the `.tae.xml` file";

/// The events of a character's animations.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Timelines {
    animations: BTreeMap<u32, Animation>,
    /// The XML files in the folder that are not named as animations are.
    pub(in crate::draft) strays: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Animation {
    Own(Vec<Event>),
    /// It plays the animation with this id.
    Imported(u32),
}

/// Something that holds for a stretch of an animation. Times are in seconds, from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Event {
    pub cue: Cue,
    pub start: f64,
    /// Absent if it holds to the end of the animation.
    pub end: Option<f64>,
}

/// What an [`Event`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Hit,
    Shot,
    Grab,
    Effect(u32),
    Combo,
    NoTurning,
    SuperArmour,
    /// Nothing that a draft uses, by its type.
    Other(i64),
}

impl Timelines {
    /// The ids under which the action `id` is found, the lowest offset first.
    pub(in crate::draft) fn versions(&self, id: u32) -> impl Iterator<Item = u32> {
        self.animations.keys().copied().filter(move |&own| own == id || own % OFFSET == id)
    }

    /// The events that the action `id` plays, and the animation that they belong to.
    pub(in crate::draft) fn events(&self, id: u32) -> Option<(u32, &[Event])> {
        let mut id = self.versions(id).next()?;
        // A longer chain of imports is a loop.
        for _ in 0..self.animations.len() {
            match self.animations.get(&id)? {
                Animation::Own(events) => return Some((id, events)),
                Animation::Imported(source) => id = *source,
            }
        }
        None
    }

    fn add_file(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let file = open(path, ADVICE)?;
        let document = xml::parse(&file)?;
        let root = Element::root(&file, &document);
        match (root.name(), id_in_name(path)) {
            ("anim", Some(id)) => drop(self.animations.insert(id, animation(root)?)),
            ("taeFile", _) => {
                for anim in root.items("anims", "anim") {
                    self.animations.insert(anim.read("id", animation_id)?, animation(anim)?);
                }
            }
            _ => return Err(root.error("this is not an export of a TAE".into()).help(ADVICE)),
        }
        Ok(())
    }
}

/// Reads WitchyBND's export of a TAE: a folder of `anim-003006.xml` and its like, or a single file.
///
/// # Errors
/// The first file that cannot be read or is no such export, or that there are no animations.
pub(crate) fn read_timelines(path: &Path) -> Result<Timelines, Diagnostic> {
    let mut timelines = Timelines::default();
    if path.is_dir() {
        for file in xml_files(path)? {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if id_in_name(&file).is_some() || name.ends_with(".tae.xml") {
                timelines.add_file(&file)?;
            } else if !name.starts_with("_witchy") {
                timelines.strays.push(name);
            }
        }
    } else {
        timelines.add_file(path)?;
    }
    if timelines.animations.is_empty() {
        let error = Diagnostic::new(format!("`{}` holds no animations", path.display()));
        return Err(error.help(ADVICE));
    }
    Ok(timelines)
}

fn xml_files(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = fs::read_dir(folder)
        .map_err(|error| Diagnostic::new(format!("cannot read `{}`: {error}", folder.display())))?;
    let is_xml = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml"));
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(is_xml).collect();
    files.sort();
    Ok(files)
}

fn id_in_name(path: &Path) -> Option<u32> {
    path.file_stem()?.to_str()?.to_lowercase().strip_prefix("anim-")?.parse().ok()
}

fn animation_id(text: &str) -> Option<u32> {
    text.parse().ok()
}

fn animation(anim: Element<'_>) -> Result<Animation, Diagnostic> {
    let imports = |header: &Element<'_>| {
        header.child("type").is_some_and(|kind| kind.text() == "ImportOtherAnim")
    };
    if let Some(header) = anim.child("header").filter(imports) {
        let source = u32::try_from(header.read("animId", whole)?);
        return Ok(source.map_or(Animation::Own(Vec::new()), Animation::Imported));
    }
    let mut events = anim.items("events", "event").map(event).collect::<Result<Vec<_>, _>>()?;
    events.retain(|event| event.start < ENDLESS);
    events.sort_by(|a, b| a.start.total_cmp(&b.start));
    Ok(Animation::Own(events))
}

fn event(event: Element<'_>) -> Result<Event, Diagnostic> {
    let kind = event.read("type", whole)?;
    let cue = match kind {
        0 => match first_parameter(event)? {
            7 => Cue::NoTurning,
            23 => Cue::Combo,
            24 => Cue::SuperArmour,
            _ => Cue::Other(kind),
        },
        1 => Cue::Hit,
        2 => Cue::Shot,
        304 => Cue::Grab,
        66 | 67 | 401 => effect_id(first_parameter(event)?).map_or(Cue::Other(kind), Cue::Effect),
        _ => Cue::Other(kind),
    };
    let start = event.read("startTime", number)?.max(0.0);
    let end = event.read("endTime", number)?.max(start);
    Ok(Event { cue, start, end: (end < ENDLESS).then_some(end) })
}

/// Its name differs from game to game, and an event that has no template has only bytes.
fn first_parameter(event: Element<'_>) -> Result<i64, Diagnostic> {
    let Some(parameter) = event.items("params", "param").next() else {
        return event.read("unkParams", |bytes| {
            let bytes: Option<Vec<u8>> =
                bytes.split(',').map(|it| it.trim().parse().ok()).collect();
            Some(i32::from_le_bytes(*bytes?.first_chunk()?).into())
        });
    };
    let value = parameter.attribute("value").unwrap_or("");
    // The templates name a flag by its number and a label: `7: Disable Turning`.
    let digits = value.split_once(':').map_or(value, |(digits, _)| digits);
    whole(digits)
        .ok_or_else(|| parameter.error(format!("expected a whole number, found `{value}`")))
}
