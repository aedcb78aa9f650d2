-- `next` and `pairs`, in an order that is the same in every run.
--
-- Lua walks a table with object keys by their addresses, and the globals in an order that earlier
-- fights have left. Those are walked in the order of what their keys and values look like instead.
-- The count of instructions here must not depend on Lua's own order either.

local host, globals = ...
local made = ("").__made

local function is_object(value)
    return type(value) == "table" or type(value) == "function"
end

-- Lua's own sort runs no instructions, so it is charged for the most that it is likely to do.
local function sort(texts)
    local bytes = 0
    for _, text in ipairs(texts) do bytes = bytes + #text end
    local _, rounds = math.frexp(#texts)
    host.charge(rounds * (#texts + bytes / 16))
    table.sort(texts)
end

local function look_of(value, depth)
    if type(value) == "function" then
        -- Only a function that is written in Lua can be dumped.
        local ok, code = globals.pcall(string.dump, value)
        return ok and made(code) or "function"
    elseif type(value) ~= "table" then
        return tostring(value)
    end
    local fields = {}
    for key, field in next, depth > 0 and value or {} do
        local look = look_of(key, depth - 1) .. "=" .. look_of(field, depth - 1) .. ","
        fields[#fields + 1] = made(look)
    end
    sort(fields)
    return made("{" .. host.joined(fields) .. "}")
end

local function needs_sorting(t)
    local count = 0
    for key in next, t do
        if is_object(key) then count = count + 1 end
    end
    return count > 0 or rawequal(t, host.environment)
end

local function sorted_next(t)
    local looks, keys_by_look = {}, {}
    for key, value in next, t do
        local look = made(look_of(key, 2) .. "=" .. (is_object(key) and look_of(value, 2) or ""))
        if keys_by_look[look] == nil then
            looks[#looks + 1] = look
            keys_by_look[look] = {}
        end
        table.insert(keys_by_look[look], key)
    end
    sort(looks)

    local start, after = {}, {}
    local last = start
    for _, look in ipairs(looks) do
        for _, key in ipairs(keys_by_look[look]) do
            after[last] = key
            last = key
        end
    end
    return function(_, key)
        if key == nil then key = start end
        repeat key = after[key] until key == nil or rawget(t, key) ~= nil
        if key ~= nil then return key, rawget(t, key) end
    end
end

local function stepper(t)
    return type(t) == "table" and needs_sorting(t) and sorted_next(t) or next
end

function globals.next(t, key)
    return stepper(t)(t, key)
end

function globals.pairs(t)
    return stepper(t), t, nil
end
