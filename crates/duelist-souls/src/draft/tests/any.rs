use proptest::{collection::vec, prelude::*, sample::select};

use super::{
    params::read,
    tae::{event, import, own, timelines},
    *,
};

fn seconds() -> impl Strategy<Value = f64> {
    prop_oneof![4 => 0.0..4.0, 1 => select(&[-1.0, 0.0, 0.001, 99.99, 100.0, 1e30, f64::INFINITY][..])]
}

fn animation() -> impl Strategy<Value = String> {
    let kinds = select(&[0, 0, 1, 2, 66, 67, 304, 401, 16][..]);
    let events = (kinds, seconds(), seconds(), -1..25_i64)
        .prop_map(|(kind, start, end, value)| event(kind, start, end, value));
    prop_oneof![4 => vec(events, 0..12).prop_map(|it| own(&it)), 1 => (0..6_u32).prop_map(import)]
}

fn row() -> impl Strategy<Value = String> {
    let categories = select(&[0, 20, 100, 200, 1000][..]);
    (0..25, "[^\0]{0,8}", seconds(), -1..25, categories).prop_map(
        |(id, name, lasts, then, kind)| {
            format!("{id},\"{}\",{lasts},{then},{kind},\n", name.replace('"', "\"\""))
        },
    )
}

const HEADER: &str = "ID,Name,effectEndurance,replaceSpEffectId,spCategory,\n";

proptest! {
    #[test]
    fn a_draft_loads_whatever_the_exports_hold(
        script in "(?s).{0,12}",
        anims in vec(animation(), 1..6),
        rows in vec(row(), 1..25),
        effects in vec(0..25_u32, 0..8),
        bearing: i16,
    ) {
        let mut needs = needs(&[0, 1, 2, 3], &effects);
        needs.animations.insert(4, Animation::new(AnimationKind::Step { bearing }, &[&script]));
        let tae = timelines(&(0..).zip(anims).collect::<Vec<_>>());
        let params = read(HEADER.to_owned() + &rows.concat()).unwrap();
        let text = draft(Head { script: &script, game: Game::EldenRing, is_game_guessed: false, common: None }, &needs, Some(&tae), Some(&params)).text;
        load(&text);
        let doc = parse(&text);
        prop_assert_eq!(doc.get("brain").and_then(Node::text), Some(script.as_str()));
    }

    #[test]
    fn a_damaged_table_is_read_or_refused(rows in "[-0-9,;\"\n a\u{e9}]{0,60}") {
        drop(read(HEADER.to_owned() + &rows));
    }
}

#[test]
fn a_draft_keeps_to_the_limits_of_the_ring() {
    let hits: Vec<_> = (0..70).map(|at| event(1, at, at, 0)).collect();
    let rows: String = (1..1200).map(|id| format!("{id},,1,{},100,\n", id + 1)).collect();
    let tae = timelines(&[(0, own(&hits))]);
    let params = read(HEADER.to_owned() + &rows).unwrap();
    let needs = Needs { warps: true, ..needs(&Vec::from_iter(0..1000), &[1]) };
    let draft = draft(
        Head { script: "a.lua", game: Game::EldenRing, is_game_guessed: false, common: None },
        &needs,
        Some(&tae),
        Some(&params),
    );
    let fighter = load(&draft.text);
    assert_eq!((fighter.moves.len(), fighter.effects.len()), (1000, 1000));
    assert!(has_note(&draft, "Moves left out", "999"));
    assert!(draft.notes.contains(&"`moves.0.hits` keeps only 64 of 70 entries.".into()));
}
