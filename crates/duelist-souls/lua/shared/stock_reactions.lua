-- The ready-made answers to interrupts of Dark Souls, which the later games keep.
--
-- A helper reacts to its kind of interrupt with a chance of `percent`, if the target is within
-- `reach` metres. It then clears the queue and returns true.

local SHIELD = 9910

-- Circles the target to either side for `life` seconds at most.
function Duelist_Circle(ai, goal, life, guard)
    goal:AddSubGoal(GOAL_COMMON_SidewayMove, life, TARGET_ENE_0, ai:GetRandam_Int(0, 1),
        ai:GetRandam_Int(30, 45), true, true, guard)
end

-- Steps back (50 in 100) or left (25) by those odds, or else right, given `space` metres (3).
local function dodge(ai, goal, backPercent, leftPercent, space)
    backPercent = backPercent or 50
    local roll = ai:GetRandam_Int(1, 100)
    local anim, dir = 703, AI_DIR_TYPE_R
    if roll <= backPercent then
        anim, dir = 701, AI_DIR_TYPE_B
    elseif roll <= backPercent + (leftPercent or 25) then
        anim, dir = 702, AI_DIR_TYPE_L
    end
    goal:AddSubGoal(GOAL_COMMON_SpinStep, 5, anim, TARGET_ENE_0, 0, dir, space or 3)
end

-- Backs off to `dist` metres (3) behind a shield, and but for `stayPercent` (40) then circles.
local function shieldAway(ai, goal, stayPercent, circleLife, dist)
    goal:AddSubGoal(GOAL_COMMON_LeaveTarget, 4, TARGET_ENE_0, dist or 3, TARGET_ENE_0, true, SHIELD)
    if not Duelist_Chance(ai, stayPercent or 40) then
        Duelist_Circle(ai, goal, circleLife or 4, SHIELD)
    end
end

local function dodgeOn(ai, goal, kind, reach, percent, back, left, space)
    if Duelist_React(ai, goal, kind, reach, percent) then
        dodge(ai, goal, back, left, space)
        return true
    end
end

local function dodgeAtAnyRange(ai, goal, kind, percent, back, left, space)
    if ai:IsInterupt(kind) and Duelist_Chance(ai, percent) then
        goal:ClearSubGoal()
        dodge(ai, goal, back, left, space)
        return true
    end
end

local function dodgeOrShieldOn(ai, goal, kind, reach, percent, dodgePercent, back, left, space,
                               stayPercent, circleLife, dist)
    if Duelist_React(ai, goal, kind, reach, percent) then
        if Duelist_Chance(ai, dodgePercent) then
            dodge(ai, goal, back, left, space)
        else
            shieldAway(ai, goal, stayPercent, circleLife, dist)
        end
        return true
    end
end

local function attackOn(ai, goal, kind, reach, percent, anim)
    if Duelist_React(ai, goal, kind, reach, percent) then
        goal:AddSubGoal(GOAL_COMMON_Attack, 10, anim, TARGET_ENE_0, DIST_Middle, 0)
        return true
    end
    return false
end

-- Reacts to the start of the target's attack, and leaves the answer to the caller.
function FindAttack_Act(ai, goal, reach, percent)
    return Duelist_React(ai, goal, INTERUPT_FindAttack, reach, percent)
end

-- Reacts to the target's use of an item, and leaves the answer to the caller.
function UseItem_Act(ai, goal, reach, percent)
    return Duelist_React(ai, goal, INTERUPT_UseItem, reach, percent)
end

-- Reacts to the target's miss, and leaves the answer to the caller.
function MissSwing_Int(ai, goal, reach, percent)
    return Duelist_React(ai, goal, INTERUPT_MissSwing, reach, percent)
end

-- Reacts to having blocked a hit, and leaves the answer to the caller.
function SuccessGuard_Act(ai, goal, reach, percent)
    return Duelist_React(ai, goal, INTERUPT_SuccessGuard, reach, percent)
end

-- Reacts to the target's broken guard, and leaves the answer to the caller.
function GuardBreak_Act(ai, goal, reach, percent)
    return Duelist_React(ai, goal, INTERUPT_GuardBreak, reach, percent)
end

-- The same as GuardBreak_Act.
function FindGuardBreak_Act(ai, goal, reach, percent)
    return Duelist_React(ai, goal, INTERUPT_GuardBreak, reach, percent)
end

-- Punishes the target's miss with `anim`.
function MissSwing_Attack(ai, goal, reach, percent, anim)
    return attackOn(ai, goal, INTERUPT_MissSwing, reach, percent, anim)
end

-- Punishes the target's broken guard with `anim`.
function GuardBreak_Attack(ai, goal, reach, percent, anim)
    return attackOn(ai, goal, INTERUPT_GuardBreak, reach, percent, anim)
end

-- Dodges the target's attack.
function FindAttack_Step(ai, goal, reach, percent, back, left, _, space)
    return dodgeOn(ai, goal, INTERUPT_FindAttack, reach, percent, back, left, space)
end

-- Dodges after being hit.
function Damaged_Step(ai, goal, reach, percent, back, left, _, space)
    return dodgeOn(ai, goal, INTERUPT_Damaged, reach, percent, back, left, space)
end

-- Dodges after bouncing off the target's guard.
function RebByOpGuard_Step(ai, goal, percent, back, left, _, space)
    return dodgeAtAnyRange(ai, goal, INTERUPT_ReboundByOpponentGuard, percent, back, left, space)
end

-- Dodges after missing.
function MissSwingSelf_Step(ai, goal, percent, back, left, _, space)
    return dodgeAtAnyRange(ai, goal, INTERUPT_MissSwingSelf, percent, back, left, space)
end

-- Dodges the target's attack with a chance of `dodgePercent`, or else backs off behind a shield.
function FindAttack_Step_or_Guard(ai, goal, reach, percent, dodgePercent, back, left, _, space,
                                  stayPercent, circleLife, dist)
    return dodgeOrShieldOn(ai, goal, INTERUPT_FindAttack, reach, percent, dodgePercent, back, left,
        space, stayPercent, circleLife, dist)
end

-- As FindAttack_Step_or_Guard, after being hit.
function Damaged_Step_or_Guard(ai, goal, reach, percent, dodgePercent, back, left, _, space,
                               stayPercent, circleLife, dist)
    return dodgeOrShieldOn(ai, goal, INTERUPT_Damaged, reach, percent, dodgePercent, back, left,
        space, stayPercent, circleLife, dist)
end

-- Backs off behind a shield after being hit.
function Damaged_Guard(ai, goal, reach, percent, stayPercent, circleLife, dist)
    if Duelist_React(ai, goal, INTERUPT_Damaged, reach, percent) then
        shieldAway(ai, goal, stayPercent, circleLife, dist)
        return true
    end
end

-- Reacts to a shot. Returns 1 for one from within `near` metres, 2 from within `far`, 0 for none.
function Shoot_2dist(ai, goal, near, far, nearPercent, farPercent)
    if not ai:IsInterupt(INTERUPT_Shoot) then
        return 0
    elseif ai:GetDist(TARGET_ENE_0) <= near then
        return Duelist_React(ai, goal, INTERUPT_Shoot, near, nearPercent) and 1 or 0
    end
    return Duelist_React(ai, goal, INTERUPT_Shoot, far, farPercent) and 2 or 0
end
