use duelist_core::{Frames, Kind};
use duelist_lab::{Definitions, Replay, ReplayError};

use crate::race::race;

fn saved() -> Replay {
    Replay::new(Definitions::default(), race(2, [50, 50], 0).run(3).unwrap())
}

#[test]
fn a_story_tells_a_new_state_before_the_acts_done_in_it() {
    let story = race(1, [100, 0], 0).run(1).unwrap();
    let told: Vec<_> =
        story.events.iter().map(|e| (e.fighter.as_str(), e.kind, e.name.as_str())).collect();
    let expected = [
        ("hare", Kind::State, "running"),
        ("hare", Kind::Act, "running"),
        ("hare", Kind::Move, "step"),
        ("hare", Kind::Hit, "step"),
        ("tortoise", Kind::State, "resting"),
    ];
    assert_eq!(told, expected);
    assert_eq!((story.winner.as_deref(), story.frames), (Some("hare"), Frames(1)));
}

#[test]
fn one_fighters_rolls_do_not_disturb_anothers() {
    let steps = |paces| {
        let events = race(1000, paces, 0).run(5).unwrap().events.into_iter();
        let hare = events.filter(|event| event.fighter == "hare" && event.kind == Kind::Move);
        hare.map(|event| event.frame).take(50).collect::<Vec<_>>()
    };
    assert_eq!(steps([50, 10]), steps([50, 90]));
}

#[test]
fn a_replay_reads_back_whole() {
    assert_eq!(Replay::from_json(&saved().to_json()), Ok(saved()));
}

#[test]
fn a_replay_that_is_cut_anywhere_says_so() {
    let text = saved().to_json();
    for end in 0..text.trim_end().len() {
        let offset = text[..end].trim_end().len();
        assert_eq!(Replay::from_json(&text[..end]), Err(ReplayError::Truncated { offset }));
    }
}

#[test]
fn other_files_and_later_formats_are_told_apart_from_damage() {
    let text = saved().to_json();
    assert_eq!(Replay::from_json("world ring"), Err(ReplayError::NotAReplay));
    assert_eq!(Replay::from_json(r#"{"fights": 3}"#), Err(ReplayError::NotAReplay));
    let later = r#"{"format": "duelist-replay", "version": 3, "story": 7}"#;
    assert_eq!(Replay::from_json(later), Err(ReplayError::TooNew(3)));

    let damaged = text.replace(r#""seed": 3"#, r#""seed": "x""#);
    let Err(ReplayError::Damaged { offset, .. }) = Replay::from_json(&damaged) else { panic!() };
    assert!(damaged[..=offset].ends_with(r#""seed": "x""#));
}

#[test]
fn two_stories_part_ways_at_their_first_different_event() {
    let story = race(9, [100, 0], 0).run(1).unwrap();
    assert_eq!(story.divergence(&story), None);
    let shorter = race(4, [100, 0], 0).run(1).unwrap();
    let parted = story.divergence(&shorter).unwrap();
    assert_eq!(
        (parted.frame, parted.saved.unwrap().kind, parted.played),
        (Frames(4), Kind::Act, None)
    );
}
