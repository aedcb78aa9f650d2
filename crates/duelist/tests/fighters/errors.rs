//! What a user is told about a bad fighter. The stored messages are there to be read.

use duelist::Lineup;
use insta::assert_snapshot;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::fighters::folder::{Folder, bundled};

fn sheet(text: &str) -> String {
    let folder =
        Folder::with(&[("ogre.toml", text), ("ogre.brain", "world ring\nplan { queue club }")]);
    folder.errors(folder.lineup("ogre.toml"))
}

fn refused(lineups: impl IntoIterator<Item = Lineup>) -> String {
    let errors = lineups.into_iter().map(|lineup| lineup.load().unwrap_err().to_string());
    errors.collect::<Vec<_>>().join("\n\n")
}

#[test]
fn several_faults_of_a_file_are_told_at_once() {
    assert_snapshot!(sheet(
        r#"brain = "ogre.brain"
[body]
helth = 10
walk_speed = "3deg"
[moves.club]
length = 30
[moves.kick]
hits = [{ at = "5f", damage = 1, reach = "1m" }]
[moves.hop]
length = "9f"
travel = [{ from = "1f", to = "5f", by = "1m", toward = "lef" }]
"#
    ));
}

#[test]
fn faults_that_the_world_finds_point_at_their_line() {
    assert_snapshot!(sheet(
        r#"brain = "ogre.brain"
[effects.enraged]
[moves.club]
length = "30f"
hits = [{ at = "45f", damage = 1, reach = "1m" }]
applies = [{ effect = "enrage" }]
"#
    ));
}

#[test]
fn a_move_that_the_body_lacks_is_reported_in_the_brain() {
    assert_snapshot!(sheet("brain = 'ogre.brain'\n[moves.clubs]\nlength = '1s'"));
}

#[test]
fn faults_of_the_file_as_a_whole() {
    let texts = [
        "[body]\nhealth = 3",
        "brian = 'ogre.brain'",
        "brain = 'orge.brain'",
        "brain = ogre.brain",
        "brain = 'ogre.brain'\n[moves.club]\nlength = 30f",
        "brain = 'ogre.brain'\nworld = 'lane'",
        "extends = 'ogre.toml'",
        "extends = 'nite'",
        "extends = 'knight'\nrival = 'kaiju'",
        "extends = 'knight'\n[params]\nraech = '2m'",
        "extends = 'knight'\nbody = 5",
        "format = 2",
    ];
    assert_snapshot!(texts.map(sheet).join("\n\n"));
}

#[test]
fn bad_settings() {
    let (knight, kaiju) = (|| Lineup::new("knight"), || Lineup::new("kaiju"));
    assert_snapshot!(refused([
        Lineup::new("knigth"),
        knight().set("helth", "5").set("zzz", "1"),
        knight().set("health", "lots"),
        knight().set("reach", "2s"),
        knight().set("moves.normal_slash.hits.4.damage", "1"),
        knight().set("moves.normal_slash.lenght", "1s"),
        knight().set("moves.normal_slsh.length", "1s"),
        knight().set("walk_speed", "8cm"),
        Lineup::new("warden").set("effects.ablaze.damage_dealt", "+50%"),
        Lineup::new("warden").set("effects.ablaze.damage_dealt", "150"),
        knight().table("techs", "x.csv"),
        knight().rival("masher").rival("masher").rival("masher").rival("masher"),
        kaiju().set("personality", "Nervus"),
        kaiju().set_rival("life", "99999"),
        kaiju().rival("kaiju").rival("kaiju"),
    ]));
}

#[test]
fn bad_tables() {
    let personalities = bundled("personalities.csv");
    let tables = [
        ("personalities", personalities.replace("Selfish,12,", "Selfish,often,")),
        ("personalities", personalities.replace("knockback_pct", "knock")),
        ("personalities", personalities.replace("Timid", "selfish")),
        ("personalities", personalities.replace("Lazy,2,", "Lazy,150,")),
        ("techs", "name,range\n".into()),
        ("techs", "name,range\n,melee\n".into()),
        ("techs", "name,range,forse\nbite,melee,9\n".into()),
        ("techs", "name,range\n\nbite,melee\nspit,far\n".into()),
        ("techs", "name,range,cost\nbite,melee,1,2\n".into()),
        ("techs", "name;range;force\nbite;melee;1,500\n".into()),
        ("techs", "name,range\nbite,melee\nbite,mid\n".into()),
        ("techs", "\n\n".into()),
    ];
    let errors = tables.map(|(name, text)| {
        let folder = Folder::with(&[("table.csv", &text)]);
        folder.errors(Lineup::new("kaiju").table(name, &folder.path("table.csv")))
    });
    assert_snapshot!(errors.join("\n\n"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_fights_or_gets_an_error(
        which in 0..5_usize,
        at: prop::sample::Index,
        cut in 0..12_usize,
        put in r#"[-0-9a-z"=,.;\[\]{}\né]{0,4}|99999999999|0|false"#,
    ) {
        let files = ["knight.toml", "knight.brain", "kaiju.toml", "techs.csv", "personalities.csv", "kaiju.brain"];
        let folder = Folder::with(&[]);
        files.iter().for_each(|file| folder.write(file, bundled(file).as_bytes()));
        let mut text = bundled(files[which]).into_bytes();
        let start = at.index(text.len());
        text.splice(start..text.len().min(start + cut), put.bytes());
        folder.write(files[which], &text);
        match folder.lineup(files[if which < 2 { 0 } else { 2 }]).load() {
            Ok(duel) => prop_assert!(duel.run(1).is_ok_and(|story| story.frames.0 > 0)),
            Err(errors) => prop_assert!(errors.to_string().starts_with("error: ")),
        }
    }
}
