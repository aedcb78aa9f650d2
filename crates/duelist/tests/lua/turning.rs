//! How far an attack, a step and a turn turn.

use std::fs;

use duelist::{Batch, Lineup};

use crate::lua::{Desk, kept, moves, script};

/// The frames that `goals` spend turning before 3000 begins. The rival first warps straight behind
/// the fighter, who stands still for 60 frames and then turns 2 degrees a frame.
fn frames_of_turning(goals: &str) -> u32 {
    let desk = Desk::new();
    desk.write("jumper.brain", "world ring\nplan { queue jump; queue wait for 99s }");
    let rival = desk.write(
        "jumper.toml",
        "extends = 'hunter'
         brain = 'jumper.brain'
         moves.jump = { length = '9f', warp = { at = '5f', to = 'behind', distance = '8m' } }",
    );
    let body = goal("NonspinningAttack", "3009, TARGET_ENE_0, 999") + goals;
    let duel = Lineup::new(&desk.write("boss.lua", script(&body, "")))
        .rival(&rival)
        .set("time_limit", "7s")
        .set("body.turn_rate", "60deg/s")
        .set("moves.3009.track", "0f")
        .load();
    let (frame, id) = moves(&duel.unwrap().run(1).unwrap())[1];
    assert_eq!(id, 3000);
    frame - 60
}

fn goal(kind: &str, args: &str) -> String {
    format!("goal:AddSubGoal(GOAL_COMMON_{kind}, 9, {args})")
}

#[test]
fn an_attack_turns_until_its_face_angle_or_its_time_is_up() {
    for kind in ["AttackTunableSpin", "ComboAttackTunableSpin", "ComboTunable_SuccessAngle180"] {
        let frames =
            |turn| frames_of_turning(&goal(kind, &format!("3000, TARGET_ENE_0, 999, {turn}")));
        // From 180 degrees, 45 frames reach 90, 80 reach 20, and 88 reach 4.
        let turns = ["4, 180", "4, 91", "4, 5", "4, -1", "1, 5", "-1, 5", "0, 5"];
        assert_eq!(turns.map(frames), [0, 45, 88, 80, 30, 45, 0], "{kind}");
    }
}

#[test]
fn the_other_wrappers_have_their_own_time_and_angle() {
    let frames = |kind| frames_of_turning(&goal(kind, "3000, TARGET_ENE_0, 999, 4, 180"));
    assert_eq!(
        ["Attack", "ComboAttack", "ComboFinal", "NonspinningAttack"].map(frames),
        [45, 45, 0, 0]
    );
    assert_eq!(frames_of_turning(&goal("CommonAttack", "3000, TARGET_ENE_0, 999, 180, 4, 91")), 45);
}

#[test]
fn a_step_has_no_usual_turn_time() {
    let frames =
        |time| frames_of_turning(&goal("SpinStep", &format!("3000, TARGET_ENE_0, {time}, 0, 0")));
    assert_eq!([-1, 1, 4].map(frames), [0, 30, 80]);
}

#[test]
fn a_turn_goes_on_to_its_stop_angle() {
    let frames =
        |stop| frames_of_turning(&(goal("Turn", &format!("TARGET_ENE_0, {stop}")) + "play(3000)"));
    assert_eq!([91, 0, 5].map(frames), [45, 83, 88]);
}

#[test]
fn a_wide_face_angle_changes_a_fight() {
    let narrow = fs::read_to_string(kept("face20_battle.lua")).unwrap();
    let desk = Desk::new();
    let hash = |turn: &str| {
        let path = desk.write("boss.lua", narrow.replace("3, 20)", turn));
        Lineup::new(&path).load().unwrap().sim(&Batch::new(5).threads(1)).unwrap().hash
    };
    assert_ne!(hash("3, 20)"), hash("3, 180)"));
    assert_eq!(hash("0, 20)"), hash("3, 180)"));
}
