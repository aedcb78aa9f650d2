//! One fighter of a scenario: what its table says, and its turn.

use duelist_core::{
    ActionId, BodyRules, Dice, Digest, Entry, Event, Frames, Goal, Kind, Lifetime, Order, Orders,
    Progress, Schema, Seat, SensePromise, Stage, Value, View,
};
use serde::{Deserialize, Serialize};

use super::{
    Table,
    actions::{ActionReader, ActionRule},
    assumption::Assumed,
    events::{self, EventRule},
    motion::{Motion, Track},
    names::SenseNames,
    senses::SenseReader,
    site,
};
use crate::Flaws;

/// One fighter's table, read against its schema.
#[derive(Clone, Debug)]
pub(super) struct Agent {
    /// By action.
    actions: Vec<ActionRule>,
    /// For each value of the senses.
    motions: Vec<Motion>,
    events: Vec<EventRule>,
    second: Frames,
    pub assumed: Assumed,
}

/// What changes about one fighter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct AgentState {
    /// As it sensed them on its last turn.
    pub senses: Vec<Value>,
    tracks: Vec<Track>,
    /// By event: the frame on which it comes next, once that has been drawn.
    due: Vec<Option<Frames>>,
    goal: Option<RunningGoal>,
    /// Covers the arguments of its orders, which the log leaves out.
    pub arguments: Digest,
    /// Room for the events of one turn. It is empty between turns.
    #[serde(skip)]
    heard: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct RunningGoal {
    action: ActionId,
    /// The brain has been told that it started.
    reported: bool,
    /// The frame on which the brain hears how it went.
    ends: Frames,
    fails: bool,
}

impl Agent {
    /// The agent is of use only if no flaw was reported.
    pub(super) fn new(
        schema: &Schema,
        table: &Table,
        length: Frames,
        flaws: &mut Flaws<'_>,
    ) -> Agent {
        let mut assumed = Assumed::default();
        let names = SenseNames::new(schema);
        let settings = names.settings(&table.senses, &mut flaws.at("senses"));
        let last = Frames(length.0 - 1);
        let reader = SenseReader { schema, last, assumed: &mut assumed, flaws: flaws.at("senses") };
        let motions = reader.motions(settings);
        let actions = ActionReader::new(schema, &names, &motions).rules(table, flaws);
        let events =
            events::read(schema, &table.events, length, &mut assumed, &mut flaws.at("events"));
        for (action, rule) in schema.actions().iter().zip(&actions) {
            if !action.instant && rule.takes.is_none() {
                assumed.goals.push(action.name.clone());
            }
        }
        let mut agent =
            Agent { actions, motions, events, second: Frames(schema.tick_rate()), assumed };
        agent.note_senses_that_actions_set(schema);
        agent
    }

    /// A sense that an action sets is not held still, though it starts at its default.
    fn note_senses_that_actions_set(&mut self, schema: &Schema) {
        let mut is_set = vec![false; self.motions.len()];
        for (words, _) in self.actions.iter().flat_map(|action| &action.sets) {
            is_set[words.clone()].fill(true);
        }
        self.assumed.still.retain(|still| {
            let sense = &schema.senses()[still.position];
            is_set[sense.offset as usize..][..schema.words(sense)].contains(&false)
        });
    }

    pub(super) fn body_rules(&self) -> BodyRules {
        let mut rules = BodyRules::default();
        rules.actions = self.actions.iter().map(ActionRule::for_bench).collect();
        rules
    }

    /// For each value of the senses. Nothing is promised of a sense that the table leaves out.
    pub(super) fn sense_promises(&self, schema: &Schema) -> Vec<SensePromise> {
        let mut promises: Vec<_> = self.motions.iter().map(|motion| motion.promise()).collect();
        for assumed in &self.assumed.still {
            let sense = &schema.senses()[assumed.position];
            promises[sense.offset as usize..][..schema.words(sense)].fill(SensePromise::default());
        }
        promises
    }

    pub(super) fn start(&self, schema: &Schema) -> AgentState {
        let mut senses = schema.default_senses();
        for (value, motion) in senses.iter_mut().zip(&self.motions) {
            *value = motion.first().unwrap_or(*value);
        }
        AgentState {
            tracks: vec![Track::Fresh; senses.len()],
            senses,
            due: vec![None; schema.events().len()],
            goal: None,
            arguments: Digest::default(),
            heard: Vec::with_capacity(self.events.len()),
        }
    }

    /// Gives the fighter its turn on the frame `now`, and carries out its orders.
    pub(super) fn turn(
        &self,
        seat: Seat,
        state: &mut AgentState,
        now: Frames,
        stage: &mut impl Stage,
    ) {
        let (started, progress) = self.report_goal(state, now);
        let committed = state.goal.is_some_and(|goal| self.actions[goal.action.index()].committed);
        self.move_senses(state, now, stage.dice());
        self.raise_events(state, now, stage.dice());
        for event in &state.heard {
            stage.log(Entry::new(seat, Kind::Event, event.id.0).by(event.value, 0));
        }

        let view = View::new(&state.senses).hearing(&state.heard);
        let mut orders = Orders::new();
        stage.think(seat, &view.reporting(started, progress).committed(committed), &mut orders);
        state.heard.clear();

        for order in orders.iter() {
            match order {
                Order::Start(goal) => state.goal = Some(self.begin(seat, goal, now, stage)),
                Order::Cancel => state.goal = None,
                Order::Do(instant) => self.set_senses(instant.action, state),
            }
            if let Some(Goal { action, args }) = order.action() {
                stage.log(Entry::new(seat, Kind::Move, action.0));
                args.iter().for_each(|&arg| state.arguments.add(arg as u64));
            }
        }
    }

    /// Whether the running goal has just started, and how it is going. Ends it if its time has come.
    fn report_goal(&self, state: &mut AgentState, now: Frames) -> (bool, Progress) {
        let Some(goal) = &mut state.goal else { return (false, Progress::Running) };
        let started = !std::mem::replace(&mut goal.reported, true);
        let RunningGoal { action, ends, fails, .. } = *goal;
        if now < ends {
            return (started, Progress::Running);
        }
        state.goal = None;
        if fails {
            return (started, Progress::Failed);
        }
        self.set_senses(action, state);
        (started, Progress::Succeeded)
    }

    fn move_senses(&self, state: &mut AgentState, now: Frames, dice: &mut impl Dice) {
        let values = state.senses.iter_mut().zip(&mut state.tracks);
        for (motion, (value, track)) in self.motions.iter().zip(values) {
            *value = motion.advance(track, now, dice);
        }
    }

    fn raise_events(&self, state: &mut AgentState, now: Frames, dice: &mut impl Dice) {
        for rule in &self.events {
            let due = &mut state.due[rule.id.index()];
            if due.take_if(|due| *due <= now).is_some() {
                state.heard.push(Event { id: rule.id, value: rule.value.draw(dice, site::EVENT) });
            }
            due.get_or_insert_with(|| rule.every.after(now, dice, site::EVENT));
        }
    }

    /// Settles when and how a goal will end.
    fn begin(&self, seat: Seat, goal: &Goal, now: Frames, stage: &mut impl Stage) -> RunningGoal {
        let rule = &self.actions[goal.action.index()];
        let ends = match (rule.takes, stage.goal_lifetime(seat)) {
            (Some(takes), _) => takes.after(now, stage.dice(), site::GOAL),
            (None, Lifetime::For(time)) => Frames(now.0.saturating_add(time.0)),
            (None, _) => Frames(now.0.saturating_add(self.second.0)),
        };
        let fails = rule.fails > 0 && stage.dice().chance(site::GOAL, rule.fails);
        RunningGoal { action: goal.action, reported: false, ends, fails }
    }

    fn set_senses(&self, action: ActionId, state: &mut AgentState) {
        for (words, value) in &self.actions[action.index()].sets {
            state.tracks[words.clone()].fill(Track::Set(*value));
        }
    }
}

impl AgentState {
    /// Whether it has the shape of this schema, and no value that a sense cannot have.
    pub(super) fn fits(&self, schema: &Schema) -> bool {
        let has_shape = self.senses.len() == schema.sense_words()
            && self.tracks.len() == schema.sense_words()
            && self.due.len() == schema.events().len()
            && self.goal.is_none_or(|goal| goal.action.index() < schema.actions().len());
        has_shape
            && schema.senses().iter().all(|sense| {
                let allows =
                    |value| schema.bound(sense.ty).is_none_or(|bound| (value as u32) < bound);
                let mut words = (sense.offset as usize..).take(schema.words(sense));
                words.all(|word| match self.tracks[word] {
                    Track::Set(kept) | Track::Drawn { value: kept, .. } if !allows(kept) => false,
                    _ => allows(self.senses[word]),
                })
            })
    }
}
