//! One fight, a line for each event.

use anstyle::{AnsiColor, Style};
use clap::Args;
use duelist::{
    Story,
    fight::Happening,
    replay::Replay,
    world::{Finish, Kind},
};

use super::{billing, clock, grouped, named, plain, styled, title};

#[derive(Args, Clone, Copy, Default)]
pub(crate) struct Detail {
    /// Leave states, acts and effects out of the timeline
    #[arg(long)]
    brief: bool,
}

/// One for each seat, told apart by colour-blind readers too.
const COLOURS: [AnsiColor; 4] =
    [AnsiColor::Yellow, AnsiColor::Cyan, AnsiColor::Magenta, AnsiColor::Blue];

/// `has_winner` is whether a fight in its world can be won at all.
pub(crate) fn timeline(replay: &Replay, has_winner: bool, detail: Detail) -> String {
    let story = &replay.story;
    let heading = match story.finish {
        Finish::Stopped => format!("{}, as a game recorded it", plain(&story.fighters.join(", "))),
        _ => {
            format!("{}, seed {}", billing(story.fighters.iter(), &replay.definitions), story.seed)
        }
    };
    let shown = story.events.iter().filter(|event| !detail.brief || !is_inward(event.kind));
    // The lines of a long replay take hundreds of megabytes, so they are added to and not copied.
    let mut page = lines(story, shown);
    page.insert_str(0, &format!("{}\n\n", title(&heading)));
    page += &format!("\n{}\n", ending(story, has_winner));
    page + &super::provisos::errors(&story.errors)
}

/// A heading, and a line for each of these events of `story`.
pub(crate) fn lines<'a>(story: &Story, events: impl Iterator<Item = &'a Happening>) -> String {
    let width =
        story.fighters.iter().map(|name| name.chars().count()).fold("who".len(), usize::max);
    let mut lines = title(&format!("{:>7} {:>6}  {:width$}  what", "time", "frame", "who")) + "\n";
    let mut last_frame = None;
    for event in events {
        let when = match last_frame.replace(event.frame) == Some(event.frame) {
            true => String::new(),
            false => format!("{:>7} {:>6}", clock(event.frame, story.tick_rate), event.frame.0),
        };
        let seat = story.fighters.iter().position(|name| *name == event.fighter).unwrap_or(0);
        let who = styled(
            COLOURS[seat % COLOURS.len()].on_default(),
            &format!("{:width$}", event.fighter),
        );
        lines += &format!("{when:14}  {who}  {}\n", styled(emphasis(event.kind), &sentence(event)));
    }
    lines
}

/// Whether it happens inside a fighter, where a player would not see it.
fn is_inward(kind: Kind) -> bool {
    matches!(kind, Kind::State | Kind::Act | Kind::Effect | Kind::EffectEnd)
}

fn emphasis(kind: Kind) -> Style {
    match kind {
        Kind::Hit | Kind::Critical | Kind::Knockout | Kind::Error => Style::new().bold(),
        _ if is_inward(kind) => Style::new().dimmed(),
        _ => Style::new(),
    }
}

/// What a fighter did, to follow its name.
pub(crate) fn sentence(event: &Happening) -> String {
    let name = &event.name;
    let full = named(&event.name, event.id);
    let target = event.target.as_deref().unwrap_or("its rival");
    let amount = event.amount.unwrap_or(0);
    let health = event.health.unwrap_or(0);
    match event.kind {
        Kind::State => format!("is now in {name}"),
        Kind::Act => format!("chooses {name}"),
        Kind::Effect => format!("gains {full}"),
        Kind::EffectEnd => format!("loses {full}"),
        Kind::Move => format!("uses {full}"),
        Kind::Hit => format!("hits {target} with {name} for {amount}, leaving {health}"),
        Kind::Critical => {
            format!("hits {target} with {name} for {amount}, a critical, leaving {health}")
        }
        Kind::Miss => format!("misses with {name}"),
        Kind::Blocked => format!("is blocked: {target} guards against {name}"),
        Kind::Dodged => format!("misses: {target} dodges {name}"),
        Kind::Parried => format!("is parried: {target} turns {name} aside"),
        Kind::GuardBreak => format!("breaks the guard of {target} with {name}"),
        Kind::Stagger => format!("staggers {target}"),
        Kind::Grab => format!("grabs {target} with {name}"),
        Kind::Push => format!("pushes {target} back by {amount}"),
        Kind::Heal => format!("heals {amount} with {name}, up to {health}"),
        Kind::Knockout => format!("knocks {target} out"),
        Kind::Event => format!("hears {name}"),
        Kind::Error => format!("raises an error, {name}"),
        other => format!("{other:?} {full}"),
    }
}

fn ending(story: &Story, has_winner: bool) -> String {
    let result = match (&story.winner, story.finish) {
        (Some(winner), Finish::Time) => format!("Won on time by {}", plain(winner)),
        (Some(winner), _) => format!("Won by {}", plain(winner)),
        (None, Finish::Stopped) => "The game's recording ends".into(),
        (None, _) if !has_winner => "The fight ends".into(),
        (None, Finish::Time) => "A draw: time ran out".into(),
        (None, _) => "A draw: both sides fell".into(),
    };
    let time = clock(story.frames, story.tick_rate);
    let frames = grouped(story.frames.0.into());
    format!("{} after {time} ({frames} frames). Hash {}", title(&result), story.hash)
}
