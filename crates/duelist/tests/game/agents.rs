use duelist::{
    Script, Settings,
    game::{self, Agent, Brain, Forgotten, Frames, MemoryError, Order, Snapshot},
    schema::{Event as RawEvent, EventId},
};

use crate::game::hive::{Action, Event, Hive, QUEEN, at, brain, play};

fn rest_of_the_game(mut agent: Agent<Hive>, from: u32) -> Vec<Vec<Order<Action>>> {
    (from..from + 200).map(|frame| play(&mut agent, frame)).collect()
}

#[test]
fn a_clone_a_snapshot_and_a_reload_all_go_on_as_the_agent_does() {
    let (queen, mut agent) = (brain(QUEEN), brain(QUEEN).spawn(3));
    for frame in 0..150 {
        play(&mut agent, frame);
        let expected = rest_of_the_game(agent.clone(), frame + 1);
        let [mut copied, mut restored] = [(); 2].map(|()| queen.spawn(99));
        copied.clone_from(&agent);
        let saved = serde_json::to_string(&agent.snapshot()).unwrap();
        assert_eq!(restored.restore(&serde_json::from_str(&saved).unwrap()), Ok(vec![]));
        let mut reloaded = agent.clone();
        assert_eq!(reloaded.reload(&queen), Ok(vec![]));
        for other in [copied, restored, reloaded] {
            assert_eq!(rest_of_the_game(other, frame + 1), expected, "after frame {frame}");
        }
    }
    assert_ne!(rest_of_the_game(queen.spawn(1), 0), rest_of_the_game(queen.spawn(2), 0));
}

#[test]
fn thinking_and_rolling_back_allocate_nothing() {
    let mut agent = brain(QUEEN).spawn(3);
    agent.news.hear(Event::Smoked);
    let mut saved = agent.clone();
    let counted = allocation_counter::measure(|| {
        for frame in 0..100 {
            saved.clone_from(&agent);
            agent.think(&at(frame as f32 / 20.0)).for_each(drop);
            agent.news.succeeded();
            agent.news.hear(Event::Hurt(1));
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_second_is_a_second_at_any_tick_rate_and_any_stride() {
    for (tick_rate, stride) in [(20, 1), (60, 1), (144, 1), (60, 5)] {
        let source = "world hive\nplan { queue halt for 1.5s }";
        let mut agent = Brain::<Hive>::load("wait.brain", source, tick_rate).unwrap().spawn(1);
        let cancelled = (0..1000).step_by(stride).find(|_| {
            agent.news.set_elapsed(Frames(stride as u32));
            agent.think(&at(0.0)).any(|order| order == Order::Cancel)
        });
        assert_eq!(cancelled, Some(tick_rate * 3 / 2));
    }
}

#[test]
fn a_reload_keeps_what_has_a_place_and_lists_the_rest() {
    let mut agent = brain("world hive\nvar kept = 0\nvar lost = 0\nframe { kept += 1 }").spawn(1);
    (0..3).for_each(|_| agent.think(&at(0.0)).for_each(drop));
    let edited = "world hive\nvar kept = 0\nframe { do buzz(kept) }";
    assert_eq!(agent.reload(&brain(edited)), Ok(vec![Forgotten::Variable("lost".into())]));
    assert!(agent.think(&at(0.0)).eq([Order::Do(Action::Buzz(3.0))]));

    let faster = Brain::load("queen.brain", edited, 60).unwrap();
    assert!(agent.reload(&faster).unwrap_err().message().contains("tick rate"));
    assert_eq!(agent.brain().schema().tick_rate(), 20);
}

#[test]
fn a_goal_under_way_outlasts_a_reload_into_a_brain_that_would_never_queue_it() {
    for edited in ["world hive", "world hive\nplan { if distance > 1m { queue halt } }"] {
        let mut agent = brain("world hive\nplan { queue stalk(3m, true) for 2f }").spawn(1);
        assert_eq!(agent.think(&at(0.0)).count(), 1);
        assert_eq!(agent.reload(&brain(edited)), Ok(vec![]));
        assert_eq!(agent.think(&at(0.0)).count(), 0);
        assert!(agent.think(&at(0.0)).eq([Order::Cancel]));
    }
}

#[test]
fn a_snapshot_survives_a_reader_whose_numbers_are_all_floats() {
    let saved = serde_json::to_string(&brain(QUEEN).spawn(3).snapshot()).unwrap();
    let numbers = saved.split([':', ',', '[', ']', '}']).filter_map(|it| it.parse::<u128>().ok());
    assert!(numbers.max().unwrap() < 1 << 53, "{saved}");
}

#[test]
fn a_fault_keeps_the_orders_before_it() {
    let mut agent =
        brain("world hive\ngoals 1\nframe { do buzz(1); queue halt; queue halt }").spawn(1);
    let decision = agent.think(&at(0.0));
    assert_eq!(decision.fault().unwrap().place().unwrap().line, 3);
    assert!(decision.eq([Order::Do(Action::Buzz(1.0)), Order::Start(Action::Stop)]));
    assert!(agent.think(&at(0.0)).checked().is_err());
}

#[test]
fn an_untyped_agent_refuses_what_its_schema_does_not_allow() {
    let (script, schema) = (Script::parse("queen.brain", QUEEN).unwrap(), game::schema::<Hive>(20));
    let mut agent = Brain::for_schema(&script, &schema, &Settings::new()).unwrap().spawn(1);
    let (before, mut senses) = (agent.snapshot(), vec![0; 11]);
    let mut refusal = |senses: &[i32], event: Option<(u32, i32)>| {
        event
            .into_iter()
            .for_each(|(id, value)| agent.news.hear(RawEvent { id: EventId(id), value }));
        let refusal = agent.think(senses).checked().unwrap_err().to_string();
        assert_eq!(agent.snapshot(), before);
        refusal
    };
    assert_eq!(refusal(&senses[1..], None), "the senses are 11 values, and 10 were given");
    assert!(refusal(&senses, Some((3, 0))).starts_with("an event is none"));
    assert!(refusal(&senses, Some((2, 2))).starts_with("an event is none"));
    senses[7] = -1;
    assert_eq!(
        refusal(&senses, None),
        "the sense `drones.legs(0, 1)` is -1, and must be from 0 to 1"
    );
}

#[test]
fn a_snapshot_of_version_1_restores_and_a_later_one_is_refused() {
    let text = include_str!("../saved/agent-v1.snapshot.json");
    let (mut agent, mut played) = (brain(QUEEN).spawn(0), brain(QUEEN).spawn(3));
    (0..=52).for_each(|frame| drop(play(&mut played, frame)));
    assert_eq!(agent.restore(&serde_json::from_str(text).unwrap()), Ok(vec![]));
    assert_eq!(rest_of_the_game(agent.clone(), 53), rest_of_the_game(played, 53));

    let later: Snapshot =
        serde_json::from_str(&text.replacen("\"version\":1", "\"version\":2", 1)).unwrap();
    assert_eq!(agent.restore(&later), Err(MemoryError::TooNew(2)));
}
