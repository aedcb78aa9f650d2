//! A write that fails leaves old files whole, and says why.

use std::{fs, process::Stdio};

use crate::shell::Shell;

/// Each command that writes a file, up to the file's name.
const WRITERS: [&str; 6] = [
    "run knight --replay",
    "verify knight --rule 'never normal_slash' --fights 1 --witness",
    "odds knight --map --format csv --output",
    "graph knight --output",
    "sweep knight --vary health=1,2 --fights 1 --html",
    "tournament --fights 1 --csv",
];

fn files(shell: &Shell) -> Vec<String> {
    let entries = fs::read_dir(shell.path("")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_read_only_file_is_left_alone() {
    let shell = Shell::new();
    shell.ok("run knight --seed 9 --replay old");
    let (old, mut permissions) =
        (shell.read("old"), fs::metadata(shell.path("old")).unwrap().permissions());
    permissions.set_readonly(true);
    fs::set_permissions(shell.path("old"), permissions).unwrap();
    for writer in WRITERS {
        let ran = shell.run(&format!("{writer} old"));
        assert_eq!((ran.status, ran.err.trim()), (2, "error: cannot write `old`: it is read-only"));
        assert_eq!((&shell.read("old"), files(&shell)), (&old, vec!["old".into()]));
    }
}

#[test]
fn a_job_that_could_not_save_its_result_does_not_begin() {
    for job in [
        "verify knight --rule 'never idle for 9s' --witness no/w",
        "sweep knight --vary health=1,2 --csv no/w",
    ] {
        let ran = Shell::new().run(&format!("{job} --fights 1000000000"));
        assert_eq!(ran.err.trim(), "error: cannot write `no/w`: its folder does not exist");
    }
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let (shell, (reader, writer)) = (Shell::new(), std::io::pipe().unwrap());
    drop(reader);
    let mut command = shell.command("run knight --replay a.replay");
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    shell.ok("replay a.replay");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        os::unix::fs::PermissionsExt,
        process::{Command, Output},
    };

    use super::*;

    /// Runs a command that may write only 512 bytes to a file. Unless `trap` says otherwise, the kernel
    /// kills it in the middle of the write.
    fn cramped(shell: &Shell, trap: &str, line: &str) -> Output {
        let (mut sh, script) =
            (Command::new("sh"), format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" {line}"));
        sh.args(["-c", &script, env!("CARGO_BIN_EXE_duelist")])
            .current_dir(shell.path(""))
            .output()
            .unwrap()
    }

    const SURVIVE: &str = "trap '' XFSZ;";

    #[test]
    fn a_full_disk_is_named() {
        let shell = Shell::new();
        for writer in WRITERS {
            let ran = shell.run(&format!("{writer} /dev/full"));
            assert_eq!(
                (ran.status, ran.err.trim()),
                (2, "error: cannot write `/dev/full`: the disk is full")
            );
        }
        let full = fs::File::create("/dev/full").unwrap();
        let output = shell.command("list").stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stderr.starts_with(b"error: cannot write the output: No space left"));
    }

    #[test]
    fn a_write_that_stops_halfway_leaves_the_old_file_and_no_other() {
        let shell = Shell::new();
        shell.ok("run knight --seed 9 --replay old");
        let old = shell.read("old");
        for writer in WRITERS {
            let output = cramped(&shell, SURVIVE, &format!("{writer} old --force"));
            assert_eq!(output.stderr, b"error: cannot write `old`: file too large\n", "{writer}");
            assert_eq!((&shell.read("old"), files(&shell)), (&old, vec!["old".into()]));
        }
    }

    #[test]
    fn a_kill_during_a_write_leaves_the_old_file() {
        let shell = Shell::new();
        shell.ok("run knight --seed 9 --replay old");
        let old = shell.read("old");
        for writer in WRITERS {
            assert_eq!(
                cramped(&shell, "", &format!("{writer} old --force")).status.code(),
                None,
                "{writer}"
            );
            assert_eq!(shell.read("old"), old);
        }
    }

    #[test]
    fn a_new_fighter_that_could_not_be_written_can_be_tried_again() {
        let shell = Shell::new();
        assert_eq!(cramped(&shell, SURVIVE, "new ogre --from amateur").status.code(), Some(2));
        shell.ok("new ogre --from amateur");
    }

    #[test]
    fn a_replaced_file_keeps_its_permissions_and_a_link_stays_a_link() {
        let shell = Shell::new();
        shell.ok("run knight --replay real");
        fs::set_permissions(shell.path("real"), fs::Permissions::from_mode(0o640)).unwrap();
        std::os::unix::fs::symlink("real", shell.path("link")).unwrap();
        shell.ok("run knight --seed 9 --replay link");
        assert!(shell.path("link").is_symlink() && shell.ok("replay real").contains("seed 9"));
        assert_eq!(fs::metadata(shell.path("real")).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
