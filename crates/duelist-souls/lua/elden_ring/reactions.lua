-- Answering fire and the chance of a parry.

-- For each way to shy from fire: the distance to keep, the guard state, and whether to circle.
local SHYING = {
    [PLAN_SIDEWAYTYPE__NONE] = { dist = 10, guard = -1, circles = false },
    [PLAN_SIDEWAYTYPE__DEFAULT] = { dist = 7, guard = -1, circles = true },
    [PLAN_SIDEWAYTYPE__GUARD] = { dist = 7, guard = 9910, circles = true },
    [PLAN_SIDEWAYTYPE__PARRY] = { dist = 7, guard = 9920, circles = true },
}

local function afraid(ai)
    return ai:HasSpecialEffectAttribute(TARGET_ENE_0, SP_EFFECT_TYPE_BEAST_REPELLENT)
        and ai:HasSpecialEffectAttribute(TARGET_SELF, SP_EFFECT_TYPE_ENABLE_BEAST_REPELLENT)
        and ai:HasSpecialEffectId(TARGET_SELF, PLAN_SP_EFFECT_BEAST_REPELLENT_UNDAMAGED)
        and ai:GetStringIndexedNumber("DisableFearOfFire") == 0
end

-- Whether an unhurt beast is kept off by the target's torch; if so it shies away in that `style`.
function FearOfFire(ai, goal, style)
    if not afraid(ai) then
        return false
    end
    local way = SHYING[style or PLAN_SIDEWAYTYPE__NONE]
    if way then
        goal:AddSubGoal(GOAL_COMMON_SideWay_For_Fear_Of_Fire, -1, way.dist, way.guard, way.circles)
    end
    return true
end

-- Parries a swing from ahead, or follows a parry with a riposte. Returns true if it did either.
function Parry_Act(ai, goal, parryReach, parryWidth, riposteReach, riposteWidth)
    if Duelist_InterruptAhead(ai, INTERUPT_ParryTiming, parryReach, parryWidth) then
        if not ai:IsActiveGoal(GOAL_COMMON_Parry) then
            goal:ClearSubGoal()
            goal:AddSubGoal(GOAL_COMMON_Parry, 1.25, 4000, TARGET_SELF, 0)
            return true
        end
    elseif Duelist_InterruptAhead(ai, INTERUPT_SuccessParry, riposteReach, riposteWidth) then
        goal:ClearSubGoal()
        if ai:GetDist(TARGET_ENE_0) > 1 then
            goal:AddSubGoal(GOAL_COMMON_ApproachTarget, 3, TARGET_ENE_0, 1, TARGET_SELF, false, -1)
        else
            goal:AddSubGoal(GOAL_COMMON_Wait, 1, TARGET_ENE_0)
        end
        goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 2, 3110, TARGET_ENE_0, 3, 0, -1)
        return true
    end
end
