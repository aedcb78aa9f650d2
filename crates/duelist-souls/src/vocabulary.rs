//! What a game's constants mean to the host. The numbers differ by game, so they go by name.

use std::collections::BTreeMap;

use crate::catalogue::{COMMON_PREFIX, NATIVES, Native};

/// Somebody or something that a script can ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Own,
    /// 0 is the one that it fights.
    Enemy(u8),
    Home,
    /// The ring has no such thing.
    Absent,
}

pub(crate) const TARGETS: [(&str, Target); 7] = [
    ("TARGET_SELF", Target::Own),
    ("TARGET_ENE_0", Target::Enemy(0)),
    ("TARGET_LOCALPLAYER", Target::Enemy(0)),
    ("TARGET_HOSTPLAYER", Target::Enemy(0)),
    ("TARGET_ENE_1", Target::Enemy(1)),
    ("TARGET_ENE_2", Target::Enemy(2)),
    ("POINT_INITIAL", Target::Home),
];

/// Degrees clockwise, from a body's facing or from the way to its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bearing {
    pub degrees: f64,
    pub from_target: bool,
}

const COMPASS: [(&str, f64); 8] = [
    ("F", 0.0),
    ("FR", 45.0),
    ("R", 90.0),
    ("BR", 135.0),
    ("B", 180.0),
    ("BL", -135.0),
    ("L", -90.0),
    ("FL", -45.0),
];

/// The numbers that one script's constants have.
pub(crate) struct Vocabulary {
    targets: Vec<(f64, Target)>,
    bearings: Vec<(f64, Bearing)>,
    natives: Vec<(f64, &'static Native)>,
    /// Without `INTERUPT_`.
    interrupts: BTreeMap<String, f64>,
    constants: BTreeMap<String, f64>,
}

fn meaning<T: Copy>(known: &[(f64, T)], number: f64) -> Option<T> {
    known.iter().find(|(own, _)| *own == number).map(|&(_, meaning)| meaning)
}

impl Vocabulary {
    pub(crate) fn new(constants: BTreeMap<String, f64>) -> Vocabulary {
        let number = |name: &str| constants.get(name).copied();
        let bearings = [("", false), ("To", true)].into_iter().flat_map(|(to, from_target)| {
            COMPASS.iter().filter_map(move |&(name, degrees)| {
                Some((
                    number(&format!("AI_DIR_TYPE_{to}{name}"))?,
                    Bearing { degrees, from_target },
                ))
            })
        });
        let native =
            |it: &'static Native| Some((number(&format!("{COMMON_PREFIX}{}", it.name))?, it));
        let interrupt = |(name, &number): (&String, &f64)| {
            Some((name.strip_prefix("INTERUPT_")?.into(), number))
        };
        Vocabulary {
            targets: TARGETS.iter().filter_map(|&(name, it)| Some((number(name)?, it))).collect(),
            bearings: bearings.collect(),
            natives: NATIVES.iter().filter_map(native).collect(),
            interrupts: constants.iter().filter_map(interrupt).collect(),
            constants,
        }
    }

    pub(crate) fn constants(&self) -> impl Iterator<Item = (&str, f64)> {
        self.constants.iter().map(|(name, &number)| (name.as_str(), number))
    }

    pub(crate) fn number(&self, constant: &str) -> Option<f64> {
        self.constants.get(constant).copied()
    }

    pub(crate) fn is(&self, number: f64, constant: &str) -> bool {
        self.number(constant) == Some(number)
    }

    pub(crate) fn interrupt(&self, kind: &str) -> Option<f64> {
        self.interrupts.get(kind).copied()
    }

    pub(crate) fn interrupts(&self) -> impl Iterator<Item = &String> + Clone {
        self.interrupts.keys()
    }

    pub(crate) fn target(&self, number: f64) -> Target {
        meaning(&self.targets, number).unwrap_or(Target::Absent)
    }

    /// `None` for the centre, for above, and for what is no direction.
    pub(crate) fn bearing(&self, number: f64) -> Option<Bearing> {
        meaning(&self.bearings, number)
    }

    /// The constant of a goal that is written in Lua, without the prefix that the game's goals share.
    pub(crate) fn goal_name(&self, goal: f64) -> Option<&str> {
        let is_it = |&(name, number): &(&str, f64)| {
            number == goal && name.starts_with("GOAL_") && !name.starts_with("GOAL_RESULT_")
        };
        self.constants().find(is_it).map(|(name, _)| name.trim_start_matches(COMMON_PREFIX))
    }

    pub(crate) fn native(&self, goal: f64) -> Option<&'static Native> {
        meaning(&self.natives, goal)
    }
}
