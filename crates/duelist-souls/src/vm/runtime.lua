-- The Lua side of the host: a script's globals, its goals, and the way in.
--
-- Takes what `Machine::new` gathers, and returns the one function that Rust calls.

local setup = ...
local base, number = setup.globals, setup.methods

-- Stands for the turn in progress. Its first argument is the number of a method.
local host

local function method(name)
    local n = number[name]
    return function(...) return host(n, ...) end
end

-- `ai`, a goal and a lazy number are all light userdata, which share this metatable.
local handles = setup.handles
handles.__index, handles.__metatable = {}, false
for name in pairs(number) do
    if string.sub(name, 1, 1) ~= "." then handles.__index[name] = method(name) end
end

local roll_int, roll_float = method("GetRandam_Int"), method("GetRandam_Float")
base.DrawSlot, base.IsCooling = method(".draw"), method(".cooling")
base.math.random = function(low, high)
    if low == nil then return roll_float(setup.ai, 0, 1) end
    return roll_int(setup.ai, high and low or 1, high or low)
end
-- A hook may return a function, which is run once the library is in place.
local finishers = {}
for _, install in ipairs(setup.hooks) do
    finishers[#finishers + 1] = install(base, handles, method)
end
for name, value in pairs(setup.constants) do base[name] = value end

-- A fresh start costs only the emptying of `env`, as nothing that a script can reach and change
-- is kept anywhere else. Tables wait on a shelf, and are copied on their first use.
local env = setmetatable({}, {__index = base, __metatable = false})
setup.environment = env
local shelf = {}
local goals, built_in_goals, loaded

local function copy(value)
    if type(value) ~= "table" then return value end
    local own = {}
    for key, field in pairs(value) do own[key] = copy(field) end
    return own
end

-- One of the user's common files runs when a name of its own is first needed. It replaces nothing.
local function load_common(file)
    if file == nil or loaded[file] then return end
    local loading, goal = true, rawget(env, "Goal")
    loaded[file] = true
    setfenv(setup.common(file), setmetatable({}, {
        __index = env,
        __metatable = false,
        __newindex = function(_, name, value)
            local is_taken = rawget(env, name) or rawget(base, name) or shelf[name]
            if not (loading and is_taken) then env[name] = value end
        end,
    }))()
    loading, env.Goal = false, goal
end

local function missing(_, name)
    if name == "_G" then return env end
    if setup.forbidden[name] then
        setup.refuse("`" .. name .. "` cannot be used: a script runs with no access to files, "
            .. "processes, the debugger or other code")
    end
    if shelf[name] then env[name] = copy(shelf[name]) else load_common(setup.definers[name]) end
    return rawget(env, name)
end

local function entry(id)
    if id == nil then error(setup.no_id) end
    goals[id] = goals[id] or {order = #goals.ids + 1}
    goals.ids[goals[id].order] = id
    return goals[id]
end

local function flag(field)
    return function(id, value) entry(id)[field] = value ~= false and value ~= 0 end
end

function base.REGISTER_GOAL(id, name) entry(id).name = name end
function base.REGISTER_GOAL_UPDATE_TIME(id, seconds) entry(id).period = seconds end
function base.RegisterTableGoal(id, name)
    local goal = entry(id)
    goal.name, goal.callbacks = name, {}
    env.Goal = goal.callbacks
end
base.REGISTER_GOAL_NO_UPDATE = flag("no_update")
base.REGISTER_GOAL_NO_INTERUPT = flag("no_interrupt")
for _, name in ipairs {"REGISTER_GOAL_NO_SUB_GOAL", "REGISTER_DBG_GOAL_PARAM",
    "ENABLE_COMBO_ATK_CANCEL"} do
    base[name] = function() end
end

local function reset()
    for name in pairs(env) do env[name] = nil end
    goals, loaded = {ids = {}}, {}
    setup.sizes[env] = nil
end

reset()
for _, file in ipairs(setup.library) do setfenv(file, env)() end
env.Goal, built_in_goals = nil, goals
for name, value in pairs(env) do base[name] = value end
for _, finish in ipairs(finishers) do finish() end
for name, value in pairs(base) do
    if type(value) == "table" then shelf[name], base[name] = value, nil end
end
setmetatable(base, {__index = missing})
setfenv(setup.script, env)
reset()

local function find(id)
    if not (goals[id] or built_in_goals[id]) then load_common(setup.registrars[id]) end
    return built_in_goals[id] or goals[id]
end

-- The older style names its callbacks after the goal, spells one of them in its own way, and has
-- no `Initialize`.
local function callback(goal, name)
    if goal.callbacks then return goal.callbacks[name] end
    if name == "Initialize" then return nil end
    return goal.name and env[goal.name .. "_" .. (name == "Interrupt" and "Interupt" or name)]
end

-- The game itself registers the goals of a few scripts.
local function register_by_name(id)
    local names = {}
    for name in pairs(env) do
        names[#names + 1] = string.match(tostring(name), "^(.*Battle)_Activate$")
    end
    table.sort(names)
    base.REGISTER_GOAL(id, names[1])
end

local requests = {}

-- Forgets the fight that is over. It is a request of its own, so the next is not charged for it.
requests.reset = reset

-- Runs the script, and gives its battle goal: the one with the file's number, or else the
-- first that can be activated.
function requests.begin(file_number)
    setup.script()
    if #goals.ids == 0 then register_by_name(file_number or 0) end
    local function is_battle(id) return goals[id] and callback(goals[id], "Activate") end
    if is_battle(file_number) then return file_number end
    for _, id in ipairs(goals.ids) do
        if is_battle(id) then return id end
    end
end

-- Whether the goal exists, is updated, and hears interrupts; and the time between its updates.
function requests.describe(id)
    local goal = find(id)
    if not goal then return false end
    local updates = not goal.no_update and callback(goal, "Update") ~= nil
    return true, updates, not goal.no_interrupt, tonumber(goal.period)
end

-- The function that the game would call.
function requests.callback(id, name)
    return callback(find(id), name)
end

function requests.call(id, name, handle, extra)
    local goal = find(id)
    local run = goal and callback(goal, name)
    if run == nil then return nil end
    if goal.callbacks then return run(goal.callbacks, setup.ai, handle, extra) end
    return run(setup.ai, handle)
end

-- All that the script can reach, apart from its locals. Those of a common file are not known.
function requests.memory()
    if next(loaded) then return false end
    return env, goals
end

local raise = method(".raise")
return function(turn, request, a, b, c, d)
    host = turn
    return xpcall(function() return requests[request](a, b, c, d) end, raise)
end
