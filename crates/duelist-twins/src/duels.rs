//! The bundled fighters' own worlds, with a twin in every seat.

use duelist::{Arena, Duel, Lineup, Matchup};

use crate::{Amateur, Either, Kaiju, Knight, Personality};

/// The fights of `Lineup::new("knight")`: the knight against its default rival.
pub fn knight_duel() -> Matchup<Arena, Either<Knight, Amateur>> {
    let duel = load(&Lineup::new("knight"));
    Matchup::new(duel.world().clone(), vec![Either::Left(Knight::new()), Either::Right(Amateur)])
}

/// The fights of two bundled kaiju with these personalities.
///
/// # Panics
/// If the bundled table has no such personality.
pub fn kaiju_duel(first: &str, second: &str) -> Matchup<Arena, Kaiju> {
    let lineup = Lineup::new("kaiju").set("personality", first).set_rival("personality", second);
    kaiju_twins(&load(&lineup))
}

/// The fights of `duel`, whatever its monsters' bodies, techs and personalities.
///
/// # Panics
/// Unless both run `kaiju.brain`.
pub fn kaiju_twins(duel: &Duel) -> Matchup<Arena, Kaiju> {
    let twins = duel.brains().iter().map(|program| Kaiju::new(&Personality::of(program)));
    Matchup::new(duel.world().clone(), twins.collect())
}

fn load(lineup: &Lineup) -> Duel {
    lineup.load().unwrap_or_else(|errors| panic!("{errors}"))
}
