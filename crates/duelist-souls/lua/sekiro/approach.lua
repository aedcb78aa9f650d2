-- Closing in on the target, and sizing it up when there is no way to it.

-- The regions are on maps of Sekiro; Dark Souls 3 shares this file without their constants.
local function inWalkingRegion(ai)
    return COMMON_REGION_FORCE_WALK_M11_0 ~= nil
        and (ai:IsInsideTargetRegion(TARGET_SELF, COMMON_REGION_FORCE_WALK_M11_0)
            or ai:IsInsideTargetRegion(TARGET_SELF, COMMON_REGION_FORCE_WALK_M11_1))
end

-- Approaches to `stop` metres, unless already nearer and `force` is not positive.
-- See Duelist_Walks for the pace.
function Approach_Act_Flex(ai, goal, stop, mayRunFrom, mustRunFrom, runPercent, guardPercent,
                           walkLife, runLife, force)
    local walk = Duelist_Walks(ai, mayRunFrom, mustRunFrom, runPercent) or inWalkingRegion(ai)
    local guard = Duelist_MaybeGuard(ai, guardPercent)
    if ai:GetDist(TARGET_ENE_0) >= stop or (force or 0) > 0 then
        Duelist_ApproachAtPace(ai, goal, stop, walk, guard, walkLife, runLife)
    end
end

local function hasPath(ai)
    return ai:CheckDoesExistPathWithSetPoint(TARGET_ENE_0, AI_DIR_TYPE_F, 0, 0)
end

-- POSSIBLE_ATTACK if the target can be walked to. Otherwise UNREACH_ATTACK beyond `reach` metres,
-- and within them REACH_ATTACK_TARGET_HIGH_POSITION or _LOW_POSITION.
function Check_ReachAttack(ai, reach)
    if hasPath(ai) and not ai:HasSpecialEffectId(TARGET_ENE_0, 109220)
        and not ai:HasSpecialEffectId(TARGET_ENE_0, 109221) then
        return POSSIBLE_ATTACK
    elseif ai:GetDist(TARGET_ENE_0) > reach then
        return UNREACH_ATTACK
    elseif ai:GetDistYSigned(TARGET_ENE_0) >= 0 then
        return REACH_ATTACK_TARGET_HIGH_POSITION
    end
    return REACH_ATTACK_TARGET_LOW_POSITION
end

-- Queues GOAL_COMMON_YousumiAct, and returns true.
function YousumiAct_SubGoal(_, goal, walk, steepest, shallowest, guard)
    goal:AddSubGoal(GOAL_COMMON_YousumiAct, 10, walk, steepest, shallowest, guard)
    return true
end

-- The distance at which something `height` metres up is seen `degrees` above the level.
local function slant(height, degrees)
    return height / math.sin(math.rad(degrees))
end

-- (_, steepest, shallowest, guard, retreatLife = 1): finds a place from which to watch the target,
-- with one that is above between those two elevations. The game tests the first argument against
-- false, to run instead of walking, but a goal's arguments are numbers and so it never does.
RegisterTableGoal(GOAL_COMMON_YousumiAct, "YousumiAct")
Goal.Update = Update_Default_NoSubGoal

Goal.Activate = function(_, ai, goal)
    local guard = goal:GetParam(3) == 9910 and 9910 or -1
    local place, dist, stop = TARGET_ENE_0, ai:GetDist(TARGET_ENE_0), 2.5
    if not hasPath(ai) then
        place, dist, stop = POINT_UnreachTerminate, ai:GetDist_Point(POINT_UnreachTerminate), 0.5
    end
    local height = ai:GetDistYSigned(TARGET_ENE_0)

    local function advance()
        goal:AddSubGoal(GOAL_COMMON_ApproachTarget, 3, place, stop, TARGET_SELF, true, guard)
    end
    local function retreat()
        local life = goal:GetParam(4)
        goal:AddSubGoal(GOAL_COMMON_LeaveTarget, life == 0 and 1 or life, TARGET_ENE_0, 50,
            TARGET_ENE_0, true, guard)
    end
    local function getOutFromUnder()
        if ai:IsInsideTarget(TARGET_ENE_0, AI_DIR_TYPE_F, 180) then
            if SpaceCheck(ai, goal, 180, 1.5) then
                retreat()
            end
        elseif SpaceCheck(ai, goal, 0, 0.5) then
            retreat()
        else
            goal:AddSubGoal(GOAL_COMMON_Turn, 3, TARGET_ENE_0, 0, 0, 0, 0)
        end
    end

    if ai:GetStringIndexedNumber("Reach_EndOnFailedPath") == 1 then
        ai:SetStringIndexedNumber("Reach_EndOnFailedPath", 0)
    elseif dist >= 30 then
        goal:AddSubGoal(GOAL_COMMON_ApproachTarget, 1.5, place, 29.5, TARGET_SELF, false, guard)
    elseif height > 0 then
        if dist >= slant(height, goal:GetParam(2)) then
            if dist > stop then
                advance()
            end
        elseif dist <= slant(height, goal:GetParam(1)) then
            getOutFromUnder()
        end
    elseif not SpaceCheck(ai, goal, 0, 0.5) then
        retreat()
    elseif dist > stop and SpaceCheck(ai, goal, 0, 3) then
        advance()
    end
end

Goal.Interrupt = function(_, ai, goal)
    if ai:IsInterupt(INTERUPT_MovedEnd_OnFailedPath) then
        goal:ClearSubGoal()
        goal:AddSubGoal(GOAL_COMMON_Wait_On_FailedPath, 0.5, 0.1)
        return true
    end
    return false
end
