//! Lua scripts on the command line.

use crate::shell::Shell;

const SCRIPT: &str = "RegisterTableGoal(GOAL_Ogre_Battle, 'Ogre')
function Goal.Activate(self, ai, goal)
    goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 9, 3000, TARGET_ENE_0, 999, 0, 0)
    if ai:GetEventRequest() == -1 and ai:GetRandam_Int(1, 4) == 1 then nothing() end
end
";

fn with(script: &str) -> Shell {
    let shell = Shell::new();
    shell.write("ogre.lua", script);
    shell
}

#[test]
fn every_result_lists_its_assumptions_and_its_errors() {
    let shell = with(SCRIPT);
    for command in ["run", "sim --fights 5", "verify --fights 5 --rule 'never idle for 9s'"] {
        let result = shell.json(&format!("{command} ogre.lua"));
        let assumptions = result["assumptions"].as_array().unwrap();
        assert!(assumptions.iter().any(|it| it["key"] == "GetEventRequest" && it["value"] == "-1"));
        assert_eq!(result["errors"][0]["line"], 4, "{command}");
        let text = shell.ok(&format!("{command} ogre.lua"));
        assert!(
            ["ogre.lua:4: attempt to call", "GetEventRequest=-1", "Placeholders"]
                .iter()
                .all(|it| text.contains(it))
        );
    }
    assert_eq!(
        shell.json("sim ogre.lua --fights 5 --set GetEventRequest=3")["errors"],
        serde_json::json!([])
    );
}

#[test]
fn every_command_warns_of_what_the_game_would_reject() {
    let shell = with(&format!("{SCRIPT}local odd = 3 % 2"));
    let commands = [
        "run ogre.lua --replay a.replay",
        "replay a.replay",
        "why a.replay --frame 0",
        "sim ogre.lua --fights 2 --coverage",
        "odds ogre.lua --across hold_cooling",
        "verify ogre.lua --fights 2 --rule 'never 3000 when distance > 99m'",
        "diff ogre.lua --set-b GetEventRequest=1 --fights 2",
        "graph ogre.lua",
        "list ogre.lua",
    ];
    for command in commands {
        let ran = shell.run(command);
        assert_eq!(
            (ran.status, ran.err.matches("warning[dialect]").count()),
            (0, 1),
            "{command}\n{}",
            ran.err
        );
    }
    assert!(shell.ok("new ogre --from ogre.lua").contains("would reject line 6"));
    assert_eq!(shell.run("check ogre.lua").status, 1);
}

#[test]
fn a_folder_is_checked_to_its_end_whatever_is_in_it() {
    let shell = with(SCRIPT);
    shell.write("broken.lua", "if if");
    shell.write("compiled.lua", "\u{1b}LuaP");
    shell.write("aicommon/goals.lua", "GOAL_Other = 1");
    let ran = shell.run("check . --common aicommon --json");
    let result: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    let errors =
        result["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "error");
    let places: Vec<_> =
        errors.map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"])).collect();
    assert_eq!(places, ["broken.lua:1", "compiled.lua:1", "ogre.lua:1", "ogre.lua:4"]);
    assert_eq!((ran.status, &result["files"]), (1, &4.into()));
}

#[test]
fn a_survey_counts_by_game() {
    let totals = &with(SCRIPT).json("survey . --fights 3 --game sekiro")["games"][0];
    let counts = ["parse", "load", "give_odds", "fight", "raise_errors", "need_answers"]
        .map(|key| &totals[key]);
    assert_eq!((&totals["game"], counts), (&"sekiro".into(), [&1.into(); 6]));
}

#[test]
fn options_for_scripts_are_refused_for_other_fighters() {
    for command in ["sim knight --game er", "new ogre --tae x"] {
        let ran = Shell::new().run(command);
        assert!(ran.status == 2 && ran.err.contains("Lua script"), "{command}\n{}", ran.err);
    }
}
