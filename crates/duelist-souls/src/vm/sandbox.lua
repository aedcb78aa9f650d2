-- The part of Lua's library that a script may use, made repeatable and bounded.
--
-- Takes a table of the host's own functions, and returns the globals.

local host = ...

local function pick(library, names)
    local picked = {}
    for name in string.gmatch(names, "%S+") do picked[name] = library[name] end
    return picked
end

local globals = pick(_G, "assert error getmetatable ipairs rawequal rawget rawset select type")
globals._VERSION = "Lua 5.0"
globals.print = function() end

function globals.tonumber(value, base)
    return tonumber(("").__compared(value), base)
end

-- Lua would show an object's address, which differs from run to run.
function globals.tostring(value)
    local text = tostring(value)
    local kind = type(value)
    local is_address = (kind == "table" or kind == "function")
        and string.sub(text, 1, #kind + 2) == kind .. ": "
    return is_address and kind or text
end

-- The host needs to know the metatables when it collects garbage. See `heap.rs`.
host.metatables = setmetatable({}, {__mode = "k"})

function globals.setmetatable(t, metatable)
    if type(metatable) == "table" then host.metatables[metatable] = true end
    return (setmetatable(t, metatable))
end

-- A broken limit cannot be caught.
local function checked(ok, ...)
    if not ok then host.caught((...)) end
    return ok, ...
end

-- Lua would call the handler with the instruction count switched off.
local function handled(handler, ok, ...)
    if ok then return ok, ... end
    return false, handler((...))
end

globals.pcall = function(...) return checked(pcall(...)) end
globals.xpcall = function(run, handler) return handled(handler, checked(pcall(run))) end

globals.math = pick(math, "abs ceil deg floor fmod frexp huge ldexp max min mod modf pi rad sqrt")
globals.math.randomseed = function() end
for name, portable in pairs(host.maths) do globals.math[name] = portable end

return globals
