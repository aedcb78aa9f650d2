-- The `table` library and `unpack` of Lua 5.0.
--
-- There a list's size is its field `n`, or else what `setn`, `insert` or `remove` last made it, or
-- else the count of the elements before the first nil. Lua 5.1 knows neither of the first two.

local host, globals, check = ...
local compared = ("").__compared

-- The sizes of the lists that have no `n`.
local sizes = setmetatable({}, {__mode = "k"})
host.sizes = sizes

local function size_in_field(list)
    local size = check.whole_or_nil(rawget(list, "n"))
    if size and size >= 0 then return size end
end

local function size_of(list, name)
    local size = size_in_field(check.type("table", list, 1, name)) or sizes[list]
    if size then return size end
    size = 0
    for at in ipairs(list) do size = at end
    return size
end

local function resize(list, size)
    if size_in_field(list) then
        rawset(list, "n", size)
    else
        sizes[list] = size >= 0 and size or nil
    end
end

-- The first `size` elements, read without any metamethod.
local function copy_of(list, size)
    local copy = {}
    for at = 1, size do copy[at] = rawget(list, at) end
    return copy
end

local library = {}

function library.getn(list)
    return size_of(list, "getn")
end

function library.setn(list, size)
    resize(check.type("table", list, 1, "setn"), check.whole(size, 2, "setn"))
end

function library.insert(list, ...)
    local size = size_of(list, "insert") + 1
    local position, value = ...
    if select("#", ...) == 1 then
        value = position
        position = size
    else
        position = check.whole(position, 2, "insert")
        size = math.max(size, position)
    end
    resize(list, size)
    for at = size - 1, position, -1 do rawset(list, at + 1, rawget(list, at)) end
    rawset(list, position, value)
end

function library.remove(list, position)
    local size = size_of(list, "remove")
    position = check.whole(position, 2, "remove", size)
    if size == 0 then return end
    resize(list, size - 1)
    local removed = rawget(list, position)
    for at = position, size - 1 do rawset(list, at, rawget(list, at + 1)) end
    rawset(list, size, nil)
    return removed
end

function library.concat(list, separator, first, last)
    check.type("table", list, 1, "concat")
    separator = separator == nil and "" or check.text(separator, 2, "concat")
    first = check.whole(first, 3, "concat", 1)
    last = check.whole(last, 4, "concat", 0)
    if last == 0 then last = size_of(list, "concat") end
    local pieces = {}
    for at = first, last do
        if at > first then pieces[#pieces + 1] = separator end
        pieces[#pieces + 1] = check.text_or_nil(rawget(list, at))
            or error("bad argument #1 to 'concat' (table contains non-strings)", 0)
    end
    return host.joined(pieces)
end

-- The script's own `__lt` knows lazy numbers, where there are any.
local function is_less(a, b)
    local lazily = rawget(globals, "__lt")
    if lazily and (type(a) == "userdata" or type(b) == "userdata") then return lazily(a, b) end
    return a < b
end

-- Lua 5.1 sorts by the same steps as 5.0, but takes the size in its own way. So it is given a list
-- of positions, which has no holes.
function library.sort(list, before)
    local size = size_of(list, "sort")
    if before ~= nil then check.type("function", before, 2, "sort") end
    local values, order = copy_of(list, size), {}
    for at = 1, size do order[at] = at end
    table.sort(order, function(a, b)
        if before then return before(values[a], values[b]) end
        return is_less(compared(values[a]), values[b])
    end)
    for at = 1, size do rawset(list, at, values[order[at]]) end
end

function library.foreachi(list, visit)
    local size = size_of(list, "foreachi")
    check.type("function", visit, 2, "foreachi")
    for at = 1, size do
        local result = visit(at, rawget(list, at))
        if result ~= nil then return result end
    end
end

function library.foreach(t, visit)
    for key, value in globals.pairs(check.type("table", t, 1, "foreach")) do
        local result = visit(key, value)
        if result ~= nil then return result end
    end
end

-- Only Lua 5.1 has this one.
function library.maxn(t)
    local greatest = 0
    for key in next, check.type("table", t, 1, "maxn") do
        if type(key) == "number" then greatest = math.max(greatest, key) end
    end
    return greatest
end

function globals.unpack(list)
    local size = size_of(list, "unpack")
    host.charge(size)
    return unpack(list, 1, size)
end

globals.table = library
