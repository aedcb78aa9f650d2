//! The brain without a fight: set its senses, and get every way that its next turn can go.

use std::{collections::BTreeMap, sync::LazyLock};

use duelist::{
    Duel, Frames, Lineup, Program,
    brain::{ActId, Brain, Mind, Note, Pending, Trace},
    schema::{CERTAIN, Event, EventId, Schema, Type, Value},
    world::{Dice, Orders, Progress, Site, View},
};

use crate::artorias::{HAS_ROARED, PHASE_TWO};

static DUEL: LazyLock<Duel> = LazyLock::new(|| Lineup::new("artorias").load().unwrap());

fn program() -> &'static Program {
    DUEL.brains()[0].program().unwrap()
}

fn schema() -> &'static Schema {
    program().schema()
}

fn effect(id: &str) -> Value {
    schema().enums().iter().find(|of| of.name == "Effect").unwrap().find(id).unwrap()
}

/// A situation, and a mind that is in it.
#[derive(Clone)]
pub(crate) struct Desk {
    senses: Vec<Value>,
    mind: Mind,
}

/// One way that a turn can go.
pub(crate) struct Branch {
    pub odds: f64,
    /// The slot of the act that was chosen.
    pub act: Option<u32>,
    /// The weight of the first arm that was drawn.
    pub weight: Option<Value>,
    pub queued: Vec<Queued>,
    /// The bounds of a value that was drawn from a range.
    pub range: Option<(Value, Value)>,
    pub cleared: bool,
    pub then: Desk,
}

impl Desk {
    /// Unhurt and past the opening roar, with one enemy straight ahead.
    pub(crate) fn new(phase: u32, metres: f64) -> Desk {
        let desk = Desk { senses: vec![0; schema().sense_words()], mind: program().new_mind() };
        let desk = desk.with("hp", "100%").enemies(&[metres]).holding(HAS_ROARED, true);
        desk.holding(PHASE_TWO, phase == 2)
    }

    pub(crate) fn with(mut self, sense: &str, value: &str) -> Desk {
        let sense = schema().sense(sense).unwrap();
        self.senses[sense.offset as usize] = schema().read(sense.ty, value, None).unwrap();
        self
    }

    pub(crate) fn angle(self, degrees: i32) -> Desk {
        self.with("angle", &format!("{degrees}deg"))
    }

    /// The distance of each enemy, the target first.
    pub(crate) fn enemies(mut self, metres: &[f64]) -> Desk {
        let first = schema().sense("enemy_distance").unwrap().offset as usize;
        for (nth, sense) in self.senses[first..][..3].iter_mut().enumerate() {
            *sense = metres.get(nth).map_or(Value::MAX, |&metres| millimetres(metres));
        }
        self.with("distance", &format!("{}m", metres[0]))
    }

    pub(crate) fn holding(mut self, id: &str, held: bool) -> Desk {
        let first = schema().sense("has").unwrap().offset as usize;
        self.senses[first + effect(id) as usize] = held.into();
        self
    }

    /// The next decision.
    pub(crate) fn decide(&self) -> Vec<Branch> {
        self.branches(&View::new(&self.senses), &[])
    }

    /// The next decision, given that it is this act.
    pub(crate) fn act(&self, slot: u32) -> Vec<Branch> {
        let mut branches = self.decide();
        branches.retain(|branch| branch.act == Some(slot));
        assert!(!branches.is_empty(), "Act{slot:02} has no weight here");
        let whole = odds(&branches, |_| true);
        branches.iter_mut().for_each(|branch| branch.odds /= whole);
        branches
    }

    /// The weight of each act that has any, by slot.
    pub(crate) fn weights(&self) -> BTreeMap<u32, Value> {
        self.decide().iter().map(|branch| (branch.act.unwrap(), branch.weight.unwrap())).collect()
    }

    /// A turn in the middle of a move. An event is `damaged`, or the id of an effect that arrives.
    pub(crate) fn hear(&self, events: &[&str]) -> Vec<Branch> {
        let event = |kind: &str, value| {
            let id = schema().events().iter().position(|event| event.name == kind).unwrap();
            Event { id: EventId(id as u32), value }
        };
        let read = |&it| if it == "damaged" { event(it, 1) } else { event("effect", effect(it)) };
        let events: Vec<_> = events.iter().map(read).collect();
        self.branches(&View::new(&self.senses).hearing(&events).committed(true), &[])
    }

    /// Some frames later, with the world's word on the running goal, and no decision in between.
    pub(crate) fn later(&self, frames: u32, started: bool, progress: Progress) -> Desk {
        let (elapsed, senses) = (Frames(frames), &self.senses);
        let view = View::new(senses).after(elapsed).reporting(started, progress).committed(true);
        self.branches(&view, &[]).remove(0).then
    }

    /// Every turn that begins with these answers of the dice. The odds come from the trace alone.
    fn branches(&self, view: &View<'_>, answers: &[usize]) -> Vec<Branch> {
        let (mut then, mut heard) = (self.clone(), Heard::default());
        let mut dice = Loaded(answers.iter());
        program().think(&mut then.mind, view, &mut dice, &mut heard, &mut Orders::new()).unwrap();
        if let Some(open) = heard.questions.get(answers.len()) {
            let possible = (0..open.len()).filter(|&answer| open[answer] > 0);
            return possible
                .flat_map(|it| self.branches(view, &[answers, &[it]].concat()))
                .collect();
        }
        let Heard { questions, act, queued, range, cleared } = heard;
        let share = |(weights, &answer): (&Vec<Value>, &usize)| {
            f64::from(weights[answer]) / f64::from(weights.iter().sum::<Value>())
        };
        let odds = questions.iter().zip(answers).map(share).product();
        let weight = questions.first().map(|weights| weights[answers[0]]);
        vec![Branch { odds, act, weight, queued, range, cleared, then }]
    }
}

impl Branch {
    /// The goals that were queued, as in `approach 3000 3001`.
    pub(crate) fn goals(&self) -> String {
        self.queued.iter().map(Queued::label).collect::<Vec<_>>().join(" ")
    }

    /// Whether it queued these goals, and then one that AdjustSpace might.
    pub(crate) fn spaces_after(&self, goals: &str) -> bool {
        let spacing = ["6000", "6001", "6002", "6003", "strafe", "retreat", "3006"];
        spacing.iter().any(|last| self.goals() == format!("{goals} {last}"))
    }
}

/// A goal that joined the queue.
pub(crate) struct Queued(pub Pending);

impl Queued {
    /// A move's id, or another goal's name.
    pub(crate) fn label(&self) -> String {
        let (action, (moves, first)) = (self.0.goal.action, schema().moves().unwrap());
        match action.index().checked_sub(first.index()) {
            Some(nth) => schema().enums()[moves.index()].members[nth].id.unwrap().to_string(),
            None => schema().actions()[action.index()].name.clone(),
        }
    }

    pub(crate) fn arg(&self, name: &str) -> Value {
        self.typed_arg(name).1
    }

    /// An argument as a brain would write it.
    pub(crate) fn word(&self, name: &str) -> String {
        let (ty, value) = self.typed_arg(name);
        schema().show(ty, value)
    }

    fn typed_arg(&self, name: &str) -> (Type, Value) {
        let params = &schema().actions()[self.0.goal.action.index()].params;
        let at = params.iter().position(|param| param.name == name).unwrap();
        (params[at].ty, self.0.goal.args[at])
    }
}

pub(crate) fn millimetres(metres: f64) -> Value {
    (metres * 1000.0).round() as Value
}

fn odds(branches: &[Branch], wanted: impl Fn(&Branch) -> bool) -> f64 {
    branches.iter().filter(|branch| wanted(branch)).map(|branch| branch.odds).sum()
}

/// The odds of the wanted branches in percent, without the noise of rounding.
pub(crate) fn percent(branches: &[Branch], wanted: impl Fn(&Branch) -> bool) -> f64 {
    (odds(branches, wanted) * 1e8).round() / 1e6
}

/// Gives the answers that it holds, and after them the first of each question.
struct Loaded<'a>(std::slice::Iter<'a, usize>);

impl Dice for Loaded<'_> {
    fn chance(&mut self, _: Site, _: Value) -> bool {
        self.0.next() == Some(&1)
    }

    fn pick(&mut self, _: Site, _: &[Value]) -> Option<usize> {
        Some(self.0.next().copied().unwrap_or(0))
    }

    fn range(&mut self, _: Site, low: Value, _: Value) -> Value {
        low
    }
}

#[derive(Default)]
struct Heard {
    /// The weights of each question's answers. Those of a chance are no, then yes.
    questions: Vec<Vec<Value>>,
    act: Option<u32>,
    queued: Vec<Queued>,
    range: Option<(Value, Value)>,
    cleared: bool,
}

impl Trace for Heard {
    const DETAILED: bool = true;

    fn act(&mut self, _: Site, act: ActId) {
        self.act = program().acts()[act.index()][3..5].parse().ok();
    }

    fn note(&mut self, note: Note<'_>) {
        match note {
            Note::Pick { weights, .. } => self.questions.push(weights.to_vec()),
            Note::Chance { odds, .. } => self.questions.push(vec![CERTAIN - odds, odds]),
            Note::Roll { low, high, .. } => self.range = Some((low, high)),
            Note::Queued { goal, .. } => self.queued.push(Queued(goal)),
            Note::Cleared { .. } => self.cleared = true,
            _ => {}
        }
    }
}
