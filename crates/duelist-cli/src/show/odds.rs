//! Odds as text, and the rows that every other format is made from.

use duelist::{
    odds::{Cell, Clause, Dimension, Map, Mistake, Odds, Outcome},
    question::Moment,
};

use super::{Grid, bar, file_and_line, notes, percent, plain, title, wrapped};

/// One or more sets of odds, under one heading.
pub(crate) struct Page<'a> {
    pub title: String,
    pub rows: Vec<Row<'a>>,
    /// The quantities that the rows range over; none unless they are a map.
    pub axes: Vec<&'a Dimension>,
    pub notes: Vec<String>,
    is_map: bool,
}

pub(crate) struct Row<'a> {
    /// The parameter that is being compared, and its value.
    pub variant: Option<(String, String)>,
    pub when: &'a [Clause],
    /// The clauses that head its group, and the others.
    group: &'a str,
    label: &'a str,
    pub outcomes: &'a [Outcome],
}

/// Rows that share their state or their phase.
pub(crate) struct Group<'a> {
    pub heading: String,
    pub rows: Vec<&'a Row<'a>>,
}

impl<'a> Page<'a> {
    pub(crate) fn new(title: String, caveats: &[String]) -> Page<'a> {
        Page { title, rows: Vec::new(), axes: Vec::new(), notes: caveats.to_vec(), is_map: false }
    }

    pub(crate) fn add_odds(&mut self, variant: Option<(String, String)>, odds: &'a Odds) {
        if variant.is_none() && !odds.read.is_empty() {
            let read: Vec<_> =
                odds.read.iter().map(|(name, value)| format!("{name}={value}")).collect();
            self.notes.insert(
                0,
                format!("The decision read these, which --at sets:\n{}", wrapped(&read)),
            );
        }
        self.note_errors(&odds.errors);
        self.rows.push(Row { variant, when: &[], group: "", label: "", outcomes: &odds.outcomes });
    }

    pub(crate) fn add_map(&mut self, variant: Option<(String, String)>, map: &'a Map) {
        if !std::mem::replace(&mut self.is_map, true) {
            self.axes = map.axes.iter().collect();
            self.notes.insert(0, "Whatever a row does not name makes no difference to it.".into());
        }
        self.notes.splice(0..0, map.missing.iter().map(|part| format!("Missing: {part}")));
        let legend = map.moves.iter().map(|(name, moves)| {
            format!("{name}: {}", Vec::from_iter(moves.iter().cloned()).join(" "))
        });
        if self.rows.is_empty() && !map.moves.is_empty() {
            self.notes.insert(
                0,
                format!("What each act can play:\n{}", wrapped(&Vec::from_iter(legend))),
            );
        }
        let row = |cell: &'a Cell| Row {
            variant: variant.clone(),
            when: &cell.when,
            group: &cell.group,
            label: &cell.label,
            outcomes: &cell.outcomes,
        };
        self.rows.extend(map.cells.iter().map(row));
        self.note_errors(&map.errors);
    }

    fn note_errors(&mut self, errors: &[Mistake]) {
        for Mistake { file, line, message, .. } in errors {
            let error = match file_and_line(file.as_deref(), *line) {
                Some(place) => format!("{place}: {message}"),
                None => message.clone(),
            };
            let note = format!("An error, after which the decision goes on:\n  {}", plain(&error));
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.rows.iter().flat_map(|row| row.outcomes).all(|outcome| outcome.ci95.is_none())
    }

    /// The quantities that are laid out within a group: the last two.
    pub(crate) fn inner_axes(&self) -> &[&'a Dimension] {
        &self.axes[self.axes.len().saturating_sub(2)..]
    }

    pub(crate) fn groups(&self) -> Vec<Group<'_>> {
        let mut groups: Vec<Group<'_>> = Vec::new();
        for row in &self.rows {
            let variant = row
                .variant
                .iter()
                .filter(|_| self.is_map)
                .map(|(key, value)| format!("{key} is {value}"));
            let phase = Some(row.group.to_owned()).filter(|group| !group.is_empty());
            let heading = variant.chain(phase).collect::<Vec<_>>().join(", ");
            match groups.iter_mut().rfind(|group| group.heading == heading) {
                Some(group) => group.rows.push(row),
                None => groups.push(Group { heading, rows: vec![row] }),
            }
        }
        groups
    }

    /// Whether a row holds when all but its group and the laid-out quantities are as usual.
    pub(crate) fn is_common(&self, row: &Row<'_>) -> bool {
        let is_inner = |when: &Clause| self.inner_axes().iter().any(|axis| axis.key == when.key);
        row.when.iter().all(|when| when.usual || when.is_in_group || is_inner(when))
    }

    /// What sets a row apart within its group.
    pub(crate) fn label(&self, row: &Row<'_>) -> String {
        match &row.variant {
            Some((_, value)) if !self.is_map => value.clone(),
            _ if row.label.is_empty() => "anywhere".into(),
            _ => row.label.into(),
        }
    }

    /// The heading of the column of labels, unless there is just one set of odds.
    pub(crate) fn corner(&self) -> Option<&str> {
        let variant = self.rows.first().and_then(|row| row.variant.as_ref());
        if self.is_map { Some("where") } else { variant.map(|(key, _)| key.as_str()) }
    }
}

/// The names of every outcome of these rows, in alphabetical order.
pub(crate) fn names<'a>(outcomes: impl Iterator<Item = &'a [Outcome]>) -> Vec<&'a str> {
    let mut names: Vec<_> = outcomes.flatten().map(|outcome| outcome.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

pub(crate) fn find<'a>(outcomes: &'a [Outcome], name: &str) -> Option<&'a Outcome> {
    outcomes.iter().find(|outcome| outcome.name == name)
}

/// A percentage that is never rounded to impossible or to certain.
pub(crate) fn chance(outcome: Option<&Outcome>) -> String {
    match outcome.map(|outcome| outcome.probability) {
        None => "-".into(),
        Some(..0.0005) => "<0.1%".into(),
        Some(0.9995..1.0) => ">99.9%".into(),
        Some(probability) => percent(probability),
    }
}

/// The fraction, or for an estimate its interval, or for odds that vary their weight.
pub(crate) fn exactly(outcome: &Outcome) -> String {
    let interval = |[low, high]: [f64; 2]| format!("{} to {}", percent(low), percent(high));
    let weight = outcome.weight.as_ref().map(|weight| format!("weight {weight}"));
    outcome.exact.clone().or(weight).or(outcome.ci95.map(interval)).unwrap_or_default()
}

pub(crate) fn text(page: &Page<'_>) -> String {
    let body = match page.corner() {
        None => {
            page.rows.iter().map(|row| listing(row.outcomes, page.is_exact()).paragraph()).collect()
        }
        Some(_) if page.is_map => page.groups().iter().map(|group| cells(page, group)).collect(),
        Some(corner) => matrix(page, corner).paragraph(),
    };
    format!("{}\n{body}{}", title(&page.title), notes(&page.notes))
}

fn listing(outcomes: &[Outcome], is_exact: bool) -> Grid {
    let is_labelled = outcomes.iter().any(|outcome| !label(outcome).is_empty());
    let titles =
        ["Outcome", ">odds", if is_exact { ">exactly" } else { ">95% interval" }, "", "plays"];
    let columns = titles.len() - usize::from(!is_labelled);
    let mut grid = Grid::new(&titles[..columns]);
    for it in outcomes {
        grid.row(
            &[it.name.clone(), chance(Some(it)), exactly(it), bar(it.probability), label(it)]
                [..columns],
        );
    }
    grid
}

/// `3010 3011 (3010 is held while it cools)`
pub(crate) fn label(outcome: &Outcome) -> String {
    let remarks = outcome.remarks.iter().map(|remark| format!("({remark})"));
    outcome.moves.iter().cloned().chain(remarks).collect::<Vec<_>>().join(" ")
}

fn matrix(page: &Page<'_>, corner: &str) -> Grid {
    let names = names(page.rows.iter().map(|row| row.outcomes));
    let mut grid =
        Grid::new([corner.into()].into_iter().chain(names.iter().map(|name| format!(">{name}"))));
    for row in &page.rows {
        grid.row(
            [page.label(row)]
                .into_iter()
                .chain(names.iter().map(|name| chance(find(row.outcomes, name)))),
        );
    }
    grid
}

fn cells(page: &Page<'_>, group: &Group<'_>) -> String {
    let mut text = if group.heading.is_empty() {
        "\n".into()
    } else {
        format!("\n{}\n", title(&group.heading))
    };
    for row in &group.rows {
        text += &format!("  {}\n", plain(&page.label(row)));
        for line in odds_of_row(row).lines() {
            text.extend(["      ", line, "\n"]);
        }
    }
    text
}

/// Fractions share lines, and each weight has one of its own.
fn odds_of_row(row: &Row<'_>) -> String {
    let outcomes = row.outcomes.iter();
    if row.outcomes.iter().all(|each| each.weight.is_none()) {
        let odds: Vec<_> =
            outcomes.map(|each| format!("{} {}", each.name, exactly(each))).collect();
        return wrapped(&odds);
    }
    outcomes.map(|each| plain(&format!("{}, {}", each.name, exactly(each))) + "\n").collect()
}

/// ` on damaged at distance=2`, to follow a fighter's name.
pub(crate) fn moment(moment: &Moment) -> String {
    let mut text = String::new();
    if let Some(event) = &moment.on {
        text += &format!(" on {event}");
    }
    if !moment.at.is_empty() {
        text += " at";
        text.extend(moment.at.iter().map(|(key, value)| format!(" {key}={value}")));
    }
    text
}
