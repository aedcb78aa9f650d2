//! What a reader of any result must be told beside it.

use duelist::{AssumptionKind, Duel, LuaBrain, Mishap, Roster, World};
use serde::Serialize;

use super::{counted, wrapped};

#[derive(Default, Serialize)]
pub(crate) struct Provisos {
    pub caveats: Vec<String>,
    /// Those of the Lua scripts among the fighters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<Assumed>,
    /// What the game would reject in them, and what a roster probably does not mean.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The assumptions in words.
    #[serde(skip)]
    sentences: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Assumed {
    fighter: String,
    pub key: String,
    pub value: String,
    pub about: String,
}

impl Provisos {
    pub(crate) fn of(duel: &Duel) -> Provisos {
        Provisos { caveats: duel.caveats(), ..Provisos::of_scripts(duel) }
    }

    pub(crate) fn of_roster(roster: &Roster) -> Provisos {
        let (caveats, warnings) = (roster.caveats().into(), roster.warnings().into());
        let mut provisos = Provisos { caveats, warnings, ..Provisos::default() };
        for own in roster.contenders() {
            own.brain.lua().into_iter().for_each(|lua| provisos.add_script(&own.name, lua));
        }
        provisos
    }

    /// Without what is said of bodies and files.
    pub(crate) fn of_scripts(duel: &Duel) -> Provisos {
        let mut provisos = Provisos::default();
        for (role, brain) in duel.world().cast().iter().zip(duel.brains()) {
            brain.lua().into_iter().for_each(|lua| provisos.add_script(&role.name, lua));
        }
        provisos
    }

    fn add_script(&mut self, fighter: &str, lua: &LuaBrain) {
        let assumed = |key: &str, value: &str, about: &str| Assumed {
            fighter: fighter.into(),
            key: key.into(),
            value: value.into(),
            about: about.into(),
        };
        self.assumptions.push(assumed("game", lua.game().key(), "the game whose rules it runs by"));
        self.assumptions
            .extend(lua.assumptions().iter().map(|it| assumed(&it.key, &it.value, &it.about)));
        let rejected =
            lua.script().rejections().into_iter().filter_map(|it| Some((it.place?, it.message)));
        self.warnings.extend(rejected.map(|(place, message)| format!("{place}: {message}")));

        let mut text = format!(
            "{fighter} runs as {}, on these assumptions. `--set` changes them, and `duelist list` explains them.",
            lua.game()
        );
        let kinds = [
            (AssumptionKind::Engine, "engine"),
            (AssumptionKind::Answer, "answers"),
            (AssumptionKind::Ignored, "calls that do nothing"),
            (AssumptionKind::GoalId, "goal ids that aicommon must assign"),
        ];
        for (kind, heading) in kinds {
            let own = lua.assumptions().iter().filter(|it| it.kind == kind);
            let is_named = |value: &str| {
                matches!(
                    (kind, value),
                    (AssumptionKind::Ignored, "nil") | (AssumptionKind::GoalId, "true")
                )
            };
            let told = own.map(|it| {
                if is_named(&it.value) {
                    it.key.clone()
                } else {
                    format!("{}={}", it.key, it.value)
                }
            });
            let mut told: Vec<_> = told.collect();
            if let Some(first) = told.first_mut() {
                first.insert_str(0, &format!("{heading}: "));
                text.extend(wrapped(&told).lines().map(|line| format!("\n  {line}")));
            }
        }
        self.sentences.push(text);
    }

    /// For a person.
    pub(crate) fn notes(&self) -> Vec<String> {
        [&self.caveats[..], &self.sentences].concat()
    }
}

/// The errors that brains fought on after, as a paragraph. Nothing if there are none.
pub(crate) fn errors(errors: &[Mishap]) -> String {
    let told = errors.iter().map(|error| {
        let Mishap { fighter, file, line, message, times, fights, seed, frame, .. } = error;
        let place = file
            .as_ref()
            .zip(*line)
            .map_or(fighter.clone(), |(file, line)| format!("{file}:{line}"));
        let (times, fights) = (counted(*times, "time"), counted(*fights, "fight"));
        let (error, frame) = (super::plain(&format!("{place}: {message}")), frame.0);
        format!("  {error}\n      {times} in {fights}, first on frame {frame} of seed {seed}\n")
    });
    match errors {
        [] => String::new(),
        _ => format!(
            "\n{}\n{}",
            super::title("Errors, after which the fight went on"),
            String::from_iter(told)
        ),
    }
}
