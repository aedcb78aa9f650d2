//! The sandbox.

use duelist::{Batch, Lineup, Seat, brain::Harm};

use crate::lua::{at, kept, load, odds, opening, script, try_loading};

/// What stops both a fight and the odds.
fn refusal(body: &str) -> String {
    let duel = load(body, "", "");
    let fault = duel.run(1).unwrap_err().fault;
    assert_eq!(fault.harm(), Harm::Brain, "{body}");
    assert!(duel.situation(Seat(0)).odds().is_err(), "{body}");
    fault.to_string()
}

#[test]
fn an_endless_loop_is_stopped_even_under_pcall() {
    let swallowed = "while true do pcall(function() while true do end end) end";
    let handled = "while true do xpcall(error, function() while true do end end) end";
    for body in ["while true do end", "repeat ai:GetDist(0) until false", swallowed, handled] {
        assert!(refusal(body).starts_with("this runs past the limit of"), "{body}");
    }
}

#[test]
fn a_memory_hog_is_stopped() {
    assert_eq!(
        refusal("local s = string.rep('x', 1e9)"),
        "this needs more than the limit of 256 MiB"
    );
    assert!(refusal("local s = 'x' while true do s = s .. s end").contains("limit"));
    assert!(refusal("while true do play(3000) end").contains("limit"));
}

#[test]
fn endless_calls_and_goals_are_stopped() {
    assert!(refusal("local function f() f() f() end f()").contains("stack"));
    assert_eq!(refusal("goal:AddSubGoal(1, -1)"), "these goals nest past the limit of 200");
}

#[test]
fn no_limit_can_be_caught() {
    let greedy = Lineup::new(&kept("greedy_battle.lua")).load().unwrap();
    assert!(at(&greedy, "").odds().unwrap_err().to_string().contains("limit of 256 MiB"));

    for (body, limit) in [
        ("string.rep('x', 3e8)", "256 MiB"),
        ("local function f() f() f() end f()", "stack"),
        ("local function f() pcall(f) end f()", "stack"),
        (
            "local t = {} setmetatable(t, {__index = function(t, k) return t[k] + 1 end}) return t.x",
            "stack",
        ),
        ("for _ = 1, 20000 do play(3000) end", "goals"),
        ("for n = 1, 2000 do ai:AddObserveSpecialEffectAttribute(TARGET_SELF, n) end", "observers"),
        ("string.find(string.rep('a', 300), string.rep('a?', 300))", "quantifiers"),
    ] {
        for catcher in ["pcall(run)", "xpcall(run, function() end)", "xpcall(error, run)"] {
            let text = format!(
                "local function run() {body} end pcall(function() {catcher} end) play(3000)"
            );
            assert!(refusal(&text).contains(limit), "{text}");
        }
    }
    assert_eq!(odds("play(pcall(error, 'a slip') and 3001 or 3000)", ""), "3000 1");
}

#[test]
fn work_on_long_strings_counts_as_instructions() {
    for work in [
        "local _ = long .. 'y'",
        "local _ = long < other",
        "string.rep('x', 1e6)",
        "string.upper(long)",
        "string.sub(long, 2)",
        "string.format('%s', long)",
        "string.find(long, 'y', 1, true)",
        "string.find(long, 'x-x-x-y')",
        "string.gsub(long, 'y', 'z')",
        "table.concat({long, other})",
        "table.sort({long, other})",
        "pcall(error, long)",
        "ai:GetStringIndexedNumber(long)",
        "numeral = numeral or string.rep('0', 1e7) local _ = numeral + 1",
    ] {
        // A thousand rounds of a few instructions are far within the limit, but for the strings.
        let body = format!(
            "local long = string.rep('x', 1e6) local other = long .. 'z' for _ = 1, 1000 do {work} end"
        );
        let fault = load(&body, "", "").run(1).unwrap_err().fault;
        assert_eq!(
            fault.to_string(),
            "this runs past the limit of 10 million instructions",
            "{work}"
        );
    }
    // Lua hashes few bytes of these, so it would compare each with a tenth of the others.
    let alike =
        "local t, padding = {}, string.rep('x', 200) for n = 1, 100000 do t[n] = padding .. n end";
    assert!(refusal(alike).contains("10 million instructions"));

    let modest = "local text = '' for n = 1, 2000 do text = text .. 'move' .. n .. ' ' end
        local _, words = string.gsub(text, '(%a+)(%d+)', '%2') play(words == 2000 and 3000 or 3001)";
    assert_eq!(odds(modest, ""), "3000 1");
}

#[test]
fn a_heavy_script_within_the_limit_runs_on_any_number_of_threads() {
    let duel = Lineup::new(&kept("busy_battle.lua")).set("time_limit", "1f").load().unwrap();
    let hash = |threads| duel.sim(&Batch::new(2).threads(threads)).unwrap().hash;
    assert_eq!(hash(1), hash(7));
}

#[test]
fn a_limit_comes_at_the_same_point_whatever_the_state_has_run() {
    // Each round is a line of its own, so the line shows where the limit came.
    let rounds = "\nx = x + 1".repeat(150);
    let body = format!(
        "if ai:GetNumber(0) == 0 then for n = 1, ai:GetRandam_Int(1, 300) do _G['junk' .. n] = n end
         else local x = 0 while true do {rounds} end end play(3000)"
    );
    let line = |duel: &duelist::Duel| {
        let error = at(duel, "number.0=1").odds().unwrap_err();
        error.place().unwrap().line
    };
    let duel = load(&body, "", "");
    let fresh = line(&duel);
    for _ in 0..3 {
        at(&duel, "").odds().unwrap();
        assert_eq!(line(&duel), fresh);
    }
}

#[test]
fn the_memory_limit_is_on_what_a_script_holds_and_not_on_its_garbage() {
    // Each decision makes 60 MB, so the fifth takes the sum past 256 MiB.
    let making = |holder| {
        let body = format!(
            "held = held or {{}} rounds = (rounds or 0) + 1
             for n = 1, 6 do held[{holder}] = string.rep(string.char(64 + n, 64 + rounds), 5e6) end play(3000)"
        );
        load(&body, "", "time_limit=12s").run(1)
    };
    assert!(making("n").is_ok());
    let error = making("rounds * 6 + n").unwrap_err();
    assert_eq!((error.fault.to_string().contains("256 MiB"), error.frame.0), (true, 240));
}

#[test]
fn a_script_cannot_see_the_collector_or_an_address() {
    let body = "local meta = {} local weak = setmetatable({{}}, meta) meta.__mode = 'v'
        for _ = 1, 200000 do local _ = {1, 2, 3} end
        play(weak[1] and meta.__mode == 'v' and tostring(weak) == 'table' and 3000 or 3001)";
    assert_eq!(opening(body, "", "time_limit=1s", 1), [(0, 3000)]);
}

#[test]
fn nothing_outside_can_be_reached() {
    for name in ["os", "io", "debug", "require", "dofile", "loadstring", "getfenv"] {
        for body in
            [format!("local _ = {name}"), format!("pcall(function() return _G['{name}'] end)")]
        {
            assert!(refusal(&body).starts_with(&format!("`{name}` cannot be used")), "{body}");
        }
    }
    let hidden =
        "getmetatable('') or getmetatable(ai) or getmetatable(_G) or string.dump or ('').dump";
    assert_eq!(odds(&format!("play(({hidden}) and 3001 or 3000)"), ""), "3000 1");
}

#[test]
fn a_file_that_cannot_be_run_is_refused_as_it_loads() {
    let refusal = |text: &str| try_loading(text, "").unwrap_err()[0].message().to_owned();
    assert!(refusal(&script("", "while true do end")).contains("limit"));
    assert!(refusal(&format!("x = {}1{}", "(".repeat(10_000), ")".repeat(10_000))).contains("200"));
    assert!(refusal(&script(&"local a ".repeat(201), "")).contains("200 local variables"));
    assert!(refusal("x = 1").contains("no battle script"));
}
