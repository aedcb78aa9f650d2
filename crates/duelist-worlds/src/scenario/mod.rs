//! A stand-in for a game of which Duelist has only the schema.
//!
//! A [`Table`] says how long goals take, how senses move and when events come. What it leaves out is
//! assumed. Fighters do not meet: each follows its own table, and nobody wins.

mod actions;
mod agent;
mod assumption;
mod bench;
mod events;
mod json_schema;
mod motion;
mod names;
mod senses;
mod table;
mod values;

use duelist_core::{
    BodyPromise, BodyRules, Digest, Examine, Finish, Frames, Pace, Promises, Role, Schema, Seat,
    Stage, Survey, Type, Value, Verdict, World,
};
use serde::{Deserialize, Serialize};

pub use bench::Body;
pub use table::Table;

use crate::{Flaw, Flaws};
use agent::{Agent, AgentState};

/// What the world's dice are asked about.
mod site {
    use duelist_core::Site;

    pub(super) const GOAL: Site = Site(0);
    pub(super) const SENSE: Site = Site(1);
    pub(super) const EVENT: Site = Site(2);
}

const DEFAULT_SECONDS: u32 = 60;
const MAX_FRAMES: u32 = 10_000_000;

const PROMISED: &str = "As in any scenario, a goal starts when it is ordered and commits the fighter \
                        only if the table says so, and no event comes twice on one frame.";

/// The most fighters in one scenario.
pub const MAX_SEATS: usize = u8::MAX as usize;

/// A world that is made from each fighter's schema and its `[scenario]` table.
#[derive(Clone, Debug)]
pub struct Scenario {
    cast: Vec<Role>,
    agents: Vec<Agent>,
    length: Frames,
}

/// A fight in a [`Scenario`], between two frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    clock: Frames,
    agents: Vec<AgentState>,
}

impl Scenario {
    /// Seats fighters, each with its name, schema and table. The first one's `length` holds for all.
    ///
    /// # Errors
    /// Every fault in the tables. Each path starts with `scenario`.
    ///
    /// # Panics
    /// Unless there are from 1 to [`MAX_SEATS`] fighters.
    pub fn new(fighters: &[(&str, &Schema, &Table)]) -> Result<Scenario, Vec<Flaw>> {
        assert!((1..=MAX_SEATS).contains(&fighters.len()), "a scenario has 1 to 255 fighters");
        let mut found = Vec::new();
        let mut scenario = Scenario { cast: Vec::new(), agents: Vec::new(), length: Frames(0) };
        for (&(name, schema, table), seat) in fighters.iter().zip((0..=u8::MAX).map(Seat)) {
            let mut flaws = Flaws::new(seat, &mut found);
            let flaws = &mut flaws.at("scenario");
            let length = read_length(schema, table, &mut flaws.at("length"));
            if seat == Seat(0) {
                scenario.length = length.unwrap_or(default_length(schema));
            }
            let mut agent = Agent::new(schema, table, scenario.length, flaws);
            if seat == Seat(0) && length.is_none() {
                let value = values::show(schema, Type::Time, scenario.length.0 as Value);
                agent.assumed.length = Some(value);
            }
            scenario.agents.push(agent);
            scenario.cast.push(Role::new(name, seat, schema.clone()));
        }
        if found.is_empty() { Ok(scenario) } else { Err(found) }
    }

    /// A paragraph for each fighter on what its table leaves out.
    pub fn assumed(&self) -> Vec<String> {
        let fighters = self.agents.iter().zip(&self.cast);
        let mut text = Vec::from_iter(fighters.map(|(agent, role)| agent.assumed.describe(role)));
        if self.cast.len() > 1 {
            text.push("The fighters of a scenario do not meet: each follows its own table.".into());
        }
        let first = &self.cast[0];
        let tick_rate = first.schema.tick_rate();
        if self.cast.iter().any(|role| role.schema.tick_rate() != tick_rate) {
            text.push(format!(
                "Their tick rates differ. Each has a turn on every frame, and times are shown at {}'s rate.",
                first.name
            ));
        }
        text
    }
}

fn default_length(schema: &Schema) -> Frames {
    Frames(schema.tick_rate().saturating_mul(DEFAULT_SECONDS).min(MAX_FRAMES))
}

fn read_length(schema: &Schema, table: &Table, flaws: &mut Flaws<'_>) -> Option<Frames> {
    let text = &table.length.as_ref()?.0;
    let frames = values::value(schema, Type::Time, text, flaws)?;
    if !(1..=MAX_FRAMES as Value).contains(&frames) {
        flaws.plain(format!("a fight lasts from 1 to 10,000,000 frames, not `{text}`"));
        return None;
    }
    Some(Frames(frames as u32))
}

impl World for Scenario {
    type State = State;

    fn cast(&self) -> &[Role] {
        &self.cast
    }

    fn start(&self) -> State {
        let agents =
            self.agents.iter().zip(&self.cast).map(|(agent, role)| agent.start(&role.schema));
        State { clock: Frames(0), agents: agents.collect() }
    }

    #[inline]
    fn clock(&self, state: &State) -> Frames {
        state.clock
    }

    // Kept out of the loop that plays the other worlds, which it would only slow.
    #[inline(never)]
    fn step(&self, state: &mut State, stage: &mut impl Stage) -> Option<Verdict> {
        for (at, (agent, own)) in self.agents.iter().zip(&mut state.agents).enumerate() {
            agent.turn(Seat(at as u8), own, state.clock, stage);
        }
        state.clock.0 += 1;
        (state.clock >= self.length).then_some(Verdict { winner: None, finish: Finish::Time })
    }

    fn digest(&self, state: &State, digest: &mut Digest) {
        digest.add(state.clock.0.into());
        for agent in &state.agents {
            digest.add(agent.arguments.finish());
            agent.senses.iter().for_each(|&value| digest.add(value as u64));
        }
    }

    fn accepts(&self, state: &State) -> bool {
        state.clock <= self.length
            && state.agents.len() == self.cast.len()
            && state.agents.iter().zip(&self.cast).all(|(agent, role)| agent.fits(&role.schema))
    }
}

impl Examine for Scenario {
    fn senses<'a>(&self, state: &'a State, seat: Seat) -> &'a [Value] {
        &state.agents[seat.index()].senses
    }

    fn survey(&self, seat: Seat) -> Survey {
        Survey::of(&self.cast[seat.index()].schema)
    }

    fn body_rules(&self, seat: Seat) -> BodyRules {
        self.agents[seat.index()].body_rules()
    }

    /// What the table states is promised. What is only assumed for the sake of playing is not.
    fn promises(&self, seat: Seat) -> Promises {
        let mut promises = Promises::default();
        promises.summary = vec![PROMISED.into()];
        promises.pace = Pace::EveryFrame;
        promises.logs_orders = true;
        promises.has_single_events = true;
        promises.body = Some(BodyPromise::default());
        promises.senses = self.agents[seat.index()].sense_promises(&self.cast[seat.index()].schema);
        if self.agents[0].assumed.length.is_none() {
            promises.shortest_fight = Some(self.length);
            promises.longest_fight = Some(self.length);
        }
        promises
    }
}
