//! Newtypes for everything that is counted or looked up by number.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($int:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(pub $int);

        impl $name {
            /// The position in the list that this id counts through.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// An action of a [`Schema`](crate::Schema).
    ActionId(u32);
    /// An event of a [`Schema`](crate::Schema).
    EventId(u32);
    /// An enum of a [`Schema`](crate::Schema).
    EnumId(u32);
    /// One of [`Brain::states`](crate::Brain::states).
    StateId(u32);
    /// One of [`Brain::acts`](crate::Brain::acts).
    ActId(u32);
    /// One of [`Brain::outcomes`](crate::Brain::outcomes).
    OutcomeId(u32);
    /// A place in a brain's source; [`Brain::place`](crate::Brain::place) says where.
    Site(u32);
    /// A fork in a brain. One [`Site`] is several of these if its routine is called in several places.
    Point(u32);
    /// A fighter's position in the cast of a [`World`](crate::World).
    Seat(u8);
}

/// A span of time, or a moment counted from the start of a fight.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Frames(pub u32);

impl Frames {
    /// The span in seconds, for showing to people.
    pub fn seconds(self, tick_rate: u32) -> f64 {
        f64::from(self.0) / f64::from(tick_rate)
    }
}
