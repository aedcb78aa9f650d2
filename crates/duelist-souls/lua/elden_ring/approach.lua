-- Closing in on the target.

-- Approaches to `stop` metres, unless already nearer. See Duelist_Walks for the pace.
function Approach_Act_Flex(ai, goal, stop, mayRunFrom, mustRunFrom, runPercent, guardPercent,
                           walkLife, runLife)
    local walk = Duelist_Walks(ai, mayRunFrom, mustRunFrom, runPercent)
    local guard = Duelist_MaybeGuard(ai, guardPercent)
    if ai:GetDist(TARGET_ENE_0) >= stop then
        Duelist_ApproachAtPace(ai, goal, stop, walk, guard, walkLife, runLife)
    end
end

-- As Approach_Act_Flex for a human NPC, who guards with a button.
function NPC_Approach_Act_Flex(ai, goal, stop, mayRunFrom, mustRunFrom, runPercent, guardPercent,
                               walkLife, runLife)
    local walk = Duelist_Walks(ai, mayRunFrom, mustRunFrom, runPercent)
    local guard = Duelist_MaybeGuard(ai, guardPercent, NPC_ATK_L1)
    if ai:GetDist(TARGET_ENE_0) >= stop then
        Duelist_ApproachAtPace(ai, goal, stop, walk, guard, walkLife, runLife)
    end
end
