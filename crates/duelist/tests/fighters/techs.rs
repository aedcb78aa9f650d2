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
fn a_tech_can_be_removed_or_added() {
    assert_eq!(setting("moves.claw", "false"), "horn_toss tail_whip leeching_bite breath");
    let edited = extending("[moves]\ncharge = false\nbreath = false\nBeam.range = 'long'");
    assert_eq!(techs(&edited), "claw horn_toss tail_whip leeching_bite Beam");
}

#[test]
fn a_fighters_own_tech_is_picked_before_a_row_that_differs_in_letter_case() {
    let duel = extending("body.techs = ['Charge', 'CLAW']\nmoves.Charge.range = 'melee'");
    assert_eq!(techs(&duel), "Charge claw");
}

#[test]
fn a_table_says_which_rows_are_optional() {
    let table = "name,range,Optional\nA,mid,\nB,mid,TRUE\nC,mid,false\n";
    let slip = table.replace("TRUE", "maybe");
    let folder = Folder::with(&[("good.csv", table), ("slip.csv", &slip)]);
    let with = |file| Lineup::new("kaiju").table("techs", &folder.path(file));
    assert_eq!(techs(&load(with("good.csv"))), "A C");
    assert_eq!(techs(&load(with("good.csv").set("techs", "B"))), "B");
    assert!(folder.errors(with("slip.csv")).contains("slip.csv:3:7"));
}
