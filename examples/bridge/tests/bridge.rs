//! The game is the same in both languages.

use bridge::{Bridge, in_python, in_rust};
use duelist::{Batch, game};

#[test]
fn the_saved_schema_is_the_one_that_the_rust_game_declares() {
    let saved = include_str!("../bridge.schema").replace("\r\n", "\n");
    assert_eq!(game::schema::<Bridge>(20).to_string(), saved);
}

#[test]
fn both_games_give_the_same_report_on_any_number_of_threads() {
    let batch = Batch::new(34).seed(7);
    let in_rust = in_rust(100).unwrap().sim(&batch.threads(1)).unwrap();
    let in_python = in_python(100).unwrap().sim(&batch.threads(3)).unwrap();
    assert_eq!(in_rust, in_python);
    // Both sides win some, so the reports have something to agree on.
    assert!((1..34).contains(&in_rust.fighters[0].wins));
}

#[test]
fn both_games_tell_the_same_story_with_another_setting() {
    let in_rust = in_rust(30).unwrap().run(3).unwrap();
    assert_eq!(in_rust, in_python(30).unwrap().run(3).unwrap());
    assert_ne!(in_rust.hash, in_python(100).unwrap().run(3).unwrap().hash);
}
