//! The knight blocks the player's slashes, and breaks the player's guard.

use duelist::{Duel, Lineup, fight::Happening, world::Kind};

use crate::knight::DUELS;

/// How many of the player's slashes ended in this way, in the fight with this seed.
fn slashes(duel: &Duel, seed: u64, ending: Kind) -> usize {
    let story = duel.run(seed).unwrap();
    story.events.iter().filter(|event| event.name == "slash" && event.kind == ending).count()
}

#[test]
fn it_blocks_in_the_default_fight() {
    let duel = Lineup::new("knight").load().unwrap();
    assert!(slashes(&duel, 1, Kind::Blocked) >= 1);
}

#[test]
fn it_blocks_a_fifth_of_the_slashes_that_are_begun() {
    let duel = Lineup::new("knight").load().unwrap();
    let total = |kind| (0..DUELS).map(|seed| slashes(&duel, seed, kind)).sum::<usize>();
    let begun = total(Kind::Move);
    let blocked = total(Kind::Blocked);
    println!("it blocked {blocked} of {begun}");
    assert!(begun > 0 && blocked * 5 >= begun, "it blocked {blocked} of {begun}");
}

/// With this much health, no blow is cut short by a knock-out.
fn against_a_lasting_turtle(break_chance: &str) -> Duel {
    let lineup = Lineup::new("knight").rival("turtle").set("break_chance", break_chance);
    lineup.set_rival("health", "100000").load().unwrap()
}

#[test]
fn a_heavy_slash_breaks_a_guard_for_its_full_damage() {
    let story = against_a_lasting_turtle("100%").run(1).unwrap();
    let is_heavy = |event: &&Happening| event.name == "heavy_slash";
    let log: Vec<_> = story.events.iter().filter(is_heavy).map(|it| (it.kind, it.amount)).collect();
    let one_use = [
        (Kind::Move, None),
        (Kind::GuardBreak, None),
        (Kind::Hit, Some(22)),
        (Kind::Stagger, None),
    ];
    assert!(log.len() >= 10 * one_use.len());
    assert!(log.chunks(one_use.len()).all(|entries| one_use.starts_with(entries)), "{log:?}");
}

#[test]
fn a_charged_slash_passes_a_guard_without_breaking_it() {
    let duel = against_a_lasting_turtle("0%");
    let events = (0..10).flat_map(|seed| duel.run(seed).unwrap().events);
    let charged: Vec<_> =
        events.filter(|it| it.name == "charged_slash").map(|it| it.kind).collect();
    assert!(charged.contains(&Kind::Hit));
    assert!(!charged.contains(&Kind::GuardBreak) && !charged.contains(&Kind::Blocked));
}
