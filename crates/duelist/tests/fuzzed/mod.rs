//! The fuzzers' seeds, and the smallest input of each fault that they have found. A file that ends in
//! `.ok` must be accepted, and any other refused.

mod targets;

use std::{fs, path::Path};

fn replay_all(name: &str, target: fn(&str) -> bool) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzzed").join(name);
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let is_sound = path.extension().is_some_and(|extension| extension == "ok");
        assert_eq!(target(&fs::read_to_string(&path).unwrap()), is_sound, "{}", path.display());
    }
}

#[test]
fn brains() {
    replay_all("brain", targets::brain);
}

#[test]
fn rules() {
    replay_all("rule", targets::rule);
}

#[test]
fn replays() {
    replay_all("replay", targets::replay);
}

#[test]
fn snapshots() {
    replay_all("snapshot", targets::snapshot);
}

#[test]
fn schemas() {
    replay_all("schema", targets::schema);
}
