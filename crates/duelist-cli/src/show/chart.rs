//! A decision table as an SVG picture.
//!
//! Each row is a bar that is divided among its outcomes. Where the table ranges over a distance and
//! an angle, the bars are numbered and a view from above shows where each applies.

use duelist::odds::{Dimension, Outcome};

use super::{
    counted,
    odds::{Group, Page, Row, chance, exactly, names},
    plain,
};

const WIDTH: f64 = 1160.0;
const MARGIN: f64 = 24.0;
const RADIUS: f64 = 200.0;
const ROW: f64 = 50.0;
const BAR: f64 = 24.0;
/// Rows outside the common case are drawn only if a group has no more of them than this.
const MAX_OTHER_BARS: usize = 6;
/// The width of one letter of a label, near enough to tell whether a label fits.
const LETTER: f64 = 7.0;

/// Light enough to write on. The first nine are Paul Tol's light scheme, for colour-blind readers.
const COLOURS: [&str; 18] = [
    "#77aadd", "#ee8866", "#eedd88", "#ffaabb", "#99ddff", "#44bb99", "#bbcc33", "#dddddd",
    "#aaaa00", "#c9b3e6", "#f6c28b", "#a8e0c5", "#e08fc4", "#b5b5b5", "#d3e6a1", "#d6a77a",
    "#9fb8b8", "#ffe0d0",
];

pub(crate) const STYLE: &str = "<style>
text { font: 12px system-ui, sans-serif; fill: #222 }
.title { font-size: 20px; font-weight: 600 } .heading { font-size: 15px; font-weight: 600 }
.note { fill: #555 } .middle { text-anchor: middle } .number { font-weight: 700; text-anchor: middle }
.mark { text-anchor: middle; font-size: 10px; paint-order: stroke; stroke: #fff; stroke-width: 3px }
rect, path { stroke: #fff; stroke-width: 1; fill-rule: evenodd }
</style>";

pub(crate) fn svg(page: &Page<'_>) -> String {
    let mut chart = Chart {
        page,
        names: names(page.rows.iter().map(|row| row.outcomes)),
        body: String::new(),
        y: 36.0,
    };
    chart.text(MARGIN, chart.y, "title", &page.title);
    chart.legend();
    page.groups().iter().for_each(|group| chart.group(group));
    for line in page.notes.iter().flat_map(|note| note.lines()).flat_map(super::folded) {
        chart.y += 20.0;
        chart.text(MARGIN, chart.y, "note", &line);
    }
    let height = chart.y + MARGIN;
    let body = chart.body;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">
{STYLE}
<rect width="100%" height="100%" fill="#fff"/>
{body}</svg>"##
    )
}

fn escaped(text: &str) -> String {
    plain(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

struct Chart<'a> {
    page: &'a Page<'a>,
    names: Vec<&'a str>,
    body: String,
    /// How far down the picture has been drawn.
    y: f64,
}

impl Chart<'_> {
    fn text(&mut self, x: f64, y: f64, class: &str, text: &str) {
        self.body += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" class=\"{class}\">{}</text>\n",
            escaped(text)
        );
    }

    fn colour(&self, outcome: Option<&str>) -> &'static str {
        COLOURS
            [self.names.iter().position(|&name| Some(name) == outcome).unwrap_or(0) % COLOURS.len()]
    }

    fn patch(&mut self, [x, y, width, height]: [f64; 4], name: &str, tip: &str) {
        let colour = self.colour(Some(name));
        let tip = escaped(tip);
        self.body += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"{colour}\"><title>{tip}</title></rect>\n"
        );
    }

    fn legend(&mut self) {
        let mut x = WIDTH;
        for name in self.names.clone() {
            let width = 34.0 + LETTER * name.chars().count() as f64;
            if x + width > WIDTH - MARGIN {
                x = MARGIN;
                self.y += 22.0;
            }
            self.patch([x, self.y - 4.0, 15.0, 15.0], name, name);
            self.text(x + 20.0, self.y + 8.0, "", name);
            x += width;
        }
        self.y += 14.0;
    }

    fn group(&mut self, group: &Group<'_>) {
        if !group.heading.is_empty() {
            self.y += 34.0;
            self.text(MARGIN, self.y, "heading", &group.heading);
        }
        // One picture cannot show everything that a map ranges over, so it has the common case.
        let is_drawn = |row: &&Row<'_>| {
            self.page.is_common(row) && row.outcomes.iter().all(|it| it.weight.is_none())
        };
        let (common, mut others): (Vec<_>, Vec<_>) = group.rows.iter().copied().partition(is_drawn);
        self.lay_out(&Group { heading: String::new(), rows: common });

        let undrawn = others.len();
        others.retain(|row| row.outcomes.iter().all(|outcome| outcome.weight.is_none()));
        if others.len() > MAX_OTHER_BARS {
            others.clear();
        }
        let undrawn = undrawn - others.len();
        self.bars(&Group { heading: String::new(), rows: others }, MARGIN, false);
        if undrawn > 0 {
            self.y += 24.0;
            let rows = counted(undrawn as u64, "more row");
            self.text(
                MARGIN,
                self.y,
                "note",
                &format!("This is the common case, with the rest as at the start of a fight. The table has {rows} here."),
            );
        }
    }

    fn lay_out(&mut self, group: &Group<'_>) {
        let varies = group.rows.len() > 1;
        match self.page.inner_axes() {
            [distance, angle] if varies && distance.unit == "m" && angle.unit == "deg" => {
                let top = self.y;
                self.sectors(group, distance, angle);
                self.bars(group, 2.0 * RADIUS + 4.0 * MARGIN, true);
                self.y = self.y.max(top + 2.0 * RADIUS + 56.0);
            }
            [others @ .., along] if varies && along.unit != "deg" => {
                self.bands(group, others.first().copied(), along)
            }
            _ => self.bars(group, MARGIN, false),
        }
    }

    fn bars(&mut self, group: &Group<'_>, left: f64, numbered: bool) {
        for (number, row) in (1..).zip(&group.rows) {
            self.y += ROW;
            self.text(left, self.y - BAR - 5.0, "note", &self.page.label(row));
            if numbered {
                self.text(left - 16.0, self.y - 8.0, "number", &number.to_string());
            }
            let mut x = left;
            for outcome in row.outcomes {
                let width = outcome.probability * (WIDTH - MARGIN - left);
                self.slice([x, self.y - BAR, width, BAR], outcome);
                x += width;
            }
        }
    }

    /// One outcome's part of a bar, with as much of its label as fits.
    fn slice(&mut self, area @ [x, y, width, height]: [f64; 4], outcome: &Outcome) {
        let name = &outcome.name;
        let odds = chance(Some(outcome));
        self.patch(area, name, &format!("{name}: {odds}, exactly {}", exactly(outcome)));
        let short = name
            .split(['_', ':'])
            .next()
            .filter(|word| word.ends_with(|c: char| c.is_ascii_digit()));
        let labels = [
            Some(format!("{name} {odds}")),
            short.map(|short| format!("{short} {odds}")),
            Some(odds),
        ];
        let fits =
            |label: &String| LETTER * label.chars().count() as f64 + 6.0 < width && height > 13.0;
        if let Some(label) = labels.into_iter().flatten().find(fits) {
            self.text(x + width / 2.0, y + height / 2.0 + 4.0, "middle", &label);
        }
    }

    /// The view from above, with the fighter in the middle and facing up.
    fn sectors(&mut self, group: &Group<'_>, distance: &Dimension, angle: &Dimension) {
        let centre = (MARGIN + RADIUS + 10.0, self.y + RADIUS + 32.0);
        let marks = edges(&group.rows, distance);
        let rim = marks.last().map_or(distance.high, |last| (last * 1.25).min(distance.high));
        let point = |metres: f64, degrees: f64| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let radius = RADIUS * metres.min(rim).max(0.0) / rim;
            (centre.0 + radius * sin, centre.1 - radius * cos)
        };
        let mut numbers = Vec::new();
        for (number, row) in (1..).zip(&group.rows) {
            let colour = self.colour(row.outcomes.first().map(|likeliest| likeliest.name.as_str()));
            for ([near, far], [from, to]) in stretches(row, distance)
                .flat_map(|ring| sweeps(row, angle).map(move |sweep| (ring, sweep)))
            {
                let arc = (0..=60).map(|step| from + (to - from) * f64::from(step) / 60.0);
                let line = |points: &mut dyn Iterator<Item = (f64, f64)>| {
                    points.map(|(x, y)| format!("{x:.1} {y:.1}")).collect::<Vec<_>>().join("L")
                };
                let outer = line(&mut arc.clone().map(|at| point(far, at)));
                let inner = line(&mut arc.rev().map(|at| point(near, at)));
                // A whole ring is two circles, with no seam between them.
                let join = if to - from == 360.0 { "ZM" } else { "L" };
                self.body += &format!("<path d=\"M{outer}{join}{inner}Z\" fill=\"{colour}\"/>\n");
                // Off the middle, which is where the distances are written.
                numbers.push((
                    number,
                    point(near + 0.6 * (far.min(rim) - near), from + 0.7 * (to - from)),
                ));
            }
        }
        numbers
            .iter()
            .for_each(|(number, (x, y))| self.text(*x, y + 4.0, "number", &number.to_string()));
        marks.iter().for_each(|&mark| {
            self.text(centre.0, point(mark, 0.0).1 + 3.0, "mark", &format!("{mark}m"))
        });
        self.text(centre.0, centre.1 - RADIUS - 8.0, "note middle", "ahead");
        self.text(
            centre.0,
            centre.1 + RADIUS + 16.0,
            "note middle",
            "each sector has the colour of its likeliest outcome",
        );
        let (x, y) = centre;
        self.body += &format!("<path d=\"M{x} {}l5 12h-10Z\" fill=\"#222\"/>\n", y - 7.0);
    }

    /// A strip for each stretch of `outer`, in which the odds are stacked over each band of `along`.
    fn bands(&mut self, group: &Group<'_>, outer: Option<&Dimension>, along: &Dimension) {
        const HEIGHT: f64 = 150.0;
        let marks = edges(&group.rows, along);
        let end = marks
            .last()
            .map_or(along.high, |last| (last + (last - along.low) / 4.0).min(along.high));
        let x = |value: f64| {
            MARGIN
                + (WIDTH - 2.0 * MARGIN) * (value.min(end).max(along.low) - along.low)
                    / (end - along.low)
        };
        for (label, holds) in strips(&group.rows, outer) {
            self.y += 26.0;
            self.text(MARGIN, self.y, "note", &format!("{label}by {}", along.key));
            for row in group.rows.iter().filter(|row| holds(row)) {
                for [from, to] in stretches(row, along) {
                    let mut y = self.y + 6.0;
                    let mut outcomes = Vec::from_iter(row.outcomes);
                    outcomes.sort_by_key(|outcome| &outcome.name);
                    for outcome in outcomes {
                        self.slice(
                            [x(from), y, x(to) - x(from), HEIGHT * outcome.probability],
                            outcome,
                        );
                        y += HEIGHT * outcome.probability;
                    }
                }
            }
            self.y += HEIGHT + 20.0;
            let mut apart = marks.clone();
            apart.dedup_by(|next, last| x(*next) - x(*last) < 4.0 * LETTER);
            for mark in &apart {
                self.text(x(*mark), self.y, "mark", &format!("{mark}{}", along.unit));
            }
        }
    }
}

/// The stretches of `axis` that a row covers.
fn stretches(row: &Row<'_>, axis: &Dimension) -> impl Iterator<Item = [f64; 2]> + use<> {
    let own = row.when.iter().find(|when| when.key == axis.key);
    let own = own
        .map(|when| when.stretches.iter().map(|each| [each.from.value, each.to.value]).collect());
    own.unwrap_or(vec![[axis.low, axis.high]]).into_iter()
}

/// The same for an angle, with the two stretches that meet behind the fighter made one.
fn sweeps(row: &Row<'_>, angle: &Dimension) -> impl Iterator<Item = [f64; 2]> + use<> {
    let mut sweeps: Vec<_> = stretches(row, angle).collect();
    if let [[-180.0, end], .., [_, last @ 180.0]] = &mut sweeps[..] {
        *last = *end + 360.0;
        sweeps.remove(0);
    }
    sweeps.into_iter()
}

/// Where some row's stretch of `axis` begins or ends, short of the axis's own ends.
fn edges(rows: &[&Row<'_>], axis: &Dimension) -> Vec<f64> {
    let mut edges: Vec<_> = rows.iter().flat_map(|row| stretches(row, axis)).flatten().collect();
    edges.retain(|&edge| axis.low < edge && edge < axis.high);
    edges.sort_by(f64::total_cmp);
    edges.dedup();
    edges
}

/// The stretches of `axis` over which no row changes, each with a label and a test of a row.
fn strips<'a>(
    rows: &[&Row<'_>],
    axis: Option<&'a Dimension>,
) -> Vec<(String, impl Fn(&Row<'_>) -> bool + use<'a>)> {
    let ends = axis.map_or(vec![0.0, 0.0], |axis| {
        [vec![axis.low], edges(rows, axis), vec![axis.high]].concat()
    });
    let strip = |pair: &[f64]| {
        let from = pair[0];
        let to = pair[1];
        let label = axis.map_or(String::new(), |axis| {
            format!("{} from {from}{unit} up to {to}{unit}, ", axis.key, unit = axis.unit)
        });
        let holds = move |row: &Row<'_>| {
            axis.is_none_or(|axis| {
                stretches(row, axis).any(|[low, high]| low <= from && to <= high)
            })
        };
        (label, holds)
    };
    ends.windows(2).map(strip).collect()
}
