//! A place to fight in, as the test bench sees it.

use serde::{Deserialize, Serialize};

use crate::{Dice, Digest, Entry, Fault, Frames, Lifetime, Member, Orders, Schema, Seat, View};

/// The rules of a fight between a fixed cast.
///
/// A game needs only a [`Schema`] to run brains. Implementing this trait as well lets the test
/// bench play the game's fights. A step must depend on nothing but the state and the [`Stage`]: no
/// clock, no hash-map order and no platform maths.
pub trait World {
    /// Everything that changes during a fight, apart from the minds and the dice.
    type State: Clone;

    /// The fighters, by [`Seat`].
    fn cast(&self) -> &[Role];

    /// The state before the first frame.
    fn start(&self) -> Self::State;

    /// How many frames have passed.
    fn clock(&self, state: &Self::State) -> Frames;

    /// Plays one frame, giving turns to whoever has one, and may then skip frames on which nobody
    /// decides. Returns the verdict once the fight is over, which it must be in the end.
    fn step(&self, state: &mut Self::State, stage: &mut impl Stage) -> Option<Verdict>;

    /// Adds what matters about the final state to the fight's hash.
    fn digest(&self, state: &Self::State, digest: &mut Digest);

    /// Whether a state that was read from outside is one that [`World::step`] can play.
    fn accepts(&self, state: &Self::State) -> bool;
}

/// What a [`World`] is handed for one step: the brains, its own dice, and the log.
pub trait Stage {
    /// Gives a fighter a turn, and replaces `orders` with its answer.
    fn think(&mut self, seat: Seat, view: &View<'_>, orders: &mut Orders);

    /// What is left of the limit that a fighter's brain has given its running goal. The brain enforces
    /// that limit itself, so only a world that makes up how long goals take needs to ask.
    fn goal_lifetime(&self, _seat: Seat) -> Lifetime {
        Lifetime::Unlimited
    }

    /// The world's dice, which no fighter shares.
    fn dice(&mut self) -> &mut impl Dice;

    /// Records something that happened on this frame.
    fn log(&mut self, entry: Entry);

    /// Reports that the world cannot go on, with a [`Fault::of_world`]. The bench ends the fight
    /// with that error. The step should return a verdict as well, for a stage that ignores this.
    fn abort(&mut self, _fault: Fault) {}
}

/// One fighter of a [`World`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Role {
    /// The name that reports show.
    pub name: String,
    /// Fighters on one side win together.
    pub side: Side,
    /// What the fighter's brain can read and order.
    pub schema: Schema,
    /// What [`Entry::subject`] counts through for moves.
    pub moves: Vec<Member>,
    /// What [`Entry::subject`] counts through for effects.
    pub effects: Vec<Member>,
}

impl Role {
    /// A fighter with no effects, whose every action counts as a move: an [`Entry`] about one has its
    /// [`ActionId`](crate::ActionId) as the subject.
    pub fn new(name: &str, seat: Seat, schema: Schema) -> Role {
        let mut moves = Vec::from_iter(schema.actions().iter().map(|it| Member::from(&*it.name)));
        if let Some((of, first)) = schema.moves() {
            let with_ids = &schema.enums()[of.index()].members;
            moves[first.index()..][..with_ids.len()].clone_from_slice(with_ids);
        }
        Role { name: name.into(), side: Side::of(seat), schema, moves, effects: Vec::new() }
    }

    /// Whether [`Role::moves`] is the list of all its actions, as [`Role::new`] makes it.
    pub fn logs_every_action(&self) -> bool {
        let actions = self.schema.actions().iter().map(|action| &action.name);
        self.moves.iter().map(|member| &member.name).eq(actions)
    }

    /// The same fighter, with the moves and effects that its world's log counts through.
    pub fn with(self, moves: Vec<Member>, effects: Vec<Member>) -> Role {
        Role { moves, effects, ..self }
    }
}

/// One of the two sides of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The first fighter.
    Fighter,
    /// Everyone against it.
    Rivals,
}

impl Side {
    /// The side that a seat is on when the first fighter stands alone.
    #[inline]
    pub fn of(seat: Seat) -> Side {
        if seat == Seat(0) { Side::Fighter } else { Side::Rivals }
    }
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// What stopped the fight.
    pub finish: Finish,
}

/// What stopped a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finish {
    /// One side, or both, had nobody left standing.
    Knockout,
    /// The clock ran out.
    Time,
    /// A game's recording ended. It says nothing of who won.
    Stopped,
}
