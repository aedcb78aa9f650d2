//! The odds of the first fighter's next decision, at a point or over a plane.

use duelist::{
    AnyBrain, Arena, Diagnostic, Duel, Seat,
    brain::Brain,
    odds::{Cell, Outcome, Situation},
    schema::{Quantity, Schema, Value},
    world::{Axis, Examine, World},
};
use serde::Serialize;

const FIGHTER: Seat = Seat(0);

/// Keys and values, as `--at` takes them.
pub(crate) type Setup = Vec<(String, String)>;

/// What the page can set up.
#[derive(Serialize)]
pub(crate) struct Probe {
    plane: [Dial; 2],
    dials: Vec<Dial>,
    switches: Vec<Switch>,
    states: Vec<String>,
    cooling: Vec<String>,
}

#[derive(Serialize)]
struct Dial {
    key: String,
    unit: String,
    low: f64,
    high: f64,
    value: f64,
}

#[derive(Serialize)]
struct Switch {
    key: String,
    label: String,
    on: bool,
}

#[derive(Serialize)]
pub(crate) struct Patch {
    x: [f64; 2],
    y: [f64; 2],
    outcomes: Vec<Outcome>,
}

impl Probe {
    pub(crate) fn of(duel: &Duel) -> Probe {
        let (world, brain) = (duel.world(), &duel.brains()[0]);
        let (role, survey, start) = (&world.cast()[0], world.survey(FIGHTER), world.start());
        let senses = world.senses(&start, FIGHTER);
        let mut dials = Vec::from_iter(
            survey.axes.iter().filter_map(|axis| Dial::of(axis, &role.schema, senses)),
        );
        let mut plane = dials.split_off(dials.len() - 2);
        // The page lays the distance out first, in either world.
        plane.sort_by_key(|dial| !matches!(dial.key.as_str(), "distance" | "gap"));
        let mut offsets = survey.switches;
        offsets.sort();
        offsets.dedup();
        let switches = offsets.into_iter().filter_map(|offset| {
            let (key, _) = role.schema.sense_at(offset)?;
            let label =
                key.strip_prefix("has(").map_or(&*key, |it| it.trim_end_matches(')')).into();
            Some(Switch { key, label, on: senses[offset] != 0 })
        });
        let moves = role.moves.iter().map(|it| it.name.clone());
        Probe {
            plane: plane.try_into().ok().expect("each world surveys two axes and more"),
            dials,
            switches: switches.collect(),
            states: brain.states().into(),
            cooling: moves
                .filter(|name| role.schema.action(name).is_some() && role.schema.moves().is_some())
                .chain(brain.program().into_iter().flat_map(|it| it.arm_labels()).map(String::from))
                .collect(),
        }
    }

    /// Leaves only the plane open, so that a map has no other dimension.
    fn pin_the_rest(&self, at: &mut Setup) {
        at.retain(|(key, _)| self.plane.iter().all(|dial| dial.key != *key));
        let dials =
            self.dials.iter().map(|it| (it.key.clone(), format!("{}{}", it.value, it.unit)));
        let switches = self.switches.iter().map(|it| (it.key.clone(), it.on.to_string()));
        let state = self.states.first().map(|first| ("state".into(), first.clone()));
        let all = dials.chain(switches).chain(state);
        let missing = Vec::from_iter(all.filter(|(key, _)| at.iter().all(|(own, _)| own != key)));
        at.extend(missing);
    }
}

impl Dial {
    fn of(axis: &Axis, schema: &Schema, senses: &[Value]) -> Option<Dial> {
        let (key, ty) = schema.sense_at(axis.sense)?;
        let [low, high, value] =
            [axis.low, axis.high, senses[axis.sense]].map(|it| Quantity::of(ty, it));
        let unit = value?.unit.map(|unit| unit.to_string()).unwrap_or_default();
        Some(Dial { key, unit, low: low?.number(), high: high?.number(), value: value?.number() })
    }

    fn stretches(&self, cell: &Cell) -> Vec<[f64; 2]> {
        match cell.when.iter().find(|clause| clause.key == self.key) {
            Some(clause) => {
                clause.stretches.iter().map(|it| [it.from.value, it.to.value]).collect()
            }
            None => vec![[self.low, self.high]],
        }
    }
}

pub(crate) fn situation<'a>(
    duel: &'a Duel,
    at: &Setup,
) -> Result<Situation<'a, Arena, AnyBrain>, Diagnostic> {
    at.iter().try_fold(duel.situation(FIGHTER), |staged, (key, value)| staged.at(key, value))
}

pub(crate) fn patches(duel: &Duel, mut at: Setup) -> Result<Vec<Patch>, Diagnostic> {
    let probe = Probe::of(duel);
    probe.pin_the_rest(&mut at);
    let mut patches = Vec::new();
    for cell in situation(duel, &at)?.map()?.cells {
        let [across, round] = probe.plane.each_ref().map(|dial| dial.stretches(&cell));
        let pairs = across.iter().flat_map(|&x| round.iter().map(move |&y| (x, y)));
        patches.extend(pairs.map(|(x, y)| Patch { x, y, outcomes: cell.outcomes.clone() }));
    }
    Ok(patches)
}
