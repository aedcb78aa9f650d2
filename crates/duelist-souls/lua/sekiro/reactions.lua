-- Answering the target's attacks and openings.

local BLOCK, DEFLECT = 3100, 3101

-- Effects that mark the kind of the target's attack.
local THRUST, SWEEP = 109970, 109980

-- The effect of each special attack, and its reach, in order of precedence.
local ATTACK_REACHES = {
    { 110271, PC_ATTACK_DIST_TESSEN },
    { 110231, PC_ATTACK_DIST_AXE },
    { 110250, PC_ATTACK_DIST_KODACHI },
    { 110291, PC_ATTACK_DIST_LANCE_1 },
    { 110292, PC_ATTACK_DIST_LANCE_2 },
    { 110290, PC_ATTACK_DIST_LANCE_TYPE1_CHARGE },
    { 110293, PC_ATTACK_DIST_LANCE_TYPE2_CHARGE },
    { 110400, PC_ATTACK_DIST_SPIN },
    { 110410, PC_ATTACK_DIST_JUMP_FRONT },
    { 110411, PC_ATTACK_DIST_JUMP_BACK },
    { 110420, PC_ATTACK_DIST_MEN_1 },
    { 110421, PC_ATTACK_DIST_MEN_2 },
    { 110430, PC_ATTACK_DIST_KENSEI_IAI },
    { 110440, PC_ATTACK_DIST_IAI },
    { 110450, PC_ATTACK_DIST_INVISIBLE_IAI_1 },
    { 110451, PC_ATTACK_DIST_INVISIBLE_IAI_2 },
    { 110460, PC_ATTACK_DIST_HASSOU },
    { 110470, PC_ATTACK_DIST_HUSHIGIRI_LV1 },
    { 110480, PC_ATTACK_DIST_KICK_RUSH },
    { 110490, PC_ATTACK_DIST_PUNCHI },
    { 110501, PC_ATTACK_DIST_GATOTSU },
    { THRUST, PC_ATTACK_DIST_THRUST },
}

-- The reach of the attack that the target is making, in metres.
function GetDist_Parry(ai)
    for _, attack in ipairs(ATTACK_REACHES) do
        if ai:HasSpecialEffectId(TARGET_ENE_0, attack[1]) then
            return attack[2]
        end
    end
    return PC_ATTACK_DIST_STAND
end

-- How well the fighter parries, or nil if it cannot.
local function parrySkill(ai)
    if ai:HasSpecialEffectId(TARGET_SELF, 221000) then
        return "high"
    elseif ai:HasSpecialEffectId(TARGET_SELF, 221001) then
        return "middling"
    elseif ai:HasSpecialEffectId(TARGET_SELF, 221002) then
        return "low"
    end
end

local function parryBarred(ai)
    return ai:HasSpecialEffectId(TARGET_SELF, 220062)
        or ai:HasSpecialEffectId(TARGET_ENE_0, 110450)
        or ai:HasSpecialEffectId(TARGET_ENE_0, 110501)
        or ai:HasSpecialEffectId(TARGET_ENE_0, 110500)
end

local function threatened(ai, reach)
    return ai:IsInsideTargetEx(TARGET_ENE_0, TARGET_SELF, AI_DIR_TYPE_F, 90, reach)
end

local function meet(goal, anim)
    goal:ClearSubGoal()
    goal:AddSubGoal(GOAL_COMMON_EndureAttack, 0.3, anim, TARGET_ENE_0, 9999, 0)
    return true
end

local function stepBack(goal, stepKind)
    goal:ClearSubGoal()
    goal:AddSubGoal(GOAL_COMMON_SpinStep, 1, stepKind == 1 and 5201 or 5211, TARGET_ENE_0, 0,
        AI_DIR_TYPE_B, 0)
    return true
end

-- Blocks, deflects or steps away from the target's attack, and returns whether it did. Each block
-- in a row adds `deflectPercent` (50) to the chance of a deflection. `stepPercent` (0) is for an
-- attack that falls just short. `stepKind`: -1 none, 0 long, 1 short. `rushAnim` meets a flurry.
function Common_Parry(ai, goal, deflectPercent, stepPercent, stepKind, rushAnim)
    local skill = ai:IsFinishTimer(AI_TIMER_PARRY_INTERVAL) and parrySkill(ai)
    if not skill or parryBarred(ai) then
        return false
    end
    ai:SetTimer(AI_TIMER_PARRY_INTERVAL, 0.1)

    local reach, canStep = GetDist_Parry(ai), stepKind ~= -1
    if not (ai:IsInsideTarget(TARGET_ENE_0, AI_DIR_TYPE_F, 90) and threatened(ai, reach)) then
        return canStep and threatened(ai, reach + 1) and Duelist_Chance(ai, stepPercent or 0)
            and stepBack(goal, stepKind)
    elseif ai:HasSpecialEffectId(TARGET_ENE_0, COMMON_SP_EFFECT_PC_ATTACK_RUSH) then
        return meet(goal, rushAnim or BLOCK)
    elseif ai:HasSpecialEffectId(TARGET_ENE_0, THRUST) then
        return (skill == "high" or skill == "middling" and Duelist_Chance(ai, 50))
            and meet(goal, DEFLECT)
    elseif canStep and skill == "high" and ai:HasSpecialEffectId(TARGET_ENE_0, SWEEP) then
        return stepBack(goal, stepKind)
    elseif Duelist_Chance(ai, Get_ConsecutiveGuardCount(ai) * (deflectPercent or 50)) then
        return meet(goal, DEFLECT)
    end
    return meet(goal, BLOCK)
end

-- True if no attack is under way and `timer`, if given, has run out; the timer then restarts.
local function freeToPunish(ai, timer, seconds)
    if ai:IsStartAttack() then
        return false
    elseif timer == nil then
        return true
    elseif ai:IsFinishTimer(timer) then
        ai:SetTimer(timer, seconds)
        return true
    end
    return false
end

-- Whether to punish the target's broken posture. With `timer`, at most once in `seconds`.
function Interupt_PC_Break(ai, timer, seconds)
    return ai:IsInterupt(INTERUPT_ActivateSpecialEffect)
        and ai:GetSpecialEffectActivateInterruptType(0) == COMMON_SP_EFFECT_PC_BREAK
        and freeToPunish(ai, timer, seconds)
end

-- Whether to punish the target's use of an item. With `timer`, at most once in `seconds`.
function Interupt_Use_Item(ai, timer, seconds)
    return ai:IsInterupt(INTERUPT_UseItem) and freeToPunish(ai, timer, seconds)
end
