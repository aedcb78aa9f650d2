use std::sync::Arc;

use super::*;
use crate::{AnimationKind, Common, EffectUse, Game};

fn study(game: Game, common: Option<Common>, text: &str) -> Analysis {
    analyse(&Chunk::parse("a.lua", text).unwrap(), &Scope::new(game, common.map(Arc::new)))
}

/// A script with `body` as its Activate, in which `play(id)` queues an attack.
fn script(body: &str) -> String {
    format!(
        "RegisterTableGoal(GOAL_A, 'A')
        function Goal.Activate(self, ai, goal)
            local function play(id) goal:AddSubGoal(GOAL_COMMON_Attack, 9, id, TARGET_ENE_0, 999) end
            {body}
        end"
    )
}

fn inventory(body: &str) -> Inventory {
    study(Game::EldenRing, None, &script(body)).inventory
}

fn played(body: &str) -> Vec<u32> {
    inventory(body).animations.into_keys().collect()
}

#[test]
fn acts_made_by_one_factory_keep_their_own_animations() {
    let text = include_str!("../../tests/cases/990600_battle.lua");
    let inventory = study(Game::EldenRing, None, text).inventory;
    let users = inventory.animations.iter().map(|(id, it)| format!("{id} {:?}", it.users));
    let expected = [r#"3010 {"Act01"}"#, r#"3012 {"Interrupt"}"#, r#"3020 {"Act02"}"#];
    assert_eq!(Vec::from_iter(users), expected);
    assert_eq!(Vec::from_iter(inventory.slots.keys().map(|slot| slot.number)), [1, 2]);
}

#[test]
fn a_reused_local_gives_only_what_it_holds_at_the_call() {
    let body = "local a = 5025 a = 3000 if ai:IsRiding(-1) then a = 3001 end play(a) a = 3002";
    assert_eq!(played(body), [3000, 3001]);
}

#[test]
fn nothing_is_played_by_an_unweighted_act_or_with_no_id() {
    let body = "local w, acts = {}, {} Common_Clear_Param(w, acts) w[1] = 5
        acts[1] = function() play(3000) play(-1) play(slip) end
        acts[2] = function() play(3001) end
        Common_Battle_Activate(ai, goal, w, acts)";
    assert_eq!(played(body), [3000]);
}

#[test]
fn ids_are_followed_through_arithmetic_tables_and_loops() {
    assert_eq!(played("play(3000 + ai:GetRandam_Int(0, 2))"), [3000, 3001, 3002]);
    assert_eq!(played("play(ai:IsRiding(-1) and 3000 or 3005)"), [3000, 3005]);
    assert_eq!(
        played("local t = {3000, 3004, 3008} play(t[ai:GetRandam_Int(1, 2)])"),
        [3000, 3004]
    );
    assert_eq!(played("for id = 3000, 3004, 2 do play(id) end"), [3000, 3002, 3004]);
    assert_eq!(
        played("local t = {3000} table.insert(t, 3007) for _, id in ipairs(t) do play(id) end"),
        [3000, 3007]
    );
    assert_eq!(played("for _, id in pairs {a = 3000, b = 3009} do play(id) end"), [3000, 3009]);
    assert_eq!(played("local a = 3000 while ai:IsBusy() do play(a) a = 3003 end"), [3000, 3003]);
}

#[test]
fn an_unbounded_id_may_be_any_plausible_literal() {
    let body = "ai:SetNumber(1, 3017) ai:HasSpecialEffectId(-1, 5025) play(ai:GetNumber(1))";
    assert_eq!(played(body), [3017]);
}

#[test]
fn a_literal_plus_something_unknown_may_be_any_of_ten() {
    let ten = Vec::from_iter(3000..3010);
    assert_eq!(played("local first = 3000 play(first + ai:GetNumber(0))"), ten);
    assert_eq!(played("for i = 1, 3 do play(i + 3000) i = 5 end"), ten);
}

#[test]
fn a_goals_id_is_never_guessed_to_be_an_animation() {
    let text = format!("GOAL_A = 990001 {}", script("play(ai:GetNumber(0))"));
    assert!(study(Game::EldenRing, None, &text).inventory.animations.is_empty());
}

#[test]
fn what_one_callback_leaves_is_seen_by_another() {
    let body =
        "if self.angry then play(3000) end end function Goal.Interrupt(self) self.angry = true";
    assert_eq!(played(body), [3000]);
}

#[test]
fn calls_that_cannot_be_followed_hide_nothing() {
    assert_eq!(played("pcall(function() play(3000) end)"), [3000]);
    assert_eq!(
        played("local function f(n) if n > 0 then f(n - 1) else play(3000) end end f(3)"),
        [3000]
    );
    let by_name = "_G['Act' .. ai:GetNumber(0)](goal) end
        function Act1(goal) goal:AddSubGoal(GOAL_COMMON_Attack, 9, 3000)";
    assert_eq!(played(by_name), [3000]);
}

#[test]
fn a_method_may_be_kept_in_a_local() {
    assert_eq!(
        played("local add = goal.AddSubGoal add(goal, GOAL_COMMON_Attack, 9, 3000)"),
        [3000]
    );
}

#[test]
fn a_queued_goal_runs_with_its_parameters() {
    let body = "goal:AddSubGoal(GOAL_B, 9, 3000) goal:AddSubGoal(GOAL_COMMON_If, 9, 1) end
        function OnIf_1(ai, goal, code) goal:AddSubGoal(GOAL_COMMON_Attack, 9, 3010 + code) end
        REGISTER_GOAL(GOAL_B, 'B')
        function B_Activate(ai, goal) goal:AddSubGoal(GOAL_COMMON_Attack, 9, goal:GetParam(0))";
    assert_eq!(played(body), [3000, 3011]);
}

#[test]
fn a_safe_step_goes_only_the_ways_that_it_allows() {
    let steps =
        inventory("goal:AddSubGoal(GOAL_COMMON_StepSafety, 5, -1, 1, 0, -1, 0, 3)").animations;
    let kinds = Vec::from_iter(steps.into_iter().map(|(id, it)| (id, it.kind)));
    let step = |bearing| AnimationKind::Step { bearing };
    assert_eq!(kinds, [(6001, step(180)), (6002, step(-90))]);
}

#[test]
fn effects_say_whose_they_are() {
    let body = "ai:HasSpecialEffectId(TARGET_ENE_0, 90) ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 5025)";
    let rivals = EffectUse { rival: true, ..EffectUse::default() };
    let watched = EffectUse { own: true, observed: true, rival: false };
    assert_eq!(Vec::from_iter(inventory(body).effects), [(90, rivals), (5025, watched)]);
}

#[test]
fn the_users_helpers_are_followed_but_do_not_replace_the_built_in_ones() {
    let helpers = "function Rare(goal) goal:AddSubGoal(GOAL_COMMON_Attack, 9, 3030) end
        function Approach_Act(ai, goal) goal:AddSubGoal(GOAL_COMMON_Attack, 9, 3031) end";
    let common = Common::new([("common.lua".into(), helpers.into())]);
    let found =
        study(Game::EldenRing, Some(common), &script("Rare(goal) Approach_Act(ai, goal, 1, 2, 0)"));
    assert_eq!(Vec::from_iter(found.inventory.animations.into_keys()), [3030]);
}

#[test]
fn endless_choices_and_draws_are_cut_short() {
    let choices = (1..3000)
        .map(|n| format!("if ai:HasSpecialEffectId(-1, {n}) then w[{}] = {n} end ", n % 50 + 1));
    let body = format!(
        "local w, a = {{}}, {{}} {} Common_Battle_Activate(ai, goal, w, a)",
        String::from_iter(choices)
    );
    assert_eq!(inventory(&body).slots.len(), 50);
    let draws = "local slot = DrawSlot(ai, {1}, 1, 'Act') ".repeat(5000);
    assert_eq!(played(&(draws + "play(3000)")), [3000]);
}

#[test]
fn a_script_with_too_many_ways_falls_back_on_its_literals() {
    let doubling = (1..30).map(|n| format!("local function f{n}() f{0}() f{0}() end ", n - 1));
    let body = format!("local function f0() end {} f29() play(3000)", String::from_iter(doubling));
    let found = study(Game::EldenRing, None, &script(&body));
    assert!(!found.is_whole && found.inventory.animations.contains_key(&3000));
}
