//! Two scripts are the same only when that has been shown.

use duelist::{
    Duel,
    odds::{Comparison, Detail},
};

use super::{
    at,
    maps::{ACTS, drawing},
    script, table, try_loading,
};

const WEIGHTS: &str = "w[1] = SetCoolTime(ai, goal, 3001, 5, 30, 1) w[2] = 10
    ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 5025)
    ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 5026)
    if ai:HasSpecialEffectId(TARGET_SELF, 77) and d < 3 then w[3] = 20 ai:SetTimer(2, 0) end
    if ai:GetEventRequest() == 10 then w[4] = 60 end";

const REST: &str = "
function Goal.Initialize(_, ai) ai:SetNumber(7, 4) end
function Goal.Interrupt(_, ai, goal) own = goal
    if ai:IsInterupt(INTERUPT_Shoot) then ai:SetNumber(1, ai:GetNumber(1) + 1) end
    if not ai:IsInterupt(INTERUPT_ActivateSpecialEffect) then return false end
    if ai:HasSpecialEffectId(TARGET_SELF, 5025) then goal:ClearSubGoal() play(3002) return true end
    if ai:HasSpecialEffectId(TARGET_SELF, 5026) then play(3003) return true end
end
function Goal.Update(_, ai, goal) return GOAL_RESULT_Continue end";

/// Checks that `odds` shows each difference.
pub(super) fn compare_duels(a: &Duel, b: &Duel) -> Comparison {
    let comparison = at(a, "").compare(&at(b, "")).unwrap();
    for difference in &comparison.differences {
        let [of_a, of_b] = [a, b].map(|duel| {
            let mut situation = at(duel, &difference.cell.at.join(" "));
            if let Some(event) = &difference.on {
                situation = situation.on(event).unwrap();
            }
            let situation = match difference.detail {
                Detail::Name => situation,
                Detail::Deep => situation.deep(),
                _ => situation.full(),
            };
            table(&situation.odds().unwrap())
        });
        assert_ne!(of_a, of_b, "{difference:?}");
    }
    comparison
}

fn compare(old: &str, new: &str) -> Comparison {
    let text = script(&drawing(WEIGHTS), &format!("{ACTS}{REST}"));
    assert!(text.contains(old), "{old}");
    let [a, b] = [&text, &text.replace(old, new)].map(|text| try_loading(text, "").unwrap());
    compare_duels(&a, &b)
}

#[test]
fn an_edit_that_changes_nothing_is_the_same() {
    for (old, new) in [
        ("w[2] = 10", "w[2] = -- a comment\n 1e1"),
        ("d < 3", "not (3 <= d)"),
        ("play(3001)", "local first = 3000 play(first + 1)"),
        ("function A4", "function Unused() play(3001) end\nfunction A4"),
        (
            "if not ai:IsInterupt(INTERUPT_ActivateSpecialEffect)",
            "if false == ai:IsInterupt(INTERUPT_ActivateSpecialEffect)",
        ),
    ] {
        let comparison = compare(old, new);
        assert_eq!(comparison.same(), Some(true), "{new}: {comparison:?}");
    }
}

#[test]
fn each_kind_of_edit_is_found_at_the_least_detail_that_shows_it() {
    use Detail::{Deep, Full, Name};
    for (old, new, on, detail, about) in [
        ("w[3] = 20", "w[3] = 21", None, Name, "the decision"),
        ("w[4] = 60", "w[4] = 0", None, Name, "the decision"),
        ("play(3003) end", "play(3003) play(3001) end", None, Deep, "the orders of Act03"),
        ("play(3003) end", "play(3003, 8) end", None, Full, "the orders of Act03"),
        ("ai:SetTimer(2, 0)", "", None, Full, "timer.2"),
        ("ai:SetNumber(7, 4)", "ai:SetNumber(7, 5)", None, Full, "initial number.7"),
        (
            "ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 5026)",
            "",
            None,
            Full,
            "observer of 5026",
        ),
        ("then play(3003) return", "then play(3004) return", Some("5026"), Name, "the decision"),
        ("goal:ClearSubGoal()", "", Some("5025"), Full, "earlier goals"),
        ("ai:GetNumber(1) + 1", "1", Some("Shoot"), Full, "number.1"),
    ] {
        let comparison = compare(old, new);
        let first =
            comparison.differences.first().unwrap_or_else(|| panic!("{old}: {comparison:?}"));
        assert_eq!((first.on.as_deref(), first.detail, first.about.as_str()), (on, detail, about));
        assert!(comparison.undecided.is_empty(), "{old}: {:?}", comparison.undecided);
    }
}

#[test]
fn a_longer_cooldown_differs_between_the_two_lengths() {
    let comparison = compare("3001, 5, 30", "3001, 50, 30");
    let cell = &comparison.differences[0].cell;
    assert!(cell.when.iter().any(|it| it.text == "since.3001 > 5s and <= 50s"), "{cell:?}");
}

#[test]
fn what_a_staged_turn_does_not_cover_is_undecided() {
    for (old, new, told) in [
        ("GOAL_RESULT_Continue", "GOAL_RESULT_Success", "`Goal.Update`, on line"),
        ("w[2] = 10", "w[2] = Tired and 5 or 10 Tired = nil", "`Tired`"),
        (
            "play(3003) return",
            "play(goal:GetSubGoalNum() > 2 and 3001 or 3003) return",
            "`GetSubGoalNum`",
        ),
    ] {
        let comparison = compare(old, new);
        assert_ne!(comparison.same(), Some(true));
        assert!(comparison.undecided.iter().any(|it| it.reason.contains(told)), "{comparison:?}");
    }
}

#[test]
fn a_setting_is_compared_like_an_edit() {
    let text = script(&drawing(WEIGHTS), ACTS);
    let plain = try_loading(&text, "").unwrap();
    let same = |settings| compare_duels(&plain, &try_loading(&text, settings).unwrap()).same();
    assert_eq!(same(""), Some(true));
    assert_eq!(same("GetEventRequest=10"), Some(false));
    assert_eq!(same("approach_timeout=succeeds"), None);
}

#[test]
fn full_odds_tell_arguments_and_memory() {
    let body =
        "play(3000, ai:GetRandam_Int(2, 4)) ai:SetNumber(1, ai:GetNumber(1) + 1) ai:SetTimer(0, 0)";
    let duel = super::load(body, "", "");
    let odds = at(&duel, "number.1=2").full().odds().unwrap();
    assert!(table(&odds).starts_with("3000; AttackTunableSpin(int(2, 4), 3000, "), "{odds:?}");
    assert!(table(&odds).ends_with("999, 0, 0); number.1 = 3; own = a goal 1"), "{odds:?}");
}
