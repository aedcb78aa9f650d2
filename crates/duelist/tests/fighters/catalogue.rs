//! Techs picked from a catalogue. The one here is made up, in the layout of Monster Rancher 2's.

use duelist::{Lineup, tournament::Signup};

use crate::fighters::{
    folder::{Folder, fingerprint},
    roster::{enrolled, print_of, signup},
};

const CATALOGUE: &str = include_str!("data/catalogue.csv");

/// Its rows 11 to 13 in the lane's own terms, at 30 frames a second.
const TRANSLATED: &str = "\
id,name,range,stat,accuracy,force,wither,sharpness,cost,effect,hit_frames,miss_frames
11,Nudge,melee,power,12,9,0,0,11,none,75,93
12,Pebble Toss,close,power,-3,22,7,5,21,none,120,105
13,Leech Song,mid,intelligence,-9,25,0,10,35,steal,156,120
";

fn picking(techs: &str) -> (Folder, Signup) {
    let roster = format!("name,techs\nA,\"{techs}\"\nB,12\n");
    let files = [("roster.csv", &*roster), ("all.csv", CATALOGUE), ("own.csv", TRANSLATED)];
    let folder = Folder::with(&files);
    let signup = signup(&folder).table("techs", &folder.path("all.csv"));
    (folder, signup)
}

#[test]
fn picks_by_id_or_name_fight_as_the_same_techs_written_out() {
    for techs in ["11,12,13", "11 12 13", "11; pebble toss; Leech Song", "11 / 12 / LEECH SONG"] {
        let (folder, signup) = picking(techs);
        let same = Lineup::new("kaiju").table("techs", &folder.path("own.csv"));
        let same = fingerprint(same.set_rival("techs", "12"));
        assert_eq!(print_of(&enrolled(signup), [0, 1]), same, "{techs}");
    }
}

#[test]
fn titles_written_as_words_read_the_same() {
    let (folder, signup) = picking("11 13 22");
    let before = print_of(&enrolled(signup.clone()), [0, 1]);
    let spaced = CATALOGUE.replace("Technique", "Technique ").replace("GutsCost", "guts_cost");
    folder.write("all.csv", spaced.as_bytes());
    assert_eq!(print_of(&enrolled(signup), [0, 1]), before);
}

#[test]
fn an_effect_that_the_lane_lacks_is_reported_only_if_its_tech_is_picked() {
    let caveats = |techs| {
        let (_folder, signup) = picking(techs);
        enrolled(signup).provisos().caveats.join("\n")
    };
    let told = caveats("Sulk, 14");
    assert!(told.contains("Sulk (22) is only approximated: here it drains no guts"), "{told}");
    assert!(told.contains("Belly Flop (14)") && told.contains("SelfDamageMiss is 20"), "{told}");
    assert!(!caveats("11, 13").contains("approximated"));
}

#[test]
fn namesakes_can_both_be_picked_by_id() {
    let (_folder, signup) = picking("11, 21");
    let report = enrolled(signup).matchup([0, 1]).unwrap().sim(&duelist::Batch::new(1)).unwrap();
    assert!(["Nudge #11", "Nudge #21"].iter().all(|it| report.fighters[0].moves.contains_key(*it)));
}

#[test]
fn bad_picks() {
    let errors = ["Nudge", "Pebble Tos, 99"].map(|techs| {
        let (folder, signup) = picking(techs);
        signup.load().unwrap_err().to_string().replace(&folder.path(""), "")
    });
    insta::assert_snapshot!(errors.join("\n\n"));
}
