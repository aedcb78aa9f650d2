//! How a body carries out its brain's orders, as data.

use std::ops::RangeInclusive;

use crate::{EventId, Frames, Value};

/// What a world does with one fighter's orders, leaving out places and rivals.
///
/// Senses are given by their offsets, and effects by their positions in
/// [`Role::effects`](crate::Role::effects).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyRules {
    /// By action. One that is left out has the default.
    pub actions: Vec<ActionRules>,
    /// By effect.
    pub effects: Vec<EffectRules>,
    /// The stamina that moves cost.
    pub stamina: Option<Stamina>,
    /// The sense that rises by one on every frame.
    pub clock: Option<usize>,
}

/// How one action goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ActionRules {
    /// How it begins and ends, if it is a goal.
    pub course: Course,
    /// The senses that it sets when it succeeds, each with its value.
    pub sets: Vec<(usize, Value)>,
}

/// How a goal begins and ends. Its brain can always end it sooner.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Course {
    /// The world does not say. It is taken to last a second, or the time that its brain gives it
    /// with `for`, and to succeed.
    #[default]
    Unknown,
    /// It begins when it is ordered, and ends after a time.
    Timed {
        /// The frames that it takes, each as likely. With none, as long as an unknown goal.
        takes: Option<RangeInclusive<Value>>,
        /// The odds that it then fails.
        fails: Value,
        /// The body is committed meanwhile.
        commits: bool,
    },
    /// It begins when the body is free, and is done on foot.
    OnFoot {
        /// It ends when the body gets somewhere. Otherwise the world never ends it.
        arrives: bool,
        /// Stamina comes back meanwhile, unless one of these arguments is set. `None` if it never does.
        rests_unless: Option<Vec<usize>>,
    },
    /// It plays a move, which commits the body until its last frame.
    Move(MoveRules),
}

/// A move. It begins when the body is free, or cuts into another at that one's `combo` frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveRules {
    /// How it plays, unless the body has an effect of `variants`.
    pub plain: Timeline,
    /// How it plays with an effect. The first whose effect is held is taken.
    pub variants: Vec<(usize, Timeline)>,
    /// The stamina that it takes. With less, it fails.
    pub cost: Value,
    /// The sense that counts its uses down, if they are limited. At 0 it fails.
    pub charges: Option<usize>,
    /// The event that tells of a blow that has landed, with the value that it carries.
    pub landed: (EventId, Value),
    /// What its arguments mean.
    pub args: MoveArgs,
}

/// What the arguments of a move's goal mean. Each is given by its position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveArgs {
    /// The argument that gives its place in a combo.
    pub link: usize,
    /// With these links its goal ends at its `combo` frame, and another move may cut in from then on.
    pub leads: RangeInclusive<Value>,
    /// With these it may cut in.
    pub follows: RangeInclusive<Value>,
    /// If no blow has landed, the goal fails unless this argument is at least the sense `distance`.
    pub reach: usize,
    /// The distance to the target.
    pub distance: usize,
    /// The argument that numbers an enemy, from 0. It must be below the sense `enemies`, or be 0.
    pub target: usize,
    /// How many enemies there are.
    pub enemies: usize,
}

/// The frames of a move, counted from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// Its last frame.
    pub length: Frames,
    /// The first frame after which a follow-up may cut in.
    pub combo: Option<Frames>,
    /// The effects that it applies, each on its frame.
    pub applies: Vec<(Frames, usize)>,
    /// The effects that are held for as long as it plays.
    pub carries: Vec<usize>,
    /// The frame of each blow, with the least time from then until it can land.
    pub blows: Vec<(Frames, Frames)>,
    /// The stamina that it gives back, on its frame.
    pub restores: Option<(Frames, Value)>,
}

/// How an effect comes and goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EffectRules {
    /// The sense that says whether it is held.
    pub sense: usize,
    /// Once applied, it runs out this many frames later. With none it stays.
    pub lasts: Option<Frames>,
    /// The effect that is applied when it runs out.
    pub then: Option<usize>,
    /// The effects that it removes when it is applied or carried.
    pub replaces: Vec<usize>,
    /// The event that tells of its arrival, and carries its position.
    pub arrived: EventId,
    /// The same for its end.
    pub ended: EventId,
}

/// What moves are paid for with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamina {
    /// The sense that holds it.
    pub sense: usize,
    /// The most that the body can have.
    pub most: Value,
    /// What comes back on each frame of rest.
    pub regained: Value,
}
