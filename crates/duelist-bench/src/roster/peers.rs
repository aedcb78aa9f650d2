//! Who a fighter meets in a tournament when no roster is given.

use duelist_core::World;
use duelist_lang::{Row, Table};
use indexmap::IndexMap;

use super::Signup;
use crate::{Duel, Lineup, Registry, bundled_names, bundled_path};

/// The bundled fighters of one fighter's world.
#[derive(Clone, Copy, Debug)]
pub struct Peers<'a> {
    duel: &'a Duel,
}

impl<'a> Peers<'a> {
    /// The peers of the first fighter of `duel`, if its world comes with any. This loads nothing.
    pub fn of(duel: &'a Duel) -> Option<Peers<'a>> {
        let world = Registry::current().world(duel.world().cast()[0].schema.world())?;
        (world.stand_in.is_some() && !duel.has_schema_file).then_some(Peers { duel })
    }

    /// The fighter, with its settings, and its peers. If they all have a parameter with choices, such
    /// as a personality, the fighter's own choices meet each other instead.
    pub fn with_the_fighter(self) -> Signup {
        let peers = self.load();
        let definitions = self.duel.definitions();
        let own = &definitions.fighters[0];
        if all_have_choices(&peers) && has_choices(self.duel) {
            let mut signup = Signup::of_choices().fighter(&own.file);
            for (name, path) in &definitions.tables {
                signup = signup.table(name, path);
            }
            for (key, value) in &own.settings {
                signup = signup.set(key, value);
            }
            return signup;
        }
        let name = &self.duel.world().cast()[0].name;
        let settings: IndexMap<_, _> =
            own.settings.iter().map(|(key, value)| (key, value)).collect();
        let mut rows =
            vec![Row::new([name, &own.file].into_iter().chain(settings.values().copied()))];
        for (peer, _) in peers {
            if !peer.eq_ignore_ascii_case(name) {
                rows.push(row_of(peer));
            }
        }
        let titles = COLUMNS.into_iter().chain(settings.keys().map(|key| key.as_str()));
        Signup::of_table(Table { header: Row::new(titles), rows })
    }

    /// The peers alone, or their choices. It names none of the fighter's files, so it suits a fighter
    /// from somebody else's replay.
    pub fn without_the_fighter(self) -> Signup {
        let peers = self.load();
        if all_have_choices(&peers) {
            return Signup::of_choices();
        }
        let rows = peers.iter().map(|(peer, _)| row_of(peer)).collect();
        Signup::of_table(Table { header: Row::new(COLUMNS), rows })
    }

    fn load(self) -> Vec<(&'static str, Duel)> {
        let world = self.duel.world().cast()[0].schema.world();
        let load = |name| {
            let peer = Lineup::new(&bundled_path(name)).load().ok()?;
            (peer.world().cast()[0].schema.world() == world).then_some((name, peer))
        };
        bundled_names().filter_map(load).collect()
    }
}

const COLUMNS: [&str; 2] = ["name", "fighter"];

fn row_of(bundled: &str) -> Row {
    Row::new([bundled, &bundled_path(bundled)])
}

fn has_choices(duel: &Duel) -> bool {
    duel.brains()[0].parameters().iter().any(|parameter| parameter.choices.len() > 1)
}

fn all_have_choices(peers: &[(&str, Duel)]) -> bool {
    !peers.is_empty() && peers.iter().all(|(_, peer)| has_choices(peer))
}
