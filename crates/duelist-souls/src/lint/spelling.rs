//! Tells a slip of the pen from another name of the same family.

/// The known name that `name` is almost surely meant to be. `GetDistX` is no slip for `GetDistY`,
/// nor `TARGET_ENE_1` for `TARGET_ENE_0`, since the games have many such pairs.
pub(crate) fn meant<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let near = known.into_iter().filter(|known| known.len().abs_diff(name.len()) <= 2);
    let slips = near.filter(|known| is_respelt(name, known) || has_one_typo(name, known));
    slips.min_by_key(|&known| (!is_respelt(name, known), strsim::osa_distance(name, known), known))
}

/// They differ only in case, underscores and doubled letters.
fn is_respelt(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        let mut last = None;
        let letters = name.bytes().filter(|&it| it != b'_').map(|it| it.to_ascii_lowercase());
        letters.filter(move |&it| last.replace(it) != Some(it) || it.is_ascii_digit())
    }
    letters(one).eq(letters(other)) && one.len() > 4
}

/// One word of three letters or more has a letter wrong, missing, added or out of order.
fn has_one_typo(one: &str, other: &str) -> bool {
    let is_word = |word: &str| word.len() >= 3 && word.bytes().all(|it| it.is_ascii_alphabetic());
    let mut unlike = words(one).zip(words(other)).filter(|(a, b)| !a.eq_ignore_ascii_case(b));
    unlike.next().is_some_and(|(a, b)| {
        is_word(a)
            && is_word(b)
            && unlike.next().is_none()
            && words(one).count() == words(other).count()
            && strsim::osa_distance(&a.to_ascii_lowercase(), &b.to_ascii_lowercase()) == 1
    })
}

/// `Get`, `Randam`, `Int`
fn words(name: &str) -> impl Iterator<Item = &str> {
    let goes_on = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
    let words = name.split('_').flat_map(move |part| part.as_bytes().chunk_by(goes_on));
    words.filter_map(|word| str::from_utf8(word).ok())
}

#[cfg(test)]
mod tests {
    use super::meant;

    #[test]
    fn a_slip_is_told_from_a_sibling() {
        for (name, known, is_slip) in [
            ("Dist_None", "DIST_None", true),
            ("TARGET_SLEF", "TARGET_SELF", true),
            ("GetRandom_Int", "GetRandam_Int", true),
            ("GetRandamInt", "GetRandam_Int", true),
            ("IsInterrupt", "IsInterupt", true),
            ("GetDistX", "GetDistY", false),
            ("GetDistX", "GetDist", false),
            ("GetMpRate", "GetHpRate", false),
            ("TARGET_ENE_11", "TARGET_ENE_1", false),
        ] {
            assert_eq!(meant(name, [known]).is_some(), is_slip, "{name}");
        }
    }
}
