//! A game's world, of which Duelist has only the schemas.

use duelist_core::{
    Axis, CERTAIN, Digest, Examine, Finish, Frames, MILLI, Role, Schema, Seat, Sense, Stage,
    Survey, Type, Value, Verdict, World,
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
        let defaults = |Role { schema, .. }: &Role| {
            schema.senses().iter().flat_map(|it| vec![it.default; schema.words(it)]).collect()
        };
        self.cast.iter().map(defaults).collect()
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

    /// The sense that is declared first is the one that a chart lays out.
    fn survey(&self, seat: Seat) -> Survey {
        let (schema, mut survey) = (&self.cast[seat.index()].schema, Survey::default());
        let mut senses = Vec::from_iter(schema.senses().iter().rev());
        senses.sort_by_key(|sense| sense.ty.is_numeric());
        for sense in senses {
            let (offsets, (low, high)) =
                ((sense.offset as usize..).take(schema.words(sense)), span(schema, sense));
            match sense.ty {
                Type::Bool => survey.switches.extend(offsets),
                _ => survey.axes.extend(offsets.map(|sense| Axis { sense, low, high })),
            }
        }
        survey
    }
}

fn span(schema: &Schema, sense: &Sense) -> (Value, Value) {
    let usual = match (sense.ty, schema.bound(sense.ty)) {
        (_, Some(count)) => return (0, count as Value - 1),
        (Type::Angle, _) => (-180 * MILLI, 180 * MILLI),
        (Type::Percent, _) => (0, CERTAIN),
        (Type::Time, _) => (0, (schema.tick_rate() as Value).saturating_mul(60)),
        (Type::Int, _) => (0, 100),
        _ => (0, 100 * MILLI),
    };
    sense.range.unwrap_or((usual.0.min(sense.default), usual.1.max(sense.default)))
}
