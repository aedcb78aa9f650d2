//! What does a fighter have, and what can be set on it?

use duelist_core::{Brain, Member, Seat, World};
use duelist_lang::Diagnostics;
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Question};
use crate::{Assumed, Duel};

/// Describes the first fighter, as `duelist list FIGHTER` does.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ListRequest {}

/// What a fighter has, and what can be set on it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Card {
    /// Its name.
    pub name: String,
    /// The name of its world.
    pub world: String,
    /// Whom it fights. In some worlds that is nobody.
    pub rivals: Vec<String>,
    /// A line that describes it.
    pub about: String,
    /// What a reader of its results must be told.
    pub caveat: Option<String>,
    /// The parameters of its brain.
    pub parameters: Vec<CardKey>,
    /// What is assumed in running it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<Assumed>,
    /// The keys that its world gives it.
    pub stats: Vec<CardKey>,
    /// The tables that can be replaced.
    pub tables: Vec<String>,
    /// Its moves.
    pub moves: Vec<CardMember>,
    /// Its effects.
    pub effects: Vec<CardMember>,
    /// The states of its brain.
    pub states: Vec<String>,
    /// The acts of its brain.
    pub acts: Vec<String>,
    /// The sections of its file that its world reads.
    #[serde(skip)]
    pub sections: Vec<String>,
}

/// Something on a [`Card`] that can be set.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardKey {
    /// The key.
    pub name: String,
    /// `None` for a stat that is left at its world's default.
    pub value: Option<String>,
    /// The values that it can have, if there is a list of them.
    pub choices: Vec<String>,
}

/// A move or an effect on a [`Card`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardMember {
    /// Its name.
    pub name: String,
    /// The number that a brain can also call it by.
    pub id: Option<u32>,
}

impl Question for ListRequest {
    type Subject = Duel;
    type Answer = Card;

    fn ask(&self, duel: &Duel, _: &Control<'_>) -> Result<Card, Diagnostics> {
        let cast = duel.world().cast();
        let brain = &duel.brains()[0];
        let profile = duel.profile(Seat(0));
        let parameters = brain.parameters().iter().cloned().map(|parameter| CardKey {
            name: parameter.name,
            value: Some(parameter.value),
            choices: parameter.choices,
        });
        let stats = profile.stats.iter().cloned();
        let stats = stats.map(|(name, value)| CardKey { name, value, choices: Vec::new() });
        Ok(Card {
            name: cast[0].name.clone(),
            world: cast[0].schema.world().into(),
            rivals: cast[1..].iter().map(|rival| rival.name.clone()).collect(),
            about: profile.about.clone(),
            caveat: profile.caveat.clone(),
            parameters: parameters.collect(),
            assumptions: duel.provisos().assumptions,
            stats: stats.collect(),
            tables: profile.tables.clone(),
            moves: members(&cast[0].moves),
            effects: members(&cast[0].effects),
            states: brain.states().to_vec(),
            acts: brain.acts().to_vec(),
            sections: profile.sections.clone(),
        })
    }
}

impl Answer for Card {}

fn members(members: &[Member]) -> Vec<CardMember> {
    members.iter().map(|member| CardMember { name: member.name.clone(), id: member.id }).collect()
}
