//! A person's orders and live edits, as inputs of a fight.

use std::sync::Arc;

use duelist::{
    Frames, Lineup, Seat,
    replay::{Command, Input, Replay, Take},
    world::{Dice, Kind, SeededDice, Site},
};

fn orders(frame: u32, seat: u8, action: &str) -> Input {
    let commands = vec![Command::new(action, &[])];
    Input::Orders { frame: Frames(frame), seat: Seat(seat), cancel: true, commands }
}

#[test]
fn an_edit_that_changes_nothing_changes_no_fight() {
    for name in ["knight", "artorias", "kaiju", "warden"] {
        let duel = Arc::new(Lineup::new(name).load().unwrap());
        for seed in 0..5 {
            let (mut take, story) = (Take::new(duel.clone(), seed), duel.run(seed).unwrap());
            let (mut dice, third) = (SeededDice::new(seed, 9), story.frames.0 as i32 / 3);
            for lap in 0..3 {
                take.edit(
                    Frames((lap * third + dice.range(Site(0), 1, third - 1)) as u32),
                    duel.clone(),
                );
            }
            assert_eq!(take.start().finish().unwrap(), (story, Vec::new()), "{name}, seed {seed}");
        }
    }
}

#[test]
fn a_fighter_does_only_what_it_is_told_until_it_is_released() {
    let mut take = Take::new(Lineup::new("knight").rival("turtle").load().unwrap(), 1);
    take.add(orders(0, 0, "wait"));
    take.add(orders(100, 0, "heavy_slash"));
    take.add(Input::Release { frame: Frames(400), seat: Seat(0) });
    let story = take.replay().unwrap().story;
    let own = story.events.iter().filter(|it| it.kind == Kind::Move && it.fighter == "knight");
    let moves = Vec::from_iter(own.map(|it| (it.frame.0, it.name.as_str())));
    assert_eq!(moves[0], (100, "heavy_slash"));
    assert!(moves[1].0 >= 400, "{moves:?}");
}

#[test]
fn inputs_that_cannot_be_followed_are_misfits() {
    let mut take = Take::new(Lineup::new("knight").load().unwrap(), 1);
    take.edit(Frames(1), Lineup::new("kaiju").load().unwrap().into());
    for input in [orders(2, 0, "fly"), orders(3, 0, "approach"), orders(4, 7, "wait")] {
        take.add(input);
    }
    assert_eq!(take.start().finish().unwrap().1, take.inputs());
}

#[test]
fn a_saved_fight_with_every_kind_of_input_still_plays() {
    let replay = Replay::from_json(include_str!("../saved/steered-v1.replay")).unwrap();
    assert!(matches!(replay.inputs[..], [Input::Orders { .. }, .., Input::Edit { .. }]));
    assert_eq!(
        Take::of(&replay, &[]).unwrap().start().finish().unwrap(),
        (replay.story, Vec::new())
    );
}
