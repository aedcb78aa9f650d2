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
    pub outcomes: &'a [Outcome],
}

/// Rows that share everything but their last quantities.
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
        self.rows.push(Row { variant, when: &[], outcomes: &odds.outcomes });
    }

    pub(crate) fn add_map(&mut self, variant: Option<(String, String)>, map: &'a Map) {
        if !std::mem::replace(&mut self.is_map, true) {
            self.axes = map.axes.iter().collect();
            self.notes.insert(
                0,
                "Whatever is not named is as at the start of a fight, with nothing cooling.".into(),
            );
        }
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
        self.rows.iter().flat_map(|row| row.outcomes).all(|outcome| outcome.exact.is_some())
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
            let outer =
                row.when.iter().filter(|when| !self.is_inner(when)).map(|when| when.text.clone());
            let heading = variant.chain(outer).collect::<Vec<_>>().join(", ");
            match groups.iter_mut().find(|group| group.heading == heading) {
                Some(group) => group.rows.push(row),
                None => groups.push(Group { heading, rows: vec![row] }),
            }
        }
        groups
    }

    fn is_inner(&self, when: &Clause) -> bool {
        self.inner_axes().iter().any(|axis| axis.key == when.key)
    }

    /// What sets a row apart within its group.
    pub(crate) fn label(&self, row: &Row<'_>) -> String {
        let inner: Vec<_> = row
            .when
            .iter()
            .filter(|when| self.is_inner(when))
            .map(|when| when.text.as_str())
            .collect();
        match &row.variant {
            Some((_, value)) if !self.is_map => value.clone(),
            _ if inner.is_empty() => "anywhere".into(),
            _ => inner.join(", "),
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

/// The fraction, or for an estimate its interval.
pub(crate) fn exactly(outcome: &Outcome) -> String {
    let interval = |[low, high]: [f64; 2]| format!("{} to {}", percent(low), percent(high));
    outcome.exact.clone().or(outcome.ci95.map(interval)).unwrap_or_default()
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
        let odds: Vec<_> =
            row.outcomes.iter().map(|each| format!("{} {}", each.name, exactly(each))).collect();
        text += &format!("  {}\n", plain(&page.label(row)));
        text.extend(wrapped(&odds).lines().map(|line| format!("      {line}\n")));
    }
    text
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

/// The cells of a map of two brains, each with the outcomes whose odds differ.
pub(crate) fn changes(cells: &[Cell], asked: &Moment) -> String {
    if cells.is_empty() {
        let further = if asked.deep { "`--at` and `--on`" } else { "`--deep`, `--at` and `--on`" };
        return format!(
            "No odds of the decision table{} moved. {further} look further.\n",
            plain(&moment(asked))
        );
    }
    let tables = cells.iter().map(|cell| {
        let before = &cell.outcomes[..];
        let after = cell.beside.as_deref().unwrap_or_default();
        let mut grid = Grid::new(["", ">A", ">B", ">exactly"]);
        for name in names([before, after].into_iter()) {
            let both = [find(before, name), find(after, name)];
            let [old, new] = both.map(|outcome| outcome.map_or("0".into(), exactly));
            if old != new {
                grid.row([
                    format!("  {name}"),
                    chance(both[0]),
                    chance(both[1]),
                    format!("{old} to {new}"),
                ]);
            }
        }
        let when: Vec<_> = cell.when.iter().map(|when| when.text.as_str()).collect();
        format!(
            "{}\n{grid}",
            title(&if when.is_empty() { "everywhere".into() } else { when.join(", ") })
        )
    });
    tables.collect::<Vec<_>>().join("\n")
}
