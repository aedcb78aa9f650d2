-- The part of Lua's library that a script may use, made repeatable and bounded.
--
-- Takes a table of the host's own functions, and returns the globals.

local host = ...

-- The order of a table with object keys follows their addresses, which differ from run to run.
-- Such a table is walked in the order of what its keys and values look like instead.

local function is_object(value)
    return type(value) == "table" or type(value) == "function"
end

local function look_of(value, depth)
    if type(value) == "function" then
        return select(2, pcall(string.dump, value))
    elseif type(value) ~= "table" then
        return tostring(value)
    end
    local fields = {}
    for key, field in pairs(depth > 0 and value or {}) do
        fields[#fields + 1] = look_of(key, depth - 1) .. "=" .. look_of(field, depth - 1)
    end
    table.sort(fields)
    return "{" .. table.concat(fields, ",") .. "}"
end

local function has_object_key(t)
    for key in next, t do
        if is_object(key) then return true end
    end
    return false
end

local function sorted_next(t)
    local keys, looks, after = {}, {}, {}
    for key, value in next, t do
        keys[#keys + 1], looks[key] = key, look_of(key, 2) .. "=" .. look_of(value, 2)
    end
    table.sort(keys, function(a, b) return looks[a] < looks[b] end)
    for at, key in ipairs(keys) do after[key] = keys[at + 1] end
    return function(_, key)
        if key == nil then key = keys[1] else key = after[key] end
        while key ~= nil and t[key] == nil do key = after[key] end
        if key ~= nil then return key, t[key] end
    end
end

local function stepper(t)
    return type(t) == "table" and has_object_key(t) and sorted_next(t) or next
end

-- A pattern is matched in C, where no instruction is counted, and each quantifier can multiply
-- the work by the length of the subject.
local function bounded(match)
    return function(subject, pattern, ...)
        local _, quantifiers = string.gsub(string.gsub(tostring(pattern), "%%.", ""), "[*+?-]", "")
        local choices = #tostring(subject) + 1
        local work, left = choices, quantifiers
        while left > 0 and work < 1e9 do
            work, left = work * (choices + left) / left, left - 1
        end
        if work >= 1e9 then host.refuse("this pattern could take too long to match") end
        return match(subject, pattern, ...)
    end
end

-- A broken limit cannot be caught.
local function checked(ok, ...)
    if not ok then host.check() end
    return ok, ...
end

-- Lua would call the handler with the instruction count switched off.
local function handled(handler, ok, ...)
    if ok then return ok, ... end
    return false, handler((...))
end

local function pick(library, names)
    local picked = {}
    for name in string.gmatch(names, "%S+") do picked[name] = library[name] end
    return picked
end

local globals = pick(_G, [[assert error getmetatable ipairs rawequal rawget rawset select
    setmetatable tonumber type unpack]])
globals._VERSION = "Lua 5.0"
globals.print = function() end
globals.next = function(t, key) return stepper(t)(t, key) end
globals.pairs = function(t) return stepper(t), t, nil end
globals.pcall = function(...) return checked(pcall(...)) end
globals.xpcall = function(run, handler) return handled(handler, checked(pcall(run))) end
globals.tostring = function(value)
    return is_object(value) and not getmetatable(value) and type(value) or tostring(value)
end

globals.table = pick(table, "concat foreachi getn insert maxn remove sort")
globals.table.setn = function() end
globals.table.foreach = function(t, visit)
    for key, value in globals.pairs(t) do
        local result = visit(key, value)
        if result ~= nil then return result end
    end
end

globals.string = pick(string, "byte char format len lower reverse sub upper")
for name in string.gmatch("find gfind gmatch gsub match", "%S+") do
    globals.string[name] = bounded(string[name])
end
globals.string.rep = function(text, times)
    return text == "" and text or string.rep(text, times)
end
getmetatable("").__index, getmetatable("").__metatable = globals.string, false

globals.math = pick(math, "abs ceil deg floor fmod frexp huge ldexp max min mod modf pi rad sqrt")
globals.math.randomseed = function() end
for name, portable in pairs(host.maths) do globals.math[name] = portable end

return globals
