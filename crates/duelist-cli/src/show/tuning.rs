//! The report of a search for values.

use duelist::{
    Duel,
    balance::{Aim, Attainment, Knob, Reading, Tuning, Turn},
    schema::Quantity,
};

use super::{
    Document, Grid, Records, counted,
    document::Plot,
    grouped,
    readings::{self, alone, cells, dot, figure, plot},
};

pub(crate) fn page(
    tuning: &Tuning,
    knobs: &[Knob],
    duel: &Duel,
    edit: &duelist::question::Edit,
) -> Document {
    let (billing, fighter) = readings::matchup(duel);
    let fights = counted(tuning.fights, "fight");
    let tried = counted(tuning.tried.len() as u64, "setting");
    let mut page = Document::new(
        format!("{billing}: {}", wish(&tuning.aim)),
        format!("Seed {}; {fights}, over {tried}", tuning.seed),
    );
    page.paragraph(verdict(tuning));
    if tuning.tried.is_empty() {
        return page;
    }
    page.grid(keys(tuning, knobs)).grid(confirmation(tuning, duel.world().has_winner()));
    let lines = knobs.iter().map(|knob| (knob, line(tuning, knob)));
    for (knob, line) in lines.filter(|_| tuning.spent.is_none()) {
        if tuning.outcome == Attainment::OutOfReach
            && let Some(why) = obstacle(tuning, knob, &line)
        {
            page.paragraph(why);
        }
        if line.len() > 2 {
            page.plot(searched(&tuning.aim, fighter, knob, &line));
        }
    }
    if tuning.refused > 0 {
        let refused = counted(tuning.refused as u64, "combination");
        page.paragraph(format!("The search passed over {refused} that would not load."));
    }
    if tuning.keys.iter().any(|turn| turn.changed) {
        super::edit::add(&mut page, edit);
    }
    page
}

/// Every setting that the search played, and then the present and the tuned one on fresh seeds.
pub(crate) fn records(tuning: &Tuning) -> Records {
    let measures = [tuning.aim.measure];
    let keys = tuning.keys.iter().map(|turn| turn.key.clone());
    let mut records =
        Records::new(["stage".into()].into_iter().chain(keys).chain(readings::columns(&measures)));
    let searched = tuning.tried.iter().map(|reading| ("search", reading));
    for (stage, reading) in searched.chain(fresh(tuning)) {
        let value = |turn: &Turn| reading.values.get(&turn.key).or(turn.from.as_ref()).cloned();
        let values = tuning.keys.iter().map(|turn| value(turn).unwrap_or_default());
        records.row(
            [stage.into()].into_iter().chain(values).chain(readings::figures(reading, &measures)),
        );
    }
    records
}

fn fresh(tuning: &Tuning) -> impl Iterator<Item = (&str, &Reading)> {
    ["before", "after"].into_iter().zip(tuning.before.iter().chain(&tuning.after))
}

fn wish(aim: &Aim) -> String {
    let what = readings::label(aim.measure);
    let budget = aim.budget.as_ref().map_or(String::new(), |it| format!(" for a budget of {it}"));
    match aim.target {
        Some(target) => format!("aiming for a {what} of {}", figure(aim.measure, target)),
        None => format!("the {} {what}{budget}", if aim.minimise { "lowest" } else { "highest" }),
    }
}

fn verdict(Tuning { aim, outcome, keys, before, after, tried, .. }: &Tuning) -> String {
    let Some(found) = after.as_ref().map(|it| figure(aim.measure, it.of(aim.measure).value)) else {
        let rest =
            if tried.is_empty() { "" } else { " These are the best values so far, unconfirmed." };
        return format!("Interrupted.{rest}");
    };
    let near = readings::difference(aim.measure, aim.tolerance(aim.target.unwrap_or(0.0)));
    let is_same = keys.iter().all(|turn| !turn.changed);
    match outcome {
        Attainment::Reached if is_same => {
            format!("Nothing needs to change: {found} on fresh seeds, surely within {near}.")
        }
        Attainment::Reached => {
            format!("Reached: {found} on fresh seeds, with its whole interval within {near}.")
        }
        Attainment::Borderline => format!(
            "Not confirmed: {found} on fresh seeds is within {near}, but not its whole interval."
        ),
        Attainment::OutOfReach => format!(
            "Out of reach: nothing tried in these ranges is within {near}. The nearest gives {found}.{}",
            if keys.len() > 1 {
                " The search is not exhaustive: another --seed may do better."
            } else {
                ""
            }
        ),
        _ if is_same => format!(
            "Nothing tried is better than the present values, which give {found} on fresh seeds."
        ),
        _ => {
            let is_gain = before.iter().zip(after).all(|(old, new)| is_better(aim, new, old));
            let doubt = if is_gain { "" } else { " That is not surely better than before." };
            format!("The best values that were found give {found} on fresh seeds.{doubt}")
        }
    }
}

/// Whether the whole interval of `new` is better than that of `old`.
fn is_better(aim: &Aim, new: &Reading, old: &Reading) -> bool {
    let [new, old] = [new, old].map(|reading| reading.of(aim.measure).ci95);
    if aim.minimise { new[1] < old[0] } else { new[0] > old[1] }
}

fn keys(tuning: &Tuning, knobs: &[Knob]) -> Grid {
    let mut grid = Grid::new(["Key", ">before", ">after", "range"]);
    for (turn, knob) in tuning.keys.iter().zip(knobs) {
        let range = match knob.values() {
            [low, .., high] if knob.is_numeric() => format!("{low} to {high}"),
            values => counted(values.len() as u64, "choice"),
        };
        let before = turn.from.as_deref().unwrap_or("(default)");
        grid.row([
            turn.key.as_str(),
            before,
            if turn.changed { &turn.to } else { "the same" },
            &range,
        ]);
        // Under a budget the keys have one unit, so their bars can be compared.
        let size = |value: &String| Quantity::split(value).map_or(0.0, |(it, _)| it.number());
        if tuning.spent.is_some() && knob.is_numeric() {
            let most =
                knobs.iter().filter_map(|knob| knob.values().last()).map(size).fold(1e-9, f64::max);
            grid.bar((size(&turn.to) / most).max(0.0), None);
        }
    }
    if let Some(spent) = &tuning.spent {
        grid.row(["(sum)", "", spent, ""]);
    }
    grid
}

fn confirmation(tuning: &Tuning, has_winner: bool) -> Grid {
    let measure = tuning.aim.measure;
    let is_counted = measure.subject().is_some();
    // With no winner, the win rate and the draws say nothing.
    let skipped = if has_winner { 0 } else { 3 };
    let mut titles = vec![format!("With --seed {}", tuning.fresh_seed.unwrap_or_default())];
    titles.push(">fights".into());
    if is_counted {
        titles.extend(readings::measure_titles(measure));
    }
    titles.extend(readings::TITLES.into_iter().skip(skipped).map(String::from));
    let mut grid = Grid::new(titles);
    for (stage, reading) in fresh(tuning) {
        let mut row = vec![stage.into(), grouped(reading.score.fights())];
        if is_counted {
            row.extend(readings::measure_cells(reading, measure));
        }
        row.extend(cells(reading).into_iter().skip(skipped));
        grid.row(row);
    }
    grid
}

/// What was tried along one key, with the others as they ended.
fn line<'a>(tuning: &'a Tuning, knob: &Knob) -> Vec<&'a Reading> {
    let agrees =
        |it: &Reading, turn: &Turn| turn.key == knob.key() || it.values[&turn.key] == turn.to;
    tuning.tried.iter().filter(|it| tuning.keys.iter().all(|turn| agrees(it, turn))).collect()
}

fn searched(aim: &Aim, fighter: &str, knob: &Knob, line: &[&Reading]) -> Plot {
    let whole = plot(aim.measure, fighter, knob, alone(line.iter().map(|it| dot(it, aim.measure))));
    Plot {
        title: format!("{}, as the search saw it", whole.title),
        steps: line.iter().map(|it| it.values[knob.key()].clone()).collect(),
        aim: aim.target,
        ..whole
    }
}

/// Why one key could not get nearer, if that is plain.
fn obstacle(tuning: &Tuning, knob: &Knob, line: &[&Reading]) -> Option<String> {
    let key = knob.key();
    let measure = tuning.aim.measure;
    let target = tuning.aim.target?;
    let told =
        |it: &Reading| format!("{} at {}", figure(measure, it.of(measure).value), it.values[key]);
    let found = &tuning.keys.iter().find(|turn| turn.key == key)?.to;
    let is_leap = |pair: &&[&Reading]| {
        let [a, b] = [pair[0], pair[1]].map(|it| it.of(measure).value - target);
        let is_step = |step: &[String]| step.iter().eq(pair.iter().map(|it| &it.values[key]));
        a * b < 0.0 && knob.values().windows(2).any(is_step)
    };
    match line.windows(2).find(is_leap) {
        _ if line.len() < 2 || !knob.is_numeric() => None,
        Some(pair) => Some(format!(
            "`{key}` leaps over the target, from {} to {}. Vary a finer key as well, such as a chance.",
            told(pair[0]),
            told(pair[1])
        )),
        None => [knob.values().first(), knob.values().last()]
            .contains(&Some(found))
            .then(|| format!("`{key}` is at an end of its range, so a wider range may help.")),
    }
}
