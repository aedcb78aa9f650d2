-- What Lua 5.0 does with lists. The real `lua` of that version runs this file without an error.

local function is(expected, found)
    if expected ~= found then error("expected " .. tostring(expected) .. ", got " .. tostring(found)) end
end

local function count(...) return arg.n end

-- The size is the field `n`, or the size that was set, or the count up to the first nil.
is(5, table.getn({n = 5}))
is(2, table.getn({1, 2, 3, n = 2.9}))
is(4, table.getn({n = "4"}))
is(1, table.getn({1, n = -1}))
is(1, table.getn({1, n = "many"}))
is(2, table.getn({1, 2, nil, 4}))
local t = {1, 2, 3}
table.setn(t, 7)
is(7, table.getn(t))
is(nil, t.n)
t = {n = 0}
table.setn(t, 2)
is(2, t.n)

-- `insert` and `remove` set the size, so a later assignment does not move it.
t = {}
table.insert(t, "a")
t[2] = "b"
is(1, table.getn(t))
table.insert(t, "c")
is("a,c", table.concat(t, ","))
table.insert(t, 1, "z")
table.insert(t, 6, "far")
is(6, table.getn(t))
is("far", table.remove(t))
is(nil, table.remove(t))
is("z", table.remove(t, 1))
is(3, table.getn(t))
is(0, count(table.remove({})))
t = {n = 2}
table.insert(t, "third")
is("third", t[3])
is(3, t.n)

is("1-2", table.concat({1, 2, 3, n = 2}, "-"))
is("23", table.concat({1, 2, 3, n = 1}, "", 2, 3))
is(false, (pcall(table.concat, {1, n = 2})))
is(false, (pcall(table.getn, "text")))

t = {3, 1, 2, 0, n = 3}
table.sort(t)
is("1230", table.concat(t, "", 1, 4))
table.sort(t, function(a, b) return a > b end)
is("321", table.concat(t))

local visits = 0
table.foreachi({n = 3}, function() visits = visits + 1 end)
is(3, visits)

is(3, count(unpack({1, n = 3})))
is(1, count(unpack({1, nil, 3})))
is(2, count(unpack({1, 2}, 2)))

-- `arg` has an `n`, so its nils count.
local function forward(...) return table.getn(arg), count(unpack(arg)) end
local size, forwarded = forward(1, nil, nil)
is(3, size)
is(3, forwarded)
