//! What became of each rule.

use anstyle::AnsiColor;
use duelist::{
    Duel,
    brain::Brain,
    fight::{Happening, Mishap},
    verify::{Hunt, RuleReport, Verification, Witness},
    why::Explanation,
    world::{Kind, World},
};

use super::{Grid, billing, clock, counted, grouped, plain, proof, styled, timeline, title, why};

/// How many events lead up to a breach in its excerpt, and how many forced rolls are listed.
const SHOWN: usize = 10;

/// `saved` has the file of each witness, or is empty. `reasons` has the causes of each.
pub(crate) fn page(
    duel: &Duel,
    found: &Verification,
    saved: &[String],
    reasons: &[Explanation],
) -> String {
    let mut page = heading(duel, found);
    let mut saved = saved.iter();
    let mut reasons = reasons.iter();
    for report in &found.rules {
        page += &verdict(report);
        page += &match (&report.witness, &report.proof) {
            (Some(witness), _) => {
                broken(report, witness, saved.next()) + &evidence(duel, witness, reasons.next())
            }
            (None, Some(own)) => proof::details(own, found.proofs.as_ref()),
            (None, None) if report.held => held(report),
            (None, None) => untested(report),
        };
    }
    if let Some(proofs) = &found.proofs {
        page += &proof::possible_fault(proofs);
    } else if found.rules.iter().any(|report| report.held) {
        page += "\nA rule that held was only sampled. That is not a proof.\n";
    }
    page + &found.hunt.as_ref().and_then(faults).unwrap_or_default()
}

/// A rule, after what became of it.
pub(super) fn verdict(report: &RuleReport) -> String {
    let (verdict, colour) = if report.is_broken() {
        ("BROKEN", AnsiColor::Red)
    } else if let Some(own) = &report.proof {
        proof::verdict(own)
    } else if report.held {
        ("Held", AnsiColor::Green)
    } else {
        ("NOT TESTED", AnsiColor::Yellow)
    };
    let verdict = styled(colour.on_default().bold(), verdict);
    format!("\n{verdict}: {}\n", title(&report.rule))
}

/// The errors of the sampled fights, and any others that the hunt came upon.
pub(crate) fn errors(found: &Verification) -> String {
    let cause = |error: &Mishap| (error.fighter.clone(), error.line, error.message.clone());
    let is_new = |error: &&Mishap| found.errors.iter().all(|known| cause(known) != cause(error));
    let steered = found.hunt.iter().flat_map(|hunt| &hunt.errors).filter(is_new);
    super::provisos::errors(&Vec::from_iter(found.errors.iter().chain(steered).cloned()))
}

/// All that is shown of a witness, under the line that says how it breaks its rule.
fn evidence(duel: &Duel, witness: &Witness, reasons: Option<&Explanation>) -> String {
    let reasons =
        reasons.map(|reasons| "\n".to_owned() + &why::explanation(reasons, duel.tick_rate()));
    forced_rolls(duel, witness) + &excerpt(witness) + &reasons.unwrap_or_default()
}

fn heading(duel: &Duel, found: &Verification) -> String {
    let billing = billing(duel.world().cast().iter().map(|role| &role.name), duel.definitions());
    let hunted = found.hunt.as_ref().filter(|hunt| hunt.fights > 0);
    let hunted = hunted.map(|hunt| format!(", then {} steered", grouped(hunt.fights)));
    let stopped = if found.interrupted { ", interrupted" } else { "" };
    let fights = counted(found.fights, "fight") + &hunted.unwrap_or_default();
    let budget = found.proofs.as_ref().map(|proofs| counted(proofs.budget, "state"));
    let budget = budget.map_or(String::new(), |states| format!(", and up to {states} a rule"));
    title(&format!("{billing}: {fights}{budget}{stopped}")) + "\n"
}

fn untested(report: &RuleReport) -> String {
    format!(
        "  Nothing in {} put it to the test, so they say nothing about it.\n  \
         Try more fights, longer ones, or another rival.\n",
        counted(report.fights, "fight")
    )
}

fn held(report: &RuleReport) -> String {
    let fights = counted(report.fights, "fight");
    let times = counted(report.tested, "time");
    let tested_in = grouped(report.tested_in);
    format!(
        "  It was put to the test {times}, in {tested_in} of {fights}.\n  \
         With 95% confidence, it breaks in at most {} of fights.\n",
        share(report.upper_bound.unwrap_or(1.0), f64::ceil),
    )
}

fn broken(report: &RuleReport, witness: &Witness, file: Option<&String>) -> String {
    let fights = counted(report.fights, "fight");
    let [low, high] = report.ci95;
    let (how_often, which) = match witness.steered {
        true => {
            (format!("In 0 of {fights}, but the hunt broke it by steering the dice"), "Steered")
        }
        false => {
            let count = grouped(report.broken_in);
            let rate = share(report.rate, f64::round);
            let interval = format!("{} to {}", share(low, f64::floor), share(high, f64::ceil));
            (
                format!("In {count} of {fights}: {rate}, with a 95% interval of {interval}"),
                "Shortest",
            )
        }
    };
    let saved = file.map_or(String::new(), |file| format!(", saved as {}", plain(file)));
    let seed = witness.seed;
    let reason = plain(&witness.breach.reason);
    let time = clock(witness.breach.frame, witness.story.tick_rate);
    format!("  {how_often}.\n  {which} witness: seed {seed}{saved}.\n  At {time}, {reason}.\n")
}

/// A percentage with one decimal, or as many as it takes to show two digits.
fn share(share: f64, round: fn(f64) -> f64) -> String {
    let scaled = |decimals: u32| 100.0 * share * 10_u64.pow(decimals) as f64;
    let decimals = (1..16).find(|&decimals| scaled(decimals) >= 10.0).unwrap_or(1);
    format!("{:.*}%", decimals as usize, round(scaled(decimals)) / 10_u64.pow(decimals) as f64)
}

fn faults(hunt: &Hunt) -> Option<String> {
    let fault = &hunt.first_fault.as_ref()?.fault;
    let place = fault.place().map_or(String::new(), |place| format!(" at {place}"));
    let fights = counted(hunt.faults, "steered fight");
    let failure = format!("FAILED: a fault stopped {fights}. The first was{place}: {fault}");
    Some(format!("\n{}\n", plain(&failure)))
}

/// Where the dice of a steered witness were overruled.
fn forced_rolls(duel: &Duel, witness: &Witness) -> String {
    let count = witness.inputs.len();
    if count == 0 {
        return String::new();
    }
    let mut grid = Grid::new([&counted(count as u64, "forced roll"), ">frame", ""]);
    for (input, &site) in witness.inputs.iter().zip(&witness.sites).take(SHOWN) {
        let place = duel.brains()[0].place(site);
        let (at, text) = place.map_or_else(Default::default, |place| {
            (place.to_string(), place.text[place.span].to_owned())
        });
        grid.row([at, input.frame().0.to_string(), text]);
    }
    grid.paragraph() + if count > SHOWN { "...\n" } else { "" }
}

/// What the fighter did, and the hits that it took, up to the breach. Further back, only the frames
/// that the breach involves are shown.
pub(super) fn excerpt(Witness { story, breach, .. }: &Witness) -> String {
    let fighter = breach.fighter.as_ref().unwrap_or(&story.fighters[0]);
    let is_wound = |event: &Happening| {
        matches!(event.kind, Kind::Hit | Kind::Critical) && event.target.as_ref() == Some(fighter)
    };
    let so_far = story.events.iter().take_while(|event| event.frame <= breach.frame);
    let own: Vec<_> = so_far.filter(|event| event.fighter == *fighter || is_wound(event)).collect();
    let Some(opening) = own.get(own.len().saturating_sub(SHOWN)) else { return String::new() };
    let (earlier, latest) = own.split_at(own.partition_point(|event| event.frame < opening.frame));
    let mut involved = earlier.to_vec();
    involved.retain(|event| breach.frames.iter().take(SHOWN).any(|&frame| frame == event.frame));

    let lines = timeline::lines(story, involved.iter().chain(latest).copied());
    let mut lines: Vec<_> = lines.lines().collect();
    if involved.last().is_some_and(|last| earlier.last() != Some(last)) {
        lines.insert(1 + involved.len(), "    ...");
    }
    format!("\n{}\n", lines.join("\n"))
}
