//! The keys that a sweep or a tuning varies, and what it measures.

use duelist_core::{Parameter, Seat, World};
use duelist_lab::{Grain, Knob, Measure};
use duelist_lang::{Diagnostic, Diagnostics};

use super::Duel;

impl Duel {
    /// What a key of the rivals starts with, among the knobs and in every result.
    pub const RIVAL: &str = "rival.";

    /// Reads a knob as `--vary` takes it: `health=100..300`, `rival.reach=1m,2m`, or a key alone for each
    /// of its choices.
    pub fn knob(&self, text: &str, grain: Grain) -> Result<Knob, Diagnostics> {
        let (label, values) =
            text.split_once('=').map_or((text, None), |(key, it)| (key, Some(it)));
        let (label, (seat, key)) = (label.trim(), Duel::owner(label.trim()));
        let present = self.value_of(seat, key)?;
        let values = values.map_or_else(|| self.choices(seat, key), |values| Ok(values.into()))?;
        Ok(Knob::new(label, &values, present.as_deref(), grain, self.tick_rate())?)
    }

    /// Whose key a knob's is, the first rival standing for them all, and what they call it.
    pub(crate) fn owner(knob: &str) -> (Seat, &str) {
        knob.strip_prefix(Duel::RIVAL).map_or((Seat(0), knob), |key| (Seat(1), key))
    }

    /// The same fighters with these knobs set. It is what [`Batch::sweep`](crate::Batch::sweep) and
    /// [`Batch::tune`](crate::Batch::tune) need to set up a point.
    pub fn varied(&self, settings: &[(&str, &str)]) -> Result<Duel, Diagnostics> {
        let [own, rivals] = [Seat(0), Seat(1)].map(|seat| {
            let owned = settings.iter().map(|&(label, value)| (Duel::owner(label), value));
            Vec::from_iter(
                owned
                    .filter(|((whose, _), _)| *whose == seat)
                    .map(|((_, key), value)| (key, value)),
            )
        });
        self.with(&own, &rivals)
    }

    /// Reads a measure of the first fighter, as [`Measure::parse`] does. A world with no winner has no
    /// win rate.
    pub fn measure(&self, text: &str) -> Result<Measure, Diagnostic> {
        let measure = Measure::parse(text, self)?;
        if measure != Measure::WinRate || self.world().has_winner() {
            return Ok(measure);
        }
        let actions = &self.world().cast()[0].moves;
        let action = actions.first().map_or("ACTION", |action| &action.name);
        Err(Diagnostic::new("nobody can win in this world, so there is no win rate").help(format!(
            "measure an action, as in `share.{action}` or `per_minute.{action}`, or else \
             `time.STATE` or `length`"
        )))
    }

    /// Reads the measures of a sweep, each once, for [`Batch::measures`](crate::Batch::measures).
    /// If there are none and nobody can win, it measures each action and the length.
    pub fn sweep_measures(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Measure>, Diagnostic> {
        if texts.is_empty() && !self.world().has_winner() {
            return Ok([Measure::of_each_action(self), vec![Measure::Length]].concat());
        }
        let mut measures = Vec::new();
        for text in texts {
            let measure = self.measure(text.as_ref())?;
            if !measures.contains(&measure) {
                measures.push(measure);
            }
        }
        Ok(measures)
    }

    fn choices(&self, seat: Seat, key: &str) -> Result<String, Diagnostic> {
        let parameter = self.brains()[seat.index()].parameters().iter().find(|it| it.name == key);
        match parameter.map(Parameter::alternatives) {
            Some(choices) if !choices.is_empty() => Ok(choices.join(",")),
            _ => Err(Diagnostic::new(format!("`{key}` needs the values to try"))
                .help(format!("write a range or a list, as in {key}=10..20 or {key}=10,15,30"))),
        }
    }
}
