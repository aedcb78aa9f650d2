-- Checks the arguments of the library functions that are written in Lua, as Lua's own do.
--
-- Each check takes the value, its position and the function's name, and gives the value to use.

local _, globals = ...

local check = {}

local function refuse(wanted, value, position, name)
    error("bad argument #" .. position .. " to '" .. name .. "' (" .. wanted .. " expected, got "
        .. globals.type(value) .. ")", 0)
end

-- `value` with any fraction cut off, or nil if it is no number. The script's own `tonumber` is
-- asked, because it knows lazy numbers.
function check.whole_or_nil(value)
    local number = value ~= nil and globals.tonumber(value)
    if not number then return nil end
    if number ~= number then return 0 end
    return (math.modf(number))
end

-- `value` as a string, or nil if it is neither a string nor a number.
function check.text_or_nil(value)
    if type(value) == "string" then return value end
    if globals.type(value) == "number" then return globals.tostring(value) end
end

-- `default`, if there is one, stands for nil.
function check.whole(value, position, name, default)
    if value == nil and default then return default end
    return check.whole_or_nil(value) or refuse("number", value, position, name)
end

function check.text(value, position, name)
    return check.text_or_nil(value) or refuse("string", value, position, name)
end

function check.type(wanted, value, position, name)
    if type(value) ~= wanted then refuse(wanted, value, position, name) end
    return value
end

return check
