-- The `string` library, with its work on long strings counted as instructions.

local host, globals, check = ...
local byte, sub = string.byte, string.sub

-- The work on a string of at most this many bytes is not worth counting.
local SHORT = 31

local function is_long(value)
    return type(value) == "string" and #value > SHORT
end

-- Counts a value that has just been made, and gives it back.
local function made(value)
    if is_long(value) then host.made(value) end
    return value
end

-- Counts a value that is about to be compared, and gives it back.
local function compared(value)
    if is_long(value) then host.charge_bytes(#value) end
    return value
end

-- Counts a list of values that is passed on, and gives it back.
local function passed(...)
    local count = select("#", ...)
    if count > 8 then host.charge(count) end
    return ...
end

local library = {char = string.char, len = string.len}

-- These go through their arguments byte by byte.
for _, name in ipairs {"format", "lower", "reverse", "upper"} do
    local run = string[name]
    library[name] = function(...)
        local arguments, bytes = {...}, 0
        for at = 1, select("#", ...) do
            if type(arguments[at]) == "string" then bytes = bytes + #arguments[at] end
        end
        check.text(arguments[1], 1, name)
        host.charge(bytes)
        return made(run(...))
    end
end

function library.byte(text, first, last)
    return passed(string.byte(text, first, last))
end

function library.sub(text, first, last)
    return made(string.sub(text, first, last))
end

function library.rep(text, times)
    return host.repeated(check.text(text, 1, "rep"), check.whole(times, 2, "rep"))
end

local function search(name, subject, pattern, from, how)
    subject = check.text(subject, 1, name)
    from = check.whole(from, 3, name, 1)
    if from < 0 then from = #subject + from + 1 end
    from = math.max(1, math.min(from, #subject + 1))
    return host.search(subject, check.text(pattern, 2, name), from, how)
end

-- The captures of a match, or the whole match if its pattern has none.
local function captures(subject, first, last, ...)
    if first == nil then return nil end
    if select("#", ...) > 0 then return ... end
    return made(sub(subject, first, last))
end

function library.find(subject, pattern, from, is_plain)
    -- Lua takes a pattern for mere text unless it has a special character, which `)` is not.
    is_plain = is_plain or not search("find", check.text(pattern, 2, "find"),
        "[%^$*+?.([%%-]", 1, "free")
    return search("find", subject, pattern, from, is_plain and "plain" or "anchor")
end

function library.match(subject, pattern, from)
    subject = check.text(subject, 1, "match")
    return captures(subject, search("match", subject, pattern, from, "anchor"))
end

function library.gfind(subject, pattern)
    subject = check.text(subject, 1, "gfind")
    pattern = check.text(pattern, 2, "gfind")
    local from = 1
    local function advance(first, last, ...)
        if first == nil then return end
        -- An empty match must not be found again.
        from = math.max(first, last) + 1
        return captures(subject, first, last, ...)
    end
    return function() return advance(host.search(subject, pattern, from, "free")) end
end
library.gmatch = library.gfind

-- A replacement string of `gsub`, with each `%1` and its like filled in.
local function filled_in(template, whole, found)
    local pieces, from = {}, 1
    while true do
        local at = host.search(template, "%", from, "plain")
        pieces[#pieces + 1] = made(sub(template, from, at and at - 1))
        if at == nil then return host.joined(pieces) end
        local letter = at < #template and sub(template, at + 1, at + 1) or "\0"
        local nth = tonumber(letter)
        local piece = nth == nil and letter or nth == 0 and whole or found[nth]
        pieces[#pieces + 1] = piece or error("invalid capture index", 0)
        from = at + 2
    end
end

-- What `gsub` puts in the place of one match.
local function replacement(by, whole, ...)
    if type(by) == "string" then return filled_in(by, whole, {...}) end
    local value
    if type(by) == "table" then value = by[(...)] else value = by(...) end
    if not value then return whole end
    return check.text_or_nil(value)
        or error("invalid replacement value (a " .. type(value) .. ")", 0)
end

function library.gsub(subject, pattern, by, most)
    subject = check.text(subject, 1, "gsub")
    pattern = check.text(pattern, 2, "gsub")
    if type(by) ~= "function" and type(by) ~= "table" then by = check.text(by, 3, "gsub") end
    most = check.whole(most, 4, "gsub", #subject + 1)
    if byte(pattern) == byte("^") then most = math.min(most, 1) end

    local pieces, count, copied, from = {}, 0, 0, 1
    local function replace(first, last, ...)
        if first == nil then return false end
        local whole = made(sub(subject, first, last))
        pieces[#pieces + 1] = made(sub(subject, copied + 1, first - 1))
        pieces[#pieces + 1] = replacement(by, whole, captures(subject, first, last, ...))
        copied = last
        from = math.max(first, last) + 1
        return true
    end
    while count < most and replace(host.search(subject, pattern, from, "anchor")) do
        count = count + 1
    end
    pieces[#pieces + 1] = made(sub(subject, copied + 1))
    return host.joined(pieces), count
end

-- A rewritten script reaches the counters as fields of a string, as in `("").__made(a .. b)`. It
-- could replace a global, but not these.
local counters = {__made = made, __compared = compared, __passed = passed}
globals.string = setmetatable(library, {__index = counters})
getmetatable("").__index = library
getmetatable("").__metatable = false
