//! A game's world, of which Duelist has only the schemas.

use duelist_core::{
    Digest, Examine, Finish, Frames, Role, Schema, Seat, Stage, Survey, Value, Verdict, World,
};

/// Stands in for a world whose rules are in a game. Its brains can be checked, drawn and asked for
/// their odds, and they can follow the game's recordings. A fight of its own is over at once.
#[derive(Clone, Debug)]
pub struct SchemaWorld {
    cast: Vec<Role>,
}

impl SchemaWorld {
    /// A world with these agents in it.
    pub fn new<'a>(agents: impl IntoIterator<Item = (&'a str, &'a Schema)>) -> SchemaWorld {
        let role =
            |((name, schema), at): ((&str, &Schema), u8)| Role::new(name, Seat(at), schema.clone());
        SchemaWorld { cast: agents.into_iter().zip(0..u8::MAX).map(role).collect() }
    }
}

impl World for SchemaWorld {
    /// Each agent's senses, at their defaults.
    type State = Vec<Vec<Value>>;

    fn cast(&self) -> &[Role] {
        &self.cast
    }

    fn start(&self) -> Self::State {
        self.cast.iter().map(|role| role.schema.default_senses()).collect()
    }

    fn clock(&self, _: &Self::State) -> Frames {
        Frames(0)
    }

    fn step(&self, _: &mut Self::State, _: &mut impl Stage) -> Option<Verdict> {
        Some(Verdict { winner: None, finish: Finish::Stopped })
    }

    fn digest(&self, _: &Self::State, _: &mut Digest) {}

    fn accepts(&self, state: &Self::State) -> bool {
        state.iter().map(Vec::len).eq(self.cast.iter().map(|role| role.schema.sense_words()))
    }
}

impl Examine for SchemaWorld {
    fn senses<'a>(&self, state: &'a Self::State, seat: Seat) -> &'a [Value] {
        &state[seat.index()]
    }

    fn survey(&self, seat: Seat) -> Survey {
        Survey::of(&self.cast[seat.index()].schema)
    }
}
