//! A command does not report a success that it has not earned, or hide what its answer rests on.

use serde_json::{Value, json};

use crate::{raised::RAISES, shell::Shell};

fn status_and_json(shell: &Shell, line: &str) -> (i32, Value) {
    let ran = shell.run(&format!("{line} --json"));
    (ran.status, serde_json::from_str(&ran.out).unwrap())
}

#[test]
fn a_rule_that_was_never_tested_fails_and_has_no_bound() {
    let shell = Shell::new();
    shell.write("ogre_battle.lua", RAISES);
    for more in ["", "--hunt --hunt-fights 2"] {
        let line = format!(
            "verify ogre_battle.lua --rule 'never 3010 within 20s of 3010' --fights 2 --set time_limit=2s {more}"
        );
        let (status, json) = status_and_json(&shell, &line);
        let rule = &json["rules"][0];
        assert_eq!((status, &json["held"]), (1, &json!(false)));
        assert_eq!(
            json!([rule["held"], rule["tested"], rule["upper_bound"]]),
            json!([false, 0, null])
        );
        let text = shell.run(&line).out;
        assert!(text.contains("NOT TESTED: never 3010") && !text.contains("Held"), "{text}");
    }
}

#[test]
fn waiting_for_ever_is_idle() {
    let shell = Shell::new();
    shell.write("forever.brain", "world ring\nplan { queue normal_slash; queue wait }");
    let waiting = |life: &str| {
        let goal = format!("goal:AddSubGoal(GOAL_COMMON_Wait, {life}, TARGET_ENE_0)");
        RAISES.replace("missing.field = 1", &goal)
    };
    shell.write("forever_battle.lua", &waiting("-1"));
    shell.write("pause_battle.lua", &waiting("5"));
    for (fighter, status) in
        [("forever.brain", 1), ("forever_battle.lua", 1), ("pause_battle.lua", 0)]
    {
        let ran = shell.run(&format!(
            "verify {fighter} turtle --rule 'never idle for 3s' --fights 2 --set time_limit=20s"
        ));
        assert_eq!((ran.status, ran.out.contains("BROKEN")), (status, status == 1), "{}", ran.out);
    }
}

#[test]
fn a_check_that_finds_nothing_to_check_fails() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("empty")).unwrap();
    shell.write("blank/empty.lua", "");
    shell.write("remarks.lua", "-- nothing yet\n");
    shell.write("packed/m10_00_00_00.luabnd.dcx", "DCX\0");
    for paths in ["empty", "blank", "blank/empty.lua", "remarks.lua", "packed", "starter empty"] {
        let ran = shell.run(&format!("check {paths}"));
        assert_eq!(ran.status, 1, "{paths}");
        assert!(ran.out.contains("nothing was checked"), "{paths}: {}", ran.out);
        let (_, json) = status_and_json(&shell, &format!("check {paths}"));
        assert_eq!(json["findings"][0]["code"], "unchecked");
    }
    shell.write("packed/sound.brain", "world ring\nplan { queue normal_slash }");
    assert!(shell.ok("check packed").contains("in which nothing was checked"));
    assert_eq!(shell.run("check packed --deny-warnings").status, 1);
}

#[test]
fn sim_says_when_it_missed_its_precision() {
    let shell = Shell::new();
    // The masher never beats the knight in a second. With no wins in n fights, Wilson's interval
    // runs from 0 to 3.84 / (n + 3.84), which for 10 is 27.8%.
    let line = "sim knight masher --set time_limit=1s --fights 10 --precision";
    let text = shell.ok(&format!("{line} 1%"));
    assert!(text.contains("too few for the precision"), "{text}");
    assert!(text.contains(
        "The precision of 1% was missed: after 10 fights the win rates are known to within 13.877%."
    ));
    let missed = shell.json(&format!("{line} 1%"));
    assert_eq!(
        json!([missed["precision"]["wanted"], missed["precision"]["reached"]]),
        json!([0.01, false])
    );
    assert!(missed["caveats"][0].as_str().unwrap().contains("was missed"));
    assert_eq!(shell.json(&format!("{line} 14%"))["precision"]["reached"], true);
    assert!(!shell.ok(&format!("{line} 14%")).contains("missed"));
}

#[test]
fn a_borrowed_body_is_named_with_the_file_that_was_probably_meant() {
    let shell = Shell::new();
    shell.write("boss/ogre.brain", "world ring\nplan { queue normal_slash }");
    shell.write("boss/Big Ogre.toml", "brain = 'ogre.brain'\nextends = 'knight'");
    shell.write("boss/other.toml", "extends = 'knight'");
    let borrowed = "`ogre.brain` has no `ogre.toml` beside it, so it borrows the body of `knight`.";
    let meant = "`boss/Big Ogre.toml` has a body for `boss/ogre.brain`. To use it, name that file.";
    for line in ["sim boss/ogre.brain --fights 1", "run masher boss/ogre.brain"] {
        assert!(shell.ok(line).contains(&format!("{borrowed} {meant}")), "{line}");
        assert!(shell.json(line)["caveats"].to_string().contains(borrowed));
    }
    assert!(shell.ok("list boss/ogre.brain").contains(borrowed));
    assert!(!shell.ok("sim 'boss/Big Ogre.toml' --fights 1").contains("borrows"));
}

#[test]
fn at_says_when_a_value_is_outside_its_senses_range() {
    let shell = Shell::new();
    shell.write("cave.schema", "world cave\ntick_rate 60\nsense dist(2): length = 5m in 1m..20m\nsense mood: int\ngoal bite");
    shell.write("bat.brain", "world cave\nplan { if dist(1) < 2m and mood > 0 { queue bite } }");
    for (command, inside, outside, range) in [
        ("odds bat.brain", "dist(1)=20 mood=9999", "dist(1)=20.5", "from 1m to 20m"),
        ("odds bat.brain --map", "dist(0)=1", "dist(0)=0", "from 1m to 20m"),
        ("diff bat.brain bat.brain", "dist(1)=1", "dist(1)=-3", "from 1m to 20m"),
        ("odds knight", "angle=-180", "angle=270", "from -180deg to 180deg"),
        ("odds knight", "hp=100%", "hp=150%", "from 0% to 100%"),
        ("odds knight --set arena.radius=30m", "distance=60", "distance=61", "from 0m to 60m"),
        ("odds knight --set health=50", "health=50", "health=51", "from 0 to 50"),
        ("odds kaiju", "guts=99", "guts=100", "from 0 to 99"),
    ] {
        assert!(!shell.ok(&format!("{command} --at {inside}")).contains("outside the range"));
        let line = format!("{command} --at {outside}");
        assert!(shell.ok(&line).contains(range), "{line}");
        assert!(shell.json(&line)["caveats"].to_string().contains("outside the range"), "{line}");
    }
    assert!(shell.run("odds knight --at hp=150% --format csv").err.contains("outside the range"));
    shell.write("ogre_battle.lua", RAISES);
    for line in [
        "artorias --at since(roar)=-4s",
        "ogre_battle.lua --at since.3010=-1",
        "ogre_battle.lua --at space=-2",
    ] {
        assert!(shell.run(&format!("odds {line}")).err.contains("not negative"), "{line}");
    }
}

#[test]
fn a_bare_fraction_is_no_percentage() {
    let shell = Shell::new();
    shell.write("roster.csv", "name,forward_pct\nAce,0.3\nBolt,60\n");
    shell.write("boss.toml", "extends = 'knight'\n[params]\nbreak_chance = 0.3");
    shell.write("moods.csv", "mood;rage\nCalm;10\nWild;0,3\n");
    shell
        .write("moody.brain", "world ring\nparam mood = Calm from \"moods.csv\" { rage: percent }");
    for (line, place) in [
        ("tournament roster.csv", "roster.csv:2:5"),
        ("sim boss.toml", "boss.toml:3:16"),
        ("sim moody.brain", "moods.csv:3:"),
        ("sim knight --set break_chance=0.3", "command line"),
        ("sweep knight --vary break_chance=0.3,0.6", "cannot vary"),
        ("tune knight --maximise win_rate --vary break_chance=0..1", "cannot vary"),
    ] {
        let ran = shell.run(line);
        assert_eq!(ran.status, 2, "{line}");
        assert!(
            ran.err.contains("write `30%` or `0.3%`") && ran.err.contains(place),
            "{}",
            ran.err
        );
    }
    for (written, read) in [("0.3%", "0.3%"), ("0", "0%"), ("1", "1%"), ("1.5", "1.5%")] {
        let sweep = shell.json(&format!(
            "sweep knight --set break_chance={written} --vary rival.health=1 --fights 1"
        ));
        let plain = shell.json(&format!(
            "sweep knight --set break_chance={read} --vary rival.health=1 --fights 1"
        ));
        assert_eq!(sweep["points"], plain["points"]);
    }
}

#[test]
fn a_range_that_outside_values_turn_backward_gets_a_message() {
    let shell = Shell::new();
    shell.write("roster.csv", "name,forward_min_frames,forward_max_frames\nAce,45,15\nBolt,15,45");
    shell.write("moods.csv", "mood,least,most\nCalm,5,5\nWild,45,15\n");
    shell.write(
        "moody.brain",
        "world ring\nparam mood = Calm from \"moods.csv\" { least, most: frames }\n\
         let longest = most\nplan { queue wait for random(least..longest) }",
    );
    for (line, place) in [
        ("tournament roster.csv", "roster.csv:2:5"),
        ("sim moody.brain --set mood=Wild", "moods.csv:3:6"),
        ("sim moody.brain --set least=45 --set most=15", "command line"),
    ] {
        let ran = shell.run(line);
        assert_eq!(ran.status, 2, "{line}");
        assert!(ran.err.contains("runs backward, from 45f down to 15f"), "{}", ran.err);
        assert!(ran.err.contains(place), "{}", ran.err);
    }
    shell.ok("sim moody.brain --fights 1");
    let told = "`band_low[target]..band_high[target]` runs backward, from 500 down to 420";
    assert!(shell.ok("sim kaiju --set band_low.mid=500 --fights 1").contains(told));
    assert!(!shell.ok("sim kaiju --set band_low.mid=420 --fights 1").contains("backward, from"));
}

#[test]
fn a_replay_that_was_saved_with_a_bare_fraction_still_plays() {
    let shell = Shell::new();
    shell.ok("run knight turtle --set break_chance=0.5% --replay a.replay");
    let saved = shell.read("a.replay");
    assert!(saved.contains("\"0.5%\""));
    shell.write("a.replay", &saved.replace("\"0.5%\"", "\"0.5\""));
    assert_eq!(shell.json("replay a.replay")["matches"], true);
}
