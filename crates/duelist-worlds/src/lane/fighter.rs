//! A monster as its file describes it. Whatever is left out is as in the default monster.

use indexmap::IndexMap;
use serde::Deserialize;

use super::{Distance, Range, WalkSpeed};
use crate::{TICK_RATE, Time};

/// The definition of one monster.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fighter {
    /// The first fighter that has an arena sets it for both.
    pub arena: Option<Arena>,
    /// Its stats.
    pub body: Body,
    /// The techs that it could know, by name.
    pub moves: IndexMap<String, Tech>,
}

impl Default for Fighter {
    fn default() -> Fighter {
        let standard = |range: Range| (format!("{}_tech", range.name()), Tech::standard(range));
        Fighter { arena: None, body: Body::default(), moves: Range::ALL.map(standard).into() }
    }
}

/// The terms of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arena {
    /// When it runs out, the larger share of life wins.
    pub time_limit: Time,
}

impl Default for Arena {
    fn default() -> Arena {
        Arena { time_limit: Time(60 * TICK_RATE) }
    }
}

/// A monster's stats.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    /// What it starts with, and the most that it can have.
    pub life: i32,
    /// Raises the damage of power techs.
    pub power: i32,
    /// Raises the damage of intelligence techs.
    pub intelligence: i32,
    /// Raises its chance to hit.
    pub skill: i32,
    /// Lowers the rival's chance to hit. The game calls this stat speed.
    pub evasion: i32,
    /// Lowers the damage that it takes.
    pub defence: i32,
    /// How far it walks in a frame.
    pub walk_speed: WalkSpeed,
    /// Replaces `walk_speed` for steps back.
    pub back_speed: Option<Distance>,
    /// The length of its body.
    pub size: Distance,
    /// The free frames that one point of guts takes to return.
    pub guts_rate: i32,
    /// The lower it is, the more often the monster is confused.
    pub loyalty: i32,
    /// Raises its chance of a critical hit.
    pub fame: i32,
    /// Which of its `moves` it knows, by name or id, in slot order. `None` is all of them.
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

/// A technique. Only its range is required: the rest default to [`Tech::standard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "WrittenTech")]
pub struct Tech {
    /// A number that refers to it as well as its name does.
    pub id: Option<u32>,
    /// Where it can be used from.
    pub range: Range,
    /// The guts that it takes.
    pub cost: i32,
    /// The stat that its damage grows with.
    pub stat: Stat,
    /// Damage is in proportion to this.
    pub force: i32,
    /// Added to the chance to hit, in percent.
    pub accuracy: i32,
    /// The guts that a hit takes from the rival, on average.
    pub wither: i32,
    /// The chance that a hit is critical, in percent.
    pub sharpness: i32,
    /// The length of its animation when it hits.
    pub hit_frames: i32,
    /// The length of its animation when it misses.
    pub miss_frames: i32,
    /// What it does for its user's life.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    /// [`Body::power`].
    Power,
    /// [`Body::intelligence`].
    Intelligence,
}

/// What a tech does for its user's life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
