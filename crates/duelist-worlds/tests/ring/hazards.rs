use duelist_core::{
    Kind::{Blocked, Dodged, GuardBreak, Hit, Miss},
    Progress::{Failed, Succeeded},
    Value,
};

use crate::bout::{Bout, DUMMY};

const NONE: Value = Value::MAX;

const ROLLER: &str = "moves.roll = { length = '20f', untouchable = { from = '1f', to = '20f' } }";

fn archer(fields: &str) -> String {
    format!("moves.cast = {{ length = '1f', shots = [{{ at = '1f', damage = 7, {fields} }}] }}\n")
}

fn mage(fields: &str) -> String {
    format!("moves.cast = {{ length = '1f', areas = [{{ at = '1f', damage = 7, {fields} }}] }}\n")
}

#[test]
fn a_shot_lands_when_it_touches_however_fast_it_is() {
    // There are 4.75m to the edge of the body.
    for (fields, frame) in
        [("speed = '1m/f'", 4), ("speed = '1m/f', radius = 1", 3), ("speed = '500m/f'", 0)]
    {
        let mut bout = Bout::apart("5m", &[&archer(fields), DUMMY]);
        assert_eq!(bout.start(0, "cast").run(40).logged(Hit), [frame]);
        assert_eq!((bout.outcomes(), bout.body(1).health()), (vec![Hit], 93));
    }
}

#[test]
fn a_shot_misses_at_the_end_of_its_range() {
    let mut bout = Bout::apart("5m", &[&archer("speed = '2m/f', range = 4.5"), DUMMY]);
    assert_eq!(bout.start(0, "cast").watch(1, "danger_in", 4), [NONE; 4]);
    assert_eq!((bout.outcomes(), bout.logged(Miss)), (vec![Miss], vec![2]));
}

#[test]
fn a_shot_can_be_blocked_and_is_dodged_once() {
    for (answer, outcome) in [("guard", Blocked), ("roll", Dodged)] {
        let mut bout = Bout::apart("2m", &[&archer("speed = '10cm/f', range = 5"), ROLLER]);
        assert_eq!(bout.start(0, "cast").start(1, answer).run(60).outcomes(), [outcome]);
    }
}

#[test]
fn a_shot_can_break_a_guard() {
    let mut bout = Bout::apart("2m", &[&archer("speed = '10cm/f', breaks_guard = true"), DUMMY]);
    bout.start(0, "cast").start(1, "guard").run(60);
    assert_eq!(bout.outcomes(), [GuardBreak, Hit]);
    assert_eq!(bout.body(1).health(), 93);
}

#[test]
fn a_volley_fans_out() {
    // The outer rivals are 45deg to either side.
    let file = archer("speed = '1m/f', count = 3, spread = 90");
    let mut bout = Bout::apart("1.5m", &[&file, DUMMY, DUMMY, DUMMY]);
    bout.start(0, "cast").run(5);
    assert_eq!([1, 2, 3].map(|seat| bout.body(seat).health()), [93; 3]);
}

#[test]
fn an_area_bursts_where_it_was_marked() {
    for (answer, outcome) in [("guard", Hit), ("roll", Dodged), ("retreat to=9m", Miss)] {
        let mut bout = Bout::apart("5m", &[&mage("delay = '15f', radius = 1"), ROLLER]);
        bout.start(0, "cast").start(1, answer).run(20);
        assert_eq!((bout.outcomes(), bout.logged(outcome)), (vec![outcome], vec![15]));
    }
}

#[test]
fn an_area_under_its_user_harms_only_enemies() {
    for (distance, health) in [("2m", 93), ("2.1m", 100)] {
        let mut bout = Bout::apart(distance, &[&mage("radius = 2, under = 'self'"), DUMMY]);
        bout.start(0, "cast").run(1);
        assert_eq!((bout.body(0).health(), bout.body(1).health()), (100, health));
    }
}

#[test]
fn danger_counts_down_once_it_is_noticed() {
    for file in [archer("speed = '1m/f'"), mage("delay = '4f', radius = 1")] {
        let mut bout = Bout::apart("5m", &[&file, "body.sight_delay = '2f'"]);
        assert_eq!(bout.start(0, "cast").watch(1, "danger_in", 5), [NONE, NONE, 2, 1, NONE]);
        assert_eq!(bout.logged(Hit), [4]);
    }
}

#[test]
fn a_shot_from_an_earlier_move_does_not_make_this_one_land() {
    let file = archer("speed = '1m/f'") + "moves.pose.length = '9f'";
    let mut bout = Bout::apart("5m", &[&file, DUMMY]);
    bout.start(0, "cast").run(1).start(0, "pose reach=1m").run(10);
    assert_eq!(bout.logged(Hit), [4]);
    assert_eq!(bout.endings(0), [(1, Succeeded), (10, Failed)]);
}

#[test]
fn the_oldest_hazard_makes_way_for_the_sixty_fifth() {
    let mut bout = Bout::apart("5m", &[&mage("delay = '99f', radius = 1"), "body.health = 999"]);
    for _ in 0..65 {
        bout.start(0, "cast").run(1);
    }
    assert_eq!(bout.run(100).logged(Hit), Vec::from_iter(100..164));
}
