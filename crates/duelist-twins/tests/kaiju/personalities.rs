//! The bundled personality table, against the thirty published observations.

use duelist::{Batch, Lineup, schema::Value, sim::FighterReport};
use duelist_twins::Personality;

/// What is measured; who does it most, at how many times the mean; and who does it least, at the
/// mean divided by what.
type Observation = (Measure, &'static str, f64, &'static str, f64);
type Measure = fn(&Personality) -> Value;

const CHANCES: [Observation; 13] = [
    (|p| p.closer_range_pct + p.farther_range_pct, "Selfish", 2.0, "Lazy", 7.0),
    (|p| p.prev_tech_pct + p.next_tech_pct, "Selfish", 4.0, "Easygoing Lazy", 3.5),
    (|p| p.forward_pct, "Fiery Lively Nervous", 2.0, "Lazy", 7.5),
    (|p| p.backward_pct, "Calm Lively Nervous Timid", 2.0, "Lazy", 7.5),
    (|p| p.knockback_pct, "Hot-Cold", 1.5, "Fiery", 4.5),
    (|p| p.melee_low_pct, "Hot-Cold Nervous Stubborn", 2.6, "Cautious", 19.0),
    (|p| p.close_low_pct, "Nervous", 2.8, "Cautious", 17.6),
    (|p| p.mid_low_pct, "Nervous", 3.4, "Cautious", 14.5),
    (|p| p.long_low_pct, "Nervous", 3.3, "Cautious", 14.9),
    (|p| p.melee_high_pct, "Rowdy", 2.3, "Calm Carefree Lazy Rivalrous", 5.1),
    (
        |p| p.close_high_pct,
        "Naughty Rowdy",
        2.5,
        "Calm Carefree Lazy Rivalrous Stubborn Whimsical",
        4.8,
    ),
    (|p| p.mid_high_pct, "Carefree", 3.0, "Sociable", 5.0),
    (|p| p.long_high_pct, "Calm", 3.1, "Sociable", 4.7),
];

/// Deciding anew least often is walking longest, so these are the published rows turned round.
const WALK_LENGTHS: [Observation; 2] = [
    (|p| p.forward_min_frames + p.forward_max_frames, "Stubborn", 1.3, "Whimsical", 1.2),
    (|p| p.backward_min_frames + p.backward_max_frames, "Timid", 1.1, "Whimsical", 1.1),
];

fn kaiju(personality: &str) -> Lineup {
    Lineup::new("kaiju").set("personality", personality)
}

/// Each personality as the loaded brain has it. No observation covers Brave, a placeholder.
fn table() -> Vec<(String, Personality)> {
    let duel = Lineup::new("kaiju").load().unwrap();
    let mut parameters = duel.brains()[0].parameters().iter();
    let names = &parameters.find(|parameter| parameter.name == "personality").unwrap().choices;
    let row = |name: &str| Personality::of(&kaiju(name).load().unwrap().brains()[0]);
    names.iter().filter(|name| *name != "Brave").map(|name| (name.clone(), row(name))).collect()
}

#[test]
fn the_table_meets_all_thirty_observations() {
    let table = table();
    assert_eq!(table.len(), 17);
    for (measure, most, times, least, divisor) in CHANCES.into_iter().chain(WALK_LENGTHS) {
        let values = || table.iter().map(|(_, row)| measure(row));
        let holders = |value| {
            let rows = table.iter().filter(|(_, row)| measure(row) == value);
            rows.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" ")
        };
        let (high, low) = (values().max().unwrap(), values().min().unwrap());
        assert_eq!([holders(high), holders(low)], [most, least]);

        let mean = f64::from(values().sum::<Value>()) / table.len() as f64;
        let (above, below) = (f64::from(high) / mean, mean / f64::from(low));
        assert!((above - times).abs() <= 0.05, "{most}: x{above}, not x{times}");
        assert!((below - divisor).abs() <= 0.05, "{least}: /{below}, not /{divisor}");
    }
}

fn played(personality: &str) -> FighterReport {
    kaiju(personality).load().unwrap().sim(&Batch::new(1000)).unwrap().fighters.remove(0)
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
