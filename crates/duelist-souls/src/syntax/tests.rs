use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn parse(text: &str) -> Chunk {
    Chunk::parse("a.lua", text).unwrap()
}

fn error(text: &str) -> String {
    let errors = Chunk::parse("a.lua", text).unwrap_err();
    format!("{}: {}", errors[0].place().unwrap(), errors[0].message())
}

fn text(bytes: &[u8]) -> String {
    decode("a.lua", bytes).unwrap().text
}

#[test]
fn each_encoding_is_read() {
    assert_eq!(decode("a.lua", b"\xef\xbb\xbfx"), Ok(Text { text: "x".into(), had_bom: true }));
    assert_eq!(text(b"\xff\xfex\0\r\0\n\0y\0\r\0"), "x\ny\n");
    // The second byte of the last letter is that of a backslash.
    assert_eq!(text(b"x = '\x8d\x55\x8c\x82\x82\xcc\x95\x5c'"), "x = '攻撃の表'");
    assert_eq!(text(b"-- \xb9\xa5\xbb\xf7\xb5\xc4\xbe\xe0\xc0\xeb"), "-- 攻击的距离");
    let mangled = text(b"--[[\x83]] x = '\xff'\ny");
    assert_eq!(mangled.replace(|it: char| !it.is_ascii(), ""), "--[[]] x = ''\ny");
}

#[test]
fn a_binary_file_names_the_tool_that_opens_it() {
    let advice = |bytes: &[u8]| decode("a.lua", bytes).unwrap_err().advice().unwrap().to_owned();
    assert!(advice(b"\x1bLuaP\x01").contains("DSLuaDecompiler"));
    assert!(advice(b"DCX\0").contains("WitchyBND"));
    assert_eq!(text(b"BND4 = 1"), "BND4 = 1");
}

#[test]
fn spans_are_exact_and_keep_parentheses() {
    let chunk = parse("x = -(a + 1) * b.c[2] -- so");
    let mut seen = vec![];
    chunk.each(|node| {
        if let Node::Expr(expr) = node {
            seen.push(chunk.slice(expr.span));
        }
    });
    let all = "-(a + 1) * b.c[2]|-(a + 1)|(a + 1)|a + 1|a|1|b.c[2]|b.c|b|2";
    assert_eq!(seen.join("|"), all);
}

#[test]
fn operators_bind_as_in_lua() {
    let chunk = parse("return -2^2 + 2^3^2 - 7 % 4 * 0x10 - .5e1");
    let StmtKind::Return(values) = &chunk.body().stmts[0].kind else { panic!() };
    assert_eq!(values[0].fold(&|_| None), Some(-4.0 + 512.0 - 48.0 - 5.0));
}

#[test]
fn names_resolve_through_shadows_and_closures() {
    let chunk = parse("local a local a = a function Goal:Run(b) return function() a = b end end");
    let [_, (_, outer), (_, inner)] = chunk.functions().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((outer.name.as_deref(), outer.params.len()), (Some("Goal.Run"), 2));
    assert_eq!(outer.upvalues, [LocalId(1)]);
    assert_eq!(inner.upvalues, [LocalId(1), LocalId(3)]);
    assert!(chunk.local(LocalId(1)).reassigned && !chunk.local(LocalId(0)).reassigned);
}

#[test]
fn long_brackets_nest() {
    let chunk = parse("--[[ a[[ ]] b ]] x = 1");
    assert_eq!(chunk.slice(chunk.nested_brackets[0]), "[[ a[[ ]] b ]]");
}

#[test]
fn an_error_has_its_place() {
    let unclosed =
        "a.lua:2:7: expected `end` to close the `if` on line 1, found the end of the file";
    assert_eq!(error("if a then\n  b = 1\n"), unclosed);
    assert_eq!(error("x = 1\ny = a != b"), "a.lua:2:7: `!` means nothing in Lua");
}

#[test]
fn every_kind_of_nesting_is_limited() {
    for link in ["(", "{", "- ", "not ", "a..", "a+", "a.", "a().", "function() return "] {
        assert!(error(&format!("x = {}", link.repeat(10_000))).contains("limit of 200"), "{link}");
    }
    assert!(error(&"do ".repeat(10_000)).contains("limit of 200"));
    let chains_in_chains = format!("x = {}1{}", "(".repeat(50), "+1+1+1+1)".repeat(50));
    assert!(error(&chains_in_chains).contains("limit of 200"));
    parse(&format!("if a then {} end", "elseif a then ".repeat(10_000)));
}

const PIECES: &str = "a b 1 2. 'x' [[y]] ( ) { } [ ] = == , ; . : .. ... - not + if then else \
    elseif end for in do while repeat until function local return break \n a=1 f() a.b";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn it_accepts_what_lua_accepts(
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split(' '))), 0..7),
        frame in prop::sample::select(&["@", "x = @", "x = {@}", "while a do @ end", "function f(@) end"][..]),
    ) {
        thread_local!(static LUA: mlua::Lua = mlua::Lua::new());
        let text = frame.replace('@', &pieces.join(" "));
        let compiles = LUA.with(|lua| lua.load(&text).into_function().is_ok());
        prop_assert_eq!(Chunk::parse("a.lua", &*text).is_ok(), compiles, "{}", text);
    }

    #[test]
    fn any_bytes_keep_their_lines(bytes in prop::collection::vec(any::<u8>(), 0..24)) {
        let bytes: Vec<u8> = b" ".iter().chain(&bytes).copied().filter(|&it| it != b'\r').collect();
        let breaks = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
        prop_assert_eq!(breaks(text(&bytes).as_bytes()), breaks(&bytes));
        let _ = Chunk::read("a.lua", &bytes);
    }
}
