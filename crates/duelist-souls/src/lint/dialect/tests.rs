use super::*;

fn found(source: &str) -> Vec<Finding> {
    findings(&Chunk::read("a.lua", source.as_bytes()).unwrap())
}

#[test]
fn what_lua_5_0_lacks_is_an_error_with_the_older_way() {
    for (source, way) in [
        ("n = #t", "table.getn"),
        ("n = a % b", "math.mod"),
        ("function f(...) return ... end", "unpack(arg)"),
        ("s = [==[a]==]", "[[ ]]"),
        ("--[=[ a\nb ]=]", "[[ ]]"),
        ("--[=[ a ]=] n = 1", "[[ ]]"),
        ("n = 0xFF", "`255`"),
        ("n = math.huge", "1 / 0"),
        ("f = string.gmatch", "string.gfind"),
        ("n = select(1, a)", "arg.n"),
        ("n = s:len()", "string.len(s"),
        ("n = s:match('a')", "string.find"),
        ("repeat local done = f() until done", "before `repeat`"),
        ("\u{feff}n = 1", "without a BOM"),
    ] {
        let [finding] = &found(source)[..] else { panic!("{source}") };
        assert_eq!((finding.code, finding.severity), ("dialect", Severity::Error));
        assert!(finding.help.contains(way), "{}", finding.help);
    }
}

#[test]
fn what_lua_5_0_runs_passes() {
    for source in [
        "s = '#%' .. [[a [[b]] ]] -- 0x10 % #",
        "--[=[ a ]=]\nn = 1e3 ^ math.mod(table.getn(t), 2)",
        "function f(...) return unpack(arg) end",
        "local mod = math.fmod or math.mod",
        "if string.match then f(string.match(a, b)) end",
        "function select() end function string.match() end select(string.match())",
        "function Queue:len() end n = q:len()",
        "local os = {} debug = true f(os.time, debug)",
    ] {
        assert_eq!(found(source).len(), 0, "{source}");
    }
}

#[test]
fn upvalues_that_are_only_passed_inward_count() {
    let using = |count| {
        let names = Vec::from_iter((0..count).map(|at| format!("a{at}")));
        let some = names[..16].join(", ");
        let rest = names[16..].join(", ");
        let inner = format!("g(function() return {some} end, function() return {rest} end)");
        found(&format!("local {some}, {rest}\nfunction f()\n{inner} end"))
    };
    assert!(using(32).is_empty());
    let [finding] = &using(33)[..] else { panic!() };
    assert_eq!((finding.code, finding.place.as_ref().unwrap().line), ("too-many-upvalues", 2));
}

#[test]
fn what_duelist_does_not_run_is_an_error() {
    let codes = found("os.exit() io.open('a') require 'b'").into_iter().map(|it| it.code);
    assert!(codes.eq(["sandbox"; 3]));
}
