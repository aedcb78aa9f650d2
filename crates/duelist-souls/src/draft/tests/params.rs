use super::{
    tae::{event, own, timelines},
    *,
};

const CSV: &str = "\
ID,Name,iconId,effectEndurance,pad,replaceSpEffectId,spCategory,categoryPriority,
10,Cooling, after the combo,-1,40,[0|0|0],11,120,0,
11,,-1,0.5,[0|0|0],12,0,0,
12,Ready,-1,-1,[0|0|0],13,120,0,
20,Cue 1,2,-1,0,[0|0|0],-1,20,0,
21,Glow,-1,5,[0|0|0],-1,20,0,
30,Low,-1,-1,[0|0|0],-1,200,1,
31,Low too,-1,-1,[0|0|0],-1,200,1,
32,High,-1,-1,[0|0|0],-1,200,2,
";

pub(super) fn read(bytes: impl AsRef<[u8]>) -> Result<EffectParams, String> {
    let folder = folder(&[("effects.csv", bytes)]);
    read_effect_params(&folder.path().join("effects.csv")).map_err(|error| error.to_string())
}

fn line(draft: &Draft, id: u32) -> Option<&str> {
    let mut lines = draft.text.lines().filter_map(|it| it.strip_prefix(&format!("{id} = ")));
    lines.next()?.split('#').next().map(str::trim)
}

#[test]
fn an_applied_effect_is_declared_if_it_leads_to_one_that_the_script_names() {
    let tae = timelines(&[(3000, own(&[event(67, 0, 1, 10), event(401, 0, 1, 21)]))]);
    let needs = needs(&[3000], &[12, 20, 99]);
    let params = read(CSV).unwrap();
    let draft = draft(
        Head { script: "a.lua", game: Game::EldenRing, is_game_guessed: false, common: None },
        &needs,
        Some(&tae),
        Some(&params),
    );
    assert!(load(&draft.text).effects.keys().eq(["10", "11", "12", "20", "99"]));
    assert_eq!(line(&draft, 10), Some(r#"{ lasts = "1200f", then = 11, replaces = [12] }"#));
    assert_eq!(line(&draft, 11), Some(r#"{ lasts = "15f", then = 12 }"#));
    assert_eq!(line(&draft, 12), Some("{ replaces = [10] }"));
    assert_eq!(line(&draft, 20), Some(r#"{ lasts = "1f" }"#));
    assert!(draft.text.contains("Its row is called: Cooling, after the combo\n10 = "));
    assert!(has_note(&draft, "Not found in SpEffectParam", "99"));
    assert!(has_note(&draft, "Passed over, as applied", "21"));
}

#[test]
fn category_200_replaces_only_its_own_priority_except_in_dark_souls_3() {
    let needs = needs(&[], &[30, 31, 32]);
    let params = read(CSV).unwrap();
    let of = |game| {
        draft(
            Head { script: "a.lua", game, is_game_guessed: false, common: None },
            &needs,
            None,
            Some(&params),
        )
    };
    assert_eq!(line(&of(Game::EldenRing), 30), Some("{ replaces = [31] }"));
    assert_eq!(line(&of(Game::DarkSouls3), 30), Some("{ replaces = [31, 32] }"));
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let semicolons = CSV.replace(',', ";").replace("g; a", "g, a").replace("1;2;", "1,2;");
    for saved in [
        utf16(CSV),
        format!("\u{feff}{}", CSV.replace('\n', "\r\n")).into(),
        CSV.replace(",\n", "\n").into(),
        CSV.replacen(",\n", "\n", 1).into(),
        CSV.replace("Cooling, after the combo", "\"Cooling, after the combo\"").into(),
        format!("sep=;\n{}", semicolons.replace("0.5", "0,500").replace('-', "\u{2212}")).into(),
    ] {
        assert_eq!(read(saved).unwrap(), read(CSV).unwrap());
    }
}

#[test]
fn xml_takes_an_omitted_value_from_its_field() {
    let xml = r#"<param><fields>
        <field name="effectEndurance" defaultValue="-1" /><field name="spCategory" defaultValue="120" />
        </fields><rows>
        <row id="1" name="A &amp; B" effectEndurance="2,5" /><row id="2" paramdexName="C" />
        <row id="3"><field name="spCategory">0</field></row>
        </rows></param>"#;
    let csv = "ID,Name,effectEndurance,spCategory\n1,A & B,2.5,120\n2,C,-1,120\n3,,-1,0";
    assert_eq!(read(xml).unwrap(), read(csv).unwrap());
    assert_eq!(read(xml).unwrap().absent, ["replaceSpEffectId", "categoryPriority"]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, cause, line) in [
        (String::new(), "no column is called `ID`", 1),
        (CSV.replace("effectEndurance", "hp"), "it is not SpEffectParam", 1),
        (CSV.replace(",40,", ",long,"), "`effectEndurance` cannot be `long`", 2),
        (CSV.replace("0.5", "0,5"), "this row has 9 cells, and the header 8", 3),
        (CSV.replace("Glow", "\"Glow"), "a quote not closed", 6),
        (CSV.replace(",200,2,\n", ""), "this row has 6 cells, and the header 8", 9),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(cause) && error.contains(&format!(".csv:{line}:")), "{error}");
    }
}

#[test]
fn a_table_of_a_game_s_size_is_read() {
    let titles: String = (0..400).map(|at| format!("field{at},")).collect();
    let cells = "0.25,".repeat(400);
    let rows: String = (0..12_000).map(|id| format!("{id},Row,{cells}{id},\n")).collect();
    let params = read(format!("ID,Name,{titles}effectEndurance,\n{rows}")).unwrap();
    assert_eq!(params.rows[&11_999].seconds, Some(11_999.0));
}
