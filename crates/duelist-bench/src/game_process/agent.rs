//! One agent of a game: from a `turn` message to the brain's view, and from its orders to the answer.

use std::collections::HashMap;

use duelist_core::{
    CERTAIN, Entry, Event, Frames, Goal, Kind, Order, Orders, Progress, Schema, Seat, Stage, Type,
    Value, View,
};
use duelist_lang::Diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::{
    message::{NamedEvent, NamedOrder, ToGame, Turn},
    tail::clipped,
    value,
};

/// The senses of a schema, by the names that a game may give them.
#[derive(Debug)]
pub(super) struct SenseNames(HashMap<String, SenseWords>);

/// Where a sense, or one element of it, lies among an agent's senses.
#[derive(Clone, Copy, Debug)]
struct SenseWords {
    offset: usize,
    /// The number of elements, if the name is that of a whole sense with indices.
    list: Option<usize>,
    ty: Type,
    /// The end of its range in the schema.
    high: Option<Value>,
}

/// What a game has told one agent that holds until it is changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Agent {
    pub senses: Vec<Value>,
    committed: bool,
    /// A goal has been ordered, and the game has yet to say that it has started.
    awaits_start: bool,
    pub last_turn: Option<Frames>,
}

impl SenseNames {
    pub(super) fn of(schema: &Schema) -> SenseNames {
        let mut names = HashMap::new();
        for sense in schema.senses() {
            let start = sense.offset as usize;
            let count = schema.words(sense);
            let high = sense.range.map(|(_, high)| high);
            let first = SenseWords { offset: start, list: None, ty: sense.ty, high };
            for offset in start..start + count {
                let (name, _) = schema.sense_at(offset).expect("the offset is that of a sense");
                names.insert(name, SenseWords { offset, ..first });
            }
            if !sense.indices.is_empty() {
                names.insert(sense.name.clone(), SenseWords { list: Some(count), ..first });
            }
        }
        SenseNames(names)
    }

    fn find(&self, name: &str, schema: &Schema) -> Result<SenseWords, Diagnostic> {
        self.0.get(name).copied().ok_or_else(|| {
            let mut known: Vec<_> = self.0.keys().collect();
            known.sort();
            unknown("sense", name, schema).suggest(name, known)
        })
    }
}

impl SenseWords {
    /// Refuses 100 for a percentage, where the game means all of it and has said 10,000%.
    fn check_scale(self, name: &str, value: Value, sent: &Json) -> Result<(), Diagnostic> {
        if self.ty != Type::Percent || value <= self.high.unwrap_or(0).max(10 * CERTAIN) {
            return Ok(());
        }
        let message = format!("the game sent {sent} for `{name}`, which takes a share of 1");
        Err(Diagnostic::new(message)
            .help("send 0.3 for 30%; a sense that goes over 1000% needs a range in the schema"))
    }
}

impl Agent {
    /// An agent before its first turn.
    pub(super) fn new(senses: Vec<Value>) -> Agent {
        Agent { senses, committed: false, awaits_start: false, last_turn: None }
    }

    /// Gives the brain in `seat` its turn, and logs its events and orders. Whatever `turn` repeats
    /// from the last one is taken out of it, which keeps a transcript short.
    pub(super) fn take_turn(
        &mut self,
        turn: &mut Turn,
        seat: Seat,
        schema: &Schema,
        names: &SenseNames,
        stage: &mut impl Stage,
    ) -> Result<Orders, Diagnostic> {
        let frame = Frames(turn.frame.0);
        if self.last_turn == Some(frame) {
            let message = format!("the game gave agent {} two turns on frame {}", seat.0, frame.0);
            return Err(Diagnostic::new(message).help("count `frame` up as the fight goes on"));
        }
        let changes = self.update_senses(turn.senses.take().unwrap_or_default(), schema, names)?;
        turn.senses = (!changes.is_empty()).then_some(changes);
        turn.committed = turn.committed.filter(|&committed| committed != self.committed);
        self.committed = turn.committed.unwrap_or(self.committed);
        let events = turn.events.iter().flatten().map(|event| read_event(event, schema));
        let events = events.collect::<Result<Vec<_>, _>>()?;
        self.awaits_start &= turn.started != Some(true) && turn.failed != Some(true);
        if self.awaits_start && turn.succeeded == Some(true) {
            let error =
                Diagnostic::new("the game said that a goal `succeeded`, but not that it `started`");
            return Err(
                error.help("send `started` too, then or earlier: a cooldown starts only with it")
            );
        }
        let since_last = self.last_turn.map_or(1, |last| frame.0 - last.0);
        let view = View::new(&self.senses)
            .hearing(&events)
            .after(Frames(turn.elapsed.map_or(since_last, |elapsed| elapsed.0)))
            .reporting(turn.started == Some(true), progress(turn)?)
            .committed(self.committed);

        for event in &events {
            stage.log(Entry::new(seat, Kind::Event, event.id.0).by(event.value, 0));
        }
        let mut orders = Orders::new();
        stage.think(seat, &view, &mut orders);
        for goal in orders.iter().filter_map(Order::action) {
            stage.log(Entry::new(seat, Kind::Move, goal.action.0));
        }
        for order in orders.iter() {
            match order {
                Order::Start(_) => self.awaits_start = true,
                Order::Cancel => self.awaits_start = false,
                Order::Do(_) => {}
            }
        }
        self.last_turn = Some(frame);
        Ok(orders)
    }

    /// Takes in the senses that were sent, and returns those that tell something new.
    fn update_senses(
        &mut self,
        sent: Map<String, Json>,
        schema: &Schema,
        names: &SenseNames,
    ) -> Result<Map<String, Json>, Diagnostic> {
        let is_first = self.last_turn.is_none();
        let mut is_given = vec![false; if is_first { self.senses.len() } else { 0 }];
        let mut changes = Map::new();
        for (name, json) in sent {
            let words = names.find(&name, schema)?;
            let mut is_new = is_first;
            for (element, offset) in elements(&name, &json, words)?.into_iter().zip(words.offset..)
            {
                let value = value::read(schema, words.ty, &name, element)?;
                words.check_scale(&name, value, element)?;
                is_new |= std::mem::replace(&mut self.senses[offset], value) != value;
                if is_first {
                    is_given[offset] = true;
                }
            }
            if is_new {
                changes.insert(name, json);
            }
        }
        match is_given.iter().position(|is_given| !is_given).and_then(|at| schema.sense_at(at)) {
            Some((name, _)) => Err(Diagnostic::new(format!(
                "the game left the sense `{name}` out of an agent's first turn"
            ))
            .help(
                "the first turn of each fight has every sense, and later ones need only changes",
            )),
            None => Ok(changes),
        }
    }
}

/// The values that `json` has for a sense: itself, or those of a list, which may be nested.
fn elements<'a>(
    name: &str,
    json: &'a Json,
    words: SenseWords,
) -> Result<Vec<&'a Json>, Diagnostic> {
    fn flatten<'a>(json: &'a Json, into: &mut Vec<&'a Json>) {
        match json {
            Json::Array(items) => items.iter().for_each(|item| flatten(item, into)),
            _ => into.push(json),
        }
    }
    let Some(count) = words.list else { return Ok(vec![json]) };
    let mut found = Vec::new();
    flatten(json, &mut found);
    if found.len() != count {
        let sent = clipped(&json.to_string());
        let message = format!("the game sent {sent} for `{name}`, which takes a list of {count}");
        return Err(Diagnostic::new(message));
    }
    Ok(found)
}

fn read_event(event: &NamedEvent, schema: &Schema) -> Result<Event, Diagnostic> {
    let name = &event.name;
    let Some(id) = schema.event(name) else {
        let known = schema.events().iter().map(|event| &event.name);
        return Err(unknown("event", name, schema).suggest(name, known));
    };
    let value = match (schema.events()[id.index()].carries, &event.value) {
        (Some(ty), json) => value::read(schema, ty, name, json.as_ref().unwrap_or(&Json::Null))?,
        (None, None) => 0,
        (None, Some(_)) => {
            let message = format!("the game sent a value with `{name}`, which carries none");
            return Err(Diagnostic::new(message));
        }
    };
    Ok(Event { id, value })
}

fn progress(turn: &Turn) -> Result<Progress, Diagnostic> {
    match (turn.succeeded, turn.failed) {
        (Some(true), Some(true)) => {
            Err(Diagnostic::new("the game said that one goal both `succeeded` and `failed`"))
        }
        (Some(true), _) => Ok(Progress::Succeeded),
        (_, Some(true)) => Ok(Progress::Failed),
        _ => Ok(Progress::Running),
    }
}

/// The error for a sense, an event or an action that the schema lacks.
pub(super) fn unknown(what: &str, name: &str, schema: &Schema) -> Diagnostic {
    Diagnostic::new(format!(
        "the game sent the {what} `{}`, which the schema of `{}` does not have",
        clipped(name),
        schema.world()
    ))
}

/// The answer to a turn.
pub(super) fn answer<'a>(orders: &Orders, schema: &'a Schema) -> ToGame<'a> {
    let name = |goal: &Goal| schema.actions()[goal.action.index()].name.as_str();
    let args = |goal: &Goal| {
        let params = schema.actions()[goal.action.index()].params.iter().zip(goal.args);
        params
            .map(|(param, arg)| (param.name.clone(), value::write(schema, param.ty, arg)))
            .collect()
    };
    let orders = orders.iter().map(|order| match order {
        Order::Start(goal) => NamedOrder::Start { action: name(goal), args: args(goal) },
        Order::Cancel => NamedOrder::Cancel,
        Order::Do(goal) => NamedOrder::Do { action: name(goal), args: args(goal) },
    });
    ToGame::Orders { orders: orders.collect() }
}
