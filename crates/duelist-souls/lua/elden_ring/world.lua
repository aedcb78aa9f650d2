-- The time of day, and mounts.

-- The timer that runs after a failed try at mounting.
local MOUNT_TIMER = 13

-- Each part of the day, after the hour at which it ends.
local DAY = {
    { 3, PLAN_TIME_TYPE_NIGHT },
    { 6, PLAN_TIME_TYPE_MIDNIGHT },
    { 10, PLAN_TIME_TYPE_MORNING },
    { 18, PLAN_TIME_TYPE_DAYTIME },
    { 20, PLAN_TIME_TYPE_EVENING },
    { 24, PLAN_TIME_TYPE_NIGHT },
}

-- The part of the day, as a PLAN_TIME_TYPE_*.
function GetCurrentTimeType(ai)
    local hour = ai:GetAreaHour()
    for _, part in ipairs(DAY) do
        if hour < part[1] then
            return part[2]
        end
    end
end

local function alert(ai)
    return ai:IsBattleState() or ai:IsSearchHighState() or ai:IsSearchLowState()
        or ai:IsCautionState() or ai:IsMemoryState()
end

-- A rider takes to a horse when alert, and a crew to its engine when not.
local function wantsMount(ai)
    if ai:HasSpecialEffectId(TARGET_SELF, PLAN_SP_EFFECT_HORSE_RIDE) then
        return alert(ai)
    end
    return ai:HasSpecialEffectId(TARGET_SELF, PLAN_SP_EFFECT_FACILITY_RIDE) and not alert(ai)
end

-- Claims a mount within `radius` metres, unless the target is within `danger`. True if it got one.
function RideRequest(ai, radius, danger)
    if ai:IsRiding(TARGET_SELF) or ai:GetTimer(MOUNT_TIMER) > 0 then
        return false
    end
    if danger > 0 and ai:IsSearchTarget(TARGET_ENE_0) and ai:GetDist(TARGET_ENE_0) <= danger then
        return false
    end
    return wantsMount(ai) and ai:ReserveRide(radius)
end
