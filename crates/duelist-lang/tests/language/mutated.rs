//! Whatever the text, the answer is a program that runs or errors that can be shown.

use duelist_core::{Dice, Remember, SeededDice, Site};
use duelist_lang::Script;

use crate::{
    settings::tempers,
    yard::{Agent, schema},
};

/// Every construct, with spaces between the tokens.
const SAMPLE: &str = r#"world yard
param temper = Calm from "tempers.csv" { rage : percent , pause : frames }
param band [ Side ] : length = [ 1m , 250cm ]
enum Mood { calm , wild }
goals 12
var mood = calm ; var uses [ 3 ] = 0 ; countdown fuse = 2s ; stopwatch age
let near ( gap : length ) = distance <= gap and angle within 90° ahead # a note
when near ( band [ left ] ) or not chance rage -> Fight { mood = next ( mood ) }
when doing ( wait ) -> stay
state Idle { otherwise -> Fight ; exit { unwatch all } ; frame { outcome idle } }
state Fight {
    enter { watch burning , stunned }
    on effect ( 100 ) if hp in 10% .. 50% { replan ; become Idle }
    plan { pick { 3 if stamina > 1 : Hit ( slash ) cooldown 2s else 1 , 1 : nothing } }
}
act Hit ( attack : Move ) {
    let n = clamp ( - cost ( attack ) * 2 / grid ( 1 , stamina ) , 0 , round ( 2.5 ) )
    if n == 0 { try attack ( aim : pause ) within 1s } else if fuse != 0 { return } else { stop }
    uses [ n ] += if since ( roar ) > age then 1 else 2
    best { 1 : do say ( n ) cooldown 1s of say or 3000 , 2 : queue wait for random ( 0f .. 1s ) }
}
on damaged ( amount ) { uses [ 0 ] -= amount }"#;

const ODD: [&str; 14] = [
    "\n",
    "\r",
    "\t",
    "\0",
    "\"",
    "#",
    ".",
    "é",
    "龍",
    "\u{301}",
    "🗡",
    "\u{2028}",
    "2147483647",
    "0",
];

/// Whether the text compiled.
fn survives(text: &str) -> bool {
    let script = Script::parse("a.brain", text);
    match script.and_then(|script| script.compile(&schema(), &tempers())) {
        Ok(program) => {
            let mut agent = Agent::of(program);
            for _ in 0..3 {
                let _ = agent.event("damaged", "3").event("effect", "burning").started().think();
                let _ = agent.succeeded().think();
            }
            let memory = agent.program.save(&agent.mind);
            assert_eq!(agent.program.restore(&memory).unwrap().0, agent.mind, "{text}");
            true
        }
        Err(errors) => {
            assert!(errors.to_string().starts_with("error: "), "{text}");
            false
        }
    }
}

fn below(dice: &mut SeededDice, count: usize) -> usize {
    dice.range(Site(0), 0, count as i32 - 1) as usize
}

#[test]
fn mutated_brains_never_panic() {
    assert!(survives(SAMPLE));
    let tokens: Vec<_> = SAMPLE.split_inclusive([' ', '\n']).collect();
    let compiled = (0..6000).filter(|&seed| {
        let mut dice = SeededDice::new(seed, 0);
        let mut text = tokens.clone();
        for _ in 0..=below(&mut dice, 2) {
            let at = below(&mut dice, text.len());
            let other = below(&mut dice, text.len());
            match below(&mut dice, 5) {
                0 => text[at] = "",
                1 => text[at] = tokens[other % tokens.len()],
                2 => text.insert(at, text[other]),
                3 => text.insert(at, ODD[other % ODD.len()]),
                _ => text.swap(at, other),
            }
        }
        survives(&text.concat())
    });
    assert!(compiled.count() > 50, "too few mutants get as far as running");
}

#[test]
fn truncated_brains_never_panic() {
    assert!(SAMPLE.char_indices().filter(|&(end, _)| survives(&SAMPLE[..end])).count() > 10);
}

#[test]
fn random_text_never_panics() {
    let pieces: Vec<_> = SAMPLE.split_inclusive([' ', '\n']).chain(ODD.repeat(4)).collect();
    for seed in 0..2000 {
        let mut dice = SeededDice::new(seed, 1);
        let count = below(&mut dice, 120);
        let soup: String = (0..count).map(|_| pieces[below(&mut dice, pieces.len())]).collect();
        survives(&format!("world yard\n{soup}"));
        survives(&format!("world yard\nplan {{ {} }}", soup.replace(['{', '}', '\n'], "")));
    }
}
