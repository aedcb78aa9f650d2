//! The words that the ring shares with its brains.

use duelist_core::{Index, Member, Param, Role, Schema, Seat, Type, Value};
use serde::{Deserialize, Serialize};

use super::{Fighter, MAX_SEATS, spec::id_in_name};
use crate::TICK_RATE;

/// Where each sense is in [`View::senses`](duelist_core::View::senses).
///
/// `cost` and `charges` follow `has`, so their offsets differ by fighter: ask its schema.
pub mod sense {
    /// To the target, centre to centre.
    pub const DISTANCE: usize = 0;
    /// To the target: 0 ahead, negative to the left.
    pub const ANGLE: usize = 1;
    /// Health as a share of the whole.
    pub const HP: usize = 2;
    /// Health in points.
    pub const HEALTH: usize = 3;
    /// Stamina in points.
    pub const STAMINA: usize = 4;
    /// The body's own radius.
    pub const RADIUS: usize = 5;
    /// How far it can go straight away from the target.
    pub const ROOM_BEHIND: usize = 6;
    /// It cannot back away.
    pub const AT_WALL: usize = 7;
    /// The time since the fight began.
    pub const CLOCK: usize = 8;
    /// How many enemies are standing.
    pub const ENEMIES: usize = 9;
    /// Three distances: to the target, then to the other standing enemies by seat.
    pub const ENEMY_DISTANCE: usize = 10;
    /// The time until a projectile or an area hits this spot; 1 is this very frame.
    pub const DANGER_IN: usize = 13;
    /// How far ahead the arena's centre is; negative if it is behind.
    pub const CENTRE_AHEAD: usize = 14;
    /// How far to the right it is; negative if it is to the left.
    pub const CENTRE_RIGHT: usize = 15;
    /// The target's health as a share of the whole.
    pub const RIVAL_HP: usize = 16;
    /// The target's stamina.
    pub const RIVAL_STAMINA: usize = 17;
    /// Where this body is from the target's facing.
    pub const RIVAL_ANGLE: usize = 18;
    /// The target is seen in a move, and not past its last attack.
    pub const RIVAL_ATTACKING: usize = 19;
    /// The target is seen guarding.
    pub const RIVAL_GUARDING: usize = 20;
    /// The target is seen on a parrying frame.
    pub const RIVAL_PARRYING: usize = 21;
    /// The target is seen in a move that restores health.
    pub const RIVAL_HEALING: usize = 22;
    /// The target is seen in a move with untouchable frames and no attack.
    pub const RIVAL_DODGING: usize = 23;
    /// The target is seen staggered or held.
    pub const RIVAL_STAGGERED: usize = 24;
    /// The time until the next melee hit of the seen move; 1 is this very frame.
    pub const RIVAL_HIT_IN: usize = 25;
    /// The time until the target can act.
    pub const RIVAL_FREE_IN: usize = 26;
    /// The reach of that next hit, with the travel still to come before it.
    pub const RIVAL_REACH: usize = 27;
    /// What blocking that next hit would cost.
    pub const RIVAL_DRAIN: usize = 28;
    /// That next hit can be blocked.
    pub const RIVAL_BLOCKABLE: usize = 29;
    /// One word for each of the fighter's effects: whether it is held.
    pub const HAS: usize = 30;
}

/// The actions that every fighter has, with their arguments in order.
pub mod action {
    use duelist_core::{ActionId, Goal, Value};

    use super::Link;

    /// `approach(to, run, guard)`
    pub const APPROACH: ActionId = ActionId(0);
    /// `retreat(to, run, guard)`
    pub const RETREAT: ActionId = ActionId(1);
    /// `strafe(side, run, guard)`, where the side is a [`Flank`](super::Flank).
    pub const STRAFE: ActionId = ActionId(2);
    /// `guard`
    pub const GUARD: ActionId = ActionId(3);
    /// `wait`
    pub const WAIT: ActionId = ActionId(4);
    /// `turn`
    pub const TURN: ActionId = ActionId(5);
    /// `go_home`
    pub const GO_HOME: ActionId = ActionId(6);
    /// `refill`, which is instant.
    pub const REFILL: ActionId = ActionId(7);
    /// The fighter's first move; the others follow. Each takes `(link, reach, aim, at, face)`.
    pub const FIRST_MOVE: ActionId = ActionId(8);

    /// The goal of playing the fighter's `nth` move, counted from 0, with every other argument at
    /// its default.
    #[inline]
    pub fn play(nth: u32, link: Link) -> Goal {
        Goal::new(ActionId(FIRST_MOVE.0.saturating_add(nth)), &[link as Value, Value::MAX])
    }
}

/// What can happen to a fighter.
pub mod event {
    use duelist_core::EventId;

    /// An effect arrived. Carries the effect.
    pub const EFFECT: EventId = EventId(0);
    /// An effect ended. Carries the effect.
    pub const EFFECT_ENDED: EventId = EventId(1);
    /// It lost health. Carries the amount.
    pub const DAMAGED: EventId = EventId(2);
    /// It was staggered or seized.
    pub const STAGGERED: EventId = EventId(3);
    /// Its guard held.
    pub const BLOCKED: EventId = EventId(4);
    /// Its guard could not pay.
    pub const GUARD_BROKEN: EventId = EventId(5);
    /// Its parry worked.
    pub const PARRIED: EventId = EventId(6);
    /// Its hit was parried.
    pub const WAS_PARRIED: EventId = EventId(7);
    /// Its move hit. Carries the move.
    pub const LANDED: EventId = EventId(8);
    /// It saw the target begin a move with any attack.
    pub const RIVAL_ATTACKS: EventId = EventId(9);
    /// It saw the target begin a move with shots.
    pub const RIVAL_SHOOTS: EventId = EventId(10);
    /// It saw the target begin a move that restores health.
    pub const RIVAL_HEALS: EventId = EventId(11);
}

/// The way to strafe, as the one who strafes sees it. Brains know it as `Side`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Flank {
    Left,
    Right,
}

/// A move's place in a combo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    /// It stands alone.
    Solo,
    /// A follow-up may cut into it.
    Opener,
    /// It may cut in, and a follow-up may cut into it.
    Middle,
    /// It may cut in.
    Finisher,
}

impl Link {
    #[inline]
    pub(super) fn leads(self) -> bool {
        matches!(self, Link::Opener | Link::Middle)
    }

    #[inline]
    pub(super) fn follows(self) -> bool {
        matches!(self, Link::Middle | Link::Finisher)
    }
}

/// A fighter as the test bench sees it.
pub(super) fn role(seat: Seat, name: &str, fighter: &Fighter) -> Role {
    let member = |name: &String, id| Member::new(name, id_in_name(name).or(id));
    let moves: Vec<_> = fighter.moves.iter().map(|(name, it)| member(name, it.id)).collect();
    let effects: Vec<_> = fighter.effects.iter().map(|(name, it)| member(name, it.id)).collect();
    Role::new(name, seat, schema(&moves, &effects)).with(moves, effects)
}

/// The order of declaration gives the constants above.
pub(super) fn schema(moves: &[Member], effects: &[Member]) -> Schema {
    let mut schema = Schema::new("ring", TICK_RATE);
    let moves = schema.add_enum("Move", moves.iter().cloned());
    let effects = schema.add_enum("Effect", effects.iter().cloned());
    let side = schema.add_enum("Side", ["left", "right"]);
    let link = schema.add_enum("Link", ["solo", "opener", "middle", "finisher"]);

    add_fixed_senses(&mut schema);
    schema.add_sense("has", Type::Bool, &[Index::Enum(effects)]);
    schema.add_sense("cost", Type::Int, &[Index::Enum(moves)]);
    schema.add_sense("charges", Type::Int, &[Index::Enum(moves)]);

    add_fixed_actions(&mut schema, Type::Enum(side));
    let move_params = [
        Param::optional("link", Type::Enum(link), Link::Solo as Value),
        Param::optional("reach", Type::Length, Value::MAX),
        Param::optional("aim", Type::Time, 0),
        Param::optional("at", Type::Int, 0),
        Param::optional("face", Type::Angle, 0),
    ];
    schema.add_moves(moves, &move_params);

    schema.add_watched_event("effect", effects);
    schema.add_watched_event("effect_ended", effects);
    add_plain_events(&mut schema, Type::Enum(moves));
    schema
}

fn add_fixed_senses(schema: &mut Schema) {
    let each_enemy = [Index::Count(MAX_SEATS as u32 - 1)];
    let senses: [(&str, Type, &[Index]); _] = [
        ("distance", Type::Length, &[]),
        ("angle", Type::Angle, &[]),
        ("hp", Type::Percent, &[]),
        ("health", Type::Int, &[]),
        ("stamina", Type::Int, &[]),
        ("radius", Type::Length, &[]),
        ("room_behind", Type::Length, &[]),
        ("at_wall", Type::Bool, &[]),
        ("clock", Type::Time, &[]),
        ("enemies", Type::Int, &[]),
        ("enemy_distance", Type::Length, &each_enemy),
        ("danger_in", Type::Time, &[]),
        ("centre.ahead", Type::Length, &[]),
        ("centre.right", Type::Length, &[]),
        ("rival.hp", Type::Percent, &[]),
        ("rival.stamina", Type::Int, &[]),
        ("rival.angle", Type::Angle, &[]),
        ("rival.attacking", Type::Bool, &[]),
        ("rival.guarding", Type::Bool, &[]),
        ("rival.parrying", Type::Bool, &[]),
        ("rival.healing", Type::Bool, &[]),
        ("rival.dodging", Type::Bool, &[]),
        ("rival.staggered", Type::Bool, &[]),
        ("rival.hit_in", Type::Time, &[]),
        ("rival.free_in", Type::Time, &[]),
        ("rival.reach", Type::Length, &[]),
        ("rival.drain", Type::Int, &[]),
        ("rival.blockable", Type::Bool, &[]),
    ];
    for (name, ty, indices) in senses {
        schema.add_sense(name, ty, indices);
    }
}

fn add_fixed_actions(schema: &mut Schema, side: Type) {
    let walk = |name, ty| {
        let flag = |name| Param::optional(name, Type::Bool, 0);
        [Param::required(name, ty), flag("run"), flag("guard")]
    };
    schema.add_goal("approach", &walk("to", Type::Length));
    schema.add_goal("retreat", &walk("to", Type::Length));
    schema.add_goal("strafe", &walk("side", side));
    for name in ["guard", "wait", "turn", "go_home"] {
        schema.add_goal(name, &[]);
    }
    schema.add_instant("refill", &[]);
}

fn add_plain_events(schema: &mut Schema, a_move: Type) {
    schema.add_event("damaged", Some(Type::Int));
    for name in ["staggered", "blocked", "guard_broken", "parried", "was_parried"] {
        schema.add_event(name, None);
    }
    schema.add_event("landed", Some(a_move));
    for name in ["rival_attacks", "rival_shoots", "rival_heals"] {
        schema.add_event(name, None);
    }
}
