//! Random fighters under random orders, and states that have been tampered with.

use duelist_core::{
    ActionId, Dice, Entry, Examine, Kind, Orders, Seat, SeededDice, Site, Stage, Value, View, World,
};
use duelist_worlds::{
    Time,
    lane::{
        Arena, Body, Distance, Fighter, Lane, Range, State, Tech, TechEffect, WalkSpeed, sense,
    },
};
use serde_json::Value as Json;

use crate::bout::*;

#[derive(Clone, PartialEq, Debug)]
struct Chaos {
    dice: SeededDice,
    log: Vec<Entry>,
}

impl Chaos {
    fn new(seed: u64) -> Chaos {
        Chaos { dice: SeededDice::new(seed, 0), log: Vec::new() }
    }

    fn draw(&mut self, low: Value, high: Value) -> Value {
        self.dice.range(Site(0), low, high)
    }

    fn fighter(&mut self) -> Fighter {
        let body = Body {
            life: self.draw(1, 12_000),
            power: self.draw(1, 12_000),
            skill: self.draw(1, 12_000),
            evasion: self.draw(1, 12_000),
            defence: self.draw(1, 12_000),
            walk_speed: WalkSpeed::even(Distance::tenths(self.draw(1, 400))),
            back_speed: Some(Distance::tenths(self.draw(1, 1000))),
            size: Distance::tenths(self.draw(1, 1450)),
            guts_rate: self.draw(6, 19),
            loyalty: self.draw(0, 30),
            ..Body::default()
        };
        let moves = (0..self.draw(0, 6)).map(|n| (format!("tech {n}"), self.tech())).collect();
        Fighter { arena: Some(Arena { time_limit: Time(400) }), body, moves }
    }

    fn tech(&mut self) -> Tech {
        let effects = [TechEffect::None, TechEffect::Steal, TechEffect::Recover];
        Tech {
            cost: self.draw(0, 20),
            force: self.draw(0, 60),
            hit_frames: self.draw(0, 20),
            miss_frames: self.draw(0, 20),
            effect: effects[self.draw(0, 2) as usize],
            ..Tech::standard(Range::ALL[self.draw(0, 3) as usize])
        }
    }
}

impl Stage for Chaos {
    fn think(&mut self, _: Seat, _: &View<'_>, orders: &mut Orders) {
        orders.clear();
        for _ in 0..self.draw(0, 3) {
            orders.push(order(ActionId(self.draw(0, 6) as u32), self.draw(-1, 2)));
        }
    }

    fn dice(&mut self) -> &mut impl Dice {
        &mut self.dice
    }

    fn log(&mut self, entry: Entry) {
        self.log.push(entry);
    }
}

fn assert_consistent(lane: &Lane, state: &State, bodies: [&Body; 2], log: &[Entry]) {
    let gap = state.position(RIGHT) - state.position(LEFT) - bodies[0].size.0 - bodies[1].size.0;
    assert!(gap >= 100_000 && lane.clock(state).0 <= 400 && lane.accepts(state));
    for (seat, rival) in [(LEFT, RIGHT), (RIGHT, LEFT)] {
        let senses = lane.senses(state, seat);
        let body = bodies[seat.index()];
        assert!(state.position(seat).abs() <= 600_000 && (0..=99).contains(&state.guts(seat)));
        assert_eq!(senses[sense::GAP], gap);
        assert_eq!(senses[sense::RIVAL_EDGE], state.edge(rival));
        assert_eq!(senses[sense::RIVAL_GUTS], state.guts(rival));
        let change = log.iter().map(|entry| match entry.kind {
            Kind::Hit | Kind::Critical if entry.seat == rival => -entry.amount,
            Kind::Heal if entry.seat == seat => entry.amount,
            _ => 0,
        });
        assert_eq!(state.life(seat), body.life + change.sum::<Value>());
        assert!((0..=body.life).contains(&state.life(seat)));
    }
}

#[test]
fn random_orders_break_no_rule_and_saving_every_frame_changes_nothing() {
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..150 {
        let mut chaos = Chaos::new(seed);
        let fighters = ["left", "right"].map(|name| (name.to_string(), chaos.fighter()));
        let lane = Lane::new(&fighters).unwrap();
        let mut state = lane.start();
        let mut saved = lane.start();
        let mut twin = chaos.clone();
        let ended = (0..400).any(|_| {
            saved = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
            let verdict = lane.step(&mut state, &mut chaos);
            assert_eq!((lane.step(&mut saved, &mut twin), &saved), (verdict, &state), "{seed}");
            assert_consistent(&lane, &state, fighters.each_ref().map(|it| &it.1.body), &chaos.log);
            verdict.is_some()
        });
        assert!(ended && chaos == twin, "seed {seed}");
        kinds.extend(chaos.log.iter().map(|entry| entry.kind as u8));
    }
    assert_eq!(kinds.len(), 9, "the fights should reach every kind of entry that the lane logs");
}

/// The JSON pointer of every number in a document.
fn numbers(json: &Json, path: &str) -> Vec<String> {
    let within = |(key, json): (String, _)| numbers(json, &format!("{path}/{key}"));
    match json {
        Json::Number(_) => vec![path.into()],
        Json::Array(all) => (0..).map(|at: u32| at.to_string()).zip(all).flat_map(within).collect(),
        Json::Object(all) => all.keys().cloned().zip(all.values()).flat_map(within).collect(),
        _ => vec![],
    }
}

#[test]
fn a_doctored_state_is_refused_or_plays_on() {
    let mut bout = Bout::new("", "");
    bout.frame(&[TECH], &[]);
    let sound = serde_json::to_value(&bout.state).unwrap();
    for pointer in numbers(&sound, "") {
        for number in [Value::MIN, -1, 0, 1, 255, Value::MAX] {
            let mut json = sound.clone();
            *json.pointer_mut(&pointer).unwrap() = number.into();
            let Ok(mut state) = serde_json::from_value::<State>(json) else { continue };
            if state != bout.state && bout.lane.accepts(&state) {
                assert!(!pointer.contains("senses") && (0..=255).contains(&number), "{pointer}");
                let mut chaos = Chaos::new(1);
                while bout.lane.step(&mut state, &mut chaos).is_none() {}
                assert!(bout.lane.accepts(&state));
            }
        }
    }
}

#[test]
fn a_state_of_another_pairing_is_refused() {
    let state = Bout::new("", "").state;
    for other in ["body.size = 60", "body.life = 6000", "body.techs = []"] {
        assert!(!lane(other, "").unwrap().accepts(&state));
    }
}
