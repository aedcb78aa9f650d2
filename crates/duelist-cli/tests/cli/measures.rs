//! `sweep` and `tune` where nobody can win, checked against `sim` and against arithmetic.

use crate::shell::Shell;

/// Each goal takes a second, and is a bark with the chance `odds`.
fn dog() -> Shell {
    let shell = Shell::new();
    shell.write("yard.schema", "world yard\ntick_rate 10\ngoal bark\ngoal dig\ngoal nap");
    shell.write(
        "dog.brain",
        "world yard
        param odds = 50%
        act Bark { queue bark }
        act Dig { queue dig }
        plan { if chance odds { Bark } else { Dig } }",
    );
    shell
}

#[test]
fn a_sweep_shows_each_action_by_default() {
    let shell = dog();
    let line = "sweep dog.brain --vary odds=20%,80% --fights 10";
    let text = shell.ok(line);
    for words in ["Shares of dog's uses", "Uses a minute by dog", "Never seen at any point: nap"] {
        assert!(text.contains(words), "{text}");
    }
    assert!(!text.contains("win rate") && !text.contains("changed nothing"), "{text}");

    let sim = shell.json("sim dog.brain --set odds=20% --fights 10");
    let uses = |action: &str| sim["fighters"][0]["moves"][action].as_f64().unwrap();
    let share = &shell.json(line)["points"][0]["measures"]["share.bark"];
    assert_eq!(share["value"], uses("bark") / (uses("bark") + uses("dig")));
}

#[test]
fn the_files_of_a_sweep_have_its_measures_and_can_be_written_again() {
    let shell = dog();
    let line = "sweep dog.brain --vary odds=0%,100% --fights 3 --measure share.Bark \
                --measure 'per_minute(dig)' --csv a.csv --html a.html";
    shell.ok(line);
    shell.ok(line);
    let csv = shell.read("a.csv");
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let column = rows[0].iter().position(|title| *title == "share.act.Bark").unwrap();
    assert_eq!([rows[1][column], rows[2][column]], ["0", "1"]);
    assert!(shell.read("a.html").contains("Uses a minute of dig by dog"));
}

#[test]
fn tune_meets_a_share() {
    let line = "tune dog.brain --vary odds=0%..100%:10% --target share.bark=30% --within 5%";
    let tuning = dog().json(&format!("{line} --set scenario.length=20s"));
    assert_eq!(tuning["outcome"], "reached");
    assert_eq!(tuning["keys"][0]["to"], "30%");
    assert_eq!(tuning["aim"]["measure"], "share.bark");
}

#[test]
fn a_measure_that_cannot_work_is_refused_with_one_that_can() {
    let shell = dog();
    for (flags, words) in [
        ("tune --target win_rate=50%", "as in `share.bark` or `per_minute.bark`"),
        ("tune --maximise win_rate", "nobody can win"),
        ("sweep --measure win_rate", "nobody can win"),
        ("sweep --measure share.brak", "did you mean `bark`?"),
        ("tune --target share.bark=130%", "a share is from 0% to 100%"),
        ("tune --target per_minute.bark=-1", "0 or more"),
    ] {
        let ran = shell.run(&format!("{flags} dog.brain --vary odds=10%,90%"));
        assert!(ran.status == 2 && ran.err.contains(words), "{flags}\n{}", ran.err);
    }
}
