-- Ready-made acts from Dark Souls, which Sekiro keeps.

-- Queues an attack on the target, with no variant for a target above.
local function attack(goal, kind, anim, reach)
    goal:AddSubGoal(kind, 10, anim, TARGET_ENE_0, reach, 0)
end

-- Approaches as Approach_Act does, then attacks.
function Approach_and_Attack_Act(ai, goal, stop, runFrom, guardPercent, anim, reach, turnTime,
                                 faceAngle)
    Approach_Act(ai, goal, stop, runFrom, guardPercent)
    goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 10, anim, TARGET_ENE_0, reach, turnTime or 1.5,
        faceAngle or 20)
end

-- Approaches as Approach_Act does, then breaks the target's guard and follows up.
function Approach_and_GuardBreak_Act(ai, goal, stop, runFrom, guardPercent, breakAnim, breakReach,
                                     anim, reach)
    Approach_Act(ai, goal, stop, runFrom, guardPercent)
    attack(goal, GOAL_COMMON_GuardBreakAttack, breakAnim, breakReach)
    attack(goal, GOAL_COMMON_ComboFinal, anim, reach)
end

-- Gets to between `min` and `max` metres, at a run from `runFrom`, then attacks.
function KeepDist_and_Attack_Act(ai, goal, min, max, runFrom, guardPercent, anim, reach)
    local walk = ai:GetDist(TARGET_ENE_0) < runFrom
    goal:AddSubGoal(GOAL_COMMON_KeepDist, 10, TARGET_ENE_0, min, max, TARGET_ENE_0, walk,
        Duelist_MaybeGuard(ai, guardPercent))
    attack(goal, GOAL_COMMON_Attack, anim, reach)
end

-- Fires `shots` shots, five at most: `firstAnim`, then `nextAnim` for the rest.
function Shoot_Act(_, goal, firstAnim, nextAnim, shots)
    if shots == 1 then
        attack(goal, GOAL_COMMON_Attack, firstAnim, DIST_None)
    elseif shots >= 2 then
        attack(goal, GOAL_COMMON_ComboAttack, firstAnim, DIST_None)
        for shot = 3, 5 do
            if shots >= shot then
                attack(goal, GOAL_COMMON_ComboRepeat, nextAnim, DIST_None)
            end
        end
        attack(goal, GOAL_COMMON_ComboFinal, nextAnim, DIST_None)
    end
end

-- Each of the following takes its arguments as a list, and returns the chance of the after-act.

-- { stop, guardPercent, anim, reach, afterPercent = 100 }
local function strike(ai, goal, p)
    Approach_and_Attack_Act(ai, goal, p[1], p[1] + 2, p[2], p[3], p[4])
    return p[5] or 100
end

-- { stop, guardPercent, anim, reach }
local function strikeThenAfterAct(ai, goal, p)
    strike(ai, goal, p)
    return 100
end

-- { stop, guardPercent, breakAnim, breakReach, anim, reach, afterPercent = 100 }
local function breakGuard(ai, goal, p)
    Approach_and_GuardBreak_Act(ai, goal, p[1], p[1] + 2, p[2], p[3], p[4], p[5], p[6])
    return p[7] or 100
end

-- { anim, reach, afterPercent = 0 }
local function strikeFromHere(_, goal, p)
    attack(goal, GOAL_COMMON_Attack, p[1], p[2])
    return p[3] or 0
end

-- { afterPercent = 0 }
local function awaitParry(ai, goal, p)
    Watching_Parry_Chance_Act(ai, goal)
    return p[1] or 0
end

-- { stop, guardPercent, oneHitPercent, twoHitPercent, three anims from 3000, afterPercent = 100 }
function HumanCommon_Approach_and_ComboAtk(ai, goal, p)
    Approach_Act(ai, goal, p[1], p[1] + 2, p[2])
    local first, second, third = p[5] or 3000, p[6] or 3001, p[7] or 3002
    local roll = ai:GetRandam_Int(1, 100)
    if roll <= p[3] then
        attack(goal, GOAL_COMMON_Attack, first, DIST_Middle)
    else
        attack(goal, GOAL_COMMON_ComboAttack, first, DIST_Middle)
        if roll <= p[3] + p[4] then
            attack(goal, GOAL_COMMON_ComboFinal, second, DIST_Middle)
        else
            attack(goal, GOAL_COMMON_ComboRepeat, second, DIST_Middle)
            attack(goal, GOAL_COMMON_ComboFinal, third, DIST_Middle)
        end
    end
    return p[8] or 100
end

-- { min, max, guardPercent, anim, reach, afterPercent = 0 }
function HumanCommon_KeepDist_and_ThrowSomething(ai, goal, p)
    KeepDist_and_Attack_Act(ai, goal, p[1], p[2], p[2] + 2, p[3], p[4], p[5])
    return p[6] or 0
end

-- { firstAnim, nextAnim, fewestShots, mostShots, then 0 to stay, 1 to back off or 2 to flee }
function HumanCommon_Shooting_Act(ai, goal, p)
    Shoot_Act(ai, goal, p[1], p[2], ai:GetRandam_Int(p[3], p[4]))
    if p[5] == 1 then
        goal:AddSubGoal(GOAL_COMMON_LeaveTarget, 2, TARGET_ENE_0, 20, TARGET_ENE_0, true, -1)
    elseif p[5] == 2 then
        goal:AddSubGoal(GOAL_COMMON_LeaveTarget, 5, TARGET_ENE_0, 20, TARGET_SELF, false, -1)
    end
    return 0
end

-- The act of each slot that a script leaves empty, and its arguments if the script gives none.
local DEFAULT_ACTS = {
    { strike, { 1.5, 0, 3000, DIST_Middle } },
    { HumanCommon_Approach_and_ComboAtk, { 1.5, 0, 10, 40 } },
    { strike, { 1.5, 0, 3005, DIST_Middle } },
    { breakGuard, { 5, 0, 3007, DIST_Middle, 3005, DIST_Middle } },
    { HumanCommon_KeepDist_and_ThrowSomething, { 4, 6, 0, 3008, DIST_None } },
    { strikeFromHere, { 3000, DIST_Far } },
    { strikeThenAfterAct, { 1.5, 0, 3001, DIST_Middle } },
    { awaitParry, {} },
    { HumanCommon_Approach_and_ComboAtk, { 1.5, 0, 10, 40 } },
    { HumanCommon_Shooting_Act, { 3000, 3001, 2, 4, 0 } },
    { HumanCommon_Shooting_Act, { 3002, 3003, 2, 4, 0 } },
    { strikeThenAfterAct, { 1.5, 0, 3001, DIST_Middle } },
}

-- Runs a slot's act, or else its default act with `params[slot]`, and returns what that returns.
-- A slot past the twelfth has the default act of slot `spare`.
function Duelist_RunSlot(ai, goal, slot, acts, params, spare)
    if acts[slot] ~= nil then
        return acts[slot]()
    end
    local default = DEFAULT_ACTS[slot] or DEFAULT_ACTS[spare]
    local given = params[slot]
    return default[1](ai, goal, given[1] ~= nil and given or default[2])
end
