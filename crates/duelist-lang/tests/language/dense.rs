//! A dense brain takes little enough memory for each byte that one of 8 MiB fits in 1 GiB.

use duelist_core::{Lint, Outlined, Schema, Surroundings};
use duelist_lang::{Script, Settings, parse_schema};

use crate::yard::{Agent, compile};

/// 1 GiB is 128 bytes for each byte of 8 MiB. The rest is for the allocator and the program.
const MAX_BYTES_PER_BYTE: u64 = 100;

/// Makes any brain too large to be linked for speed, as one of 8 MiB is: its calls expand to over
/// 2^19 operations, and its comment makes room for them.
fn ballast() -> String {
    let routines =
        (0..17).map(|at| format!("routine ballast{} {{ ballast{at}; ballast{at} }}\n", at + 1));
    "#".repeat(1 << 19)
        + "\n"
        + &String::from_iter(routines)
        + "routine ballast0 { do shout }\nstate Heavy { frame { ballast17 } }\n"
}

/// `unit` is repeated to fill `bytes`, with a fresh name for each `@`.
fn filled([head, unit, tail]: [&str; 3], bytes: usize) -> String {
    let mut text = head.to_string();
    for nth in 0.. {
        if text.len() >= bytes {
            break;
        }
        text += &unit.replace('@', &format!("_{nth:x}"));
    }
    text + tail
}

fn peak_bytes(job: impl FnOnce()) -> u64 {
    allocation_counter::measure(job).bytes_max
}

#[test]
fn every_shape_of_brain_loads_in_proportion_to_its_size() {
    const BYTES: usize = 1 << 16;
    let sum = format!("x={}x\n", "x+".repeat(150));
    for shape in [
        ["var x=0\nplan{", &sum, "}"],
        ["var x=0\nplan{if x<1", " or x<1", "{}}"],
        ["var x=0\nplan{", "x=1;", "}"],
        ["var x=true\nplan{", "if x{}\n", "}"],
        ["routine R{}\nplan{", "R;", "}"],
        ["routine R{}\nplan{pick{", "1:R,", "}}"],
        ["plan{", "try wait\n", "}"],
        ["", "state @{}\n", ""],
        ["", "act @{}\n", ""],
        ["", "let @=hp\n", ""],
        ["", "param @=1\n", ""],
        ["", "var @=1\n", ""],
        ["", "on any{}\n", ""],
        ["enum E{", "@,", "}"],
    ] {
        let text = format!("world yard\n{}", filled(shape, BYTES));
        let parsing = peak_bytes(|| drop(Script::parse("a.brain", &text).unwrap()));
        // An unknown setting stops the load when all has been checked, with both trees in memory.
        let script = Script::parse("a.brain", &text).unwrap();
        let unknown = Settings::new().set("unknown", "1");
        let checking =
            peak_bytes(|| drop(script.compile(&crate::yard::schema(), &unknown).unwrap_err()));
        let per_byte = parsing.max(checking) / text.len() as u64;
        assert!(per_byte <= MAX_BYTES_PER_BYTE, "{per_byte} bytes for each of `{}`", shape[1]);
    }
}

#[test]
fn a_large_brain_compiles_runs_and_answers_in_proportion_to_its_size() {
    // Each of these has over 500,000 operations, and so is not linked, as one of 8 MiB is not.
    let sum = format!("x={}hp\n", "hp+".repeat(150));
    for shape in [["var x=0%\nplan{", &sum, "}"], ["var x=0\nplan{", "x=1;", "}"]] {
        let text = filled(shape, 1 << 20);
        let peak = peak_bytes(|| {
            let mut agent = Agent::of(compile(&text).unwrap());
            assert_eq!(agent.committed().turn(), "");
        });
        let per_byte = peak / text.len() as u64;
        assert!(per_byte <= MAX_BYTES_PER_BYTE, "{per_byte} bytes for each of `{}`", shape[1]);
    }
}

#[test]
fn a_brain_that_is_too_large_to_link_decides_as_a_small_one() {
    let brain = "var turns = 0
        when turns == 4 -> Busy
        on staggered { replan; do say(turns) }
        frame { turns += 1 }
        state Calm { when turns == 2 -> Busy; plan { queue wait } }
        state Busy { enter { do shout }; when turns == 6 -> Calm; plan { pick { 1: queue slash, 1: queue roar } } }
        ";
    let play = |text: &str| {
        let mut agent = Agent::new(text);
        let turn = |nth| match nth % 4 {
            3 => agent.event("staggered", "").turn(),
            _ => agent.succeeded().turn(),
        };
        Vec::from_iter((0..12).map(turn))
    };
    assert_eq!(play(&format!("{brain}{}", ballast())), play(brain));
}

#[test]
fn findings_on_one_long_line_do_not_each_cost_that_line() {
    let padding = " ".repeat(1 << 20);
    let program =
        compile(&format!("plan {{ {}{padding} }}", "if false { stop }; ".repeat(400))).unwrap();
    let peak = peak_bytes(|| {
        let findings = program.findings(&Surroundings::default());
        assert_eq!(findings.last().unwrap().code, "partly-checked");
        assert!(program.outline().deeds.is_empty());
    });
    assert!(peak < 32 << 20, "{peak}");
}

#[test]
fn long_names_that_would_be_repeated_too_often_are_refused() {
    let long = "n".repeat(200_000);
    for brain in
        [format!("var {long}[1000] = 0"), format!("enum E {{ {long} }}; param all[1000] = {long}")]
    {
        let errors = compile(&brain).unwrap_err();
        assert_eq!(
            errors[0].message(),
            "the names of this brain's values pass the limit of 96 MiB"
        );
    }
    let moves = filled(["world w\ntick_rate 1\nenum M{", "@,", "}"], 2000);
    let errors = parse_schema("w.schema", &format!("{moves}\nmoves M({long}: int)")).unwrap_err();
    assert!(errors[0].message().ends_with("pass the limit of 32 MiB"));
}

#[test]
fn a_copy_of_a_schema_shares_its_lists() {
    let mut schema = Schema::new("w", 1);
    schema.add_enum("E", ["a"; 10_000]);
    assert!(peak_bytes(|| assert_eq!(schema.clone(), schema)) < 100);
}
