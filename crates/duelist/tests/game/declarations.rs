use duelist::game::{
    self, Actions, Brain, Datum, Degrees, Frames, Game, Metres, NoEvents, Order, Senses, Share,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::game::hive::{Action, Attack, Drone, Event, Hive, Sight, Weather, at, brain};

#[test]
fn structs_and_enums_declare_the_schema() {
    let expected = "world hive
tick_rate 20

enum Sky { clear, rain }
enum Attack { sting = 3000, acid_spray }

sense distance: length = 5m in 0m..20m
sense weather: Sky
sense cost(Attack): int = 2
sense drones.hp(2): percent
sense drones.legs(2, 2): bool
sense angle: angle

goal stalk(to: length, run: bool = false)
moves Attack(aim: time = 9f)
instant buzz(value: number)
goal halt

event smoked
event hurt: int
event landed: Attack watched
";
    assert_eq!(game::schema::<Hive>(20).to_string(), expected);
}

#[test]
fn a_brain_reads_each_field_by_its_name() {
    let drones = [
        Drone { hp: Share(0.25), legs: [false, true] },
        Drone { hp: Share(0.5), legs: [false; 2] },
    ];
    let sight = Sight {
        distance: Metres(1.5),
        weather: Weather::Rain,
        cost: [3, 4],
        drones,
        bearing: Degrees(-90.0),
    };
    let holds = |condition: &str| {
        let mut agent =
            brain(&format!("world hive\nplan {{ if {condition} {{ queue halt }} }}")).spawn(1);
        agent.think(&sight).eq([Order::Start(Action::Stop)])
    };
    assert!(holds("distance == 150cm and weather == rain and angle == -90deg"));
    assert!(holds("cost(3000) == 3 and cost(acid_spray) == 4"));
    assert!(holds("drones.hp(0) == 25% and drones.hp(1) == 50% and drones.legs(0, 1)"));
    assert!(!holds("drones.legs(0, 0) or drones.legs(1, 0) or drones.legs(1, 1)"));
}

#[test]
fn orders_come_back_as_the_games_own_actions() {
    let cases = [
        ("queue stalk(2.5m)", Action::Stalk { to: Metres(2.5), run: false }, 0),
        ("queue stalk(1m, run: true)", Action::Stalk { to: Metres(1.0), run: true }, 0),
        ("queue 3000", Action::Play { which: Attack::Sting, aim: Frames(9) }, 1),
        (
            "queue acid_spray(aim: 1s)",
            Action::Play { which: Attack::AcidSpray, aim: Frames(20) },
            2,
        ),
        ("do buzz(0.125)", Action::Buzz(0.125), 3),
        ("queue halt", Action::Stop, 4),
    ];
    for (statement, action, id) in cases {
        let order =
            brain(&format!("world hive\nplan {{ {statement} }}")).spawn(1).think(&at(0.0)).next();
        assert_eq!((order.unwrap().action(), action.id().0), (Some(&action), id), "{statement}");
    }
}

#[test]
fn handlers_take_the_games_own_events() {
    let handlers = "world hive
        enter { watch acid_spray }
        on smoked { do buzz(1) }
        on hurt(amount) { do buzz(amount) }
        on landed { do buzz(3) }";
    let mut agent = brain(handlers).spawn(1);
    let events = [
        Event::Smoked,
        Event::Hurt(20),
        Event::Landed(Attack::Sting),
        Event::Landed(Attack::AcidSpray),
    ];
    events.into_iter().for_each(|event| agent.news.hear(event));
    assert!(agent.think(&at(0.0)).eq([1.0, 20.0, 3.0].map(Action::Buzz).map(Order::Do)));
    assert_eq!(agent.think(&at(0.0)).len(), 0);
}

#[test]
fn a_name_that_no_brain_could_write_is_refused() {
    #[derive(Senses)]
    struct Blind;
    #[derive(Actions)]
    enum Reserved {
        Stop,
    }
    impl Game for Blind {
        const WORLD: &str = "dark";
        type Senses = Blind;
        type Action = Reserved;
        type Event = NoEvents;
    }
    let errors = Brain::<Blind>::load("mole.brain", "world dark", 30).unwrap_err();
    assert_eq!(errors[0].message(), "`stop` is a reserved word, so it cannot be declared");
}

#[test]
fn floats_that_are_no_quantity_become_the_nearest_that_is() {
    let steps = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0625, -0.0625]
        .map(|it| Metres(it).to_value());
    assert_eq!(steps, [0, i32::MAX, -i32::MAX, 63, -63]);
    assert_eq!((u8::from_value(300), u8::from_value(-1), u32::MAX.to_value()), (255, 0, i32::MAX));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    /// Up to 8 km, an `f32` has a value for every millimetre.
    #[test]
    fn a_length_survives_the_way_to_a_float_and_back(millimetres in -8_000_000..8_000_000) {
        prop_assert_eq!(Metres::from_value(millimetres).to_value(), millimetres);
    }
}
