-- Closing in on the target, and hovering about it.

local function approach(goal, life, stop, walk, guard)
    goal:AddSubGoal(GOAL_COMMON_ApproachTarget, life, TARGET_ENE_0, stop, TARGET_SELF, walk, guard)
end

local function backOff(goal, dist, guard)
    goal:AddSubGoal(GOAL_COMMON_LeaveTarget, 5, TARGET_ENE_0, dist, TARGET_ENE_0, true, guard)
end

-- As Approach_Act, but gives up a walk after 2 s.
function BusyApproach_Act(ai, goal, stop, runFrom, guardPercent)
    local walk = ai:GetDist(TARGET_ENE_0) < runFrom
    approach(goal, walk and 2 or 10, stop, walk, Duelist_MaybeGuard(ai, guardPercent))
end

-- Backs off to `min` metres if nearer, else approaches to `stop`. A `runFrom` of -1 never runs.
function Approach_or_Leave_Act(ai, goal, min, stop, runFrom, guardPercent)
    local dist = ai:GetDist(TARGET_ENE_0)
    local walk = runFrom == -1 or dist < runFrom
    local guard = Duelist_MaybeGuard(ai, guardPercent)
    if dist < min then
        backOff(goal, min, guard)
    else
        approach(goal, 5, stop, walk, guard)
    end
end

-- A human NPC's approach to `stop` metres: a run, or a sprint from `sprintFrom` metres or more.
function NPC_Approach_Act(ai, goal, stop, sprintFrom, guardPercent)
    local guard = Duelist_MaybeGuard(ai, guardPercent, NPC_ATK_GuardL)
    if ai:GetDist(TARGET_ENE_0) >= sprintFrom then
        ai:StartDash()
        approach(goal, 10, stop, false, guard)
    else
        ai:EndDash()
        approach(goal, 5, stop, false, guard)
    end
end

-- Moves to about `radius` metres if outside the band from `min` to 2 m past it, then circles.
local function hover(ai, goal, guardPercent, min, radius)
    local guard = Duelist_MaybeGuard(ai, guardPercent)
    local dist = ai:GetDist(TARGET_ENE_0)
    if dist >= radius + 2 then
        approach(goal, 5, radius + 0.5, dist < 15, -1)
    elseif dist >= min then
        Duelist_Circle(ai, goal, 3, guard)
    else
        backOff(goal, radius, guard)
    end
    Duelist_Circle(ai, goal, 3, guard)
end

-- Hovers 3 to 6 m from the target, as one who is next to attack.
function Torimaki_Act(ai, goal, guardPercent)
    hover(ai, goal, guardPercent, 3, 4)
end

-- Hovers 4 to 8 m from the target, as an onlooker.
function Kankyaku_Act(ai, goal, guardPercent)
    hover(ai, goal, guardPercent, 4, 6)
end
