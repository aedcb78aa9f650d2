//! A monster as its file describes it. Whatever is left out is as in the default monster.
//!
//! Editors show the comments on these fields to users, through `editors/fighter.schema.json`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Distance, Range, WalkSpeed};
use crate::{TICK_RATE, Time};

/// The definition of one monster.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Fighter {
    /// Where it fights. The first fighter of the cast that has an arena sets it for all.
    pub arena: Option<Arena>,
    /// Its size, pace and toughness.
    pub body: Body,
    /// What it can do, by name. `false` removes an inherited move.
    pub moves: IndexMap<String, Tech>,
}

impl Default for Fighter {
    fn default() -> Fighter {
        let standard = |range: Range| (format!("{}_tech", range.name()), Tech::standard(range));
        Fighter { arena: None, body: Body::default(), moves: Range::ALL.map(standard).into() }
    }
}

/// The terms of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Arena {
    /// When it runs out, the larger share of life wins. Default: 60s.
    pub time_limit: Time,
}

impl Default for Arena {
    fn default() -> Arena {
        Arena { time_limit: Time(60 * TICK_RATE) }
    }
}

/// A monster's stats.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    /// Starting life, and the most that it can have, from 1 to 12000. Default: 5000.
    pub life: i32,
    /// Raises the damage of power techs, from 1 to 12000. Default: 5000.
    pub power: i32,
    /// Raises the damage of intelligence techs, from 1 to 12000. Default: 5000.
    pub intelligence: i32,
    /// Raises its chance to hit, from 1 to 12000. Default: 5000.
    pub skill: i32,
    /// Lowers the rival's chance to hit, from 1 to 12000. The game calls it speed. Default: 5000.
    pub evasion: i32,
    /// Lowers the damage that it takes, from 1 to 12000. Default: 5000.
    pub defence: i32,
    /// Walking forward, in units a frame or as a class such as `quick`. Default: 3.0.
    pub walk_speed: WalkSpeed,
    /// Walking backward, in units a frame. Default: `walk_speed`.
    pub back_speed: Option<Distance>,
    /// The length of its body, from 0.1 to 145 in tenths. Default: 50.
    pub size: Distance,
    /// The free frames that a point of guts takes to return, from 6 to 19. Default: 12.
    pub guts_rate: i32,
    /// At 90 or less the monster can be confused. From 0 to 100. Default: 100.
    pub loyalty: i32,
    /// Raises the chance of a critical hit, from 0 to 100. Default: 0.
    pub fame: i32,
    /// The techs that it knows, by name or id, in slot order: at most 6 a range. Default: all of
    /// `moves`.
    pub techs: Option<Vec<String>>,
}

impl Default for Body {
    fn default() -> Body {
        Body {
            life: 5000,
            power: 5000,
            intelligence: 5000,
            skill: 5000,
            evasion: 5000,
            defence: 5000,
            walk_speed: WalkSpeed::even(Distance::tenths(30)),
            back_speed: None,
            size: Distance::tenths(500),
            guts_rate: 12,
            loyalty: 100,
            fame: 0,
            techs: None,
        }
    }
}

/// A technique. It needs a `range`, and its other numbers default to those of the standard tech
/// for that range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(from = "WrittenTech")]
// The keys are the same as those of `WrittenTech`, and their comments are here.
#[schemars(!from, deny_unknown_fields)]
pub struct Tech {
    /// A number that also names it.
    pub id: Option<u32>,
    /// Where the tech can be used from. Its other numbers default by this.
    pub range: Range,
    /// The guts that are paid, hit or miss, from 0 to 99.
    pub cost: i32,
    /// The stat that its damage grows with. Default: power.
    pub stat: Stat,
    /// Scales its damage, from 0 to 999.
    pub force: i32,
    /// Added to the chance to hit, from -100 to 100.
    pub accuracy: i32,
    /// The guts that a hit takes from the rival, from 0 to 99.
    pub wither: i32,
    /// The chance of a critical hit, in percent.
    pub sharpness: i32,
    /// The length of its animation after a hit, from 0 to 9999.
    pub hit_frames: i32,
    /// The length of its animation after a miss, from 0 to 9999.
    pub miss_frames: i32,
    /// What it does for its user's life. `steal` heals the life that the hit removed. `recover`
    /// makes no attack and heals a fifth of starting life. Default: none.
    pub effect: TechEffect,
}

impl Tech {
    /// The default monster's tech for a range. Its numbers are assumed, not the game's.
    pub const fn standard(range: Range) -> Tech {
        let [cost, force, accuracy, wither, sharpness, hit_frames, miss_frames] = match range {
            Range::Melee => [18, 19, 1, 5, 5, 114, 108],
            Range::Close => [24, 21, -4, 12, 5, 135, 105],
            Range::Mid => [26, 21, -3, 13, 8, 135, 105],
            Range::Long => [30, 27, -5, 15, 10, 144, 99],
        };
        Tech {
            id: None,
            range,
            cost,
            stat: Stat::Power,
            force,
            accuracy,
            wither,
            sharpness,
            hit_frames,
            miss_frames,
            effect: TechEffect::None,
        }
    }
}

/// A [`Tech`] before its defaults are filled in, which has to wait until its range is known.
#[derive(Deserialize)]
#[serde(rename = "Tech", expecting = "a tech", deny_unknown_fields)]
struct WrittenTech {
    id: Option<u32>,
    range: Range,
    cost: Option<i32>,
    stat: Option<Stat>,
    force: Option<i32>,
    accuracy: Option<i32>,
    wither: Option<i32>,
    sharpness: Option<i32>,
    hit_frames: Option<i32>,
    miss_frames: Option<i32>,
    effect: Option<TechEffect>,
}

impl From<WrittenTech> for Tech {
    fn from(written: WrittenTech) -> Tech {
        let standard = Tech::standard(written.range);
        Tech {
            id: written.id,
            range: written.range,
            cost: written.cost.unwrap_or(standard.cost),
            stat: written.stat.unwrap_or(standard.stat),
            force: written.force.unwrap_or(standard.force),
            accuracy: written.accuracy.unwrap_or(standard.accuracy),
            wither: written.wither.unwrap_or(standard.wither),
            sharpness: written.sharpness.unwrap_or(standard.sharpness),
            hit_frames: written.hit_frames.unwrap_or(standard.hit_frames),
            miss_frames: written.miss_frames.unwrap_or(standard.miss_frames),
            effect: written.effect.unwrap_or(standard.effect),
        }
    }
}

/// The stat that a tech attacks with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    /// [`Body::power`].
    Power,
    /// [`Body::intelligence`].
    Intelligence,
}

/// What a tech does for its user's life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TechEffect {
    /// Nothing.
    None,
    /// Heals as much life as it removes.
    Steal,
    /// Makes no attack, and heals a fifth of the starting life.
    Recover,
}

impl Fighter {
    /// The entry of `moves` with this name or id.
    pub(super) fn find(&self, name_or_id: &str) -> Option<(&String, &Tech)> {
        self.moves.get_key_value(name_or_id).or_else(|| {
            let id = name_or_id.parse().ok()?;
            self.moves.iter().find(|(_, tech)| tech.id == Some(id))
        })
    }

    /// The techs that it knows, in slot order.
    pub(super) fn known(&self) -> Vec<(&String, &Tech)> {
        match &self.body.techs {
            Some(names) => names.iter().filter_map(|name| self.find(name)).collect(),
            None => self.moves.iter().collect(),
        }
    }
}
