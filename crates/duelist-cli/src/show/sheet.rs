//! Odds for a spreadsheet or a wiki.

use duelist::Diagnostic;

use super::{
    Records,
    odds::{Page, chance, exactly, find, names},
    plain,
};

/// One line for each outcome of each row, ready for a pivot table.
pub(crate) fn csv(page: &Page<'_>) -> Result<String, Diagnostic> {
    let mut keys: Vec<&str> = Vec::new();
    for row in &page.rows {
        let own =
            row.variant.iter().map(|(key, _)| key).chain(row.when.iter().map(|when| &when.key));
        keys.extend(
            own.filter(|key| !keys.contains(&key.as_str())).map(String::as_str).collect::<Vec<_>>(),
        );
    }
    let last = if page.is_exact() { "exact" } else { "ci95" };
    let mut records = Records::new(keys.iter().chain(&["outcome", "probability", last]));
    for row in &page.rows {
        let value = |key: &&str| match &row.variant {
            Some((own, value)) if own == key => value.clone(),
            _ => row
                .when
                .iter()
                .find(|when| when.key == *key)
                .map_or(String::new(), |when| when.text.clone()),
        };
        for outcome in row.outcomes {
            // A spreadsheet would take `1/4` for a date.
            let fraction = outcome.exact.as_ref().map(|exact| exact.replace('/', " in "));
            let exact = fraction.unwrap_or_else(|| exactly(outcome));
            let probability = outcome.weight.is_none().then(|| outcome.probability.to_string());
            let odds = [outcome.name.clone(), probability.unwrap_or_default(), exact];
            records.row(keys.iter().map(value).chain(odds));
        }
    }
    records.into_text().map_err(|error| Diagnostic::new(format!("cannot make the CSV: {error}")))
}

pub(crate) fn markdown(page: &Page<'_>) -> String {
    let mut text = format!("## {}\n", escaped(&page.title));
    for group in page.groups() {
        if !group.heading.is_empty() {
            text += &format!("\n### {}\n", escaped(&group.heading));
        }
        let names = names(group.rows.iter().map(|row| row.outcomes));
        text += &match page.corner() {
            None => {
                let outcomes = group.rows.iter().flat_map(|row| row.outcomes);
                let rows =
                    outcomes.map(|each| vec![each.name.clone(), chance(Some(each)), exactly(each)]);
                table(
                    &["Outcome", "Odds", if page.is_exact() { "Exactly" } else { "95% interval" }],
                    rows,
                )
            }
            Some(corner) => {
                let rows = group.rows.iter().map(|row| {
                    let odds = names.iter().map(|name| match find(row.outcomes, name) {
                        Some(varying) if varying.weight.is_some() => exactly(varying),
                        outcome => chance(outcome),
                    });
                    [page.label(row)].into_iter().chain(odds).collect()
                });
                table(&[&[corner], &names[..]].concat(), rows)
            }
        };
    }
    text + &page
        .notes
        .iter()
        .map(|note| format!("\n{}\n", escaped(&note.trim().replace('\n', " "))))
        .collect::<String>()
}

fn table(titles: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule = format!("|---|{}\n", "--:|".repeat(titles.len() - 1));
    format!(
        "\n{}{rule}{}",
        line(titles.iter().map(|&title| title.into()).collect()),
        rows.map(line).collect::<String>()
    )
}

/// Text that Markdown shows as it is. An underscore inside a word, and a `<` that opens no tag, are
/// text already.
fn escaped(text: &str) -> String {
    let letters: Vec<_> = plain(text).chars().collect();
    let is_letter =
        |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(|c| c.is_alphanumeric());
    let escape = |(at, &letter): (usize, &char)| {
        let is_markup = match letter {
            '_' => !(is_letter(at.checked_sub(1)) && is_letter(Some(at + 1))),
            '<' => letters.get(at + 1).is_some_and(|next| !matches!(next, ' ' | '=' | '0'..='9')),
            _ => "\\`*[]|&#~".contains(letter),
        };
        is_markup.then_some('\\').into_iter().chain([letter])
    };
    letters.iter().enumerate().flat_map(escape).collect()
}
