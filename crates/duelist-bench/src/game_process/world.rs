//! Plays a fight from a game's messages, as they come or from a transcript of them.

use duelist_core::{
    Dice, Digest, Entry, Examine, Fault, Finish, Frames, Kind, Promises, Role, Schema, Seat, Side,
    Site, Stage, Survey, Value, Verdict, World,
};
use duelist_lab::SchemaWorld;
use duelist_lang::Diagnostic;

use super::{
    WorldCommand,
    agent::{self, Agent, SenseNames},
    message::{self, FromGame, Hit, NamedAgent, ToGame, Whole},
    settings::GameSettings,
    state::GameState,
};
use crate::Playable;

/// A world whose rules are in a game.
#[derive(Debug)]
pub(crate) struct GameWorld {
    schemas: SchemaWorld,
    /// By seat.
    sense_names: Vec<SenseNames>,
    source: Source,
}

/// Where the game's messages come from.
#[derive(Debug)]
enum Source {
    Command(WorldCommand, GameSettings),
    Transcript(Vec<String>),
}

impl GameWorld {
    /// Starts the game, unless one of its processes is idle, and checks `settings` with it.
    pub(crate) fn of_command<'a>(
        cast: &[Role],
        command: &WorldCommand,
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<GameWorld, Diagnostic> {
        let game = command.take_game(&cast[0].schema)?;
        let mut values = GameSettings(game.hello.settings.clone().unwrap_or_default());
        command.keep_game(game);
        for (key, text) in settings {
            values.set(key, text)?;
        }
        Ok(GameWorld::new(cast, Source::Command(command.clone(), values)))
    }

    /// A world that plays the one fight in which a game said this.
    pub(crate) fn of_transcript(cast: &[Role], transcript: Vec<String>) -> GameWorld {
        GameWorld::new(cast, Source::Transcript(transcript))
    }

    fn new(cast: &[Role], source: Source) -> GameWorld {
        GameWorld {
            schemas: SchemaWorld::new(cast.iter().map(|role| (role.name.as_str(), &role.schema))),
            sense_names: cast.iter().map(|role| SenseNames::of(&role.schema)).collect(),
            source,
        }
    }

    /// The command that starts the game, unless this plays a transcript.
    pub(crate) fn command(&self) -> Option<&WorldCommand> {
        match &self.source {
            Source::Command(command, _) => Some(command),
            Source::Transcript(_) => None,
        }
    }

    /// The value of one of the game's own settings. A transcript does not have them.
    pub(crate) fn setting(&self, key: &str) -> Result<Option<String>, Diagnostic> {
        match &self.source {
            Source::Command(_, settings) => settings.text(key).map(Some),
            Source::Transcript(_) => Ok(None),
        }
    }

    /// Handles the messages of the present frame, and moves on to the frame of the next.
    fn play_frame(
        &self,
        state: &mut GameState,
        stage: &mut impl Stage,
    ) -> Result<Option<Verdict>, Diagnostic> {
        if state.received == 0 {
            self.begin(state, stage)?;
        }
        loop {
            let mut message = match state.early.take() {
                Some(message) => message,
                None => self.receive(state)?,
            };
            let frame = message.frame();
            if frame < state.frame {
                let message =
                    format!("the game went back from frame {} to {}", state.frame.0, frame.0);
                return Err(Diagnostic::new(message));
            }
            let mut verdict = None;
            match &mut message {
                FromGame::End(end) => verdict = Some(state.end(end)?),
                _ if frame > state.frame => {
                    state.frame = frame;
                    state.early = Some(message);
                    return Ok(None);
                }
                FromGame::Hit(hit) => stage.log(self.read_hit(hit)?),
                FromGame::Turn(turn) => {
                    let seat = self.seat(turn.agent)?;
                    let schema = self.schema(seat);
                    let names = &self.sense_names[seat.index()];
                    let agent = &mut state.agents[seat.index()];
                    let orders = agent.take_turn(turn, seat, schema, names, stage)?;
                    state.unsent = Some(message::write(&agent::answer(&orders, schema)));
                }
            }
            if let Source::Command(command, _) = &self.source {
                state.add_to_transcript(&message)?;
                if let Some(game) = state.game.get().take_if(|_| verdict.is_some()) {
                    command.keep_game(game);
                }
            }
            if verdict.is_some() {
                return Ok(verdict);
            }
        }
    }

    fn begin(&self, state: &mut GameState, stage: &mut impl Stage) -> Result<(), Diagnostic> {
        let Source::Command(command, settings) = &self.source else { return Ok(()) };
        *state.game.get() = Some(command.take_game(self.schema(Seat(0)))?);
        let agents =
            self.cast().iter().map(|role| NamedAgent { name: &role.name, side: role.side });
        state.unsent = Some(message::write(&ToGame::Start {
            seed: stage.dice().range(Site(0), 0, Value::MAX),
            agents: agents.collect(),
            settings: &settings.0,
        }));
        Ok(())
    }

    fn receive(&self, state: &mut GameState) -> Result<FromGame, Diagnostic> {
        let position = state.received;
        state.received += 1;
        let Source::Command(command, _) = &self.source else {
            let line = state.transcript.get(position);
            let line =
                line.ok_or_else(|| Diagnostic::new("the fight's transcript has no `end`"))?;
            return FromGame::read(line.as_bytes());
        };
        // Hits count too, or a game could send those for ever.
        if position as u64 > command.max_turns.saturating_mul(state.agents.len() as u64) {
            let limit = command.max_turns;
            let message = format!("the game has not ended its fight after {limit} turns an agent");
            return Err(Diagnostic::new(message).help("send `end`, or raise `--world-turns`"));
        }
        let Some(game) = state.game.get() else {
            return Err(Diagnostic::new(
                "a fight in a game cannot go on from a copy, or past its end",
            ));
        };
        FromGame::read(&game.process.exchange(state.unsent.take(), command.timeout)?)
    }

    fn read_hit(&self, hit: &Hit) -> Result<Entry, Diagnostic> {
        let seat = self.seat(hit.agent)?;
        let schema = self.schema(seat);
        let Some(action) = schema.action(&hit.action) else {
            let known = schema.actions().iter().map(|action| &action.name);
            return Err(agent::unknown("action", &hit.action, schema).suggest(&hit.action, known));
        };
        let entry =
            Entry::new(seat, Kind::Hit, action.0).by(hit.damage.0 as i32, hit.health.0 as i32);
        Ok(if hit.target.is_some() { entry.on(self.seat(hit.target)?) } else { entry })
    }

    /// The seat of the agent with this number, which is the first if none is given.
    fn seat(&self, agent: Option<Whole>) -> Result<Seat, Diagnostic> {
        let number = agent.map_or(0, |agent| agent.0);
        let count = self.cast().len();
        if number as usize >= count {
            let message = format!("the game named agent {number}, but the fight has only {count}");
            let help = "agents count from 0, and each needs a brain: name the others as rivals";
            return Err(Diagnostic::new(message).help(help));
        }
        Ok(Seat(number as u8))
    }

    fn schema(&self, seat: Seat) -> &Schema {
        &self.cast()[seat.index()].schema
    }

    /// Ends the game's process, and makes `error` a fault that shows its last words.
    fn fail(&self, state: &mut GameState, error: Diagnostic) -> Fault {
        let error = match (state.game.get().take(), &self.source) {
            (Some(game), _) => game.process.fail(error),
            (None, Source::Command(..)) => error,
            (None, Source::Transcript(_)) => {
                error.note(format!("at message {} of the replay's transcript", state.received))
            }
        };
        let help =
            error.advice().unwrap_or("the manual's page on `--world-command` has the protocol");
        let note = (!error.notes().is_empty()).then(|| error.notes().join("\n"));
        Fault::of_world(error.message().into(), help.into(), note)
    }
}

impl World for GameWorld {
    type State = GameState;

    fn cast(&self) -> &[Role] {
        self.schemas.cast()
    }

    fn start(&self) -> GameState {
        let agents = self.schemas.start().into_iter().map(Agent::new).collect();
        let transcript = match &self.source {
            Source::Command(..) => Vec::new(),
            Source::Transcript(lines) => lines.clone(),
        };
        GameState::new(agents, transcript)
    }

    fn clock(&self, state: &GameState) -> Frames {
        state.frame
    }

    fn step(&self, state: &mut GameState, stage: &mut impl Stage) -> Option<Verdict> {
        self.play_frame(state, stage).unwrap_or_else(|error| {
            stage.abort(self.fail(state, error));
            Some(Verdict { winner: None, finish: Finish::Stopped })
        })
    }

    fn digest(&self, state: &GameState, digest: &mut Digest) {
        let result = match state.winner {
            None => 0,
            Some(Side::Fighter) => 1,
            Some(Side::Rivals) => 2,
        };
        digest.add_pair(state.frame.0, result);
    }

    fn accepts(&self, state: &GameState) -> bool {
        let lengths = state.agents.iter().map(|agent| agent.senses.len());
        lengths.eq(self.cast().iter().map(|role| role.schema.sense_words()))
    }
}

impl Examine for GameWorld {
    fn senses<'a>(&self, state: &'a GameState, seat: Seat) -> &'a [Value] {
        &state.agents[seat.index()].senses
    }

    fn survey(&self, seat: Seat) -> Survey {
        self.schemas.survey(seat)
    }

    fn promises(&self, _: Seat) -> Promises {
        let mut promises = Promises::default();
        promises.logs_orders = true;
        promises
    }
}

impl Playable for GameWorld {
    const NAME: &'static str = "process";

    fn can_fight(&self) -> bool {
        self.command().is_some()
    }
}
