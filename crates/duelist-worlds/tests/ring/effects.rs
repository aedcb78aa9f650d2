use duelist_core::Kind;
use duelist_worlds::ring::event::{EFFECT, EFFECT_ENDED};

use crate::bout::{Bout, DUMMY};

const CASTER: &str = "
    [effects]
    rage = { id = 77, lasts = '5f', then = 'tired' }
    tired = {}
    calm = { replaces = [77] }
    glow = {}
    spark = { lasts = '0f', then = 'tired' }

    [moves]
    roar = { length = '2f', applies = [{ effect = 77, at = '2f' }] }
    breathe = { length = '1f', applies = [{ effect = 'calm' }] }
    chant = { length = '6f', combo = '3f', carries = ['glow'] }
    kindle = { length = '1f', applies = [{ effect = 'glow' }] }
    snap = { length = '1f', applies = [{ effect = 'spark' }] }";

const RAGE: i32 = 0;
const TIRED: i32 = 1;
const CALM: i32 = 2;
const SPARK: i32 = 4;

fn caster() -> Bout {
    Bout::new(&[CASTER, DUMMY])
}

#[test]
fn an_effect_runs_out_and_its_successor_arrives() {
    let mut bout = caster();
    assert_eq!(bout.start(0, "roar").watch(0, "has rage", 8), [0, 1, 1, 1, 1, 1, 0, 0]);
    assert_eq!((bout.logged(Kind::Effect), bout.logged(Kind::EffectEnd)), (vec![1, 6], vec![6]));
    assert_eq!(bout.heard(0, EFFECT), [(2, RAGE), (7, TIRED)]);
    assert_eq!(bout.heard(0, EFFECT_ENDED), [(7, RAGE)]);
    assert_eq!(bout.run(100).sense(0, "has tired"), 1);
}

#[test]
fn applying_again_restarts_without_a_word() {
    let mut bout = caster();
    bout.start(0, "roar").run(3).start(0, "roar").run(10);
    assert_eq!(bout.heard(0, EFFECT), [(2, RAGE), (10, TIRED)]);
}

#[test]
fn a_replaced_effect_has_no_successor() {
    let mut bout = caster();
    bout.start(0, "roar").run(2).start(0, "breathe").run(10);
    assert_eq!(bout.heard(0, EFFECT), [(2, RAGE), (3, CALM)]);
    assert_eq!(bout.heard(0, EFFECT_ENDED), [(3, RAGE)]);
}

#[test]
fn an_effect_that_lasts_no_time_is_heard_but_never_had() {
    let mut bout = caster();
    assert_eq!(bout.start(0, "snap").watch(0, "has spark", 2), [0, 0]);
    assert_eq!(bout.heard(0, EFFECT), [(1, SPARK), (1, TIRED)]);
}

#[test]
fn a_carried_effect_has_no_gap_in_a_chain() {
    let mut bout = caster();
    bout.start(0, "chant link=opener").run(3).start(0, "chant link=finisher").run(10);
    assert_eq!((bout.logged(Kind::Effect), bout.logged(Kind::EffectEnd)), (vec![0], vec![8]));
}

#[test]
fn carrying_does_not_take_away_what_was_applied() {
    let mut bout = caster();
    assert_eq!(bout.start(0, "kindle").run(1).start(0, "chant").run(10).sense(0, "has glow"), 1);
}

#[test]
fn effects_held_at_the_start_scale_damage_and_choose_the_first_variant() {
    let boss = |held: &str| {
        format!(
            "body.effects = [{held}]
            effects = {{ strong = {{ damage_dealt = '150%' }}, quick = {{ id = 5 }}, slow = {{}} }}
            [moves.jab]
            length = '4f'
            hits = [{{ at = '4f', damage = 10, reach = 3 }}]
            when.5 = {{ hits = [{{ at = '1f', damage = 20, reach = 3 }}] }}
            when.slow = {{ length = '8f' }}"
        )
    };
    let armoured = "body.effects = ['iron']\neffects.iron.damage_taken = '50%'";
    for (held, hit_on, ends_on, damage) in
        [("", 3, 4, 5), ("'strong'", 3, 4, 8), ("'slow'", 3, 8, 5), ("'slow', 'quick'", 0, 4, 10)]
    {
        let mut bout = Bout::apart("2m", &[&boss(held), armoured]);
        assert_eq!(bout.sense(1, "has iron"), 1);
        bout.start(0, "jab").run(10);
        assert_eq!((bout.logged(Kind::Hit), bout.endings(0)[0].0), (vec![hit_on], ends_on));
        assert_eq!(bout.body(1).health(), 100 - damage, "{held}");
    }
}
