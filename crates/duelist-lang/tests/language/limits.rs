//! Deep and large brains are compiled or refused, and never overflow a small stack.

use duelist_core::{Lint, Outlined, Surroundings};
use duelist_lang::{MAX_NESTING, MAX_SOURCE_BYTES, Script};

use crate::yard::{Agent, compile, first_turn};

const LIMIT: usize = MAX_NESTING as usize;
const TOO_DEEP: &str = "this is nested deeper than the limit of 200 levels";

/// The orders of the first turn, or the one error, on the stack that Windows gives a main thread.
fn on_small_stack(body: String) -> Result<String, String> {
    let run = move || match compile(&body) {
        Ok(program) => Ok(Agent::of(program).turn()),
        Err(errors) => {
            assert_eq!(errors.len(), 1, "{errors}");
            assert!(errors.to_string().starts_with("error"));
            Err(errors[0].message().into())
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap()
}

fn wrapped(before: &str, core: &str, after: &str, times: usize) -> String {
    format!("{}{core}{}", before.repeat(times), after.repeat(times))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

#[track_caller]
fn assert_limit(brain: impl Fn(usize) -> String) {
    assert_eq!(on_small_stack(brain(LIMIT)), Ok("shout".into()), "{}", brain(3));
    for depth in [LIMIT + 1, 20_000] {
        assert_eq!(on_small_stack(brain(depth)), Err(TOO_DEEP.into()), "{}", brain(3));
    }
}

#[test]
fn blocks_nest_to_the_limit() {
    for (open, close) in
        [("if stamina == 0 {", "}"), ("if false {} else {", "}"), ("pick { 1: ", "}")]
    {
        assert_limit(|depth| {
            format!("frame {{ {} }}", wrapped(open, "do shout", close, depth - 1))
        });
    }
}

#[test]
fn expressions_nest_to_the_limit() {
    for (before, core, after) in [
        ("(", "stamina", ")"),
        ("-", "stamina", ""),
        ("", "stamina", " + 1"),
        ("", "stamina", " * 2"),
        ("abs(", "stamina", ")"),
        ("max(1, ", "stamina", ")"),
        ("same(", "stamina", ")"),
        ("cells[", "stamina", "]"),
        ("random(0..", "stamina", ")"),
        ("if stamina > 0 then 1 else ", "stamina", ""),
        ("not ", "rival.attacking", ""),
        ("(rival.attacking or ", "true", ")"),
        ("(true == ", "rival.attacking", ")"),
    ] {
        assert_limit(|depth| {
            let deep = wrapped(before, core, after, depth);
            format!(
                "let same(n: int) = n; var cells[2] = 0; let x = {deep}; frame {{ let y = x; do shout }}"
            )
        });
    }
}

#[test]
fn the_deepest_brains_are_checked_on_a_small_stack() {
    let nested =
        wrapped("if stamina < n { n -= 1; pick { n: {", "become B", "} } }", LIMIT / 3 - 2);
    let calls = lines(LIMIT - 4, |at| format!("routine r{at} {{ r{} }}", at + 1));
    let ring = lines(300, |at| format!("state S{at} {{ when hp < 9% -> S{} }}", (at + 1) % 300));
    let steps = lines(1500, |at| format!("if cost(slash) == {at} {{ n = max(n, stamina) * 2 }}"));
    for body in [
        format!("var n = 1; state A {{ plan {{ {nested} }} }}; state B {{ enter {{ n = 0 }} }}"),
        format!("{calls}routine r{} {{ queue slash }}; plan {{ r0 }}", LIMIT - 4),
        ring,
        format!("var n = 1; plan {{ {steps}pick {{ n: queue slash }} }}"),
    ] {
        let program = compile(&format!("{body}\non staggered if false {{ }}")).unwrap();
        let check = move || (program.findings(&Surroundings::default()), program.outline());
        let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(check);
        let (findings, outline) = thread.unwrap().join().unwrap();
        assert_eq!(findings.last().unwrap().message, "this handler can never run");
        assert!(!outline.parts.is_empty());
    }
}

#[test]
fn chains_inside_chains_count_together() {
    let chain = format!("){}{}", " * 1".repeat(50), " + 1".repeat(50));
    let brain = format!("let x = {}", wrapped("(", "stamina", &chain, 99));
    let error = Script::parse("a.brain", &format!("world yard\n{brain}")).unwrap_err();
    assert_eq!(error[0].message(), TOO_DEEP);
}

/// A chain of declarations, each using the next, written from the top down and from the bottom up.
fn both_ways(length: usize, link: impl Fn(usize) -> String, ends: String) -> [String; 2] {
    [lines(length, &link), lines(length, |at| link(length - 1 - at))].map(|links| links + &ends)
}

#[test]
fn calls_nest_to_the_limit_and_long_chains_are_refused() {
    for (length, expected) in [(LIMIT - 2, Ok("say(0)".into())), (5000, Err(TOO_DEEP.into()))] {
        let routines = both_ways(
            length,
            |at| format!("routine r{at} {{ r{} }}", at + 1),
            format!("routine r{length} {{ do say(0) }}; frame {{ r0 }}"),
        );
        let lets = both_ways(
            length,
            |at| format!("let v{at} = v{}", at + 1),
            format!("let v{length} = stamina; frame {{ do say(v0) }}"),
        );
        for brain in routines.into_iter().chain(lets) {
            assert_eq!(on_small_stack(brain), expected);
        }
    }
}

#[test]
fn chains_with_the_heaviest_links_are_refused_in_time_to_save_the_stack() {
    let links: [fn(usize) -> String; 4] = [
        |at| format!("routine r{at} {{ pick {{ 1: r{} }} }}", at + 1),
        |at| format!("let v{at} = v{} + 1", at + 1),
        |at| format!("let v{at} = if stamina > v{} then 1 else 2", at + 1),
        |at| format!("var v{at}[2] = v{}", at + 1),
    ];
    for link in links {
        let ends = "routine r2000 {}; let v2000 = stamina";
        assert_eq!(on_small_stack(lines(2000, link) + ends), Err(TOO_DEEP.into()));
    }
}

#[test]
fn exponential_expansion_is_refused() {
    let routines = lines(60, |at| format!("routine r{} {{ r{at}; r{at} }}", at + 1));
    let lets = lines(60, |at| format!("let v{} = v{at} + v{at}", at + 1));
    for brain in [
        routines + "routine r0 { do shout }; frame { r60 }",
        lets + "let v0 = stamina; frame { do say(v60) }",
    ] {
        let error = on_small_stack(brain).unwrap_err();
        assert_eq!(error, "this brain grows past the limit of a million operations");
    }
}

#[test]
fn calls_that_end_their_blocks_share_code_and_do_not_multiply() {
    let link = |at| format!("routine r{} {{ if chance 50% {{ r{at} }} else {{ r{at} }} }}", at + 1);
    assert_eq!(first_turn(&(lines(60, link) + "routine r0 { do shout }; frame { r60 }")), "shout");
}

#[test]
fn a_million_values_is_the_most() {
    let arrays = |count| lines(count, |at| format!("var a{at}[1000] = 0"));
    assert!(compile(&arrays(1000)).is_ok());
    let error = on_small_stack(arrays(1010)).unwrap_err();
    assert_eq!(error, "this brain declares more than the limit of a million values");
}

#[test]
fn a_source_over_8_mib_is_refused() {
    let mut text = String::from("world yard #");
    text += &"x".repeat(MAX_SOURCE_BYTES - text.len());
    assert!(Script::parse("big.brain", &text).is_ok());
    let errors = Script::parse("big.brain", &(text + "x")).unwrap_err();
    assert_eq!(
        errors[0].message(),
        "`big.brain` is larger than the limit of 8 MiB for a source file"
    );
}

#[test]
fn flat_lists_are_not_nesting() {
    let branches = lines(3000, |at| format!("else if stamina == {at} {{ do say({at}) }}"));
    let any = " or stamina > 0".repeat(3000);
    assert_eq!(
        on_small_stack(format!("frame {{ if false{any} {{}} {branches} }}")),
        Ok("say(0)".into())
    );
}
