//! A game that fails gets an error with its last words, and leaves no process.

use std::process::{Child, Command, Stdio};

use super::{eventually, game, games_that_ended, pit};
use crate::shell::Shell;

/// The error of a command that must fail and leave no process.
fn failure(options: &str) -> String {
    let shell = pit();
    let ran = shell.run(&format!("sim bat.brain --fights 40 --threads 2 {options}"));
    assert_eq!(ran.status, 2, "{options}\n{}", ran.err);
    assert!((1..=2).contains(&games_that_ended(&shell)));
    ran.err
}

#[test]
fn a_game_that_goes_wrong_in_a_fight_shows_its_last_words() {
    let causes = [
        ("crash", "RuntimeError: out of cheese"),
        ("exit", "the game exited with status 0"),
        ("signal", "the game was ended by signal: 9"),
        ("flood", "over 4 MiB with no whole message"),
        ("json", "a line that is not JSON: key must be a string"),
        ("sense", "did you mean `distance`?"),
        ("type", "sent \"far\" for `distance`, which takes a number of metres"),
        ("size", "holds at most 2147483.647"),
        ("member", "did you mean `dusk`?"),
        ("list", "takes a list of 2"),
        ("event", "did you mean `hurt`?"),
        ("payload", "sent null for `hurt`, which takes a whole number"),
        ("field", "unknown field `suceeded`"),
        ("both", "both `succeeded` and `failed`"),
        ("unstarted", "`succeeded`, but not that it `started`"),
        ("agent", "named agent 1, but the fight has only 1"),
        ("back", "went back from frame 2 to 0"),
        ("twice", "two turns on frame 2"),
    ];
    for (fault, cause) in causes {
        let error = failure(&game(fault));
        assert!(error.contains(cause) && error.contains("with seed"), "{fault}: {error}");
        assert!(error.contains("last \\u{1b}[31mwords") && !error.contains('\x1b'), "{error}");
    }
}

#[test]
fn a_game_that_begins_wrongly_is_refused() {
    let causes = [
        ("version", "speaks version 2 of the protocol, and this release speaks 1"),
        ("world", "the game's world is `attic`, but the brain is for `pit`"),
        ("rate", "runs 60 frames a second"),
        ("missing", "left the sense `light` out"),
        ("empty", "no agent had a turn"),
    ];
    for (fault, cause) in causes {
        let error = failure(&game(fault));
        assert!(error.contains(cause) && error.contains("(a banner)"), "{fault}: {error}");
    }
}

#[test]
fn a_game_that_hangs_or_never_ends_is_stopped() {
    // The second sends turns and never reads, until the pipe to it is full.
    for fault in ["hang", "deaf"] {
        let error = failure(&format!("{} --world-timeout 2", game(fault)));
        assert!(error.contains("sent no message for 2s") && error.contains("mwords"), "{error}");
    }
    let error = failure(&format!("{} --world-turns 50", game("endless")));
    assert!(error.contains("has not ended its fight after 50 turns"), "{error}");
}

#[test]
fn a_wrapper_goes_with_its_game() {
    let error = failure("--world-command 'sh -c \"python3 pit.py sense; echo after\"'");
    assert!(error.contains("`distanse`"), "{error}");
}

#[test]
fn a_command_that_cannot_start_is_named() {
    let causes = [
        ("no-such-game", "cannot start the game `no-such-game`"),
        ("", "the game's command is empty"),
        ("python3 \"pit.py", "an open quote"),
        ("python3 lost.py", "lost.py"),
    ];
    for (command, cause) in causes {
        let ran = pit().run(&format!("run bat.brain --world-command '{command}'"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

fn hanging(shell: &Shell, command: &str) -> Child {
    let line = format!("{command} bat.brain {} --world-timeout 600", game("hang"));
    let child = shell.command(&line).stdout(Stdio::null()).spawn().unwrap();
    eventually("the game hangs", || shell.path("hanging").exists());
    child
}

#[test]
fn no_game_outlives_a_second_ctrl_c() {
    let shell = pit();
    let mut duelist = hanging(&shell, "sim");
    // Two signals that come together count as one.
    let status = loop {
        let interrupt = format!("kill -INT {}; sleep 0.05", duelist.id());
        Command::new("sh").args(["-c", &interrupt]).status().unwrap();
        if let Some(status) = duelist.try_wait().unwrap() {
            break status;
        }
    };
    assert_eq!(status.code(), Some(130));
    assert!(games_that_ended(&shell) >= 1);
}

#[test]
fn no_game_outlives_a_kill() {
    let shell = pit();
    let mut duelist = hanging(&shell, "run");
    duelist.kill().unwrap();
    duelist.wait().unwrap();
    assert_eq!(games_that_ended(&shell), 1);
}

#[test]
fn a_first_ctrl_c_reports_the_fights_so_far() {
    let shell = pit();
    let (status, report) =
        shell.interrupted(&format!("sim bat.brain --fights 1M {}", game("none")));
    assert_eq!((status, report["stopped"].as_str()), (130, Some("interrupted")));
    assert!(games_that_ended(&shell) >= 1);
}

#[test]
fn a_percentage_sent_as_100_is_refused_unless_its_range_goes_that_far() {
    let shell = Shell::new();
    shell.write("imp.brain", "world hell\nplan { if hp > 50% { queue grin } }");
    shell.write(
        "hell.sh",
        r#"echo '{"type": "hello", "protocol": 1, "world": "hell"}'
        read start
        echo '{"type": "turn", "frame": 0, "senses": {"hp": 100}}'
        read orders
        echo '{"type": "end", "frame": 1, "winner": null}'
        read start"#,
    );
    let run = "run imp.brain --world-command 'sh hell.sh'";
    shell.write("hell.schema", "world hell\ntick_rate 10\nsense hp: percent\ngoal grin");
    assert!(shell.run(run).err.contains("sent 100 for `hp`, which takes a share of 1"));
    shell.write(
        "hell.schema",
        "world hell\ntick_rate 10\nsense hp: percent in 0%..10000%\ngoal grin",
    );
    assert!(shell.ok(run).contains("grin"));
}
