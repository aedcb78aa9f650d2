//! Files as people really save them.

use duelist::Lineup;

use crate::fighters::folder::{Folder, bundled, fingerprint};

/// The same text in each encoding and with each kind of line ending.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace('\n', "\r").into_bytes(),
        text.trim_end().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        text.chars().map(|c| c as u8).collect(),
        marked.into_bytes(),
    ]
}

#[test]
fn a_fighter_reads_the_same_in_any_encoding() {
    let (folder, expected) = (Folder::with(&[]), fingerprint(Lineup::new("knight")));
    let brain = savings(&format!("# épée\n{}", bundled("knight.brain")));
    let sheet = savings(&format!("name = 'Écuyer'\n{}", bundled("knight.toml")));
    for (brain, sheet) in brain.iter().zip(&sheet) {
        folder.write("knight.brain", brain);
        folder.write("knight.toml", sheet);
        assert_eq!(fingerprint(folder.lineup("knight.toml")), expected);
        assert_eq!(
            folder.lineup("knight.toml").load().unwrap().run(1).unwrap().fighters[0],
            "Écuyer"
        );
    }
}

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_saved_it() {
    let clean = bundled("personalities.csv").replace("Selfish,12,", "Selfish,15.5,");
    let (header, rows) = clean.split_once('\n').unwrap();
    let semicolons = clean.replace(',', ";").replace("15.5", "15,5");
    let quoted = clean.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\"")));
    let variants = [
        clean.replace(',', "\t"),
        clean.replace(',', " , "),
        clean.replace("15.5", "1.55E+01").replace(',', ",\u{a0}"),
        clean.replace('\n', ",,\n\n,,,\n"),
        clean.replace("15.5", "15.5%").replace("Selfish", "SELFISH"),
        format!("{}\n{rows}", header.to_uppercase().replace('_', " ")),
        format!("Personalities, as of May\n\n{clean}"),
        format!("sep=;\nMy table;;;\n{semicolons}"),
        quoted.collect(),
    ];
    let folder = Folder::with(&[("table.csv", &clean)]);
    let play =
        || fingerprint(Lineup::new("kaiju").table("personalities", &folder.path("table.csv")));
    let expected = play();
    let exact = Lineup::new("kaiju").set("forward_pct", "15.5%").set_rival("forward_pct", "15.5%");
    assert_eq!(expected, fingerprint(exact));
    for variant in variants.iter().flat_map(|text| savings(text)) {
        folder.write("table.csv", &variant);
        assert_eq!(play(), expected, "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_source_file_over_the_limit_is_refused() {
    let folder = Folder::with(&[("big.brain", &"#".repeat((8 << 20) + 1))]);
    assert!(folder.errors(folder.lineup("big.brain")).contains("larger than the limit of 8 MiB"));
}

#[test]
fn large_brains_are_refused_together_unless_they_are_one() {
    let brain = format!("world ring\n#{}", "x".repeat(6 << 20));
    let folder = Folder::with(&[("a.brain", &brain), ("b.brain", &brain)]);
    let against = |rival| folder.lineup("a.brain").rival(&folder.path(rival));
    assert!(folder.errors(against("b.brain")).contains("together over the limit of 10 MiB"));
    let duel = against("a.brain").load().unwrap();
    assert!(std::ptr::eq(duel.brains()[0].program().unwrap(), duel.brains()[1].program().unwrap()));
}

#[test]
fn code_pages_are_told_apart() {
    let western = [
        "Hélène",
        "Anaïs",
        "Jürgen",
        "éléphant",
        "Größe",
        "Pokémon’s",
        "“Zoë”",
        "Åsa Søndergård",
        "Niño",
        "90°",
    ];
    let japanese =
        ["ゴモラとゼットン", "ゼットン", "怪獣", "騎士アルトリウス", "ばるたん星人", "表ソ"];
    let others = [("Чудовище", encoding_rs::WINDOWS_1251), ("骑士的攻击距离", encoding_rs::GBK)];
    let western = western.map(|name| (name, encoding_rs::WINDOWS_1252));
    let japanese = japanese.map(|name| (name, encoding_rs::SHIFT_JIS));
    for (name, encoding) in western.into_iter().chain(japanese).chain(others) {
        let text = format!("name,life\n{name},100\n");
        assert_eq!(duelist::decode_text("roster.csv", &encoding.encode(&text).0).unwrap(), text);
    }
}

#[test]
fn full_width_digits_in_a_table_are_digits() {
    let table =
        duelist::parse_table("t.csv", "name,a,b\nゴモラ２,１５．５,－３％\n".as_bytes()).unwrap();
    assert_eq!(table.rows[0].cells, ["ゴモラ２", "15.5", "-3%"]);
}

#[test]
fn a_fighter_reads_the_same_in_any_letter_case_and_with_decimal_commas() {
    let clean = "extends = 'knight'
        [params]\nslashes_per_cycle = 3
        [body]\nhealth = 120\nwalk_speed = '2.5m/s'
        [moves.normal_slash]\nhits = [{ at = '8f', damage = 30, reach = '2.25m' }]";
    let folder =
        Folder::with(&[("a.toml", clean), ("b.toml", &clean.to_uppercase().replace("2.", "2,"))]);
    assert_eq!(fingerprint(folder.lineup("b.toml")), fingerprint(folder.lineup("a.toml")));
    assert_ne!(fingerprint(folder.lineup("a.toml")), fingerprint(Lineup::new("knight")));
    let set = |file| fingerprint(folder.lineup(file).set("slashes_per_cycle", "1"));
    assert_eq!(set("b.toml"), set("a.toml"));
}

#[test]
fn what_could_be_read_two_ways_is_refused() {
    let folder = Folder::with(&[(
        "a.brain",
        "world ring\nparam reach = 2m\nplan { queue approach(reach) }",
    )]);
    let cases = [
        ("[body]\nhealth = 1\nHealth = 2", "unknown key `Health`"),
        ("[params]\nreach = '1,500m'", "`1,500m` is not a number"),
        ("[params]\nreach = [1, 5]", "`1, 5` is not a number"),
    ];
    for (text, cause) in cases {
        folder.write("b.toml", format!("extends = 'knight'\nbrain = 'a.brain'\n{text}").as_bytes());
        let errors = folder.errors(folder.lineup("b.toml"));
        assert!(errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_small_file_that_would_take_much_memory_is_refused_by_its_limit() {
    let table =
        |text: String| duelist::parse_table("t.csv", text.as_bytes()).map(|it| it.rows.len());
    assert_eq!(table(format!("name\n{}", "a\n".repeat(100_000))), Ok(100_000));
    let too_long = table(format!("name\n{}", "a\n".repeat(100_001)));
    assert!(too_long.unwrap_err().message().contains("limit of 100,000 rows"));
    let too_wide = table(format!("name{}\na", ",".repeat(16_384)));
    assert!(too_wide.unwrap_err().message().contains("limit of 16,384 columns"));

    let folder = Folder::with(&[
        ("long.toml", &format!("rules = [{}]", "1,".repeat(1_000_000))),
        ("deep.toml", &format!("rules = {}{}", "[".repeat(81), "]".repeat(81))),
    ]);
    assert!(folder.errors(folder.lineup("long.toml")).contains("limit of 1 million values"));
    assert!(folder.errors(folder.lineup("deep.toml")).contains("limit of 80 levels"));
}

#[test]
fn a_battle_script_that_is_empty_does_not_pass_in_silence() {
    let folder = Folder::with(&[("1_battle.lua", ""), ("helpers.lua", "")]);
    let findings = duelist::check(&[folder.path("")], &[]).unwrap().findings;
    let messages = Vec::from_iter(findings.iter().map(|it| it.message()));
    assert_eq!(messages[0], "this is named as a battle script, but registers no goal");
    assert!(messages[1].starts_with("nothing was checked") && messages.len() == 2);
}
