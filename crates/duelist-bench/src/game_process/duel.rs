//! Seats a duel's fighters in a game, and checks that its witnesses are true.

use duelist_core::{Seat, World};
use duelist_lab::{Definitions, Entrant, Replay, Witness};
use duelist_lang::Diagnostic;

use super::{GameWorld, SETTING_PREFIX, WorldCommand};
use crate::{Arena, ArenaState, Duel};

/// Where the rules of a duel's world are.
#[derive(Clone, Copy)]
pub(crate) enum Host<'a> {
    /// In the world that the fighters' files name.
    Bench,
    /// In the game that this command starts.
    Command(&'a WorldCommand),
    /// In a game that said this in one fight.
    Transcript(&'a [String]),
}

impl<'a> Host<'a> {
    /// The host of a duel that has these definitions and, if a game is running, this command.
    pub(crate) fn of(definitions: &'a Definitions, command: Option<&'a WorldCommand>) -> Host<'a> {
        match (command, &definitions.transcript) {
            (Some(command), _) => Host::Command(command),
            (None, Some(lines)) => Host::Transcript(lines),
            (None, None) => Host::Bench,
        }
    }

    /// The world in which the fighters of `own` play. That is `own` itself unless a game hosts them.
    pub(crate) fn arena(
        self,
        own: Arena,
        fighters: &[Entrant],
        has_schema_file: bool,
    ) -> Result<Arena, Diagnostic> {
        let of_game = |entrant| game_settings(entrant).next().map(|(key, _)| key);
        if let Some(key) = fighters[1..].iter().find_map(of_game) {
            let message = format!("`{SETTING_PREFIX}{key}` is the game's, and not a rival's");
            return Err(Diagnostic::new(message).help("give it with `--set`"));
        }
        let cast = own.cast();
        match (self, of_game(&fighters[0])) {
            (Host::Bench, None) => Ok(own),
            (Host::Bench, Some(key)) => Err(Diagnostic::new(format!(
                "`{SETTING_PREFIX}{key}` is a setting of a game, and no game is running"
            ))
            .help("name the game with `--world-command CMD`")),
            _ if !has_schema_file => Err(Diagnostic::new(format!(
                "`{}` is for Duelist's own world `{}`, and not for a game's",
                cast[0].name,
                cast[0].schema.world()
            ))
            .help("a game's brain has a schema: `WORLD.schema` beside it, or `--schema FILE`")),
            (Host::Command(command), _) => {
                GameWorld::of_command(cast, command, game_settings(&fighters[0])).map(Arena::new)
            }
            (Host::Transcript(lines), _) => {
                Ok(Arena::new(GameWorld::of_transcript(cast, lines.into())))
            }
        }
    }

    /// The `transcript` of the duel's definitions. A command's is empty until a fight is saved.
    pub(crate) fn transcript(self) -> Option<Vec<String>> {
        match self {
            Host::Bench => None,
            Host::Command(_) => Some(Vec::new()),
            Host::Transcript(lines) => Some(lines.into()),
        }
    }
}

fn game_settings(entrant: &Entrant) -> impl Iterator<Item = (&str, &str)> {
    let settings = entrant.settings.iter();
    settings.filter_map(|(key, value)| Some((key.strip_prefix(SETTING_PREFIX)?, value.as_str())))
}

/// All that a game has said in a fight, if `state` is that of one.
pub(crate) fn transcript_of(state: &ArenaState) -> Option<Vec<String>> {
    state.downcast_ref::<GameWorld>().map(|state| state.transcript.clone())
}

/// Plays a witness of a game's fight once more, to learn what the game says in it. Returns its replay,
/// and a duel that plays that without the game.
///
/// The rule is then judged again on the replay, since a game may not play a seed the same way twice.
pub(crate) fn confirm_witness(
    duel: &Duel,
    witness: &Witness,
) -> Result<(Replay, Duel), Diagnostic> {
    let Witness { seed, inputs, breach, .. } = witness;
    let mut replay = duel.replay_of(duel.fight_steered(*seed, inputs, []), inputs)?;
    let transcript = replay.definitions.transcript.as_deref().unwrap_or_default();
    let saved = duel.in_world(GameWorld::of_transcript(duel.world().cast(), transcript.into()));
    let rules = std::slice::from_ref(&breach.rule);
    let audit = saved.fight_steered(*seed, inputs, []).audit(&[Seat(0)], rules)?;
    let breaks_alike = audit.judgements.iter().any(|it| it.breach.as_ref() == Some(breach));
    if !breaks_alike || replay.story != witness.story {
        return Err(Diagnostic::new(format!(
            "the game is not deterministic: the fight with seed {seed} broke `{}`, \
             and went another way when it was played again",
            breach.rule
        ))
        .help("take all chance from the `seed` of `start`, and reset everything between fights"));
    }
    replay.breach = Some(breach.clone());
    Ok((replay, saved))
}
