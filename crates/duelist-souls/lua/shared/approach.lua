-- Closing in on the target.

-- Approaches to `stop` metres, at a run from `runFrom` metres or more.
function Approach_Act(ai, goal, stop, runFrom, guardPercent, life)
    local walk = ai:GetDist(TARGET_ENE_0) < runFrom
    local guard = Duelist_MaybeGuard(ai, guardPercent)
    goal:AddSubGoal(GOAL_COMMON_ApproachTarget, life or 10, TARGET_ENE_0, stop, TARGET_SELF, walk,
        guard)
end

-- Whether to walk: never from `mustRunFrom` metres, and from `mayRunFrom` unless a roll says run.
function Duelist_Walks(ai, mayRunFrom, mustRunFrom, runPercent)
    local dist = ai:GetDist(TARGET_ENE_0)
    if dist >= mustRunFrom then
        return false
    end
    return not (dist >= mayRunFrom and Duelist_Chance(ai, runPercent))
end

-- Approaches to `stop` metres plus the script's margin for that pace.
function Duelist_ApproachAtPace(ai, goal, stop, walk, guard, walkLife, runLife)
    local life, margin
    if walk then
        life, margin = walkLife or 3, ai:GetStringIndexedNumber("AddDistWalk")
    else
        life, margin = runLife or 8, ai:GetStringIndexedNumber("AddDistRun")
    end
    goal:AddSubGoal(GOAL_COMMON_ApproachTarget, life, TARGET_ENE_0, stop + margin, TARGET_SELF,
        walk, guard)
end
