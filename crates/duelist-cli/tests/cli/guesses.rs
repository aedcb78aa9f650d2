//! A script's game that nobody has named.

use crate::shell::Shell;

const SCRIPT: &str = "RegisterTableGoal(GOAL_Ogre_Battle, 'Ogre')
function Goal.Activate(self, ai, goal)
    goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 9, 3000, TARGET_ENE_0, 999, 0, 0)
end
";

#[test]
fn every_command_says_that_a_game_is_a_guess_until_it_is_named() {
    for command in [
        "check ogre.lua",
        "odds ogre.lua",
        "run ogre.lua",
        "sim ogre.lua --fights 2",
        "diff ogre.lua ogre.lua --fights 2",
        "graph ogre.lua",
        "list ogre.lua",
        "survey . --fights 1",
        "new body --from ogre.lua",
    ] {
        let run = |flags: &str| {
            let shell = Shell::new();
            shell.write("ogre.lua", SCRIPT);
            let ran = shell.run(&format!("{command} {flags}"));
            assert_eq!(ran.status, 0, "{command}: {}", ran.err);
            ran
        };
        let text = run("");
        let text = text.out + &text.err;
        assert!(text.contains("a guess") && text.contains("--game"), "{command}");
        assert!(run("--json").out.contains("a guess"), "{command}");
        let named = run("--game er");
        assert!(!(named.out + &named.err).contains("guess"), "{command}");
    }
}

#[test]
fn a_new_fighter_file_keeps_a_guess_as_a_guess() {
    let shell = Shell::new();
    shell.write("ogre.lua", SCRIPT);
    shell.ok("new guessed --from ogre.lua");
    shell.ok("new named --from ogre.lua --game ds3");
    let game = |fighter: &str| shell.json(&format!("list {fighter}"))["assumptions"][0].clone();
    assert_eq!(game("guessed")["guessed"], true);
    assert!(game("named")["value"] == "ds3" && game("named")["guessed"].is_null());
}
