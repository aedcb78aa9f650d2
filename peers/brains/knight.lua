-- knight.brain for Lua 5.1 and LuaJIT. Numbers are literals, which are quicker than upvalues.
--
-- An agent is a closure. It is offered the next roll of its dice, from 0 to 2,999,999, and returns
-- its action's number, plus 16 if it used the roll.
return function()
    local state, slashes = "Idle", 0

    return function(distance, stamina, rival_attacking, rival_guarding, roll)
        if distance > 8000 and (distance > 12000 or state == "Idle") then
            state, slashes = "Idle", 0
            return 0 -- wait
        elseif rival_attacking and distance <= 2600 and stamina >= 15 then
            state = "Defend"
            return 4 -- guard
        elseif slashes >= 2 and distance <= 2000 then
            state, slashes = "Periodic", 0
            if roll < 1000000 then return 16 + 6 end -- combo
            if roll < 2000000 then return 16 + 7 end -- charged
            return 16 + 8 -- rest
        elseif distance > 2000 then
            state = "Adjust"
            return 1 -- approach
        elseif distance < 1000 then
            state = "Adjust"
            return 2 -- retreat
        end

        local rolled = rival_guarding and state ~= "Break" and 16 or 0
        if rival_guarding and (rolled == 0 or roll < 2100000) then
            state = "Break"
            if stamina >= 30 then return rolled + 5 end -- heavy
        else
            state = "Attack"
            if stamina >= 15 then
                slashes = slashes + 1
                return rolled + 3 -- slash
            end
        end
        return rolled + 8 -- rest
    end
end
