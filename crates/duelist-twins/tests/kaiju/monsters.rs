//! The default monster shows the whole procedure, and the named ones have their documented bodies.

use duelist::{
    Batch, Duel, Frames, Lineup, Seat,
    fight::Observer,
    schema::{MILLI, Value},
    world::{Entry, Kind, Orders, View},
};
use duelist_worlds::lane::{Range, sense};

fn load(name: &str) -> Duel {
    Lineup::new(name).rival("kaiju").load().unwrap()
}

fn personality(duel: &Duel) -> &str {
    let mut parameters = duel.brains()[0].parameters().iter();
    &parameters.find(|parameter| parameter.name == "personality").unwrap().value
}

/// What the first fighter senses as a fight opens, and the life that it heals in it.
#[derive(Default)]
struct Watcher {
    opening: Vec<Value>,
    healed: Value,
}

impl Observer for Watcher {
    fn entry(&mut self, _: Frames, entry: Entry) {
        if entry.seat == Seat(0) && entry.kind == Kind::Heal {
            self.healed += entry.amount;
        }
    }

    fn turn(&mut self, _: Frames, seat: Seat, view: &View<'_>, _: &Orders) {
        if seat == Seat(0) && self.opening.is_empty() {
            self.opening = view.senses.into();
        }
    }
}

fn watch(duel: &Duel, seed: u64) -> Watcher {
    let mut watcher = Watcher::default();
    duel.fight(seed).finish(&mut watcher).unwrap();
    watcher
}

#[test]
fn the_default_monster_has_a_choice_of_techs_a_heal_and_an_empty_range() {
    let duel = load("kaiju");
    let senses = watch(&duel, 1).opening;
    assert_eq!(Range::ALL.map(|range| senses[sense::techs(range)]), [2, 2, 0, 1]);
    assert_eq!(senses[sense::heals(Range::Close, 1)], 1);
    assert!((0..20).any(|seed| watch(&duel, seed).healed > 0));
    assert_eq!(personality(&duel), "Selfish");
}

#[test]
fn default_fights_reach_the_whole_procedure_and_most_end_in_a_knock_out() {
    let (report, coverage) = load("kaiju").sim_with_coverage(&Batch::new(1000)).unwrap();
    // A loyal monster is never confused, and no monster seeks a range where it has no tech.
    let unreached = Vec::from_iter(coverage.unreached.iter().map(|gap| gap.text.as_str()));
    assert_eq!(
        unreached,
        ["if due { choose_walk } else { reselect }", "1 if techs(mid) > 0: seek(mid)"]
    );
    assert!(coverage.moves_never.is_empty(), "{:?}", coverage.moves_never);
    assert!(report.timeouts < report.fights / 4, "{} ran out of time", report.timeouts);
}

#[test]
fn each_named_monster_has_its_documented_body_and_says_that_the_rest_is_assumed() {
    // The size, and the speeds forward and back in tenths. 3.0 is the default monster's.
    for (name, size, speeds) in [
        ("gomora", 50, [22, 22]),
        ("suezo", 60, [30, 30]),
        ("reicubas", 65, [30, 30]),
        ("thunder_killer", 65, [30, 30]),
        ("ultraman", 50, [52, 20]),
    ] {
        let duel = load(name);
        let senses = watch(&duel, 1).opening;
        assert_eq!(senses[sense::GAP], (390 - size - 50) * MILLI, "{name}");
        let sensed = [sense::WALK_SPEED, sense::BACK_SPEED].map(|at| senses[at]);
        assert_eq!(sensed, speeds.map(|tenths| tenths * MILLI / 10), "{name}");

        let profile = duel.profile(Seat(0));
        for text in [&profile.about, profile.caveat.as_ref().unwrap()] {
            assert!(text.contains("documented") && text.contains("assumed"), "{text}");
        }
    }
}

#[test]
fn the_ultraman_is_brave_and_says_that_it_is_a_placeholder() {
    let duel = load("ultraman");
    assert_eq!(personality(&duel), "Brave");
    let caveat = &duel.provisos().caveats[0];
    assert!(caveat.contains("placeholder") && caveat.contains("unpublished"));
}
