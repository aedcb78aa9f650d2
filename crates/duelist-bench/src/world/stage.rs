//! Hands any [`Stage`] to a world whose type is hidden. `Stage` itself cannot be a trait object.

use duelist_core::{Dice, Entry, Fault, Frames, Lifetime, Orders, Seat, Site, Stage, Value, View};

pub(super) trait DynStage {
    fn think(&mut self, seat: Seat, view: &View<'_>, orders: &mut Orders);
    fn dice(&mut self) -> &mut dyn Dice;
    fn log(&mut self, entry: Entry);
    fn goal_lifetime(&self, seat: Seat) -> Lifetime;
    fn abort(&mut self, fault: Fault);
}

impl<S: Stage> DynStage for S {
    fn think(&mut self, seat: Seat, view: &View<'_>, orders: &mut Orders) {
        Stage::think(self, seat, view, orders);
    }

    fn dice(&mut self) -> &mut dyn Dice {
        Stage::dice(self)
    }

    fn log(&mut self, entry: Entry) {
        Stage::log(self, entry);
    }

    fn goal_lifetime(&self, seat: Seat) -> Lifetime {
        Stage::goal_lifetime(self, seat)
    }

    fn abort(&mut self, fault: Fault) {
        Stage::abort(self, fault);
    }
}

/// Passes every call on to the real stage. It is its own dice.
pub(super) struct AnyStage<'a>(pub &'a mut dyn DynStage);

#[deny(clippy::missing_trait_methods)]
impl Stage for AnyStage<'_> {
    #[inline]
    fn think(&mut self, seat: Seat, view: &View<'_>, orders: &mut Orders) {
        self.0.think(seat, view, orders);
    }

    #[inline]
    fn dice(&mut self) -> &mut impl Dice {
        self
    }

    #[inline]
    fn log(&mut self, entry: Entry) {
        self.0.log(entry);
    }

    fn goal_lifetime(&self, seat: Seat) -> Lifetime {
        self.0.goal_lifetime(seat)
    }

    fn abort(&mut self, fault: Fault) {
        self.0.abort(fault);
    }
}

impl Dice for AnyStage<'_> {
    fn chance(&mut self, site: Site, odds: Value) -> bool {
        self.0.dice().chance(site, odds)
    }

    fn pick(&mut self, site: Site, weights: &[Value]) -> Option<usize> {
        self.0.dice().pick(site, weights)
    }

    fn range(&mut self, site: Site, low: Value, high: Value) -> Value {
        self.0.dice().range(site, low, high)
    }

    fn at_frame(&mut self, frame: Frames) {
        self.0.dice().at_frame(frame);
    }
}
