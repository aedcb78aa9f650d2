//! A fighter as its file describes it. The frames of a move count from 1.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, de};

use crate::{Angle, Length, Share, Speed, TICK_RATE, Time, TurnRate};

/// Everything that the ring needs to know about one fighter.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fighter {
    /// Where it fights. The first fighter of a cast that has one is the host.
    pub arena: Option<Arena>,
    /// What it is made of.
    pub body: Body,
    /// What it can do, by name.
    pub moves: IndexMap<String, Move>,
    /// What it can be under, by name.
    pub effects: IndexMap<String, Effect>,
}

/// The id that a name of digits alone stands for. `07` is no such name, so an id has one spelling.
pub(super) fn id_in_name(name: &str) -> Option<u32> {
    name.parse().ok().filter(|id: &u32| id.to_string() == name)
}

/// A round floor with a wall.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arena {
    /// From the centre to the wall.
    pub radius: Length,
    /// A fight that lasts this long is a draw.
    pub time_limit: Time,
    /// How far from the centre the host's side starts.
    pub post: Length,
    /// How far from the centre the other side starts, opposite the post.
    pub entry: Length,
}

impl Default for Arena {
    fn default() -> Arena {
        Arena {
            radius: Length(10.0),
            time_limit: Time(180 * TICK_RATE),
            post: Length(4.0),
            entry: Length(6.0),
        }
    }
}

/// A fighter's size, pace and toughness.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    /// At the start, and at most.
    pub health: u32,
    /// At the start, and at most.
    pub stamina: u32,
    /// Stamina regained on each frame of standing or walking without a guard.
    pub stamina_regen: u32,
    /// The room that it takes up.
    pub radius: Length,
    /// Walking forward.
    pub walk_speed: Speed,
    /// Walking backward. Absent, the walking speed.
    pub back_speed: Option<Speed>,
    /// Walking sideways. Absent, the walking speed.
    pub strafe_speed: Option<Speed>,
    /// Running in any direction. Absent, twice the walking speed.
    pub run_speed: Option<Speed>,
    /// How fast it turns.
    pub turn_rate: TurnRate,
    /// The full angle that its guard covers.
    pub guard_width: Angle,
    /// How long damage staggers it. With 0 it never flinches.
    pub stagger: Time,
    /// The damage that must add up before it staggers.
    pub poise: u32,
    /// How late it sees what its enemies do.
    pub sight_delay: Time,
    /// Held at the start.
    pub effects: Vec<EffectName>,
}

impl Default for Body {
    fn default() -> Body {
        Body {
            health: 100,
            stamina: 100,
            stamina_regen: 0,
            radius: Length(0.25),
            walk_speed: Speed(0.1),
            back_speed: None,
            strafe_speed: None,
            run_speed: None,
            turn_rate: TurnRate(12.0),
            guard_width: Angle(180.0),
            stagger: Time(0),
            poise: 0,
            sight_delay: Time(0),
            effects: Vec::new(),
        }
    }
}

/// Declares [`Move`] and [`Variant`] from one list, so that neither can fall behind the other.
macro_rules! timeline {
    (
        optional { $($(#[$optional_doc:meta])* $optional:ident: $optional_ty:ty,)* }
        defaulted { $($(#[$doc:meta])* $field:ident: $ty:ty,)* }
    ) => {
        /// A timeline that plays to its end once it has begun.
        #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Move {
            /// The game's own number for it.
            pub id: Option<u32>,
            /// How long it plays.
            pub length: Time,
            /// Paid as it begins.
            #[serde(default)]
            pub stamina: u32,
            /// How often it can be used in a fight. Absent, without limit.
            pub charges: Option<u32>,
            $($(#[$optional_doc])* pub $optional: Option<$optional_ty>,)*
            $($(#[$doc])* #[serde(default)] pub $field: $ty,)*
            /// Variants by effect. The first whose effect is held as the move begins is played.
            #[serde(default)]
            pub when: IndexMap<String, Variant>,
        }

        /// What an effect changes about a [`Move`]. A field that is absent stays as it is.
        #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Variant {
            /// How long it plays.
            pub length: Option<Time>,
            $($(#[$optional_doc])* pub $optional: Option<$optional_ty>,)*
            $($(#[$doc])* pub $field: Option<$ty>,)*
        }

        impl Move {
            /// The move as `variant` plays it.
            pub(super) fn varied(&self, variant: &Variant) -> Move {
                Move {
                    id: self.id,
                    length: variant.length.unwrap_or(self.length),
                    stamina: self.stamina,
                    charges: self.charges,
                    $($optional: variant.$optional.or(self.$optional),)*
                    $($field: variant.$field.as_ref().unwrap_or(&self.$field).clone(),)*
                    when: IndexMap::new(),
                }
            }
        }
    };
}

timeline! {
    optional {
        /// The frame after which a follow-up may cut in.
        combo: Time,
        /// It turns toward the target up to this frame. Absent, up to its first attack.
        track: Time,
        /// How fast it turns. Absent, as fast as the body.
        turn_rate: TurnRate,
        /// Closing in during the wind-up.
        advance: Advance,
        /// The frames on which nothing can hit it.
        untouchable: Window,
        /// The frames on which it turns melee hits aside.
        parry: Parry,
        /// A jump to a spot beside the target.
        warp: Warp,
        /// Health and stamina regained.
        restore: Restore,
    }
    defaulted {
        /// Damage cannot stagger it.
        steady: bool,
        /// It fails to begin if its travel would cross the wall.
        needs_room: bool,
        /// Ground that it covers.
        travel: Vec<Travel>,
        /// Melee hits.
        hits: Vec<Hit>,
        /// Projectiles.
        shots: Vec<Shot>,
        /// Delayed bursts on the ground.
        areas: Vec<Area>,
        /// Effects that it puts on its user.
        applies: Vec<Apply>,
        /// Effects held while it plays.
        carries: Vec<EffectName>,
    }
}

/// Steps forward on each frame before a move's first attack.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Advance {
    /// The size of the steps.
    pub speed: Speed,
    /// No step is taken while the target is this near.
    #[serde(default)]
    pub until: Length,
}

/// A stretch of ground, covered evenly.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Travel {
    /// The first frame.
    pub from: Time,
    /// The last frame.
    pub to: Time,
    /// How far.
    pub by: Length,
    /// Which way, from the mover's facing.
    #[serde(default)]
    pub toward: Direction,
    /// Forward travel halts this far from the target.
    pub stop: Option<Length>,
}

/// A direction, as a body sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Direction {
    #[default]
    Ahead,
    Behind,
    Left,
    Right,
}

/// A blow at every enemy in a sector.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    /// The frame on which it lands.
    pub at: Time,
    /// The health that it removes.
    pub damage: u32,
    /// The sector's radius, centre to centre.
    pub reach: Length,
    /// The sector's full angle.
    #[serde(default = "usual_width")]
    pub width: Angle,
    /// Where the middle of the sector is: 0 ahead, negative to the left.
    #[serde(default)]
    pub aim: Angle,
    /// The stamina that blocking it costs.
    #[serde(default)]
    pub drain: u32,
    /// A guard does nothing against it.
    #[serde(default)]
    pub unblockable: bool,
    /// A guard that meets it breaks, even one that can pay the drain.
    #[serde(default)]
    pub breaks_guard: bool,
    /// How far it throws its victim.
    #[serde(default)]
    pub knockback: Length,
    /// It holds its victim this long, whatever the guard, parry or poise.
    pub grab: Option<Time>,
}

/// A volley of projectiles that fly straight.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    /// The frame on which they leave.
    pub at: Time,
    /// The health that each removes.
    pub damage: u32,
    /// How fast they fly.
    pub speed: Speed,
    /// How far they fly.
    #[serde(default = "usual_range")]
    pub range: Length,
    /// The size of each.
    #[serde(default)]
    pub radius: Length,
    /// How many there are.
    #[serde(default = "one")]
    pub count: u32,
    /// The angle between the outermost two.
    #[serde(default)]
    pub spread: Angle,
    /// The stamina that blocking one costs.
    #[serde(default)]
    pub drain: u32,
    /// A guard does nothing against them.
    #[serde(default)]
    pub unblockable: bool,
    /// A guard that meets one breaks, even one that can pay the drain.
    #[serde(default)]
    pub breaks_guard: bool,
}

/// A circle that is marked on the ground and then bursts. It can be dodged but not blocked.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// The frame on which it is marked.
    pub at: Time,
    /// How much later it bursts.
    #[serde(default)]
    pub delay: Time,
    /// It hits every enemy whose centre is this near its own.
    pub radius: Length,
    /// The health that it removes.
    pub damage: u32,
    /// Where it is marked.
    #[serde(default)]
    pub under: Under,
}

/// Whose feet an [`Area`] is marked under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Under {
    /// The target's.
    #[default]
    #[serde(rename = "rival")]
    Rival,
    /// The user's. Written `"self"`.
    #[serde(rename = "self")]
    User,
}

/// Some frames of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Window {
    /// The first.
    pub from: Time,
    /// The last.
    pub to: Time,
}

/// The frames on which a melee hit from the front staggers the attacker instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parry {
    /// The first frame.
    pub from: Time,
    /// The last frame.
    pub to: Time,
    /// How long the attacker is staggered.
    #[serde(default = "one_second")]
    pub stun: Time,
}

/// A jump to a spot beside the target.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warp {
    /// The frame of the jump.
    pub at: Time,
    /// Which side, from the target's facing.
    pub to: Direction,
    /// How far from the target.
    pub distance: Length,
}

/// Health and stamina regained, up to the body's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Restore {
    /// On which frame. Absent, the last.
    pub at: Option<Time>,
    /// The health regained.
    pub health: u32,
    /// The stamina regained.
    pub stamina: u32,
}

/// An effect that a move puts on its user.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Apply {
    /// Which effect.
    pub effect: EffectName,
    /// On which frame.
    #[serde(default = "first_frame")]
    pub at: Time,
}

/// A condition that a fighter can be under.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    /// The game's own number for it.
    pub id: Option<u32>,
    /// How long it lasts. Absent, for good.
    pub lasts: Option<Time>,
    /// Arrives when this one runs out.
    pub then: Option<EffectName>,
    /// Removed, without their successors, when this one is applied.
    pub replaces: Vec<EffectName>,
    /// Scales the damage that its holder deals.
    pub damage_dealt: Share,
    /// Scales the damage that its holder takes.
    pub damage_taken: Share,
}

/// An effect's name or numeric id. Written `"enraged"` or `5401`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EffectName(pub String);

impl<'de> Deserialize<'de> for EffectName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<EffectName, D::Error> {
        deserializer.deserialize_any(NameOrId).map(EffectName)
    }
}

struct NameOrId;

impl de::Visitor<'_> for NameOrId {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name or id of an effect")
    }

    fn visit_str<E>(self, name: &str) -> Result<String, E> {
        Ok(name.into())
    }

    fn visit_i64<E>(self, id: i64) -> Result<String, E> {
        Ok(id.to_string())
    }

    fn visit_u64<E>(self, id: u64) -> Result<String, E> {
        Ok(id.to_string())
    }
}

fn usual_width() -> Angle {
    Angle(120.0)
}

fn usual_range() -> Length {
    Length(30.0)
}

fn one() -> u32 {
    1
}

fn one_second() -> Time {
    Time(TICK_RATE)
}

fn first_frame() -> Time {
    Time(1)
}
