//! All that a script's fights share.

use std::{collections::BTreeMap, sync::OnceLock};

use duelist_core::{ActionId, Fault, Harm, Member, Role, Schema, Site, Value};
use duelist_lang::{Diagnostic, Diagnostics, Parameter};

use crate::{
    Assumption, AssumptionKind, Game, LuaScript, Stature,
    api::{Method, Op, is_built_in},
    assume::{Assumed, Given},
    code::Code,
    host::Callee,
    inventory::Slot,
    library::Scope,
    rewrite,
    sites::Sites,
    syntax::{Chunk, Expr, ExprKind, Node},
    vm::{CommonFiles, Machine, Mode, Pool, Program, SPLIT_IT, numeral_length},
    vocabulary::Vocabulary,
};

/// The ids that the host makes up for goals begin above any that the games use.
const FIRST_MADE_UP_ID: u32 = 9_000_000;

pub(crate) struct Setup {
    pub script: LuaScript,
    pub game: Game,
    pub sites: Sites,
    pub schema: Schema,
    pub stature: Stature,
    pub parameters: Vec<Parameter>,
    pub assumptions: Vec<Assumption>,
    pub assumed: Assumed,
    pub vocabulary: Vocabulary,
    pub callees: Vec<Callee>,
    pub file_number: Option<f64>,
    /// In order, by [`ActId`](duelist_core::ActId).
    pub acts: Vec<Slot>,
    /// After those comes the name of a decision that draws and queues nothing.
    pub act_names: Vec<String>,
    /// By animation.
    pub moves: BTreeMap<u32, ActionId>,
    pub warp: Option<ActionId>,
    /// The member of the schema's enum, by the effect's id.
    pub effects: BTreeMap<u32, Value>,
    /// It or its helpers can ask whether an attack has an interval, or how much of that is left.
    pub asks_about_intervals: bool,
    pub pool: Pool,
    code: OnceLock<Code>,
    /// The first answer of [`Setup::digest_after_acts`], with what it was asked.
    pub(super) after_acts: OnceLock<(u32, u64)>,
}

impl Setup {
    pub(super) fn new(
        script: LuaScript,
        role: &Role,
        stature: Stature,
    ) -> Result<Setup, Diagnostics> {
        let assumptions = script.assumptions()?;
        let assumed = Assumed::read(&assumptions, &|name| script.scope.constant(name));
        let assumed = assumed.map_err(|(Assumption { key, value, .. }, expected)| {
            let place =
                script.settings.iter().rfind(|it| it.key == *key).and_then(|it| it.place.clone());
            Diagnostic::new(format!("`{key}` cannot be `{value}`"))
                .at(place)
                .help(format!("give {expected}"))
        })?;
        let is_method = |it: &&Assumption| {
            matches!(it.kind, AssumptionKind::Answer | AssumptionKind::Ignored)
                && !is_built_in(&it.key)
        };
        let acts: Vec<_> = script.inventory().slots.keys().copied().collect();
        let a_move = |it: &Member| Some((it.id?, role.schema.action(&it.name)?));
        Ok(Setup {
            game: script.game(),
            sites: Sites::new(script.chunk.clone()),
            schema: role.schema.clone(),
            stature,
            parameters: script.parameters(),
            vocabulary: Vocabulary::new(constants(&script.scope, &assumptions, &assumed)),
            callees: Callee::all(assumptions.iter().filter(is_method).map(|it| it.key.as_str())),
            file_number: script.number(),
            act_names: acts.iter().map(Slot::to_string).chain(["no act".into()]).collect(),
            acts,
            moves: role.moves.iter().filter_map(a_move).collect(),
            warp: role.schema.action("warp"),
            effects: (0..).zip(&role.effects).filter_map(|(at, it)| Some((it.id?, at))).collect(),
            asks_about_intervals: script.usage().methods.iter().any(|name| {
                let op = Method::named(name).map(|method| method.op);
                matches!(op, Some(Op::TimeSinceAttack | Op::CoolingLeft | Op::HasCooled))
            }),
            pool: Pool::default(),
            code: OnceLock::new(),
            after_acts: OnceLock::new(),
            assumptions,
            assumed,
            script,
        })
    }

    pub(crate) fn code(&self) -> &Code {
        self.code.get_or_init(|| Code::of(&self.script.chunk, &self.script.scope))
    }

    /// An idle state, or else a new one.
    pub(super) fn machine(&self, mode: Mode) -> Result<Machine, Fault> {
        if let Some(idle) = self.pool.take(mode) {
            return Ok(idle);
        }
        let library = self.script.scope.library.files().iter();
        let program = Program {
            mode,
            script: rewrite::script(&self.sites, mode),
            library: library.map(|file| rewrite::helper(file, mode)).collect(),
            constants: self.vocabulary.constants().collect(),
            methods: self.callees.iter().map(|callee| callee.name.as_str()).collect(),
            common: self.common_files(mode),
            longest_numeral: longest_numeral(self.sites.chunk()),
        };
        Machine::new(program).map_err(|(line, message)| {
            Fault::new(message, SPLIT_IT.into(), self.sites.place(Site(line))).ending(Harm::Brain)
        })
    }

    fn common_files(&self, mode: Mode) -> CommonFiles {
        let scope = &self.script.scope;
        let Some(common) = scope.common.clone() else { return CommonFiles::default() };
        let position = |file| common.files().iter().position(|own| std::ptr::eq(own, file));
        let definer = |name: &str| Some((name.into(), position(scope.file_defining(name)?)?));
        let registrar = |(name, id)| Some((id, position(scope.file_registering(name)?)?));
        CommonFiles {
            definers: common.names().filter_map(definer).collect(),
            registrars: self.vocabulary.constants().filter_map(registrar).collect(),
            text: Some(Box::new(move |file| rewrite::common(&common.files()[file], mode))),
        }
    }
}

fn longest_numeral(chunk: &Chunk) -> usize {
    let mut longest = 0;
    chunk.each(|node| {
        if let Node::Expr(Expr { kind: ExprKind::String(text), .. }) = node {
            longest = longest.max(numeral_length(text.as_bytes()));
        }
    });
    longest
}

/// Every constant, with ids made up for the goals that need one.
fn constants(
    scope: &Scope,
    assumptions: &[Assumption],
    assumed: &Assumed,
) -> BTreeMap<String, f64> {
    let mut constants: BTreeMap<_, _> =
        scope.constants().map(|(name, it)| (name.to_owned(), it)).collect();
    let mut made_up = (FIRST_MADE_UP_ID..).map(f64::from);
    for (goal, id) in scope.library.goals().zip(&mut made_up) {
        constants.entry(goal.into()).or_insert(id);
    }
    for (goal, id) in assumptions.iter().filter(|it| it.kind == AssumptionKind::GoalId).zip(made_up)
    {
        match assumed.values[&goal.key] {
            Given::Number(given) => constants.insert(goal.key.clone(), given),
            Given::Bool(true) => constants.insert(goal.key.clone(), id),
            _ => None,
        };
    }
    constants
}
