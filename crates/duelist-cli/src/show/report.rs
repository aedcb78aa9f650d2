//! The report of a batch of fights.

use duelist::{
    Duel, Frames, Report,
    sim::{Extremes, FighterReport, Paired, Stop},
    world::World,
};

use super::{Document, Grid, Records, billing, clock, counted, grouped, interval, percent};

pub(crate) fn report(report: &Report, duel: &Duel) -> Document {
    let billing = billing(report.fighters.iter().map(|fighter| &fighter.name), duel.definitions());
    let why = match report.stopped {
        Stop::Interrupted => ", interrupted",
        Stop::Precision => ", enough for the precision",
        _ if report.precision.is_some() => ", too few for the precision",
        _ => "",
    };
    let heading = format!("{billing}: {}{why}", counted(report.fights, "fight"));
    let mut page = Document::new(heading, format!("Seed {}, hash {}", report.seed, report.hash));
    let Some(extremes) = &report.extremes else { return page };
    let has_winner = duel.world().has_winner();
    if has_winner {
        page.grid(wins(report));
    }
    if has_winner || report.lengths.min != report.lengths.max {
        page.grid(lengths(report));
    } else {
        page.paragraph(format!(
            "Each fight lasts {}.",
            clock(report.lengths.max, report.tick_rate)
        ));
    }
    for (fighter, role) in report.fighters.iter().zip(duel.world().cast()) {
        let has_hits = fighter.hits.values().any(|&hits| hits > 0);
        if role.logs_every_action() && !has_hits {
            page.grid(actions(fighter, report));
        } else {
            page.grid(moves(fighter, report));
        }
        page.grid(states(fighter, report)).grid(acts(fighter, report));
    }
    if has_winner {
        page.grid(outliers(extremes, report))
            .caption("To see one, give `duelist run` the same fighters and its `--seed`.");
    }
    page
}

pub(crate) const COLUMNS: [&str; 7] =
    ["fighter", "measure", "name", "total", "per_fight", "ci95_low", "ci95_high"];

/// One row for each total, ready for a pivot table.
pub(crate) fn records(report: &Report) -> Records {
    let mut records = Records::new(COLUMNS);
    let mut add = |labels: [&str; 3], total: u64, ci95: Option<[f64; 2]>| {
        let figures = [total.to_string(), share(total, report.fights).to_string()];
        let bounds = ci95.map_or_else(Default::default, |ci95| ci95.map(|it| it.to_string()));
        records.row(labels.map(String::from).into_iter().chain(figures).chain(bounds));
    };
    let Report { fights, frames, draws, timeouts, .. } = *report;
    for (measure, total) in
        [("fights", fights), ("frames", frames), ("draws", draws), ("timeouts", timeouts)]
    {
        add(["", measure, ""], total, None);
    }
    for own in &report.fighters {
        add([&own.name, "wins", ""], own.wins, Some(own.ci95));
        let measures = ["moves", "hits", "damage", "states", "acts"].into_iter();
        for (measure, totals) in
            measures.zip([&own.moves, &own.hits, &own.damage, &own.states, &own.acts])
        {
            totals.iter().for_each(|(name, &total)| add([&own.name, measure, name], total, None));
        }
    }
    records
}

fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn wins(report: &Report) -> Grid {
    let mut grid = Grid::new(["Winner", ">fights", ">rate", ">95% interval"]);
    for FighterReport { name, wins, win_rate, ci95, .. } in &report.fighters {
        grid.row([name, &grouped(*wins), &percent(*win_rate), &interval(*ci95)]);
        grid.bar(*win_rate, Some(*ci95));
    }
    // A game plays the other side of a fighter that has no rivals.
    if let [alone] = &report.fighters[..] {
        let losses = report.fights - alone.wins - report.draws;
        let lost = share(losses, report.fights);
        grid.row(["opponent", &grouped(losses), &percent(lost), ""]);
        grid.bar(lost, None);
    }
    let drawn = share(report.draws, report.fights);
    grid.row(["(draw)", &grouped(report.draws), &percent(drawn), ""]);
    grid.bar(drawn, None);
    grid
}

fn lengths(report: &Report) -> Grid {
    let mut grid = Grid::new([
        "Length",
        ">mean",
        ">shortest",
        ">10%",
        ">median",
        ">90%",
        ">longest",
        ">out of time",
    ]);
    let spread = report.lengths;
    let mean = Frames(spread.mean.round() as u32);
    let times = [mean, spread.min, spread.p10, spread.median, spread.p90, spread.max];
    let times = times.map(|frames| clock(frames, report.tick_rate));
    let timeouts = percent(share(report.timeouts, report.fights));
    grid.row([String::new()].into_iter().chain(times).chain([timeouts]));
    grid
}

fn per_fight(total: u64, report: &Report) -> String {
    rate(share(total, report.fights))
}

fn per_minute(total: u64, report: &Report) -> String {
    rate(share(total, report.frames) * 60.0 * f64::from(report.tick_rate))
}

fn rate(mean: f64) -> String {
    match mean {
        0.0 => "-".into(),
        ..0.005 => "<0.01".into(),
        mean @ 100.0.. => grouped(mean.round() as u64),
        mean => format!("{mean:.2}"),
    }
}

fn moves(fighter: &FighterReport, report: &Report) -> Grid {
    let heading = format!("Moves of {}, per fight", fighter.name);
    let mut grid = Grid::new([&heading, ">uses", ">hits", ">damage", ">share"]);
    let all_damage = fighter.damage.values().sum();
    for (name, &uses) in &fighter.moves {
        let hits = fighter.hits[name];
        let damage = fighter.damage[name];
        let means = [uses, hits, damage].map(|total| per_fight(total, report));
        let part = share(damage, all_damage);
        let part_text = if damage == 0 { "-".into() } else { percent(part) };
        grid.row([name.clone()].into_iter().chain(means).chain([part_text]));
        grid.bar(part, None);
    }
    grid
}

/// The moves of a fighter whose world logs every order and no damage.
fn actions(fighter: &FighterReport, report: &Report) -> Grid {
    let heading = format!("Actions of {}", fighter.name);
    let mut grid = Grid::new([&heading, ">per fight", ">per minute", ">share"]);
    let all = fighter.moves.values().sum();
    for (name, &uses) in &fighter.moves {
        let part = share(uses, all);
        let part_text = if uses == 0 { "-".into() } else { percent(part) };
        grid.row([name, &per_fight(uses, report), &per_minute(uses, report), &part_text]);
        grid.bar(part, None);
    }
    grid
}

fn states(fighter: &FighterReport, report: &Report) -> Grid {
    let heading = format!("States of {}, per fight", fighter.name);
    let mut grid = Grid::new([&heading, ">seconds", ">share"]);
    for (name, &frames) in &fighter.states {
        let seconds = share(frames, report.fights) / f64::from(report.tick_rate);
        let part = share(frames, report.frames);
        grid.row([name, &format!("{seconds:.1}"), &percent(part)]);
        grid.bar(part, None);
    }
    grid
}

fn acts(fighter: &FighterReport, report: &Report) -> Grid {
    let heading = format!("Acts of {}, per fight", fighter.name);
    let mut grid = Grid::new([&heading, ">uses", ">share"]);
    let all = fighter.acts.values().sum();
    for (name, &uses) in &fighter.acts {
        let part = share(uses, all);
        grid.row([name, &per_fight(uses, report), &percent(part)]);
        grid.bar(part, None);
    }
    grid
}

fn outliers(extremes: &Extremes, report: &Report) -> Grid {
    let mut grid = Grid::new(["Extreme fights", ">seed", ">length", ">damage lead", "winner"]);
    let first = &report.fighters[0].name;
    for (what, fight) in [
        ("shortest".into(), &extremes.shortest),
        ("longest".into(), &extremes.longest),
        (format!("best for {first}"), &extremes.best),
        (format!("worst for {first}"), &extremes.worst),
    ] {
        let length = clock(fight.frames, report.tick_rate);
        let lead = format!("{:+}", fight.margin);
        let winner = fight.winner.clone().unwrap_or("(draw)".into());
        grid.row([what, fight.seed.to_string(), length, lead, winner]);
    }
    grid
}

/// The change in the win rate between two versions of a fighter.
pub(crate) fn paired(paired: &Paired, rivals: &str) -> String {
    let heading =
        format!("Win rate against {rivals}, on the same {}", counted(paired.fights, "seed"));
    let mut grid = Grid::new([&heading, ">rate", ">95% interval"]);
    for ((name, rate), ci95) in ["A", "B"].into_iter().zip(paired.win_rates).zip(paired.intervals) {
        grid.row([name, &percent(rate), &interval(ci95)]);
    }
    let [change, low, high] =
        [paired.change, paired.ci95[0], paired.ci95[1]].map(|p| format!("{:+.1}", 100.0 * p));
    grid.row(["change, in points", &change, &format!("{low} to {high}")]);
    let changed = counted(paired.changed, "fight");
    let gained = grouped(paired.gained);
    let lost = grouped(paired.lost);
    format!(
        "{grid}{changed} went differently. B wins {gained} that A does not, and A wins {lost} that B does not.\n"
    )
}
