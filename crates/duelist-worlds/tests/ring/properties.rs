use duelist_core::{ActionId, Dice, Goal, Order, Progress, Seat, SeededDice, Site, World};
use duelist_worlds::ring::{State, action};
use serde_json::{Value as Json, json};

use crate::bout::Bout;

/// One of everything, in an arena so small that bodies are always meeting each other and the wall.
const BRAWLER: &str = "
    arena = { radius = 3, post = 1.5, entry = 1, time_limit = '250f' }

    [body]
    health = 35
    radius = 0.4
    stamina_regen = 3
    stagger = '4f'
    poise = 8
    sight_delay = '3f'

    [effects]
    rage = { lasts = '9f', then = 'spark', damage_dealt = 1.5 }
    spark = { lasts = 0, then = 'calm' }
    calm = { replaces = ['glow'], damage_taken = 0.5 }
    glow = {}

    [moves]
    roll = { length = '5f', needs_room = true, untouchable = { from = '1f', to = '3f' }, travel = [
        { from = '1f', to = '4f', by = 1.5, toward = 'left' }] }
    parry = { length = '5f', parry = { from = '1f', to = '4f', stun = '6f' } }
    blink = { length = '2f', warp = { at = '1f', to = 'behind', distance = 0 } }
    drink = { length = '4f', charges = 2, restore = { health = 9 }, applies = [{ effect = 'rage' }] }
    seize = { length = '4f', hits = [{ at = '4f', damage = 3, reach = 1.5, grab = '5f' }] }

    [moves.cast]
    length = '4f'
    shots = [{ at = '2f', damage = 4, speed = 9, range = 5, count = 3, spread = 40, drain = 120 }]
    areas = [{ at = '3f', delay = '5f', radius = 1, damage = 6 }]

    [moves.lunge]
    length = '8f'
    stamina = 20
    combo = '5f'
    carries = ['glow']
    travel = [{ from = '1f', to = '3f', by = 4 }]
    hits = [{ at = '4f', damage = 12, reach = 2, drain = 40, knockback = 2 }]
    when.rage = { length = '6f', steady = true }";

fn brawl(fighters: usize) -> Bout {
    Bout::new(&vec![BRAWLER; fighters])
}

fn give_random_orders(bout: &mut Bout, dice: &mut SeededDice) {
    let mut draw = |low, high| dice.range(Site(0), low, high);
    for seat in 0..bout.ring.cast().len() as u8 {
        let action = ActionId(draw(0, bout.schema(seat).actions().len() as i32) as u32);
        let args = match action {
            action::APPROACH | action::RETREAT => [draw(-1, 5000), draw(0, 1), draw(0, 1), 0],
            action::STRAFE => [draw(0, 1), draw(0, 1), draw(0, 1), 0],
            _ => [draw(0, 3), draw(0, 3000), draw(-1, 4), draw(-6, 3).max(0)],
        };
        bout.script.orders[usize::from(seat)] = match draw(0, 200) {
            0 => vec![Order::Do(Goal::new(action::REFILL, &[]))],
            1..=5 => vec![Order::Cancel],
            6..=50 => vec![Order::Start(Goal::new(action, &args))],
            _ => Vec::new(),
        };
    }
}

fn assert_bodies_keep_their_distance(bout: &Bout, fighters: u8) {
    let standing = || (0..fighters).filter(|&seat| bout.body(seat).health() > 0);
    for seat in standing() {
        let position = bout.body(seat).position();
        assert!(position.length() < 2.6001, "{position} is in the wall");
        for other in standing().filter(|&other| other > seat) {
            assert!(position.distance(bout.body(other).position()) > 0.7995, "bodies overlap");
        }
    }
}

#[test]
fn random_fights_keep_the_rules_and_survive_json_on_every_frame() {
    let mut kinds = std::collections::HashSet::new();
    for seed in 0..45 {
        let fighters = 2 + seed as u8 % 3;
        let mut bout = brawl(fighters.into());
        let mut dice = SeededDice::new(seed, 0);
        let mut twin = bout.clone();
        while bout.verdict.is_none() {
            give_random_orders(&mut bout, &mut dice);
            twin.script.orders = bout.script.orders.clone();
            twin.state =
                serde_json::from_str(&serde_json::to_string(&twin.state).unwrap()).unwrap();
            assert_eq!(bout.run(1).state, twin.run(1).state, "seed {seed}");
            assert_bodies_keep_their_distance(&bout, fighters);
        }
        assert_eq!((&bout.script.log, &bout.script.turns), (&twin.script.log, &twin.script.turns));
        kinds.extend(bout.script.log.iter().map(|(_, entry)| entry.kind));
    }
    assert_eq!(kinds.len(), 13, "the fights should log all that the ring can, not only {kinds:?}");
}

#[test]
fn each_goal_starts_and_ends_at_most_once() {
    for seed in 0..200 {
        let mut bout = brawl(2 + seed as usize % 3);
        let mut dice = SeededDice::new(seed, 1);
        let mut may_start = false;
        let mut may_end = false;
        while bout.verdict.is_none() {
            give_random_orders(&mut bout, &mut dice);
            let order = bout.script.orders[0].first().copied();
            let turn = bout.run(1).script.turns[0].last().unwrap();
            assert!(!turn.started || std::mem::take(&mut may_start), "seed {seed}");
            assert!(turn.progress != Progress::Succeeded || !may_start, "seed {seed}");
            assert!(turn.progress == Progress::Running || std::mem::take(&mut may_end));
            match order {
                Some(Order::Start(_)) => (may_start, may_end) = (true, true),
                Some(Order::Cancel) => (may_start, may_end) = (false, false),
                _ => {}
            }
        }
    }
}

/// The JSON pointer of every value.
fn pointers(json: &Json, at: &str) -> Vec<String> {
    let inner: Vec<_> = match json {
        Json::Array(items) => items.iter().enumerate().map(|(n, it)| (n.to_string(), it)).collect(),
        Json::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = inner.into_iter().flat_map(|(key, it)| pointers(it, &format!("{at}/{key}")));
    below.chain([at.to_string()]).collect()
}

#[test]
fn a_doctored_state_is_refused_or_plays_on_soundly() {
    let odd = [json!(0), json!(3), json!(-1), json!(i32::MAX), json!(i32::MIN), json!(u32::MAX)];
    let odd =
        [&odd[..], &[json!(1e30), json!(null), json!(true), json!(false), json!([])]].concat();
    let mut bout = brawl(3);
    let mut dice = SeededDice::new(0, 2);
    bout.start(0, "cast").start(1, "drink").run(2).start(2, "lunge").start(1, "lunge").run(1);
    let sound = serde_json::to_value(&bout.state).unwrap();
    let mut refused = 0;
    let mut played = 0;
    for (pointer, value) in
        pointers(&sound, "").iter().flat_map(|p| odd.iter().map(move |v| (p, v)))
    {
        let mut json = sound.clone();
        *json.pointer_mut(pointer).unwrap() = value.clone();
        let Ok(state) = serde_json::from_value::<State>(json) else { continue };
        if !bout.ring.accepts(&state) {
            refused += 1;
            continue;
        }
        let mut doctored = Bout { state, ..bout.clone() };
        for _ in 0..12 {
            give_random_orders(doctored.run(1), &mut dice);
        }
        assert!(doctored.state[Seat(0)].position().is_finite(), "{pointer} = {value}");
        played += 1;
    }
    assert!(refused > 0 && played > 0);
    assert!(!brawl(2).ring.accepts(&bout.state));
}
