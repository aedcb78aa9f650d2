//! A job that is split among machines with none of its files gives the result of the whole.

use std::fs;

use duelist::{
    Batch, Lineup,
    balance::Grain,
    cluster::{Parcel, Shard, Slice},
    tournament::Signup,
};
use serde::{Serialize, de::DeserializeOwned};

fn sent<T: Serialize + DeserializeOwned>(thing: &T) -> T {
    serde_json::from_str(&serde_json::to_string(thing).unwrap()).unwrap()
}

/// Last first, as the order must not matter.
fn shards(of: u32, play: impl Fn(Slice) -> Shard) -> Vec<Shard> {
    (0..of).rev().map(|nth| sent(&play(Slice::new(nth, of).unwrap()))).collect()
}

#[test]
fn a_sim_of_a_script_that_is_no_longer_on_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("script.lua");
    fs::write(&path, include_str!("../saved/v1/script.lua")).unwrap();
    let (lineup, batch) =
        (Lineup::new(path.to_str().unwrap()).set("time_limit", "5s"), Batch::new(7).seed(5));
    let duel = lineup.load().unwrap();
    drop(folder);

    let there = lineup.load_from(&sent(&duel.parcel())).unwrap();
    let whole = duel.sim(&batch).unwrap();
    assert!(!whole.errors.is_empty());
    for of in [1, 3, 9] {
        assert_eq!(
            duel.sim_from(&batch, shards(of, |slice| there.sim_shard(&batch, slice).unwrap())),
            Ok(whole.clone())
        );
    }
    assert!(lineup.load_from(&Parcel::default()).is_err());
}

#[test]
fn a_sweep() {
    let (duel, batch) = (Lineup::new("kaiju").load().unwrap(), Batch::new(5));
    let knobs = ["life=1000,2000,3000", "rival.power=500,4000"]
        .map(|it| duel.knob(it, Grain::Coarse).unwrap());
    let parts = shards(4, |slice| batch.sweep_shard(&knobs, slice, |it| duel.varied(it)).unwrap());
    assert_eq!(
        batch.sweep_from(&knobs, 30, parts).unwrap(),
        batch.sweep(&knobs, |it| duel.varied(it)).unwrap()
    );
}

#[test]
fn a_round_robin() {
    let (roster, batch) = (Signup::of_choices().load().unwrap(), Batch::new(3));
    let there = Signup::of_choices().load_from(&sent(&roster.parcel())).unwrap();
    let parts =
        shards(7, |slice| batch.round_robin_shard(18, slice, |pair| there.matchup(pair)).unwrap());
    assert_eq!(batch.round_robin_from(18, parts).unwrap(), roster.round_robin(&batch).unwrap());
}

#[test]
fn shards_that_are_not_the_whole_of_one_job_are_refused() {
    let (duel, batch) = (Lineup::new("kaiju").load().unwrap(), Batch::new(4));
    let both = || shards(2, |slice| duel.sim_shard(&batch, slice).unwrap());
    let refusal =
        |batch: Batch<'_>, shards| duel.sim_from(&batch, shards).unwrap_err().message().to_owned();
    assert!(refusal(batch, both().split_off(1)).contains("missing"));
    assert!(refusal(batch, vec![both().remove(0), both().remove(0)]).contains("twice"));
    assert!(refusal(batch.seed(2), both()).contains("another job"));
    assert!(Lineup::new("knight").load().unwrap().sim_from(&batch, both()).is_err());
}
