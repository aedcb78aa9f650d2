//! What an edit changed.

use duelist::{
    odds::{Detail, Difference, Undecided},
    question::{DiffAnswer, Moment, Versions},
    world::World,
};

use super::{
    Grid, counted, notes,
    odds::{self, chance, exactly, find, names},
    plain, provisos, report, shell_word, title,
};

/// The most differences, and the most outcomes of each, that the page lists. The JSON has them all.
const MAX_DIFFERENCES: usize = 12;
const MAX_OUTCOMES: usize = 12;

/// The name of an outcome is shortened if it is longer than this.
const MAX_NAME: usize = 70;

pub(crate) fn page(answer: &DiffAnswer, versions: &Versions, moment: &Moment) -> String {
    let mut page = title(&format!("A is {}, and B is {}", answer.a, answer.b)) + "\n\n";
    page += &plain(&verdict(answer, moment));
    page += "\n\n";
    for difference in chosen(&answer.differences) {
        page += &describe(difference);
    }
    if let Some(left_out @ 1..) = answer.differences.len().checked_sub(MAX_DIFFERENCES) {
        let more = counted(left_out as u64, "more difference");
        page += &format!("--json lists {more}, and --at or --on narrows the list.\n\n");
    }
    if !answer.undecided.is_empty() {
        let heading =
            if answer.same.is_none() { "Undecided" } else { "There may be more differences" };
        page += &undecided(heading, &answer.undecided);
    }
    if let Some(win_rate) = &answer.win_rate {
        let rivals = versions.a.world().cast()[1..].iter().map(|rival| rival.name.as_str());
        page += &report::paired(win_rate, &Vec::from_iter(rivals).join(", "));
    }
    page + &provisos::errors(&answer.errors) + &notes(&provisos::notes(&answer.provisos))
}

fn verdict(answer: &DiffAnswer, moment: &Moment) -> String {
    let scope = odds::moment(moment);
    match (answer.same, &answer.no_table) {
        (_, Some(reason)) => format!("The brains could not be compared: {reason}."),
        (Some(true), _) if moment.on.is_some() => {
            format!("The brains are the same{scope}: they order and remember the same.")
        }
        (Some(true), _) => format!(
            "The brains are the same{scope}: in every decision and with every event, they order and remember the same."
        ),
        (Some(false), _) => format!("The brains differ{scope}."),
        (None, _) => {
            format!("No difference was found{scope}, but the brains were not shown to be the same.")
        }
    }
}

/// The first differences of each kind, so that many of one kind do not hide another.
fn chosen(differences: &[Difference]) -> impl Iterator<Item = &Difference> {
    let kinds = differences.chunk_by(|one, next| (&one.on, &one.about) == (&next.on, &next.about));
    let ranks = kinds.flat_map(|kind| 0..kind.len());
    let mut positions: Vec<_> = ranks.zip(0..).collect();
    positions.sort_unstable();
    positions.truncate(MAX_DIFFERENCES);
    positions.sort_unstable_by_key(|(_, position)| *position);
    positions.into_iter().map(|(_, position): (usize, usize)| &differences[position])
}

fn describe(difference: &Difference) -> String {
    let Difference { on, about, cell, .. } = difference;
    let event = on.as_ref().map(|event| format!(" on {event}")).unwrap_or_default();
    let place = [cell.group.as_str(), &cell.label].into_iter().filter(|part| !part.is_empty());
    let place = match place.collect::<Vec<_>>().join(", ") {
        place if place.is_empty() => place,
        place => format!(", where {place}"),
    };
    let mut text = title(&format!("In {about}{event}{place}")) + "\n";

    let before = &cell.outcomes[..];
    let after = cell.beside.as_deref().unwrap_or_default();
    let fractions = |name| [before, after].map(|side| find(side, name).map_or("0".into(), exactly));
    let mut changes = names([before, after].into_iter());
    changes.retain(|name| fractions(name)[0] != fractions(name)[1]);
    let mut grid = Grid::new(["", ">A", ">B", ">exactly"]);
    for &name in changes.iter().take(MAX_OUTCOMES) {
        let [old, new] = fractions(name);
        let [in_a, in_b] = [before, after].map(|side| chance(find(side, name)));
        grid.row([
            format!("  {}", shortened(name, &changes)),
            in_a,
            in_b,
            format!("{old} to {new}"),
        ]);
    }
    text += &grid.to_string();
    if let Some(left_out @ 1..) = changes.len().checked_sub(MAX_OUTCOMES) {
        text += &format!("  and {left_out} more\n");
    }

    text += &format!("  Shown by: odds{}\n", flags(difference, &cell.at));
    if let Some(at_b) = &difference.at_b {
        text += &format!("  and for B by: odds{}\n", flags(difference, at_b));
    }
    text + "\n"
}

/// A long name, with `...` in place of the parts that all of `names` have. Its first part stays.
fn shortened(name: &str, names: &[&str]) -> String {
    if name.len() <= MAX_NAME {
        return name.into();
    }
    let is_common = |part| names.iter().all(|other| other.split("; ").any(|own| own == part));
    let parts = name.split("; ").enumerate();
    let mut parts: Vec<_> =
        parts.map(|(at, part)| if at > 0 && is_common(part) { "..." } else { part }).collect();
    parts.dedup_by(|part, last| *part == "..." && *last == "...");
    parts.join("; ")
}

/// ` --on damaged --deep --at distance=2m`
fn flags(difference: &Difference, at: &[String]) -> String {
    let mut words = Vec::new();
    if let Some(event) = &difference.on {
        words.extend(["--on", event]);
    }
    match difference.detail {
        Detail::Name => {}
        Detail::Deep => words.push("--deep"),
        _ => words.push("--full"),
    }
    if !at.is_empty() {
        words.push("--at");
        words.extend(at.iter().map(String::as_str));
    }
    words.into_iter().map(|word| format!(" {}", plain(&shell_word(word)))).collect()
}

fn undecided(heading: &str, parts: &[Undecided]) -> String {
    let mut text = title(heading) + "\n";
    for Undecided { on, when, reason, .. } in parts.iter().take(MAX_DIFFERENCES) {
        let mut place =
            on.as_ref().map_or("a turn with no event".into(), |event| format!("on {event}"));
        if !when.is_empty() {
            place += &format!(", where {when}");
        }
        text += &format!("  {}\n", plain(&format!("{place}: {reason}")));
    }
    if let Some(left_out @ 1..) = parts.len().checked_sub(MAX_DIFFERENCES) {
        text += &format!("  and {left_out} more, which --json lists\n");
    }
    text + "\n"
}
