-- Where the target is, and where there is room. Angles are in degrees, clockwise from the front.

-- Whether the target is in the sector `width` wide about `centre`, edges included.
function InsideDir(ai, _, centre, width)
    local from, to = centre - width / 2, centre + width / 2
    local bearing = ai:GetToTargetAngle(TARGET_ENE_0)
    if bearing >= from and bearing <= to then
        return true
    end
    -- A sector that crosses the back holds bearings of the other sign, a full turn away.
    local turn = centre < 0 and -360 or 360
    return bearing + turn >= from and bearing + turn <= to
end

-- As InsideDir, and from `minDist` to `maxDist` metres away, both included.
function InsideRange(ai, goal, centre, width, minDist, maxDist)
    local dist = ai:GetDist(TARGET_ENE_0)
    return dist >= minDist and dist <= maxDist and InsideDir(ai, goal, centre, width)
end

-- Whether at least 95% of `dist` metres is free towards `angle`.
function SpaceCheck(ai, _, angle, dist)
    local radius = ai:GetMapHitRadius(TARGET_SELF)
    local free = ai:GetExistMeshOnLineDistSpecifyAngleEx(TARGET_SELF, angle, dist + radius,
        AI_SPA_DIR_TYPE_TargetF, radius, 0)
    return free >= dist * 0.95
end
