//! Fighter files, their flaws, and the schema.

use duelist_core::{Examine, Member, Seat, Side, Value, World};
use duelist_worlds::lane::{Fighter, Lane, Range, action, event, sense};

use crate::bout::*;

const BOOK: &str = "
[moves]
'Tail Whip' = { range = 'melee', id = 7, cost = 11 }
Drain = { range = 'mid', cost = 33, effect = 'steal' }
Bite = { range = 'melee', cost = 22 }
Rest = { range = 'melee', id = 9, cost = 44, effect = 'recover' }
";

/// Each flaw of the right fighter, as `path: message`.
fn flaws(right: &str) -> Vec<String> {
    let flaws = lane("", right).unwrap_err();
    assert!(flaws.iter().all(|flaw| flaw.seat == RIGHT));
    flaws.iter().map(|flaw| format!("{}: {}", flaw.path.join("."), flaw.message)).collect()
}

fn refusal(text: &str) -> String {
    toml::from_str::<Fighter>(text).unwrap_err().message().into()
}

#[test]
fn the_constants_match_the_schema() {
    let lane = lane("", "").unwrap();
    let schema = &lane.cast()[0].schema;
    let senses = schema.senses().iter().map(|it| (it.name.as_str(), it.offset as usize));
    assert_eq!(
        senses.collect::<Vec<_>>(),
        [
            ("gap", sense::GAP),
            ("own_edge", sense::OWN_EDGE),
            ("rival_edge", sense::RIVAL_EDGE),
            ("range", sense::RANGE),
            ("in_range", sense::IN_RANGE),
            ("guts", sense::GUTS),
            ("confused", sense::CONFUSED),
            ("hp", sense::HP),
            ("unhurt", sense::UNHURT),
            ("walk_speed", sense::WALK_SPEED),
            ("back_speed", sense::BACK_SPEED),
            ("clock", sense::CLOCK),
            ("rival.guts", sense::RIVAL_GUTS),
            ("rival.hp", sense::RIVAL_HP),
            ("rival.confused", sense::RIVAL_CONFUSED),
            ("techs", sense::TECHS),
            ("cost", sense::COST),
            ("heals", sense::HEALS),
        ]
    );
    assert_eq!(schema.sense_words(), sense::WORDS);
    for (id, name) in [
        (action::STEP_FORWARD, "step_forward"),
        (action::STEP_BACK, "step_back"),
        (action::START_DASH, "start_dash"),
        (action::RUSH, "rush"),
        (action::KNOCKBACK, "knockback"),
        (action::USE_TECH, "use_tech"),
    ] {
        assert_eq!(schema.action(name), Some(id));
        assert!(schema.actions()[id.index()].instant);
    }
    let events = [event::DAMAGED, event::DODGED, event::LANDED, event::MISSED, event::KNOCKED_BACK];
    let names = events.map(|id| schema.events()[id.index()].name.as_str());
    assert_eq!(names, ["damaged", "dodged", "landed", "missed", "knocked_back"]);
}

#[test]
fn the_start_state_has_its_senses() {
    let bout = Bout::new("", "");
    let own = [290_000, 405_000, 405_000, 1, 1, 50, 0, 1_000_000, 1, 3000, 3000, 0];
    let senses = bout.lane.senses(&bout.state, RIGHT);
    assert_eq!(senses[..sense::COST], [&own[..], &[50, 1_000_000, 0], &[1; 4]].concat());
    assert_eq!(Range::ALL.map(|range| senses[sense::cost(range, 0)]), [18, 24, 26, 30]);
}

#[test]
fn the_tech_list_picks_and_orders_the_slots() {
    let bout = Bout::new(&format!("body.techs = ['9', 'Drain', 'Tail Whip']\n{BOOK}"), BOOK);
    let melee = |seat, at: fn(Range, usize) -> usize| {
        [0, 1, 2].map(|slot| bout.sense(seat, at(Range::Melee, slot)))
    };
    assert_eq!(melee(LEFT, sense::cost), [44, 11, Value::MAX]);
    assert_eq!(melee(LEFT, sense::heals), [1, 0, 0]);
    assert_eq!(melee(RIGHT, sense::cost), [11, 22, 44]);
    assert_eq!(Range::ALL.map(|range| bout.sense(LEFT, sense::techs(range))), [2, 0, 1, 0]);
    assert_eq!(bout.sense(LEFT, sense::heals(Range::Mid, 0)), 1);

    let [left, right] = bout.lane.cast() else { panic!("not two roles") };
    let moves: Vec<_> = left.moves.iter().map(|it| (it.name.as_str(), it.id)).collect();
    assert_eq!(moves[..3], [("Rest", Some(9)), ("Drain", None), ("Tail Whip", Some(7))]);
    assert_eq!(moves[3..], [("dash", None), ("knockback", None)]);
    assert_eq!(left.effects, [Member::from("confused")]);
    assert_eq!((left.side, right.side), (Side::Fighter, Side::Rivals));
}

#[test]
fn a_monster_may_know_no_techs() {
    let mut bout = Bout::new("body.techs = []", "");
    bout.frame(&[TECH, DASH], &[]);
    assert_eq!(bout.lane.cast()[0].moves[bout.last.log[0].subject as usize].name, "dash");
}

#[test]
fn walk_speed_is_a_number_or_a_class_in_any_case() {
    for (written, speeds) in [
        ("4", [4000, 4000]),
        ("'2.3'", [2300, 2300]),
        ("'slow'", [2200, 2200]),
        ("'Sluggish'", [2500, 2500]),
        ("'NORMAL'", [2800, 2800]),
        ("'quick'", [3100, 3100]),
        ("'fast'", [3700, 3700]),
        ("'Ultraman'", [5200, 2000]),
        ("'fast'\nback_speed = 1.5", [3700, 1500]),
    ] {
        let bout = Bout::new(&format!("[body]\nwalk_speed = {written}"), "");
        assert_eq!([sense::WALK_SPEED, sense::BACK_SPEED].map(|at| bout.sense(LEFT, at)), speeds);
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    assert_eq!(
        refusal("body.walk_speed = 'brisk'"),
        "no speed class is called `brisk`; \
         write a number or one of slow, sluggish, normal, quick, fast, ultraman"
    );
    assert_eq!(refusal("body.size = '2m'"), "expected a number without a unit, found `2m`");
    assert_eq!(refusal("body.size = nan"), "`NaN` is not a number");
    assert_eq!(refusal("moves.jab.cost = 1"), "missing field `range`");
    for text in ["speed = 1", "body.speed = 1", "arena.speed = 1", "moves.jab.speed = 1"] {
        assert!(refusal(text).starts_with("unknown field `speed`"));
    }
}

#[test]
fn every_number_out_of_bounds_is_reported_at_once() {
    let found = flaws(
        "arena.time_limit = '0f'
         body = { life = 0, defence = 12001, walk_speed = 2.25, size = 145.1, guts_rate = 28 }
         moves.jab = { range = 'mid', cost = 100, hit_frames = -1 }",
    );
    assert_eq!(
        found,
        [
            "arena.time_limit: `time_limit` cannot be 0f",
            "body.life: `life` cannot be 0",
            "body.defence: `defence` cannot be 12001",
            "body.walk_speed: `walk_speed` cannot be 2.25",
            "body.size: `size` cannot be 145.1",
            "body.guts_rate: `guts_rate` cannot be 28",
            "moves.jab.cost: `cost` cannot be 100",
            "moves.jab.hit_frames: `hit_frames` cannot be -1",
        ]
    );
    let both = lane("body.fame = 101", "body.back_speed = 0").unwrap_err();
    let helps: Vec<_> = both.iter().map(|it| (it.seat, it.help.as_deref().unwrap())).collect();
    assert_eq!(helps[0], (LEFT, "write a whole number from 0 to 100"));
    assert_eq!(helps[1..], [(RIGHT, "write a number from 0.1 to 100, in steps of 0.1")]);
}

#[test]
fn a_tech_list_names_each_tech_once() {
    let text = format!("body.techs = ['Tail Whip', 'Bight', '7']\n{BOOK}");
    assert_eq!(
        flaws(&text),
        ["body.techs.1: no tech is called `Bight`", "body.techs.2: `Tail Whip` is listed twice"]
    );
    let unknown = lane(&text, "").unwrap_err().remove(0).unknown.unwrap();
    assert_eq!(unknown.known, ["Tail Whip", "Drain", "Bite", "Rest"]);
}

#[test]
fn a_name_or_an_id_means_one_move() {
    let found = flaws(
        "[moves]
         dash = { range = 'mid', id = 1 }
         Dash = { range = 'mid', id = 1 }
         1 = { range = 'mid' }
         ' ' = { range = 'mid' }",
    );
    assert_eq!(
        found,
        [
            "moves.Dash.id: `dash` already has the id 1",
            "moves.dash: every monster already has a move called `dash`",
            "moves.1: `1` is already the id of `dash`",
            "moves. : a tech's name cannot be blank",
        ]
    );
}

#[test]
fn a_range_holds_six_known_techs() {
    let seven: String = (0..7).map(|n| format!("moves.t{n}.range = 'long'\n")).collect();
    assert_eq!(flaws(&seven), ["moves: it knows 7 long techs, and a range holds 6"]);
    let bout = Bout::new(&format!("{seven}body.techs = ['t1', 't2', 't3', 't4', 't5', 't6']"), "");
    assert_eq!(bout.sense(LEFT, sense::techs(Range::Long)), 6);
}

#[test]
fn the_lane_takes_two_fighters() {
    for count in [0, 1, 3] {
        let flaws = Lane::new(&vec![(String::new(), Fighter::default()); count]).unwrap_err();
        let message = format!("the lane takes exactly 2 fighters, not {count}");
        assert_eq!((flaws.len(), flaws[0].seat, &flaws[0].message), (1, Seat(0), &message));
    }
}
