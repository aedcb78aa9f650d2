use std::{sync::mpsc, thread, time::Duration};

use crate::{bat, knight};

/// An example that never hears from its agent would run for ever.
fn finish<T: Send + 'static>(example: fn() -> T) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(example()).ok());
    receiver.recv_timeout(Duration::from_secs(300)).expect("the example should end")
}

#[test]
fn the_manual_shows_the_bat_and_it_bites() {
    let manual = include_str!("../../../../docs/bevy.md");
    let (_, program) = include_str!("../../examples/bat.rs").split_once("\n\n").unwrap();
    assert!(manual.contains(&format!("```rust\n{}```", program.replace("pub(crate) ", ""))));
    assert!(manual.contains(&format!("\n{}```", include_str!("../../assets/bat.brain"))));
    finish(bat::main); // only a bite ends it
}

/// The expectations are the table of states in docs/knight.md.
#[test]
fn the_bundled_knight_keeps_to_its_design_in_another_game() {
    let story = finish(knight::fight);
    let slash = "  NormalSlash";
    let opening = ["Idle", "Adjust", "Attack", slash, slash, slash, slash, slash, "Periodic"];
    assert_eq!(story[..opening.len()], opening);
    let at = |state| story.iter().position(|line| line == state).expect(state);
    assert!(at("Periodic") < at("Break") && at("Break") < at("Defend"));
    assert!(["  HeavySlash", "  ComboSlash"].contains(&story[at("Break") + 1].as_str()));
    assert_eq!(story.last().unwrap(), "Idle");
}
