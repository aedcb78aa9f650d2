use duelist::{
    Script, Seat, Settings,
    game::{self, Actions, Agent, Brain, Frames},
    parse_table,
    replay::{Input, Replay, ReplayError, Take, open_replay},
    world::Kind,
};

use crate::game::hive::{Hive, QUEEN, at, brain, play};

/// A frame, an agent's name and an action's name.
type Ordered = (u32, String, String);

fn play_and_note(name: &str, agent: &mut Agent<Hive>, frame: u32, all: &mut Vec<Ordered>) {
    for action in play(agent, frame).iter().filter_map(|order| order.action()) {
        all.push((
            frame,
            name.into(),
            agent.brain().schema().actions()[action.id().index()].name.clone(),
        ));
    }
}

/// Two agents with different brains of one name. One is recorded from the middle of its life, and is
/// rolled back, reloaded and restored. The other arrives late, and reads a table.
fn eventful() -> (Replay, Vec<Ordered>) {
    let tabled = QUEEN
        .replace("param reach = 2m", "param caste = Scout from \"castes.csv\" { reach: length }");
    let table = parse_table("castes.csv", b"caste;reach\nScout;1m\n\"Guard, royal\";3m\nWorker;4m")
        .unwrap();
    let settings = Settings::new().table("castes", table).set("caste", "Worker");
    let script = Script::parse("queen.brain", &tabled).unwrap();
    let mut worker = Brain::compile(&script, 20, &settings).unwrap().spawn(5);

    let (mut queen, mut ordered) = (brain(QUEEN).spawn(3), Vec::new());
    (0..60).for_each(|frame| drop(play(&mut queen, frame)));
    queen.news.failed();
    let saved = queen.snapshot();
    queen.record(Frames(0));
    worker.record(Frames(100));
    for frame in 0..400 {
        match frame {
            150 => drop(
                queen.reload(&brain(&QUEEN.replace("3: queue sting", "1: queue sting"))).unwrap(),
            ),
            250 => drop(queen.restore(&saved).unwrap()),
            _ => {}
        }
        let kept = queen.clone();
        (0..frame % 3).for_each(|_| queen.think(&at(19.0)).for_each(drop));
        queen = kept;
        play_and_note("queen", &mut queen, frame, &mut ordered);
        if frame >= 100 {
            play_and_note("worker", &mut worker, frame, &mut ordered);
        }
    }
    (game::replay([("queen", &queen), ("worker", &worker)]).unwrap(), ordered)
}

fn played_again(replay: &Replay) -> Take {
    let take = Take::of(replay, &[]).unwrap_or_else(|errors| panic!("{errors}"));
    let (story, misfits) = take.start().finish().unwrap();
    assert_eq!((replay.story.divergence(&story), misfits), (None, vec![]));
    take
}

#[test]
fn a_replay_tells_what_the_game_was_ordered_and_plays_again_from_its_text() {
    let (replay, ordered) = eventful();
    let moves = replay.story.events.iter().filter(|event| event.kind == Kind::Move);
    let told = Vec::from_iter(
        moves.map(|event| (event.frame.0, event.fighter.clone(), event.name.clone())),
    );
    assert!(ordered.len() > 100);
    assert_eq!((told, replay.story.frames), (ordered, Frames(400)));
    assert!(
        replay
            .story
            .events
            .iter()
            .any(|event| event.kind == Kind::Event && event.name == "hurt(10)")
    );
    played_again(&Replay::from_json(&replay.to_json()).unwrap());
}

#[test]
fn a_recording_of_version_1_opens_and_plays_the_same() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/game-v1.replay");
    played_again(&open_replay(path.as_ref()).unwrap());
}

#[test]
fn why_finds_the_line_behind_each_order() {
    let (replay, ordered) = eventful();
    let take = played_again(&replay);
    let sprays = ordered.iter().filter(|(_, _, action)| action == "acid_spray");
    assert!(sprays.clone().count() > 4);
    for (frame, name, _) in sprays {
        let (seat, frame) = (Seat((name == "worker").into()), Frames(*frame));
        let why = take.start().record(seat, frame).unwrap().why(frame).unwrap();
        if why.summary.contains("acid_spray") {
            assert_eq!(why.causes[0].summary, "The plan of Hunt queued acid_spray.", "{frame:?}");
        } else {
            assert_eq!(why.summary, format!("{name} began buzz."));
        }
    }
}

#[test]
fn a_replay_goes_on_after_a_fault_as_the_game_did() {
    let mut agent = brain("world hive\ngoals 1\nframe { queue halt; queue halt }").spawn(1);
    agent.record(Frames(10));
    (0..5).for_each(|_| assert!(agent.think(&at(0.0)).fault().is_some()));
    agent.stop_recording();
    assert!(agent.think(&at(0.0)).fault().is_some());
    let replay = game::replay([("queen", &agent)]).unwrap();
    let faults: u64 = replay.story.errors.iter().map(|error| error.times).sum();
    assert_eq!((faults, replay.story.frames), (5, Frames(15)));
    played_again(&replay);
}

#[test]
fn a_long_recording_is_dropped_on_a_small_stack() {
    let record = || {
        let mut agent = brain("world hive").spawn(1);
        agent.record(Frames(0));
        (0..50_000).for_each(|_| agent.think(&at(0.0)).for_each(drop));
        game::replay([("idle", &agent)]).unwrap().story.frames
    };
    let thread = std::thread::Builder::new().stack_size(512 << 10).spawn(record).unwrap();
    assert_eq!(thread.join().unwrap(), Frames(50_000));
}

#[test]
fn agents_that_make_no_replay_are_refused() {
    let mut agent = brain(QUEEN).spawn(1);
    let refusal = |agents: &[(&str, &Agent<Hive>)]| {
        game::replay(agents.iter().copied()).unwrap_err()[0].message().to_owned()
    };
    assert_eq!(refusal(&[]), "a replay needs at least one agent");
    assert_eq!(refusal(&[("bee", &agent)]), "no turn of `bee` was recorded");
    agent.record(Frames(0));
    play(&mut agent, 0);
    assert!(refusal(&[("bee", &agent), ("bee", &agent)]).contains("a name of its own"));
}

#[test]
fn a_damaged_tape_is_refused_or_passed_over() {
    let text = eventful().0.to_json();
    let with = |turn: &str| {
        Replay::from_json(&text.replacen("\"turns\": \"", &format!("\"turns\": \"{turn};"), 1))
    };
    assert!(
        matches!(with("0=x"), Err(ReplayError::Damaged { cause, .. }) if cause.contains("`0=x`"))
    );
    for stray in ["11=0", "1=2", "!3=0", "!2=-1"] {
        let (_, misfits) = Take::of(&with(stray).unwrap(), &[]).unwrap().start().finish().unwrap();
        assert!(matches!(misfits[..], [Input::Senses { frame: Frames(0), .. }]), "{stray}");
    }
}
