//! Each mechanism in a Lua script, with odds that are worked out by hand.

use duelist::{Duel, Lineup};

use super::{BODY, ask, chains, fighter, load, table};

const CUE: &str = "ai:IsInterupt(INTERUPT_ActivateSpecialEffect)";

/// `swing(goal, anim)` queues an attack that can cut in and be cut into.
fn script(top: &str, activate: &str, on_cue: &str) -> Duel {
    let text = format!(
        "RegisterTableGoal(1, 'Battle')\n{top}\n\
         local function swing(goal, anim)\n\
         goal:AddSubGoal(GOAL_COMMON_ComboRepeat, 8, anim, TARGET_ENE_0, 4, 0, 0) end\n\
         function Goal.Activate(self, ai, goal)\n\
         ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 50)\n{activate}\nend\n\
         function Goal.Interrupt(self, ai, goal)\nif {CUE} then\n{on_cue}\nend\nend"
    );
    fighter(BODY, "boss.lua", &text, &[])
}

#[test]
fn a_counter_caps_a_combo_wherever_it_is_kept() {
    for (top, set, get) in [
        ("", "ai:SetNumber(0, #)", "ai:GetNumber(0)"),
        ("", "goal:SetNumber(0, #)", "goal:GetNumber(0)"),
        ("", "ai:SetStringIndexedNumber('n', #)", "ai:GetStringIndexedNumber('n')"),
        ("", "count = #", "count"),
        ("", "self.count = #", "self.count"),
        ("local count = 0", "count = #", "count"),
        ("local kept = {n = 0}", "kept.n = #", "kept.n"),
        ("function cell(n) return function() return n end end", "get = cell(#)", "get()"),
    ] {
        let duel = script(
            top,
            &format!("{} swing(goal, 3000)", set.replace('#', "1")),
            &format!(
                "if {get} < 3 and ai:GetRandam_Int(1, 100) <= 50 then {} swing(goal, 3000) end",
                set.replace('#', &format!("{get} + 1"))
            ),
        );
        let found = ask(&duel, "", |_| {});
        assert_eq!(table(&found), "jab 1/2; jab jab 1/4; jab jab jab 1/4", "{set}");
        assert_eq!((found.longest, found.endless), (Some(3), Some(false)));
    }
}

#[test]
fn a_loop_is_shown_though_unread_timers_run_on() {
    let duel = script(
        "local ODDS = {again = 25}",
        "ai:SetTimer(1, 1000) swing(goal, 3001) swing(goal, 3000)",
        "if ai:GetRandam_Float(0, 100) < ODDS.again then swing(goal, 3000) end",
    );
    let found = ask(&duel, "", |options| options.length = 3);
    assert_eq!(table(&found), "hook jab 3/4; hook jab jab 3/16; hook jab jab GoesOn 1/16");
    assert_eq!((found.longest, found.endless, found.whole), (None, Some(true), true));
}

#[test]
fn no_loop_is_claimed_where_a_local_may_hide_its_end() {
    let duel = script(
        "local n = 0",
        "swing(goal, 3000)",
        "n = n + 1 if n < 900 then swing(goal, 3000) end",
    );
    let found = ask(&duel, "", |options| options.budget = 10_000);
    assert_eq!((found.endless, found.whole), (None, false));
    assert!(found.missing[1].contains("`local`"));
}

#[test]
fn the_instructions_of_a_script_count_against_the_budget() {
    let duel = script("", "for i = 1, 400000 do end swing(goal, 3001)", "");
    assert!(!ask(&duel, "", |options| options.budget = 5000).whole);
}

#[test]
fn a_timer_ends_what_looks_like_a_loop() {
    // The cues are heard on frames 30, 70, 110 and 150.
    let again = "if ai:GetTimer(1) > 0 then swing(goal, 3000) end";
    let duel = script("", "ai:SetTimer(1, 4) swing(goal, 3000)", again);
    assert_eq!(chains(&duel, ""), "jab jab jab jab 1");
}

#[test]
fn rolls_for_walks_at_the_end_are_never_settled() {
    let duel = script(
        "",
        "swing(goal, 3001)\n\
         goal:AddSubGoal(GOAL_COMMON_LeaveTarget, 2, TARGET_ENE_0, ai:GetRandam_Float(2, 9), TARGET_ENE_0, true, -1)\n\
         goal:AddSubGoal(GOAL_COMMON_SidewayMove, ai:GetRandam_Float(2, 9), TARGET_ENE_0,\n\
         ai:GetRandam_Int(0, 1), ai:GetRandam_Float(30, 90), true, true, -1)",
        "",
    );
    let found = ask(&duel, "", |options| options.budget = 5000);
    assert_eq!(table(&found), "hook 1");
}

#[test]
fn a_rolled_wait_is_split_where_its_length_matters() {
    // The wait begins on frame 60, and lasts 10 to 19 frames. The fuse is heard on frame 73.
    let body = format!(
        "{BODY}applies = [{{ effect = 'fuse', at = '60f' }}]\n[effects.fuse]\nid = 52\nlasts = '13f'"
    );
    let text = "RegisterTableGoal(1, 'Battle')\nfunction Goal.Activate(self, ai, goal)\n\
        ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 52)\n\
        goal:AddSubGoal(GOAL_COMMON_ComboFinal, 8, 3002, TARGET_ENE_0, 999, 0, 0)\n\
        goal:AddSubGoal(GOAL_COMMON_Wait, ai:GetRandam_Int(10, 19) / 30, TARGET_ENE_0) end\n\
        function Goal.Interrupt(self, ai, goal)\n\
        if ai:IsInterupt(INTERUPT_DeActivateSpecialEffect) then\n\
        goal:AddSubGoal(GOAL_COMMON_ComboFinal, 8, 3001, TARGET_ENE_0, 999, 0, 0) end end";
    assert_eq!(chains(&fighter(&body, "boss.lua", text, &[]), ""), "smash 3/10; smash hook 7/10");
}

#[test]
fn a_success_distance_counts_only_when_blows_miss() {
    let duel = script("", "swing(goal, 3001) swing(goal, 3002)", "");
    let missing = |at| table(&ask(&duel, at, |options| options.miss = true));
    assert_eq!(chains(&duel, "distance=9"), "hook smash 1");
    assert_eq!(missing("distance=4"), "hook smash 1");
    assert_eq!(missing("distance=4.001"), "hook 1");
}

#[test]
fn a_turn_is_done_though_the_angle_holds_still() {
    let duel = script(
        "",
        "goal:AddSubGoal(GOAL_COMMON_Turn, 2, TARGET_ENE_0, 10) swing(goal, 3002) swing(goal, 3001)",
        "",
    );
    assert_eq!(chains(&duel, "angle=170"), "smash hook 1");
}

#[test]
fn an_event_or_several_decisions_can_begin_a_combo() {
    let duel = script(
        "",
        "swing(goal, 3001 + ai:GetNumber(0)) ai:SetNumber(0, 1)",
        "swing(goal, 3002) swing(goal, 3001)",
    );
    assert_eq!(chains(&duel, "number.0=1"), "smash 1");
    assert_eq!(chains(&duel, "on=effect(50)"), "smash hook 1");
    assert_eq!(table(&ask(&duel, "", |options| options.decisions = 3)), "hook smash smash 1");
}

#[test]
fn an_error_marks_the_chain_that_plays_on_after_it() {
    let duel = script(
        "",
        "swing(goal, 3000) swing(goal, 3001)",
        "if ai:GetRandam_Int(1, 4) == 1 then missing() end",
    );
    assert_eq!(chains(&duel, ""), "jab hook 3/4; jab hook Error 1/4");
}

#[test]
fn a_wait_with_no_limit_stalls() {
    let duel =
        script("", "swing(goal, 3001) goal:AddSubGoal(GOAL_COMMON_Wait, -1, TARGET_ENE_0)", "");
    assert_eq!(chains(&duel, ""), "hook Stalls 1");
}

#[test]
fn a_script_with_no_body_names_the_effects_that_it_waits_for() {
    let text = "RegisterTableGoal(1, 'Battle')\nfunction Goal.Activate(self, ai, goal)\n\
        ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 5025)\n\
        goal:AddSubGoal(GOAL_COMMON_ComboFinal, 8, 3000, TARGET_ENE_0, 999, 0, 0) end";
    let duel = load(&[("boss.toml", "brain = 'boss.lua'"), ("boss.lua", text)], &[]);
    let found = ask(&duel, "", |_| {});
    assert_eq!(table(&found), "3000 1");
    assert_eq!(found.unapplied, ["5025"]);
}

#[test]
fn the_scripted_artorias_has_the_long_combo_of_the_bundled_one() {
    let file = "extends = 'artorias'\nbrain = 'wolf.lua'\n[assume]\ndistance_radii = 'none'";
    let files =
        [("boss.toml", file), ("wolf.lua", include_str!("../lua/scripts/772000_battle.lua"))];
    for (number, truth) in [("0", "false"), ("1", "true")] {
        let scripted = load(&files, &[("FIX_COMBO_LEAK", number)]);
        let bundled = Lineup::new("artorias").set("fix_combo_leak", truth).load().unwrap();
        let [scripted, bundled] = [scripted, bundled]
            .map(|duel| ask(&duel, "effect=5401 effect=60781 distance=12", |_| {}));
        assert_eq!(table(&scripted), table(&bundled));
        assert_eq!(scripted.endless, bundled.endless);
    }
}
