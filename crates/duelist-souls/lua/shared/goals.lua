-- Goals that do their work when their turn in the queue comes.

-- (code): calls the script's `OnIf_<file number>(ai, goal, code)`, and runs what that queues.
RegisterTableGoal(GOAL_COMMON_If, "If")
REGISTER_GOAL_NO_INTERUPT(GOAL_COMMON_If, true)
Goal.Update = Update_Default_NoSubGoal

Goal.Activate = function(_, ai, goal)
    local name = "OnIf_" .. goal:GetBattleGoalId()
    local branch = _G[name]
    if branch == nil then
        error("GOAL_COMMON_If calls " .. name .. ", which the script does not define")
    end
    branch(ai, goal, goal:GetParam(0))
end

-- (index, value): sets one of the AI's numbers.
RegisterTableGoal(GOAL_COMMON_SetNumberRealtime, "SetNumberRealtime")
Goal.Update = Update_Default_NoSubGoal

Goal.Activate = function(_, ai, goal)
    ai:SetNumber(goal:GetParam(0), goal:GetParam(1))
end

-- (index, seconds): starts one of the AI's timers.
RegisterTableGoal(GOAL_COMMON_SetTimerRealtime, "SetTimerRealtime")
Goal.Update = Update_Default_NoSubGoal

Goal.Activate = function(_, ai, goal)
    ai:SetTimer(goal:GetParam(0), goal:GetParam(1))
end
