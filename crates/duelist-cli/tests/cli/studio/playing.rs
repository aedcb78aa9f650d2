//! A person's fight is one that the command line plays again.

use serde_json::{Value, json};

use super::tab::{Studio, Tab};
use crate::shell::Shell;

/// Holds `forward` and keeps pressing a move, until the person's fighter begins one.
fn close_in(tab: &mut Tab, seat: usize) -> Value {
    loop {
        let moment = tab.next("moment");
        if !moment["scene"]["figures"][seat]["move"].is_null() {
            return moment;
        }
        tab.send(json!({ "type": "buttons", "held": ["forward"], "pressed": ["move0"] }));
    }
}

#[test]
fn taking_over_keeps_the_past_and_saves_as_a_replay() {
    for (fighter, seat) in [("knight turtle", 1), ("kaiju", 0)] {
        let shell = Shell::new();
        let studio = Studio::start(&shell, fighter);
        let mut tab = studio.tab();
        // In the lane, nobody has a turn during a move.
        let is_still = |moment: Value| {
            [0, 1].iter().all(|it| moment["scene"]["figures"][it]["move"].is_null())
        };
        let from = (5..).find(|&frame| is_still(tab.seek(frame))).unwrap();
        let past = tab.seek(from);
        tab.ask(json!({ "type": "play", "seat": seat, "frame": from }), "playing");
        let began = close_in(&mut tab, seat)["frame"].clone();
        assert_eq!(tab.ask(json!({ "type": "stop" }), "playing")["seat"], Value::Null);

        assert_eq!(tab.seek(from), past);
        assert_eq!(tab.spans(seat as u64, "person")[0]["from"], from + 1);
        let why = tab.ask(json!({ "type": "why", "seat": seat, "frame": began }), "why");
        assert!(why["summary"].as_str().unwrap().starts_with("a person"), "{why}");
        let inputs = tab.replayed(&shell)["inputs"].as_array().unwrap().clone();
        assert_eq!((&inputs[0]["kind"], &inputs[0]["frame"]), (&json!("orders"), &json!(from + 1)));
        assert_eq!(inputs.last().unwrap()["kind"], "release");
    }
}

#[test]
fn a_fight_that_a_person_loses_ends_the_play() {
    let shell = Shell::new();
    let studio =
        Studio::start(&shell, "knight turtle --set-rival health=1 --set post=1m --set entry=1m");
    let mut tab = studio.tab();
    tab.ask(json!({ "type": "play", "seat": 1, "frame": 0 }), "playing");
    assert_eq!(tab.next("playing")["seat"], Value::Null);
    assert_eq!(tab.replayed(&shell)["winner"], "knight");
}
