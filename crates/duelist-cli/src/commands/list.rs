//! `duelist list`

use clap::{Args, ValueHint};
use duelist::{
    Diagnostics, Duel, Lineup, Seat, brain::Brain, bundled_names, bundled_path, lua::Assumed,
    schema::Member, world::World,
};
use serde::Serialize;

use crate::{
    args::Reading,
    output::{self, Outcome, Output, Status},
    show::{self, Grid},
};

#[derive(Args)]
pub(crate) struct List {
    /// Show this fighter's parameters, stats, moves and states
    #[arg(value_hint = ValueHint::AnyPath)]
    fighter: Option<String>,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Serialize)]
struct Card {
    name: String,
    world: String,
    rivals: Vec<String>,
    about: String,
    caveat: Option<String>,
    parameters: Vec<Key>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assumptions: Vec<Assumed>,
    stats: Vec<Key>,
    tables: Vec<String>,
    moves: Vec<Named>,
    effects: Vec<Named>,
    states: Vec<String>,
    acts: Vec<String>,
}

#[derive(Serialize)]
struct Key {
    name: String,
    /// `None` for a stat that is left at its world's default.
    value: Option<String>,
    choices: Vec<String>,
}

#[derive(Serialize)]
struct Named {
    name: String,
    id: Option<u32>,
}

impl List {
    pub(super) fn run(self, output: Output) -> Outcome {
        let card = |fighter: &str| {
            let lineup = self
                .reading
                .settings()
                .iter()
                .fold(Lineup::new(fighter), |all, (key, it)| all.set(key, it));
            lineup.open().inspect(output::warn_of).map(|duel| Card::of(&duel))
        };
        if let Some(fighter) = &self.fighter {
            let card = card(fighter)?;
            output.print(&card, || card.in_full())?;
        } else {
            let cards = bundled_names()
                .map(|name| card(&bundled_path(name)))
                .collect::<Result<Vec<_>, Diagnostics>>()?;
            output.print(&serde_json::json!({ "fighters": cards }), || overview(&cards))?;
        }
        Ok(Status::Fine)
    }
}

fn overview(cards: &[Card]) -> String {
    let mut grid = Grid::new(["Fighter", "World", "Rival", "About"]);
    for card in cards {
        grid.row([&card.name, &card.world, &card.rivals.join(", "), &card.about]);
    }
    format!("{grid}\n`duelist list FIGHTER` shows what `--set` can change.")
}

impl Card {
    fn of(duel: &Duel) -> Card {
        let (cast, brain, profile) =
            (duel.world().cast(), &duel.brains()[0], duel.profile(Seat(0)));
        let named = |members: &[Member]| {
            members.iter().map(|each| Named { name: each.name.clone(), id: each.id }).collect()
        };
        let parameters = brain.parameters().iter().cloned();
        let stats = profile.stats.iter().cloned();
        Card {
            name: cast[0].name.clone(),
            world: cast[0].schema.world().into(),
            rivals: cast[1..].iter().map(|rival| rival.name.clone()).collect(),
            about: profile.about.clone(),
            caveat: profile.caveat.clone(),
            parameters: parameters
                .map(|each| Key { name: each.name, value: Some(each.value), choices: each.choices })
                .collect(),
            assumptions: duel.provisos().assumptions,
            stats: stats.map(|(name, value)| Key { name, value, choices: Vec::new() }).collect(),
            tables: profile.tables.clone(),
            moves: named(&cast[0].moves),
            effects: named(&cast[0].effects),
            states: brain.states().to_vec(),
            acts: brain.acts().to_vec(),
        }
    }

    fn in_full(&self) -> String {
        let mut title = format!("{}, in the {}", self.name, self.world);
        title.extend(
            (!self.rivals.is_empty()).then(|| format!(" against {}", self.rivals.join(", "))),
        );
        let mut page = format!("{}\n{}\n", show::title(&title), show::plain(&self.about));
        for (title, keys) in [("Parameter", &self.parameters), ("Stat", &self.stats)] {
            let mut grid = Grid::new([title, "Value"]);
            keys.iter()
                .for_each(|key| grid.row([&key.name, key.value.as_deref().unwrap_or("(default)")]));
            page += &grid.paragraph();
        }
        let mut grid = Grid::new(["Assumption", "Value", "About"]);
        self.assumptions.iter().for_each(|it| grid.row([&it.key, &it.value, &it.about]));
        page += &grid.paragraph();
        let with_ids =
            |members: &[Named]| members.iter().map(|m| show::named(&m.name, m.id)).collect();
        let choices = self
            .parameters
            .iter()
            .map(|key| (format!("Choices of {}", key.name), key.choices.clone()));
        let lists = [
            ("Tables".into(), self.tables.clone()),
            ("Moves".into(), with_ids(&self.moves)),
            ("Effects".into(), with_ids(&self.effects)),
            ("States".into(), self.states.clone()),
            ("Acts".into(), self.acts.clone()),
        ];
        for (title, names) in choices.chain(lists).filter(|(_, names)| !names.is_empty()) {
            page += &format!("\n{}\n{}", show::title(&title), show::wrapped(&names));
        }
        let hint =
            "`--set` also takes any path in the fighter's file, as in moves.NAME.KEY=VALUE.".into();
        page + &show::notes(&[hint].into_iter().chain(self.caveat.clone()).collect::<Vec<_>>())
    }
}
