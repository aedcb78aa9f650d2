//! What tells one version of a script from another.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{CodeSummary, HeardEvent, LaterCode};
use duelist_worlds::ring::{event, sense};

use super::Setup;
use crate::{
    AssumptionKind,
    code::{Definition, hash_of},
    host::RAISED,
    syntax::{Expr, Node},
};

/// When the game calls a function of a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Callback {
    Initialize,
    Activate,
    Interrupt,
    Other,
}

impl Callback {
    fn of(definition: &Definition) -> Option<Callback> {
        let name = definition.section.name()?;
        let is = |word: &str| name == word || name.ends_with(&format!("_{word}"));
        if is("Initialize") {
            Some(Callback::Initialize)
        } else if is("Activate") {
            Some(Callback::Activate)
        } else if is("Interrupt") || is("Interupt") || name.starts_with("Interrupt_") {
            Some(Callback::Interrupt)
        } else {
            (is("Update") || is("Terminate") || name.starts_with("OnIf_"))
                .then_some(Callback::Other)
        }
    }
}

/// What the callbacks of one goal have in common.
fn goal_of(definition: &Definition) -> (usize, &str) {
    let title = definition.section.title.as_deref().unwrap_or_default();
    let owner = title.split_once('.').or(title.rsplit_once('_'));
    (definition.section.goal, owner.map_or("", |(owner, _)| owner))
}

impl Setup {
    /// `activate` is the line on which the battle goal's `Activate` begins.
    pub(super) fn summary(&self, activate: Option<u32>) -> CodeSummary {
        let is_activate = |it: &&Definition| {
            Some(it.section.line) == activate && Callback::of(it) == Some(Callback::Activate)
        };
        let code = self.code();
        let mut candidates = code.definitions.iter().filter(is_activate);
        let battle = candidates.next().filter(|_| candidates.next().is_none()).map(goal_of);

        let mut later = vec![
            LaterCode { name: "the code outside functions".into(), line: None, digest: code.frame },
            LaterCode { name: "the game's rules".into(), line: None, digest: self.rules_digest() },
        ];
        let mut in_order = BTreeMap::new();
        for (definition, callback) in self.callbacks() {
            if callback == Callback::Other || Some(goal_of(definition)) != battle {
                let title = definition.section.title.as_deref().unwrap_or_default();
                let name = match definition.section.goal {
                    0 | 1 => format!("`{title}`"),
                    nth => format!("`{title}` of the file's goal {nth}"),
                };
                in_order.insert(name, definition);
            }
        }
        later.extend(in_order.into_iter().map(|(name, definition)| LaterCode {
            name,
            line: Some(definition.section.line),
            digest: hash_of((definition.digest, self.answers_digest())),
        }));
        let handlers = |it| matches!(it, Callback::Initialize | Callback::Interrupt);
        CodeSummary {
            plan: hash_of((battle, self.digest_of(|it, _| it != Callback::Interrupt))),
            handlers: hash_of((battle, self.digest_of(|it, _| handlers(it)))),
            later,
            events: self.events(),
        }
    }

    /// The hash of all that can run in a turn after an act, beside the act itself. `activate` is the
    /// function that has drawn it.
    pub(crate) fn digest_after_acts(&self, activate: u32) -> u64 {
        let on_its_line = self.code().function_at(activate).map(|it| it.section.line);
        let digest = || {
            self.digest_of(|callback, line| {
                callback != Callback::Interrupt && Some(line) != on_its_line
            })
        };
        match *self.after_acts.get_or_init(|| (activate, digest())) {
            (asked, known) if asked == activate => known,
            _ => digest(),
        }
    }

    fn callbacks(&self) -> impl Iterator<Item = (&Definition, Callback)> {
        self.code().definitions.iter().filter_map(|it| Some((it, Callback::of(it)?)))
    }

    /// The hash of some callbacks, chosen by kind and line, and of what every one depends on.
    fn digest_of(&self, is_chosen: impl Fn(Callback, u32) -> bool) -> u64 {
        let chosen =
            self.callbacks().filter(|(it, callback)| is_chosen(*callback, it.section.line));
        let chosen: BTreeSet<_> = chosen.map(|(it, _)| it.digest).collect();
        hash_of((chosen, self.code().frame, self.rules_digest(), self.answers_digest()))
    }

    fn rules_digest(&self) -> u64 {
        let engine = self.assumptions.iter().filter(|it| it.kind == AssumptionKind::Engine);
        let engine: Vec<_> = engine.map(|it| &it.value).collect();
        let common = self.script.scope.common.iter().flat_map(|common| common.files());
        let common: Vec<_> = common.map(|file| &file.text).collect();
        hash_of((self.game.key(), engine, common))
    }

    /// The hash of what the script can be told that is no input.
    fn answers_digest(&self) -> u64 {
        let is_set = |key: &str| self.script.settings.iter().any(|it| it.key == key);
        let answers = self.assumptions.iter().filter(|it| it.kind != AssumptionKind::Engine);
        let answers: Vec<_> =
            answers.filter(|it| is_set(&it.key)).map(|it| (&it.key, &it.value)).collect();
        let asks = |method: &str| self.script.usage().methods.contains(method);
        let stature = self.stature;
        let radii = [stature.radius, stature.rival_radius].map(f32::to_bits);
        let health = asks("GetHp").then_some((stature.health, stature.rival_health));
        let number = self.file_number.filter(|_| asks("GetBattleGoalId")).map(f64::to_bits);
        hash_of((answers, radii, health, number))
    }

    fn events(&self) -> Vec<HeardEvent> {
        let usage = self.script.usage();
        let computes_kinds = self.computes_interrupts();
        let names = |kind: &str| {
            computes_kinds
                || usage.globals.contains(format!("INTERUPT_{kind}").as_str())
                || usage.fields.contains(format!("Interrupt_{kind}").as_str())
        };
        let mut events = Vec::new();
        let is_about_endings = |name: &str| {
            name.contains("Inactivate")
                || name.contains("DeActivate")
                || name.contains("Deactivate")
        };
        let mut words = usage.globals.iter().chain(&usage.methods).chain(&usage.fields);
        let hears_endings = computes_kinds || words.any(|word| is_about_endings(word));
        for (id, _) in self.script.effects().into_iter().filter(|(_, effect)| effect.observed) {
            let member = self.effects.get(&id);
            let sense =
                member.and_then(|&member| self.schema.sense_at(sense::HAS + member as usize));
            let condition = Some(sense.map_or_else(|| format!("has({id})"), |(name, _)| name));
            let ending =
                format!("{}({id})", self.schema.events()[event::EFFECT_ENDED.index()].name);
            for name in
                [Some(id.to_string()), hears_endings.then_some(ending)].into_iter().flatten()
            {
                events.push(HeardEvent {
                    name,
                    is_asked_about: true,
                    condition: condition.clone(),
                });
            }
        }
        // One that never comes in the ring is the best to stand for those that nobody asks about.
        let mut kinds: Vec<_> = self.vocabulary.interrupts().collect();
        kinds.sort_by_key(|kind| RAISED.contains(&kind.as_str()) != names(kind));
        events.extend(kinds.into_iter().map(|kind| HeardEvent {
            name: kind.clone(),
            is_asked_about: names(kind),
            condition: None,
        }));
        events
    }

    /// Whether it asks about an interrupt that it does not give by a constant's name.
    fn computes_interrupts(&self) -> bool {
        let mut computes = false;
        self.sites.chunk().each(|node| {
            let Node::Expr(expr) = node else { return };
            let Some(call) = expr.as_call() else { return };
            if call.method.as_ref().is_some_and(|method| &*method.text == "IsInterupt") {
                let kind = call.args.first().and_then(Expr::as_global);
                computes |= !kind.is_some_and(|kind| kind.starts_with("INTERUPT_"));
            }
        });
        computes
    }
}
