//! The sandbox.

use duelist::{Seat, internal::Harm};

use crate::lua::{load, script, try_loading};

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
    assert!(refusal("string.find(string.rep('a', 9000), 'a-a-a-a-b')").contains("pattern"));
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
    assert_eq!(crate::lua::odds(&format!("play(({hidden}) and 3001 or 3000)"), ""), "3000 1");
}

#[test]
fn a_file_that_cannot_be_run_is_refused_as_it_loads() {
    let refusal = |text: &str| try_loading(text, "").unwrap_err()[0].message().to_owned();
    assert!(refusal(&script("", "while true do end")).contains("limit"));
    assert!(refusal(&format!("x = {}1{}", "(".repeat(10_000), ")".repeat(10_000))).contains("200"));
    assert!(refusal(&script(&"local a ".repeat(201), "")).contains("200 local variables"));
    assert!(refusal("x = 1").contains("no battle script"));
}
