//! What a reader of any result must be told beside it.

use duelist_core::{Seat, World};
use duelist_lab::{Dimension, Map};
use duelist_souls::{AssumptionKind, Game, LuaBrain};
use serde::Serialize;

use super::{Duel, script::GUESS};

/// What a reader of any result must be told beside it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Provisos {
    /// Which numbers are assumed, and what was passed over.
    pub caveats: Vec<String>,
    /// Those of the Lua scripts among the fighters. Each script's begin with its `game`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<Assumed>,
    /// What the game would reject in them, and what a roster probably does not mean.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// One thing that is assumed in running a fighter's script.
#[derive(Clone, Debug, Serialize)]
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
    /// Whose rules the script runs by.
    #[serde(skip)]
    pub game: Game,
    /// What it is about, unless that is the game itself.
    #[serde(skip)]
    pub kind: Option<AssumptionKind>,
}

impl Provisos {
    pub(crate) fn add_script(&mut self, fighter: &str, lua: &LuaBrain) {
        let is_guess = lua.script().is_game_guessed();
        let about = if is_guess { GUESS } else { "the game whose rules it runs by" };
        let game = ("game", lua.game().key(), about, None);
        let others = lua.assumptions().iter();
        let others = others.map(|it| (&*it.key, &*it.value, &*it.about, Some(it.kind)));
        for (key, value, about, kind) in [game].into_iter().chain(others) {
            let [fighter, key, value, about] = [fighter, key, value, about].map(String::from);
            let guessed = is_guess && kind.is_none();
            let game = lua.game();
            self.assumptions.push(Assumed { fighter, key, value, about, guessed, game, kind });
        }
        for finding in lua.script().rejections() {
            self.warnings.extend(finding.place.map(|at| format!("{at}: {}", finding.message)));
        }
    }
}

impl Duel {
    /// What goes with any result of its fights.
    pub fn provisos(&self) -> Provisos {
        let mut provisos = Provisos { caveats: self.caveats(), ..Provisos::default() };
        for (role, brain) in self.world().cast().iter().zip(self.brains()) {
            brain.lua().into_iter().for_each(|lua| provisos.add_script(&role.name, lua));
        }
        provisos
    }

    /// What goes with the odds of one decision of the first fighter, `at` those keys and values.
    /// `map` is the answer, if it is a whole table.
    #[doc(hidden)]
    pub fn provisos_of_odds(&self, at: &[(String, String)], map: Option<&Map>) -> Provisos {
        let mut provisos = self.provisos();
        // What is said of the rivals has no bearing on one decision.
        let said_of = |seat: usize| self.profile(Seat(seat as u8)).caveat.as_ref();
        provisos.caveats.retain(|caveat| {
            let seat = (0..self.brains().len()).find(|&seat| said_of(seat) == Some(caveat));
            seat.is_none_or(|seat| seat == 0)
        });
        provisos.caveats.extend(self.out_of_range(at));
        if self.brains()[0].lua().is_some() {
            provisos.caveats.extend(self.slips(at).chain(map.and_then(reach)));
        }
        provisos.caveats.extend(self.world().is_of_game().then(|| guesses(map)));
        provisos
    }

    /// A sentence for each of the first fighter's senses that `at` puts outside its range.
    #[doc(hidden)]
    pub fn out_of_range(&self, at: &[(String, String)]) -> Vec<String> {
        let start = self.situation(Seat(0));
        let staged = at.iter().try_fold(start, |staged, (key, value)| staged.at(key, value));
        staged.map(|situation| situation.out_of_range()).unwrap_or_default()
    }

    /// A script takes any id.
    fn slips(&self, at: &[(String, String)]) -> impl Iterator<Item = String> {
        let role = &self.world().cast()[0];
        let unknown = at.iter().filter(|(key, id)| match key.as_str() {
            "effect" => !role.effects.iter().any(|it| it.is(id.trim())),
            "cooling" => !role.moves.iter().any(|it| it.is(id.trim())),
            _ => false,
        });
        unknown.map(|(key, id)| {
            format!("The script was not seen to use {id}, so {key}={id} may be a slip.")
        })
    }
}

/// A script's thresholds can lie outside the arena.
fn reach(map: &Map) -> Option<String> {
    let high = &map.axes.iter().find(|axis| axis.key == "distance")?.high;
    Some(format!(
        "The distance runs to {high}m, across the arena. A wider `arena.radius` goes further."
    ))
}

/// What stands in for a game that is not there to ask.
fn guesses(map: Option<&Map>) -> String {
    let Some(map) = map else {
        return "A sense that is left out has its default in the schema, or else is 0.".into();
    };
    let has_edges = map.axes.iter().filter(|axis| !axis.edges.is_empty());
    let ranges = has_edges.map(|Dimension { key, low, high, unit, .. }| {
        format!(" `{key}` runs from {low}{unit} to {high}{unit}.")
    });
    format!(
        "Each sense keeps to its range in the schema, or else to a usual one.{}",
        String::from_iter(ranges)
    )
}
