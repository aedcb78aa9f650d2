//! The bundled fighters against their own rules, and the leak in Artorias's long combo.

use duelist::{Batch, Lineup, bundled_names};

use crate::verify::gym::report;

const COMBO: &str = "never 3030 within 40s of 3030";

#[test]
fn every_bundled_rule_holds() {
    let mut tested = 0;
    for name in bundled_names() {
        let duel = Lineup::new(name).load().unwrap();
        let rules = duel.own_rules().unwrap();
        let fights = if rules.is_empty() { 0 } else { 200 };
        for report in duel.verify(&rules, &Batch::new(fights)).unwrap().rules {
            assert!(report.held, "{name}: {}", report.rule);
            tested += u32::from(report.tested > 0);
        }
    }
    assert!(tested >= 12);
}

#[test]
fn the_combo_leaks_unless_it_is_fixed() {
    let leaky = report(&Lineup::new("artorias").load().unwrap(), COMBO, 200);
    assert_eq!(leaky.witness.unwrap().breach.by_move.as_deref(), Some("long_combo_1"));
    let fixed = Lineup::new("artorias").set("fix_combo_leak", "true").load().unwrap();
    let fixed = report(&fixed, COMBO, 200);
    assert!(fixed.held && fixed.tested_in > 100, "{fixed:?}");
}

#[test]
fn threads_change_nothing() {
    let duel = Lineup::new("artorias").load().unwrap();
    let rules =
        [COMBO, "never roar when hp < 50%", "at most 3 somersault in a row", "never idle for 3s"];
    let rules = duel.rules(&rules).unwrap();
    let on = |threads| duel.verify(&rules, &Batch::new(100).threads(threads)).unwrap();
    assert_eq!(on(1), on(5));
}
