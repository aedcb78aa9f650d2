//! When events come, and what they carry.

use std::collections::BTreeSet;

use duelist_core::Kind;

use crate::play::{frames_of, play};

fn heard(scenario: &str) -> Vec<String> {
    let events = play("plan { queue wait }", scenario).run(1).unwrap().events.into_iter();
    let names = events.filter(|event| event.kind == Kind::Event).map(|event| event.name);
    Vec::from_iter(BTreeSet::from_iter(names))
}

#[test]
fn no_event_comes_unless_the_table_says() {
    assert!(heard("").is_empty());
    assert_eq!(heard("events.quake.every = '1s'"), ["quake"]);
}

#[test]
fn an_event_comes_after_each_interval_and_is_handled_on_that_frame() {
    let scenario = "length = '7s'\nevents.quake.every = '2s'";
    let story = play("on quake { do shout }", scenario).run(1).unwrap();
    assert_eq!(frames_of(&story, "quake"), [20, 40, 60]);
    assert_eq!(frames_of(&story, "shout"), [20, 40, 60]);
}

#[test]
fn intervals_keep_to_their_range() {
    let story = play("on quake { do shout }", "events.quake.every = '3f..5f'").run(1).unwrap();
    let frames = frames_of(&story, "quake");
    let gaps = BTreeSet::from_iter(frames.windows(2).map(|pair| pair[1] - pair[0]));
    assert_eq!(gaps, BTreeSet::from([3, 4, 5]));
}

#[test]
fn an_event_carries_a_value_from_its_range() {
    assert_eq!(heard("events.hurt = { every = '1s', value = 7 }"), ["hurt(7)"]);
    assert_eq!(
        heard("events.hurt = { every = '1s', value = '2..4' }"),
        ["hurt(2)", "hurt(3)", "hurt(4)"]
    );
    assert_eq!(heard("events.lit = { every = '1s', value = 'day' }"), ["lit(day)"]);
    assert_eq!(heard("events.lit.every = '1s'"), ["lit(dark)", "lit(day)", "lit(dusk)"]);
}
