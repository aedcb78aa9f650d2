//! Four faults that modders have met. The findings for them are tested with the lints.

use std::fs;

use duelist::{Batch, Duel, Lineup, Seat, lua::AsLua};

use crate::lua::{Desk, at, table};

fn path(number: u32) -> String {
    format!("{}/../duelist-souls/tests/cases/{number}_battle.lua", env!("CARGO_MANIFEST_DIR"))
}

fn case(number: u32) -> Duel {
    Lineup::new(&path(number)).load().unwrap()
}

fn mended(number: u32, from: &str, to: &str) -> Duel {
    let (text, desk) = (fs::read_to_string(path(number)).unwrap(), Desk::new());
    assert!(text.contains(from));
    Lineup::new(&desk.write("mended.lua", text.replace(from, to))).load().unwrap()
}

fn odds(duel: &Duel, settings: &str) -> String {
    table(&at(duel, settings).odds().unwrap())
}

fn freezes(duel: &Duel) -> bool {
    !duel.verify(&duel.rules(&["never idle for 3s"]).unwrap(), &Batch::new(20)).unwrap().held()
}

#[test]
fn a_cooling_attack_that_wins_the_draw_freezes_the_boss() {
    let duel = case(990100);
    assert_eq!(odds(&duel, ""), "Act01 22/25; Act02 3/25");
    let cooling = at(&duel, "cooling=3010").odds().unwrap();
    let slam = cooling.of("Act01").unwrap();
    assert_eq!((slam.exact.as_deref(), &slam.moves[..]), (Some("1/13"), &["3010".to_owned()][..]));
    assert_eq!(slam.remarks, ["3010 is held while it cools"]);
    assert!(freezes(&duel) && !freezes(&mended(990100, "w[1], 1)", "w[1], 0)")));
}

#[test]
fn a_counter_that_nothing_registered_reads_0() {
    assert_eq!(odds(&case(990200), ""), "Act01 1");
    let registered = mended(990200, "w[1] = 30", "w[1] = 30 ai:RegistAttackTimeInterval(3015, 7)");
    assert_eq!(odds(&registered, ""), "Act01 3/10; Act02 7/10");
}

#[test]
fn an_unassigned_goal_id_is_an_assumption_unless_the_common_folder_is_known() {
    let duel = case(990400);
    assert_eq!(odds(&duel, ""), "Act01 3/4; Act02 1/4");
    let assumptions = duel.brains()[0].lua().unwrap().assumptions();
    assert!(assumptions.iter().any(|it| it.key == "GOAL_SaltWarden990400_Battle"));

    let desk = Desk::new();
    desk.write("goal_list.lua", "GOAL_Other_Battle = 1");
    let lineup = Lineup::new(&path(990400)).set("common", desk.0.path().to_str().unwrap());
    let error = &lineup.load().unwrap_err()[0];
    assert!(error.message().contains("standing still") && error.place().unwrap().line == 2);
}

#[test]
fn a_reaction_that_restarts_a_timer_starves_the_act_behind_it() {
    let duel = case(990600);
    assert_eq!([odds(&duel, ""), odds(&duel, "timer.3=5")], ["Act01 3/4; Act02 1/4", "Act01 1"]);
    assert_eq!(
        table(&at(&duel, "").on("Damaged").unwrap().odds().unwrap()),
        "3012 4/5; not handled 1/5"
    );

    let recording = duel.fight(1).record(Seat(0)).unwrap();
    let blocked = recording.why_not("3020", None).unwrap();
    assert_eq!(recording.why_not("Act02", None).unwrap().blockers[0], blocked.blockers[0]);
    let lines: Vec<_> =
        blocked.blockers[0].steps.iter().map(|it| it.source.as_ref().unwrap().line).collect();
    assert_eq!(lines[..3], [19, 31, 9]);

    let leaps = |duel: Duel| duel.sim(&Batch::new(100)).unwrap().fighters[0].moves["3020"];
    let calm = Lineup::new(&path(990600)).set("RIPOSTE_PCT", "0").load().unwrap();
    assert!(leaps(calm) > 2 * leaps(duel));
}
