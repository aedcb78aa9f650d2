//! What one turn comes to.

use std::{fmt, marker::PhantomData};

use duelist_core::{Fault, Order, Orders};

use super::{Actions, Game, Untyped};

/// The orders of one turn, to be carried out in sequence. Iterate over it.
#[must_use = "an order is given only once"]
pub struct Decision<G = Untyped> {
    pub(super) orders: Orders,
    pub(super) fault: Option<Fault>,
    taken: usize,
    game: PhantomData<fn() -> G>,
}

impl<G: Game> Decision<G> {
    #[inline]
    pub(super) fn new() -> Decision<G> {
        Decision { orders: Orders::new(), fault: None, taken: 0, game: PhantomData }
    }

    /// The mistake that cut the turn short, if one did. The orders so far stand and the agent is
    /// sound, so a game can log it and carry on.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// The orders, or else the fault, for a game that would rather stop.
    pub fn checked(mut self) -> Result<Decision<G>, Fault> {
        self.fault.take().map_or(Ok(self), Err)
    }
}

impl<G: Game> Iterator for Decision<G> {
    type Item = Order<G::Action>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let order = *self.orders.get(self.taken)?;
        self.taken += 1;
        Some(order.map(G::Action::from_goal))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.orders.len() - self.taken;
        (left, Some(left))
    }
}

impl<G: Game> ExactSizeIterator for Decision<G> {}

impl<G> fmt::Debug for Decision<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decision")
            .field("orders", &&self.orders[self.taken..])
            .field("fault", &self.fault)
            .finish()
    }
}
