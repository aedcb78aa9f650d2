-- Wandering about.

local function stroll(goal)
    local stop, life, walk = goal:GetParam(0), goal:GetParam(1), goal:GetParam(2)
    local move = goal:AddSubGoal(GOAL_COMMON_MoveToSomewhere, life, POINT_WalkAroundPosition_Free,
        AI_DIR_TYPE_CENTER, stop, TARGET_SELF, walk)
    move:SetLifeEndSuccess(true)
end

local function lookAbout(goal)
    local anim, life = goal:GetParam(3), goal:GetParam(4)
    if anim == -1 then
        goal:AddSubGoal(GOAL_COMMON_Wait, life, TARGET_SELF)
    elseif goal:GetParam(8) == 1 then
        goal:AddSubGoal(GOAL_COMMON_WaitWithAnime, life, anim, TARGET_SELF)
    else
        goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, life, anim, TARGET_SELF, 9999, 0, -1)
    end
end

-- (stop, moveLife, walk, lookAnim, lookLife, looks, lookFirst, _, uncancellable): strolls and looks
-- about by turns. -1 looks is endless in the game, until a change of target that the ring never
-- has; here it is one round, after which the script decides again.
RegisterTableGoal(GOAL_COMMON_WalkAround_Anywhere, "WalkAround_Anywhere")
Goal.Update = Update_Default_NoSubGoal

Goal.Activate = function(_, _, goal)
    if goal:GetParam(6) ~= 1 then
        stroll(goal)
    end
    lookAbout(goal)
    local looks = 1
    while looks < goal:GetParam(5) do
        stroll(goal)
        lookAbout(goal)
        looks = looks + 1
    end
end
