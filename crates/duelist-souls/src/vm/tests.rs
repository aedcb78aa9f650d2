use proptest::prelude::*;

use super::*;

/// A state whose global `own` is the sandbox, beside Lua's real library.
fn beside_real_lua() -> Lua {
    let lua = Lua::new();
    let setup = lua.create_table().unwrap();
    natives::add(&lua, &setup, &Arc::default()).unwrap();
    add_sandbox(&lua, &setup).unwrap();
    lua.globals().set("own", setup.get::<Table>("globals").unwrap()).unwrap();
    lua
}

/// Takes a library, and shows what each of its pattern functions makes of the arguments.
const SHOW: &str = r#"
    local library, subject, pattern, from = ...
    local function show(ok, ...)
        local shown = {ok and "ok" or "error"}
        for at = 1, ok and select('#', ...) or 0 do shown[at + 1] = tostring((select(at, ...))) end
        return table.concat(shown, ",")
    end
    local function all()
        local found = {}
        for first, second in library.gmatch(subject, pattern) do
            found[#found + 1] = first .. "/" .. tostring(second)
        end
        return unpack(found)
    end
    return {
        show(pcall(library.find, subject, pattern, from)),
        show(pcall(library.find, subject, pattern, from, true)),
        show(pcall(library.match, subject, pattern, from)),
        show(pcall(all)),
        show(pcall(library.gsub, subject, pattern, "<%0%%%1>")),
        show(pcall(library.gsub, subject, pattern, {a = 1, b = false}, 2)),
        show(pcall(library.gsub, subject, pattern, function(first) return first .. "!" end)),
    }"#;

fn pattern() -> impl Strategy<Value = String> {
    let pieces = "a b . %a %d %S %% %( [ab] [^a] [a-c%d] []] [a-] * + - ? ^ $ ( ) () (a) (.-) %1 %b() %f[a] % [";
    let piece = prop::sample::select(Vec::from_iter(pieces.split(' ')));
    prop::collection::vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn patterns_match_as_in_real_lua(subject in r"[aabb1 ()\]^-]{0,8}", pattern in pattern(), from in -3..10) {
        let lua = beside_real_lua();
        // Real Lua lets a `(` with no `)` pass for as long as nothing uses that capture.
        let complaint = lua.load("return tostring((select(2, pcall(string.gsub, ...))))");
        let ignore = lua.create_function(|_, ()| Ok(())).unwrap();
        let complaint: String = complaint.call((&*subject, &*pattern, ignore)).unwrap();
        prop_assume!(!complaint.contains("unfinished capture"));

        let show = |library: &str| {
            let library: Table = lua.load(library).eval().unwrap();
            lua.load(SHOW).call::<Vec<String>>((library, &*subject, &*pattern, from)).unwrap()
        };
        prop_assert_eq!(show("own.string"), show("string"));
    }
}

#[test]
fn a_numeral_is_as_long_as_lua_may_read_of_it() {
    let lengths = ["12.5e3 m", "  -0x1F", "face", ""].map(|text| numeral_length(text.as_bytes()));
    assert_eq!(lengths, [7, 7, 0, 0]);
}
