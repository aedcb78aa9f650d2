//! Tells the page who fights, and what can be done with them.

use duelist::{Duel, Seat, bundled_names, graph::Layer, tournament::Peers, world::World};

use super::Session;
use crate::{
    history::seats,
    keypad, knobs, odds,
    protocol::{Cast, Fighter},
};

impl Session<'_> {
    /// The fighters as they now are.
    pub(super) fn cast(&self) -> Cast {
        let duel = &self.latest;
        let world = duel.world();
        let recorded = self.is_recording();
        Cast {
            world: world.cast()[0].schema.world().into(),
            recorded,
            has_picture: world.scene(&world.start()).is_some(),
            has_winner: world.has_winner() && !recorded,
            has_tournament: self.studio.roster.is_some() || Peers::of(duel).is_some(),
            fighters: seats(duel).map(|seat| fighter(duel, seat, recorded)).collect(),
            caveats: duel.provisos().caveats,
            assumptions: if recorded { Vec::new() } else { world.assumptions() },
            watched: self.files_of(duel).into_iter().map(String::from).collect(),
            knobs: knobs::of(duel, &self.original, &self.overrides),
            odds_setup: (!recorded).then(|| odds::setup(duel)),
            bundled: bundled_names().map(String::from).collect(),
        }
    }
}

fn fighter(duel: &Duel, seat: Seat, recorded: bool) -> Fighter {
    let role = &duel.world().cast()[seat.index()];
    let brain = &duel.brains()[seat.index()];
    let controls = duel.world().controls(seat).filter(|_| !recorded);
    let whole_graph = duel.graph(seat);
    let mut graph = whole_graph.clone().only(Layer::States);
    if graph.nodes.is_empty() {
        graph = whole_graph.only(Layer::Acts);
    }
    Fighter {
        name: role.name.clone(),
        about: duel.profile(seat).about.clone(),
        source: brain.source().into(),
        language: brain.language().into(),
        moves: role.moves.iter().map(|member| member.name.clone()).collect(),
        graph: graph.into(),
        buttons: controls.as_ref().map(keypad::buttons).unwrap_or_default(),
    }
}
