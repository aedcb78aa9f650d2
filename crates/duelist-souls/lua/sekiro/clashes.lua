-- The effects that a clash of swords leaves, and the count of blocks in a row.

-- In order of precedence.
local CLASH_EFFECTS = {
    200200, 200201, 200205, 200206, 200210, 200211, 200215, 200216,
    200225, 200226, 200227, 200228, 200229,
    200300, 200301, 200305, 200306, 200400, 200401, 200405, 200406,
}

-- GetKengekiSpecialEffect knows the effects up to this one.
local LAST_BASIC_CLASH = 200229

-- The timer within which a block must follow the last one to count as consecutive.
local STREAK_TIMER = 13

-- The first clash effect that the fighter has, or 0.
function ReturnKengekiSpecialEffect(ai)
    for _, id in ipairs(CLASH_EFFECTS) do
        if ai:HasSpecialEffectId(TARGET_SELF, id) then
            return id
        end
    end
    return 0
end

-- Whether `effect` is one of the basic clash effects.
function GetKengekiSpecialEffect(_, _, effect)
    for _, id in ipairs(CLASH_EFFECTS) do
        if id == effect then
            return id <= LAST_BASIC_CLASH
        end
    end
    return false
end

-- How many blocks have followed each other within a second.
function Get_ConsecutiveGuardCount(ai)
    if ai:IsFinishTimer(STREAK_TIMER) then
        return 0
    end
    return ai:GetStringIndexedNumber("ConsecutiveGuardCount")
end

-- Counts `effect` if it is that of a block, and ends the streak if it is that of a deflection.
function Set_ConsecutiveGuardCount(ai, effect)
    if effect == 200215 or effect == 200216 then
        ai:SetStringIndexedNumber("ConsecutiveGuardCount", Get_ConsecutiveGuardCount(ai) + 1)
        ai:SetTimer(STREAK_TIMER, 1)
    elseif effect == 200210 or effect == 200211 then
        ai:SetStringIndexedNumber("ConsecutiveGuardCount", 0)
        ai:SetTimer(STREAK_TIMER, 0)
    end
end

-- Observes the effects that bear on the count.
function Set_ConsecutiveGuardCount_Interrupt(ai)
    ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 200250)
    ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 200210)
    ai:AddObserveSpecialEffectAttribute(TARGET_SELF, 200211)
end
