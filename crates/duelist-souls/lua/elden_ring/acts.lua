-- Choosing an act.

local SLOTS = Duelist_ACT_SLOTS
local NPC_SLOTS = 500

local function drawAndRun(ai, goal, weights, count, acts, afterAct)
    local slot = DrawSlot(ai, weights, count, "Act", acts, afterAct)
    if slot == nil then
        return
    end
    local act = acts[slot]
    if act == nil then
        goal:AddSubGoal(GOAL_COMMON_ErrorNotification, 5, 0)
    else
        Duelist_AfterAct(ai, afterAct, act())
    end
end

-- Zeroes every slot's weight and forgets its act.
function Common_Clear_Param(weights, acts)
    Duelist_ClearSlots(SLOTS, weights, acts)
end

-- Runs one act drawn by weight, then perhaps `afterAct`. A slot with no act stands idle for 5 s.
function Common_Battle_Activate(ai, goal, weights, acts, afterAct)
    drawAndRun(ai, goal, weights, SLOTS, acts, afterAct)
end

-- As Common_Battle_Activate with 500 slots, of which the missing and the negative count as zero.
function Common_Battle_Activate_ForCommonNPC(ai, goal, weights, acts, afterAct)
    local clamped = {}
    for slot = 1, NPC_SLOTS do
        local weight = weights[slot]
        clamped[slot] = weight ~= nil and weight > 0 and weight or 0
    end
    drawAndRun(ai, goal, clamped, NPC_SLOTS, acts, afterAct)
end

-- Registers the cooldown with the engine, and gives the weight: `coolingWeight` while it cools.
function SetCoolTime(ai, _, animId, seconds, weight, coolingWeight)
    ai:RegistAttackTimeInterval(animId, seconds)
    if weight <= 0 then
        return 0
    end
    if IsCooling(ai, animId, seconds) then
        return coolingWeight
    end
    return weight
end
