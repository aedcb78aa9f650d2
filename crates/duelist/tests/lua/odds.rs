//! Exact odds, with rolls kept as ranges.

use crate::lua::{at, load, odds, table};

const DRAW: &str = "local w, f, p = {}, {}, {} Common_Clear_Param(w, f, p) \
    for n = 1, 3 do f[n] = REGIST_FUNC(ai, goal, function() play(3000 + n) end) end";

fn draw(weights: &str, settings: &str) -> String {
    let body = format!("{DRAW} {weights} Common_Battle_Activate(ai, goal, w, f, nil, p)");
    table(&at(&load(&body, "", ""), settings).odds().unwrap())
}

#[test]
fn a_roll_is_split_where_it_is_compared() {
    let body = "local r = ai:GetRandam_Int(1, 100)
        if r <= 30 then play(3000) elseif 55 > r then play(3001) elseif r == 99 then play(3002) else play(3003) end";
    assert_eq!(odds(body, ""), "3000 3/10; 3001 6/25; 3002 1/100; 3003 9/20");
}

#[test]
fn twelve_rolls_do_not_make_a_hundred_to_the_twelfth_paths() {
    let body = "local passed = 0
        for i = 1, 12 do if ai:GetRandam_Int(1, 100) <= 50 then passed = passed + 1 end end
        play(passed == 12 and 3000 or 3001)";
    assert_eq!(odds(body, ""), "3000 1/4096; 3001 4095/4096");
}

#[test]
fn two_dice_add_up() {
    let body = "play(ai:GetRandam_Int(1, 6) + ai:GetRandam_Int(1, 6) == 7 and 3000 or 3001)";
    assert_eq!(odds(body, ""), "3000 1/6; 3001 5/6");
}

#[test]
fn a_float_roll_has_exact_odds_however_it_is_compared() {
    assert_eq!(
        odds("play(ai:GetRandam_Float(0, 3) < 1 and 3000 or 3001)", ""),
        "3000 1/3; 3001 2/3"
    );
    assert_eq!(
        odds("play(1 - ai:GetRandam_Float(0, 1) >= 0.65 and 3000 or 3001)", ""),
        "3000 7/20; 3001 13/20"
    );
    assert_eq!(odds("play(3000 + math.floor(math.random() * 2))", ""), "3000 1/2; 3001 1/2");
}

#[test]
fn a_roll_works_wherever_a_number_does() {
    let halves = "3000 1/2; 3001 1/2";
    let roll = "local r = ai:GetRandam_Int(1, 2)";
    for body in [
        "play(({3000, 3001})[r])",
        "play(({[r] = 3000})[1] or 3001)",
        "local last for i = 1, r do last = i end play(2999 + last)",
        "play('x' .. r == 'x1' and 3000 or 3001)",
        "play(math.mod(r, 2) == 1 and 3000 or 3001)",
        "play(type(r) == 'number' and 2999 + math.max(r, -r) or 3002)",
        "play(r ^ 2 == 1 and 3000 or 3001)",
        "ai:SetNumber(3, r) play(ai:GetNumber(3) == 1 and 3000 or 3001)",
        "local t = {1.5, r} table.sort(t) play(t[1] == 1 and 3000 or 3001)",
        "play(r ~= nil and r ~= ai and tostring(r) == '1' and 3000 or 3001)",
    ] {
        assert_eq!(odds(&format!("{roll} {body}"), ""), halves, "{body}");
    }
}

#[test]
fn a_roll_flows_into_a_cooldown() {
    // 12 s is at most 10 + r for r of 2 to 4: 3/4 of the time the weight is 0, and else half wins.
    let weights =
        "w[2] = 50 w[1] = SetCoolTime(ai, goal, 3001, 10 + ai:GetRandam_Int(1, 4), 50, 0)";
    assert_eq!(draw(weights, "since.3001=12"), "Act01 1/8; Act02 7/8");
}

#[test]
fn exactly_one_act_runs_and_a_zero_sum_runs_none() {
    let body =
        format!("{DRAW} w[1], w[2], w[3] = 1, 1, 2 Common_Battle_Activate(ai, goal, w, f, nil, p)");
    assert_eq!(odds(&body, ""), "Act01: 3001 1/4; Act02: 3002 1/4; Act03: 3003 1/2");
    assert_eq!(draw("", ""), "no act 1");
    assert_eq!(draw("w[1], w[2], w[3] = 50, 50, 1", "force_act=3"), "Act03 1");
}

#[test]
fn a_loop_goes_on_from_what_its_body_assigns_as_in_lua_5_0() {
    assert_eq!(
        odds("for i = 1, 3 do play(({3001, 3002, 3003})[i]) if i == 2 then i = 3 end end", ""),
        "3001, 3002 1"
    );
    assert_eq!(
        odds(
            "for i = 6, 1, -2 do play(i == 6 and 3006 or i == 3 and 3003 or 3000) i = i - 1 end",
            ""
        ),
        "3006, 3003 1"
    );
    assert_eq!(odds("for _, anim in {3000} do play(anim) end --[[ a [[ b ]] c ]]", ""), "3000 1");
}

#[test]
fn an_error_is_an_outcome_with_its_line() {
    let body = "play(3000)\nif ai:GetRandam_Int(1, 100) <= 20 and fate <= 70 then end";
    assert_eq!(odds(body, ""), "3000 4/5; error, line 4: attempt to compare nil with number 1/5");
}

#[test]
fn an_error_in_a_helper_is_laid_at_the_line_that_called_it() {
    let odds = odds("\nApproach_Act_Flex(ai, goal, nil, 0, 99, 0, 0)", "");
    assert!(
        odds.starts_with("error, line 4: attempt to compare")
            && odds.contains("in Approach_Act_Flex"),
        "{odds}"
    );
}

#[test]
fn what_the_decision_read_is_listed_as_at_takes_it() {
    let body = "ai:SetNumber(2, 1) local _ = ai:GetNumber(2), ai:GetNumber(1), ai:GetTimer(3),
        ai:GetStringIndexedNumber('Mood'), ai:HasSpecialEffectId(TARGET_SELF, 5401),
        ai:HasSpecialEffectId(TARGET_ENE_0, 77), ai:GetAttackPassedTime(3000), ai:GetEventRequest(),
        SpaceCheck(ai, goal, 180, 2)";
    let settings = "has(5401)=true number.1=4 timer.3=2.5 number.Mood=-1 rival.has(77)=true since.3000=6 \
                    GetEventRequest=10 space.back=1.5";
    let read = at(&load(body, "", ""), settings).odds().unwrap().read;
    let read: Vec<_> = read.iter().map(|(key, value)| format!("{key}={value}")).collect();
    assert_eq!(read, Vec::from_iter(settings.split_whitespace()));
}

#[test]
fn a_map_finds_even_a_narrow_band() {
    let body = "local d = ai:GetDist(TARGET_ENE_0)
        play(math.abs(d - 7) < 0.01 and 3000 or d >= 2 + ai:GetRandam_Int(0, 1) and 3001 or 3002)";
    let map = at(&load(body, "", ""), "").map().unwrap();
    let edges = &map.axes.iter().find(|axis| axis.key == "distance").unwrap().edges;
    // The band's ends are where the doubles fall, which is within a millimetre of 6.99 and 7.01.
    assert_eq!(edges[..2], [2.0, 3.0]);
    assert!(
        edges.len() == 4 && (edges[2] - 6.99).abs() < 0.002 && (edges[3] - 7.01).abs() < 0.002,
        "{edges:?}"
    );
}

#[test]
fn an_animation_that_the_text_does_not_show_is_not_passed_over() {
    let odds = odds("play(tonumber('30' .. '17'))", "");
    assert_eq!(odds, "error, the animation 3017 needs a `[moves.3017]` in a fighter file 1");
}

#[test]
fn each_of_two_like_float_rolls_is_the_greater_half_of_the_time() {
    let rolls = "local a, b = ai:GetRandam_Float(1, 100), ai:GetRandam_Float(1, 100)";
    let step = "goal:AddSubGoal(GOAL_COMMON_StepSafety, 5, -1, -1, a, b, TARGET_ENE_0, 3, 0, true)";
    let body = format!("{rolls} {step} play(a > b and 3000 or 3001)");
    assert_eq!(odds(&body, ""), "6002, 3000 1/2; 6003, 3001 1/2");
    let later = format!("{rolls} play(a > b and a > 50 and 3000 or 3001)");
    assert!(
        at(&load(&later, "", ""), "").odds().unwrap_err().message().contains("10 million paths")
    );
}

#[test]
fn an_act_that_approaches_to_a_random_distance_still_has_a_map() {
    let body = format!(
        "{DRAW} f[1] = function() Approach_Act_Flex(ai, goal, ai:GetRandam_Float(2, 4), 9, 9, 0, 0) end
        w[ai:GetHp(TARGET_SELF) < 450 and 1 or 2] = 1 Common_Battle_Activate(ai, goal, w, f, nil, p)"
    );
    let cells = at(&load(&body, "", ""), "").map().unwrap().cells;
    let names: Vec<_> =
        cells.iter().map(|cell| (cell.when.len(), &*cell.outcomes[0].name)).collect();
    assert_eq!(names, [(1, "Act02"), (1, "Act01")]);
    // Of 900 points, 449.5 round up.
    assert!((cells[1].when[0].stretches[0].to.value - 100.0 * 449.5 / 900.0).abs() < 0.001);
}

#[test]
fn a_sub_goal_that_nothing_registers_is_an_error_at_its_line() {
    for id in ["12345", "GOAL_Elsewhere"] {
        let odds = odds(&format!("\ngoal:AddSubGoal({id}, 9)"), "");
        assert_eq!(odds, "error, line 4: nothing registers this sub-goal 1");
    }
    assert!(
        odds("goal:AddSubGoal(GOAL_COMMON_AttackTunableSpn, 9)", "").contains("sub-goal is nil")
    );
}
