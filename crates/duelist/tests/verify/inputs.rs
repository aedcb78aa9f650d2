//! Forced rolls.

use duelist::{Duel, Frames, Seat, replay::Input, world::Kind};

use crate::verify::gym::gym;

fn roll(frame: u32, question: u32, answer: i32) -> Input {
    Input::Roll { frame: Frames(frame), seat: Seat(0), question, answer }
}

/// Three questions on every tenth frame, and a jab unless the dice are forced.
fn asker() -> Duel {
    gym("plan {
        if chance 0.0001% { queue kick }
        pick { 1_000_000: nothing, 0: nothing, 1: queue stretch }
        if random(0..1_000_000) == 77 { queue kick }
        queue jab
    }")
}

fn others(inputs: &[Input]) -> Vec<(u32, String)> {
    let (story, misfits) = asker().fight_steered(1, inputs, []).finish().unwrap();
    assert_eq!(misfits, []);
    assert_eq!(asker().fight_forced(1, inputs).finish(&mut ()).unwrap().hash, story.hash);
    let moves = story.events.into_iter().filter(|it| it.kind == Kind::Move && it.name != "jab");
    moves.map(|event| (event.frame.0, event.name)).collect()
}

#[test]
fn each_kind_of_question_can_be_forced() {
    assert_eq!(others(&[]), []);
    let expected = [(10, "kick".into()), (40, "stretch".into()), (70, "kick".into())];
    assert_eq!(others(&[roll(10, 0, 1), roll(40, 1, 2), roll(70, 2, 77)]), expected);
}

#[test]
fn an_input_that_does_not_fit_is_returned_and_changes_nothing() {
    let stranger = Input::Roll { frame: Frames(0), seat: Seat(200), question: 0, answer: 1 };
    let impossible = [(0, 2), (0, -1), (1, 1), (1, 3), (1, -1), (2, -1), (2, i32::MAX), (3, 0)];
    let impossible = impossible.map(|(question, answer)| roll(0, question, answer));
    for input in impossible.into_iter().chain([roll(5, 0, 1), roll(u32::MAX, 0, 1), stranger]) {
        let inputs = vec![input];
        assert_eq!(
            asker().fight_steered(1, &inputs, []).finish().unwrap(),
            (asker().run(1).unwrap(), inputs)
        );
    }
}
