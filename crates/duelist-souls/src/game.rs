//! The games whose scripts can be run.

use std::fmt;

/// A game, which decides the constants, the helpers and the engine's own rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Game {
    EldenRing,
    Nightreign,
    DarkSouls3,
    Sekiro,
    DarkSouls,
}

impl Game {
    /// Every game.
    pub const ALL: [Game; 5] =
        [Game::EldenRing, Game::Nightreign, Game::DarkSouls3, Game::Sekiro, Game::DarkSouls];

    /// Its short name: `er`, `nr`, `ds3`, `sekiro` or `ds1`.
    pub fn key(self) -> &'static str {
        self.names().0
    }

    /// Its full name.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    /// The game with this short name or title, in any letter case and with any punctuation.
    pub fn named(name: &str) -> Option<Game> {
        let letters = |text: &str| -> String {
            text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
        };
        let name = letters(name);
        Game::ALL.into_iter().find(|game| name == game.key() || name == letters(game.names().1))
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Game::EldenRing => ("er", "Elden Ring"),
            Game::Nightreign => ("nr", "Nightreign"),
            Game::DarkSouls3 => ("ds3", "Dark Souls 3"),
            Game::Sekiro => ("sekiro", "Sekiro"),
            Game::DarkSouls => ("ds1", "Dark Souls"),
        }
    }

    /// How many slots the usual draw of an act has.
    pub(crate) fn act_slots(self) -> u16 {
        match self {
            Game::EldenRing | Game::Nightreign | Game::Sekiro => 50,
            Game::DarkSouls3 => 99,
            Game::DarkSouls => 20,
        }
    }

    /// Whether the engine is known to keep a queued attack waiting while it cools.
    pub(crate) fn holds_cooling_attacks(self) -> bool {
        self == Game::EldenRing
    }

    /// Whether an attack's counter reads 0 until the attack is registered or used.
    pub(crate) fn counters_need_registering(self) -> bool {
        matches!(self, Game::EldenRing | Game::Nightreign)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names().1)
    }
}
