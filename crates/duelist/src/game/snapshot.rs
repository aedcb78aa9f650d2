//! An agent as data, for a saved game.

use duelist_core::{
    Event, Forgotten, Frames, Memory, MemoryError, Progress, Remember, Schema, SeededDice,
};
use serde::{Deserialize, Serialize};

use super::{Agent, Game};

/// All that an [`Agent`] is between two turns, but for its brain. Any `serde` format stores it.
///
/// It refers to everything by name, so it restores into an edited brain, and into a schema that has
/// grown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    version: u32,
    memory: Memory,
    dice: SeededDice,
    /// Its news: each event's name, with what it carries.
    events: Vec<(String, Option<String>)>,
    elapsed: Frames,
    started: bool,
    progress: Progress,
    committed: bool,
}

const VERSION: u32 = 1;

impl<G: Game> Agent<G> {
    /// The agent as it stands, its dice and its news included.
    pub fn snapshot(&self) -> Snapshot {
        let schema = self.brain.schema();
        let news = &self.news;
        let events = news.events.iter().filter(|&&event| schema.allows(event)).map(|event| {
            let kind = &schema.events()[event.id.index()];
            (kind.name.clone(), kind.carries.map(|ty| schema.show(ty, event.value)))
        });
        Snapshot {
            version: VERSION,
            memory: self.brain.program().save(&self.mind),
            dice: self.dice.clone(),
            events: events.collect(),
            elapsed: news.elapsed,
            started: news.started,
            progress: news.progress,
            committed: news.committed,
        }
    }

    /// Makes the agent what it was in a snapshot, and returns what its brain has no place for.
    ///
    /// # Errors
    /// If a later release saved it. The agent is then as it was.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Vec<Forgotten>, MemoryError> {
        if snapshot.version > VERSION {
            return Err(MemoryError::TooNew(snapshot.version));
        }
        let (mind, mut forgotten) = self.brain.program().restore(&snapshot.memory)?;
        self.replace_mind(mind);
        self.dice = snapshot.dice.clone();
        let news = &mut self.news;
        news.events.clear();
        for (name, carried) in &snapshot.events {
            match event(self.brain.schema(), name, carried.as_deref()) {
                Some(event) => news.events.push(event),
                None => forgotten.push(Forgotten::Event(name.clone())),
            }
        }
        news.elapsed = snapshot.elapsed;
        news.started = snapshot.started;
        news.progress = snapshot.progress;
        news.committed = snapshot.committed;
        Ok(forgotten)
    }
}

fn event(schema: &Schema, name: &str, carried: Option<&str>) -> Option<Event> {
    let id = schema.event(name)?;
    let value = match schema.events()[id.index()].carries {
        Some(ty) => schema.read(ty, carried?, None).ok()?,
        None => 0,
    };
    Some(Event { id, value })
}
