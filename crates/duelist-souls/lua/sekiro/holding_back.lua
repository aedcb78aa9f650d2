-- Keeping out of the fight: while allies have the target, or while it is down.

-- Which sides have `dist` metres free: 0 the left, 1 the right, 2 both, 3 neither.
function SpaceCheck_SidewayMove(ai, goal, dist)
    local left, right = SpaceCheck(ai, goal, -90, dist), SpaceCheck(ai, goal, 90, dist)
    if left then
        return right and 2 or 0
    end
    return right and 1 or 3
end

-- The side to circle to (0 left, 1 right): the one with room, or the target's if both have it.
function GetDirection_Sideway(ai)
    local room = SpaceCheck_SidewayMove(ai, nil, 1)
    if room == 1 or room == 2 and ai:IsInsideTarget(TARGET_ENE_0, AI_DIR_TYPE_R, 180) then
        return 1
    end
    return 0
end

local function canCircle(ai, goal)
    return SpaceCheck(ai, goal, 90, 1) or SpaceCheck(ai, goal, -90, 1)
end

local function circle(ai, goal)
    goal:AddSubGoal(GOAL_COMMON_SidewayMove, ai:GetRandam_Float(1, 2), TARGET_ENE_0,
        GetDirection_Sideway(ai), ai:GetRandam_Int(30, 45), true, true, -1)
end

local function backOff(goal, dist)
    goal:AddSubGoal(GOAL_COMMON_LeaveTarget, 1.5, TARGET_ENE_0, dist, TARGET_ENE_0, true, -1)
end

local function pause(goal)
    goal:AddSubGoal(GOAL_COMMON_Wait, 0.5, TARGET_SELF)
end

-- Both nil and -1 ask for the default.
local function orDefault(value, default)
    if value == nil or value == -1 then
        return default
    end
    return value
end

-- Hovers within 2 m of `radius` (6; 0 for anywhere). Once there, with a chance of `attackPercent`
-- (10), it queues nothing and returns true, for the caller to attack.
function TorimakiAct(ai, goal, radius, attackPercent, neverRun)
    radius = orDefault(radius, 6)
    local dist = ai:GetDist(TARGET_ENE_0)
    if radius ~= 0 and dist <= radius - 2 then
        backOff(goal, radius)
    elseif radius ~= 0 and dist >= radius + 2 then
        local runs = not neverRun and dist >= radius + 3
        goal:AddSubGoal(GOAL_COMMON_ApproachTarget, 1.5, TARGET_ENE_0,
            radius + ai:GetRandam_Float(-1, 1), TARGET_SELF, not runs, -1)
    elseif Duelist_Chance(ai, orDefault(attackPercent, 10)) then
        return true
    elseif canCircle(ai, goal) then
        circle(ai, goal)
    elseif SpaceCheck(ai, goal, 180, 1) then
        backOff(goal, 999)
    else
        pause(goal)
    end
    return false
end

-- TorimakiAct for an onlooker, who by default keeps 10 m away and never attacks.
function KankyakuAct(ai, goal, radius, attackPercent, neverRun)
    return TorimakiAct(ai, goal, orDefault(radius, 10), orDefault(attackPercent, 0), neverRun)
end

local function watchCorpse(ai, goal)
    if ai:IsInsideTarget(TARGET_ENE_0, AI_DIR_TYPE_F, 90) then
        pause(goal)
    else
        goal:AddSubGoal(GOAL_COMMON_Turn, 3, TARGET_ENE_0, 45, -1, GOAL_RESULT_Success, true)
    end
end

local function roomBehind(ai, goal, name)
    return SpaceCheck(ai, goal, 180, ai:GetStringIndexedNumber(name))
end

local function leapsBack(ai, goal, steps)
    return (steps == 0 or steps == 2) and roomBehind(ai, goal, "Dist_Step_Large")
        and (steps == 2 or ai:GetDist(TARGET_ENE_0) <= 4)
end

local function startAtRevival(ai, goal, mobility, steps)
    if mobility == 0 and roomBehind(ai, goal, "Dist_Step_Small") then
        local anim = leapsBack(ai, goal, steps) and 5211 or 5201
        goal:AddSubGoal(GOAL_COMMON_SpinStep, 3, anim, TARGET_ENE_0, 0, AI_DIR_TYPE_B, 0)
        ai:SetStringIndexedNumber("Steped", 1)
    elseif mobility <= 1 and canCircle(ai, goal) then
        circle(ai, goal)
    else
        pause(goal)
    end
end

local function targetIsUntouchable(ai)
    return ai:HasSpecialEffectId(TARGET_ENE_0, COMMON_SP_EFFECT_PC_REVIVAL_AFTER_1)
        or ai:HasSpecialEffectId(TARGET_ENE_0, COMMON_SP_EFFECT_PC_REVIVAL_AFTER_2)
        or ai:HasSpecialEffectId(TARGET_ENE_0, COMMON_SP_EFFECT_PC_NINSATSU)
end

-- Holds off, and returns true, while the target is dead, reviving or dealing a deathblow.
-- `mobility`: 0 can step and circle, 1 only circle, 2 neither. `steps`: 0 both, 1 short, 2 long.
function Common_ActivateAct(ai, goal, mobility, steps)
    mobility = mobility or 0
    if ai:HasSpecialEffectId(TARGET_ENE_0, COMMON_SP_EFFECT_PC_DEAD) then
        watchCorpse(ai, goal)
    elseif ai:HasSpecialEffectId(TARGET_ENE_0, COMMON_SP_EFFECT_PC_REVIVAL)
        and ai:GetStringIndexedNumber("Steped") ~= 1 then
        startAtRevival(ai, goal, mobility, steps or 0)
    elseif mobility <= 1 and targetIsUntouchable(ai) then
        KankyakuAct(ai, goal, 0)
    else
        ai:SetStringIndexedNumber("Steped", 0)
        return false
    end
    return true
end
