RegisterTableGoal(GOAL_Ogre_Battle, "Ogre_Battle")

function Goal.Activate(self, ai, goal)
    if ai:GetRandam_Int(1, 100) <= OGRE_SLAM_PCT then
        goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 9, 3001, TARGET_ENE_0, 999, 0, 0)
    else
        goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 9, 3000, TARGET_ENE_0, 999, 0, 0)
    end
end
