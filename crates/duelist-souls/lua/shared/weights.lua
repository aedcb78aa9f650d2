-- Weights, and the parts of the act draw that the games have in common.

-- An act's weight: `coolingWeight` within `seconds` of the animation's last use, and never below 0.
function SetCoolTime(ai, _, animId, seconds, weight, coolingWeight)
    if weight <= 0 then
        return 0
    end
    if IsCooling(ai, animId, seconds) then
        return coolingWeight
    end
    return weight
end

-- An index into `weights`, drawn in proportion to them, or -1 if they are all zero.
function SelectOddsIndex(ai, weights)
    return DrawSlot(ai, weights, table.getn(weights), nil) or -1
end

-- Empties slots 1 to `count`. `params`, if given, gets an empty table for each default act.
function Duelist_ClearSlots(count, weights, acts, params)
    for slot = 1, count do
        weights[slot] = 0
        acts[slot] = nil
        if params then
            params[slot] = {}
        end
    end
end

-- Runs `afterAct`, if there is one, with the chance in 100 that the act returned.
function Duelist_AfterAct(ai, afterAct, percent)
    if afterAct ~= nil and percent ~= nil and Duelist_Chance(ai, percent) then
        afterAct()
    end
end
