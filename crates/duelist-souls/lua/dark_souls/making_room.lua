-- The after-act that can also step to a side. Its odds are in 100.

-- As GetWellSpace_Act with odds for the step back too; else steps to either side.
function GetWellSpace_Act_IncludeSidestep(ai, goal, guardPercent, nothing, circle, back, wait,
                                          backstep)
    local roll = ai:GetRandam_Int(1, 100)
    if Duelist_WalkOrWait(ai, goal, roll, guardPercent, nothing, circle, back, wait) then
        return
    elseif roll <= nothing + circle + back + wait + backstep then
        Duelist_Step(goal, 701, AI_DIR_TYPE_B)
    elseif Duelist_Chance(ai, 50) then
        Duelist_Step(goal, 702, AI_DIR_TYPE_L)
    else
        Duelist_Step(goal, 703, AI_DIR_TYPE_R)
    end
end

-- GetWellSpace_Act_IncludeSidestep with its odds in a list.
function HumanCommon_ActAfter_AdjustSpace_IncludeSidestep(ai, goal, odds)
    GetWellSpace_Act_IncludeSidestep(ai, goal, odds[1], odds[2], odds[3], odds[4], odds[5], odds[6])
end
