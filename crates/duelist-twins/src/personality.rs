//! The numbers that make one kaiju unlike another.

use duelist::AnyBrain;
use duelist_core::Value;

/// One row of the personality table, in whole percents and frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are the table's columns")]
pub struct Personality {
    pub forward_pct: Value,
    pub backward_pct: Value,
    pub forward_min_frames: Value,
    pub forward_max_frames: Value,
    pub backward_min_frames: Value,
    pub backward_max_frames: Value,
    pub knockback_pct: Value,
    pub melee_low_pct: Value,
    pub close_low_pct: Value,
    pub mid_low_pct: Value,
    pub long_low_pct: Value,
    pub melee_high_pct: Value,
    pub close_high_pct: Value,
    pub mid_high_pct: Value,
    pub long_high_pct: Value,
    pub prev_tech_pct: Value,
    pub next_tech_pct: Value,
    pub closer_range_pct: Value,
    pub farther_range_pct: Value,
}

impl Personality {
    /// The row that `kaiju.brain` was compiled with.
    ///
    /// # Panics
    /// If `program` lacks a column, or has one that is not a whole number.
    pub fn of(program: &AnyBrain) -> Personality {
        let column = |name: &str| {
            let found = program.parameters().iter().find(|parameter| parameter.name == name);
            let value = found.and_then(|it| it.quantity()).map(|it| it.digits());
            let value =
                value.filter(|&(_, decimals)| decimals == 0).and_then(|(it, _)| it.try_into().ok());
            value.unwrap_or_else(|| panic!("the brain has no whole number called `{name}`"))
        };
        Personality {
            forward_pct: column("forward_pct"),
            backward_pct: column("backward_pct"),
            forward_min_frames: column("forward_min_frames"),
            forward_max_frames: column("forward_max_frames"),
            backward_min_frames: column("backward_min_frames"),
            backward_max_frames: column("backward_max_frames"),
            knockback_pct: column("knockback_pct"),
            melee_low_pct: column("melee_low_pct"),
            close_low_pct: column("close_low_pct"),
            mid_low_pct: column("mid_low_pct"),
            long_low_pct: column("long_low_pct"),
            melee_high_pct: column("melee_high_pct"),
            close_high_pct: column("close_high_pct"),
            mid_high_pct: column("mid_high_pct"),
            long_high_pct: column("long_high_pct"),
            prev_tech_pct: column("prev_tech_pct"),
            next_tech_pct: column("next_tech_pct"),
            closer_range_pct: column("closer_range_pct"),
            farther_range_pct: column("farther_range_pct"),
        }
    }
}
