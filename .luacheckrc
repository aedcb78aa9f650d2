-- `luacheck crates`, from the repository's root, checks the built-in library of duelist-souls.
std = "lua51"
max_line_length = 100

-- Test scripts have faults on purpose.
exclude_files = { "crates/*/tests/**" }

-- A helper is a global function defined at the top of a file, and its callers are users' scripts.
allow_defined_top = true
ignore = { "131" }

local crate = "crates/duelist-souls/"

globals = { "Goal" }
read_globals = {
    "DrawSlot", "Duelist_ACT_SLOTS", "IsCooling", "RegisterTableGoal", "REGISTER_GOAL_NO_INTERUPT",
    -- The goals that are written in Lua.
    "GOAL_COMMON_AfterAttackAct", "GOAL_COMMON_If", "GOAL_COMMON_NPCStepAttack",
    "GOAL_COMMON_SetNumberRealtime", "GOAL_COMMON_SetTimerRealtime",
    "GOAL_COMMON_WalkAround_Anywhere", "GOAL_COMMON_YousumiAct",
}

for file, prefix in pairs({ ["data/constants.txt"] = "", ["data/goals.txt"] = "GOAL_COMMON_" }) do
    for row in io.lines(crate .. file) do
        local name = row:match("^[%w_]+")
        if name then
            table.insert(read_globals, prefix .. name)
        end
    end
end

-- The library runs in the scripts' sandbox.
files[crate .. "lua"] = {
    read_globals = { table = { fields = { "getn" } } },
    not_globals = {
        "coroutine", "debug", "dofile", "getfenv", "io", "load", "loadfile", "loadstring", "os",
        "package", "require", "setfenv",
    },
}
