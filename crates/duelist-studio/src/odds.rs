//! The odds of the first fighter's next decision, at one point or over a map.

use duelist::{
    Diagnostic, Diagnostics, Duel, Seat,
    brain::Brain,
    odds::Cell,
    picture,
    question::{Control, OddsRequest, Question, Variant},
    schema::{Quantity, Type, Value},
    world::{Axis, Examine, World},
};

use crate::protocol::{
    ChoiceSense, ConditionSense, NumberSense, Odds, OddsMap, OddsSetup, Outcome, Patch, Plane,
};

const FIGHTER: Seat = Seat(0);

/// Keys and values, as `--at` takes them.
type At = Vec<(String, String)>;

/// What the page can set: the senses of the world's survey, and the brain's states and cooldowns.
pub(crate) fn setup(duel: &Duel) -> OddsSetup {
    let world = duel.world();
    let schema = &world.cast()[FIGHTER.index()].schema;
    let mut setup = OddsSetup {
        numbers: Vec::new(),
        plane: None,
        choices: Vec::new(),
        conditions: Vec::new(),
        states: duel.brains()[FIGHTER.index()].states().into(),
        cooling: cooldowns(duel),
    };
    let start = world.start();
    let senses = world.senses(&start, FIGHTER);
    for axis in surveyed(duel) {
        let Some((key, ty)) = schema.sense_at(axis.sense) else { continue };
        let Some(&value) = senses.get(axis.sense) else { continue };
        match ty {
            Type::Bool => setup.conditions.push(condition(key, value)),
            Type::Enum(_) => {
                let members = schema.choices(ty);
                setup.choices.push(ChoiceSense { key, members, value: schema.show(ty, value) });
            }
            _ => setup.numbers.extend(number(key, ty, axis, value)),
        }
    }
    let can_lay_out = |plane: &Plane| plane.axes.iter().all(|key| find_axis(&setup, key).is_ok());
    setup.plane = plane(duel).filter(can_lay_out);
    setup
}

/// Each sense of the world's survey once, in the order of the schema.
fn surveyed(duel: &Duel) -> Vec<Axis> {
    let survey = duel.world().survey(FIGHTER);
    let mut axes = survey.axes;
    axes.extend(survey.switches.iter().map(|&sense| Axis { sense, low: 0, high: 1 }));
    axes.sort_by_key(|axis| axis.sense);
    axes.dedup_by_key(|axis| axis.sense);
    axes
}

fn plane(duel: &Duel) -> Option<Plane> {
    let schema = &duel.world().cast()[FIGHTER.index()].schema;
    let key = |offset| schema.sense_at(offset).map(|(key, _)| key);
    match duel.world().odds_plane(FIGHTER)? {
        picture::Plane::Flat { across, up } => {
            Some(Plane { axes: [key(across)?, key(up)?], polar: false })
        }
        picture::Plane::Polar { distance, angle } => {
            Some(Plane { axes: [key(distance)?, key(angle)?], polar: true })
        }
        _ => None,
    }
}

/// An effect's sense, such as `has(poisoned)`, is labelled with the effect's name alone.
fn condition(key: String, value: Value) -> ConditionSense {
    let effect = key.strip_prefix("has(").and_then(|rest| rest.strip_suffix(')'));
    let label = effect.unwrap_or(&key).to_owned();
    ConditionSense { key, label, on: value != 0 }
}

fn number(key: String, ty: Type, axis: Axis, value: Value) -> Option<NumberSense> {
    let value = Quantity::of(ty, value)?;
    Some(NumberSense {
        key,
        unit: value.unit.map(|unit| unit.to_string()).unwrap_or_default(),
        low: Quantity::of(ty, axis.low)?.number(),
        high: Quantity::of(ty, axis.high)?.number(),
        whole: matches!(ty, Type::Int | Type::Time),
        value: value.number(),
    })
}

/// The moves and the labelled arms that the brain lets be put on cooldown.
fn cooldowns(duel: &Duel) -> Vec<String> {
    let role = &duel.world().cast()[FIGHTER.index()];
    let mut names = Vec::new();
    if let Some((moves, _)) = role.schema.moves() {
        let members = &role.schema.enums()[moves.index()].members;
        names.extend(members.iter().map(|member| member.name.clone()));
    }
    if let Some(program) = duel.brains()[FIGHTER.index()].program() {
        names.extend(program.arm_labels().map(String::from));
    }
    names
}

/// Asks the bench for the odds in one situation, or for a map over all that it leaves open.
fn ask(duel: &Duel, at: At, map: bool) -> Result<Variant, Diagnostics> {
    let mut request = OddsRequest::default();
    request.moment.at = at;
    request.map = map;
    // Nothing is compared, so there is one variant.
    Ok(request.ask(duel, &Control::default())?.variants.swap_remove(0))
}

/// The exact odds in one situation.
pub(crate) fn at_point(duel: &Duel, at: At) -> Result<Odds, Diagnostics> {
    Ok(ask(duel, at, false)?.odds.expect("odds were asked for").into())
}

/// The odds over every value of one or two numbers. All else is as in `at`, or as a fight starts.
pub(crate) fn over_map(duel: &Duel, at: At, axes: Vec<String>) -> Result<OddsMap, Diagnostics> {
    let setup = setup(duel);
    let (across, up) = match &axes[..] {
        [across] => (find_axis(&setup, across)?, None),
        [across, up] if across != up => (find_axis(&setup, across)?, Some(find_axis(&setup, up)?)),
        _ => return Err(Diagnostic::new("a map has one axis, or two different ones").into()),
    };
    let map = ask(duel, fix_all_but(&axes, at, &setup), true)?.map.expect("a map was asked for");
    if !map.whole {
        return Err(Diagnostic::new("this map is too large to work out whole").into());
    }
    let mut patches = Vec::new();
    for cell in map.cells {
        if !lies_in_plane(&cell, &axes)? {
            continue;
        }
        let rows = up.map_or(vec![[0.0, 1.0]], |up| stretches(up, &cell));
        for x in stretches(across, &cell) {
            for &y in &rows {
                let outcomes = cell.outcomes.iter().map(Outcome::from).collect();
                patches.push(Patch { x, y, outcomes });
            }
        }
    }
    Ok(OddsMap { axes, patches })
}

/// Whether a cell holds with the brain's memory as a fight starts, which is what the page draws.
/// A cell that rectangles of one colour would draw wrongly is an error.
fn lies_in_plane(cell: &Cell, axes: &[String]) -> Result<bool, Diagnostic> {
    let names_an_axis = |text: &str| {
        let mut words = text.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.'));
        words.any(|word| axes.iter().any(|axis| axis == word))
    };
    let (on_axes, others): (Vec<_>, Vec<_>) =
        cell.when.iter().partition(|clause| names_an_axis(&clause.key));
    if !others.iter().all(|clause| clause.usual) {
        return Ok(false);
    }
    let cause = if let Some(clause) = on_axes.iter().find(|clause| !axes.contains(&clause.key)) {
        format!("the odds depend on `{}`", clause.text)
    } else if cell.outcomes.iter().any(|outcome| outcome.exact.is_none()) {
        "the odds are a formula".to_owned()
    } else {
        return Ok(true);
    };
    Err(Diagnostic::new(format!("{cause}, which `duelist odds --map` shows and a picture cannot")))
}

/// The number with this key, if it has a range to lay out.
fn find_axis<'a>(setup: &'a OddsSetup, key: &str) -> Result<&'a NumberSense, Diagnostic> {
    let found = setup.numbers.iter().find(|number| number.key == key && number.low < number.high);
    found.ok_or_else(|| Diagnostic::new(format!("`{key}` is not a sense that a map can lay out")))
}

/// Gives a value to everything but the `axes`, so that a map has no other dimension.
fn fix_all_but(axes: &[String], mut at: At, setup: &OddsSetup) -> At {
    let mut starts = At::new();
    for NumberSense { key, value, unit, .. } in &setup.numbers {
        starts.push((key.clone(), format!("{value}{unit}")));
    }
    for ChoiceSense { key, value, .. } in &setup.choices {
        starts.push((key.clone(), value.clone()));
    }
    for ConditionSense { key, on, .. } in &setup.conditions {
        starts.push((key.clone(), on.to_string()));
    }
    if let Some(first) = setup.states.first() {
        starts.push(("state".into(), first.clone()));
    }
    starts.retain(|(key, _)| at.iter().all(|(given, _)| given != key));
    at.extend(starts);
    at.retain(|(key, _)| !axes.contains(key));
    at
}

/// The parts of a number's range that a cell covers.
fn stretches(number: &NumberSense, cell: &Cell) -> Vec<[f64; 2]> {
    match cell.when.iter().find(|clause| clause.key == number.key) {
        Some(clause) => {
            let parts = clause.stretches.iter();
            parts
                .map(|part| [part.from.value.max(number.low), part.to.value.min(number.high)])
                .filter(|[from, to]| from <= to)
                .collect()
        }
        None => vec![[number.low, number.high]],
    }
}
