//! The goals that the host carries out itself, read from `data/goals.txt`.

use std::sync::LazyLock;

use duelist_worlds::ring::Link;

/// What every goal's constant starts with, if the game and not a script defines it.
pub(crate) const COMMON_PREFIX: &str = "GOAL_COMMON_";

/// One of the game's own goals.
#[derive(Debug)]
pub(crate) struct Native {
    /// Its constant, without [`COMMON_PREFIX`].
    pub name: &'static str,
    pub deed: Deed,
    params: Vec<&'static str>,
    fixed: Vec<(&'static str, f64)>,
    /// The ring only approximates it.
    pub rough: bool,
}

/// What the ring does for a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Attack(Link),
    /// Plays a dodge, if there is room.
    Step,
    /// Plays whichever of [`SAFE_STEPS`] has the highest priority and room.
    SafeStep,
    Approach,
    Retreat,
    Strafe,
    /// Approaches or retreats into a band.
    Keep,
    Turn,
    Wait,
    Guard,
    Warp,
    Home,
}

/// For each way that a safe step can go: its priority's name, its animation and its bearing.
pub(crate) const SAFE_STEPS: [(&str, u32, f64); 4] =
    [("front", 6000, 0.0), ("back", 6001, 180.0), ("left", 6002, -90.0), ("right", 6003, 90.0)];

pub(crate) static NATIVES: LazyLock<Vec<Native>> = LazyLock::new(|| {
    let rows = include_str!("../data/goals.txt").lines();
    rows.filter(|row| !row.is_empty() && !row.starts_with('#')).map(Native::read).collect()
});

impl Native {
    /// The goal with this constant, such as `GOAL_COMMON_Wait`.
    pub(crate) fn named(constant: &str) -> Option<&'static Native> {
        let name = constant.strip_prefix(COMMON_PREFIX)?;
        NATIVES.iter().find(|native| native.name == name)
    }

    /// Where an argument is among those after the id and the life, counted from 0.
    pub(crate) fn position(&self, param: &str) -> Option<usize> {
        self.params.iter().position(|&own| own == param)
    }

    /// The value of something that the goal takes no argument for.
    pub(crate) fn fixed(&self, param: &str) -> Option<f64> {
        self.fixed.iter().find(|(own, _)| *own == param).map(|&(_, value)| value)
    }

    fn read(row: &'static str) -> Native {
        let mut cells = row.split('|').map(str::trim);
        let [name, deed, params, fixed] = [(); 4].map(|()| cells.next().unwrap_or(""));
        let value = |(param, value): (_, &str)| (param, value.parse().expect("a number"));
        Native {
            name,
            deed: Deed::read(deed),
            params: params.split_whitespace().collect(),
            fixed: fixed
                .split_whitespace()
                .filter_map(|it| it.split_once('='))
                .map(value)
                .collect(),
            rough: fixed.split_whitespace().any(|word| word == "rough"),
        }
    }
}

impl Deed {
    fn read(word: &str) -> Deed {
        match word {
            "solo" => Deed::Attack(Link::Solo),
            "opener" => Deed::Attack(Link::Opener),
            "middle" => Deed::Attack(Link::Middle),
            "finisher" => Deed::Attack(Link::Finisher),
            "step" => Deed::Step,
            "safe_step" => Deed::SafeStep,
            "approach" => Deed::Approach,
            "retreat" => Deed::Retreat,
            "strafe" => Deed::Strafe,
            "keep" => Deed::Keep,
            "turn" => Deed::Turn,
            "wait" => Deed::Wait,
            "guard" => Deed::Guard,
            "warp" => Deed::Warp,
            "home" => Deed::Home,
            _ => panic!("goals.txt has an unknown deed, `{word}`"),
        }
    }
}
