-- The weapons of a human NPC.

local function press(goal, button)
    goal:AddSubGoal(GOAL_COMMON_Attack, 10, button, TARGET_NONE, DIST_None)
end

local function equip(ai, goal, arm, weapon, button)
    if ai:GetEquipWeaponIndex(arm) ~= weapon then
        press(goal, button)
    end
end

local function changeGripIntoCombo(goal)
    goal:AddSubGoal(GOAL_COMMON_NonspinningComboAttack, 10, NPC_ATK_SwitchWep, TARGET_ENE_0,
        DIST_None, 0)
end

-- Takes up the first weapon of the right hand. The name, from the public scripts, misleads.
function CommonNPC_UseSecondaryLeftHand(ai, goal)
    equip(ai, goal, ARM_R, WEP_Primary, NPC_ATK_ChangeWep_R1)
end

-- Takes up the second weapon of the right hand.
function CommonNPC_UseSecondaryRightHand(ai, goal)
    equip(ai, goal, ARM_R, WEP_Secondary, NPC_ATK_ChangeWep_R2)
end

-- Takes up the first weapon of the left hand.
function CommonNPC_UsePrimaryLeftHand(ai, goal)
    equip(ai, goal, ARM_L, WEP_Primary, NPC_ATK_ChangeWep_L1)
end

-- Takes up the second weapon of the left hand. The name, from the public scripts, misleads.
function CommonNPC_UsePrimaryRightHand(ai, goal)
    equip(ai, goal, ARM_L, WEP_Secondary, NPC_ATK_ChangeWep_L2)
end

-- Takes a one-handed grip, if need be.
function CommonNPC_ActivateOneHandedMode(ai, goal)
    if ai:IsBothHandMode(TARGET_SELF) then
        press(goal, NPC_ATK_SwitchWep)
    end
end

-- Takes a two-handed grip, if need be.
function CommonNPC_ActivateTwoHandedMode(ai, goal)
    if not ai:IsBothHandMode(TARGET_SELF) then
        press(goal, NPC_ATK_SwitchWep)
    end
end

-- Takes a one-handed grip, if need be, as the opening of a combo.
function NPC_KATATE_Switch(ai, goal)
    if ai:IsBothHandMode(TARGET_SELF) then
        changeGripIntoCombo(goal)
    end
end

-- Takes a two-handed grip, if need be, as the opening of a combo.
function NPC_RYOUTE_Switch(ai, goal)
    if not ai:IsBothHandMode(TARGET_SELF) then
        changeGripIntoCombo(goal)
    end
end
