//! The example does what the manual says of it.

use std::process::Command;

fn run(args: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_harpy")).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn rolling_back_on_every_frame_keeps_the_hash() {
    let printed = run(&[]);
    let hashes =
        Vec::from_iter(printed.lines().skip(1).filter_map(|line| line.split(' ').next_back()));
    assert_eq!(hashes.len(), 2);
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn the_saved_schema_is_the_one_that_the_game_declares() {
    assert_eq!(run(&["--schema"]), include_str!("../sky.schema").replace("\r\n", "\n"));
}

#[test]
fn it_fits_in_150_lines() {
    assert!(include_str!("../src/main.rs").lines().count() < 150);
}
