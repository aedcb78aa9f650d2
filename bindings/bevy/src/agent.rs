//! The component that gives an entity a brain.

use std::{fmt, mem, sync::Arc};

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use duelist::game::{self, Brain, Game, News};

use crate::{
    BrainAsset, Notice,
    library::{Edition, Files, Library, Params},
};

/// An agent that follows a [`BrainAsset`] through its edits. It takes a turn on each step on which its
/// entity also has the game's senses.
///
/// Until the asset has loaded the agent *waits*: it takes no turns, and keeps all that it is told.
///
/// A clone is an exact copy, so rolling back is keeping clones.
#[derive(Component)]
pub struct Agent<G: Game> {
    brain: Handle<BrainAsset>,
    seed: u64,
    params: Arc<Params>,
    /// The last that it has tried to take up with these parameters.
    edition: Option<Arc<Edition>>,
    life: Life<G>,
}

enum Life<G> {
    Waiting(News<G>),
    Running(game::Agent<G>),
}

impl<G: Game> Agent<G> {
    /// An agent that has not had a turn. The seed fixes its dice, and its place among the
    /// [`Ordered`](crate::Ordered) messages of a step.
    pub fn new(brain: Handle<BrainAsset>, seed: u64) -> Agent<G> {
        let life = Life::Waiting(News::default());
        Agent { brain, seed, params: Arc::default(), edition: None, life }
    }

    /// Sets a parameter for this agent alone, from text such as `2.5m`. It holds from the next turn,
    /// and through edits. A wrong key or value is [rejected](Notice::Rejected) as a broken edit is.
    #[must_use]
    pub fn with_param(mut self, key: &str, value: &str) -> Agent<G> {
        Arc::make_mut(&mut self.params).insert(key.into(), value.into());
        Agent { edition: None, ..self }
    }

    /// The asset that it follows.
    pub fn brain(&self) -> &Handle<BrainAsset> {
        &self.brain
    }

    /// Where the game reports on the agent's goal, and tells it of events.
    pub fn news(&mut self) -> &mut News<G> {
        match &mut self.life {
            Life::Waiting(news) => news,
            Life::Running(agent) => &mut agent.news,
        }
    }

    /// The agent itself, unless it is waiting: for its state, a snapshot or a replay.
    pub fn running(&self) -> Option<&game::Agent<G>> {
        match &self.life {
            Life::Waiting(_) => None,
            Life::Running(agent) => Some(agent),
        }
    }

    /// The same, to restore or record it.
    pub fn running_mut(&mut self) -> Option<&mut game::Agent<G>> {
        match &mut self.life {
            Life::Waiting(_) => None,
            Life::Running(agent) => Some(agent),
        }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    fn take_up(&mut self, brain: &Brain<G>, entity: Entity) -> Notice {
        match &mut self.life {
            Life::Waiting(news) => {
                let mut agent = brain.spawn(self.seed);
                agent.news = mem::take(news);
                self.life = Life::Running(agent);
                Notice::Loaded { entity, forgotten: Vec::new() }
            }
            Life::Running(agent) => match agent.reload(brain) {
                Ok(forgotten) => Notice::Loaded { entity, forgotten },
                Err(error) => {
                    Notice::Rejected { brain: self.brain.id(), diagnostics: error.into() }
                }
            },
        }
    }
}

/// Brings each agent up to the newest edition of its asset.
pub(crate) fn follow_assets<G: Game>(
    mut agents: Query<(Entity, &mut Agent<G>)>,
    mut library: ResMut<Library<G>>,
    files: Files,
    mut notices: MessageWriter<Notice>,
) {
    library.refresh(&files, &mut notices);
    for (entity, mut agent) in &mut agents {
        let id = agent.brain.id();
        let Some(edition) = library.edition(id, &files, &mut notices) else { continue };
        if agent.edition.as_ref().is_some_and(|tried| Arc::ptr_eq(tried, edition)) {
            continue;
        }
        agent.edition = Some(edition.clone());
        let newest = library.newest(id, &agent.params, &mut notices);
        if let Some(brain) = newest.or_else(|| library.last_good(id, &agent.params))
            && agent.running().is_none_or(|running| !running.brain().is(&brain))
        {
            notices.write(agent.take_up(&brain, entity));
        }
    }
}

impl<G: Game> Clone for Agent<G> {
    fn clone(&self) -> Agent<G> {
        Agent {
            brain: self.brain.clone(),
            seed: self.seed,
            params: self.params.clone(),
            edition: self.edition.clone(),
            life: self.life.clone(),
        }
    }

    fn clone_from(&mut self, source: &Agent<G>) {
        let Agent { brain, seed, params, edition, life } = self;
        brain.clone_from(&source.brain);
        *seed = source.seed;
        params.clone_from(&source.params);
        edition.clone_from(&source.edition);
        match (life, &source.life) {
            (Life::Running(agent), Life::Running(source)) => agent.clone_from(source),
            (life, source) => *life = source.clone(),
        }
    }
}

impl<G> Clone for Life<G> {
    fn clone(&self) -> Life<G> {
        match self {
            Life::Waiting(news) => Life::Waiting(news.clone()),
            Life::Running(agent) => Life::Running(agent.clone()),
        }
    }
}

impl<G: Game> fmt::Debug for Agent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Agent");
        fields.field("brain", &self.brain).field("seed", &self.seed).field("params", &self.params);
        match &self.life {
            Life::Waiting(news) => fields.field("waiting", news).finish(),
            Life::Running(agent) => fields.field("running", agent).finish(),
        }
    }
}
