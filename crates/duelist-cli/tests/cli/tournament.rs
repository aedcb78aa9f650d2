//! `duelist tournament`

use serde_json::Value;

use crate::shell::Shell;

const CLEAN: &str = "\
name,personality,life,walk_speed,owner
Ace,Calm,2000,2.5,Ann
Bolt,Brave,1500,3.4,Bo
Crag,Cautious,3000,2.2,Cy
Dune,Carefree,1200,3,Di
Echo,Selfish,1800,2.8,Ed
";

fn with_roster(text: &str) -> Shell {
    let shell = Shell::new();
    shell.write("roster.csv", text);
    shell
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn cells(csv: &str) -> Vec<csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .from_reader(csv.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn with_no_roster_the_personalities_meet_and_the_matrix_adds_up_to_the_standings() {
    let data = Shell::new().json("tournament --fights 2");
    assert_eq!((items(&data["standings"]).len(), &data["fights"]), (18, &(18 * 17).into()));
    for (own, row) in items(&data["standings"]).iter().zip(items(&data["matrix"])) {
        let wins: u64 = items(row).iter().filter_map(Value::as_u64).sum();
        assert_eq!((&own["wins"], &own["win_rate"]), (&wins.into(), &(wins as f64 / 34.0).into()));
    }
}

#[test]
fn a_roster_saved_from_excel_gives_the_same_standings_on_any_threads() {
    let shell = with_roster(CLEAN);
    shell.write(
        "excel.csv",
        "\u{feff}Spring cup, 2nd division;;;;\r\n;;;;\r\nNAME;Personality;Life;Walk Speed;owner\r\n\
         Ace;calm;2000;2,5;Ann\r\nBolt;BRAVE;1500;3,4;Bo\r\n;;;;\r\nCrag;Cautious;3000;2,2;Cy\r\n\
         Dune;Carefree;1200;3,0;Di\r\nEcho;Selfish;1800;2,8;Ed\r\n;;;;\r\n",
    );
    assert_eq!(
        shell.json("tournament roster.csv --fights 10 --bracket --play --threads 1"),
        shell.json("tournament excel.csv --fights 10 --bracket --play --threads 3")
    );
}

#[test]
fn a_name_stays_text_in_every_output() {
    let shell = with_roster("name,>x<u>,wins\n=1+1,@a,3\n<b>,<u>,4\n../up,+x,5\n");
    let line =
        "tournament roster.csv --fights 2 --bracket --play --replays r --csv o.csv --html o.html";
    let (text, data) = (shell.ok(line), shell.json(line));
    assert!(["=1+1", "<b>", ">x<u>"].iter().all(|it| text.contains(it)), "{text}");
    let names = items(&data["standings"]).iter().map(|it| it["name"].as_str().unwrap());
    assert_eq!(std::collections::BTreeSet::from_iter(names), ["../up", "<b>", "=1+1"].into());

    let page = shell.read("o.html");
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>") && !page.contains("<u>"));
    let rows = cells(&shell.read("o.csv"));
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '@', '+'])));
    assert!(rows.iter().any(|row| &row[1] == "'=1+1"));
    assert_eq!(rows[0].iter().filter(|title| *title == "wins").count(), 1);
}

#[test]
fn the_csv_holds_the_figures_of_the_json() {
    let shell = with_roster(CLEAN);
    let data = shell.json("tournament roster.csv --fights 20 --bracket --best-of 3 --csv o.csv");
    let rows = cells(&shell.read("o.csv"));
    let (mut titles, leader) = (0.0, data["standings"][0]["name"].as_str().unwrap());
    for (at, (own, row)) in items(&data["standings"]).iter().zip(&rows[1..]).enumerate() {
        let cell = |title: &str| &row[rows[0].iter().position(|it| it == title).unwrap()];
        let figure = |title: &str| cell(title).parse::<f64>().ok();
        assert!(own["name"] == cell("name") && own["labels"]["owner"] == cell("owner"));
        assert_eq!(own["wins"].as_f64(), figure("wins"));
        assert!((own["odds"]["title"].as_f64().unwrap() - figure("title").unwrap()).abs() < 1e-12);
        let rate = data["matrix"][at][0].as_f64().map(|wins| wins / 20.0);
        assert_eq!(rate, figure(&format!("against {leader}")));
        titles += figure("title").unwrap();
    }
    assert!((titles - 1.0).abs() < 1e-9);
}

#[test]
fn a_played_bracket_has_byes_and_a_replay_of_every_fight() {
    let shell = with_roster(CLEAN);
    let data = shell.json("tournament roster.csv --play --best-of 3 --replays cup/one");
    let shorter = shell.run("tournament roster.csv --play --best-of 1 --replays cup/one");
    assert!(shorter.status == 2 && shorter.err.contains("from another bracket"), "{}", shorter.err);
    let matches = items(&data["cup"]["matches"]);
    let byes = matches.iter().filter(|it| items(&it["entrants"]).len() == 1);
    assert_eq!(Vec::from_iter(byes.map(|it| &it["winner"])), ["Ace", "Bolt", "Crag"]);
    assert_eq!(data["standings"][0]["name"], matches[6]["winner"]);
    let fights = Vec::from_iter(matches.iter().flat_map(|it| items(&it["fights"])));
    assert_eq!(fights.len(), std::fs::read_dir(shell.path("cup/one")).unwrap().count());
    let told = shell.ok("replay cup/one/round1-match2-fight1.replay");
    assert!(told.contains("Dune (personality=") && !told.contains("name="), "{told}");
    for fight in fights {
        let told = shell.json(&format!("replay {}", fight["replay"].as_str().unwrap()));
        assert_eq!((&told["winner"], &told["hash"]), (&fight["winner"], &fight["hash"]));
    }
}

#[test]
fn fights_that_are_always_drawn_go_to_the_better_seed() {
    let shell = with_roster("name,time_limit\nFirst,1f\nSecond,1f\n");
    let text = shell.ok("tournament roster.csv --play --rematches 2");
    assert!(text.contains("First is the champion") && text.contains("D D D (by seed)"), "{text}");
}

#[test]
fn small_stats_are_warned_of_on_standard_error_and_on_the_page() {
    let shell = with_roster("name,life,power\nA,300,450\nB,280,999\n");
    let ran = shell.run("tournament roster.csv --fights 2 --html o.html");
    assert!(ran.status == 0 && ran.err.starts_with("warning") && ran.err.contains("--scale mr2"));
    assert!(shell.read("o.html").contains("--scale mr2"));
    shell.ok("tournament roster.csv --fights 2 --scale mr2");
}

#[test]
fn bad_options_are_refused_before_any_fight() {
    let shell = with_roster(CLEAN);
    for (options, cause) in [
        ("--bracket --best-of 4", "an odd number"),
        ("--best-of 3", "--bracket"),
        ("--replays r", "--play"),
        ("--play --fights 5", "no use for `--fights`"),
        ("--play --replays roster.csv", "it is a file"),
        ("--csv roster.csv", "one of the files that this command reads"),
        ("--cap 27,000", "`Crag` add up to 28000"),
        ("--set lief=5", "did you mean `life`?"),
    ] {
        let ran = shell.run(&format!("tournament roster.csv {options}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{options}: {}", ran.err);
    }
    assert_eq!(shell.read("roster.csv"), CLEAN);
}
