use std::sync::Arc;

use super::*;
use crate::{Game, library::Common};

fn found_with(source: &str, common: Option<&str>) -> Vec<String> {
    let common = common.map(|text| Arc::new(Common::new([("common.lua".into(), text.into())])));
    let chunk = Chunk::parse("a.lua", source).unwrap();
    let show = |it: &Remark| {
        format!("{:?} {}: {} / {}", it.severity, chunk.line(it.span), it.message, it.help)
    };
    remarks(&chunk, &Scope::new(Game::EldenRing, common)).iter().map(show).collect()
}

fn found(source: &str) -> Vec<String> {
    found_with(source, None)
}

#[track_caller]
fn assert_one(found: &[String], start: &str, part: &str) {
    assert!(matches!(found, [it] if it.starts_with(start) && it.contains(part)), "{found:#?}");
}

#[test]
fn a_use_that_raises_is_an_error() {
    for (source, cause) in [
        ("if fate <= 70 then end", "`fate` is not defined, so comparing it raises"),
        ("n = -(fate)", "calculating with it"),
        ("s = 'a' .. fate", "joining it"),
        ("fate()", "calling it"),
        ("fate[1] = 2", "indexing it"),
        ("fate:Roll()", "indexing it"),
        ("for i = 1, fate do end", "looping with it"),
        ("local a = fate local b = a n = b + 1", "`b` holds `fate`, which is not defined"),
        ("Approach_Act(1, 2, 3, 4, fate)", "comparing it in `Approach_Act`"),
        (
            "local function f(x) return x * 2 end function g(_, y) g(y) f(y) end g(1, fate)",
            "calculating with it in `g`",
        ),
    ] {
        assert_one(&found(source), "Error 1", cause);
    }
}

#[test]
fn a_name_has_one_error_in_each_function() {
    let twice = "if fate < 1 then\nelseif fate < 2 then end";
    let found = found(&format!("function f() {twice} end\nfunction g() {twice} end"));
    assert!(found.iter().map(|it| &it[..7]).eq(["Error 1", "Error 3"]));
}

#[test]
fn a_nil_that_does_no_harm_is_only_noted() {
    for source in [
        "print(fate == 1, { fate })",
        "n = (fate or 0) + 1",
        "if fate ~= nil then n = fate + 1 end",
        "local a = fate if a and a > 1 then end",
        "local a = fate a = 1 n = a + 1",
        "function f(x) x = x or 1 return x + 1 end f(fate)",
        "function f(x) if x == nil then return end return x + 1 end f(fate)",
        "Approach_Act(1, 2, 3, 4, 5, fate)",
    ] {
        assert_one(&found(source), "Note 1", "`fate` (");
    }
    assert_one(&found("\nprint(a, life, life)\nprint(life)"), "Note 2", "`life` (3), `a` (1)");
}

#[test]
fn a_global_that_is_assigned_anywhere_is_defined() {
    assert_eq!(
        found("function f() return odds + TARGET_SELF end function g() odds = 1 end"),
        [""; 0]
    );
}

#[test]
fn a_near_miss_of_a_constant_is_a_warning() {
    assert_one(&found("print(Dist_None)\nprint(Dist_None)"), "Warning 1", "constant `DIST_None`?");
}

#[test]
fn a_suggestion_is_in_scope_and_is_not_another_act() {
    assert_one(&found("function f(fate) return faet > 1 end"), "Error", "did you mean `fate`?");
    assert_one(&found("do local fate end n = faet + 1"), "Error", "give it a value");
    assert_one(&found("function Boss_Act02() end Boss_Act32()"), "Error", "define the function");
}

#[test]
fn a_missing_act_is_an_error_only_if_it_has_a_weight() {
    let with = |weight| {
        found(&format!(
            "local w, acts = {{}}, {{}} w[1] = 5 w[2] = {weight}
             acts[2] = REGIST_FUNC(1, 2, Boss_Act02)
             Common_Battle_Activate(1, 2, w, acts)"
        ))
    };
    assert_one(&with(30), "Error 2", "drawing act 2");
    assert_one(&with(0), "Note 2", "`Boss_Act02` (1)");
}

#[test]
fn a_goal_id_is_an_error_only_if_the_users_aicommon_lacks_it() {
    let source =
        "\nRegisterTableGoal(GOAL_Warden, 'Warden')\nREGISTER_GOAL_NO_SUB_GOAL(GOAL_Warden)";
    assert_eq!(found(source), [""; 0]);
    assert_eq!(found_with(source, Some("GOAL_Warden = 1")), [""; 0]);
    assert_one(&found_with(source, Some("")), "Error 2", "the boss will stand still");
}

#[test]
fn a_goal_id_must_be_assigned_before_it_is_registered() {
    let late = "RegisterTableGoal(GOAL_Warden, 'Warden')\nGOAL_Warden = 1";
    for common in [None, Some("")] {
        assert_one(&found_with(late, common), "Error 1", "not assigned until line 2");
    }
    assert_eq!(found_with(late, Some("GOAL_Warden = 1")), [""; 0]);
    assert_eq!(found(&format!("GOAL_Warden = 1 {late}")), [""; 0]);
}

#[test]
fn only_a_name_of_the_goal_list_is_taken_to_have_an_id() {
    assert_one(&found("RegisterTableGoal(Warden, 'Warden')"), "Error 1", "stand still");
}

#[test]
fn a_near_miss_of_a_built_in_goal_is_an_error() {
    for common in [None, Some("")] {
        let found = found_with("id = GOAL_COMMON_ComboFinl", common);
        assert_one(&found, "Error 1", "did you mean `GOAL_COMMON_ComboFinal`?");
    }
    assert_eq!(found("id = GOAL_COMMON_Somersault"), [""; 0]);
}

#[test]
fn a_helper_or_a_constant_may_be_in_the_users_aicommon() {
    assert_one(&found("Rare_Act()"), "Error", "`--common`");
    assert_one(&found("n = RARE_LIMIT + 1"), "Error", "`--common`");
    let common = Some("function Rare_Act(odds) return odds > 1 end");
    assert_one(&found_with("Rare_Act(fate)", common), "Error", "comparing it in `Rare_Act`");
}
