//! Which techs a monster knows, when its file or its settings say something about them.

use duelist::{Duel, Lineup, world::World};

use crate::fighters::{
    folder::{Folder, fingerprint, load},
    roster::{enrolled, print_of, signup},
};

/// The first fighter's techs, without the dash and the knockback that every monster has.
fn techs(duel: &Duel) -> String {
    let moves = &duel.world().cast()[0].moves;
    Vec::from_iter(moves[..moves.len() - 2].iter().map(|it| it.name.as_str())).join(" ")
}

fn extending(rest: &str) -> Duel {
    let sheet = format!("extends = 'kaiju'\n{rest}");
    let table = "name,range\nStomp,melee\nKick,melee\nSpit,mid\n";
    load(Folder::with(&[("mine.toml", &sheet), ("mine.csv", table)]).lineup("mine.toml"))
}

fn setting(key: &str, value: &str) -> String {
    techs(&load(Lineup::new("kaiju").set(key, value)))
}

#[test]
fn the_four_plain_techs_have_the_lanes_default_numbers_at_their_ranges() {
    let table = "name,range\nclaw,melee\ntail_whip,close\ncharge,mid\nbreath,long\n";
    let roster = "name,techs\nA,claw/tail_whip/charge/breath\nB,claw/tail_whip/charge/breath\n";
    let folder = Folder::with(&[("plain.csv", table), ("roster.csv", roster)]);
    let plain = Lineup::new("kaiju").table("techs", &folder.path("plain.csv"));
    assert_eq!(print_of(&enrolled(signup(&folder)), [0, 1]), fingerprint(plain));
}

#[test]
fn a_list_or_a_table_replaces_every_bundled_tech() {
    assert_eq!(setting("techs", "charge,claw"), "charge claw");
    assert_eq!(techs(&extending("body.techs = ['breath', 'charge']")), "breath charge");
    assert_eq!(techs(&extending("tables.techs = 'mine.csv'")), "Stomp Kick Spit");
}

#[test]
fn a_tech_that_is_changed_is_known() {
    let all = "claw horn_toss tail_whip leeching_bite charge breath";
    assert_eq!(setting("moves.charge.force", "40"), all);
    assert_eq!(techs(&extending("moves.charge.force = 40")), all);
    assert_eq!(setting("moves.claw.force", "40"), "claw horn_toss tail_whip leeching_bite breath");
}

#[test]
fn removing_the_four_plain_techs_leaves_only_the_fighters_own() {
    let removed = "[moves]\nclaw = false\ntail_whip = false\ncharge = false\nbreath = false";
    assert_eq!(techs(&extending(&format!("{removed}\nBeam.range = 'long'"))), "Beam");
    assert_eq!(setting("moves.claw", "false"), "tail_whip leeching_bite breath");
    assert_eq!(setting("moves.claw.range", "mid"), "claw tail_whip leeching_bite breath");
    assert_eq!(setting("moves.leeching_bite", "false"), "claw horn_toss tail_whip breath");
}

#[test]
fn a_fighter_can_add_five_techs_at_any_range() {
    let own = |range| String::from_iter((1..=5).map(|n| format!("{range}{n}.range = '{range}'\n")));
    let all = ["melee", "close", "mid", "long"].map(own).concat();
    let known = techs(&extending(&format!("[moves]\n{all}")));
    assert!(known.starts_with("claw tail_whip breath melee1 "), "{known}");
    assert_eq!(known.split(' ').count(), 3 + 20);
}

#[test]
fn a_fighters_own_tech_is_picked_before_a_row_that_differs_in_letter_case() {
    let duel = extending("body.techs = ['Charge', 'CLAW']\nmoves.Charge.range = 'melee'");
    assert_eq!(techs(&duel), "Charge claw");
}

#[test]
fn a_table_says_when_each_row_is_known() {
    let table =
        "name,range,Known When\nA,mid,\nB,mid,Named\nC,mid,range untouched\nD,long,always\n";
    let slip = table.replace("Named", "nammed");
    let folder = Folder::with(&[("good.csv", table), ("slip.csv", &slip)]);
    let with = |file| Lineup::new("kaiju").table("techs", &folder.path(file));
    assert_eq!(techs(&load(with("good.csv"))), "A C D");
    assert_eq!(techs(&load(with("good.csv").set("moves.E", "{ range = 'MID' }"))), "A D E");
    let error = folder.errors(with("slip.csv"));
    assert!(error.contains("slip.csv:3:7") && error.contains("did you mean `named`"), "{error}");
}
