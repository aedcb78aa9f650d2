//! The map of a script ranges over everything that its decision reads.

use duelist::odds::Map;

use super::{at, load, table};

/// `w` holds the weights, and the acts are `A1` to `A4`, which play 3001 to 3004.
pub(super) fn drawing(weights: &str) -> String {
    format!(
        "local w, f, p = {{}}, {{}}, {{}} Common_Clear_Param(w, f, p)
        local d = ai:GetDist(TARGET_ENE_0)
        {weights}
        for slot, act in ipairs {{A1, A2, A3, A4}} do f[slot] = REGIST_FUNC(ai, goal, act) end
        Common_Battle_Activate(ai, goal, w, f, nil, p)"
    )
}

pub(super) const ACTS: &str = "function A1(ai, goal) play(3001) end
function A2(ai, goal) play(3002) end
function A3(ai, goal) play(3003) end
function A4(ai, goal) play(3004) end";

/// `group | label: Act01 1/2; Act02 1/2` for each cell, with the weight where there is no fraction.
fn rows(map: &Map) -> Vec<String> {
    let row = |cell: &duelist::odds::Cell| {
        let mut odds: Vec<_> = (cell.outcomes.iter())
            .map(|it| format!("{} {}", it.name, it.exact.as_ref().or(it.weight.as_ref()).unwrap()))
            .collect();
        odds.sort();
        format!("{} | {}: {}", cell.group, cell.label, odds.join("; "))
    };
    map.cells.iter().map(row).collect()
}

fn map_of(weights: &str, rest: &str, settings: &str) -> Map {
    at(&load(&drawing(weights), rest, ""), settings).map().unwrap()
}

fn whole_rows(weights: &str, settings: &str) -> Vec<String> {
    let map = map_of(weights, ACTS, settings);
    assert!(map.whole, "{:?}", map.missing);
    rows(&map)
}

#[test]
fn phases_appear_without_their_ids_being_given() {
    let weights = "if ai:HasSpecialEffectId(TARGET_SELF, 991601) then
        if ai:GetHpRate(TARGET_SELF) <= 0.4 then w[2] = 100 else w[1] = 100 end end";
    assert_eq!(
        whole_rows(weights, ""),
        [
            "not has(991601) | : no act 1",
            "has(991601), hp > 40% | : Act01 1",
            "has(991601), hp <= 40% | : Act02 1"
        ]
    );
}

#[test]
fn it_ranges_over_all_that_at_can_set() {
    for (test, words, clause) in [
        ("ai:GetNumber(3) == 2", "number.3=2", "number.3 == 2"),
        ("ai:GetStringIndexedNumber('Mood') < -1.5", "number.Mood=-2", "number.Mood < -1.5"),
        ("not ai:IsFinishTimer(4)", "timer.4=1s", "timer.4 > 0s"),
        (
            "ai:RegistAttackTimeInterval(3001, 1) and ai:GetAttackPassedTime(3001) < 7",
            "since.3001=0s",
            "since.3001 < 7s",
        ),
        ("ai:HasSpecialEffectId(TARGET_ENE_0, 30)", "rival.has(30)=true", "rival.has(30)"),
        ("ai:HasSpecialEffectId(TARGET_SELF, tonumber('5' .. '5'))", "has(55)=true", "has(55)"),
        (
            "ai:GetExistMeshOnLineDistEx(TARGET_SELF, AI_DIR_TYPE_B, 3) < 2",
            "space.back=1m",
            "space.back < 2m",
        ),
        ("ai:GetHpRate(TARGET_ENE_0) < 0.25", "rival.hp=20%", "rival.hp < 25%"),
    ] {
        let weights = format!("if {test} then w[2] = 1 else w[1] = 1 end");
        let map = map_of(&weights, ACTS, "");
        assert!(map.whole && map.cells.len() == 2, "{test}: {:?}", rows(&map));
        let cell = map.cells.iter().find(|cell| cell.outcomes[0].name == "Act02").unwrap();
        assert_eq!((cell.at.join(" ").as_str(), cell.when[0].text.as_str()), (words, clause));
        assert_eq!(whole_rows(&weights, words), [" | : Act02 1"], "a key that is set is no axis");
    }
}

#[test]
fn many_cooldowns_make_two_rows() {
    let weights = "w[1] = SetCoolTime(ai, goal, 3001, 8, 25, 1)
        w[2] = SetCoolTime(ai, goal, 3002, 5, 25, 0) * 2
        w[3] = SetCoolTime(ai, goal, 3003, 10 + ai:GetRandam_Int(0, 5), 25, 0)";
    assert_eq!(
        whole_rows(weights, ""),
        [
            " | nothing cooling: Act01 1/4; Act02 1/2; Act03 1/4",
            " | something cooling: Act01 if since.3001 <= 8s then 1 else 25; \
             Act02 if since.3002 <= 5s then 0 else 50; \
             Act03 if since.3003 <= int(10s, 15s) then 0 else 25"
        ]
    );
}

#[test]
fn a_draw_that_cooldowns_can_empty_says_when() {
    let weights = "for slot = 1, 3 do w[slot] = SetCoolTime(ai, goal, 3000 + slot, slot, 1, 0) end";
    let empty =
        "no act if since.3001 <= 1s and since.3002 <= 2s and since.3003 <= 3s then 1 else 0";
    assert!(whole_rows(weights, "")[1].ends_with(empty));
}

#[test]
fn a_weight_that_follows_the_distance_stays_a_formula() {
    assert_eq!(
        whole_rows("w[1], w[2] = 10 * d, 5", ""),
        [" | distance < 0.1m: Act02 1", " | distance >= 0.1m: Act01 floor(10 * distance); Act02 5"]
    );
}

#[test]
fn an_error_deep_in_an_act_has_its_row() {
    let failing = ACTS.replace("play(3002)", "if ai:GetTimer(2) > 30 then play(nil + 1) end");
    let map = map_of("w[1], w[2] = 1, 1", &failing, "");
    assert!(map.whole);
    assert_eq!(rows(&map)[0], " | timer.2 <= 30s: Act01 1/2; Act02 1/2");
    assert!(rows(&map)[1].starts_with(" | timer.2 > 30s: Act01 1/2; error in Act02, line"));
}

#[test]
fn what_a_decision_leaves_for_its_act_is_not_overlooked() {
    for (write, read) in [
        ("ai:SetNumber(1, 1)", "ai:GetNumber(1) == 1"),
        ("Far = true", "Far"),
        ("Notes.far = true", "Notes.far"),
        ("table.insert(Notes, 1)", "Notes[1]"),
    ] {
        let acts = ACTS.replace("play(3001)", &format!("if {read} then play(nil + 1) end"));
        let weights = format!("w[1] = 1 ai:SetNumber(1, 0) if d > 20 then {write} end");
        let rows = rows(&map_of(&weights, &format!("Notes = {{}}\n{acts}"), ""));
        assert_eq!(rows[0], " | distance <= 20m: Act01 1", "{write}");
        assert!(rows[1].starts_with(" | distance > 20m: error in Act01"), "{write}: {rows:?}");
    }
}

#[test]
fn a_timer_that_initialize_rolls_is_set_in_every_row() {
    let rest = format!(
        "{ACTS}\nfunction Goal.Initialize(_, ai) ai:SetTimer(1, ai:GetRandam_Int(0, 9)) end"
    );
    let duel = load(&drawing("w[ai:GetTimer(1) > 4 and 2 or 1] = 1"), &rest, "");
    let map = at(&duel, "").map().unwrap();
    assert_eq!(rows(&map), [" | timer.1 <= 4s: Act01 1", " | timer.1 > 4s: Act02 1"]);
    assert_eq!(table(&at(&duel, &map.cells[0].at.join(" ")).odds().unwrap()), "Act01 1");
}

#[test]
fn what_cannot_be_ranged_over_is_named() {
    for (weights, told) in [
        ("Count = (Count or 0) + 1 w[Count > 3 and 2 or 1] = 1", "the Lua variable `Count`"),
        ("w[ai:GetNumber(0) < ai:GetNumber(1) and 2 or 1] = 1", "--at number.1=VALUE"),
        ("w[d < ai:GetRandam_Float(2, 4) and 2 or 1] = 1", "--at distance=VALUE"),
        ("w[ai:GetNumber(0) == 20011000 and 2 or 1] = 1", "`number.0` against a number past"),
    ] {
        let map = map_of(weights, ACTS, "");
        assert!(!map.whole && map.missing[0].contains(told), "{weights}: {:?}", map.missing);
        assert!(map.cells.iter().any(|cell| cell.outcomes[0].name == "Act01"));
    }
}

#[test]
fn a_deep_map_and_that_of_a_handler_follow_the_orders() {
    let acts = ACTS.replace("play(3001)", "play(3001) if ai:GetNumber(0) > 0 then play(3002) end");
    let handler = "function Goal.Interrupt(_, ai, goal) own = goal
        if ai:IsInterupt(INTERUPT_Damaged) and ai:GetTimer(0) <= 0 then play(3004) return true end end";
    let duel = load(&drawing("w[1] = 1"), &format!("{acts}\n{handler}"), "");
    assert_eq!(
        rows(&at(&duel, "").deep().map().unwrap()),
        [" | number.0 <= 0: Act01: 3001 1", " | number.0 > 0: Act01: 3001, 3002 1"]
    );
    assert_eq!(
        rows(&at(&duel, "").on("Damaged").unwrap().map().unwrap()),
        [" | timer.0 == 0s: 3004 1", " | timer.0 > 0s: not handled 1"]
    );
}
