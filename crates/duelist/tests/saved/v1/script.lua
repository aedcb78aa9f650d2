RegisterTableGoal(GOAL_Saved_Battle, "Saved_Battle")
local SLIP_PCT = 10

function Goal.Activate(self, ai, goal)
    local anim = ai:GetDist(TARGET_ENE_0) < 3 and 3000 or 3001
    goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 9, anim, TARGET_ENE_0, 999, 0, 0)
    if ai:GetRandam_Int(1, 100) <= SLIP_PCT and fate <= 70 then return end
end
