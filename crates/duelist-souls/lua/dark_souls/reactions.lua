-- Parries and backstabs.

-- The thrust that follows a parry, or goes into the target's back.
local CRITICAL = 3110

local function runUp(goal, life, stop)
    goal:AddSubGoal(GOAL_COMMON_ApproachTarget, life, TARGET_ENE_0, stop, TARGET_SELF, false, -1)
end

-- Parries a swing from ahead, or follows a parry with a riposte. Returns true if it did either.
function Parry_Act(ai, goal, parryReach, parryWidth, riposteReach, riposteWidth)
    if Duelist_InterruptAhead(ai, INTERUPT_ParryTiming, parryReach, parryWidth) then
        goal:ClearSubGoal()
        goal:AddSubGoal(GOAL_COMMON_Parry, 1.25, 3100, TARGET_SELF, 0)
        return true
    elseif Duelist_InterruptAhead(ai, INTERUPT_SuccessParry, riposteReach, riposteWidth) then
        goal:ClearSubGoal()
        runUp(goal, 3, 1)
        goal:AddSubGoal(GOAL_COMMON_Wait, ai:GetRandam_Float(0.3, 0.6), TARGET_ENE_0)
        goal:AddSubGoal(GOAL_COMMON_Attack, 10, CRITICAL, TARGET_ENE_0, 3, 0)
        return true
    end
end

-- Has observer `slot` watch for the fighter being behind the target.
function ObserveAreaForBackstab(ai, _, slot, reach, width)
    ai:AddObserveArea(slot, TARGET_ENE_0, TARGET_SELF, AI_DIR_TYPE_B, width, reach)
end

-- Goes for a backstab when observer `slot` fires, at most once in `seconds` by `timer`.
function Backstab_Act(ai, goal, slot, stop, timer, seconds)
    if ai:IsInterupt(INTERUPT_Inside_ObserveArea) and not ai:IsThrowing()
        and ai:IsFinishTimer(timer) and ai:IsInsideObserve(slot) then
        ai:SetTimer(timer, seconds)
        goal:ClearSubGoal()
        runUp(goal, 5, stop)
        goal:AddSubGoal(GOAL_COMMON_Attack, 10, CRITICAL, TARGET_ENE_0, 3, 0)
        return true
    end
end
