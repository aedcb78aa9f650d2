use super::*;

fn with_common(files: &[&str]) -> Scope {
    let named = files.iter().enumerate().map(|(at, text)| (format!("{at}.lua"), (*text).into()));
    Scope::new(Game::EldenRing, Some(Arc::new(Common::new(named))))
}

#[test]
fn every_game_has_constants_helpers_goals_and_the_standard_globals() {
    for library in Game::ALL.map(Library::built_in) {
        assert_eq!(library.constant("TARGET_SELF"), Some(-1.0));
        assert!(library.function("Common_Battle_Activate").is_some());
        let names = ["GOAL_COMMON_Wait", "GOAL_COMMON_If", "DrawSlot", "pairs"];
        assert!(names.iter().all(|name| library.defines(name)));
        assert!(!library.defines("select"));
    }
}

#[test]
fn a_games_own_helper_wins_over_the_shared_one() {
    let (file, _) = Library::built_in(Game::Nightreign).function("SetCoolTime").unwrap();
    assert!(file.path.contains("elden_ring"));
}

#[test]
fn nightreign_borrows_a_constant_unless_it_has_its_own() {
    let values = |row| Game::ALL.map(|game| built_in::constant(row, game).map(|it| it.1));
    assert_eq!(values("A er=1 sekiro=2 # ds1=3"), [Some(1.0), Some(1.0), None, Some(2.0), None]);
    assert_eq!(values("A er=1 nr=4")[1], Some(4.0));
}

#[test]
fn common_constants_fold_across_files_in_any_order() {
    assert_eq!(with_common(&["A = B + 1", "B = -2 * 3"]).constant("A"), Some(-5.0));
}

#[test]
fn common_constants_win_but_common_code_does_not() {
    let scope = with_common(&[
        "TARGET_SELF = 7 function SetCoolTime() end function Rare() end",
        "REGISTER_GOAL(GOAL_COMMON_Wait, 'Wait') RegisterTableGoal(GOAL_Rare, 'Rare')",
    ]);
    assert_eq!(scope.constant("TARGET_SELF"), Some(7.0));
    assert!(scope.file_defining("SetCoolTime").is_none());
    assert!(scope.file_registering("GOAL_COMMON_Wait").is_none());
    assert_eq!(scope.file_defining("Rare").unwrap().path, "0.lua");
    assert_eq!(scope.file_registering("GOAL_Rare").unwrap().path, "1.lua");
}

#[test]
fn a_broken_common_file_still_gives_its_plain_constants() {
    let scope = with_common(&["A = 1 -- one\nif if\n    B = 2\nC = -3;"]);
    assert_eq!(["A", "B", "C"].map(|name| scope.constant(name)), [Some(1.0), None, Some(-3.0)]);
    assert_eq!(scope.common.unwrap().unparsed(), ["0.lua"]);
}
