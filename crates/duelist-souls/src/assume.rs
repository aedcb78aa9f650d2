//! What the host has to assume, because nobody knows or because the ring has no such thing.

use std::collections::{BTreeMap, BTreeSet};

use duelist_lang::{Diagnostic, Setting};

use crate::{Assumption, AssumptionKind, Game, api};

/// A value as a person types it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Given {
    Nil,
    Bool(bool),
    Number(f64),
    /// The call raises an error.
    Error,
}

/// Whose hit radii are taken off a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Radii {
    pub own: bool,
    pub target: bool,
}

impl Radii {
    pub(crate) const NONE: Radii = Radii { own: false, target: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnError {
    Continue,
    Replan,
    Stop,
}

/// Every assumption's value.
#[derive(Clone, Debug)]
pub(crate) struct Assumed {
    pub on_error: OnError,
    pub hold_cooling: bool,
    pub hold_follow_ups: bool,
    pub distance_radii: Radii,
    pub sector_radii: Radii,
    pub approach_timeout_fails: bool,
    pub keep_observers: bool,
    pub nil_reach_passes: bool,
    pub rival_effects: BTreeSet<u32>,
    /// The others, by key.
    pub values: BTreeMap<String, Given>,
}

const TRUTH: &[&str] = &["true", "false"];
const RADII: &[&str] = &["both", "own", "target", "none"];

/// Each open point with its choices, of which the first is the usual default.
const OPEN_POINTS: [(&str, &[&str], &str); 8] = [
    (
        "on_error",
        &["continue", "replan", "stop"],
        "after an error, what is queued stays, is dropped, or the fight stops",
    ),
    ("hold_cooling", TRUTH, "a queued attack waits while it cools, and the boss freezes"),
    ("hold_follow_ups", &["false", "true"], "a combo's follow-up waits while it cools"),
    ("distance_radii", RADII, "whose hit radius GetDist takes off the distance between centres"),
    (
        "sector_radii",
        RADII,
        "whose hit radius is taken off the radius of a sector or an observed area",
    ),
    (
        "approach_timeout",
        &["fails", "succeeds"],
        "an approach that runs out of time drops the attack behind it",
    ),
    ("keep_observers", TRUTH, "observers outlast an ordinary decision"),
    (
        "nil_success_dist",
        &["passes", "fails"],
        "a combo goes on after an attack whose successDist is nil",
    ),
];

const RIVAL_EFFECTS: &str = "rival_effects";
pub(crate) const ABSENT_DISTANCE: &str = "absent_distance";
pub(crate) const FORCE_ACT: &str = "force_act";

/// The constants that stand for a distance in the character's NpcThinkParam row.
pub(crate) const NAMED_DISTANCES: [(&str, &str); 4] =
    [("DIST_Near", "2"), ("DIST_Middle", "4"), ("DIST_Far", "8"), ("DIST_Out", "12")];

/// The assumptions whose keys are Duelist's own and not names in a script, at their defaults in `game`.
pub fn standard_assumptions(game: Game) -> Vec<Assumption> {
    open_points(game).chain([rival_effects(), absent_distance(), forced_act()]).collect()
}

pub(crate) fn open_points(game: Game) -> impl Iterator<Item = Assumption> {
    OPEN_POINTS.into_iter().map(move |(key, choices, about)| {
        let differs = match key {
            "hold_cooling" => !game.holds_cooling_attacks(),
            // Its ApproachTarget says so in Lua. The later games leave it to the engine.
            "approach_timeout" => game == Game::DarkSouls,
            _ => false,
        };
        let value = choices[usize::from(differs)];
        let mut assumption = Assumption::new(AssumptionKind::Engine, key, value, about);
        assumption.choices = choices.iter().map(|&choice| choice.into()).collect();
        assumption
    })
}

pub(crate) fn rival_effects() -> Assumption {
    let about = "the ids of the effects that its target has";
    Assumption::new(AssumptionKind::Answer, RIVAL_EFFECTS, "none", about)
}

pub(crate) fn absent_distance() -> Assumption {
    let about = "the distance in metres to a friend, point or enemy that is not there";
    Assumption::new(AssumptionKind::Answer, ABSENT_DISTANCE, "9999", about)
}

/// A script does not list it with the others, as it assumes nothing until it is set.
pub(crate) fn forced_act() -> Assumption {
    let about = "the slot that every draw gives, as in the game's debug menu, or 0 to force none";
    Assumption::new(AssumptionKind::Answer, FORCE_ACT, "0", about)
}

/// For a method that the host does not work out. One that it has never heard of gets the kind
/// of answer that its name suggests.
pub(crate) fn of_method(name: &str) -> Assumption {
    let unknown = (api::guessed_value(name), "Duelist does not know this method");
    let (value, about) = api::DEFAULTS.get(name).copied().unwrap_or(unknown);
    let kind = if value == "nil" { AssumptionKind::Ignored } else { AssumptionKind::Answer };
    Assumption::new(kind, name, value, about)
}

/// Takes the value of a setting, in the spelling of its choices if it has any.
pub(crate) fn set(assumption: &mut Assumption, setting: &Setting) -> Result<(), Diagnostic> {
    let typed = match setting.value.trim().to_lowercase().as_str() {
        "yes" | "on" | "1" => "true".into(),
        "no" | "off" | "0" => "false".into(),
        other => other.to_owned(),
    };
    if assumption.choices.is_empty() {
        assumption.value = setting.value.trim().into();
    } else if assumption.choices.contains(&typed) {
        assumption.value = typed;
    } else {
        let error = Diagnostic::new(format!("`{}` cannot be `{}`", assumption.key, setting.value));
        return Err(error.at(setting.place.clone()).suggest(&typed, &assumption.choices));
    }
    Ok(())
}

impl Given {
    pub(crate) const EXPECTED: &str = "a number, true, false, nil, error or a constant's name";

    pub(crate) fn read(text: &str, constant: &dyn Fn(&str) -> Option<f64>) -> Option<Given> {
        Some(match text.trim().to_lowercase().as_str() {
            "nil" => Given::Nil,
            "error" => Given::Error,
            "true" => Given::Bool(true),
            "false" => Given::Bool(false),
            _ => Given::Number(number(text).or_else(|| constant(text.trim()))?),
        })
    }
}

/// A finite number, which may have a decimal comma.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

impl Assumed {
    /// The error is the assumption that has a value of the wrong kind, and what it needs.
    pub(crate) fn read<'a>(
        assumptions: &'a [Assumption],
        constant: &dyn Fn(&str) -> Option<f64>,
    ) -> Result<Assumed, (&'a Assumption, &'static str)> {
        let text = |key| assumptions.iter().find(|it| it.key == key).map_or("", |it| &it.value);
        let radii = |key| Radii {
            own: matches!(text(key), "both" | "own"),
            target: matches!(text(key), "both" | "target"),
        };
        let mut rival_effects = BTreeSet::new();
        let mut values = BTreeMap::new();
        for it in assumptions.iter().filter(|it| it.kind != AssumptionKind::Engine) {
            if it.key == RIVAL_EFFECTS {
                let ids = it.value.split([',', ' ']).filter(|id| !matches!(*id, "" | "none"));
                let ids: Result<_, _> = ids.map(str::parse).collect();
                rival_effects = ids.map_err(|_| (it, "effect ids with commas between them"))?;
            } else {
                let given = Given::read(&it.value, constant).ok_or((it, Given::EXPECTED))?;
                values.insert(it.key.clone(), given);
            }
        }
        Ok(Assumed {
            on_error: match text("on_error") {
                "replan" => OnError::Replan,
                "stop" => OnError::Stop,
                _ => OnError::Continue,
            },
            hold_cooling: text("hold_cooling") == "true",
            hold_follow_ups: text("hold_follow_ups") == "true",
            distance_radii: radii("distance_radii"),
            sector_radii: radii("sector_radii"),
            approach_timeout_fails: text("approach_timeout") == "fails",
            keep_observers: text("keep_observers") == "true",
            nil_reach_passes: text("nil_success_dist") == "passes",
            rival_effects,
            values,
        })
    }
}
