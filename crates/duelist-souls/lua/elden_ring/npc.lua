-- The equipment of a human NPC. These helpers take the goal's table before `ai`.

-- The kinds of row that GetAIUsageParam reads.
local SPELL, ITEM, SKILL = 0, 1, 2

-- Metres from which to use something, by the last two digits of its usage code.
local ITEM_RANGES = { 7, 5, 3, 1.5 }
local SKILL_RANGES = { 7, 5, 3, 1.5, -1 }
local SPELL_RANGES = { [10] = 20, [20] = 7.5, [21] = 3.5, [30] = 1.5 }

-- For a spell whose code ends in 00: metres by the code's millions.
local SPELL_CLASS_RANGES = { [11] = 6, [12] = 2.5 }

-- The game's figures for a weapon that it does not know. Its figures for each class of weapon are
-- not built in, so these stand for every weapon.
local ANY_WEAPON = {
    { "Dist_OneHandR1_First", 5 }, { "Dist_OneHandR1_Second", 5 },
    { "Dist_TwoHandR1_First", 3 }, { "Dist_TwoHandR1_Second", 3 },
    { "Dist_OneHandR2_First", 3 }, { "Dist_OneHandR2_Second", 3 },
    { "Dist_TwoHandR2_First", 3 }, { "Dist_TwoHandR2_Second", 3 },
    { "Dist_TwoHandL1", 3 }, { "Dist_OneHandL2", 3 },
    { "Dist_DashR1", 3 }, { "Dist_DashR2", 3 },
    { "Dist_RollingR1", 3 }, { "Dist_RollingR2", 3 },
    { "Dist_BackStepR1", 3 }, { "Dist_BackStepR2", 0 },
    { "ArtsType", 0 }, { "ArtsDist", 0 },
    { "WeaponType", 1 }, { "TwoHandL1Type", 3 }, { "Left_ActionType", 3 },
    { "ComboNum_R1", 5 }, { "ComboNum_R2", 2 },
}

-- Sets the named numbers that describe the weapon in `arm`, which start with `R_` or `L_`.
function Common_NPC_AI_GetWeponParam(_, ai, _, arm)
    local side = arm == ARM_R and "R_" or "L_"
    for _, row in ipairs(ANY_WEAPON) do
        ai:SetStringIndexedNumber(side .. row[1], row[2])
    end
end

-- Sets Item_ApproachDist to the range of item `id`, or to `default` if it has none.
function Common_NPC_AI_GetItemUseDist(_, ai, _, id, default)
    local range = ITEM_RANGES[ai:GetAIUsageParam(ITEM, id) % 100]
    ai:SetStringIndexedNumber("Item_ApproachDist", range or default)
end

-- Sets Arts_ApproachDist to the range of weapon skill `id`, or to `default` if it has none.
function Common_NPC_AI_GetArtsUseDist(_, ai, _, id, default)
    local range = SKILL_RANGES[ai:GetAIUsageParam(SKILL, id) % 100]
    ai:SetStringIndexedNumber("Arts_ApproachDist", range or default)
end

-- Sets Spell_ApproachDist to the range of spell `id`, or to 10 metres if it has none.
function Common_NPC_AI_GetSpellUseDist(_, ai, _, id)
    local code = ai:GetAIUsageParam(SPELL, id)
    local range = SPELL_RANGES[code % 100]
    if code % 100 == 0 then
        range = SPELL_CLASS_RANGES[math.floor(code / 1000000)]
    end
    ai:SetStringIndexedNumber("Spell_ApproachDist", range or 10)
end

local function press(goal, button)
    goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 10, button, TARGET_ENE_0, 999, 0, 0)
end

-- (target, lightReach, heavyReach, lightPercent, leftHand): whichever attack reaches, if any.
RegisterTableGoal(GOAL_COMMON_NPCStepAttack, "NPCStepAttack")
REGISTER_GOAL_NO_INTERUPT(GOAL_COMMON_NPCStepAttack, true)
Goal.Update = Update_Default_NoSubGoal

Goal.Activate = function(_, ai, goal)
    local dist = ai:GetDist(TARGET_ENE_0)
    local light, heavy = dist <= goal:GetParam(1), dist <= goal:GetParam(2)
    if light and (not heavy or Duelist_Chance(ai, goal:GetParam(3))) then
        press(goal, goal:GetParam(4) == 1 and NPC_ATK_L1 or NPC_ATK_R1)
    elseif heavy then
        press(goal, NPC_ATK_R2)
    end
end
