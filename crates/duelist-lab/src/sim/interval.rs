//! How sure an estimated rate is.

/// The normal distribution has 95% of its weight within this many standard deviations.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// The 95% Wilson score interval for a rate, which stays sound near 0 and 1.
pub fn wilson_interval(successes: u64, trials: u64) -> [f64; 2] {
    if trials == 0 {
        return [0.0, 1.0];
    }
    let hits = successes as f64;
    let n = trials as f64;
    let centre = (hits + Z * Z / 2.0) / (n + Z * Z);
    let half_width = Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
    // At either end the bound is exact, which rounding would miss.
    let low = if successes == 0 { 0.0 } else { centre - half_width };
    [low, if successes == trials { 1.0 } else { centre + half_width }]
}

/// About how many trials in all bring the interval's half-width down to `wanted`. It is no more
/// than `trials` exactly when the interval is narrow enough already.
pub(super) fn trials_needed(successes: u64, trials: u64, wanted: f64) -> u64 {
    let [low, high] = wilson_interval(successes, trials);
    let too_wide = (high - low) / 2.0 / wanted;
    match trials {
        // With nothing to go on, the worst case: an even fight.
        0 => ((Z / 2.0 / wanted).powi(2) as u64).max(1),
        _ if too_wide <= 1.0 => trials,
        _ => ((trials as f64 * too_wide * too_wide) as u64).max(trials + 1),
    }
}
