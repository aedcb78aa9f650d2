//! What a fighter has, and what can be set on it.

use duelist::question::{Card, CardKey, CardMember};

use super::{Grid, named, notes, plain, title, wrapped};

/// A line for each fighter.
pub(crate) fn overview(cards: &[Card]) -> String {
    let mut grid = Grid::new(["Fighter", "World", "Rival", "About"]);
    for card in cards {
        let rivals = if card.rivals.is_empty() { "(none)".into() } else { card.rivals.join(", ") };
        grid.row([&card.name, &card.world, &rivals, &card.about]);
    }
    format!("{grid}\n`duelist list FIGHTER` shows what `--set` can change.")
}

pub(crate) fn page(card: &Card) -> String {
    let mut page = heading(card);
    page += &keys("Parameter", &card.parameters);
    page += &keys("Stat", &card.stats);
    let mut assumptions = Grid::new(["Assumption", "Value", "About"]);
    for assumed in &card.assumptions {
        assumptions.row([&assumed.key, &assumed.value, &assumed.about]);
    }
    page += &assumptions.paragraph();
    for parameter in &card.parameters {
        page += &list(&format!("Choices of {}", parameter.name), &parameter.choices);
    }
    page += &list("Tables", &card.tables);
    page += &list("Moves", &with_ids(&card.moves));
    page += &list("Effects", &with_ids(&card.effects));
    page += &list("States", &card.states);
    page += &list("Acts", &card.acts);

    page + &notes(&Vec::from_iter(hint(card).into_iter().chain(card.caveat.clone())))
}

/// How to set what is not on the card, if the fighter's world has more to set.
fn hint(card: &Card) -> Option<String> {
    let example = match card.sections.iter().any(|section| section == "moves") {
        true => "moves.NAME",
        false => card.sections.first()?,
    };
    Some(format!("`--set` also takes any path in the fighter's file, as in {example}.KEY=VALUE."))
}

fn heading(card: &Card) -> String {
    let mut billing = format!("{}, in the {}", card.name, card.world);
    if !card.rivals.is_empty() {
        billing += &format!(" against {}", card.rivals.join(", "));
    }
    match card.about.as_str() {
        "" => format!("{}\n", title(&billing)),
        about => format!("{}\n{}\n", title(&billing), plain(about)),
    }
}

fn keys(heading: &str, keys: &[CardKey]) -> String {
    let mut grid = Grid::new([heading, "Value"]);
    for key in keys {
        grid.row([&key.name, key.value.as_deref().unwrap_or("(default)")]);
    }
    grid.paragraph()
}

/// Nothing if there are no names.
fn list(heading: &str, names: &[String]) -> String {
    if names.is_empty() {
        return String::new();
    }
    format!("\n{}\n{}", title(heading), wrapped(names))
}

fn with_ids(members: &[CardMember]) -> Vec<String> {
    members.iter().map(|member| named(&member.name, member.id)).collect()
}
