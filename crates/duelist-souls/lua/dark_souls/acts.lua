-- Choosing an act.

local SLOTS = Duelist_ACT_SLOTS

-- The slot whose default act serves all that have none of their own.
local SPARE = 12

-- Zeroes every slot's weight, and forgets its act and its default act's arguments.
function Common_Clear_Param(weights, acts, params)
    Duelist_ClearSlots(SLOTS, weights, acts, params)
end

-- The fighter's role in its team, if it is one that takes turns to attack.
local function role(ai)
    if ai:GetExcelParam(AI_EXCEL_THINK_PARAM_TYPE__thinkAttr_doAdmirer) == 1 then
        return ai:GetTeamOrder(ORDER_TYPE_Role)
    end
end

-- Runs one act drawn by weight, then perhaps `afterAct`. A slot with no act has a default one.
-- A fighter that is waiting its turn hovers instead.
function Common_Battle_Activate(ai, goal, weights, acts, afterAct, params)
    local own = role(ai)
    if own == ROLE_TYPE_Torimaki then
        Torimaki_Act(ai, goal, 0)
    elseif own == ROLE_TYPE_Kankyaku then
        Kankyaku_Act(ai, goal, 0)
    else
        local slot = DrawSlot(ai, weights, SLOTS, "Act", acts, afterAct)
        if slot ~= nil then
            Duelist_AfterAct(ai, afterAct, Duelist_RunSlot(ai, goal, slot, acts, params, SPARE))
        end
    end
end
