//! A game in a process of its own: `--world-command`.

mod failures;
mod fights;

use std::{fs, thread, time::Duration};

use crate::shell::Shell;

const SCHEMA: &str = "world pit
tick_rate 10
enum Light { dark, dusk }
sense distance: length
sense light: Light
sense near(2): bool
goal bite
goal hang(time: time = 0.5s, side: Light = dusk)
instant screech(loudness: percent)
event hurt: int";

/// It bites on a sixth of its turns, and has a fault that takes four rolls of 1% in a row.
const BAT: &str = "world pit
param nerve = 1
var streak = 0
plan {
    if chance 1% { streak += 1 } else { streak = 0 }
    if streak == 4 { do screech(100%) }
    if distance < 2m and light == dusk and near(0) and not near(1) {
        pick { nerve: queue bite, 5: queue hang }
    }
}";

pub(crate) fn pit() -> Shell {
    let shell = Shell::new();
    shell.write("pit.schema", SCHEMA);
    shell.write("bat.brain", BAT);
    shell.write("pit.py", include_str!("pit.py"));
    shell
}

/// The option that starts the game with this fault.
pub(crate) fn game(fault: &str) -> String {
    format!("--world-command 'python3 pit.py {fault}'")
}

/// Waits for something that another process does.
fn eventually(what: &str, is_so: impl Fn() -> bool) {
    for _ in 0..3000 {
        if is_so() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("never: {what}");
}

/// Checks that each game and its child have ended, and returns how many games there were.
pub(crate) fn games_that_ended(shell: &Shell) -> usize {
    let pids = shell.read("pids");
    for pid in pids.split_whitespace() {
        // An orphan that has died stays in the table until the system reaps it.
        let stat = || fs::read_to_string(format!("/proc/{pid}/stat"));
        eventually("a process ends", || stat().ok().is_none_or(|stat| stat.contains(") Z ")));
    }
    pids.lines().count()
}
