//! A Lua Artorias in the bundled one's body, held against the bundled brain.

use duelist::{Batch, Duel, Lineup, Seat};

use crate::lua::{Desk, at, kept};

const COMBO_RULE: &str = "never 3030 within 40s of 3030";

fn scripted(fix: &str) -> Duel {
    let file = format!(
        "extends = 'artorias'\nbrain = '{}'\n[assume]\ndistance_radii = 'none'",
        kept("772000_battle.lua")
    );
    Lineup::new(&Desk::new().write("wolf.toml", file)).set("FIX_COMBO_LEAK", fix).load().unwrap()
}

#[test]
fn the_script_has_the_odds_of_the_bundled_brain() {
    let (script, bundled) = (scripted("0"), Lineup::new("artorias").load().unwrap());
    let by_slot = |duel: &Duel, settings: &str| {
        let outcomes = at(duel, settings).odds().unwrap().outcomes.into_iter();
        // Act06 of the second phase raises, as it does in the game.
        let slot = |name: &str| name.trim_start_matches("error in ")[..5].to_owned();
        outcomes.map(|it| (slot(&it.name), it.exact)).collect::<std::collections::BTreeMap<_, _>>()
    };
    for effects in ["hp=0.6", "hp=1", "effect=60775", "effect=5401", "effect=5401 effect=60781"] {
        for (distance, angle) in
            [2, 3, 4, 6, 8, 15, 21].into_iter().flat_map(|d| [0, 61, -90, 121].map(|a| (d, a)))
        {
            let settings = format!("{effects} distance={distance} angle={angle}");
            assert_eq!(by_slot(&script, &settings), by_slot(&bundled, &settings), "{settings}");
        }
    }
}

#[test]
fn the_observer_leak_breaks_the_same_rule_and_its_fix_holds() {
    let verify = |duel: &Duel| {
        duel.verify(&duel.rules(&[COMBO_RULE]).unwrap(), &Batch::new(150)).unwrap().rules.remove(0)
    };
    let (leaky, fixed) = (scripted("0"), verify(&scripted("1")));
    assert!(fixed.held && fixed.tested_in > 50);

    let witness = verify(&leaky).witness.unwrap();
    let why = leaky.fight(witness.seed).record(Seat(0)).unwrap().why(witness.breach.frame).unwrap();
    let story: String = why.causes.iter().map(|cause| cause.summary.as_str()).collect();
    for cause in [
        "handler of effect second_blow_cue (5027), through Artorias772000_AdjustSpace",
        "Artorias772000_Act07, left the observer",
    ] {
        assert!(story.contains(cause), "{story}");
    }
}

#[test]
fn check_finds_each_kind_of_fault_that_the_games_script_has() {
    let text = std::fs::read_to_string(kept("772000_battle.lua")).unwrap();
    let findings = duelist::check(&[kept("772000_battle.lua")], &[]).unwrap().findings;
    let faults = [
        ("undefined-name", "fate <= 70"),
        ("undefined-name", "Dist_None"),
        ("dead-branch", "roll <= 40"),
        ("dead-branch", "<= 0 then"),
        ("unused-act", "acts[20]"),
        ("cooldown-bypass", "w[7] = SetCoolTime"),
        ("cooldown-bypass", "15, anim, TARGET_ENE_0, reach"),
        ("unhandled-observer", "60751"),
    ];
    for (code, words) in faults {
        let is_it = |it: &duelist::Diagnostic| {
            it.code() == Some(code) && it.place().unwrap().text.contains(words)
        };
        assert!(
            text.contains(words) && findings.iter().any(is_it),
            "{code} at {words}: {findings:#?}"
        );
    }
}

#[test]
fn a_gate_that_the_fighters_file_never_restores_is_found() {
    let gates = |duel: Duel| {
        duel.findings(Seat(0)).into_iter().filter(|it| it.code() == Some("one-shot-gate")).count()
    };
    let (desk, brain) = (Desk::new(), kept("772000_battle.lua"));
    let file = desk.write("wolf.toml", format!("extends = 'artorias'\nbrain = '{brain}'"));
    let spent = Lineup::new(&file).set("effects.burst_cooling.then", "pursuit");
    let spent =
        spent.set("moves.awakening.applies", "[{effect = 'phase_two'}, {effect = 'burst_ready'}]");
    assert_eq!([Lineup::new(&file), spent].map(|it| gates(it.load().unwrap())), [0, 1]);
}
