//! Brains in a game: its own structs and enums in, its own enum of actions out.
//!
//! ```
//! use duelist::game::{Actions, Brain, Events, Game, Metres, Order, Senses};
//!
//! #[derive(Senses)]
//! struct Sight { distance: Metres }
//!
//! #[derive(Actions, Debug, PartialEq)]
//! enum Action { Bite, Flee { to: Metres } }
//!
//! #[derive(Events)]
//! enum Event { Hurt(i32) }
//!
//! struct Cave;
//! impl Game for Cave {
//!     const WORLD: &str = "cave";
//!     type Senses = Sight;
//!     type Action = Action;
//!     type Event = Event;
//! }
//!
//! let source = "world cave
//!               plan { if distance < 2m { queue bite } }
//!               on hurt { replan; queue flee(6m) }";
//! let mut bat = Brain::<Cave>::load("bat.brain", source, 60)?.spawn(7);
//!
//! let near = Sight { distance: Metres(1.5) };
//! assert_eq!(Vec::from_iter(bat.think(&near)), [Order::Start(Action::Bite)]);
//!
//! bat.news.hear(Event::Hurt(3));
//! let flee = Action::Flee { to: Metres(6.0) };
//! assert_eq!(Vec::from_iter(bat.think(&near)), [Order::Cancel, Order::Start(flee)]);
//! # Ok::<(), duelist::Diagnostics>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | say how a goal is going, and what happened | [`Agent::news`] |
//! | roll back | `Clone`, or `clone_from`, which allocates nothing |
//! | save a game | [`Agent::snapshot`] and [`Agent::restore`] |
//! | reload an edited file | [`Agent::reload`] |
//! | question a brain with the command line | [`schema`], saved as `WORLD.schema` |
//! | record a replay | `Agent::record` and `replay`, with the feature `lab` |
//! | play the game's fights on the test bench | [`News::think_on`] in a [`World`](crate::world::World) |
//! | read the schema from a file | [`Untyped`] |

mod agent;
mod brain;
mod datum;
mod decision;
mod field;
#[cfg(feature = "lab")]
mod history;
mod news;
#[cfg(feature = "lab")]
mod replay;
mod snapshot;
mod vocabulary;

pub use agent::Agent;
pub use brain::Brain;
pub use datum::{Choice, Datum, Degrees, Metres, Share};
pub use decision::Decision;
pub use duelist_core::{Forgotten, Frames, Glimpse, MemoryError, Order};
pub use duelist_derive::{Actions, Choice, Events, Senses};
#[doc(hidden)]
pub use field::{Field, Pen, declare_by, declare_enum};
pub use news::News;
#[cfg(feature = "lab")]
pub use replay::{Cast, replay};
pub use snapshot::Snapshot;
pub use vocabulary::{Actions, Events, Game, NoEvents, Senses, Untyped, schema};
