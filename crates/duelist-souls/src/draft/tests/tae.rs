use std::fmt::Display;

use super::*;

pub(super) fn event(kind: u32, start: impl Display, end: impl Display, value: i64) -> String {
    format!(
        "<event>\n<type>{kind}</type><unk04>0</unk04>
         <startTime>{start}</startTime><endTime>{end}</endTime><group>-1</group>
         <params><param name=\"Any\" value=\"{value}\" /><param name=\"B\" value=\"0,5\" /></params>
         </event>"
    )
}

pub(super) fn own(events: &[String]) -> String {
    format!("<name /><header><type>Standard</type></header><events>{}</events>", events.concat())
}

pub(super) fn import(source: u32) -> String {
    format!("<header><type>ImportOtherAnim</type><animId>{source}</animId></header><events />")
}

fn single_file(anims: &[(u32, String)]) -> String {
    let anims = anims.iter().map(|(id, anim)| format!("<anim><id>{id}</id>{anim}</anim>\n"));
    let anims: String = anims.collect();
    format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<taeFile><anims>{anims}</anims></taeFile>")
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Timelines, String> {
    let folder = folder(&[("c1.tae.xml", bytes)]);
    read_timelines(&folder.path().join("c1.tae.xml")).map_err(|error| error.to_string())
}

pub(super) fn timelines(anims: &[(u32, String)]) -> Timelines {
    read(single_file(anims)).unwrap()
}

fn drafted(needs: &Needs, anims: &[(u32, String)]) -> Draft {
    draft(
        Head { script: "a.lua", game: Game::EldenRing, is_game_guessed: false, common: None },
        needs,
        Some(&timelines(anims)),
        None,
    )
}

fn slash() -> String {
    own(&[
        event(0, 1.5, 3, 23),
        event(0, 0, 0.1, 7),
        event(0, 0.6, 0.8, 7),
        event(0, 0.8, 100, 7),
        event(0, 0.5, 1.2, 24),
        event(1, 1, 1.1, 0),
        event(1, 1, 1.2, 0),
        event(304, 2, 2.1, 0),
        event(2, 1.2, 1.3, 0),
        event(67, 1.3, 1.5, 5025),
        event(66, 0, 1, 77),
        event(129, 0, "3.4028235E+38", 0),
    ])
}

#[test]
fn events_become_frames() {
    let draft = drafted(&needs(&[3000], &[5025, 5026]), &[(3000, slash())]);
    let fighter = load(&draft.text);
    let slash = &fighter.moves["3000"];
    // 30 frames to a second, and an event at 0 s is on frame 1.
    assert_eq!(
        (slash.length, slash.combo, slash.track),
        (Time(90), Some(Time(45)), Some(Time(18)))
    );
    assert!(slash.hits.iter().map(|it| (it.at.0, it.grab.is_some())).eq([(31, false), (61, true)]));
    assert!(slash.shots.iter().map(|it| it.at.0).eq([37]));
    assert!(slash.applies.iter().map(|it| (it.effect.0.as_str(), it.at.0)).eq([("5025", 40)]));
    assert!(slash.steady);
    assert_eq!(fighter.effects["5025"].lasts, Some(Time(6)));
    assert!(has_note(&draft, "Passed over, as applied", "77"));
    assert!(has_note(&draft, "Passed over, other TAE events", "129"));
    assert!(has_note(&draft, "No move brings", "5026"));
}

#[test]
fn only_a_move_with_a_made_up_value_is_a_placeholder() {
    let anims = [(3000, slash()), (3006, own(&[event(0, 2, 2.5, 23)])), (3007, own(&[]))];
    let draft = drafted(&needs(&[3000, 3006, 3007, 3008], &[]), &anims);
    assert_eq!(unfinished(&draft.text), ["3000", "3007", "3008"]);
    assert!(has_note(&draft, "Timed from the TAE", "3000, 3006"));
    assert!(has_note(&draft, "No events found", "3007, 3008"));
}

#[test]
fn imports_are_followed_and_the_lowest_offset_is_used() {
    let lasting = |seconds: u32| own(&[event(16, 0, seconds, 0)]);
    let anims = [
        (3000, import(3001)),
        (3001, import(2_003_002)),
        (1_003_002, lasting(1)),
        (2_003_002, lasting(4)),
        (3003, import(3003)),
    ];
    let draft = drafted(&needs(&[3000, 3002, 3003], &[]), &anims);
    let moves = load(&draft.text).moves;
    assert_eq!((moves["3000"].length, moves["3002"].length), (Time(120), Time(30)));
    assert!(has_note(&draft, "Found only under an offset", "1003002"));
    assert!(has_note(&draft, "Passed over, as the same actions", "2003002"));
    assert!(has_note(&draft, "No events found", "3003"));
}

#[test]
fn a_folder_reads_like_a_single_file() {
    let anim = format!("<anim>{}</anim>", slash());
    let folder = folder(&[("anim-001003000.xml", anim.as_str()), ("_witchy-tae.xml", "<tae />")]);
    assert_eq!(read_timelines(folder.path()).unwrap(), timelines(&[(1_003_000, slash())]));

    fs::write(folder.path().join("anim-001003000 - copy.xml"), anim).unwrap();
    assert_eq!(read_timelines(folder.path()).unwrap().strays, ["anim-001003000 - copy.xml"]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = single_file(&[(3000, slash())]);
    let bytes = "<isUnk>True</isUnk><unkParams>161,19,0,0,0,0,0,0</unkParams><params>";
    for saved in [
        utf16(&clean),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace(">1.", ">1,").replace(">0.", ">0,").into(),
        clean.replace("\"7\"", "\"7: Disable Turning\"").replace(">100<", ">INF<").into(),
        clean
            .replace(
                r#"<params><param name="Any" value="5025" /><param name="B" value="0,5" />"#,
                bytes,
            )
            .into(),
    ] {
        assert_eq!(read(saved), read(&clean));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let good = single_file(&[(3000, own(&[event(67, 1, 2, 5025)]))]);
    for (text, cause, line) in [
        (good.replace(">1<", ">soon<"), "`startTime` cannot be `soon`", 4),
        (good.replace("<endTime>2</endTime>", ""), "this `event` has no `endTime`", 2),
        (good.replace("5025", "x"), "expected a whole number, found `x`", 5),
        (good.replace("</params>", "</parms>"), "not well-formed XML", 5),
        (good.replace("</anims></taeFile>", ""), "not well-formed XML", 6),
        ("\n<param />".into(), "not an export of a TAE", 2),
        ("<a>".repeat(100_000), "more than 64 elements deep", 1),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(cause) && error.contains(&format!("c1.tae.xml:{line}:")), "{error}");
    }
    assert!(read(b"TAE \0\0\0\xff").unwrap_err().contains("with WitchyBND"));
    let empty = read_timelines(TempDir::new().unwrap().path()).unwrap_err();
    assert!(empty.message().ends_with("holds no animations"));
}
