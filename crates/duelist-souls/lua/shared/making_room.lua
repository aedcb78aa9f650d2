-- The after-acts of Dark Souls, which Dark Souls 3 and Sekiro keep. Their odds are in 100.

local function backOff(goal, dist, guard)
    goal:AddSubGoal(GOAL_COMMON_LeaveTarget, 2.5, TARGET_ENE_0, dist, TARGET_ENE_0, true, guard)
end

-- Backs off and circles to either side, unless two allies already circle that way.
local function backOffAndCircle(ai, goal, guard)
    local side, record = 0, COORDINATE_TYPE_SideWalk_L
    if ai:GetRandam_Int(0, 1) == 1 then
        side, record = 1, COORDINATE_TYPE_SideWalk_R
    end
    if ai:GetTeamRecordCount(record, TARGET_ENE_0, 2) < 2 then
        backOff(goal, 2, guard)
        goal:AddSubGoal(GOAL_COMMON_SidewayMove, 3, TARGET_ENE_0, side, ai:GetRandam_Int(30, 45),
            true, true, guard)
    else
        backOff(goal, 3, guard)
    end
end

-- Does whatever `roll` picks short of a step, and returns whether it picked any of those.
local function walkOrWait(ai, goal, roll, guardPercent, nothing, circle, back, wait)
    local guard = Duelist_MaybeGuard(ai, guardPercent)
    if roll <= nothing then
        return true
    elseif roll <= nothing + circle then
        backOffAndCircle(ai, goal, guard)
    elseif roll <= nothing + circle + back then
        backOff(goal, 3, guard)
    elseif roll <= nothing + circle + back + wait then
        goal:AddSubGoal(GOAL_COMMON_Wait, ai:GetRandam_Float(0.5, 1), TARGET_ENE_0)
    else
        return false
    end
    return true
end

local function step(goal, anim, dir)
    goal:AddSubGoal(GOAL_COMMON_SpinStep, 5, anim, TARGET_ENE_0, 0, dir, 4)
end

-- Does nothing, backs off and circles, backs off, or waits, by those odds; else steps back.
function GetWellSpace_Act(ai, goal, guardPercent, nothing, circle, back, wait)
    local roll = ai:GetRandam_Int(1, 100)
    if not walkOrWait(ai, goal, roll, guardPercent, nothing, circle, back, wait) then
        step(goal, 701, AI_DIR_TYPE_B)
    end
end

-- As GetWellSpace_Act with odds for the step back too; else steps to either side.
function GetWellSpace_Act_IncludeSidestep(ai, goal, guardPercent, nothing, circle, back, wait,
                                          backstep)
    local roll = ai:GetRandam_Int(1, 100)
    if walkOrWait(ai, goal, roll, guardPercent, nothing, circle, back, wait) then
        return
    elseif roll <= nothing + circle + back + wait + backstep then
        step(goal, 701, AI_DIR_TYPE_B)
    elseif Duelist_Chance(ai, 50) then
        step(goal, 702, AI_DIR_TYPE_L)
    else
        step(goal, 703, AI_DIR_TYPE_R)
    end
end

-- GetWellSpace_Act with its odds in a list.
function HumanCommon_ActAfter_AdjustSpace(ai, goal, odds)
    GetWellSpace_Act(ai, goal, odds[1], odds[2], odds[3], odds[4], odds[5])
end
