//! The studio on a game's own process, and on the replay of a fight in one.

use std::fs;

use serde_json::json;

use super::tab::Studio;
use crate::world_command::{game, games_that_ended, pit};

#[test]
fn a_games_fight_is_edited_saved_and_shown_again_with_no_game() {
    let shell = pit();
    let studio = Studio::start(&shell, &format!("bat.brain --set nerve=0 {}", game("none")));
    let mut tab = studio.tab();
    assert_eq!(tab.timeline["result"]["winner"], "opponent");
    assert_eq!(tab.cast["has_winner"], true);
    assert_eq!(tab.cast["has_tournament"], false);
    tab.seek(2);
    tab.ask(json!({ "type": "set", "key": "nerve", "value": "100000" }), "timeline");
    let result = tab.timeline["result"].clone();
    assert_eq!(result["winner"], "bat");
    assert_eq!(tab.replayed(&shell)["inputs"][0]["frame"], 3);
    drop(studio);
    assert!(games_that_ended(&shell) >= 1);

    fs::remove_file(shell.path("pit.py")).unwrap();
    let studio = Studio::start(&shell, "saved.replay");
    let mut tab = studio.tab();
    assert_eq!(tab.timeline["result"], result);
    assert_eq!(tab.cast["recorded"], true);
    let why = tab.ask(json!({ "type": "why", "seat": 0, "frame": 4 }), "why");
    assert!(why.to_string().contains("bat began bite"), "{why}");
}

#[test]
fn a_game_that_crashes_is_shown_up_to_then_with_its_last_words() {
    let shell = pit();
    let studio = Studio::start(&shell, &format!("bat.brain {}", game("crash")));
    let tab = studio.tab_allowing_errors();
    assert!(tab.timeline["failure"].as_str().unwrap().contains("out of cheese"));
    assert!(!tab.spans(0, "moves").is_empty());
}
