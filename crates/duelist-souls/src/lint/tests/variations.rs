//! Each kind of fault, written in the less usual ways.

use super::{assert_none, assert_one, found, script};

/// `second` is on line 3.
fn chain(setup: &str, first: &str, second: &str) -> Vec<String> {
    let body = format!("{setup} if {first} then w[1] = 1\nelseif {second} then w[2] = 1 end");
    found("dead-branch", &script(&body))
}

fn weighted(code: &str, body: &str) -> Vec<String> {
    found(code, &script(&format!("w[1], w[2] = 30, 10 {body}")))
}

const REGISTER: &str = "ai:RegistAttackTimeInterval(3001, 20)";
const COOL: &str = "SetCoolTime(ai, goal, 3001, 20, w[1], 0)";

#[test]
fn an_interval_with_no_gate_holds_its_attack() {
    for body in [REGISTER, COOL] {
        assert_one(weighted("cooling-hold", body), "Warning 2", "30 in 40");
    }
}

#[test]
fn a_hold_that_a_branch_may_rule_out_is_a_note() {
    let phase = "ai:HasSpecialEffectId(TARGET_SELF, 5)";
    for body in [
        format!("if {phase} then {REGISTER} end w[1], w[2] = 30, 10"),
        format!("{REGISTER} if {phase} then w[2] = 10 else w[1] = 30 end"),
        format!(
            "{REGISTER} w[1] = 30 acts[1] = function() Play(goal, dist < 1 and 3001 or 3002) end"
        ),
        format!(
            "{REGISTER} w[1] = 30 acts[1] = function() if dist < 1 then Play(goal, 3001) end end"
        ),
    ] {
        assert_one(found("cooling-hold", &script(&body)), "Note 2", "Act01");
    }
}

#[test]
fn a_gate_of_the_scripts_own_must_leave_no_weight() {
    for test in [
        "ai:GetAttackPassedTime(3001) < 20",
        "ai:GetRemainingAttackCoolTime(3001) > 0",
        "not ai:IsFinishAttackCoolTime(3001)",
    ] {
        let gate = |weight| {
            let body = format!("{REGISTER} local cools = {test} if cools then w[1] = {weight} end");
            weighted("cooling-hold", &body)
        };
        assert_one(gate(5), "Warning 2", "5 in 15");
        assert_none(gate(0));
    }
}

#[test]
fn a_gate_may_be_in_the_act() {
    let act =
        "acts[1] = function() if ai:GetAttackPassedTime(3001) > 20 then Play(goal, 3001) end end";
    assert_none(weighted("cooling-hold", &format!("{REGISTER} {act}")));
}

#[test]
fn weight_that_is_added_after_a_cooldown_undoes_it() {
    let then = |change| weighted("cooling-hold", &format!("w[1] = {COOL} w[1] = w[1] {change}"));
    assert_one(then("+ 10"), "Warning 2", "10 in 20");
    assert_none(then("* 2"));
}

#[test]
fn a_cooldown_needs_a_cooling_weight() {
    let body = "w[1] = SetCoolTime(ai, goal, 3001, 20, w[1])";
    assert_one(weighted("nil-weight", body), "Warning 2", "Act01 is nil");
    assert_none(weighted("nil-weight", &format!("{body} or 0")));
    assert_none(weighted("nil-weight", &format!("w[1] = 0 {body}")));
}

#[test]
fn a_cooldown_is_followed_through_locals() {
    for body in [
        "local x = w[2] w[1] = SetCoolTime(ai, goal, 3001, 20, x, 0)",
        "local x = SetCoolTime(ai, goal, 3001, 20, w[2], 0) w[1] = x",
    ] {
        assert_one(weighted("cooldown-slot", body), "Warning 2", "of Act02 and writes it to Act01");
        for code in ["cooldown-slot", "cooling-hold"] {
            assert_none(weighted(code, &body.replace("w[2]", "w[1]")));
        }
    }
}

#[test]
fn a_registration_that_waits_on_its_counter_never_happens() {
    let wait = |op| {
        let body = format!("if ai:GetAttackPassedTime(3001) {op} 20 then w[1] = 9 {REGISTER} end");
        found("unregistered-counter", &script(&body))
    };
    assert_one(wait(">="), "Warning 2", "line 2 registers");
    assert_none(wait("<"));
}

#[test]
fn health_is_shadowed_and_is_no_percentage() {
    let setup = "local hp = ai:GetHpRate(TARGET_SELF)";
    assert_one(chain(setup, "hp <= 0.6", "hp <= 0.3"), "Warning 3", "`hp` is over 0.6");
    assert_one(chain(setup, "hp <= 0.3", "hp <= 50"), "Warning 3", "at most 1");
    assert_none(chain(setup, "hp <= 0.3", "hp <= 1"));
}

#[test]
fn a_roll_is_one_however_it_is_made_or_shifted() {
    assert_one(chain("local x = math.random(100)", "x <= 60", "x <= 40"), "Warning 3", "61 to 100");
    let shifted = "local x = ai:GetRandam_Int(1, 100) + 10";
    assert_one(chain(shifted, "x <= 60", "x <= 40"), "Warning 3", "61 to 110");
    assert_one(chain("", "roll + 10 <= 60", "roll <= 40"), "Warning 3", "51 to 100");
    assert_none(chain("", "60 >= roll + 30", "roll <= 40"));
}

#[test]
fn a_test_that_a_chain_repeats_is_dead() {
    let has = "ai:HasSpecialEffectId(TARGET_SELF, 5)";
    let narrower = format!("dist < 3 and {has} == true");
    assert_one(chain("", has, has), "Warning 3", "line 2");
    assert_one(chain("", has, &narrower), "Warning 3", "line 2");
    assert_none(chain("", &narrower, has));
}

#[test]
fn a_sector_must_come_before_a_wider_one() {
    let sector =
        |way, width| format!("ai:IsInsideTarget(TARGET_ENE_0, AI_DIR_TYPE_{way}, {width})");
    assert_one(chain("", &sector("B", 180), &sector("B", 90)), "Warning 3", "line 2");
    assert_none(chain("", &sector("B", 90), &sector("B", 180)));
    assert_none(chain("", &sector("B", 180), &sector("F", 90)));
}
