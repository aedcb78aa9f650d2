-- Knight Artorias, written from the figures of docs/artorias.md in the style of a decompiled script.
-- It has one of each fault that the game's own script has.
RegisterTableGoal(GOAL_Artorias772000_Battle, "Artorias772000_Battle")
REGISTER_GOAL_NO_SUB_GOAL(GOAL_Artorias772000_Battle, true)

FIX_COMBO_LEAK = 0

local function has(ai, effect) return ai:HasSpecialEffectId(TARGET_SELF, effect) end

local function within(ai, direction, width)
    return ai:IsInsideTargetCustom(TARGET_SELF, TARGET_ENE_0, direction, width, 180, 100)
end

local function drop_observers(ai)
    for effect = 5025, 5030 do ai:DeleteObserveSpecialEffectAttribute(TARGET_SELF, effect) end
end

local function strike(goal, anim, reach)
    goal:AddSubGoal(GOAL_COMMON_ComboTunable_SuccessAngle180, 15, anim, TARGET_ENE_0, reach, 0, 0)
end

local function follow(goal, anim, reach)
    goal:AddSubGoal(GOAL_COMMON_ComboRepeat_SuccessAngle180, 15, anim, TARGET_ENE_0, reach, 0, 0)
end

local function open(ai, goal, anim, from)
    local stop = from - ai:GetMapHitRadius(TARGET_SELF)
    Approach_Act_Flex(ai, goal, stop, 0, stop + 7.5, 0, 0, 2, 2)
    strike(goal, anim, stop + 2)
end

local function step_back(goal)
    goal:AddSubGoal(GOAL_COMMON_StepSafety, 5, -1, 1, -1, -1, TARGET_ENE_0, 3, 0, true)
end

Goal.Activate = function(self, ai, goal)
    local w, acts, params = {}, {}, {}
    Common_Clear_Param(w, acts, params)
    drop_observers(ai)
    ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 60751)
    local d = ai:GetDist(TARGET_ENE_0)
    local enraged = has(ai, 5401)
    local more = enraged and 100 or 0
    if not enraged and ai:GetHpRate(TARGET_SELF) < 0.65 then
        w[21] = 100
    elseif not enraged and not has(ai, 60775) then
        w[7] = 100
    elseif enraged and has(ai, 60786) then
        w[12] = 100
    elseif enraged and has(ai, 60781) then
        if d > 20 then w[40] = 100 else w[7] = 100 end
    elseif d > 15 and within(ai, AI_DIR_TYPE_F, 120) then
        w[3], w[4], w[5], w[8] = 25, 20, 40 + more, 15 + more
    elseif d > 3 and d <= 15 and within(ai, AI_DIR_TYPE_F, 240) then
        if d > 9 then
            w[3], w[4], w[5], w[8] = 20, 20, 25 + more, 35 + more
        elseif d > 7 then
            w[2], w[3], w[4], w[5], w[8] = 15, 30, 30, more, 25 + more
        elseif d > 5 then
            w[1], w[2], w[3], w[4], w[5], w[8], w[13] = 15, 15, 20, 20, more, 15 + more, 15
        else
            w[1], w[2], w[3], w[4], w[5], w[6], w[8], w[13] = 20, 15, 20, 20, more, 10, 15 + more, 20
        end
    elseif d > 3 then
        w[40], w[45] = 100, 100
    elseif within(ai, AI_DIR_TYPE_F, 120) then
        w[1], w[2], w[5], w[6], w[9], w[13] = 25, 15, more, 25, 20, 20
    elseif within(ai, AI_DIR_TYPE_L, 120) then
        w[10], w[11], w[40], w[45] = 80, 100, 20, 20
    else
        w[10], w[40], w[45] = 80, 20, 20
    end
    w[1] = SetCoolTime(ai, goal, 3000, 10, w[1], 1)
    w[2] = SetCoolTime(ai, goal, 3002, 15, w[2], 1)
    w[3] = SetCoolTime(ai, goal, 3004, 20, w[3], 1)
    w[7] = SetCoolTime(ai, goal, 3006, 20, w[7], 1)
    w[10] = SetCoolTime(ai, goal, 3008, 20, w[10], 1)
    acts[1] = REGIST_FUNC(ai, goal, Artorias772000_Act01)
    acts[2] = REGIST_FUNC(ai, goal, function() open(ai, goal, 3002, 6.5) return 70 end)
    acts[3] = REGIST_FUNC(ai, goal, function() open(ai, goal, 3004, 15) return 70 end)
    acts[4] = REGIST_FUNC(ai, goal, function() open(ai, goal, 3007, 15) return 70 end)
    acts[5] = REGIST_FUNC(ai, goal, function() open(ai, goal, 3005, 17.5) return 100 end)
    acts[6] = REGIST_FUNC(ai, goal, Artorias772000_Act06)
    acts[7] = REGIST_FUNC(ai, goal, Artorias772000_Act07)
    acts[8] = REGIST_FUNC(ai, goal, function() open(ai, goal, 3003, 15) return 60 end)
    acts[9] = REGIST_FUNC(ai, goal, function() strike(goal, 3010, Dist_None) return 80 end)
    acts[10] = REGIST_FUNC(ai, goal, Artorias772000_Act10)
    acts[11] = REGIST_FUNC(ai, goal, function() strike(goal, 3012, 999) return 70 end)
    acts[12] = REGIST_FUNC(ai, goal, function() strike(goal, 3013, 999) end)
    acts[13] = REGIST_FUNC(ai, goal, function() open(ai, goal, 3023, 9) return 70 end)
    acts[20] = REGIST_FUNC(ai, goal, function() strike(goal, 3020, 999) end)
    acts[21] = REGIST_FUNC(ai, goal, function() strike(goal, 3016, 999) end)
    acts[40] = REGIST_FUNC(ai, goal, Artorias772000_Act40)
    acts[45] = REGIST_FUNC(ai, goal, Artorias772000_Act45)
    local after = REGIST_FUNC(ai, goal, Artorias772000_AdjustSpace)
    Common_Battle_Activate(ai, goal, w, acts, after, params)
end

function Artorias772000_Act01(ai, goal)
    open(ai, goal, 3000, 5)
    local roll = ai:GetRandam_Int(1, 100)
    if roll <= 60 then
        follow(goal, 3001, 7.5)
    elseif roll <= 40 then
        follow(goal, 3014, 7.5)
    end
    if ai:GetRandam_Int(1, 100) <= 0 then
        follow(goal, 3011, 4.5)
    end
    return 70
end

function Artorias772000_Act06(ai, goal)
    strike(goal, 3011, 999)
    if has(ai, 5401) and fate <= 70 then
        follow(goal, 3003, 17.5)
    end
    return 70
end

function Artorias772000_Act07(ai, goal)
    for effect = 5025, 5027 do ai:AddObserveSpecialEffectAttribute(TARGET_SELF, effect) end
    strike(goal, 3006, 999)
end

function Artorias772000_Act10(ai, goal)
    strike(goal, 3008, 999)
    if ai:GetRandam_Int(1, 100) <= 30 then follow(goal, 3004, 17.5) end
    return 80
end

function Artorias772000_Act40(ai, goal)
    goal:AddSubGoal(GOAL_COMMON_ApproachTarget, 2.5, TARGET_ENE_0, 2.5, TARGET_SELF, true, -1)
end

function Artorias772000_Act45(ai, goal)
    goal:AddSubGoal(GOAL_COMMON_StepSafety, 5, -1, -1, 1, 1, TARGET_ENE_0, 3, 0, true)
end

function Artorias772000_AdjustSpace(ai, goal)
    local d, roll = ai:GetDist(TARGET_ENE_0), ai:GetRandam_Int(1, 100)
    local roar = d < 2 and 0 or d < 5 and 10 or 20
    if roll <= roar then
        strike(goal, 3006, nil)
    elseif d < 5 then
        step_back(goal)
    else
        local side, life = ai:GetRandam_Int(0, 1), ai:GetRandam_Float(2, 2.5)
        goal:AddSubGoal(GOAL_COMMON_SidewayMove, life, TARGET_ENE_0, side, 90, true, true, -1)
    end
end

Goal.Update = function(self, ai, goal)
    return Update_Default_NoSubGoal(self, ai, goal)
end

Goal.Interrupt = function(self, ai, goal)
    if not ai:IsInterupt(INTERUPT_ActivateSpecialEffect) or ai:GetDist(TARGET_ENE_1) < 0 then
        return false
    elseif ai:GetSpecialEffectActivateInterruptId(5025) then
        follow(goal, 3030, 999)
    elseif ai:GetSpecialEffectActivateInterruptId(5026) then
        follow(goal, 3031, 999)
    elseif ai:GetSpecialEffectActivateInterruptId(5027) then
        if FIX_COMBO_LEAK == 1 then drop_observers(ai) end
        goal:AddSubGoal(GOAL_COMMON_ComboFinal, 15, 3032, TARGET_ENE_0, 999, 0, 0)
        Artorias772000_AdjustSpace(ai, goal)
    end
    return true
end
