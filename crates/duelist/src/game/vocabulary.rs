//! The three lists of words that a game shares with its brains.

use duelist_core::{ActionId, Event, Goal, Schema, Value};

/// Ties together what the brains of one kind of agent can read, order and hear.
pub trait Game: 'static {
    /// What a brain's `world` line must say.
    const WORLD: &str;
    /// A struct that derives [`Senses`].
    type Senses: Senses + ?Sized;
    /// An enum that derives [`Actions`].
    type Action: Actions;
    /// An enum that derives [`Events`], or [`NoEvents`].
    type Event: Events;
}

/// A game's schema at this many frames a second. `to_string` gives the text of its `.schema` file.
///
/// # Panics
/// If two different [`Choice`](super::Choice) enums have one name.
pub fn schema<G: Game>(tick_rate: u32) -> Schema {
    let mut schema = Schema::new(G::WORLD, tick_rate);
    G::Senses::declare(&mut schema);
    G::Action::declare(&mut schema);
    G::Event::declare(&mut schema);
    schema
}

/// What an agent reads on each turn. Derive it for a struct.
///
/// | A field that is | Is read as |
/// |---|---|
/// | a [`Datum`](super::Datum) | `distance` |
/// | another struct of senses | `rival.attacking` |
/// | an array of either | `enemy_distance(2)`, `enemies.hp(0)` |
///
/// | `#[duelist(...)]` | Does |
/// |---|---|
/// | `by = Move` | indexes an array by a [`Choice`](super::Choice), as in `cost(slash)` |
/// | `default = Share(1.0)` | gives `duelist odds` a value for when `--at` has none |
/// | `range = Metres(0.0)..=Metres(30.0)` | says what `duelist odds --map` ranges over |
/// | `rename = "hp"` | gives brains another name |
pub trait Senses {
    /// The words may be anything, so each turn must check them.
    #[doc(hidden)]
    const IS_UNTYPED: bool = false;

    #[doc(hidden)]
    fn declare(schema: &mut Schema);

    #[doc(hidden)]
    fn with_words<R>(&self, read: impl FnOnce(&[Value]) -> R) -> R;
}

/// What an agent can be ordered to do. Derive it for an enum: `DiveBomb { to: Metres }` is the goal
/// `dive_bomb(to)`. An action has up to six fields, each a [`Datum`](super::Datum).
///
/// | `#[duelist(...)]` | On | Does |
/// |---|---|---|
/// | `instant` | a variant | makes it an action for `do`, which takes no time |
/// | `moves` | a variant whose first field is a [`Choice`](super::Choice) | makes each member a goal that a brain can keep in a variable |
/// | `default`, `default = Metres(2.0)` | a field | lets brains leave the argument out |
/// | `rename = "halt"` | either | gives brains another name |
pub trait Actions: Sized {
    /// Its position in the schema, which is also its subject in an [`Entry`](crate::world::Entry).
    fn id(&self) -> ActionId;

    #[doc(hidden)]
    fn declare(schema: &mut Schema);

    #[doc(hidden)]
    fn from_goal(goal: Goal) -> Self;
}

/// What can happen to an agent. Derive it for an enum whose variants carry at most one
/// [`Datum`](super::Datum): `Hurt(i32)` is taken by `on hurt(amount)`.
///
/// With `#[duelist(watched)]`, a brain hears a variant that carries a [`Choice`](super::Choice) only
/// for the members that it watches. `rename` gives brains another name.
pub trait Events {
    #[doc(hidden)]
    fn declare(schema: &mut Schema);

    #[doc(hidden)]
    fn into_event(self) -> Event;
}

/// The events of a game that has none.
pub enum NoEvents {}

impl Events for NoEvents {
    fn declare(_: &mut Schema) {}

    fn into_event(self) -> Event {
        match self {}
    }
}

/// A game whose schema is known only as it runs. Its senses are a slice of [`Value`]s, its actions are
/// [`Goal`]s and its events are [`Event`]s. [`Brain::for_schema`](super::Brain::for_schema) loads its
/// brains.
pub enum Untyped {}

impl Game for Untyped {
    const WORLD: &str = "untyped";
    type Senses = [Value];
    type Action = Goal;
    type Event = Event;
}

impl Senses for [Value] {
    const IS_UNTYPED: bool = true;

    fn declare(_: &mut Schema) {}

    #[inline]
    fn with_words<R>(&self, read: impl FnOnce(&[Value]) -> R) -> R {
        read(self)
    }
}

impl Actions for Goal {
    fn id(&self) -> ActionId {
        self.action
    }

    fn declare(_: &mut Schema) {}

    #[inline]
    fn from_goal(goal: Goal) -> Goal {
        goal
    }
}

impl Events for Event {
    fn declare(_: &mut Schema) {}

    #[inline]
    fn into_event(self) -> Event {
        self
    }
}
