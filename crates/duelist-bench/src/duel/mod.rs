//! Fighters that are ready to fight.

mod assemble;
mod profile;

use std::{
    borrow::Borrow,
    ops::Deref,
    path::{Path, PathBuf},
    sync::Arc,
};

use duelist_core::{Seat, World};
use duelist_lab::{
    Definitions, Explanation, FightError, Grain, Input, Knob, Matchup, Measure, Replay, Rule,
    SchemaWorld, Steered, Verification, Witness,
};
use duelist_lang::{Diagnostic, Diagnostics};

use crate::{
    AnyBrain, AnyMind, Arena, Files, Parcel, Playable, Provisos, Spot, WorldCommand, edit,
    file::BUNDLED,
    game_process::{GameWorld, Host, confirm_witness, transcript_of},
    knobs, rules, save_replay, witness_path,
};
pub(crate) use assemble::{assemble, assemble_any, check_tables};
pub use profile::Profile;

/// Fighters that are loaded, checked and ready to fight. It can do all that a [`Matchup`] can.
#[derive(Clone, Debug)]
pub struct Duel {
    matchup: Matchup<Arena, AnyBrain>,
    profiles: Vec<Profile>,
    definitions: Definitions,
    passed_over: Vec<String>,
    /// Its world is known by a schema file.
    pub(crate) has_schema_file: bool,
    pub(crate) files: Arc<Files>,
    /// Those of the first fighter's file.
    pub(crate) written_rules: Vec<(String, Spot)>,
}

impl Duel {
    /// What a key of the rivals starts with, among the knobs and in every result.
    pub const RIVAL: &str = "rival.";

    /// Loads the fighters of a replay from the text that it holds. No file is opened but its Lua
    /// scripts, which must have the hashes that it holds.
    pub fn from_definitions(definitions: &Definitions) -> Result<Duel, Diagnostics> {
        Duel::from_definitions_in(definitions, &[])
    }

    /// The same, looking for Lua scripts in these folders as well as at their paths.
    pub fn from_definitions_in(
        definitions: &Definitions,
        folders: &[&Path],
    ) -> Result<Duel, Diagnostics> {
        let Definitions { fighters, tables, .. } = definitions;
        assemble(
            &mut Files::sealed(definitions, folders),
            fighters.clone(),
            None,
            tables.clone(),
            Host::of(definitions, None),
        )
    }

    /// What a replay needs to load these fighters again.
    pub fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    /// Its files, for [`Lineup::load_from`](crate::Lineup::load_from).
    pub fn parcel(&self) -> Parcel {
        Parcel::of(&self.files)
    }

    /// The paths of the files that the fighters were loaded from, apart from the bundled ones.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let Definitions { files, scripts, .. } = &self.definitions;
        files.keys().chain(scripts.keys()).map(String::as_str).filter(|it| !it.starts_with(BUNDLED))
    }

    /// Whether the file at `path` is one of those.
    pub fn reads(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        self.files().any(|own| Path::new(own).canonicalize().is_ok_and(|own| own == path))
    }

    /// What a fighter's file says about it.
    pub fn profile(&self, seat: Seat) -> &Profile {
        &self.profiles[seat.index()]
    }

    /// The command of the game that plays its fights, if one does.
    pub fn world_command(&self) -> Option<&WorldCommand> {
        self.game()?.command()
    }

    /// What goes with any result of its fights.
    pub fn provisos(&self) -> Provisos {
        let mut provisos = Provisos { caveats: self.caveats(), ..Provisos::default() };
        for (role, brain) in self.world().cast().iter().zip(self.brains()) {
            provisos.add_brain(&role.name, brain);
        }
        provisos
    }

    /// The same fighters with further settings, for the first of them and for its rivals. Only files
    /// that the settings name are read from the disk.
    pub fn with(&self, own: &[(&str, &str)], rivals: &[(&str, &str)]) -> Result<Duel, Diagnostics> {
        let Definitions { fighters, tables, .. } = self.definitions();
        let mut fighters = fighters.clone();
        for (seat, entrant) in fighters.iter_mut().enumerate() {
            let further = if seat == 0 { own } else { rivals };
            entrant.settings.extend(further.iter().map(|&(key, value)| (key.into(), value.into())));
        }
        let host = Host::of(self.definitions(), self.world_command());
        assemble(&mut self.files.again(), fighters, None, tables.clone(), host)
    }

    /// The value that a key of [`Lineup::set`](crate::Lineup::set) has for one fighter. There is
    /// none if it is left to the world's default, or is more than a single value.
    pub fn value_of(&self, seat: Seat, key: &str) -> Result<Option<String>, Diagnostics> {
        edit::value_of(self, seat, key)
    }

    /// Reads a knob as `--vary` takes it: `health=100..300`, `rival.reach=1m,2m`, or a key alone for each
    /// of its choices.
    pub fn knob(&self, text: &str, grain: Grain) -> Result<Knob, Diagnostics> {
        knobs::read(self, text, grain)
    }

    /// The same fighters with these knobs set. It is what [`Batch::sweep`](duelist_lab::Batch::sweep) and
    /// [`Batch::tune`](duelist_lab::Batch::tune) need to set up a point.
    pub fn varied(&self, settings: &[(&str, &str)]) -> Result<Duel, Diagnostics> {
        let mut own = Vec::new();
        let mut rivals = Vec::new();
        for &(label, value) in settings {
            match knobs::owner(label) {
                (Seat(0), key) => own.push((key, value)),
                (_, key) => rivals.push((key, value)),
            }
        }
        self.with(&own, &rivals)
    }

    /// Reads a measure of the first fighter, as [`Measure::parse`] does. A world with no winner has no
    /// win rate.
    pub fn measure(&self, text: &str) -> Result<Measure, Diagnostic> {
        knobs::measure(self, text)
    }

    /// Reads the measures of a sweep, each once, for [`Batch::measures`](duelist_lab::Batch::measures).
    /// If there are none and nobody can win, it measures each action and the length.
    pub fn sweep_measures(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Measure>, Diagnostic> {
        knobs::sweep_measures(self, texts)
    }

    /// Plays the fight with this seed, and returns it ready to save.
    pub fn replay(&self, seed: u64) -> Result<Replay, FightError> {
        self.replay_of(self.fight_steered(seed, &[], []), &[])
    }

    /// Reads rules about the first fighter that a person has typed.
    pub fn rules(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Rule<AnyMind>>, Diagnostics> {
        rules::typed(self, texts)
    }

    /// Reads the `rules` of the first fighter's file.
    pub fn own_rules(&self) -> Result<Vec<Rule<AnyMind>>, Diagnostics> {
        rules::written(self)
    }

    /// The causes of the first fighter's decision that broke a rule.
    pub fn explain(&self, witness: &Witness) -> Result<Explanation, Diagnostic> {
        let saved = self.world_command().map(|_| confirm_witness(self, witness)).transpose()?;
        let duel = saved.as_ref().map_or(self, |(_, duel)| duel);
        let recording = duel.fight_forced(witness.story.seed, &witness.inputs).record(Seat(0));
        recording?.why(witness.breach.frame)
    }

    /// A witness as a replay that remembers its breach. For a fight in a game it is an error if the
    /// game does not play the witness the same way again.
    pub fn witness_replay(&self, witness: &Witness) -> Result<Replay, Diagnostic> {
        match self.world_command() {
            Some(_) => Ok(confirm_witness(self, witness)?.0),
            None => Ok(witness.replay(self.definitions())),
        }
    }

    /// Saves a replay for each broken rule, and returns the paths. After `w.replay` as the `first` come
    /// `w-2.replay`, `w-3.replay` and so on.
    pub fn save_witnesses(
        &self,
        found: &Verification,
        first: &Path,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        let saved = found.witnesses().zip(1..).map(|(witness, number)| {
            let path = witness_path(first, number);
            save_replay(&path, &self.witness_replay(witness)?).map(|()| path)
        });
        saved.collect()
    }

    /// The same fighters in a world that has only their schemas, as a game's recording needs.
    pub(crate) fn without_rules(&self) -> Duel {
        let cast = self.world().cast().iter();
        self.in_world(SchemaWorld::new(cast.map(|role| (role.name.as_str(), &role.schema))))
    }

    /// The same fighters in another world that has their schemas.
    pub(crate) fn in_world(&self, world: impl Playable) -> Duel {
        Duel { matchup: Arena::new(world).matchup(self.brains().to_vec()), ..self.clone() }
    }

    /// The game that its fights are played in, or were, if they are a game's.
    pub(crate) fn game(&self) -> Option<&GameWorld> {
        self.world().downcast_ref()
    }

    /// Plays a fight that begins with these fighters and follows `inputs`. The replay holds the inputs
    /// that fit and, if a game plays the fight, what the game said.
    pub(crate) fn replay_of(
        &self,
        mut fight: Steered<'_, Arena, AnyBrain>,
        inputs: &[Input],
    ) -> Result<Replay, FightError> {
        let summary = loop {
            if let Some(summary) = fight.step(&mut ())? {
                break summary;
            }
        };
        let mut definitions = self.definitions.clone();
        definitions.transcript = transcript_of(fight.state());
        let (story, misfits) = fight.tell(summary);
        let mut replay = Replay::new(definitions, story);
        replay.inputs = inputs.iter().filter(|input| !misfits.contains(input)).cloned().collect();
        Ok(replay)
    }

    /// What a reader of the results must be told: each fighter's caveat, those of its brain,
    /// and whatever was passed over in loading them.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let caveats = self.profiles.iter().filter_map(|profile| profile.caveat.clone());
        let of_brains = self.brains().iter().flat_map(|brain| brain.object().caveats());
        let caveats = caveats
            .chain(self.world().assumptions())
            .chain(of_brains)
            .chain(self.passed_over.iter().cloned());
        caveats.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}

impl Deref for Duel {
    type Target = Matchup<Arena, AnyBrain>;

    fn deref(&self) -> &Self::Target {
        &self.matchup
    }
}

impl Borrow<Matchup<Arena, AnyBrain>> for Duel {
    fn borrow(&self) -> &Matchup<Arena, AnyBrain> {
        &self.matchup
    }
}
