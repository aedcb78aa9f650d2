//! Two kinds of brain in one fight.

use duelist_core::{Brain, Dice, Fault, Orders, StateId, Trace, View};

/// One of two brains, or the mind of one. A matchup has a single type of brain for all its seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Either<L, R> {
    /// The first kind.
    Left(L),
    /// The second kind.
    Right(R),
}

use Either::{Left, Right};

impl<L: Brain, R: Brain> Brain for Either<L, R> {
    type Mind = Either<L::Mind, R::Mind>;

    fn new_mind(&self) -> Self::Mind {
        match self {
            Left(brain) => Left(brain.new_mind()),
            Right(brain) => Right(brain.new_mind()),
        }
    }

    #[inline]
    fn think(
        &self,
        mind: &mut Self::Mind,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
        orders: &mut Orders,
    ) -> Result<(), Fault> {
        match (self, mind) {
            (Left(brain), Left(mind)) => brain.think(mind, view, dice, trace, orders),
            (Right(brain), Right(mind)) => brain.think(mind, view, dice, trace, orders),
            _ => Err(wrong_mind()),
        }
    }

    #[inline]
    fn state(&self, mind: &Self::Mind) -> Option<StateId> {
        match (self, mind) {
            (Left(brain), Left(mind)) => brain.state(mind),
            (Right(brain), Right(mind)) => brain.state(mind),
            _ => None,
        }
    }

    fn states(&self) -> &[String] {
        match self {
            Left(brain) => brain.states(),
            Right(brain) => brain.states(),
        }
    }

    fn acts(&self) -> &[String] {
        match self {
            Left(brain) => brain.acts(),
            Right(brain) => brain.acts(),
        }
    }
}

#[cold]
fn wrong_mind() -> Fault {
    Fault::new("this mind belongs to another brain".into(), "use `new_mind`".into(), None)
}
