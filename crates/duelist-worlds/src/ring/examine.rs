//! What the ring tells the test bench about its senses and effects.

use duelist_core::{
    ActionId, Axis, BodyRules, CERTAIN, Domain, Examine, Frames, Link, MILLI, Promises, Seat,
    Survey, Trend, Value, World,
};

use super::{
    Apply, EffectName, Fighter, MAX_SEATS, Ring, State, action, body_rules, kit::Form, promises,
    sense,
};

impl Examine for Ring {
    fn senses<'a>(&self, state: &'a State, seat: Seat) -> &'a [Value] {
        &state[seat].senses
    }

    fn derive(&self, seat: Seat, senses: &mut [Value]) {
        let health = i64::from(self.kit(seat).health) * i64::from(senses[sense::HP]);
        let health = (health + i64::from(CERTAIN) / 2) / i64::from(CERTAIN);
        senses[sense::HEALTH] = health.clamp(0, Value::MAX.into()) as Value;
        senses[sense::ENEMY_DISTANCE] = senses[sense::DISTANCE];
    }

    fn range(&self, seat: Seat, offset: usize) -> Option<(Value, Value)> {
        let across = self.diameter();
        let most_stamina = self.enemies(seat).map(|enemy| self.kit(enemy).stamina).max()?;
        Some(match offset {
            sense::DISTANCE | sense::ROOM_BEHIND => (0, across),
            sense::CENTRE_AHEAD | sense::CENTRE_RIGHT => (-across / 2, across / 2),
            sense::ANGLE | sense::RIVAL_ANGLE => (-180 * MILLI, 180 * MILLI),
            sense::HP | sense::RIVAL_HP => (0, CERTAIN),
            sense::HEALTH => (0, self.kit(seat).health),
            sense::STAMINA => (0, self.kit(seat).stamina),
            sense::RIVAL_STAMINA => (0, most_stamina),
            sense::CLOCK => (0, self.arena.time_limit.0 as Value),
            sense::ENEMIES => (0, self.enemies(seat).count() as Value),
            // The rest are lengths, times, costs and counts.
            _ => (0, Value::MAX),
        })
    }

    fn domain(&self, seat: Seat, offset: usize) -> Domain {
        let kit = self.kit(seat);
        let costs = sense::HAS + self.cast()[seat.index()].effects.len();
        let charges = costs + kit.moves.len();
        match offset {
            sense::HEALTH => Domain::ShareOf { source: sense::HP, whole: kit.health },
            sense::ENEMY_DISTANCE => Domain::SameAs(sense::DISTANCE),
            sense::RADIUS => Domain::Fixed,
            // These two depend on who the rivals are.
            sense::ENEMIES => Domain::Between(0, MAX_SEATS as Value - 1),
            sense::RIVAL_STAMINA => Domain::Between(0, Value::MAX),
            _ if (costs..charges).contains(&offset) => Domain::Fixed,
            _ if offset >= charges => match kit.moves[offset - charges].charges {
                Value::MAX => Domain::Fixed,
                most => Domain::Between(0, most),
            },
            _ => self
                .range(seat, offset)
                .map_or(Domain::Any, |(low, high)| Domain::Between(low, high)),
        }
    }

    fn trend(&self, seat: Seat, offset: usize) -> Trend {
        let kit = self.kit(seat);
        let costs = sense::HAS + kit.effects.len();
        match offset {
            sense::HP | sense::HEALTH => {
                let mut unless = self.moves_that(seat, Form::heals);
                unless.push(action::REFILL);
                Trend::Falls { unless }
            }
            // Whether the rival can heal depends on who it is.
            sense::RIVAL_HP => Trend::Unknown,
            sense::CLOCK => Trend::Rises,
            sense::ENEMIES => Trend::Falls { unless: Vec::new() },
            _ if (sense::HAS..costs).contains(&offset) && self.stays(seat, offset - sense::HAS) => {
                Trend::Rises
            }
            // These are the charges.
            _ if offset >= costs + kit.moves.len() => Trend::Falls { unless: Vec::new() },
            _ => Trend::Free,
        }
    }

    fn attacks(&self, seat: Seat) -> Option<Vec<ActionId>> {
        Some(self.moves_that(seat, |form| form.last_attack > 0))
    }

    fn survey(&self, seat: Seat) -> Survey {
        let across = self.diameter();
        let axes = vec![
            Axis { sense: sense::HP, low: 0, high: CERTAIN },
            Axis { sense: sense::DISTANCE, low: 0, high: across },
            Axis { sense: sense::ANGLE, low: -180 * MILLI, high: 180 * MILLI },
        ];
        let arriving = self.links[seat.index()].iter().filter_map(|link| link.brings());
        let effects = arriving.map(|effect| sense::HAS + effect as usize);
        let seen = sense::RIVAL_ATTACKING..=sense::RIVAL_STAGGERED;
        Survey::new(axes, effects.chain(seen).chain([sense::AT_WALL]).collect())
    }

    fn links(&self, seat: Seat) -> Vec<Link> {
        self.links[seat.index()].clone()
    }

    fn body_rules(&self, seat: Seat) -> BodyRules {
        body_rules::of(self.kit(seat))
    }

    fn promises(&self, seat: Seat) -> Promises {
        promises::of(self.kit(seat), Frames(self.arena.time_limit.0))
    }
}

impl Ring {
    /// The moves that have a form for which `test` holds.
    fn moves_that(&self, seat: Seat, test: impl Fn(&Form) -> bool) -> Vec<ActionId> {
        let forms = self.kit(seat).forms.iter().filter(|form| test(form));
        let mut moves: Vec<_> =
            forms.map(|form| ActionId(action::FIRST_MOVE.0 + form.of.0)).collect();
        moves.dedup();
        moves
    }

    /// Whether nothing ends an effect once it has arrived.
    fn stays(&self, seat: Seat, effect: usize) -> bool {
        let kit = self.kit(seat);
        let mut replaced = kit.effects.iter().flat_map(|rule| &rule.replaces);
        let mut carried = kit.forms.iter().flat_map(|form| &form.carries);
        kit.effects[effect].lasts.is_none()
            && !replaced.any(|other| other.0 as usize == effect)
            && !carried.any(|other| other.0 as usize == effect)
    }

    /// In millimetres.
    fn diameter(&self) -> Value {
        (2.0 * self.arena.radius.0 * MILLI as f32) as Value
    }
}

/// Every name in `fighter` has been checked.
pub(super) fn links(fighter: &Fighter) -> Vec<Link> {
    let find = |name: &str| fighter.find_effect(name).map(|effect| effect.0);
    let all = |names: &[EffectName]| {
        Vec::from_iter(fighter.find_effects(names).into_iter().map(|effect| effect.0))
    };
    let brought = |applies: &[Apply], carries: &[EffectName]| {
        let applied = applies.iter().filter_map(|apply| find(&apply.effect.0));
        applied.chain(all(carries)).collect::<Vec<_>>()
    };
    let mut links: Vec<_> =
        all(&fighter.body.effects).into_iter().map(|effect| Link::Starts { effect }).collect();
    for (by_move, own) in (0..).zip(fighter.moves.values()) {
        let plain = brought(&own.applies, &own.carries);
        links.extend(plain.iter().map(|&effect| Link::Applies { by_move, effect, when: None }));
        for (when, variant) in &own.when {
            let varied = own.varied(variant);
            let added = brought(&varied.applies, &varied.carries).into_iter();
            let added = added.filter(|effect| !plain.contains(effect));
            links.extend(added.map(|effect| Link::Applies { by_move, effect, when: find(when) }));
        }
    }
    for (effect, own) in (0..).zip(fighter.effects.values()) {
        let next = all(own.then.as_slice()).into_iter().map(|next| Link::Succeeds { effect, next });
        let removed = all(&own.replaces).into_iter();
        links.extend(next.chain(removed.map(|removed| Link::Replaces { effect, removed })));
        links.extend(own.lasts.map(|_| Link::RunsOut { effect }));
    }
    links
}
