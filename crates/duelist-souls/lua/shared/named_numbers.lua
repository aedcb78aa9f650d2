-- The named numbers by which a script tunes the helpers, and the goal that those in `_AAA` drive.

-- Marks a number whose default is random. The games roll it at every reset; rolling it only when
-- it is used gives the same odds, and keeps six rolls out of the state of every decision.
local UNROLLED = -1

local DEFAULTS = {
    { "Dist_SideStep", 5 },
    { "Dist_BackStep", 5 },
    { "AddDistWalk", 0 },
    { "AddDistRun", 0 },
}

local AFTER_ATTACK_DEFAULTS = {
    -- Where the target must be for the goal to do anything.
    { "DistMin_AAA", -999 },
    { "DistMax_AAA", 999 },
    { "BaseDir_AAA", AI_DIR_TYPE_F },
    { "Angle_AAA", 360 },
    -- Where the target must stay for a walk to go on.
    { "DistMin_Inter_AAA", -999 },
    { "DistMax_Inter_AAA", 999 },
    { "BaseAng_Inter_AAA", 0 },
    { "Ang_Inter_AAA", 360 },
    -- How each walk goes.
    { "Odds_Guard_AAA", 0 },
    { "BackAndSide_BackLife_AAA", 2 },
    { "BackAndSide_BackDist_AAA", 1.5 },
    { "BackAndSide_SideLife_AAA", UNROLLED },
    { "BackAndSide_SideDir_AAA", UNROLLED },
    { "BackLife_AAA", UNROLLED },
    { "BackDist_AAA", UNROLLED },
    { "BsAndSide_SideLife_AAA", UNROLLED },
    { "BsAndSide_SideDir_AAA", UNROLLED },
}

-- The weight of each way to follow an attack, in the order of the draw.
local WEIGHTS = {
    "Odds_NoAct_AAA", "Odds_BackAndSide_AAA", "Odds_Back_AAA", "Odds_Backstep_AAA",
    "Odds_Sidestep_AAA", "Odds_BitWait_AAA", "Odds_BsAndSide_AAA", "Odds_BsAndSs_AAA",
}

-- The observer slot that watches the target during a walk.
local WATCH_SLOT = 30

local function reset(ai, defaults)
    for _, row in ipairs(defaults) do
        ai:SetStringIndexedNumber(row[1], row[2])
    end
end

-- Resets the numbers of GOAL_COMMON_AfterAttackAct, so that it does nothing.
function Init_AfterAttackAct(ai)
    reset(ai, AFTER_ATTACK_DEFAULTS)
    for _, name in ipairs(WEIGHTS) do
        ai:SetStringIndexedNumber(name, 0)
    end
end

-- Resets every named number that a helper reads.
function Init_Pseudo_Global(ai, goal)
    reset(ai, DEFAULTS)
    Init_AfterAttackAct(ai, goal)
end

local function number(ai, name)
    return ai:GetStringIndexedNumber(name)
end

local function numberOrRoll(ai, name, low, high)
    local value = number(ai, name)
    if value == UNROLLED then
        return ai:GetRandam_Float(low, high)
    end
    return value
end

local function watchTarget(ai, walk)
    walk:SetTargetRange(WATCH_SLOT, number(ai, "DistMin_Inter_AAA"),
        number(ai, "DistMax_Inter_AAA"))
    walk:SetTargetAngle(WATCH_SLOT, number(ai, "BaseAng_Inter_AAA"), number(ai, "Ang_Inter_AAA"))
end

local function maybeGuard(ai)
    return Duelist_MaybeGuard(ai, number(ai, "Odds_Guard_AAA"))
end

-- The side that fewer allies are circling to (0 left, 1 right), or either if they are even.
local function quieterSide(ai)
    local left = ai:GetTeamRecordCount(COORDINATE_TYPE_SideWalk_L, TARGET_ENE_0, 4)
    local right = ai:GetTeamRecordCount(COORDINATE_TYPE_SideWalk_R, TARGET_ENE_0, 4)
    if left == right then
        return ai:GetRandam_Int(0, 1)
    end
    return left > right and 1 or 0
end

local function backOff(goal, life, dist, guard)
    return goal:AddSubGoal(GOAL_COMMON_LeaveTarget, life, TARGET_ENE_0, dist, TARGET_ENE_0, true,
        guard)
end

local function circle(ai, goal, lifeName, angleName, guard)
    local life, angle = numberOrRoll(ai, lifeName, 2.5, 3.5), number(ai, angleName)
    if angle == UNROLLED then
        angle = ai:GetRandam_Int(45, 60)
    end
    watchTarget(ai, goal:AddSubGoal(GOAL_COMMON_SidewayMove, life, TARGET_ENE_0, quieterSide(ai),
        angle, true, true, guard))
end

local function backstep(ai, goal)
    goal:AddSubGoal(GOAL_COMMON_SpinStep, 5, 6001, TARGET_ENE_0, 0, AI_DIR_TYPE_B,
        number(ai, "Dist_BackStep"))
end

-- The game rolls a priority for each side, which comes to a toss of a coin.
local function sidestep(ai, goal)
    local left, right = 1, 2
    if Duelist_Chance(ai, 50) then
        left, right = 2, 1
    end
    goal:AddSubGoal(GOAL_COMMON_StepSafety, 5, -1, -1, left, right, TARGET_ENE_0,
        number(ai, "Dist_SideStep"), 0, true)
end

local function targetInPlace(ai)
    local dist = ai:GetDist(TARGET_ENE_0)
    return dist >= number(ai, "DistMin_AAA") and dist <= number(ai, "DistMax_AAA")
        and ai:IsInsideTarget(TARGET_ENE_0, number(ai, "BaseDir_AAA"), number(ai, "Angle_AAA"))
end

-- (): makes room after an attack, in a way drawn by the `Odds_*_AAA` numbers.
RegisterTableGoal(GOAL_COMMON_AfterAttackAct, "AfterAttackAct")

Goal.Activate = function(_, ai, goal)
    if not targetInPlace(ai) then
        return
    end
    local weights = {}
    for slot, name in ipairs(WEIGHTS) do
        weights[slot] = number(ai, name)
    end
    local way = WEIGHTS[SelectOddsIndex(ai, weights)]
    if way == "Odds_BackAndSide_AAA" then
        local guard = maybeGuard(ai)
        watchTarget(ai, backOff(goal, number(ai, "BackAndSide_BackLife_AAA"),
            number(ai, "BackAndSide_BackDist_AAA"), guard))
        circle(ai, goal, "BackAndSide_SideLife_AAA", "BackAndSide_SideDir_AAA", guard)
    elseif way == "Odds_Back_AAA" then
        backOff(goal, numberOrRoll(ai, "BackLife_AAA", 2, 3),
            numberOrRoll(ai, "BackDist_AAA", 2.5, 3.5), maybeGuard(ai))
    elseif way == "Odds_Backstep_AAA" then
        backstep(ai, goal)
    elseif way == "Odds_Sidestep_AAA" then
        sidestep(ai, goal)
    elseif way == "Odds_BitWait_AAA" then
        goal:AddSubGoal(GOAL_COMMON_Wait, ai:GetRandam_Float(0.5, 1), TARGET_ENE_0)
    elseif way == "Odds_BsAndSide_AAA" then
        backstep(ai, goal)
        circle(ai, goal, "BsAndSide_SideLife_AAA", "BsAndSide_SideDir_AAA", maybeGuard(ai))
    elseif way == "Odds_BsAndSs_AAA" then
        backstep(ai, goal)
        sidestep(ai, goal)
    end
end

Goal.Update = function(self, ai, goal)
    if goal:GetLife() <= 0 then
        return GOAL_RESULT_Success
    end
    return Update_Default_NoSubGoal(self, ai, goal)
end

Goal.Interrupt = function(_, ai, goal)
    if ai:IsInterupt(INTERUPT_TargetOutOfRange) or ai:IsInterupt(INTERUPT_TargetOutOfAngle) then
        goal:ClearSubGoal()
        return true
    end
    return false
end
