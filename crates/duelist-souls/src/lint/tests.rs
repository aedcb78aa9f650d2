mod properties;
mod variations;

use super::*;
use crate::{Game, flow};

const CASES: [&str; 4] = [
    include_str!("../../tests/cases/990100_battle.lua"),
    include_str!("../../tests/cases/990200_battle.lua"),
    include_str!("../../tests/cases/990400_battle.lua"),
    include_str!("../../tests/cases/990600_battle.lua"),
];

fn check(game: Game, facts: &[Fact], text: &str) -> Vec<Finding> {
    let chunk = Chunk::parse("a.lua", text).unwrap();
    let scope = Scope::new(game, None);
    let setting = Setting { hold_cooling: game.holds_cooling_attacks(), facts: facts.into() };
    findings(&chunk, &scope, &flow::analyse(&chunk, &scope), &setting)
}

/// Each finding with this code, as `Warning 4: message`.
fn told(code: &str, findings: Vec<Finding>) -> Vec<String> {
    let tell =
        |it: Finding| format!("{:?} {}: {}", it.severity, it.place.unwrap().line, it.message);
    findings.into_iter().filter(|it| it.code == code).map(tell).collect()
}

fn found(code: &str, text: &str) -> Vec<String> {
    told(code, check(Game::EldenRing, &[], text))
}

/// A script whose Activate has `body` from line 2. Its acts 1 and 2 play 3001 and 3002.
fn script(body: &str) -> String {
    format!(
        "RegisterTableGoal(GOAL_A, 'A') function Goal.Activate(self, ai, goal) local w, acts, after = {{}}, {{}} \
        Common_Clear_Param(w, acts) local roll, dist = ai:GetRandam_Int(1, 100), ai:GetDist(TARGET_ENE_0) \
        acts[1] = REGIST_FUNC(ai, goal, A_Act01) acts[2] = REGIST_FUNC(ai, goal, A_Act02)
        {body}
        Common_Battle_Activate(ai, goal, w, acts, after) end
        function Play(goal, id) goal:AddSubGoal(GOAL_COMMON_Attack, 9, id, TARGET_ENE_0, 999) end
        function A_Act01(ai, goal) Play(goal, 3001) end
        function A_Act02(ai, goal) Play(goal, 3002) end"
    )
}

#[track_caller]
fn assert_one(found: Vec<String>, start: &str, part: &str) {
    assert!(
        matches!(&found[..], [only] if only.starts_with(start) && only.contains(part)),
        "{found:#?}"
    );
}

#[track_caller]
fn assert_none(found: Vec<String>) {
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_reused_roll_shadows_a_later_test() {
    let text = script("if roll <= 60 then w[1] = 1\nelseif roll <= 40 then w[2] = 1 end");
    assert_one(found("dead-branch", &text), "Warning 3", "`roll` is 61 to 100");
    assert_none(found(
        "dead-branch",
        &text.replace("elseif roll", "elseif ai:GetRandam_Int(1, 100)"),
    ));
}

#[test]
fn a_threshold_that_switches_a_branch_off_is_a_note() {
    let text = script(
        "local odds = 0 if roll <= odds then w[1] = 1\nelseif roll <= 100 then w[2] = 1\nelse w[1] = 2 end",
    );
    assert_one(found("dead-branch", &text), "Note 2", "line 4");
}

#[test]
fn a_distance_is_shadowed_only_within_its_function() {
    let chain = script("if dist >= 3 then w[1] = 1\nelseif dist >= 8 then w[2] = 1 end");
    assert_one(found("dead-branch", &chain), "Warning 3", "`dist` is under 3");
    let guard = "local function close() if ai:GetDist(TARGET_ENE_0) > 8 then w[1] = 1 end end if dist < 3 then close() end";
    assert_none(found("dead-branch", &script(guard)));
}

#[test]
fn a_branch_that_one_caller_takes_is_not_dead() {
    let body = "local function maybe(odds) if ai:GetRandam_Int(1, 100) <= odds then w[1] = 1 end end maybe(0) maybe(5)";
    assert_none(found("dead-branch", &script(body)));
}

#[test]
fn an_allow_comment_silences_its_line_or_the_next() {
    let dead = "if roll > 100 then w[1] = 1 end";
    assert_none(found("dead-branch", &script(&format!("{dead} -- allow(dead-branch): for now"))));
    assert_none(found("dead-branch", &script(&format!("-- allow(dead-branch)\n{dead}"))));
    assert_none(found("dead-branch", &script(&format!("{dead}\n-- allow-file(dead-branch)"))));
    assert_one(
        found("unknown-allow", &script("-- allow(dead-brunch)")),
        "Warning 2",
        "dead-brunch",
    );
}

#[test]
fn an_act_is_unused_if_it_has_no_weight_and_no_caller() {
    assert_one(found("unused-act", &script("w[1] = 5 w[2] = 0")), "Note", "Act02 never gets");
    assert_none(found("unused-act", &script("w[1] = 5 A_Act02(ai, goal)")));
    assert_one(
        found("unused-act", &(script("w[1], w[2] = 5, 5") + " function A_Act03() end")),
        "Note",
        "Act03",
    );
}

#[test]
fn a_weighted_slot_needs_a_function() {
    assert_one(found("missing-act", &script("w[1] = 5\nw[7] = 5")), "Warning 3", "Act07");
}

#[test]
fn a_boolean_result_matters_only_with_an_after_act() {
    let body = "w[1] = 5 acts[1] = function() return true end";
    assert_none(found("act-result", &script(body)));
    assert_one(
        found("act-result", &script(&format!("{body} after = function() end"))),
        "Warning 2",
        "Act01",
    );
}

#[test]
fn a_gap_between_bands_leaves_nothing_to_draw() {
    let bands =
        |second| script(&format!("if dist >= 5 then w[1] = 1 end\nif {second} then w[2] = 1 end"));
    assert_one(found("zero-weights", &bands("dist < 3")), "Warning", "every weight is 0");
    assert_none(found("zero-weights", &bands("dist < 5")));
    assert_none(found(
        "zero-weights",
        &script("if dist >= 5 then w[1] = 1 else Play(goal, 3009) end"),
    ));
    let phases = "if ai:HasSpecialEffectId(TARGET_SELF, 5100) then w[1] = 1 end";
    assert_one(found("zero-weights", &script(phases)), "Note 2", "unless");
}

#[test]
fn a_cooldown_must_write_the_slot_that_it_reads() {
    let text = script("w[1], w[2] = 5, 5\nw[1] = SetCoolTime(ai, goal, 3001, 9, w[2], 0)");
    assert_one(found("cooldown-slot", &text), "Warning 3", "of Act02 and writes it to Act01");
}

#[test]
fn a_cooldown_does_nothing_for_an_act_that_stands_alone() {
    let with = |rival| {
        script(&format!(
            "if dist > 5 then w[1] = 9 {rival} else w[2] = 9 end\nw[1] = SetCoolTime(ai, goal, 3001, 40, w[1], 1)"
        ))
    };
    assert_one(found("cooldown-bypass", &with("")), "Warning 3", "alone");
    assert_none(found("cooldown-bypass", &with("w[2] = 1")));
}

#[test]
fn another_act_bypasses_a_cooldown() {
    let body = "w[1], w[2] = 5, 5 w[1] = SetCoolTime(ai, goal, 3001, 9, w[1], 0) acts[2] = function() Play(goal, 3001) end";
    assert_one(found("cooldown-bypass", &script(body)), "Note", "3001");
    let timed = body.replace(
        "Play(goal, 3001)",
        "if ai:GetAttackPassedTime(3001) > 9 then Play(goal, 3001) end",
    );
    assert_none(found("cooldown-bypass", &script(&timed)));
}

#[test]
fn a_cooling_attack_that_keeps_a_weight_is_held() {
    assert_one(found("cooling-hold", CASES[0]), "Warning 20", "1 in 13");
    assert_none(found("cooling-hold", &CASES[0].replace("w[1], 1)", "w[1], 0)")));
    assert_none(told("cooling-hold", check(Game::Nightreign, &[], CASES[0])));
}

#[test]
fn the_odds_of_a_hold_are_those_of_the_worst_branch_that_can_happen() {
    let body =
        "w[1] = 50 if dist > 5 then w[2] = 9 else w[2] = 99 end if dist > 5 then w[3] = 4 end
        w[1] = SetCoolTime(ai, goal, 3001, 20, w[1], 1)";
    assert_one(found("cooling-hold", &script(body)), "Warning 3", "1 in 14");
}

#[test]
fn a_counter_that_nothing_starts_is_found() {
    assert_one(found("unregistered-counter", CASES[1]), "Warning 17", "3015");
    for mend in ["ai:RegistAttackTimeInterval(3015, 7)", "strike(3015)(ai, goal)"] {
        assert_none(found("unregistered-counter", &CASES[1].replace("w[1] = 30", mend)));
    }
    assert_none(told("unregistered-counter", check(Game::Sekiro, &[], CASES[1])));
}

#[test]
fn sound_scripts_get_no_warning() {
    assert!(
        CASES[2..]
            .iter()
            .flat_map(|text| check(Game::EldenRing, &[], text))
            .all(|it| it.severity == Severity::Note)
    );
}

#[test]
fn observers_and_handlers_must_meet() {
    let observers =
        "for id = 5025, 5028 do ai:AddObserveSpecialEffectAttribute(TARGET_SELF, id) end";
    let text = script(observers)
        + " function Goal.Interrupt(self, ai) return ai:GetSpecialEffectActivateInterruptId(5025)
            or ai:GetSpecialEffectActivateInterruptType(0) == 5026 or ai:HasSpecialEffectId(TARGET_SELF, 5027)
            or ai:GetSpecialEffectActivateInterruptId(5030) end";
    assert_one(found("unhandled-observer", &text), "Note 2", "observer on 5028");
    assert_one(found("unobserved-handler", &text), "Warning 8", "observes 5030,");
}

#[test]
fn a_logic_script_may_rely_on_what_the_battle_script_observes() {
    let logic = "function A_Interupt(ai) return ai:GetSpecialEffectActivateInterruptId(5025) end";
    assert_none(found("unobserved-handler", logic));
}

const SPENT: [Fact; 4] = [
    Fact::HeldFromStart(100),
    Fact::Applies { animation: 3002, effect: 101 },
    Fact::Replaces { effect: 101, replaced: 100 },
    Fact::Lasts(101),
];

fn gates(facts: &[Fact], body: &str) -> Vec<String> {
    told("one-shot-gate", check(Game::EldenRing, facts, &script(body)))
}

#[test]
fn an_act_that_uses_up_its_gate_runs_once() {
    let body = "w[1] = 5 if ai:HasSpecialEffectId(TARGET_SELF, 100) then\nw[2] = 5 end";
    assert_one(gates(&SPENT, body), "Warning 3", "Act02 can run only once");
    for mend in [
        Fact::Succeeds { effect: 101, successor: 100 },
        Fact::Applies { animation: 3001, effect: 100 },
    ] {
        assert_none(gates(&[&SPENT[..], &[mend]].concat(), body));
    }
}

#[test]
fn a_change_of_phase_is_meant_to_run_once() {
    let body = "if ai:HasSpecialEffectId(TARGET_SELF, 100) then w[2] = 5
        elseif ai:HasSpecialEffectId(TARGET_SELF, 101) then w[1] = 5 end";
    assert_none(gates(&SPENT[..3], body));
}
