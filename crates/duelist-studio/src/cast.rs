//! The fighters, as the page needs to know them.

use duelist::{
    Duel, Seat, bundled_names,
    graph::{Graph, Layer},
    world::World,
};
use serde::Serialize;

use crate::{
    controls::{self, Button},
    knobs::{self, Knob},
    odds::Probe,
    origin::{Changes, Origin},
    protocol::SourceFile,
};

#[derive(Serialize)]
pub(crate) struct Cast<'a> {
    world: &'a str,
    /// It is a game's recording, which can only be watched and questioned.
    recorded: bool,
    fighters: Vec<Fighter<'a>>,
    caveats: Vec<String>,
    watched: Vec<&'a str>,
    knobs: Vec<Knob<'a>>,
    probe: Option<Probe>,
    bundled: Vec<&'static str>,
}

#[derive(Serialize)]
struct Fighter<'a> {
    name: &'a str,
    about: &'a str,
    source: SourceFile<'a>,
    language: &'static str,
    moves: Vec<&'a str>,
    graph: Graph,
    buttons: Vec<Button>,
}

impl<'a> Cast<'a> {
    /// `plain` has the knobs as they were before the `changes`.
    pub(crate) fn of(duel: &'a Duel, plain: &Duel, origin: &Origin, changes: &Changes) -> Cast<'a> {
        let recorded = !duel.world().can_fight();
        Cast {
            recorded,
            world: duel.brains()[0].schema().world(),
            fighters: (0..duel.brains().len() as u8)
                .map(|at| Fighter::of(duel, Seat(at)))
                .collect(),
            caveats: duel.caveats(),
            watched: origin.files(duel),
            knobs: knobs::of(duel, plain, changes),
            probe: (!recorded).then(|| Probe::of(duel)),
            bundled: bundled_names().collect(),
        }
    }
}

impl Fighter<'_> {
    fn of(duel: &Duel, seat: Seat) -> Fighter<'_> {
        let (role, brain) = (&duel.world().cast()[seat.index()], &duel.brains()[seat.index()]);
        let whole = duel.graph(seat);
        let states = Some(whole.clone().only(Layer::States)).filter(|it| !it.nodes.is_empty());
        Fighter {
            name: &role.name,
            about: &duel.profile(seat).about,
            source: brain.source().into(),
            language: brain.language(),
            moves: role.moves.iter().map(|it| it.name.as_str()).collect(),
            graph: states.unwrap_or_else(|| whole.only(Layer::Acts)),
            buttons: if !duel.world().can_fight() { Vec::new() } else { controls::buttons(role) },
        }
    }
}
