-- The after-acts of Dark Souls, which Sekiro keeps. Their odds are in 100.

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
function Duelist_WalkOrWait(ai, goal, roll, guardPercent, nothing, circle, back, wait)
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

-- Steps towards `dir`, if 4 metres are free.
function Duelist_Step(goal, anim, dir)
    goal:AddSubGoal(GOAL_COMMON_SpinStep, 5, anim, TARGET_ENE_0, 0, dir, 4)
end

-- Does nothing, backs off and circles, backs off, or waits, by those odds; else steps back.
function GetWellSpace_Act(ai, goal, guardPercent, nothing, circle, back, wait)
    local roll = ai:GetRandam_Int(1, 100)
    if not Duelist_WalkOrWait(ai, goal, roll, guardPercent, nothing, circle, back, wait) then
        Duelist_Step(goal, 701, AI_DIR_TYPE_B)
    end
end

-- GetWellSpace_Act with its odds in a list.
function HumanCommon_ActAfter_AdjustSpace(ai, goal, odds)
    GetWellSpace_Act(ai, goal, odds[1], odds[2], odds[3], odds[4], odds[5])
end
