//! The README and the manual are run as they are written.
//!
//! In a page, a block fenced as `toml FILE` or `brain FILE` is saved under that name, `diff FILE`
//! changes a line of it, and a whole brain with no name must fight. In a `console` block, each
//! `$ duelist` line is run, and the lines after it must appear in its output in order; `...` stands for
//! the lines left out.
//!
//! In the README and the tutorials, the commands of `sh` blocks and of the prose are run too.

use std::{fs, path::Path};

use crate::{shell::Shell, studio::tab::Studio};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Returns how many blocks there were to follow. `loose` gets the code that has no output with it.
fn follow(shell: &Shell, page: &Path, mut loose: impl FnMut(&str)) -> usize {
    let mut followed = 0;
    for (at, part) in fs::read_to_string(page).unwrap().split("```").enumerate() {
        let Some((fence, body)) = part.split_once('\n').filter(|_| at % 2 == 1) else {
            part.split('`').skip(1).step_by(2).for_each(&mut loose);
            continue;
        };
        match fence.split_once(' ') {
            Some(("diff", file)) => {
                let [old, new] = ['-', '+']
                    .map(|sign| body.lines().find_map(|it| it.strip_prefix(sign)).unwrap());
                assert!(shell.read(file).contains(old), "{file} lacks {old}");
                shell.write(file, &shell.read(file).replace(old, new));
            }
            Some((_, file)) => shell.write(file, body),
            None if fence == "console" => {
                body.split("$ duelist ").skip(1).for_each(|run| check(shell, run))
            }
            None if fence == "sh" => {
                body.lines().for_each(|line| loose(line.split('#').next().unwrap().trim()))
            }
            None if fence == "brain" && body.starts_with("world ") => {
                shell.write("example.brain", body);
                shell.ok("sim example.brain --fights 5");
            }
            None => continue,
        }
        followed += 1;
    }
    followed
}

fn check(shell: &Shell, run: &str) {
    let (line, expected) = run.split_once('\n').unwrap();
    let ran = shell.run(line);
    assert!(ran.status != 2 || expected.starts_with("error"), "duelist {line}\n{}", ran.err);
    let output = ran.out + &ran.err;
    let mut printed = output.lines();
    for wanted in expected.lines().filter(|line| !matches!(line.trim(), "" | "...")) {
        assert!(
            printed.any(|line| line == wanted),
            "duelist {line}\nlacks: {wanted}\nin:\n{output}"
        );
    }
}

/// Follows a page, and runs every command in it. Returns how many had no output to compare.
fn follow_all(shell: &Shell, page: &str) -> usize {
    let mut commands = 0;
    follow(shell, &Path::new(ROOT).join(page), |code| {
        if let Some(line) =
            code.strip_prefix("duelist ").or(code.strip_prefix("cargo run --release -- "))
        {
            run_briefly(shell, line);
        } else if code.starts_with("cargo ") {
            // A test cannot well run cargo, so CI has these.
            let scripts = [".ci/run", ".ci/fresh-install"]
                .map(|it| fs::read_to_string(Path::new(ROOT).join(it)).unwrap());
            assert!(
                scripts.concat().contains(code.split("URL").next().unwrap()),
                "CI lacks {code}"
            );
        } else {
            return;
        }
        commands += 1;
    });
    commands
}

/// A long job is given less to do.
fn run_briefly(shell: &Shell, line: &str) {
    let (command, args) = line.split_once(' ').unwrap_or((line, ""));
    let less = match command {
        "studio" => {
            let studio = Studio::start(shell, args);
            return assert_eq!(studio.get("/", &format!("Host: {}", studio.host)), 200);
        }
        "sim" | "sweep" | "tournament" => "--fights 4",
        "tune" => "--within 10%",
        "exploit" => "--budget 10k --fights 10",
        _ => "",
    };
    let ran = shell.run(&format!("{line} {less}"));
    assert!(ran.status == 0 && !ran.out.is_empty(), "duelist {line}\n{}{}", ran.out, ran.err);
}

#[test]
fn the_readme_works_as_written() {
    // No game's script is here, so one of our own stands in.
    let (shell, script) =
        (Shell::new(), include_str!("../../../duelist-souls/tests/cases/990100_battle.lua"));
    shell.write("213000_battle.lua", script);
    shell.write("scripts/213000_battle.lua", script);
    assert!(follow_all(&shell, "README.md") >= 15);
}

#[test]
fn the_tutorial_works_as_written() {
    assert!(follow_all(&Shell::new(), "docs/tutorial.md") >= 7);
}

#[test]
fn the_tutorial_for_a_game_works_as_written() {
    assert!(follow_all(&Shell::new(), "docs/your-game.md") >= 1);
}

#[test]
fn the_other_pages_work_as_written() {
    let pages =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| {
        let is_tutorial = page.ends_with("tutorial.md") || page.ends_with("your-game.md");
        page.extension().is_some_and(|it| it == "md") && !is_tutorial
    });
    assert!(pages.map(|page| follow(&Shell::new(), &page, |_| ())).sum::<usize>() > 10);
}
