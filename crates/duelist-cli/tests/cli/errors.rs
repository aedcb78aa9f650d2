//! Bad input exits with 2, and names the place and the cause.

use insta::assert_snapshot;

use crate::shell::Shell;

fn refused(shell: &Shell, line: &str) -> String {
    let ran = shell.run(line);
    assert_eq!((ran.status, ran.out.as_str()), (2, ""), "duelist {line}");
    ran.err
}

fn brain(text: &str) -> String {
    let shell = Shell::new();
    shell.write("ogre.brain", text);
    refused(&shell, "sim ogre.brain")
}

#[test]
fn a_renamed_folder_says_which_file_it_lacks() {
    let shell = Shell::new();
    for folder in ["troll", "ogre.old"] {
        shell.write(&format!("{folder}/ogre.toml"), "extends = 'knight'");
        let error = refused(&shell, &format!("sim {folder}"));
        assert!(error.contains("that folder has no `.toml` of its own name"), "{error}");
    }
}

#[test]
fn an_empty_name_does_not_stand_for_the_files_own_folder() {
    let shell = Shell::new();
    shell.write("ogre/ogre.toml", "extends = 'knight'\nrival = ''");
    let error = refused(&shell, "sim ogre");
    assert!(error.contains("the name of a fighter is empty"), "{error}");
}

#[test]
fn a_misspelt_sense_a_wrong_unit_and_a_missing_move() {
    assert_snapshot!(brain(
        "world ring
plan {
    if distnace > 2m { queue approach(2m) }
    else if distance > 1s { queue retreat(2m) }
    else { queue heavy_slsh }
}"
    ));
}

#[test]
fn an_endless_chain_that_is_certain() {
    assert_snapshot!(brain("world ring\nstate A { otherwise -> B }\nstate B { otherwise -> A }"));
}

#[test]
fn an_endless_chain_that_only_a_fight_shows() {
    assert_snapshot!(brain(
        "world ring
state Wait { when distance < 5m -> Rush }
state Rush { when distance > 2m -> Wait }"
    ));
}

#[test]
fn a_truncated_replay() {
    let shell = Shell::new();
    shell.ok("run knight --replay a.replay");
    let whole = shell.read("a.replay");
    shell.write("a.replay", &whole[..whole.find("ight.toml").unwrap()]);
    assert_snapshot!(refused(&shell, "replay a.replay"));
}

#[test]
fn with_json_an_error_is_a_document_too() {
    let shell = Shell::new();
    shell.write("ogre.brain", "world ring\nplan { queue  slsh }");
    let ran = shell.run("run ogre.brain --json");
    let error = &serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["errors"][0];
    assert_eq!((ran.status, &error["file"]), (2, &"ogre.brain".into()));
    assert_eq!((&error["line"], &error["column"]), (&2.into(), &15.into()));
}

#[test]
fn bad_options_say_what_is_wanted() {
    let shell = Shell::new();
    for (line, wanted) in [
        ("sim knight --precision 0.5", "as in 0.5%"),
        ("sim knight --fights 0", "from 1 up"),
        ("sim knight --threads 0", "1..=1024"),
        ("sim knight --set health", "health=200"),
        ("run knight --replay nowhere/a.replay", "its folder does not exist"),
        ("replay missing.replay", "there is no file `missing.replay`"),
        ("new ogre --from nite", "no bundled fighter"),
    ] {
        let error = refused(&shell, line);
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_run_that_fails_leaves_an_old_replay_whole() {
    let shell = Shell::new();
    shell.ok("run knight --replay a.replay");
    let old = shell.read("a.replay");
    shell.write("loop.brain", "world ring\nframe { queue wait }");
    assert!(refused(&shell, "run loop.brain --replay a.replay").contains("the goal queue is full"));
    assert_eq!(shell.read("a.replay"), old);
}

#[test]
fn output_never_lands_on_a_fighters_own_file() {
    let shell = Shell::new();
    shell.ok("new ogre");
    let brain = shell.read("ogre/ogre.brain");
    for line in [
        "run ogre --replay",
        "verify ogre --rule 'never jab' --fights 5 --witness",
        "odds ogre --output",
    ] {
        assert!(refused(&shell, &format!("{line} ogre/ogre.brain")).contains("left as it is"));
        assert_eq!(shell.read("ogre/ogre.brain"), brain);
    }
    (0..2).for_each(|_| drop(shell.ok("run ogre --replay a.replay")));
}

#[test]
fn what_is_passed_over_is_named() {
    let shell = Shell::new();
    shell.ok("new knight --from knight");
    assert!(shell.ok("run knight").contains("For your own, write `knight/knight.toml`"));
    shell.write("mine.csv", "Name,Range,Guts,Notes\nBite,melee,9,sharp\n");
    assert!(shell.ok("run kaiju --techs mine.csv").contains("of mine.csv are not used: Guts."));
}
