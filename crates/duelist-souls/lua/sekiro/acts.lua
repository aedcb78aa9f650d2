-- Choosing an act. A kengeki is the answer to a clash of swords, and has a draw of its own.

local SLOTS = Duelist_ACT_SLOTS

-- The slot whose default act serves all that have none of their own.
local SPARE = 1

-- Zeroes every slot's weight, and forgets its act and its default act's arguments.
function Common_Clear_Param(weights, acts, params)
    Duelist_ClearSlots(SLOTS, weights, acts, params)
end

-- Runs one act drawn by weight, then perhaps `afterAct`. A slot with no act has a default one.
function Common_Battle_Activate(ai, goal, weights, acts, afterAct, params)
    local slot = DrawSlot(ai, weights, SLOTS, "Act", acts, afterAct)
    if slot ~= nil then
        Duelist_AfterAct(ai, afterAct, Duelist_RunSlot(ai, goal, slot, acts, params, SPARE))
    end
end

-- As Common_Battle_Activate. Returns false if the weights sum to zero or the act returns -1.
function Common_Kengeki_Activate(ai, goal, weights, acts, afterAct, params)
    local slot = DrawSlot(ai, weights, SLOTS, "Kengeki")
    if slot == nil then
        local sum = 0
        for each = 1, SLOTS do
            sum = sum + weights[each]
        end
        return sum ~= 0
    end
    local result = Duelist_RunSlot(ai, goal, slot, acts, params, SPARE)
    Duelist_AfterAct(ai, afterAct, result)
    return result ~= -1
end
