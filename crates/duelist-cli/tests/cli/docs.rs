//! The README and the manual are run as they are written.
//!
//! In a page, a block fenced as `toml FILE` or `brain FILE` is saved under that name, and a whole
//! brain with no name must fight. In a `console` block, each `$ duelist` line is run, and the lines
//! after it must appear in its output in order; `...` stands for the lines left out.

use std::{fs, path::Path};

use crate::shell::Shell;

fn follow(page: &Path) -> usize {
    let (shell, text) = (Shell::new(), fs::read_to_string(page).unwrap());
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let mut followed = 0;
    for (fence, body) in blocks {
        match fence.split_once(' ') {
            Some((_, file)) => shell.write(file, body),
            None if fence == "console" => {
                body.split("$ duelist ").skip(1).for_each(|run| check(&shell, run))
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

#[test]
fn the_pages_work_as_written() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    assert!(follow(&root.join("README.md")) > 0);
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    assert!(pages.map(|page| follow(&page)).sum::<usize>() > 10);
}
