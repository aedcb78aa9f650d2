//! How a fighter is put together from files and settings.

use duelist::{
    Batch, Duel, Lineup, Seat, bundled_names, scaffold,
    world::{Kind, World},
};

use crate::fighters::folder::{Folder, bundled, fingerprint, load};

fn parameter(duel: &Duel, seat: usize, name: &str) -> String {
    duel.brains()[seat].parameters().iter().find(|each| each.name == name).unwrap().value.clone()
}

fn names(duel: &Duel) -> Vec<&str> {
    duel.world().cast().iter().map(|role| role.name.as_str()).collect()
}

fn moves(duel: &Duel, seat: usize) -> Vec<&str> {
    duel.world().cast()[seat].moves.iter().map(|each| each.name.as_str()).collect()
}

#[test]
fn a_file_that_extends_another_changes_only_what_it_names() {
    let text = "extends = 'knight'\n[params]\nreach = '1.8m'\n[moves.normal_slash]\nstamina = 3\n";
    let folder = Folder::with(&[("squire.toml", text)]);
    let by_settings =
        Lineup::new("knight").set("reach", "180cm").set("moves.normal_slash.stamina", "3");
    assert_eq!(fingerprint(folder.lineup("squire.toml")), fingerprint(by_settings));
    assert_ne!(fingerprint(folder.lineup("squire.toml")), fingerprint(Lineup::new("knight")));
    assert_eq!(names(&load(folder.lineup("squire")))[0], "squire");
}

#[test]
fn paths_start_from_the_file_that_they_are_written_in() {
    let folder = Folder::with(&[
        ("base/ogre.toml", "brain = 'minds\\idle.brain'\nrival = 'foe.toml'"),
        ("base/minds/idle.brain", "world ring"),
        ("base/foe.toml", "extends = 'masher'\nname = 'Ægir'"),
        ("big/big.toml", "extends = '../base/ogre.toml'"),
    ]);
    assert_eq!(names(&load(folder.lineup("big"))), ["big", "Ægir"]);
}

#[test]
fn false_removes_an_inherited_move() {
    let text = "extends = 'masher'\n[moves]\ndodge = false";
    let folder = Folder::with(&[("stiff.toml", text)]);
    assert_eq!(moves(&load(folder.lineup("stiff.toml")), 0), ["slash"]);
    assert_eq!(moves(&load(Lineup::new("masher").set("moves.dodge", "false")), 0), ["slash"]);
}

#[test]
fn a_bare_brain_takes_the_body_beside_it_or_else_a_stand_in() {
    let folder = Folder::with(&[
        ("lone.brain", "world ring\nplan { queue heavy_slash }"),
        ("monster.brain", "world lane\nframe { do step_forward }"),
        ("pair.brain", "world ring\nplan { queue poke }"),
        ("pair.toml", "[moves.poke]\nlength = '9f'"),
    ]);
    assert!(moves(&load(folder.lineup("lone.brain")), 0).contains(&"heavy_slash"));
    assert_eq!(names(&load(folder.lineup("monster.brain"))), ["monster", "monster-2"]);
    assert_eq!(moves(&load(folder.lineup("pair.brain")), 0), ["poke"]);
}

#[test]
fn settings_reach_their_own_side_only() {
    let lineup = Lineup::new("kaiju").set("personality", "nervous").set_rival("forward_pct", "99");
    let duel = load(lineup.set("band_low.mid", "340"));
    assert_eq!([0, 1].map(|seat| parameter(&duel, seat, "personality")), ["Nervous", "Selfish"]);
    assert_eq!([0, 1].map(|seat| parameter(&duel, seat, "forward_pct")), ["30%", "99%"]);
    assert_eq!(parameter(&duel, 0, "band_low"), "120, 210, 340, 510");
}

#[test]
fn a_setting_can_reach_into_a_list_and_name_a_move_by_its_id() {
    let duel = load(
        Lineup::new("masher")
            .rival("turtle")
            .set("moves.slash.hits.0.unblockable", "true")
            .set("moves.slash.hits.0.damage", "60"),
    );
    let hit =
        duel.run(1).unwrap().events.into_iter().find(|event| event.kind == Kind::Hit).unwrap();
    assert_eq!((hit.amount, hit.health), (Some(60), Some(40)));

    let slower = |key| fingerprint(Lineup::new("artorias").set(key, "9s"));
    assert_eq!(slower("moves.3006.length"), slower("moves.roar.length"));
    assert_ne!(slower("moves.3006.length"), fingerprint(Lineup::new("artorias")));
}

#[test]
fn one_option_replaces_a_table_for_both_sides() {
    let mine = bundled("personalities.csv").replace("Selfish,12,", "Selfish,77,");
    let techs = "name,range,force,notes\nStomp,melee,40,mine\nLaser Eye,LONG,,\n";
    let folder = Folder::with(&[("mine.csv", &mine), ("moves.csv", techs)]);
    let lineup = Lineup::new("kaiju").table("personalities", &folder.path("mine.csv"));
    let duel =
        load(lineup.table("techs", &folder.path("moves.csv")).set_rival("techs", "Laser Eye"));
    assert_eq!([0, 1].map(|seat| parameter(&duel, seat, "forward_pct")), ["77%", "77%"]);
    assert_eq!(moves(&duel, 0), ["Stomp", "Laser Eye", "dash", "knockback"]);
    assert_eq!(moves(&duel, 1), ["Laser Eye", "dash", "knockback"]);

    let one_side = load(Lineup::new("kaiju").set("techs", &folder.path("moves.csv")));
    assert_eq!((moves(&one_side, 0)[0], moves(&one_side, 1)[0]), ("Stomp", "claw"));
}

#[test]
fn a_replay_plays_again_after_its_files_are_gone() {
    let table = bundled("personalities.csv").replace("Lazy,2,", "Lazy,60,");
    let folder = Folder::with(&[("mine.csv", &table), ("pet.toml", "extends = 'kaiju'")]);
    let lineup = folder.lineup("pet.toml").set("personality", "Lazy");
    let duel = load(lineup.table("personalities", &folder.path("mine.csv")));
    drop(folder);
    assert_eq!(Duel::from_definitions(duel.definitions()).unwrap().run(4), duel.run(4));
}

#[test]
fn a_replay_opens_no_file_of_its_readers() {
    let folder = Folder::with(&[("mine.toml", "extends = 'knight'")]);
    let mut definitions = load(folder.lineup("mine.toml")).definitions().clone();
    definitions.files.remove(&folder.path("mine.toml"));
    let errors = Duel::from_definitions(&definitions).unwrap_err();
    assert!(errors[0].message().starts_with("the replay lacks"), "{errors}");
}

#[test]
fn a_copy_of_any_bundled_fighter_fights_like_the_original() {
    let folder = Folder::with(&[]);
    for name in bundled_names() {
        let copy = folder.path(&format!("my {name}"));
        let written = scaffold(copy.as_ref(), name).unwrap().files;
        assert!(written[1].ends_with(format!("my {name}.brain")));
        assert_eq!(fingerprint(Lineup::new(&copy)), fingerprint(Lineup::new(name)), "{name}");
        let used = load(Lineup::new(&copy)).definitions().files.clone();
        assert!(written.iter().all(|path| used.keys().any(|key| path == key)), "{name}");
    }
}

#[test]
fn a_copy_overwrites_nothing() {
    let folder = Folder::with(&[("ogre/ogre.brain", "mine")]);
    assert!(scaffold(folder.path("ogre").as_ref(), "knight").is_err());
    assert_eq!(std::fs::read_to_string(folder.path("ogre/ogre.brain")).unwrap(), "mine");
    assert_eq!(std::fs::read_dir(folder.path("ogre")).unwrap().count(), 1);
}

#[test]
fn three_rivals_win_together() {
    let duel = load(
        Lineup::new("starter").rival("masher").rival("masher").rival("masher").set("health", "10"),
    );
    let report = duel.sim(&Batch::new(10)).unwrap();
    assert_eq!(report.fighters.iter().map(|each| each.wins).collect::<Vec<_>>(), [0, 10, 10, 10]);
    assert_eq!(duel.run(1).unwrap().winner.unwrap(), "masher + masher-2 + masher-3");
}

#[test]
fn every_bundled_fighter_says_what_it_is() {
    for name in bundled_names() {
        assert!(!load(Lineup::new(name)).profile(Seat(0)).about.is_empty(), "{name}");
    }
    assert!(
        load(Lineup::new("kaiju"))
            .provisos()
            .caveats
            .concat()
            .contains("do not predict the real game")
    );
}

#[test]
fn a_setting_can_reach_an_effect_as_well_as_the_bodys_list_of_them() {
    let first_hit = |lineup: Lineup| {
        let events = load(lineup.rival("masher").set("effects", "ablaze")).run(1).unwrap().events;
        events
            .iter()
            .find(|event| event.kind == Kind::Hit && event.fighter == "masher")
            .unwrap()
            .amount
    };
    assert_eq!(
        first_hit(Lineup::new("warden").set("effects.ablaze.damage_taken", "300%")),
        Some(30)
    );
}

#[test]
fn a_typeset_minus_is_a_minus() {
    let folder = Folder::with(&[("techs.csv", &bundled("techs.csv").replace('-', "\u{2212}"))]);
    let lineup = Lineup::new("kaiju").table("techs", &folder.path("techs.csv"));
    assert_eq!(fingerprint(lineup), fingerprint(Lineup::new("kaiju")));
}
