//! The exports here are made up, in the forms that the tools' sources give.

mod any;
mod params;
mod tae;

use std::{fs, sync::Arc};

use crate::AnimationKind;
use duelist_worlds::{
    Time,
    ring::{Direction, Fighter, Ring},
};
use tempfile::TempDir;

use super::*;
use duelist_bench::{Lineup, Node};
use duelist_lab::Batch;
use duelist_lang::text::File;

fn needs(attacks: &[u32], effects: &[u32]) -> Needs {
    let attack = Animation::new(AnimationKind::Attack, &["Act01", "Interrupt"]);
    Needs {
        animations: attacks.iter().map(|&id| (id, attack.clone())).collect(),
        effects: effects.iter().map(|&id| (id, EffectUse::OWN)).collect(),
        warps: false,
    }
}

fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn parse(text: &str) -> Node {
    let file = Arc::new(File { path: "draft.toml".into(), text: text.into() });
    Node::parse(&file).unwrap_or_else(|errors| panic!("{errors}"))
}

/// The fighter, once the ring has accepted it.
fn load(text: &str) -> Fighter {
    let mut doc = parse(&text.replace("\nplaceholder = true\n", "\n"));
    ["brain", "game", "rival"].into_iter().for_each(|key| drop(doc.take(key)));
    let fighter: Fighter = doc.read().unwrap_or_else(|error| panic!("{error}"));
    let cast = [("draft".into(), fighter.clone()), ("rival".into(), Fighter::default())];
    assert_eq!(Ring::new(&cast).err(), None, "{text}");
    fighter
}

/// The names of the moves that have the key `placeholder`.
fn unfinished(text: &str) -> Vec<String> {
    let doc = parse(text);
    let moves = doc.get("moves").into_iter().flat_map(Node::entries);
    moves.filter(|(_, it)| it.get("placeholder").is_some()).map(|(name, _)| name.clone()).collect()
}

fn has_note(draft: &Draft, start: &str, items: &str) -> bool {
    draft.notes.iter().any(|note| note.starts_with(start) && note.ends_with(&format!(": {items}.")))
}

fn everything() -> Needs {
    let mut needs = Needs { warps: true, ..needs(&[3000], &[5401]) };
    for (id, bearing) in [(6000, 0), (6001, 180), (6002, -90), (6003, 90)] {
        needs.animations.insert(id, Animation::new(AnimationKind::Step { bearing }, &["Act45"]));
    }
    needs.effects.extend([(5025, EffectUse::OBSERVED), (90, EffectUse::RIVAL)]);
    needs
}

#[test]
fn placeholders_give_a_script_all_that_it_needs() {
    let text = placeholders(&everything());
    let fighter = load(&text);
    assert_eq!(unfinished(&text), ["3000", "6000", "6001", "6002", "6003", "warp"]);
    assert!(fighter.effects.keys().eq(["5025", "5401"]));
    assert!(fighter.moves.values().all(|it| it.applies.is_empty()));
    assert_eq!(fighter.moves["3000"].length, Time(60));
    let ways = fighter.moves.values().flat_map(|it| &it.travel).map(|travel| travel.toward);
    assert!(ways.eq([Direction::Ahead, Direction::Behind, Direction::Left, Direction::Right]));
}

#[test]
fn a_boss_that_always_attacks_fights_for_about_a_minute() {
    let body = placeholders(&needs(&[3000], &[])).replace("placeholder = true", "");
    let brain = "world ring\nplan { queue approach(4m, run: distance > 8m) for 3s; queue 3000 }";
    let folder = folder(&[("boss.toml", body.as_str()), ("boss.brain", brain)]);
    duelist_bench::register_world::<Ring>();
    let hunter = concat!(env!("CARGO_MANIFEST_DIR"), "/../duelist/fighters/hunter.toml");
    let boss = folder.path().join("boss.brain");
    let duel = Lineup::new(boss.to_str().unwrap()).rival(hunter).load().unwrap();
    let seconds = duel.sim(&Batch::new(50)).unwrap().lengths.mean / 30.0;
    assert!((45.0..80.0).contains(&seconds), "{seconds}");
}

#[test]
fn without_exports_every_value_is_marked_as_made_up() {
    let text = draft(
        Head { script: "boss.lua", game: Game::Sekiro, is_game_guessed: false, common: None },
        &everything(),
        None,
        None,
    )
    .text;
    assert!(text.contains("brain = \"boss.lua\"\ngame = \"sekiro\"\nrival = \"hunter\"\n"));
    assert!(text.contains("[moves.3000]\n# Played as an attack by Act01, Interrupt.\n"));
    assert!(text.contains("# The script looks for these on its rival: 90.\n"));
    let (_, tables) = text.split_once("[arena]").unwrap();
    for line in tables.lines().filter(|line| line.contains(" = ")) {
        assert!(line.ends_with("# placeholder") || line == "placeholder = true", "{line}");
    }
}
