//! What became of each rule in some replays.

use duelist::{
    question::VerifyAnswer,
    verify::{RuleReport, Witness},
};

use super::{clock, counted, grouped, plain, title, verification, why};

/// How many of a rule's breaks are listed. The JSON has them all.
const LISTED: usize = 20;

pub(crate) fn page(answer: &VerifyAnswer) -> String {
    let found = &answer.verification;
    let what = match &answer.replays[..] {
        [only] => only.clone(),
        all => counted(all.len() as u64, "replay"),
    };
    let stopped = if found.interrupted { ", interrupted" } else { "" };
    let mut page = title(&format!("{what}{stopped}")) + "\n";
    let mut saved = answer.saved.iter();
    let mut causes = answer.why.iter();
    for report in &found.rules {
        page += &verification::verdict(report);
        let replays = counted(report.fights, "replay");
        if let Some(witness) = &report.witness {
            page += &broken(report, witness, saved.next());
            if let Some(causes) = causes.next() {
                page += "\n";
                page += &why::explanation(causes, witness.story.tick_rate);
            }
        } else if report.held {
            let times = counted(report.tested, "time");
            let tested_in = grouped(report.tested_in);
            page += &format!("  It was put to the test {times}, in {tested_in} of {replays}.\n");
        } else {
            page += &format!("  Nothing in {replays} put it to the test.\n");
        }
    }
    if found.rules.iter().any(|report| report.held) {
        page += "\nA rule that held did so in these replays. That says nothing of other fights.\n";
    }
    page
}

fn broken(report: &RuleReport, witness: &Witness, saved: Option<&String>) -> String {
    let replays = counted(report.fights, "replay");
    let mut text = format!("  In {} of {replays}:\n", grouped(report.broken_in));
    for breach in report.broken_by.iter().take(LISTED) {
        let line = format!("{}, {}: {}", breach.file, breach.fighter, breach.reason);
        text += &format!("    {}\n", plain(&line));
    }
    if report.broken_by.len() > LISTED {
        let more = grouped((report.broken_by.len() - LISTED) as u64);
        text += &format!("    and {more} more, which `--json` lists\n");
    }
    let file = plain(witness.file.as_deref().unwrap_or_default());
    let time = clock(witness.breach.frame, witness.story.tick_rate);
    let saved = saved.map_or(String::new(), |saved| format!(", saved as {}", plain(saved)));
    text += &format!("  Earliest: at {time} of {file}{saved}.\n");
    text + &verification::excerpt(witness)
}
