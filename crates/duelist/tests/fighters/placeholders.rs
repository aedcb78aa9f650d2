//! A user's own fighter is taken before a bundled monster of the same name.

use duelist::{Lineup, Seat};

use crate::fighters::{
    folder::{Folder, fingerprint, load},
    roster::{enrolled, print_of, signup},
};

const OWN: &str = "extends = 'kaiju'\nabout = 'Mine'\nbody.power = 9000";

#[test]
fn a_file_beside_it_is_what_a_fighter_or_a_roster_names() {
    let folder = Folder::with(&[
        ("gomora.toml", OWN),
        ("suezo/suezo.toml", OWN),
        ("child.toml", "extends = 'gomora'\nrival = 'suezo'"),
        ("roster.csv", "name,fighter\nA,gomora\nB,suezo\n"),
    ]);
    let strong = fingerprint(Lineup::new("kaiju").set("power", "9000").set_rival("power", "9000"));
    assert_eq!(fingerprint(folder.lineup("child.toml")), strong);
    assert_eq!(print_of(&enrolled(signup(&folder)), [0, 1]), strong);
    assert_eq!(load(folder.lineup("child.toml")).profile(Seat(1)).about, "Mine");
}

#[test]
fn a_file_can_extend_the_bundled_monster_of_its_own_name() {
    let folder = Folder::with(&[("gomora.toml", "extends = 'gomora'")]);
    assert_eq!(fingerprint(folder.lineup("gomora.toml")), fingerprint(Lineup::new("gomora")));
}
