//! Guesses from the names in a script which game it is for.

use super::usage::Usage;
use crate::{Game, lint::registered::weighted_acts, syntax::Chunk};

/// Names that only one game's scripts are seen to use, or nearly. Dark Souls 3 also has the stock
/// reactions of Dark Souls, which no public script of the two later games calls.
const MARKS: [(Game, &str); 3] = [
    (
        Game::Sekiro,
        "Common_ActivateAct Common_Kengeki_Activate Common_Parry GetNinsatsuNum GetSp GetSpRate \
         GOAL_COMMON_EndureAttack INTERUPT_ShootImpact KankyakuAct REGISTER_GOAL_NO_UPDATE \
         Set_ConsecutiveGuardCount_Interrupt SpaceCheck TorimakiAct YousumiAct_SubGoal",
    ),
    (
        Game::DarkSouls3,
        "GOAL_COMMON_StabCounterAttack InsideDir INTERUPT_AIGuardBroken INTERUPT_SuccessThrow \
         Damaged_Guard Damaged_Step Damaged_Step_or_Guard FindAttack_Step FindAttack_Step_or_Guard \
         GuardBreak_Act MissSwing_Int RebByOpGuard_Step Shoot_2dist SuccessGuard_Act UseItem_Act",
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
pub(super) fn game(chunk: &Chunk) -> Game {
    let usage = Usage::of(chunk);
    if usage.has("REGISTER_GOAL") && !usage.has("RegisterTableGoal") {
        return Game::DarkSouls;
    }
    let late_slots = Game::EldenRing.act_slots() + 1..=Game::DarkSouls3.act_slots();
    let is_late = |slot: u32| u16::try_from(slot).is_ok_and(|slot| late_slots.contains(&slot));
    let has_late_slot = weighted_acts(chunk).into_iter().any(|(_, slot)| is_late(slot));
    let score = |&(game, marks): &(Game, &str)| {
        let names = marks.split_whitespace().filter(|it| usage.has(it)).count();
        names + usize::from(game == Game::DarkSouls3 && has_late_slot)
    };
    match MARKS.into_iter().max_by_key(score).map_or(Game::EldenRing, |(game, _)| game) {
        Game::EldenRing if MORE_ENEMIES.iter().any(|name| usage.has(name)) => Game::Nightreign,
        game => game,
    }
}
