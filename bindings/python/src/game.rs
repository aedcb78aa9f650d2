//! `duelist::game`, in the library's whole numbers. `_game.py` gives them names and units.

use std::path::PathBuf;

use duelist::{
    Diagnostic, Diagnostics, Frames, Script, Settings, decode_text,
    game::{self, Forgotten, Order},
    parse_table, replay,
    schema::{self, Event, EventId, Type, Value, parse_schema},
};
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    error::{from_json, raise},
    request::Pairs,
    waiting::wait_for,
};

#[pyfunction]
pub(crate) fn decode(file: &str, bytes: &[u8]) -> PyResult<String> {
    decode_text(file, bytes).map_err(raise)
}

#[pyclass(frozen, module = "duelist._native")]
pub(crate) struct Schema(pub schema::Schema);

#[pymethods]
impl Schema {
    #[new]
    fn new(file: &str, text: &str) -> PyResult<Schema> {
        parse_schema(file, text).map(Schema).map_err(raise)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    /// Everything in it, in the order of its ids and offsets.
    fn layout(&self) -> String {
        let schema = &self.0;
        let name_of = |ty: Type| match ty {
            Type::Enum(id) => schema.enums()[id.index()].name.as_str(),
            _ => Type::NAMED.iter().find(|(_, own)| *own == ty).map_or("", |(name, _)| name),
        };
        let enums = schema.enums().iter().map(|it| {
            json!([it.name, Vec::from_iter(it.members.iter().map(|it| (&it.name, it.id)))])
        });
        let senses = schema.senses().iter().flat_map(|sense| {
            let offsets = (sense.offset as usize..).take(schema.words(sense));
            let words = offsets.filter_map(|offset| schema.sense_at(offset));
            words.map(|(name, ty)| json!([name, name_of(ty), sense.default]))
        });
        let actions = schema.actions().iter().map(|action| {
            let params = action.params.iter().map(|it| (&it.name, name_of(it.ty)));
            json!([action.name, Vec::from_iter(params)])
        });
        let events = schema.events().iter().map(|it| json!([it.name, it.carries.map(name_of)]));
        let layout = json!({
            "world": schema.world(),
            "tick_rate": schema.tick_rate(),
            "enums": Vec::from_iter(enums),
            "senses": Vec::from_iter(senses),
            "actions": Vec::from_iter(actions),
            "events": Vec::from_iter(events),
        });
        layout.to_string()
    }
}

#[pyclass(frozen, module = "duelist._native")]
pub(crate) struct Brain(game::Brain);

#[pymethods]
impl Brain {
    /// A table is its name, its file's name and its bytes.
    #[new]
    fn new(
        py: Python<'_>,
        file: String,
        text: String,
        schema: &Schema,
        set: Pairs,
        tables: Vec<(String, String, Vec<u8>)>,
    ) -> PyResult<Brain> {
        let schema = schema.0.clone();
        wait_for(py, move |_| {
            let mut settings = set.iter().fold(Settings::new(), |it, (key, to)| it.set(key, to));
            for (name, file, bytes) in &tables {
                settings = settings.table(name, parse_table(file, bytes)?);
            }
            game::Brain::for_schema(&Script::parse(&file, &text)?, &schema, &settings).map(Brain)
        })
    }

    fn spawn(&self, seed: u64) -> Agent {
        Agent(self.0.spawn(seed))
    }
}

/// Its kind, its action's id and its arguments.
type RawOrder = (&'static str, Option<u32>, Vec<Value>);

#[pyclass(module = "duelist._native")]
pub(crate) struct Agent(game::Agent);

#[pymethods]
impl Agent {
    /// The orders, and the brain's fault if it had one.
    fn think(&mut self, senses: Vec<Value>) -> (Vec<RawOrder>, Option<String>) {
        let decision = self.0.think(&senses);
        let fault = decision.fault().map(|fault| Diagnostic::from(fault.clone()).to_string());
        let orders = decision.map(|order| match order {
            Order::Start(goal) => ("start", Some(goal.action.0), goal.args.into()),
            Order::Do(goal) => ("do", Some(goal.action.0), goal.args.into()),
            Order::Cancel => ("cancel", None, Vec::new()),
        });
        (orders.collect(), fault)
    }

    fn hear(&mut self, event: u32, value: Value) {
        self.0.news.hear(Event { id: EventId(event), value });
    }

    fn started(&mut self) {
        self.0.news.started();
    }

    fn succeeded(&mut self) {
        self.0.news.succeeded();
    }

    fn failed(&mut self) {
        self.0.news.failed();
    }

    fn set_committed(&mut self, committed: bool) {
        self.0.news.set_committed(committed);
    }

    fn set_elapsed(&mut self, frames: u32) {
        self.0.news.set_elapsed(Frames(frames));
    }

    fn state(&self) -> Option<&str> {
        self.0.state()
    }

    fn copy(&self) -> Agent {
        Agent(self.0.clone())
    }

    fn snapshot(&self) -> String {
        json!(self.0.snapshot()).to_string()
    }

    fn restore(&mut self, snapshot: &str) -> PyResult<Vec<String>> {
        let restored = self.0.restore(&from_json("a snapshot", snapshot).map_err(raise)?);
        restored.map(in_words).map_err(|error| raise(Diagnostic::new(error.to_string())))
    }

    fn reload(&mut self, brain: &Brain) -> PyResult<Vec<String>> {
        self.0.reload(&brain.0).map(in_words).map_err(raise)
    }

    fn record(&mut self, frame: u32) {
        self.0.record(Frames(frame));
    }

    fn stop_recording(&mut self) {
        self.0.stop_recording();
    }
}

fn in_words(forgotten: Vec<Forgotten>) -> Vec<String> {
    forgotten.iter().map(Forgotten::to_string).collect()
}

#[pyfunction]
pub(crate) fn save_replay(
    py: Python<'_>,
    path: PathBuf,
    agents: Vec<(String, PyRef<'_, Agent>)>,
) -> PyResult<()> {
    let agents = Vec::from_iter(agents.into_iter().map(|(name, agent)| (name, agent.0.clone())));
    wait_for(py, move |_| {
        let replay = game::replay(agents.iter().map(|(name, agent)| (name.as_str(), agent)))?;
        replay::save_replay(&path, &replay).map_err(Diagnostics::from)
    })
}
