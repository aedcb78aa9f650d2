//! Personalities show in fights as their rows of the table say.

use duelist::{Batch, Lineup, sim::FighterReport};

fn played(personality: &str) -> FighterReport {
    // A tech at every range, so that each attack chance has something to launch.
    let techs = "claw,tail_whip,charge,breath";
    let lineup = Lineup::new("kaiju").set("personality", personality).set("techs", techs);
    lineup.load().unwrap().sim(&Batch::new(1000)).unwrap().fighters.remove(0)
}

fn time_share(report: &FighterReport, state: &str) -> f64 {
    report.states[state] as f64 / report.states.values().sum::<u64>() as f64
}

#[test]
fn personalities_show_in_how_they_walk() {
    let [nervous, lazy, fiery, timid] = ["Nervous", "Lazy", "Fiery", "Timid"].map(played);
    for direction in ["forward", "backward"] {
        assert!(time_share(&nervous, direction) > time_share(&lazy, direction));
    }
    assert!(time_share(&fiery, "forward") > 2.0 * time_share(&fiery, "backward"));
    assert!(time_share(&timid, "backward") > 2.0 * time_share(&timid, "forward"));
}

#[test]
fn personalities_show_in_how_they_attack() {
    let [calm, carefree, sociable] = ["Calm", "Carefree", "Sociable"].map(played);
    assert!(calm.moves["breath"] > 2 * sociable.moves["breath"], "the long tech");
    assert!(carefree.moves["charge"] > sociable.moves["charge"], "the mid tech");
}
