//! A fighter as its file describes it. The frames of a move count from 1.
//!
//! Editors show the comments on these fields to users, through `editors/fighter.schema.json`.

use std::fmt;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

use crate::{Angle, Length, Share, Speed, TICK_RATE, Time, TurnRate};

/// Everything that the ring needs to know about one fighter.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Fighter {
    /// Where it fights. The first fighter of the cast that has an arena sets it for all.
    pub arena: Option<Arena>,
    /// Its size, pace and toughness.
    pub body: Body,
    /// What it can do, by name. `false` removes an inherited move.
    pub moves: IndexMap<String, Move>,
    /// What it can be under, by name. `false` removes an inherited effect.
    pub effects: IndexMap<String, Effect>,
}

/// The id that a name of digits alone stands for. `07` is no such name, so an id has one spelling.
pub(super) fn id_in_name(name: &str) -> Option<u32> {
    name.parse().ok().filter(|id: &u32| id.to_string() == name)
}

/// A round floor with a wall.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Arena {
    /// From the centre to the wall. Default: 10m.
    pub radius: Length,
    /// A fight that lasts this long is a draw. Default: 180s.
    pub time_limit: Time,
    /// How far from the centre the host's side starts. Default: 4m.
    pub post: Length,
    /// How far from the centre the other side starts, opposite the post. Default: 6m.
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
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    /// Health at the start, and at most. Default: 100.
    pub health: u32,
    /// Stamina at the start, and at most. Default: 100.
    pub stamina: u32,
    /// Stamina regained on each frame of standing or walking without a guard. Default: 0.
    pub stamina_regen: u32,
    /// The room that it takes up, at least 1cm. Default: 25cm.
    pub radius: Length,
    /// Walking forward. Default: 3m/s.
    pub walk_speed: Speed,
    /// Walking backward. Default: `walk_speed`.
    pub back_speed: Option<Speed>,
    /// Walking sideways. Default: `walk_speed`.
    pub strafe_speed: Option<Speed>,
    /// Running in any direction. Default: twice `walk_speed`.
    pub run_speed: Option<Speed>,
    /// How fast it turns. Default: 360deg/s.
    pub turn_rate: TurnRate,
    /// The full angle that its guard covers. Default: 180deg.
    pub guard_width: Angle,
    /// How long damage staggers it. Default: 0f, with which it never flinches.
    pub stagger: Time,
    /// The damage that must add up before it staggers. Default: 0, with which every hit does.
    pub poise: u32,
    /// How late it sees what its enemies do, at most 31f. Default: 0f.
    pub sight_delay: Time,
    /// The effects that it holds at the start, by name or id.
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
        /// A timeline that plays to its end once it has begun. It needs a `length`.
        #[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct Move {
            /// A number that also names it.
            pub id: Option<u32>,
            /// How long the move plays.
            pub length: Time,
            /// The stamina that is paid as it begins. Default: 0.
            #[serde(default)]
            pub stamina: u32,
            /// How often it can be used in a fight. Default: without limit.
            pub charges: Option<u32>,
            $($(#[$optional_doc])* pub $optional: Option<$optional_ty>,)*
            $($(#[$doc])* #[serde(default)] pub $field: $ty,)*
            /// Variants of the move, by effect. The first whose effect is held as the move begins
            /// is played.
            #[serde(default)]
            pub when: IndexMap<String, Variant>,
        }

        /// What changes about a move while an effect is held. Each field is replaced whole, and one
        /// that is absent stays as it is.
        #[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct Variant {
            /// How long the move plays.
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
        /// It turns to the target up to and including this frame; 0f for never. Default: its first
        /// attack, or else its length.
        track: Time,
        /// How fast it turns during the move. Default: the body's.
        turn_rate: TurnRate,
        /// A full step ahead on each frame before the first attack.
        advance: Advance,
        /// The frames on which nothing can hit it.
        untouchable: Window,
        /// The frames on which a melee hit from its front half staggers the attacker instead.
        parry: Parry,
        /// A jump to a spot beside the target.
        warp: Warp,
        /// Health and stamina regained, up to the body's own.
        restore: Restore,
    }
    defaulted {
        /// Damage cannot stagger it; a parry or a grab still can. Default: false.
        steady: bool,
        /// It fails to begin if its `travel` would cross the wall. Default: false.
        needs_room: bool,
        /// The stretches of ground that it covers.
        travel: Vec<Travel>,
        /// Melee hits. Each strikes every enemy in its sector.
        hits: Vec<Hit>,
        /// Projectiles. Each flies along the body's facing and stops at the first enemy that it
        /// Projectiles. Each flies along the body's facing and stops at the first enemy that it
        /// touches.
        shots: Vec<Shot>,
        /// Circles that are marked on the ground and then burst. They can be dodged but not
        /// Circles that are marked on the ground and then burst. They can be dodged but not
        /// blocked.
        areas: Vec<Area>,
        /// The effects that it puts on its user.
        applies: Vec<Apply>,
        /// The effects that are held while it plays, by name or id.
        carries: Vec<EffectName>,
    }
}

/// Steps forward on each frame before a move's first attack.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Advance {
    /// The size of the steps.
    pub speed: Speed,
    /// No step is taken while the target is this near. Default: 0m.
    #[serde(default)]
    pub until: Length,
}

/// A stretch of ground, covered evenly.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Travel {
    /// The first frame, counting from 1.
    pub from: Time,
    /// The last frame, which is included.
    pub to: Time,
    /// How far it goes, evenly over these frames.
    pub by: Length,
    /// Which way, from its own facing. Default: ahead.
    #[serde(default)]
    pub toward: Direction,
    /// Travel ahead halts this far from the target.
    pub stop: Option<Length>,
}

/// A direction, as a body sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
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
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    /// The frame on which it lands, counting from 1.
    pub at: Time,
    /// The health that it removes.
    pub damage: u32,
    /// The sector's radius, centre to centre.
    pub reach: Length,
    /// The sector's full angle. Default: 120deg.
    #[serde(default = "usual_width")]
    pub width: Angle,
    /// The middle of the sector; negative to the left. Default: 0deg.
    #[serde(default)]
    pub aim: Angle,
    /// The stamina that blocking it costs. Default: 0.
    #[serde(default)]
    pub drain: u32,
    /// A guard does nothing against it. Default: false.
    #[serde(default)]
    pub unblockable: bool,
    /// A guard that meets it breaks, even one that can pay the drain. Default: false.
    #[serde(default)]
    pub breaks_guard: bool,
    /// How far it throws its victim straight away. Default: 0m.
    #[serde(default)]
    pub knockback: Length,
    /// It holds its victim this long, whatever the guard, parry or poise.
    pub grab: Option<Time>,
}

/// A volley of projectiles that fly straight.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    /// The frame on which it leaves, counting from 1.
    pub at: Time,
    /// The health that each projectile removes.
    pub damage: u32,
    /// How fast it flies.
    pub speed: Speed,
    /// How far it flies. Default: 30m.
    #[serde(default = "usual_range")]
    pub range: Length,
    /// Added to the radius of the body in its way. Default: 0m.
    #[serde(default)]
    pub radius: Length,
    /// How many projectiles are in the fan, at most 64. Default: 1.
    #[serde(default = "one")]
    pub count: u32,
    /// The angle between the outermost two. Default: 0deg.
    #[serde(default)]
    pub spread: Angle,
    /// The stamina that blocking it costs. Default: 0.
    #[serde(default)]
    pub drain: u32,
    /// A guard does nothing against it. Default: false.
    #[serde(default)]
    pub unblockable: bool,
    /// A guard that meets it breaks, even one that can pay the drain. Default: false.
    #[serde(default)]
    pub breaks_guard: bool,
}

/// A circle that is marked on the ground and then bursts. It can be dodged but not blocked.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// The frame on which it is marked, counting from 1.
    pub at: Time,
    /// From marking to bursting. Default: 0f.
    #[serde(default)]
    pub delay: Time,
    /// It hits every enemy whose centre is this near its own.
    pub radius: Length,
    /// The health that it removes.
    pub damage: u32,
    /// Whose feet it is marked under. Default: rival.
    #[serde(default)]
    pub under: Under,
}

/// Whose feet an area is marked under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Window {
    /// The first frame, counting from 1.
    pub from: Time,
    /// The last frame, which is included.
    pub to: Time,
}

/// The frames on which a melee hit from the front staggers the attacker instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Parry {
    /// The first frame, counting from 1.
    pub from: Time,
    /// The last frame, which is included.
    pub to: Time,
    /// How long the attacker is staggered. Default: 1s.
    #[serde(default = "one_second")]
    pub stun: Time,
}

/// A jump to a spot beside the target.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Warp {
    /// The frame of the jump, counting from 1.
    pub at: Time,
    /// Which side of the target, from the target's facing.
    pub to: Direction,
    /// How far from the target.
    pub distance: Length,
}

/// Health and stamina regained, up to the body's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Restore {
    /// On which frame. Default: the last.
    pub at: Option<Time>,
    /// The health regained. Default: 0.
    pub health: u32,
    /// The stamina regained. Default: 0.
    pub stamina: u32,
}

/// An effect that a move puts on its user.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Apply {
    /// The name or id of the effect.
    pub effect: EffectName,
    /// On which frame. Default: 1f.
    #[serde(default = "first_frame")]
    pub at: Time,
}

/// A condition that a fighter can be under.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    /// A number that also names it.
    pub id: Option<u32>,
    /// How long it lasts. Applying it again restarts it. Default: for good.
    pub lasts: Option<Time>,
    /// The effect that arrives when this one runs out.
    pub then: Option<EffectName>,
    /// The effects that are removed, without their successors, whenever this one is applied or
    /// carried.
    pub replaces: Vec<EffectName>,
    /// Scales the damage that its holder deals. Default: 100%.
    pub damage_dealt: Share,
    /// Scales the damage that its holder takes. Default: 100%.
    pub damage_taken: Share,
}

/// An effect's name or numeric id. Written `"enraged"` or `5401`.
#[derive(Clone, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(inline)]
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
