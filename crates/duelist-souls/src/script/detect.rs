//! Tells from the names in a script which game it is for.

use super::usage::Usage;
use crate::Game;

/// Names that only one game's scripts are seen to use, or nearly.
const MARKS: [(Game, &str); 3] = [
    (
        Game::Sekiro,
        "Common_ActivateAct Common_Kengeki_Activate Common_Parry GetNinsatsuNum GetSp GetSpRate \
         GOAL_COMMON_EndureAttack INTERUPT_ShootImpact KankyakuAct REGISTER_GOAL_NO_UPDATE \
         Set_ConsecutiveGuardCount_Interrupt SpaceCheck TorimakiAct YousumiAct_SubGoal",
    ),
    (
        Game::DarkSouls3,
        "GOAL_COMMON_StabCounterAttack InsideDir INTERUPT_AIGuardBroken INTERUPT_SuccessThrow",
    ),
    (
        Game::EldenRing,
        "EnableUnfavorableAttackCheck GetExistMeshOnLineDistEx GetPrevTargetState \
         GetSpecialEffectActivateInterruptId GOAL_COMMON_StepSafety HasSpecialEffectAttribute \
         IsInsideTargetCustom IsRiding PLAN_SP_EFFECT_BUDDY_DECLARE",
    ),
];

/// Nightreign is Elden Ring with more than one player to fight.
const MORE_ENEMIES: [&str; 2] = ["TARGET_ENE_1", "TARGET_ENE_2"];

/// A script with no marks is taken for Elden Ring's.
pub(super) fn game(usage: &Usage) -> Game {
    if usage.has("REGISTER_GOAL") && !usage.has("RegisterTableGoal") {
        return Game::DarkSouls;
    }
    let score =
        |(_, marks): &(Game, &str)| marks.split_whitespace().filter(|it| usage.has(it)).count();
    match MARKS.into_iter().max_by_key(score).map_or(Game::EldenRing, |(game, _)| game) {
        Game::EldenRing if MORE_ENEMIES.iter().any(|name| usage.has(name)) => Game::Nightreign,
        game => game,
    }
}
