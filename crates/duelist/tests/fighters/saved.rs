//! Files of each format and version, as its first release saved them. They must always open.

use duelist::{Duel, Frames, Lineup, Story, replay::open_replay};

use crate::fighters::folder::load;

fn path(name: &str) -> String {
    format!("{}/tests/saved/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn replay(name: &str) -> (Duel, Story) {
    let replay = open_replay(path(name).as_ref()).unwrap();
    (Duel::from_definitions(&replay.definitions).unwrap(), replay.story)
}

#[test]
fn replays_open_and_play_the_same() {
    for name in ["ring-v1.replay", "lane-v1.replay", "process-v2.replay"] {
        let (duel, story) = replay(name);
        assert_eq!(story.divergence(&duel.run(story.seed).unwrap()), None, "{name}");
    }
}

#[test]
fn snapshots_carry_their_fights_on_to_the_saved_end() {
    for world in ["ring", "lane"] {
        let (duel, story) = replay(&format!("{world}-v1.replay"));
        let text = std::fs::read_to_string(path(&format!("{world}-v1.snapshot.json"))).unwrap();
        let (mut fight, forgotten) = duel.resume(&serde_json::from_str(&text).unwrap()).unwrap();
        assert!(forgotten.is_empty() && fight.frame() > Frames(0));
        assert_eq!(fight.finish(&mut ()).unwrap().hash, story.hash, "{world}");
    }
}

#[test]
fn a_fighter_file_fights_as_it_did() {
    let (_, story) = replay("ring-v1.replay");
    assert_eq!(load(Lineup::new(&path("v1/v1.toml"))).run(story.seed).unwrap(), story);
}

#[test]
fn a_scripts_replay_finds_it_by_its_hash_and_plays_the_same() {
    let replay = open_replay(path("lua-v1.replay").as_ref()).unwrap();
    let duel = Duel::from_definitions_in(&replay.definitions, &[path("v1").as_ref()]).unwrap();
    assert_eq!(replay.story.divergence(&duel.run(replay.story.seed).unwrap()), None);
    assert_eq!(replay.story.errors.len(), 1);
}
