-- Small pieces that scripts and the other helpers are built from.
--
-- A name that starts with `Duelist_` is this library's own, and exists in no game.

-- The guard state that holds up a shield.
local SHIELD = 9910

-- True with a chance of `percent` in 100.
function Duelist_Chance(ai, percent)
    return ai:GetRandam_Int(1, 100) <= percent
end

-- The guard state for a move: `state`, or else a shield, with a chance of `percent`; otherwise -1.
function Duelist_MaybeGuard(ai, percent, state)
    if Duelist_Chance(ai, percent) then
        return state or SHIELD
    end
    return -1
end

-- `value`, unless it is nil.
function GET_PARAM_IF_NIL_DEF(value, default)
    if value == nil then
        return default
    end
    return value
end

-- A function that calls `act(ai, goal, params)` later.
function REGIST_FUNC(ai, goal, act, params)
    return function()
        return act(ai, goal, params)
    end
end

-- The Update of a table goal that succeeds once its queue is empty.
function Update_Default_NoSubGoal(_, _, goal)
    if goal:GetSubGoalNum() > 0 then
        return GOAL_RESULT_Continue
    end
    return GOAL_RESULT_Success
end
