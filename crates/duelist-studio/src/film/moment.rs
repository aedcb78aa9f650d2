//! One frame of a film, in words.

use duelist::{
    AnyBrain, Duel, Frames,
    brain::{Brain, Inspect},
    game::Glimpse,
    picture::{Band, Figure, Stance, Threat},
    schema::{Type, Value},
    world::{Role, World},
};
use serde::Serialize;

use super::{Film, Head, Kept, Shot};

#[derive(Serialize)]
pub(crate) struct Moment<'a> {
    frame: Frames,
    scene: Option<Picture<'a>>,
    minds: Vec<Thoughts<'a>>,
}

#[derive(Serialize)]
struct Picture<'a> {
    radius: f32,
    figures: Vec<NamedFigure<'a>>,
    threats: &'a [Threat],
    ranges: &'a [Band],
}

#[derive(Serialize)]
struct NamedFigure<'a> {
    #[serde(flatten)]
    figure: Figure,
    #[serde(rename = "move")]
    playing: Option<Playing<'a>>,
    effects: Vec<&'a str>,
}

#[derive(Serialize)]
struct Playing<'a> {
    name: &'a str,
    progress: f32,
}

#[derive(Serialize)]
struct Thoughts<'a> {
    state: Option<&'a str>,
    act: Option<&'a str>,
    #[serde(flatten)]
    glimpse: Glimpse,
    senses: Vec<(String, String)>,
    lines: &'a [u32],
}

impl Film {
    /// A frame after the last is the last. The page shows the text of `latest`, so the lines of any
    /// other text are left out.
    pub(crate) fn moment(&self, frame: Frames, latest: &Duel) -> Option<Moment<'_>> {
        let frame = frame.min(self.last_frame());
        let shot = self.shot(frame)?;
        let heads = shot.heads.iter().zip(shot.duel.brains()).zip(latest.brains());
        let minds = heads.map(|((head, brain), shown)| {
            let thoughts = head.in_words(brain, shot.scene.is_none());
            if brain.source() == shown.source() {
                thoughts
            } else {
                Thoughts { lines: &[], ..thoughts }
            }
        });
        let scene = shot.scene.as_ref().map(|scene| {
            let figures = scene.figures.iter().zip(shot.duel.world().cast());
            let figures = figures.map(|(it, role)| shot.named(it, role, frame)).collect();
            Picture { radius: scene.radius, figures, threats: &scene.threats, ranges: scene.ranges }
        });
        Some(Moment { frame, scene, minds: minds.collect() })
    }
}

impl Shot {
    /// A shot that lasts is an animation of the lane, which the move that began it fills.
    fn named<'a>(&self, figure: &Figure, role: &'a Role, frame: Frames) -> NamedFigure<'a> {
        let (mut figure, length) = (figure.clone(), self.until.0.saturating_sub(self.frame.0));
        if let Some((_, progress)) = figure.playing.as_mut().filter(|_| length > 1) {
            *progress = (frame.0 - self.frame.0) as f32 / length as f32;
            figure.stance = Stance::Attacking;
        }
        NamedFigure {
            playing: figure
                .playing
                .map(|(it, progress)| Playing { name: &role.moves[it as usize].name, progress }),
            effects: figure.effects.iter().map(|&it| &*role.effects[it as usize].name).collect(),
            figure,
        }
    }
}

impl Head {
    /// An arena shows the senses that have indices well enough. A recording has nothing else to.
    fn in_words<'a>(&'a self, brain: &'a AnyBrain, with_indices: bool) -> Thoughts<'a> {
        let schema = brain.schema();
        let wanted =
            schema.senses().iter().filter(|sense| with_indices || sense.indices.is_empty());
        let offsets = wanted.flat_map(|sense| (sense.offset as usize..).take(schema.words(sense)));
        let senses = offsets.filter_map(|offset| {
            let (name, ty) = schema.sense_at(offset)?;
            let shown = match (ty, *self.turn.senses.get(offset)?) {
                (Type::Time, Value::MAX) => "never".into(),
                (ty, value) => schema.show(ty, value),
            };
            Some((name, shown))
        });
        Thoughts {
            state: self.state.map(|state| &*brain.states()[state.index()]),
            act: self.act.map(|act| &*brain.acts()[act as usize]),
            glimpse: match &self.mind {
                Kept::Plain(mind) => brain.program().map(|it| it.glimpse(mind)).unwrap_or_default(),
                Kept::Glimpsed(glimpse) => glimpse.clone(),
            },
            senses: senses.collect(),
            lines: &self.turn.lines,
        }
    }
}
