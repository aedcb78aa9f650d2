//! Periodic follows the fifth slash, which is the designer's one number, and draws evenly.

use std::collections::BTreeMap;

use duelist::{Duel, Lineup, Story, world::Kind};

use crate::knight::{DUELS, against};

const BEHAVIOURS: [&str; 3] = ["charged_slash", "combo_slash", "recover_stamina"];

/// What the knight did in some fights, by their logs alone.
#[derive(Default)]
struct Tally {
    /// How many entries into Periodic came after each number of normal slashes.
    entries_by_slashes: BTreeMap<u32, u32>,
    /// The uses of each move in Periodic.
    behaviours: BTreeMap<String, u32>,
    /// The rests that it could not help, by the state that it was in.
    breaths: BTreeMap<String, u32>,
    moves: u32,
}

impl Tally {
    fn of(duel: &Duel, fights: u64) -> Tally {
        let mut tally = Tally::default();
        for seed in 0..fights {
            tally.add(&duel.run(seed).unwrap());
        }
        tally
    }

    fn add(&mut self, story: &Story) {
        let mut state = "Idle";
        let mut slashes = 0;
        for event in story.events.iter().filter(|event| event.fighter == "knight") {
            match (event.kind, event.name.as_str()) {
                (Kind::State, entered) => {
                    state = entered;
                    if entered == "Periodic" {
                        *self.entries_by_slashes.entry(slashes).or_default() += 1;
                    }
                    if entered == "Periodic" || entered == "Idle" {
                        slashes = 0;
                    }
                }
                (Kind::Move, name) => {
                    self.moves += 1;
                    slashes += u32::from(name == "normal_slash");
                    if state == "Periodic" {
                        *self.behaviours.entry(name.into()).or_default() += 1;
                    }
                }
                (Kind::Act, "CatchBreath") => *self.breaths.entry(state.into()).or_default() += 1,
                _ => {}
            }
        }
    }

    fn slashes_before_periodic(&self) -> Vec<u32> {
        self.entries_by_slashes.keys().copied().collect()
    }
}

#[track_caller]
fn assert_keeps_to_the_design(player: &str, tally: &Tally) {
    let uses: u32 = tally.behaviours.values().sum();
    let breaths: u32 = tally.breaths.values().sum();
    println!("{player}: {:?}, {breaths} breaths in {} moves", tally.behaviours, tally.moves);

    assert_eq!(tally.slashes_before_periodic(), [5], "{player}");
    assert!(tally.behaviours.keys().eq(BEHAVIOURS), "{player}: {:?}", tally.behaviours);
    assert!(uses >= 2000, "{player}: {uses} uses are too few to tell a third from 30%");
    for (name, &count) in &tally.behaviours {
        let share = f64::from(count) / f64::from(uses);
        assert!((0.30..=0.37).contains(&share), "{player}: {name} has {share} of {uses}");
    }
    assert!(breaths * 100 <= tally.moves, "{player}: {breaths} of {} moves", tally.moves);
}

#[test]
fn periodic_follows_the_fifth_slash_and_draws_evenly() {
    let duel = Lineup::new("knight").load().unwrap();
    assert_keeps_to_the_design("the default rival", &Tally::of(&duel, DUELS));
}

#[test]
fn it_does_so_against_every_other_player() {
    // The shorter the fights, the more of them it takes to see Periodic often enough.
    for (player, fights) in [
        ("masher", 2200),
        ("hugger", 2200),
        ("poke", 4000),
        ("hit_and_run", 2200),
        ("roller", 1400),
        ("reader", 250),
        ("runner", 1900),
    ] {
        assert_keeps_to_the_design(player, &Tally::of(&against(player), fights));
    }
}

/// A guard that never drops would keep the knight in Break, where no slash counts.
#[test]
fn it_does_so_against_the_turtle_if_it_slashes_on() {
    let lineup = Lineup::new("knight").rival("turtle").set("break_chance", "0%");
    let duel = lineup.set_rival("health", "500").load().unwrap();
    assert_keeps_to_the_design("turtle", &Tally::of(&duel, 300));
}

#[test]
fn a_knight_that_cannot_pay_rests_where_it_is_and_the_count_stands() {
    let weary = Lineup::new("knight").rival("poke").set("stamina", "7");
    let tally = Tally::of(&weary.load().unwrap(), 100);
    assert!(tally.breaths.keys().eq(["Attack", "Break", "Periodic"]), "{:?}", tally.breaths);
    assert_eq!(tally.slashes_before_periodic(), [5]);
}

#[test]
fn the_number_of_slashes_is_a_parameter() {
    let hurried = Lineup::new("knight").set("slashes_per_cycle", "2");
    assert_eq!(Tally::of(&hurried.load().unwrap(), 20).slashes_before_periodic(), [2]);
}
