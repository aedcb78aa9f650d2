//! Turns the recordings of some agents into a replay.

use std::{collections::BTreeSet, sync::Arc};

use duelist_core::{Frames, Seat};
use duelist_lab::{Definitions, Entrant, Input, Matchup, Replay, SchemaWorld, Tape};
use duelist_lang::{Diagnostic, Diagnostics, Program, Script, Table};

use super::{Agent, Game, brain::Loaded, history::Opening};

/// Agents that [were recorded](Agent::record), gathered for one replay. They may be of different games.
#[derive(Default)]
pub struct Cast(Vec<Part>);

struct Part {
    name: String,
    /// Never empty.
    stretches: Vec<(Opening, Tape)>,
}

/// A replay of one game's agents, each under its name. [`Cast`] takes those of several.
pub fn replay<'a, G: Game>(
    agents: impl IntoIterator<Item = (&'a str, &'a Agent<G>)>,
) -> Result<Replay, Diagnostics> {
    agents
        .into_iter()
        .try_fold(Cast::default(), |cast, (name, agent)| cast.with(name, agent))?
        .replay()
}

impl Cast {
    /// Adds an agent, as far as it has been recorded. The first is the one that `duelist why` explains
    /// unless it is told otherwise.
    ///
    /// # Errors
    /// If it has no recorded turn, its name is empty or taken, or there are 255 already.
    pub fn with<G: Game>(mut self, name: &str, agent: &Agent<G>) -> Result<Cast, Diagnostic> {
        let name = name.trim();
        let stretches = agent.history.stretches();
        if stretches.is_empty() {
            let error = Diagnostic::new(format!("no turn of `{name}` was recorded"));
            return Err(error.help("begin to record an agent before it thinks"));
        } else if name.is_empty() || self.0.iter().any(|part| part.name == name) {
            return Err(Diagnostic::new(format!(
                "each agent of a replay needs a name of its own, and `{name}` is none"
            )));
        } else if self.0.len() == usize::from(u8::MAX) {
            return Err(Diagnostic::new("a replay holds at most 255 agents"));
        }
        self.0.push(Part { name: name.into(), stretches });
        Ok(self)
    }

    /// The replay, which holds each brain's text and schema, and needs no other file.
    /// [`Replay::to_json`] gives the text to save.
    pub fn replay(&self) -> Result<Replay, Diagnostics> {
        if self.0.is_empty() {
            return Err(Diagnostic::new("a replay needs at least one agent").into());
        }
        let (definitions, matchup) = self.at(None)?;
        let mut inputs = Vec::new();
        let mut edited = Vec::new();
        for frame in self.0.iter().flat_map(Part::reloads).collect::<BTreeSet<_>>() {
            let (definitions, matchup) = self.at(Some(frame))?;
            inputs.push(Input::Edit { frame, definitions });
            edited.push(matchup);
        }
        for (part, seat) in self.0.iter().zip((0..u8::MAX).map(Seat)) {
            inputs.extend(part.stretches.iter().cloned().map(|(opening, turns)| {
                let Opening { frame, memory, dice, .. } = opening;
                Input::Senses { frame, seat, memory, dice, turns }
            }));
        }
        inputs.sort_by_key(Input::frame);
        let (story, _) = matchup.fight_steered(0, &inputs, &edited).finish()?;
        let mut replay = Replay::new(definitions, story);
        replay.inputs = inputs;
        Ok(replay)
    }

    /// The agents with the brains that they have on a frame, or with `None` at first.
    fn at(
        &self,
        frame: Option<Frames>,
    ) -> Result<(Definitions, Matchup<SchemaWorld, Program>), Diagnostics> {
        let brains =
            Vec::from_iter(self.0.iter().map(|part| (part.name.as_str(), part.brain(frame))));
        let mut definitions = Definitions::default();
        let programs = brains.iter().map(|(name, brain)| enter(&mut definitions, name, brain));
        let programs = programs.collect::<Result<_, _>>()?;
        let world = SchemaWorld::new(brains.iter().map(|(name, brain)| (*name, &brain.schema)));
        Ok((definitions, Matchup::new(world, programs)))
    }
}

impl Part {
    fn brain(&self, frame: Option<Frames>) -> &Loaded {
        let begun = self.stretches.partition_point(|(opening, _)| Some(opening.frame) <= frame);
        &self.stretches[begun.saturating_sub(1)].0.brain
    }

    fn reloads(&self) -> impl Iterator<Item = Frames> {
        let pairs = self.stretches.array_windows();
        pairs
            .filter(|[(old, _), (new, _)]| !Arc::ptr_eq(&old.brain, &new.brain))
            .map(|[_, (new, _)]| new.frame)
    }
}

/// Adds the files of a fighter that has this brain, and returns the program that they load as.
fn enter(
    definitions: &mut Definitions,
    name: &str,
    brain: &Loaded,
) -> Result<Program, Diagnostics> {
    let number = definitions.fighters.len() + 1;
    // Two agents can have different files of one name.
    let mut file = |path: &str, text: String| {
        let own = path.replace('\\', "/");
        let is_free =
            !own.is_empty() && definitions.files.get(&own).is_none_or(|other| *other == text);
        let path = if is_free {
            own
        } else {
            format!("agent-{number}/{}", own.rsplit('/').next().unwrap_or(""))
        };
        definitions.files.insert(path.clone(), text);
        path
    };
    let (given_path, text) = brain.program.source();
    let path = file(given_path, text.into());
    let schema = file(&format!("{}.schema", brain.schema.world()), brain.schema.to_string());
    let mut fighter = toml_edit::DocumentMut::new();
    fighter["name"] = toml_edit::value(name);
    fighter["brain"] = toml_edit::value(&path);
    fighter["schema"] = toml_edit::value(schema);
    let script = Script::parse(&path, text)?;
    for (name, table) in brain.settings.tables() {
        if script.tables().any(|read| read.name == name) {
            fighter["tables"][name] = toml_edit::value(file(&format!("{name}.csv"), csv_of(table)));
        }
    }
    let settings =
        brain.settings.values().iter().map(|it| (it.key.clone(), it.value.clone())).collect();
    let entrant =
        Entrant::new(&file(&format!("agent-{number}.toml"), fighter.to_string()), settings);
    definitions.fighters.push(entrant);
    // A fault names its file, and the story keeps that.
    if path == given_path {
        Ok(brain.program.clone())
    } else {
        script.compile(&brain.schema, &brain.settings)
    }
}

fn csv_of(table: &Table) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let mut rows = [&table.header].into_iter().chain(&table.rows);
    rows.try_for_each(|row| writer.write_record(&row.cells)).expect("a list takes any text");
    String::from_utf8_lossy(&writer.into_inner().expect("a list takes any text")).into()
}
