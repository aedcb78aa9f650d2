//! The bundled personality table and its page, against the thirty published observations.

use std::fs;

use Measure::{Chance, WalkLength};
use duelist::{Lineup, schema::Value};
use duelist_twins::Personality;

/// Two observations. Each has its holders and its published ratio.
struct Tendency {
    name: &'static str,
    measure: Measure,
    /// The ratio is the holders' value over the mean.
    most: (&'static str, f64),
    /// The ratio is the mean over the holders' value.
    least: (&'static str, f64),
}

enum Measure {
    Chance(fn(&Personality) -> Value),
    /// Whoever has the shortest walks decides anew most often.
    WalkLength(fn(&Personality) -> Value),
}

const TENDENCIES: [Tendency; 15] = [
    Tendency {
        name: "Moves the cursor",
        measure: Chance(|row| row.closer_range_pct + row.farther_range_pct),
        most: ("Selfish", 2.0),
        least: ("Lazy", 7.0),
    },
    Tendency {
        name: "Changes selected tech",
        measure: Chance(|row| row.prev_tech_pct + row.next_tech_pct),
        most: ("Selfish", 4.0),
        least: ("Easygoing, Lazy", 3.5),
    },
    Tendency {
        name: "Walks forward",
        measure: Chance(|row| row.forward_pct),
        most: ("Fiery, Lively, Nervous", 2.0),
        least: ("Lazy", 7.5),
    },
    Tendency {
        name: "Walks backward",
        measure: Chance(|row| row.backward_pct),
        most: ("Calm, Lively, Nervous, Timid", 2.0),
        least: ("Lazy", 7.5),
    },
    Tendency {
        name: "Decides anew, walking forward",
        measure: WalkLength(|row| row.forward_min_frames + row.forward_max_frames),
        most: ("Whimsical", 1.2),
        least: ("Stubborn", 1.3),
    },
    Tendency {
        name: "Decides anew, walking backward",
        measure: WalkLength(|row| row.backward_min_frames + row.backward_max_frames),
        most: ("Whimsical", 1.1),
        least: ("Timid", 1.1),
    },
    Tendency {
        name: "Knocks back",
        measure: Chance(|row| row.knockback_pct),
        most: ("Hot-Cold", 1.5),
        least: ("Fiery", 4.5),
    },
    Tendency {
        name: "Attacks at melee, guts < 50",
        measure: Chance(|row| row.melee_low_pct),
        most: ("Hot-Cold, Nervous, Stubborn", 2.6),
        least: ("Cautious", 19.0),
    },
    Tendency {
        name: "Attacks at close, guts < 50",
        measure: Chance(|row| row.close_low_pct),
        most: ("Nervous", 2.8),
        least: ("Cautious", 17.6),
    },
    Tendency {
        name: "Attacks at mid, guts < 50",
        measure: Chance(|row| row.mid_low_pct),
        most: ("Nervous", 3.4),
        least: ("Cautious", 14.5),
    },
    Tendency {
        name: "Attacks at long, guts < 50",
        measure: Chance(|row| row.long_low_pct),
        most: ("Nervous", 3.3),
        least: ("Cautious", 14.9),
    },
    Tendency {
        name: "Attacks at melee, guts >= 50",
        measure: Chance(|row| row.melee_high_pct),
        most: ("Rowdy", 2.3),
        least: ("Calm, Carefree, Lazy, Rivalrous", 5.1),
    },
    Tendency {
        name: "Attacks at close, guts >= 50",
        measure: Chance(|row| row.close_high_pct),
        most: ("Naughty, Rowdy", 2.5),
        least: ("Calm, Carefree, Lazy, Rivalrous, Stubborn, Whimsical", 4.8),
    },
    Tendency {
        name: "Attacks at mid, guts >= 50",
        measure: Chance(|row| row.mid_high_pct),
        most: ("Carefree", 3.0),
        least: ("Sociable", 5.0),
    },
    Tendency {
        name: "Attacks at long, guts >= 50",
        measure: Chance(|row| row.long_high_pct),
        most: ("Calm", 3.1),
        least: ("Sociable", 4.7),
    },
];

type Table = Vec<(String, Personality)>;

/// Each personality as the loaded brain has it. No observation covers Brave, a placeholder.
fn table() -> Table {
    let duel = Lineup::new("kaiju").load().unwrap();
    let mut parameters = duel.brains()[0].parameters().iter();
    let names = &parameters.find(|parameter| parameter.name == "personality").unwrap().choices;
    let row = |name: &str| {
        let duel = Lineup::new("kaiju").set("personality", name).load().unwrap();
        Personality::of(&duel.brains()[0])
    };
    names.iter().filter(|name| *name != "Brave").map(|name| (name.clone(), row(name))).collect()
}

/// The holders and the ratio that the table gives, for the most and then for the least.
fn extremes(table: &Table, measure: &Measure) -> [(String, f64); 2] {
    let (Chance(value_of) | WalkLength(value_of)) = measure;
    let values = || table.iter().map(|(_, row)| value_of(row));
    let holders = |value| {
        let rows = table.iter().filter(|(_, row)| value_of(row) == value);
        rows.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
    };
    let mean = f64::from(values().sum::<Value>()) / table.len() as f64;
    let high = values().max().unwrap();
    let low = values().min().unwrap();
    let highest = (holders(high), f64::from(high) / mean);
    let lowest = (holders(low), mean / f64::from(low));
    match measure {
        Chance(_) => [highest, lowest],
        WalkLength(_) => [lowest, highest],
    }
}

#[test]
fn the_table_meets_all_thirty_observations() {
    let table = table();
    assert_eq!(table.len(), 17);
    for Tendency { name, measure, most, least } in TENDENCIES {
        for (ours, observed) in extremes(&table, &measure).into_iter().zip([most, least]) {
            assert_eq!(ours.0, observed.0, "{name}");
            assert!((ours.1 - observed.1).abs() <= 0.05, "{name}: {ours:?}, not {observed:?}");
        }
    }
}

#[test]
fn the_page_sets_the_observations_beside_the_figures_of_the_table() {
    let table = table();
    let mut expected = Vec::new();
    for Tendency { name, measure, most, least } in TENDENCIES {
        let [our_most, our_least] = extremes(&table, &measure);
        let cells = |sign, (observed, published), (holders, ratio)| {
            format!("{observed} | {sign}{published} | {holders} | {sign}{ratio:.2} |")
        };
        expected.push(format!("| {name} | most | {}", cells('×', most, our_most)));
        expected.push(format!("| | least | {}", cells('÷', least, our_least)));
    }
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/kaiju.md"));
    let page = page.unwrap();
    let written =
        page.lines().filter(|line| line.contains("| most |") || line.contains("| least |"));
    assert_eq!(Vec::from_iter(written), expected);
}
