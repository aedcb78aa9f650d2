//! One frame of a history, in words.

use duelist::{
    AnyBrain, Duel, Frames,
    brain::{Brain, Inspect},
    picture::{self, Stance},
    schema::{Schema, Type, Value},
    world::{Role, World},
};

use super::{FighterStep, History, KeptMind, Step};
use crate::protocol::{Figure, Mind, Moment, MoveProgress, Scene};

impl History {
    /// The fight on `frame`, or on its last frame if that is earlier. The page shows the source of
    /// `latest`, so no lines are given for a brain that has been edited since.
    pub(crate) fn moment(&self, frame: Frames, latest: &Duel) -> Option<Moment> {
        let frame = frame.min(self.last_frame());
        let step = self.step_at(frame)?;
        let brains = step.duel.brains().iter().zip(latest.brains());
        let mut minds = Vec::new();
        for (fighter, (brain, shown)) in step.fighters.iter().zip(brains) {
            // A picture shows the senses that have indices well enough, and they are many.
            let mut mind = mind_in_words(fighter, brain, step.scene.is_none());
            if brain.source() != shown.source() {
                mind.lines.clear();
            }
            minds.push(mind);
        }
        Some(Moment { frame: frame.0, scene: scene_at(step, frame), minds })
    }
}

fn scene_at(step: &Step, frame: Frames) -> Option<Scene> {
    let scene = step.scene.as_ref()?;
    let figures = scene.figures.iter().zip(step.duel.world().cast());
    Some(Scene {
        floor: scene.floor,
        radius: scene.radius,
        unit: scene.unit.into(),
        energy_name: scene.energy_name.into(),
        figures: figures.map(|(figure, role)| figure_at(figure, role, step, frame)).collect(),
        threats: scene.threats.iter().map(Into::into).collect(),
        ranges: scene.ranges.iter().map(Into::into).collect(),
    })
}

fn figure_at(figure: &picture::Figure, role: &Role, step: &Step, frame: Frames) -> Figure {
    let picture::Figure { x, y, facing, radius, health, energy, mut stance, reach, .. } = *figure;
    let mut playing = figure.playing.and_then(|(id, progress)| {
        Some(MoveProgress { name: role.moves.get(id as usize)?.name.clone(), progress })
    });
    // A world skips frames while an animation plays, so a move that begins a long step fills it.
    let length = step.until.0.saturating_sub(step.frame.0);
    if let Some(playing) = &mut playing
        && length > 1
    {
        playing.progress = (frame.0 - step.frame.0) as f32 / length as f32;
        stance = Stance::Attacking;
    }
    let effects = figure.effects.iter().filter_map(|&id| role.effects.get(id as usize));
    let effects = effects.map(|effect| effect.name.clone()).collect();
    Figure { x, y, facing, radius, health, energy, stance, reach, playing, effects }
}

fn mind_in_words(fighter: &FighterStep, brain: &AnyBrain, with_indexed_senses: bool) -> Mind {
    let glimpse = match &fighter.mind {
        KeptMind::Copied(mind) => brain.program().map(|it| it.glimpse(mind)).unwrap_or_default(),
        KeptMind::InWords(glimpse) => glimpse.clone(),
    };
    Mind {
        state: fighter.state.map(|state| brain.states()[state.index()].clone()),
        act: fighter.act.map(|act| brain.acts()[act as usize].clone()),
        goals: glimpse.goals,
        variables: glimpse.variables,
        watching: glimpse.watching,
        senses: senses_in_words(&fighter.turn.senses, brain.schema(), with_indexed_senses),
        lines: fighter.turn.lines.clone(),
    }
}

fn senses_in_words(values: &[Value], schema: &Schema, with_indexed: bool) -> Vec<(String, String)> {
    let senses = schema.senses().iter().filter(|sense| with_indexed || sense.indices.is_empty());
    let offsets = senses.flat_map(|sense| (sense.offset as usize..).take(schema.words(sense)));
    let in_words = |offset| {
        let (name, ty) = schema.sense_at(offset)?;
        let text = match (ty, *values.get(offset)?) {
            (Type::Time, Value::MAX) => "never".into(),
            (ty, value) => schema.show(ty, value),
        };
        Some((name, text))
    };
    offsets.filter_map(in_words).collect()
}
