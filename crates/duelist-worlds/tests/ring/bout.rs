//! A fight whose orders are given by hand.

use duelist_bench::Flaw;
use duelist_core::{
    Dice, Entry, Event, EventId, Examine, Goal, Kind, Order, Orders, Progress, Schema, Seat,
    SeededDice, Stage, Value, Verdict, View, World,
};
use duelist_worlds::ring::{Combatant, Fighter, Ring, State};

/// A fighter with nothing but defaults: 25cm in radius, 10cm and 12deg a frame.
pub(crate) const DUMMY: &str = "";

pub(crate) fn ring(files: &[&str]) -> Result<Ring, Vec<Flaw>> {
    let read = |file| toml::from_str::<Fighter>(file).unwrap_or_else(|error| panic!("{error}"));
    let named = files.iter().enumerate().map(|(seat, file)| (format!("f{seat}"), read(file)));
    Ring::new(&named.collect::<Vec<_>>())
}

/// What one view said, apart from the senses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Turn {
    pub(crate) started: bool,
    pub(crate) progress: Progress,
    pub(crate) committed: bool,
    pub(crate) events: Vec<Event>,
}

#[derive(Clone)]
pub(crate) struct Script {
    pub(crate) orders: [Vec<Order>; 4],
    pub(crate) turns: [Vec<Turn>; 4],
    pub(crate) log: Vec<(u32, Entry)>,
    frame: u32,
    dice: SeededDice,
}

impl Stage for Script {
    fn think(&mut self, seat: Seat, view: &View<'_>, orders: &mut Orders) {
        let View { started, progress, committed, .. } = *view;
        let turn = Turn { started, progress, committed, events: view.events.to_vec() };
        self.turns[seat.index()].push(turn);
        orders.clear();
        self.orders[seat.index()].drain(..).for_each(|order| orders.push(order));
    }

    fn dice(&mut self) -> &mut impl Dice {
        &mut self.dice
    }

    fn log(&mut self, entry: Entry) {
        self.log.push((self.frame, entry));
    }
}

#[derive(Clone)]
pub(crate) struct Bout {
    pub(crate) ring: Ring,
    pub(crate) state: State,
    pub(crate) script: Script,
    pub(crate) verdict: Option<Verdict>,
}

impl Bout {
    pub(crate) fn new(files: &[&str]) -> Bout {
        let ring = ring(files).unwrap();
        let script = Script {
            orders: Default::default(),
            turns: Default::default(),
            log: Vec::new(),
            frame: 0,
            dice: SeededDice::new(0, 0),
        };
        Bout { state: ring.start(), ring, script, verdict: None }
    }

    /// The first fighter in the centre of a 10m arena, facing its rivals along negative x.
    pub(crate) fn apart(distance: &str, files: &[&str]) -> Bout {
        let host = format!("arena = {{ post = 0, entry = '{distance}' }}\n{}", files[0]);
        Bout::new(&[&[host.as_str()], &files[1..]].concat())
    }

    pub(crate) fn schema(&self, seat: u8) -> &Schema {
        &self.ring.cast()[usize::from(seat)].schema
    }

    /// Orders a goal on the next turn. It is written as `"approach to=2m run=true"`.
    pub(crate) fn start(&mut self, seat: u8, goal: &str) -> &mut Bout {
        let schema = self.schema(seat);
        let mut words = goal.split(' ');
        let action = schema.action(words.next().unwrap()).unwrap();
        let params = &schema.actions()[action.index()].params;
        let mut args: Vec<_> = params.iter().map(|param| param.default).collect();
        for (name, text) in words.map(|word| word.split_once('=').unwrap()) {
            let at = params.iter().position(|param| param.name == name).unwrap();
            args[at] = Some(schema.read(params[at].ty, text, None).unwrap());
        }
        let args: Vec<_> = args.into_iter().map(Option::unwrap).collect();
        self.order(seat, Order::Start(Goal::new(action, &args)))
    }

    pub(crate) fn order(&mut self, seat: u8, order: Order) -> &mut Bout {
        self.script.orders[usize::from(seat)].push(order);
        self
    }

    pub(crate) fn run(&mut self, frames: u32) -> &mut Bout {
        for _ in 0..frames {
            self.script.frame = self.ring.clock(&self.state).0;
            self.verdict = self.ring.step(&mut self.state, &mut self.script);
            assert!(self.ring.accepts(&self.state), "{:#?}", self.state);
        }
        self
    }

    pub(crate) fn body(&self, seat: u8) -> &Combatant {
        &self.state[Seat(seat)]
    }

    #[track_caller]
    pub(crate) fn assert_at(&self, seat: u8, x: f32, y: f32) {
        let position = self.body(seat).position();
        assert!(position.distance([x, y].into()) < 0.001, "at {position}, not at [{x}, {y}]");
    }

    /// A sense by name, with any index after a space: `"has rage"`, `"enemy_distance 1"`.
    pub(crate) fn sense(&self, seat: u8, sense: &str) -> Value {
        let schema = self.schema(seat);
        let (name, index) = sense.split_once(' ').unwrap_or((sense, ""));
        let sense = schema.sense(name).unwrap();
        let index =
            sense.indices.first().map_or(0, |it| schema.read(it.ty(), index, None).unwrap());
        self.ring.senses(&self.state, Seat(seat))[sense.offset as usize + index as usize]
    }

    /// A sense after each of the next frames.
    pub(crate) fn watch(&mut self, seat: u8, sense: &str, frames: u32) -> Vec<Value> {
        (0..frames).map(|_| self.run(1).sense(seat, sense)).collect()
    }

    /// The turns so far on which a view said something.
    pub(crate) fn turns(&self, seat: u8, said: impl Fn(&Turn) -> bool) -> Vec<u32> {
        self.numbered(seat).filter(|(_, turn)| said(turn)).map(|(frame, _)| frame).collect()
    }

    pub(crate) fn endings(&self, seat: u8) -> Vec<(u32, Progress)> {
        let all = self.numbered(seat).map(|(frame, turn)| (frame, turn.progress));
        all.filter(|&(_, progress)| progress != Progress::Running).collect()
    }

    /// The turns on which an event was heard, with its value.
    pub(crate) fn heard(&self, seat: u8, id: EventId) -> Vec<(u32, Value)> {
        let all = self.numbered(seat).flat_map(|(at, it)| it.events.iter().map(move |e| (at, e)));
        all.filter(|(_, event)| event.id == id).map(|(at, event)| (at, event.value)).collect()
    }

    /// The frames on which something was logged.
    pub(crate) fn logged(&self, kind: Kind) -> Vec<u32> {
        self.script.log.iter().filter(|(_, it)| it.kind == kind).map(|&(frame, _)| frame).collect()
    }

    /// The log without the starts of moves.
    pub(crate) fn outcomes(&self) -> Vec<Kind> {
        self.script.log.iter().map(|(_, it)| it.kind).filter(|&kind| kind != Kind::Move).collect()
    }

    fn numbered(&self, seat: u8) -> impl Iterator<Item = (u32, &Turn)> {
        (0..).zip(&self.script.turns[usize::from(seat)])
    }
}
