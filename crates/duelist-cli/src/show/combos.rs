//! The chains of moves that a decision can lead to.

use duelist::{
    combos::{Combo, ComboEnding, Combos},
    question::CombosAnswer,
};

use super::{Grid, counted, folded, notes, percent, provisos, shell_word, title};

/// The chains that are printed unless all are asked for.
const MAX_ROWS: usize = 40;

/// A fraction with more letters than this is left to the JSON.
const MAX_FRACTION: usize = 31;

/// A chain with more moves than this is printed by its start.
const MAX_MOVES: usize = 40;

pub(crate) fn page(subject: &str, answer: &CombosAnswer, lists_all: bool) -> String {
    let found = &answer.found;
    let how = if found.whole { "exact odds" } else { "exact odds, of part of them only" };
    let rows = if lists_all { found.combos.len() } else { found.combos.len().min(MAX_ROWS) };
    let (shown, rest) = found.combos.split_at(rows);

    let mut grid = Grid::new([">Odds", ">exactly", ">moves", "combo"]);
    for combo in shown {
        let is_open = matches!(combo.ending, ComboEnding::GoesOn | ComboEnding::Unknown);
        let count = format!("{}{}", combo.moves.len(), if is_open { "+" } else { "" });
        let exact = if combo.exact.len() <= MAX_FRACTION { &combo.exact } else { "see --json" };
        grid.row([&odds(combo.probability), exact, &count, &chain(combo)]);
    }

    let mut findings = Vec::new();
    if !rest.is_empty() {
        findings.push(format!(
            "The other {} come to {}. `--all` and `--json` list them.",
            counted(rest.len() as u64, "chain"),
            odds(rest.iter().map(|combo| combo.probability).sum())
        ));
    }
    findings.push(extent(found));
    findings.extend(found.missing.iter().cloned());
    findings.extend((!found.whole).then(|| "A greater `--budget` goes further.".into()));
    findings.extend(unapplied(found));

    let lines = |sentences: &[String]| Vec::from_iter(sentences.iter().flat_map(|it| folded(it)));
    let mut remarks = lines(&found.assumes);
    remarks.extend(provisos::notes(&answer.provisos));
    let heading = title(&format!("{subject}: combos, with {how}"));
    format!("{heading}\n\n{grid}{}\n{}\n", notes(&lines(&findings)), notes(&remarks))
}

/// Odds that would be rounded to nothing are not.
fn odds(probability: f64) -> String {
    if probability < 0.0005 { "<0.1%".into() } else { percent(probability) }
}

fn listed(moves: &[String]) -> String {
    match moves.split_at_checked(MAX_MOVES) {
        _ if moves.is_empty() => "no move".into(),
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => moves.join(", "),
    }
}

fn chain(combo: &Combo) -> String {
    let moves = listed(&combo.moves);
    match (combo.ending, &combo.error) {
        (_, Some(error)) => format!("{moves}; error, {error}"),
        (ComboEnding::GoesOn, _) if combo.moves.is_empty() => "some moves".into(),
        (ComboEnding::GoesOn, _) => format!("{moves}, and more"),
        (ComboEnding::Stalls, _) => format!("{moves}; then it stalls"),
        (ComboEnding::Unknown, _) => format!("{moves}; then not known"),
        _ => moves,
    }
}

fn extent(found: &Combos) -> String {
    let Some(longest) = found.longest else {
        return format!("A combo can go on for ever, by repeating {}.", listed(&found.repeats));
    };
    let moves = counted(longest as u64, "move");
    if found.endless.is_none() {
        return format!(
            "The longest has at least {moves}. Whether one can go on for ever is not known."
        );
    }
    if longest == 0 {
        return "No move comes of it here. `--at` sets another situation.".into();
    }
    let example = found.combos.iter().find(|combo| combo.moves.len() == longest);
    let example = example.map(|combo| format!(": {}", listed(&combo.moves))).unwrap_or_default();
    format!("The longest has {moves}{example}. None can go on for ever.")
}

fn unapplied(found: &Combos) -> Option<String> {
    let first = found.unapplied.first()?;
    Some(format!(
        "It waits for effects that no move applies, so their follow-ups are left out: {}. To add one, \
         give the move that brings it `applies = [{{ effect = \"{first}\", at = \"30f\" }}]` in the \
         fighter's file. `--on {}` shows what follows it.",
        found.unapplied.join(", "),
        shell_word(&format!("effect({first})"))
    ))
}
