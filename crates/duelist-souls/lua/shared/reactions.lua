-- Answering interrupts.

-- Clears the queue and returns true, with a chance of `percent`, on `kind` within `reach` metres.
function Duelist_React(ai, goal, kind, reach, percent)
    if ai:IsInterupt(kind) and ai:GetDist(TARGET_ENE_0) <= reach
        and Duelist_Chance(ai, percent) then
        goal:ClearSubGoal()
        return true
    end
    return false
end

-- Whether the interrupt is `kind`, with the target within `reach` metres and `width` degrees ahead.
function Duelist_InterruptAhead(ai, kind, reach, width)
    return ai:IsInterupt(kind) and ai:GetDist(TARGET_ENE_0) <= reach
        and ai:IsInsideTarget(TARGET_ENE_0, AI_DIR_TYPE_F, width)
end

-- Clears the queue and returns true, with a chance of `percent`, if hit from under `reach` metres.
function Damaged_Act(ai, goal, reach, percent)
    if ai:IsInterupt(INTERUPT_Damaged) and ai:GetDist(TARGET_ENE_0) < reach
        and Duelist_Chance(ai, percent) then
        goal:ClearSubGoal()
        return true
    end
    return false
end

-- Twice takes up a distance and circles, in the stance that is ready to parry.
function Watching_Parry_Chance_Act(ai, goal)
    local stance = 9920
    for _ = 1, 2 do
        local dist = ai:GetRandam_Float(2, 4)
        goal:AddSubGoal(GOAL_COMMON_KeepDist, 5, TARGET_ENE_0, dist, dist + 0.5, TARGET_ENE_0, true,
            stance)
        goal:AddSubGoal(GOAL_COMMON_SidewayMove, ai:GetRandam_Float(3, 5), TARGET_ENE_0,
            ai:GetRandam_Int(0, 1), 180, true, true, stance)
    end
end
