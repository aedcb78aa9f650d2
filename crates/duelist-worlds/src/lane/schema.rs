//! What the lane offers a brain. The order here gives the numbers in `sense`, `action` and `event`.

use duelist_core::{Index, Param, Schema, Type};

use super::{Range, SLOTS};
use crate::TICK_RATE;

pub(super) fn schema() -> Schema {
    let mut schema = Schema::new("lane", TICK_RATE);
    add_senses(&mut schema);
    for name in ["step_forward", "step_back", "start_dash", "rush", "knockback"] {
        schema.add_instant(name, &[]);
    }
    schema.add_instant("use_tech", &[Param::required("slot", Type::Int)]);
    schema.add_event("damaged", Some(Type::Int));
    for name in ["dodged", "landed", "missed", "knocked_back"] {
        schema.add_event(name, None);
    }
    schema
}

fn add_senses(schema: &mut Schema) {
    let ranges = schema.add_enum("Range", Range::ALL.map(Range::name));
    for (name, ty) in [
        ("gap", Type::Number),
        ("own_edge", Type::Number),
        ("rival_edge", Type::Number),
        ("range", Type::Enum(ranges)),
        ("in_range", Type::Bool),
        ("guts", Type::Int),
        ("confused", Type::Bool),
        ("hp", Type::Percent),
        ("unhurt", Type::Bool),
        ("walk_speed", Type::Number),
        ("back_speed", Type::Number),
        ("clock", Type::Time),
        ("rival.guts", Type::Int),
        ("rival.hp", Type::Percent),
        ("rival.confused", Type::Bool),
    ] {
        schema.add_sense(name, ty, &[]);
    }
    let range = Index::Enum(ranges);
    let slot = Index::Count(SLOTS as u32);
    schema.add_sense("techs", Type::Int, &[range]);
    schema.add_sense("cost", Type::Int, &[range, slot]);
    schema.add_sense("heals", Type::Bool, &[range, slot]);
}
