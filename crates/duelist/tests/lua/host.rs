//! What a script is told, and what is assumed for it.

use duelist::{
    Batch,
    fight::SnapshotError,
    lua::AsLua,
    lua::{Game, LuaScript},
};

use crate::lua::{load, odds, opening, script, try_loading};

fn holds(condition: &str, settings: &str) -> bool {
    odds(&format!("play({condition} and 3000 or 3001)"), settings) == "3000 1"
}

#[test]
fn a_sectors_width_is_its_full_angle() {
    let inside = |direction, angle| {
        holds(
            &format!("ai:IsInsideTarget(TARGET_ENE_0, AI_DIR_TYPE_{direction}, 120)"),
            &format!("angle={angle}"),
        )
    };
    assert_eq!([60.0, 60.1, -60.0].map(|angle| inside("F", angle)), [true, false, true]);
    assert_eq!([120.0, -120.0, 119.0].map(|angle| inside("B", angle)), [true, true, false]);
    assert_eq!([-30.0, -150.0, 90.0].map(|angle| inside("L", angle)), [true, true, false]);
}

#[test]
fn at_sets_what_get_dist_reads() {
    assert!(holds("ai:GetDist(TARGET_ENE_0) == 2.7", "distance=2.7"));
    // The bodies are 80 cm and 40 cm in radius.
    assert!(holds("ai:GetOriginDist(TARGET_ENE_0) == 3.9", "distance=2.7"));
    assert!(holds("ai:GetHpRate(TARGET_SELF) == 0.65", "hp=0.65"));
}

#[test]
fn in_a_fight_the_radii_come_off_the_distance() {
    for (radii, gap) in [("both", 8.8), ("own", 9.2), ("target", 9.6), ("none", 10.0)] {
        let body = format!("play(ai:GetDist(TARGET_ENE_0) == {gap} and 3000 or 3001)");
        assert_eq!(
            opening(&body, "", &format!("distance_radii={radii}"), 1),
            [(0, 3000)],
            "{radii}"
        );
    }
}

#[test]
fn free_ground_ends_at_the_wall() {
    // It starts 4 m from the centre of a ring of 25 m, facing it, and is 0.8 m in radius.
    for (direction, room) in [("F", 28.2), ("B", 20.2), ("L", (24.2_f64 * 24.2 - 16.0).sqrt())] {
        let body = format!(
            "local room = ai:GetExistMeshOnLineDistEx(TARGET_SELF, AI_DIR_TYPE_{direction}, 99, 0, 0)
             play(math.abs(room - {room}) < 0.01 and 3000 or 3001)"
        );
        assert_eq!(opening(&body, "", "", 1), [(0, 3000)], "{direction}");
    }
}

#[test]
fn a_safe_step_takes_the_best_way_that_has_room() {
    let step = "goal:AddSubGoal(GOAL_COMMON_StepSafety, 5, -1, 3, 1, 2, TARGET_ENE_0, 3, 0, false)";
    let ways =
        ["", "space.back=2", "space=2 space.left=3", "space=2"].map(|space| odds(step, space));
    assert_eq!(ways, ["6001 1", "6003 1", "6002 1", "nothing 1"]);
}

#[test]
fn numbers_are_stored_as_32_bit_floats() {
    let stored = |value, read| {
        holds(&format!("(ai:SetNumber(0, {value}) or ai:GetNumber(0) == {read})"), "")
    };
    assert_eq!(
        [stored("0.1", "0.1"), stored("0.5", "0.5"), stored("true", "1")],
        [false, true, true]
    );
}

#[test]
fn every_neutral_answer_is_listed_and_can_be_set() {
    let body = "if ai:GetTeamOrder(ORDER_TYPE_Role) == ROLE_TYPE_Kankyaku and ai:IsMoonFull()
        and ai:GetDist(TARGET_FRI_0) < 5 and ai:HasSpecialEffectId(TARGET_ENE_0, 9) then play(3000) else play(3001) end";
    let duel = load(body, "", "");
    let assumptions = duel.brains()[0].lua().unwrap().assumptions();
    let keys: Vec<_> = assumptions.iter().skip(8).map(|it| it.key.as_str()).collect();
    assert_eq!(keys, ["GetTeamOrder", "IsMoonFull", "absent_distance", "rival_effects"]);

    let settings = "GetTeamOrder=ROLE_TYPE_Kankyaku IsMoonFull=true absent_distance=3 assume.rival_effects=8,9";
    assert_eq!(
        [opening(body, "", "", 1), opening(body, "", settings, 1)],
        [[(0, 3001)], [(0, 3000)]]
    );
}

#[test]
fn what_a_helper_asks_is_listed_too() {
    let duel = load("Common_ActivateAct(ai, goal)", "", "");
    let lua = duel.brains()[0].lua().unwrap();
    assert!(
        lua.game() == Game::Sekiro && lua.assumptions().iter().any(|it| it.key == "rival_effects")
    );
}

#[test]
fn a_misspelt_method_raises() {
    assert!(odds("ai:GetDsit(TARGET_ENE_0)", "").contains("attempt to call method 'GetDsit'"));
    assert!(odds("ai.GetDist(TARGET_ENE_0)", "").contains("needs a colon"));
}

#[test]
fn a_bad_setting_names_its_key() {
    let text = format!("local PCT = 5 {}", script("ai:GetEventRequest()", ""));
    let message = |settings| try_loading(&text, settings).unwrap_err()[0].message().to_owned();
    assert_eq!(message("PCT=lots"), "`PCT` needs a number, not `lots`");
    assert_eq!(message("hold_cooling=maybe"), "`hold_cooling` cannot be `maybe`");
    assert_eq!(message("GetEventRequest=x"), "`GetEventRequest` cannot be `x`");
    assert_eq!(message("game=doom"), "no game is called `doom`");
}

#[test]
fn the_game_is_told_from_the_names_used() {
    let game =
        |body| LuaScript::read("a.lua", script(body, "").as_bytes(), None, None).unwrap().game();
    let bodies = ["", "ai:GetSp(-1)", "ai:GetDist(TARGET_ENE_1)", "InsideDir(ai, goal, 0, 90)"];
    assert_eq!(
        bodies.map(game),
        [Game::EldenRing, Game::Sekiro, Game::Nightreign, Game::DarkSouls3]
    );
}

#[test]
fn no_fight_sees_what_another_left_behind() {
    let body = "if seen or math.seen or string.seen or SetCoolTime == 1 then play(3001) else play(3000) end
        seen, math.seen, string.seen, SetCoolTime = true, true, true, 1";
    let report = load(body, "", "").sim(&Batch::new(5).threads(1)).unwrap();
    assert_eq!(report.fighters[0].moves["3000"], 5);
}

#[test]
fn a_batch_is_the_same_on_any_number_of_threads_even_with_tables_for_keys() {
    let body = "local t = {} for anim = 3000, 3007 do t[{anim = anim}] = true end
        local skip = math.random(0, 7)
        for key in pairs(t) do if skip == 0 then play(key.anim) end skip = skip - 1 end
        if math.random() < 0.1 then nothing() end";
    let sim =
        |threads| load(body, "", "rival=hunter").sim(&Batch::new(40).threads(threads)).unwrap();
    let (one, three) = (sim(1), sim(3));
    assert_eq!(
        (one.hash, one.errors[0].times, one.errors[0].seed),
        (three.hash, three.errors[0].times, three.errors[0].seed)
    );
}

#[test]
fn a_script_has_no_snapshots() {
    let duel = load("play(3000)", "", "");
    assert!(matches!(duel.fight(1).snapshot(), Err(SnapshotError::Memory(_))));
}
