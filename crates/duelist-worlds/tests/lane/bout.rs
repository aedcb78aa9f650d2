//! A fight in which the test gives the orders and loads the dice.

use duelist_bench::Flaw;
use duelist_core::{
    ActionId, Dice, Entry, Event, EventId, Examine, Goal, Kind, Order, Orders, Seat, Site, Stage,
    Value, Verdict, View, World,
};
use duelist_worlds::lane::{Fighter, Lane, State, action, site};

pub(crate) const LEFT: Seat = Seat(0);
pub(crate) const RIGHT: Seat = Seat(1);

pub(crate) const FORWARD: Order = order(action::STEP_FORWARD, 0);
pub(crate) const BACK: Order = order(action::STEP_BACK, 0);
pub(crate) const DASH: Order = order(action::START_DASH, 0);
pub(crate) const RUSH: Order = order(action::RUSH, 0);
pub(crate) const KNOCKBACK: Order = order(action::KNOCKBACK, 0);
pub(crate) const TECH: Order = tech(0);

pub(crate) const fn tech(slot: Value) -> Order {
    order(action::USE_TECH, slot)
}

pub(crate) const fn order(action: ActionId, arg: Value) -> Order {
    Order::Do(Goal { action, args: [arg, 0, 0, 0, 0, 0] })
}

pub(crate) fn event(id: EventId, value: Value) -> Event {
    Event { id, value }
}

/// Pairs two fighters that are written in TOML.
pub(crate) fn lane(left: &str, right: &str) -> Result<Lane, Vec<Flaw>> {
    let read = |text| toml::from_str::<Fighter>(text).unwrap();
    Lane::new(&[("left".into(), read(left)), ("right".into(), read(right))])
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    Chance(Value),
    Pick(Vec<Value>),
    Range(Value, Value),
}

/// Unless told otherwise the left goes first, techs hit, and every other answer is 0 or no.
#[derive(Default)]
pub(crate) struct Script {
    orders: [Vec<Order>; 2],
    answers: Vec<(Site, Value)>,
    pub(crate) asked: Vec<(Site, Question)>,
    pub(crate) turns: Vec<Turn>,
    pub(crate) log: Vec<Entry>,
}

/// What a monster was shown on one turn.
pub(crate) struct Turn {
    pub(crate) seat: Seat,
    pub(crate) senses: Vec<Value>,
    pub(crate) events: Vec<Event>,
}

impl Script {
    fn answer(&mut self, site: Site, question: Question) -> Value {
        self.asked.push((site, question));
        let loaded = self.answers.iter().rfind(|(loaded, _)| *loaded == site);
        loaded.map_or([site::FIRST_TURN, site::HIT].contains(&site).into(), |&(_, answer)| answer)
    }
}

impl Dice for Script {
    fn chance(&mut self, site: Site, odds: Value) -> bool {
        self.answer(site, Question::Chance(odds)) != 0
    }

    fn pick(&mut self, site: Site, weights: &[Value]) -> Option<usize> {
        let answer = self.answer(site, Question::Pick(weights.into())) as usize;
        (weights[answer] > 0).then_some(answer)
    }

    fn range(&mut self, site: Site, low: Value, high: Value) -> Value {
        self.answer(site, Question::Range(low, high))
    }
}

impl Stage for Script {
    fn think(&mut self, seat: Seat, view: &View<'_>, orders: &mut Orders) {
        assert_eq!(view.elapsed.0, 1, "timers never tick through an animation");
        self.turns.push(Turn { seat, senses: view.senses.into(), events: view.events.into() });
        orders.clear();
        self.orders[seat.index()].iter().for_each(|&order| orders.push(order));
    }

    fn dice(&mut self) -> &mut impl Dice {
        self
    }

    fn log(&mut self, entry: Entry) {
        self.log.push(entry);
    }
}

pub(crate) struct Bout {
    pub(crate) lane: Lane,
    pub(crate) state: State,
    /// What was asked, shown and logged on the last frame.
    pub(crate) last: Script,
}

impl Bout {
    pub(crate) fn new(left: &str, right: &str) -> Bout {
        let lane = lane(left, right).unwrap();
        Bout { state: lane.start(), lane, last: Script::default() }
    }

    /// Two default monsters, sized so that they start `gap` apart.
    pub(crate) fn at_gap(gap: f64) -> Bout {
        let body = format!("body.size = {:.1}", 390.0 - 145.0 - gap);
        Bout::new("body.size = 145", &body)
    }

    /// Fixes the dice's answer at a site from now on.
    pub(crate) fn load(&mut self, site: Site, answer: impl Into<Value>) {
        self.last.answers.push((site, answer.into()));
    }

    pub(crate) fn frame(&mut self, left: &[Order], right: &[Order]) -> Option<Verdict> {
        let answers = std::mem::take(&mut self.last.answers);
        self.last = Script { orders: [left.into(), right.into()], answers, ..Script::default() };
        let verdict = self.lane.step(&mut self.state, &mut self.last);
        assert!(self.lane.accepts(&self.state));
        verdict
    }

    pub(crate) fn frames(&mut self, count: u32, left: &[Order], right: &[Order]) {
        for _ in 0..count {
            assert_eq!(self.frame(left, right), None);
        }
    }

    pub(crate) fn sense(&self, seat: Seat, offset: usize) -> Value {
        self.lane.senses(&self.state, seat)[offset]
    }

    pub(crate) fn clock(&self) -> u32 {
        self.lane.clock(&self.state).0
    }

    pub(crate) fn asked(&self, site: Site) -> Option<Question> {
        self.last.asked.iter().find(|(asked, _)| *asked == site).map(|(_, it)| it.clone())
    }

    pub(crate) fn kinds(&self) -> Vec<Kind> {
        self.last.log.iter().map(|entry| entry.kind).collect()
    }

    /// Plays an idle frame, and returns what the left and the right heard on it.
    pub(crate) fn heard(&mut self) -> [Vec<Event>; 2] {
        self.frame(&[], &[]);
        let turn = |seat| self.last.turns.iter().find(|turn| turn.seat == seat).unwrap();
        [LEFT, RIGHT].map(|seat| turn(seat).events.clone())
    }
}
