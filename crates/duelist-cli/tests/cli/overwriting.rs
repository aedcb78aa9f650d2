//! An output replaces only an empty file or an earlier output of its own kind, and never an input.

use crate::shell::Shell;

/// Each command that writes a file, up to the file's name, and the kind of file that it writes.
const WRITERS: [(&str, &str); 19] = [
    ("run boss.toml --replay", "replay"),
    ("verify boss.toml --rule 'never normal_slash' --fights 1 --witness", "replay"),
    ("sim boss.toml --fights 1 --html", "page"),
    ("sweep boss.toml --vary health=1,2 --fights 1 --html", "page"),
    ("tournament roster.csv --fights 1 --html", "page"),
    ("sim boss.toml --fights 1 --csv", "sim"),
    ("sweep boss.toml --vary health=1,2 --fights 1 --csv", "sweep"),
    ("tune boss.toml --maximise length --vary health=1,2 --within 30% --csv", "tune"),
    ("exploit boss.toml --budget 1k --fights 1 --csv", "exploit"),
    ("tournament roster.csv --fights 1 --bracket --csv", "standings"),
    ("tournament roster.csv --play --csv", "standings"),
    ("odds boss.toml --format table --output", "odds table"),
    ("odds boss.toml --format csv --output", "odds csv"),
    ("odds boss.toml --format csv --sample 5 --output", "odds csv"),
    ("odds boss.toml --format markdown --output", "odds markdown"),
    ("odds boss.toml --format json --output", "odds json"),
    ("odds boss.toml --format svg --output", "odds chart"),
    ("graph boss.toml --format mermaid --output", "mermaid"),
    ("graph boss.toml --format dot --output", "dot"),
];

const BOSS: &str = "extends = 'starter'\nbrain = 'boss.brain'\nname = 'Bête'\n\
                    [arena]\ntime_limit = '2s'\n[moves.normal_slash]\nlength = '9f'\n";

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("boss.toml", BOSS);
    shell.write("boss.brain", "world ring\nplan { queue normal_slash }");
    shell.write("roster.csv", "name,fighter,owner\nÆgir,boss.toml,x\nBolt,boss.toml,y\n");
    shell
}

fn assert_saves(shell: &Shell, line: &str) {
    let ran = shell.run(line);
    assert!(ran.status < 2, "duelist {line}\n{}", ran.err);
}

#[test]
fn a_file_of_the_users_own_is_kept_unless_forced() {
    let own_files = [
        "name,life\nAce,2000\n",
        "place,name,fights,wins,draws,losses,win_rate,ci95_low,ci95_high,my notes\n",
        "<!DOCTYPE html><html lang=\"en\"><head><meta charset=\"utf-8\"><title>Mine</title>",
        "flowchart LR\n    Idle --> Attack\n",
        "digraph mine {\n    rankdir=LR\n    a -> b\n}\n",
        "## knight: exact odds\n\n## My notes\n",
        "A duelist-replay is a file that `run` saves.",
        "{\n  \"fighter\": \"mine\"\n}",
    ];
    let shell = shell();
    for (writer, _) in WRITERS {
        for text in own_files {
            shell.write("mine", text);
            let ran = shell.run(&format!("{writer} mine"));
            assert_eq!((ran.status, shell.read("mine").as_str()), (2, text), "{writer}");
            assert!(ran.err.contains("`--force`") && ran.out.is_empty(), "{writer}: {}", ran.err);
        }
        assert_saves(&shell, &format!("{writer} mine --force"));
        assert!(!own_files.contains(&shell.read("mine").as_str()), "{writer}");
    }
}

#[test]
fn an_earlier_output_is_replaced_only_by_its_own_kind() {
    let shell = shell();
    for (first, first_kind) in WRITERS {
        shell.write("out", "");
        assert_saves(&shell, &format!("{first} out"));
        let earlier = shell.read("out");
        assert!(!earlier.is_empty(), "{first}");
        for (second, second_kind) in WRITERS {
            shell.write("out", &earlier);
            let is_refused = shell.run(&format!("{second} out")).status == 2;
            assert_eq!(is_refused, first_kind != second_kind, "{second} after {first}");
        }
    }
}

#[test]
fn an_input_is_never_replaced() {
    let shell = shell();
    for (writer, _) in WRITERS {
        for input in ["./boss.toml", "boss.brain"] {
            let before = shell.read(input);
            let ran = shell.run(&format!("{writer} {input} --force"));
            assert!(ran.err.contains("one of the files that this command reads"), "{writer}");
            assert_eq!((ran.status, shell.read(input)), (2, before));
        }
    }
}

#[test]
fn a_table_that_only_a_varied_value_names_is_an_input_too() {
    let shell = Shell::new();
    shell.ok("new pet --from kaiju");
    shell.write("mine.csv", &shell.read("pet/personalities.csv"));
    for writer in [
        "odds kaiju --across personalities=mine.csv --output",
        "sweep kaiju --vary personalities=mine.csv --fights 1 --csv",
    ] {
        assert_eq!(shell.run(&format!("{writer} ./mine.csv --force")).status, 2, "{writer}");
        assert_eq!(shell.read("mine.csv"), shell.read("pet/personalities.csv"));
    }
}

#[test]
fn later_witnesses_and_a_brackets_replays_are_guarded_alike() {
    let shell = shell();
    for (line, file) in [
        (
            "verify boss.toml --rule 'never normal_slash' --rule 'never normal_slash' --fights 1 --witness w",
            "w-2",
        ),
        (
            "tournament roster.csv --play --rematches 0 --replays cup",
            "cup/round1-match1-fight1.replay",
        ),
        ("exploit boss.toml --budget 1k --fights 1 --out trick.brain", "trick.toml"),
    ] {
        shell.write(file, "mine");
        assert_eq!((shell.run(line).status, shell.read(file).as_str()), (2, "mine"), "{line}");
        assert_saves(&shell, &format!("{line} --force"));
        assert_ne!(shell.read(file), "mine");
    }
}

#[test]
fn two_outputs_cannot_share_a_file_however_it_is_spelt() {
    let ran = shell().run("sim boss.toml --csv out --html ./out");
    assert_eq!((ran.status, ran.err.trim()), (2, "error: --csv and --html name the same file"));
}

#[cfg(target_os = "linux")]
#[test]
fn files_written_after_ctrl_c_are_marked_as_partial() {
    for job in [
        "sim knight --fights 1000M",
        "sweep knight --vary health=100,200 --fights 1000M",
        "tune knight --target win_rate=50% --within 0.1% --vary health=20..400",
        "tournament --fights 1000M",
        "exploit knight --budget 100000M --fights 2",
    ] {
        let shell = Shell::new();
        // The second run shows that a partial file is known for an earlier output.
        for _ in 0..2 {
            assert_eq!(shell.interrupted(&format!("{job} --csv a.csv --html a.html")).0, 130);
        }
        let csv = shell.read("a.csv");
        let (header, rows) = csv.split_once('\n').unwrap();
        assert!(header.ends_with(",partial") && rows.lines().all(|row| row.ends_with(",true")));
        let page = shell.read("a.html");
        assert!(page.contains("<title>Partial: ") && page.contains("Partial results."), "{job}");
    }
    let shell = Shell::new();
    shell.ok("sim knight --fights 1 --csv a.csv --html a.html");
    assert!(!shell.read("a.csv").contains("partial") && !shell.read("a.html").contains("Partial"));
}
