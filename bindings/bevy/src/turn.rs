//! One step: senses in, orders out.

use std::{borrow::Borrow, fmt};

use bevy_ecs::prelude::*;
use duelist::{
    game::{Game, Order},
    schema::Value,
};

use crate::{Agent, Notice};

/// One order of one agent, for the game to carry out.
///
/// The orders of a step come by their agents' seeds, lowest first, and each agent's in sequence. Agents of
/// one seed go by entity, which may differ between machines.
#[non_exhaustive]
pub struct Ordered<G: Game> {
    /// The entity that has the [`Agent`].
    pub entity: Entity,
    /// What it is to do.
    pub order: Order<G::Action>,
}

impl<G: Game<Action: Send + Sync>> Message for Ordered<G> {}

impl<G: Game<Action: Clone>> Clone for Ordered<G> {
    fn clone(&self) -> Ordered<G> {
        Ordered { entity: self.entity, order: self.order.clone() }
    }
}

impl<G: Game<Action: fmt::Debug>> fmt::Debug for Ordered<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ordered").field("entity", &self.entity).field("order", &self.order).finish()
    }
}

/// The senses of an agent of [`DuelistPlugin::for_schema`](crate::DuelistPlugin::for_schema), each at
/// its offset in the schema.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct UntypedSenses(pub Vec<Value>);

impl Borrow<[Value]> for UntypedSenses {
    fn borrow(&self) -> &[Value] {
        &self.0
    }
}

pub(crate) fn take_turns<G, S>(
    mut agents: Query<(Entity, &mut Agent<G>, &S)>,
    mut orders: MessageWriter<Ordered<G>>,
    mut notices: MessageWriter<Notice>,
    mut by_seed: Local<Vec<(u64, Ordered<G>)>>,
) where
    G: Game<Action: Send + Sync>,
    S: Component + Borrow<G::Senses>,
{
    for (entity, mut agent, senses) in &mut agents {
        let Some(decision) = agent.running_mut().map(|it| it.think(senses.borrow())) else {
            continue;
        };
        if let Some(fault) = decision.fault() {
            notices.write(Notice::Faulted { entity, fault: fault.clone() });
        }
        by_seed.extend(decision.map(|order| (agent.seed(), Ordered { entity, order })));
    }
    // A query's order depends on which components each entity has, and has had.
    by_seed.sort_by_key(|(seed, ordered)| (*seed, ordered.entity));
    orders.write_batch(by_seed.drain(..).map(|(_, ordered)| ordered));
}
