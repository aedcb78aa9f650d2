//! Every command that plays fights reports the errors that a brain fought on after.

use serde_json::Value;

use crate::shell::Shell;

/// Line 5 raises an error at every decision.
pub(crate) const RAISES: &str = r#"GOAL_BellOgre_Battle = 990100
RegisterTableGoal(GOAL_BellOgre_Battle, "BellOgre_Battle")
function Goal.Activate(self, ai, goal)
    local missing = nil
    missing.field = 1
    goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 9, 3010, TARGET_ENE_0, 999, 0, 0)
end
"#;

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("ogre_battle.lua", RAISES);
    shell.write("ogre.toml", "brain = 'ogre_battle.lua'\n[arena]\ntime_limit = '1s'");
    shell.write("roster.csv", "name,fighter\nAce,ogre.toml\nBolt,ogre.toml\nCrag,ogre.toml\n");
    shell
}

fn errors(shell: &Shell, line: &str) -> Vec<Value> {
    let json: Value = serde_json::from_str(&shell.run(&format!("{line} --json")).out).unwrap();
    json["errors"].as_array().unwrap_or_else(|| panic!("{line}: {json}")).clone()
}

#[test]
fn each_command_lists_them_in_text_and_in_json() {
    let shell = shell();
    for line in [
        "run ogre.toml --replay a.replay",
        "replay a.replay",
        "why a.replay --not 3010",
        "sim ogre.toml --fights 2",
        "verify ogre.toml --rule 'never 3010' --fights 2",
        "diff ogre.toml --set-b health=5 --fights 2",
        "sweep ogre.toml --vary health=100,200 --fights 2",
        "tune ogre.toml --target length=1s --vary health=100..300:100 --within 30%",
        "tournament roster.csv --fights 2",
        "tournament roster.csv --play",
        "exploit ogre.toml --budget 1k --fights 2",
        "survey . --fights 1",
    ] {
        let ran = shell.run(line);
        assert!(ran.out.contains("ogre_battle.lua:5: "), "{line}\n{}{}", ran.out, ran.err);
        let first = &errors(&shell, line)[0];
        assert_eq!((&first["file"], &first["line"]), (&"ogre_battle.lua".into(), &5.into()));
    }
}

#[test]
fn a_page_lists_them_too() {
    let shell = shell();
    for job in ["sweep ogre.toml --vary health=1,2", "tournament roster.csv"] {
        shell.ok(&format!("{job} --fights 1 --html a.html"));
        assert!(shell.read("a.html").contains("ogre_battle.lua:5: "), "{job}");
    }
}

#[test]
fn the_counts_cover_every_matchup_on_any_number_of_threads() {
    let shell = shell();
    let each_fight = errors(&shell, "run ogre.toml")[0]["times"].as_u64().unwrap();
    let summary = |line: &str| {
        let found = errors(&shell, &format!("{line} --threads 1"));
        assert_eq!(found, errors(&shell, &format!("{line} --threads 3")));
        let of = |error: &Value| {
            let fights = error["fights"].as_u64().unwrap();
            assert_eq!(error["times"], each_fight * fights);
            format!("{} in {fights}: {}", error["fighter"], error["matchup"]).replace('"', "")
        };
        Vec::from_iter(found.iter().map(of))
    };
    assert_eq!(
        summary("sweep ogre.toml --vary health=700,800,900 --fights 20"),
        ["ogre in 60: health=700"]
    );
    assert_eq!(
        summary("diff ogre.toml --set-b health=700 --fights 20"),
        ["ogre in 20: A", "ogre in 20: B"]
    );
    // Each of three entrants meets two others.
    assert_eq!(
        summary("tournament roster.csv --fights 20"),
        [
            "Ace in 40: Ace against Bolt",
            "Bolt in 40: Ace against Bolt",
            "Crag in 40: Crag against Ace"
        ]
    );
}
