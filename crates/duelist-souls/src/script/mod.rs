//! A battle script that has been read, and has not met its fighter yet.

mod detect;
mod gaps;
mod parameters;
mod usage;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use duelist_core::{Finding, Role, Severity};
use duelist_lang::{Diagnostics, Parameter, Setting};

use crate::{
    Animation, Assumption, Common, EffectUse, Game, LuaBrain, Stature,
    assume::{self, FORCE_ACT},
    catalogue::{COMMON_PREFIX, Deed},
    flow::{self, Analysis},
    inventory::{Inventory, What},
    library::Scope,
    lint, rewrite,
    syntax::{Chunk, Expr, ExprKind, Node, Text},
    vm::{self, Mode},
};
use parameters::Constant;
use usage::Usage;

/// A parsed `*_battle.lua`, with its game and its settings.
#[derive(Clone)]
pub struct LuaScript {
    pub(crate) chunk: Arc<Chunk>,
    pub(crate) scope: Scope,
    is_game_guessed: bool,
    constants: Vec<Constant>,
    /// Those of the user's settings that are no parameters.
    pub(crate) settings: Vec<Setting>,
    usage: Arc<OnceLock<Usage>>,
    analysis: Arc<OnceLock<Analysis>>,
}

impl LuaScript {
    /// Its path, and its text.
    pub fn source(&self) -> (&str, &str) {
        (&self.chunk.path, &self.chunk.text)
    }

    /// Reads a script in any encoding. Errors call it `path`. With no `game`, it is guessed.
    pub fn read(
        path: &str,
        bytes: &[u8],
        game: Option<Game>,
        common: Option<Arc<Common>>,
    ) -> Result<LuaScript, Diagnostics> {
        let chunk = Chunk::read(path, bytes)?;
        let is_game_guessed = game.is_none();
        let game = game.unwrap_or_else(|| detect::game(&chunk));
        Ok(LuaScript::new(chunk, Scope::new(game, common), is_game_guessed, Vec::new()))
    }

    fn new(chunk: Chunk, scope: Scope, is_game_guessed: bool, settings: Vec<Setting>) -> LuaScript {
        let constants = parameters::constants(&chunk);
        let chunk = Arc::new(chunk);
        LuaScript {
            chunk,
            scope,
            is_game_guessed,
            constants,
            settings,
            usage: Arc::default(),
            analysis: Arc::default(),
        }
    }

    /// The game whose rules it runs by.
    pub fn game(&self) -> Game {
        self.scope.game
    }

    /// Whether a file is sound Lua with no statement in it.
    pub fn is_blank(path: &str, bytes: &[u8]) -> bool {
        Chunk::read(path, bytes).is_ok_and(|chunk| chunk.body().stmts.is_empty())
    }

    /// Whether nobody has said which game it is for, so that [`LuaScript::game`] is a guess.
    pub fn is_game_guessed(&self) -> bool {
        self.is_game_guessed
    }

    /// Whether it is one character's battle script, and no logic script or shared file.
    pub fn is_battle_script(&self) -> bool {
        let path = self.chunk.path.to_lowercase();
        let mut names = path.rsplit(['/', '\\']);
        let is_named_so = names
            .next()
            .is_some_and(|name| name.starts_with(char::is_numeric) && name.contains("_battle"));
        let is_shared = names.next().is_some_and(|folder| folder.starts_with("aicommon"));
        (is_named_so || !is_shared) && self.registers_own_goal()
    }

    /// The game itself registers the goals of a few scripts.
    fn registers_own_goal(&self) -> bool {
        let mut registers = false;
        self.chunk.each(|node| match node {
            Node::Target(target) => {
                registers |=
                    target.as_global().is_some_and(|name| name.ends_with("Battle_Activate"));
            }
            Node::Expr(Expr { kind: ExprKind::Call(call), .. }) => {
                let callee = call.callee.as_global().map(|name| &**name);
                let id = call.args.first().and_then(Expr::as_global);
                registers |= matches!(callee, Some("RegisterTableGoal" | "REGISTER_GOAL"))
                    && !id.is_some_and(|id| id.starts_with(COMMON_PREFIX));
            }
            _ => {}
        });
        registers
    }

    /// What is probably not as its author meant, in the order of the text. A file that is no battle
    /// script is only checked for what the game would reject.
    pub fn findings(&self) -> Vec<Finding> {
        self.findings_given(Vec::new())
    }

    pub(crate) fn findings_given(&self, facts: Vec<lint::Fact>) -> Vec<Finding> {
        if !self.is_battle_script() {
            return self.rejections();
        }
        let is_held = |it: &Assumption| it.key == "hold_cooling" && it.value == "true";
        let hold_cooling = match self.settings.is_empty() {
            true => self.game().holds_cooling_attacks(),
            false => self.assumptions().is_ok_and(|all| all.iter().any(is_held)),
        };
        let setting = lint::Setting { hold_cooling, facts };
        let mut found = lint::findings(&self.chunk, &self.scope, self.analysis(), &setting);
        found.extend(self.refusal());
        found.sort_by_key(|finding| finding.place.as_ref().map(|place| place.line));
        found
    }

    /// Lua has limits that its grammar does not show, such as 200 locals in a function.
    fn refusal(&self) -> Option<Finding> {
        let (line, message) =
            vm::try_compiling(&rewrite::helper(&self.chunk, Mode::Plain)).err()?;
        let place = Some(self.chunk.place(self.chunk.line_span(line.max(1))));
        let severity = Severity::Error;
        let help = vm::SPLIT_IT.into();
        Some(Finding { code: "syntax", severity, message, help, place, never: None })
    }

    /// Its file-level numeric constants.
    pub fn parameters(&self) -> Vec<Parameter> {
        let parameter = |Constant { name, literal }: &Constant| {
            Parameter::new(name, self.chunk.slice(*literal).trim(), Vec::new())
        };
        self.constants.iter().map(parameter).collect()
    }

    /// The keys of its assumptions, which [`LuaScript::with`] takes beside its parameters.
    pub fn assumption_keys(&self) -> Vec<String> {
        self.defaults().into_iter().map(|it| it.key).chain([FORCE_ACT.into()]).collect()
    }

    /// The same script with parameters and assumptions set. Of two settings of a key, the later wins.
    pub fn with(&self, settings: &[Setting]) -> Result<LuaScript, Diagnostics> {
        let is_parameter =
            |setting: &&Setting| self.constants.iter().any(|it| *it.name == setting.key);
        let others = settings.iter().filter(|setting| !is_parameter(setting));
        let others = self.settings.iter().chain(others).cloned().collect();
        let script = match parameters::set(&self.chunk, &self.constants, settings)? {
            None => LuaScript { settings: others, ..self.clone() },
            Some(text) => {
                let text = Text { text, had_bom: self.chunk.had_bom };
                let chunk = Chunk::parse(&self.chunk.path, text)?;
                LuaScript::new(chunk, self.scope.clone(), self.is_game_guessed, others)
            }
        };
        if !script.settings.is_empty() {
            script.assumptions()?;
        }
        Ok(script)
    }

    /// The animations that it queues, by id, even where nothing leads.
    pub fn animations(&self) -> BTreeMap<u32, Animation> {
        let mut all = self.analysis().record.dormant.animations.clone();
        all.extend(self.inventory().animations.clone());
        all
    }

    /// The special effects that it tests or observes, by id, even where nothing leads.
    pub fn effects(&self) -> BTreeMap<u32, EffectUse> {
        let mut all = self.analysis().record.dormant.effects.clone();
        all.extend(&self.inventory().effects);
        all
    }

    /// Whether it can warp, for which its fighter needs a move called `warp`.
    pub fn warps(&self) -> bool {
        self.inventory().deeds.iter().any(|deed| matches!(deed.what, What::Queues(Deed::Warp, _)))
    }

    /// The methods and the game's own goals that it uses, and that Duelist has never heard of.
    pub fn lacking(&self) -> Vec<String> {
        gaps::lacking(self.usage(), &self.scope)
    }

    /// Makes it the brain of a fighter in the ring. The file is run once, to see that it can be.
    pub fn compile(&self, role: &Role, stature: Stature) -> Result<LuaBrain, Diagnostics> {
        LuaBrain::new(self.clone(), role, stature)
    }

    /// The code in it that runs here, but that the game would reject.
    pub fn rejections(&self) -> Vec<Finding> {
        let mut found = lint::dialect::findings(&self.chunk);
        found.retain(|finding| finding.code != "sandbox");
        found
    }

    pub(crate) fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| flow::analyse(&self.chunk, &self.scope))
    }

    pub(crate) fn inventory(&self) -> &Inventory {
        &self.analysis().inventory
    }

    pub(crate) fn usage(&self) -> &Usage {
        self.usage.get_or_init(|| {
            let mut usage = Usage::of(&self.chunk);
            usage.follow(&self.scope);
            usage
        })
    }

    fn defaults(&self) -> Vec<Assumption> {
        let asks_rival = self.inventory().effects.values().any(|effect| effect.rival);
        gaps::assumptions(self.usage(), &self.scope, asks_rival)
    }

    /// With the user's values.
    pub(crate) fn assumptions(&self) -> Result<Vec<Assumption>, Diagnostics> {
        let mut assumptions = self.defaults();
        assumptions
            .extend(self.settings.iter().any(|it| it.key == FORCE_ACT).then(assume::forced_act));
        for setting in &self.settings {
            let Some(assumption) = assumptions.iter_mut().find(|it| it.key == setting.key) else {
                let message =
                    format!("this script has no parameter or assumption called `{}`", setting.key);
                let known =
                    self.parameters().into_iter().map(|it| it.name).chain(self.assumption_keys());
                let error = duelist_lang::Diagnostic::new(message).at(setting.place.clone());
                return Err(error
                    .help("`duelist list SCRIPT` shows them")
                    .suggest(&setting.key, known)
                    .into());
            };
            assume::set(assumption, setting)?;
        }
        Ok(assumptions)
    }

    pub(crate) fn shortfalls(&self) -> Vec<String> {
        gaps::shortfalls(self.usage(), &self.scope)
    }

    /// The number of the battle goal: that of its `OnIf_` function, or else the one in its file's name.
    pub(crate) fn number(&self) -> Option<f64> {
        let on_if = self.usage().assigned.iter().find_map(|name| name.strip_prefix("OnIf_"));
        let name = self.chunk.path.rsplit(['/', '\\']).next()?;
        let digits = on_if.or(name.split(|letter: char| !letter.is_ascii_digit()).next())?;
        digits.parse::<u32>().ok().map(f64::from)
    }
}
