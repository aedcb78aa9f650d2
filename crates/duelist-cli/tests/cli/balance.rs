//! `sweep` and `tune`, checked against `sim`.

use serde_json::Value;

use crate::shell::Shell;

/// It attacks `ATTACK_PCT` times in 100, and otherwise waits.
const SCRIPT: &str = "local ATTACK_PCT = 50
RegisterTableGoal(GOAL_Ogre_Battle, 'Ogre')
function Goal.Activate(self, ai, goal)
    if ai:GetRandam_Int(1, 100) <= ATTACK_PCT then
        goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 9, 3000, TARGET_ENE_0, 999, 0, 0)
    else
        goal:AddSubGoal(GOAL_COMMON_Wait, 2, TARGET_ENE_0)
    end
end
";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn flags(tuning: &Value) -> String {
    let words = tuning["edit"]["flags"].as_array().unwrap().iter();
    words.map(|word| format!("'{}' ", word.as_str().unwrap())).collect()
}

/// The `sim` that plays the fights which confirmed `tuning`.
fn confirming(fighters: &str, tuning: &Value) -> String {
    format!("sim {fighters} --seed {} --fights {}", tuning["fresh_seed"], tuning["after"]["fights"])
}

#[test]
fn tune_brings_the_knight_within_two_points_of_a_win_rate() {
    let shell = Shell::new();
    // Fights with the masher are short, and the knight wins them all.
    let tuning = shell.json(
        "tune knight masher --target win_rate=90% --vary health=20..200 guard_stamina=0..100",
    );
    assert_eq!(tuning["outcome"], "reached");
    assert!(number(&tuning["before"]["win_rate"]) > 0.99);

    let unseen =
        shell.json(&format!("sim knight masher {} --seed 77 --fights 6000", flags(&tuning)));
    let rate = number(&unseen["fighters"][0]["win_rate"]);
    assert!((rate - 0.9).abs() <= 0.02, "{rate}");
}

#[test]
fn the_printed_edit_is_the_fighter_that_was_confirmed() {
    let shell = Shell::new();
    let tune = "tune knight --set reach=2.1m --set moves.heavy_slash.stamina=21 --within 15% \
                --target win_rate=90% --vary moves.normal_slash.hits.0.damage=5..90";
    let (tuning, text) = (shell.json(tune), shell.ok(tune));
    let file = text.split_once("as a .toml file:\n").unwrap().1.split("\nThe knight's").next();
    shell.write("tuned.toml", file.unwrap());
    for fighters in [format!("knight {}", flags(&tuning)), "tuned.toml".into()] {
        assert_eq!(shell.json(&confirming(&fighters, &tuning))["hash"], tuning["after"]["hash"]);
    }
}

#[test]
fn a_kaiju_spends_its_budget_on_the_stat_that_its_techs_use() {
    let tuning = Shell::new().json(
        "tune kaiju --set techs=claw --maximise win_rate --budget 10000 --within 8% \
         --vary power=1000..9000 intelligence=1000..9000",
    );
    let stat = |at: usize| tuning["keys"][at]["to"].as_str().unwrap().parse::<u32>().unwrap();
    assert!(stat(0) >= 8000 && stat(0) + stat(1) <= 10_000, "{}", tuning["keys"]);
    assert!(number(&tuning["after"]["win_rate"]) > number(&tuning["before"]["win_rate"]));
}

#[test]
fn a_best_that_is_no_gain_says_so() {
    let text = Shell::new().ok("tune kaiju --maximise win_rate --vary life=500,900 --within 15%");
    assert!(text.contains("life=900") && text.contains("not surely better than before"), "{text}");
}

#[test]
fn a_target_out_of_reach_exits_with_1_and_says_what_may_help() {
    let ran =
        Shell::new().run("tune kaiju --target win_rate=99% --vary life=500..1000 --within 8%");
    assert_eq!(ran.status, 1);
    assert!(ran.out.contains("Out of reach") && ran.out.contains("a wider range may help"));
}

#[test]
fn a_point_of_a_sweep_is_the_sim_with_its_settings() {
    let shell = Shell::new();
    let sweep = shell.json(
        "sweep knight --vary reach=150cm..2m:50cm --vary-rival lapse_chance=0,30 \
         --fights 20 --seed 4 --csv grid.csv",
    );
    let sim =
        shell.json("sim knight --set reach=1.5m --set-rival lapse_chance=30% --fights 20 --seed 4");
    assert_eq!(sweep["points"][1]["hash"], sim["hash"]);

    let csv = shell.read("grid.csv");
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows.len(), 5);
    assert!(rows[0].starts_with("reach,rival.lapse_chance,fights,wins,"));
    assert!(rows[2].starts_with(&format!("150cm,30%,20,{},", sim["fighters"][0]["wins"])));
}

#[test]
fn a_key_alone_takes_each_of_its_choices() {
    let sweep = Shell::new().json("sweep kaiju --vary personality --fights 1");
    assert_eq!(sweep["points"].as_array().unwrap().len(), 18);
}

#[test]
fn a_constant_of_a_script_is_a_key() {
    let shell = Shell::new();
    shell.write("ogre.lua", SCRIPT);
    let fighters = "ogre.lua masher --set time_limit=20s";
    let sweep = shell.json(&format!("sweep {fighters} --vary ATTACK_PCT=0,100 --fights 5"));
    assert_eq!(sweep["keys"][0]["present"], "50");
    assert_ne!(sweep["points"][0]["hash"], sweep["points"][1]["hash"]);

    shell.write("ogre.lua", &SCRIPT.replace("= 50", "= 100"));
    let edited = shell.json(&format!("sim {fighters} --fights 5"));
    assert_eq!(sweep["points"][1]["hash"], edited["hash"]);
}

#[test]
fn a_script_is_tuned_and_its_edit_goes_beside_it() {
    let shell = Shell::new();
    shell.write("ogre.lua", SCRIPT);
    let tuning = shell.json(
        "tune ogre.lua masher --set time_limit=20s --minimise length --vary ATTACK_PCT=0,100 \
         --within 30%",
    );
    assert_eq!(tuning["keys"][0]["to"], "100");
    shell.write("ogre.toml", tuning["edit"]["files"][0]["toml"].as_str().unwrap());
    assert_eq!(
        shell.json(&confirming("ogre.lua masher", &tuning))["hash"],
        tuning["after"]["hash"]
    );
}

#[test]
fn names_stay_text_in_every_output() {
    let shell = Shell::new();
    shell.ok("sweep kaiju --set name=<b> --vary rival.name=<i>,=1+1 --fights 2 --csv a.csv --html a.html");
    let page = shell.read("a.html");
    assert!(page.contains("&lt;b&gt;") && page.contains("&lt;i&gt;"));
    assert!(!page.contains("<b>") && !page.contains("<script"));
    assert!(shell.read("a.csv").contains("\n'=1+1,"));
}

#[test]
fn a_page_draws_every_point() {
    let shell = Shell::new();
    shell.ok("sweep kaiju --vary life=500,900,1500 personality=Calm,Lazy --fights 4 --html a.html");
    let page = shell.read("a.html");
    assert_eq!((page.matches("--by:").count(), page.matches("<polyline").count()), (6, 4));
    assert!(!page.contains("NaN"));
}

#[test]
fn bad_input_names_its_cause() {
    let shell = Shell::new();
    for (line, cause) in [
        ("sweep knight --vary helth=1..9", "did you mean `health`"),
        ("sweep knight --vary health", "needs the values to try"),
        ("sweep knight --vary health=0..200:100", "with health=0"),
        ("sweep kaiju --vary personality=Calm,Fiey", "did you mean `Fiery`"),
        ("sweep knight --vary health=1,2 --csv none/a.csv", "its folder does not exist"),
        ("tune knight --vary health=1..9", "--target"),
        ("tune knight --vary health=1..9 --target win_rate=30", "30%, with its sign"),
        ("tune knight --vary health=1..9 --target fun=30%", "`win_rate` and `length`"),
        ("tune knight --vary health=1..9 --target win_rate=30% --within 2s", "--within cannot"),
        ("tune knight --vary health=1..9 reach=1m..2m --maximise length --budget 9", "units"),
    ] {
        let ran = shell.run(line);
        assert!(ran.status == 2 && ran.err.contains(cause), "duelist {line}\n{}", ran.err);
    }
}
