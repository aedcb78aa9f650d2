//! What a reader of any result must be told beside it.

use duelist_core::{Seat, World};
use duelist_lab::Map;
use serde::Serialize;

use crate::{AnyBrain, AssumptionKind, Duel, GameRules};

/// What a reader of any result must be told beside it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Provisos {
    /// Which numbers are assumed, and what was passed over.
    pub caveats: Vec<String>,
    /// Those of the scripts among the fighters. Each script's begin with its `game`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<Assumed>,
    /// What the game would reject in them, and what a roster probably does not mean.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// One thing that is assumed in running a fighter's script.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Assumed {
    /// Whose script it is.
    pub fighter: String,
    /// The setting that changes it.
    pub key: String,
    /// What is assumed.
    pub value: String,
    /// What it means.
    pub about: String,
    /// This is the `game`, and nobody has named it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub guessed: bool,
    /// The title of the game whose rules the script runs by.
    #[serde(skip)]
    pub game: &'static str,
    /// What it is about, unless that is the game itself.
    #[serde(skip)]
    pub kind: Option<AssumptionKind>,
}

impl Provisos {
    /// Adds whatever `other` says that this does not.
    pub(crate) fn merge(&mut self, other: Provisos) {
        fn add_new<T: PartialEq>(known: &mut Vec<T>, more: Vec<T>) {
            for item in more {
                if !known.contains(&item) {
                    known.push(item);
                }
            }
        }
        add_new(&mut self.caveats, other.caveats);
        add_new(&mut self.assumptions, other.assumptions);
        add_new(&mut self.warnings, other.warnings);
    }

    /// Adds what the brain of `fighter` assumes, and what its game would reject.
    pub(crate) fn add_brain(&mut self, fighter: &str, brain: &AnyBrain) {
        let rules = brain.object().game_rules();
        let assumed = |key: &str, value: &str, about: &str| Assumed {
            fighter: fighter.into(),
            key: key.into(),
            value: value.into(),
            about: about.into(),
            guessed: false,
            game: rules.map_or(brain.language(), |rules| rules.title),
            kind: None,
        };
        if let Some(GameRules { key, guess, .. }) = rules {
            let about = guess.unwrap_or("the game whose rules it runs by");
            self.assumptions
                .push(Assumed { guessed: guess.is_some(), ..assumed("game", key, about) });
        }
        for own in brain.assumptions() {
            let kind = Some(own.kind);
            self.assumptions.push(Assumed { kind, ..assumed(&own.key, &own.value, &own.about) });
        }
        for rejection in brain.rejections() {
            let warning = rejection.place().map(|at| format!("{at}: {}", rejection.message()));
            self.warnings.extend(warning);
        }
    }
}

/// What goes with the odds of one decision of the first fighter, `at` those keys and values.
/// `map` is the answer, if it is a whole table.
pub(crate) fn of_odds(duel: &Duel, at: &[(String, String)], map: Option<&Map>) -> Provisos {
    let mut provisos = duel.provisos();
    // What is said of the rivals has no bearing on one decision.
    let said_of = |seat: usize| duel.profile(Seat(seat as u8)).caveat.as_ref();
    provisos.caveats.retain(|caveat| {
        let seat = (0..duel.brains().len()).find(|&seat| said_of(seat) == Some(caveat));
        seat.is_none_or(|seat| seat == 0)
    });
    provisos.caveats.extend(out_of_range(duel, at));
    let of_fights = duel.world().assumptions();
    provisos.caveats.retain(|caveat| !of_fights.contains(caveat));
    let role = &duel.world().cast()[0];
    provisos.caveats.extend(duel.brains()[0].object().caveats_of_odds(role, at, map));
    provisos.caveats.extend(duel.has_schema_file.then(|| guesses(map)));
    provisos
}

/// A sentence for each of the first fighter's senses that `at` puts outside its range.
pub(crate) fn out_of_range(duel: &Duel, at: &[(String, String)]) -> Vec<String> {
    let start = duel.situation(Seat(0));
    let staged = at.iter().try_fold(start, |staged, (key, value)| staged.at(key, value));
    staged.map(|situation| situation.out_of_range()).unwrap_or_default()
}

/// What stands in for a game that is not there to ask.
fn guesses(map: Option<&Map>) -> String {
    match map {
        Some(_) => "Each sense keeps to its range in the schema. One that has none can be anything.".into(),
        None => "A sense that is left out has its default in the schema, or else is 0, unless a `[scenario]` gives its first value.".into(),
    }
}
