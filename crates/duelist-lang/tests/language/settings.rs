//! Parameters, their settings, and tables.

use duelist_lang::{Row, Script, Settings, Table};

use crate::yard::{Agent, compile_with};

pub(crate) const TABLED: &str = r#"param temper = Calm from "data/tempers.csv" {
    rage: percent, pause: frames, rest: seconds, long_reach: length
}"#;

pub(crate) fn with_table(rows: &[&str]) -> Settings {
    let row = |line: &&str| Row::new(line.split(','));
    let table = Table { header: row(&rows[0]), rows: rows[1..].iter().map(row).collect() };
    Settings::new().table("tempers", table)
}

pub(crate) fn tempers() -> Settings {
    with_table(&[
        "Rage,Temper,pause,rest,Long Reach,notes",
        "10,Calm,5,2,1.5,",
        "90%,Wild,1s,0.5,80cm,x",
    ])
}

fn values(body: &str, settings: &Settings) -> Vec<String> {
    let program = compile_with(body, settings).unwrap_or_else(|errors| panic!("{errors}"));
    program.parameters().iter().map(|parameter| parameter.value.clone()).collect()
}

#[test]
fn the_last_setting_wins_and_reaches_what_depends_on_it() {
    let settings = Settings::new().set("reach", "9m").set("reach", "3m");
    let brain = "param reach = 2m; var far = reach * 2; plan { queue approach(far) }";
    assert_eq!(Agent::of(compile_with(brain, &settings).unwrap()).turn(), "approach(6m)");
}

#[test]
fn a_bare_setting_takes_the_unit_of_the_default() {
    let settings = Settings::new().set("a", "5").set("b", "5").set("c", "5").set("d", "5");
    let brain = "param a = 1cm; param b = 1s; param c = 1f; param d = -1%";
    assert_eq!(values(brain, &settings), ["0.05m", "50f", "5f", "5%"]);
}

#[test]
fn switches_and_members_can_be_set() {
    let settings = Settings::new().set("bold", "yes").set("opener", "3000");
    let program = compile_with("param bold = false; param opener = roar", &settings).unwrap();
    let [bold, opener] = program.parameters() else { panic!("expected two parameters") };
    assert_eq!([&bold.value, &opener.value], ["true", "slash"]);
    assert_eq!(opener.choices, ["slash", "thrust", "roar"]);
}

#[test]
fn an_array_is_set_whole_or_by_element() {
    let set = |key, value| values("param w[Move] = [1, 2, 3]", &Settings::new().set(key, value));
    assert_eq!(set("w", "[4, 5, 6]"), ["4, 5, 6"]);
    assert_eq!(set("w", "7"), ["7, 7, 7"]);
    assert_eq!(set("w.thrust", "8"), ["1, 8, 3"]);
    assert_eq!(set("w[roar]", "9"), ["1, 2, 9"]);
}

#[test]
fn a_table_gives_the_values_of_one_row() {
    assert_eq!(values(TABLED, &tempers()), ["Calm", "10%", "5f", "20f", "1.5m"]);
    let wild = tempers().set("temper", "wild");
    assert_eq!(values(TABLED, &wild), ["Wild", "90%", "10f", "5f", "0.8m"]);
}

#[test]
fn a_setting_beats_a_tables_cell() {
    assert_eq!(values(TABLED, &tempers().set("rage", "33"))[1], "33%");
}

#[test]
fn a_brain_can_ask_which_row_it_has() {
    let brain = format!("{TABLED}\nframe {{ if temper == Calm {{ do shout }} }}");
    assert_eq!(Agent::of(compile_with(&brain, &tempers()).unwrap()).turn(), "shout");
}

#[test]
fn a_script_says_what_it_needs_before_it_is_compiled() {
    let script = Script::parse("a.brain", &format!("world yard\nparam n = 1\n{TABLED}")).unwrap();
    assert_eq!(script.world().0, "yard");
    let parameters: Vec<_> = script.parameters().collect();
    assert_eq!(parameters, ["n", "temper", "rage", "pause", "rest", "long_reach"]);
    let tables: Vec<_> = script.tables().map(|table| (table.name, table.path)).collect();
    assert_eq!(tables, [("tempers".into(), "data/tempers.csv".into())]);
}
