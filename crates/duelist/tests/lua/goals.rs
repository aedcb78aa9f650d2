//! The life of goals, and interrupts. A placeholder attack takes 60 frames, with its combo at 40.

use duelist::{brain::Harm, lua::AsLua, world::Kind};

use crate::lua::{load, moves, opening};

fn goal(kind: &str, args: &str) -> String {
    format!("goal:AddSubGoal(GOAL_COMMON_{kind}, {args})")
}

fn combo(reach: &str) -> String {
    goal("ComboTunable_SuccessAngle180", &format!("9, 3000, TARGET_ENE_0, {reach}, 0, 0"))
        + &goal("ComboFinal", "9, 3001, TARGET_ENE_0, 999")
}

#[test]
fn goals_run_in_order_and_an_empty_queue_decides_again() {
    let body = goal("Wait", "1, TARGET_ENE_0") + "play(3000) play(3001)";
    assert_eq!(opening(&body, "", "", 3), [(30, 3000), (90, 3001), (180, 3000)]);
}

#[test]
fn a_follow_up_cuts_in_only_if_the_success_distance_holds() {
    assert_eq!(opening(&combo("999"), "", "", 2), [(0, 3000), (40, 3001)]);
    assert_eq!(opening(&combo("1"), "", "", 2), [(0, 3000), (60, 3000)]);
    assert_eq!(opening(&combo("nil"), "", "", 2)[1], (40, 3001));
    assert_eq!(opening(&combo("nil"), "", "nil_success_dist=fails", 2)[1], (60, 3000));
}

#[test]
fn a_failure_drops_the_rest_unless_told_otherwise() {
    let guard = goal("Guard", "0.5, 9910");
    assert_eq!(opening(&format!("{guard} play(3000)"), "", "", 1), []);
    for setter in [
        "SetLifeEndSuccess(true)",
        "SetFailedEndOption(AI_GOAL_FAILED_END_OPT__PARENT_NEXT_SUB_GOAL)",
    ] {
        assert_eq!(opening(&format!("{guard}:{setter} play(3000)"), "", "", 1), [(15, 3000)]);
    }
}

#[test]
fn what_an_approach_that_times_out_does_is_an_assumption() {
    let body = goal("ApproachTarget", "0.5, TARGET_ENE_0, 1, TARGET_SELF, true, -1") + "play(3000)";
    assert_eq!(opening(&body, "", "approach_timeout=succeeds", 1), [(15, 3000)]);
    // 8.8 m lie between the bodies, and it walks 2.2 m a second: it is within 1 m after 107 frames.
    assert_eq!(opening(&body, "", "", 1), [(107, 3000)]);
}

#[test]
fn elden_ring_holds_a_cooling_attack() {
    let body = "SetCoolTime(ai, goal, 3000, 5, 1, 1) play(3000)";
    // The script hears on frame 1 that the attack has begun.
    assert_eq!(opening(body, "", "game=er", 2), [(0, 3000), (151, 3000)]);
    assert_eq!(opening(body, "", "game=nr", 2), [(0, 3000), (60, 3000)]);
}

#[test]
fn a_timer_counts_down_and_a_deferred_one_waits_for_its_goal() {
    let body = |set| format!("if ai:IsFinishTimer(0) then {set} else play(3001) end");
    let ids = |set| Vec::from_iter(opening(&body(set), "", "", 4).into_iter().map(|it| it.1));
    assert_eq!(ids("ai:SetTimer(0, 3) play(3000)"), [3000, 3001, 3000, 3001]);
    assert_eq!(
        ids("play(3000):TimingSetTimer(0, 3, AI_TIMING_SET__UPDATE_SUCCESS)"),
        [3000, 3001, 3001, 3000]
    );
}

#[test]
fn a_scripts_own_goal_gets_its_parameters_and_is_terminated() {
    let rest = "RegisterTableGoal(2, 'Twice')
        function Goal.Activate(self, ai, goal) own = goal play(goal:GetParam(0)) play(3001 + goal:GetParam(5)) end
        function Goal.Terminate(self, ai, goal) ended = true end";
    let body = "if ended then play(3002) else goal:AddSubGoal(2, -1, 3000) end";
    assert_eq!(opening(body, rest, "", 3), [(0, 3000), (60, 3001), (120, 3002)]);
}

#[test]
fn an_observed_effect_interrupts_and_its_handler_adds_to_the_back() {
    let handler = |first| {
        format!(
        "function Goal.Interrupt(self, ai, goal)
            if ai:GetSpecialEffectActivateInterruptId(5025) then {first} play(3002) return true end end"
    )
    };
    let watch = "ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 5025)";
    let ids = |body: &str, first| {
        let applies = "moves.3000.applies=[{effect=5025,at='5f'}]";
        Vec::from_iter(opening(body, &handler(first), applies, 3).into_iter().map(|it| it.1))
    };
    assert_eq!(ids(&format!("{watch} play(3000) play(3001)"), ""), [3000, 3001, 3002]);
    assert_eq!(
        ids(&format!("{watch} play(3000) play(3001)"), "goal:ClearSubGoal()"),
        [3000, 3002, 3000]
    );
    assert_eq!(ids("play(3000) play(3001)", ""), [3000, 3001, 3000]);
}

#[test]
fn an_observed_area_interrupts_as_the_target_enters_it() {
    let body = "ai:AddObserveArea(0, TARGET_SELF, TARGET_ENE_0, AI_DIR_TYPE_F, 90, 4.4)".to_owned()
        + &goal("ApproachTarget", "9, TARGET_ENE_0, 0, TARGET_SELF, true, -1");
    let rest = "function Goal.Interrupt_Inside_ObserveArea(self, ai, goal, slot)
        goal:ClearSubGoal() play(slot == 0 and 3000 or 3001) end";
    // From 8.8 m to 4.4 m at 2.2 m a second.
    assert_eq!(opening(&body, rest, "", 1), [(60, 3000)]);
}

#[test]
fn the_rivals_deeds_interrupt() {
    for kind in ["Damaged", "FindAttack", "ParryTiming"] {
        let rest = format!(
            "function Goal.Interrupt(self, ai, goal)
                if ai:IsInterupt(INTERUPT_{kind}) then goal:ClearSubGoal() play(3005) return true end end"
        );
        assert_eq!(opening(&goal("Wait", "9"), &rest, "rival=hunter", 1)[0].1, 3005, "{kind}");
    }
}

#[test]
fn the_older_style_of_goal_runs_too() {
    let text = "REGISTER_GOAL(GOAL_Old_Battle, 'OldBattle') REGISTER_GOAL_NO_UPDATE(GOAL_Old_Battle, 1)
        function OldBattle_Activate(ai, goal) goal:AddSubGoal(GOAL_COMMON_If, 10, 7) end
        function OnIf_123400(ai, goal, code)
            if code == 7 then goal:AddSubGoal(GOAL_COMMON_Attack, 10, 3004, TARGET_ENE_0, DIST_None, 0) end
        end";
    let duel = crate::lua::try_loading(text, "").unwrap();
    assert_eq!(duel.brains()[0].lua().unwrap().game(), duelist::lua::Game::DarkSouls);
    assert_eq!(moves(&duel.run(1).unwrap())[..2], [(0, 3004), (60, 3004)]);
}

#[test]
fn an_error_is_told_once_with_its_line_and_the_fight_goes_on() {
    let body = "play(3000)\nnothing()";
    let story = load(body, "", "").run(1).unwrap();
    // 20 s hold ten attacks of 2 s.
    assert_eq!(
        (moves(&story).len(), story.errors[0].line, story.errors[0].times),
        (10, Some(4), 10)
    );
    assert_eq!(story.events.iter().filter(|it| it.kind == Kind::Error).count(), 1);

    assert_eq!(moves(&load(body, "", "on_error=replan").run(1).unwrap()), []);
    let stopped = load(body, "", "on_error=stop").run(1).unwrap_err().fault;
    assert_eq!((stopped.harm(), stopped.place().unwrap().line), (Harm::Fight, 4));
}

#[test]
fn a_run_of_decisions_that_come_to_nothing_is_told_once() {
    let story = load("", "", "").run(1).unwrap();
    let acts = story.events.iter().filter(|it| it.kind == Kind::Act).map(|it| it.name.as_str());
    assert_eq!(Vec::from_iter(acts), ["no act"]);
}
