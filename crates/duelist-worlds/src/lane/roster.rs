//! A monster's six stats, as a roster gives them: their scale and their cap.

use duelist_bench::{Node, RosterColumns, RosterRemarks, typed, ungrouped};
use duelist_lang::Diagnostic;

use super::{Body, Fighter};

const SIX: [&str; 6] = ["life", "power", "intelligence", "skill", "evasion", "defence"];

/// The most that a stat can be in *Monster Rancher 2*.
const MR2_MOST: u32 = 999;

/// The scale that a roster gives a monster's six stats on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StatScale {
    /// The lane's own, to 12,000.
    #[default]
    Kaiju,
    /// That of *Monster Rancher 2*, to 999. One point is assumed to be ten of the lane's.
    Mr2,
}

impl AsRef<str> for StatScale {
    /// The name that `--scale` takes.
    fn as_ref(&self) -> &str {
        match self {
            StatScale::Kaiju => "kaiju",
            StatScale::Mr2 => "mr2",
        }
    }
}

pub(super) struct MonsterColumns;

impl RosterColumns for MonsterColumns {
    fn stats_meant_by(&self, title: &str) -> &[&str] {
        match title {
            "speed" | "spd" => &["evasion", "walk_speed"],
            "iq" => &["intelligence"],
            "hp" | "health" => &["life"],
            "accuracy" => &["skill"],
            "guts" => &["guts_rate"],
            "techniques" | "moves" => &["techs"],
            _ => &[],
        }
    }

    fn read_cell(&self, key: &str, cell: &str) -> Option<String> {
        match key {
            // `12,16` is two ids, even where it could be a number with a decimal comma.
            "techs" | "body.techs" => Some(cell.into()),
            _ if is_stat(key) => ungrouped(cell),
            _ => None,
        }
    }

    fn takes_scale_and_cap(&self) -> bool {
        true
    }

    fn rescale(&self, scale: &str, key: &str, value: &str) -> Result<String, Diagnostic> {
        StatScale::named(Some(scale))?.convert(key, value)
    }

    fn check_cap(
        &self,
        cap: u32,
        scale: Option<&str>,
        name: &str,
        body: &Node,
    ) -> Result<(), Diagnostic> {
        StatScale::named(scale)?.check_cap(cap, name, &body.read::<Fighter>()?.body)
    }

    fn review(
        &self,
        scale: Option<&str>,
        entrants: &[(&str, &[(String, String)])],
    ) -> Result<RosterRemarks, Diagnostic> {
        let mut remarks = RosterRemarks::default();
        remarks.caveats.extend(StatScale::named(scale)?.caveat());
        if scale.is_none() {
            refuse_doubtful_scale(entrants.iter().map(|&(_, settings)| settings))?;
            let suspects = entrants.iter().filter(|(_, settings)| look_like_mr2(settings));
            remarks
                .warnings
                .extend(scale_warning(&Vec::from_iter(suspects.map(|&(name, _)| name))));
        }
        Ok(remarks)
    }
}

fn is_stat(key: &str) -> bool {
    SIX.contains(&key.strip_prefix("body.").unwrap_or(key))
}

impl StatScale {
    /// The lane's own, if no name is given.
    fn named(name: Option<&str>) -> Result<StatScale, Diagnostic> {
        let Some(name) = name else { return Ok(StatScale::default()) };
        let scales = [StatScale::Kaiju, StatScale::Mr2];
        scales.into_iter().find(|scale| scale.as_ref().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                Diagnostic::new(format!("no scale is called `{name}`"))
                    .help("write `kaiju` or `mr2`")
            },
        )
    }

    fn factor(self) -> u32 {
        match self {
            StatScale::Kaiju => 1,
            StatScale::Mr2 => 10,
        }
    }

    /// The value of a setting on the lane's scale.
    fn convert(self, key: &str, value: &str) -> Result<String, Diagnostic> {
        if self == StatScale::Kaiju || !is_stat(key) {
            return Ok(value.into());
        }
        let written = typed(key, value);
        match written.read::<u32>()? {
            stat @ 1..=MR2_MOST => Ok((stat * self.factor()).to_string()),
            stat => Err(written
                .spot
                .error(format!("`{key}` cannot be {stat} on Monster Rancher 2's scale"))
                .help(format!("write a whole number from 1 to {MR2_MOST}"))),
        }
    }

    fn caveat(self) -> Option<String> {
        let caveat = "Stats on Monster Rancher 2's scale are multiplied by 10, which is assumed. A stat that is not given stays as the fighter's file has it.";
        (self == StatScale::Mr2).then(|| caveat.into())
    }

    /// Refuses a monster whose stats add up to more than `cap`, on this scale.
    fn check_cap(self, cap: u32, name: &str, body: &Body) -> Result<(), Diagnostic> {
        let Body { life, power, intelligence, skill, evasion, defence, .. } = *body;
        let stats = [life, power, intelligence, skill, evasion, defence];
        let shown = |stat: i32| f64::from(stat) / f64::from(self.factor());
        let total = shown(stats.iter().sum());
        if total <= f64::from(cap) {
            return Ok(());
        }
        let parts = SIX.iter().zip(stats).map(|(key, stat)| format!("{key} {}", shown(stat)));
        Err(Diagnostic::new(format!(
            "the stats of `{name}` add up to {total}, over the cap of {cap}"
        ))
        .note(format!("it has {}", Vec::from_iter(parts).join(", ")))
        .help("a stat that the row leaves out counts as the fighter's file has it"))
    }
}

/// Whether these settings give stats, and all of them would fit Monster Rancher 2's scale.
fn look_like_mr2(settings: &[(String, String)]) -> bool {
    let stats = settings.iter().filter(|(key, _)| is_stat(key));
    let most = stats.filter_map(|(key, value)| typed(key, value).read::<u32>().ok()).max();
    most.is_some_and(|most| most <= MR2_MOST)
}

/// Refuses a roster in which everyone has all six stats, and none is beyond Monster Rancher 2's scale.
/// It is most likely on that scale, where skill and evasion would count for a tenth of what they should.
fn refuse_doubtful_scale<'a>(
    mut entrants: impl Iterator<Item = &'a [(String, String)]>,
) -> Result<(), Diagnostic> {
    let has_all_six = |settings: &[(String, String)]| {
        SIX.iter()
            .all(|&stat| settings.iter().any(|(key, _)| key.trim_start_matches("body.") == stat))
    };
    if entrants.all(|settings| has_all_six(settings) && look_like_mr2(settings)) {
        let message = format!(
            "every stat of this roster is {MR2_MOST} or less, and the lane's run to 12,000"
        );
        let help =
            "add `--scale mr2` if they are on Monster Rancher 2's scale, or else `--scale kaiju`";
        return Err(Diagnostic::new(message).help(help));
    }
    Ok(())
}

/// What to say of the entrants whose stats [`look_like_mr2`].
fn scale_warning(names: &[&str]) -> Option<String> {
    let who = match names {
        [] => return None,
        [only] => only.to_string(),
        [one, other] => format!("{one} and {other}"),
        [first, rest @ ..] => format!("{first} and {} others", rest.len()),
    };
    Some(format!(
        "The stats of {who} are all {MR2_MOST} or less, and the lane's run to 12,000. If they are on Monster Rancher 2's scale, add `--scale mr2`; if not, `--scale kaiju`."
    ))
}
