-- What a rewritten script calls so that lazy numbers can flow through it. See `src/lazy`.
--
-- Where Lua would raise an error, it is left to do so with 0 in a lazy number's place.

return function(globals, handles, method)
    local type = type
    local settle, is_lazy = method(".settle"), method(".is_lazy")

    local function known(value)
        if type(value) == "userdata" then return settle(value) end
        return value
    end

    local function stand_in(value)
        if type(value) == "userdata" and is_lazy(value) then return 0 end
        return value
    end

    -- `ask` gives nil unless both operands are numbers of some kind.
    local function operator(name, plain, swapped)
        local ask = method(name)
        return function(a, b)
            if type(a) ~= "userdata" and type(b) ~= "userdata" then return plain(a, b) end
            local answer
            if swapped then answer = ask(b, a) else answer = ask(a, b) end
            if answer ~= nil then return answer end
            return plain(stand_in(a), stand_in(b))
        end
    end

    globals.__key = known
    globals.__lt = operator(".less", function(a, b) return a < b end)
    globals.__le = operator(".at_most", function(a, b) return a <= b end)
    globals.__gt = operator(".less", function(a, b) return a > b end, true)
    globals.__ge = operator(".at_most", function(a, b) return a >= b end, true)
    globals.__eq = operator(".equal", function(a, b) return a == b end)
    globals.__ne = function(a, b) return not globals.__eq(a, b) end

    local function arithmetic(name)
        local ask = method(name)
        return function(a, b)
            a, b = tonumber(a) or a, tonumber(b) or b
            local result = ask(a, b)
            if result then return result end
            if type(stand_in(a)) == "number" then a = b end
            error("attempt to perform arithmetic on a " .. type(a) .. " value")
        end
    end

    handles.__add, handles.__sub = arithmetic(".add"), arithmetic(".sub")
    handles.__mul, handles.__div = arithmetic(".mul"), arithmetic(".div")
    handles.__unm = function(a) return a * -1 end

    local function settled(run)
        return function(...)
            local arguments = {...}
            for at = 1, select("#", ...) do arguments[at] = known(arguments[at]) end
            return run(unpack(arguments, 1, select("#", ...)))
        end
    end

    local function once_settled(run)
        return function(a, b)
            a, b = known(a), known(b)
            if type(a) == "userdata" or type(b) == "userdata" then
                error("attempt to perform arithmetic on a userdata value")
            end
            return run(a, b)
        end
    end

    handles.__mod = once_settled(function(a, b) return a % b end)
    handles.__pow = once_settled(function(a, b) return a ^ b end)
    handles.__concat = once_settled(function(a, b) return a .. b end)

    local maths, random = globals.math, globals.math.random
    for _, library in ipairs {maths, globals.string} do
        for name, run in pairs(library) do
            if type(run) == "function" then library[name] = settled(run) end
        end
    end
    for _, name in ipairs {"tonumber", "tostring", "select", "rawequal", "rawget"} do
        globals[name] = settled(globals[name])
    end
    globals.type = function(value) return type(stand_in(value)) end

    -- These keep a number lazy.
    local function extreme(beats)
        return function(best, ...)
            best = best + 0
            for at = 1, select("#", ...) do
                local rival = select(at, ...) + 0
                if beats(rival, best) then best = rival end
            end
            return best
        end
    end
    local floor, ceil = arithmetic(".floor"), arithmetic(".ceil")
    maths.random, maths.min, maths.max = random, extreme(globals.__lt), extreme(globals.__gt)
    maths.floor = function(a) return floor(a, 0) end
    maths.ceil = function(a) return ceil(a, 0) end
    maths.abs = function(a) return globals.__lt(a + 0, 0) and -a or a + 0 end

    globals.__read, globals.__wrote = method(".read"), method(".wrote")
    globals.__wrote_table = method(".wrote_table")

    return function()
        -- For a table of odds, a weight keeps both of its values until the draw.
        local SetCoolTime, cooled = globals.SetCoolTime, method(".cooled")
        function globals.SetCoolTime(ai, goal, animation, seconds, weight, cooling)
            local both = weight ~= 0 and cooled(ai, animation, seconds, weight, cooling)
            local plain = SetCoolTime(ai, goal, animation, seconds, both and 0 or weight, cooling)
            return both or plain
        end

        -- The draw is told which function each of its acts calls.
        local register, draw = globals.REGIST_FUNC, globals.DrawSlot
        local registered = setmetatable({}, {__mode = "k"})
        function globals.REGIST_FUNC(ai, goal, act, params)
            local closure = register(ai, goal, act, params)
            if params == nil and type(ai) == "userdata" and type(goal) == "userdata" then
                registered[closure] = act == nil or act
            end
            return closure
        end
        function globals.DrawSlot(ai, weights, count, kind, acts, after_act)
            return draw(ai, weights, count, kind, acts, after_act, registered)
        end
    end
end
