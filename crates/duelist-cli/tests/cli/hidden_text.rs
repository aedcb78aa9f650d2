//! Escape and direction-control characters in a user's names and paths are shown as text.
#![cfg(unix)]

use crate::{raised::RAISES, shell::Shell};

/// It would retitle a terminal, clear it with the one-byte form of escape, and turn the text round.
const NAME: &str = "a\u{1b}]0;x\u{7}\u{9b}2J\u{202e}\u{2066}z";
const SHOWN: &str = r"a\u{1b}]0;x\u{7}\u{9b}2J\u{202e}\u{2066}z";

/// All that a command prints to a terminal, colours included.
fn printed(shell: &Shell, line: &str) -> String {
    let output = shell.command(line).env("CLICOLOR_FORCE", "1").output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn no_command_passes_them_on() {
    let shell = Shell::new();
    let in_toml = NAME.replace('\u{1b}', r"\u001b").replace('\u{7}', r"\u0007");
    shell.write(
        &format!("{NAME}.toml"),
        &format!(
            "extends = 'starter'\nbrain = \"{in_toml}.brain\"\nabout = \"{in_toml}\"\ncaveat = \"{in_toml}\"\n\
             [arena]\ntime_limit = '2s'\n[moves.\"{in_toml}\"]\nlength = '9f'\n[moves.jab]\nlength = '9f'"
        ),
    );
    shell.write(
        &format!("{NAME}.brain"),
        &format!("world ring\nplan {{ queue jab; if 1 > 2 {{ queue jab }} }} # {NAME}"),
    );
    shell.write(
        &format!("{NAME}/{NAME}_battle.lua"),
        &RAISES.replace("missing.field = 1", &format!("error('{NAME}')")),
    );
    shell.write(&format!("bad{NAME}.brain"), &format!("world ring\nplan {{ {NAME} }}"));
    shell.write("roster.csv", &format!("name,{NAME}\n{NAME},{NAME}\nBolt,x\n"));
    for line in [
        "run N.toml N.toml --replay N.replay",
        "replay N.replay",
        "why N.replay --move jab",
        "why N.replay --not jab",
        "why N.replay --move jab --fighter nobody",
        "sim N.toml --fights 1 --coverage",
        "sim N/N_battle.lua --fights 1 --set time_limit=2f",
        "odds N/N_battle.lua",
        "survey N --fights 1",
        "odds N.toml",
        "odds N.toml --map --format markdown",
        "odds N.toml --format svg",
        "odds N.toml --output N.txt",
        "diff N.toml N.toml N.toml --fights 1",
        "verify N.toml --rule 'never jab' --fights 1 --witness N.w",
        "verify N.toml --rule 'never N'",
        "sweep N.toml --vary name=N,b health=1,2 --fights 1",
        "tune N.toml --maximise length --vary health=1,2 --within 30%",
        "exploit N.toml --budget 1k --fights 1 --out N2.brain",
        "tournament roster.csv --fights 1 --bracket --play --replays N.cup",
        "graph N.toml --format dot",
        "list N.toml",
        "new newN",
        "check N.toml N badN.brain",
        "sim badN.brain",
        "sim noN.toml",
        "sim knight --set N=1",
        "sim knight --fights N",
        "N",
    ] {
        let line = line.replace('N', NAME);
        for (line, is_json) in [(line.clone(), false), (format!("{line} --json"), true)] {
            let text = printed(&shell, &line);
            let colourless = text.split("\u{1b}[").collect::<String>();
            let hidden =
                colourless.chars().find(|it| "\u{1b}\u{7}\u{9b}\u{202e}\u{2066}".contains(*it));
            assert_eq!(hidden, None, "{line:?}\n{text:?}");
            let is_escaped_again = line.contains("markdown") || line.contains("dot");
            assert!(is_json || is_escaped_again || text.contains(SHOWN), "{line:?}\n{text:?}");
        }
    }
}

#[test]
fn json_keeps_a_name_whole() {
    let json = Shell::new().json(&format!("run knight --set name={NAME} --set time_limit=1f"));
    assert_eq!(json["fighters"][0], NAME);
}
