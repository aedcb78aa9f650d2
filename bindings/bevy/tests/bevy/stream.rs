//! bindings/stream/README.md gives the format and the hash.

use duelist::{
    game::{Frames, Order, Untyped},
    schema::{Event, EventId, parse_schema},
};
use duelist_bevy::{Agent, DuelistPlugin, Notice, Ordered, UntypedSenses};

use crate::rig::Rig;

#[test]
fn the_recorded_stream_gives_its_hash() {
    let schema = parse_schema("ring.schema", include_str!("../../../stream/ring.schema")).unwrap();
    let mut numbers = include_str!("../../../stream/turns.txt").split_whitespace();
    let mut next = || numbers.next().unwrap().parse::<i32>().unwrap();
    let mut senses = UntypedSenses(vec![0; schema.sense_words()]);

    let mut rig = Rig::new(DuelistPlugin::for_schema(schema), 30.0);
    rig.write("a.brain", include_str!("../../../../crates/duelist/fighters/artorias.brain"));
    let agent = rig.agent::<Untyped>("a.brain", next() as u64);
    let boss = rig.app.world_mut().spawn(agent).id();
    assert!(matches!(rig.notices()[..], [Notice::Loaded { .. }]));

    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for turn in 0..next() as u32 {
        let mut entity = rig.app.world_mut().entity_mut(boss);
        let news = entity.get_mut::<Agent<Untyped>>().unwrap().into_inner().news();
        let [elapsed, started, progress, committed] = [(); 4].map(|()| next());
        news.set_elapsed(Frames(elapsed as u32));
        news.set_committed(committed == 1);
        (started == 1).then(|| news.started());
        (progress == 1).then(|| news.succeeded());
        (progress == 2).then(|| news.failed());
        for _ in 0..next() {
            news.hear(Event { id: EventId(next() as u32), value: next() });
        }
        for _ in 0..next() {
            let offset = next() as usize;
            senses.0[offset] = next();
        }
        entity.insert(senses.clone());

        rig.app.update();
        for Ordered { order, .. } in rig.drain::<Ordered<Untyped>>() {
            let mut words = [turn, 0, 0, 0, 0, 0, 0, 0, 0];
            words[1] = match order {
                Order::Start(_) => 0,
                Order::Cancel => 1,
                Order::Do(_) => 2,
            };
            if let Some(goal) = order.action() {
                words[2] = goal.action.0;
                words[3..].copy_from_slice(&goal.args.map(i32::cast_unsigned));
            }
            hash =
                words.iter().fold(hash, |h, &w| (h ^ u64::from(w)).wrapping_mul(0x100_0000_01b3));
        }
    }
    assert_eq!(format!("{hash:016x}"), include_str!("../../../stream/hash.txt").trim());
}
