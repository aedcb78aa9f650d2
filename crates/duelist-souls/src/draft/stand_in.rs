//! The made-up values that let a script fight before anything is known of its body.
//!
//! A boss that attacks all the time with them fights `hunter` for about a minute.

pub(super) const ARENA: &[&str] = &[r#"radius = "25m""#, r#"post = "4m""#, r#"entry = "6m""#];

pub(super) const BODY: &[&str] = &[
    "health = 900",
    r#"radius = "80cm""#,
    r#"walk_speed = "2.2m/s""#,
    r#"run_speed = "6m/s""#,
    r#"turn_rate = "180deg/s""#,
];

pub(super) const ATTACK: &[&str] = &[r#"length = "60f""#, r#"combo = "40f""#, ADVANCE];
pub(super) const ADVANCE: &str = r#"advance = { speed = "4m/s", until = "2m" }"#;
pub(super) const HIT_FRAME: u32 = 24;
pub(super) const HIT: &str = r#"damage = 180, reach = "3.5m""#;
pub(super) const GRAB: &str = r#"damage = 180, reach = "3.5m", grab = "2s""#;
pub(super) const SHOT: &str = r#"damage = 90, speed = "20m/s""#;

pub(super) const STEP_FRAMES: u32 = 24;

pub(super) const WARP: &[&str] =
    &[r#"length = "30f""#, r#"warp = { at = "15f", to = "behind", distance = "4m" }"#];

/// The travel of a step that is `length` frames long, toward the side nearest to its bearing.
pub(super) fn step(bearing: i16, length: u32) -> String {
    let sides = ["ahead", "right", "behind", "left"];
    let toward = sides[(i32::from(bearing) + 45).rem_euclid(360) as usize / 90];
    let to = (2 * length).div_ceil(3);
    format!(r#"travel = [{{ from = "1f", to = "{to}f", by = "3m", toward = "{toward}" }}]"#)
}
