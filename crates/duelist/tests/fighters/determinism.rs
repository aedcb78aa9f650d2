use duelist::{
    Batch, Duel, Lineup, Seat,
    brain::Brain,
    bundled_names,
    fight::{ArenaState, Snapshot, SnapshotError},
    game::Forgotten,
    world::{Examine, Orders, SeededDice, View, World},
};

use crate::fighters::folder::{Folder, bundled, load};

const BOSSES: [&str; 4] = ["knight", "artorias", "kaiju", "warden"];

#[test]
fn a_batch_is_the_same_on_1_2_and_7_threads() {
    for name in bundled_names() {
        let duel = load(Lineup::new(name));
        let [one, two, seven] = [1, 2, 7].map(|n| duel.sim(&Batch::new(120).threads(n)).unwrap());
        assert_eq!(one, two, "{name}");
        assert_eq!(one, seven, "{name}");
        assert_eq!(one.errors, [], "{name}");
        assert_ne!(one.hash, duel.sim(&Batch::new(120).seed(2)).unwrap().hash, "{name}");
    }
}

/// Guards against change, between releases and between platforms. It says nothing of what is right.
#[test]
fn the_hashes_are_pinned() {
    let line =
        |name| format!("{name} {}", load(Lineup::new(name)).sim(&Batch::new(100)).unwrap().hash);
    insta::assert_snapshot!(BOSSES.map(line).join("\n"));
}

fn restored_on_every_frame(duel: &Duel, seed: u64) {
    let mut fight = duel.fight(seed);
    let ending = loop {
        let text = serde_json::to_string(&fight.snapshot().unwrap()).unwrap();
        let (restored, forgotten) = duel.resume(&serde_json::from_str(&text).unwrap()).unwrap();
        assert_eq!(
            (restored.mind(Seat(0)).plain(), forgotten),
            (fight.mind(Seat(0)).plain(), vec![])
        );
        fight = restored;
        if let Some(ending) = fight.step(&mut ()).unwrap() {
            break ending;
        }
    };
    assert_eq!(ending, duel.fight(seed).finish(&mut ()).unwrap());
}

#[test]
fn a_fight_that_is_saved_and_restored_on_every_frame_ends_the_same() {
    for name in BOSSES {
        let duel = load(Lineup::new(name));
        (1..4).for_each(|seed| restored_on_every_frame(&duel, seed));
    }
    let party = Lineup::new("artorias").rival("hunter").rival("hunter").rival("reader");
    restored_on_every_frame(&load(party), 1);
}

fn snapshot_at(duel: &Duel, frames: u32) -> Snapshot<ArenaState> {
    let mut fight = duel.fight(1);
    (0..frames).for_each(|_| assert_eq!(fight.step(&mut ()), Ok(None)));
    fight.snapshot().unwrap()
}

#[test]
fn a_snapshot_goes_on_in_an_edited_brain() {
    let edited = bundled("knight.brain")
        .replace(" encore =", " again =")
        .replace("= encore and", "= again and");
    let folder = Folder::with(&[(
        "knight.brain",
        &edited.replace("var slashes", "var new = 1\nvar slashes"),
    )]);
    let (old, new) = (load(Lineup::new("knight")), load(folder.lineup("knight.brain")));
    let (mut fight, forgotten) = new.resume(&snapshot_at(&old, 70)).unwrap();
    assert_eq!(forgotten, [(Seat(0), Forgotten::Variable("encore".into()))]);
    assert_eq!(fight.finish(&mut ()), old.fight(1).finish(&mut ()));
}

#[test]
fn a_snapshot_of_other_fighters_is_refused() {
    let snapshot = snapshot_at(&load(Lineup::new("artorias")), 200);
    for name in ["knight", "kaiju"] {
        assert_eq!(
            load(Lineup::new(name)).resume(&snapshot).err(),
            Some(SnapshotError::OtherFight)
        );
    }
}

#[test]
fn no_frame_of_a_fight_allocates() {
    for name in BOSSES {
        let duel = load(Lineup::new(name));
        for seed in 0..20 {
            let mut fight = duel.fight(seed);
            let used = allocation_counter::measure(|| assert!(fight.finish(&mut ()).is_ok()));
            assert_eq!(used.count_total, 0, "{name}, seed {seed}");
        }
    }
}

#[test]
fn a_mind_is_copied_over_another_without_allocating() {
    let duel = load(Lineup::new("artorias"));
    let (brain, start) = (duel.brains()[0].program().unwrap(), duel.world().start());
    let (mut mind, saved) = (brain.new_mind(), brain.new_mind());
    let view = View::new(duel.world().senses(&start, Seat(0)));
    brain.think(&mut mind, &view, &mut SeededDice::new(1, 1), &mut (), &mut Orders::new()).unwrap();
    assert_ne!(mind, saved);
    assert_eq!(allocation_counter::measure(|| mind.clone_from(&saved)).count_total, 0);
    assert_eq!(mind, saved);
}

#[test]
fn a_large_batch_needs_no_more_memory_than_a_small_one() {
    let duel = load(Lineup::new("kaiju"));
    let peak = |fights| {
        let play = || assert_eq!(duel.sim(&Batch::new(fights).threads(1)).unwrap().fights, fights);
        allocation_counter::measure(play).bytes_max
    };
    assert_eq!(peak(20_000), peak(100));
}
