//! A fighter's moves and effects, as the test bench follows them without playing a fight.

use duelist_core::{
    ActionRules, BodyRules, CERTAIN, Course, EffectRules, Frames, MoveArgs, MoveRules, Stamina,
    Timeline, Value,
};

use super::{
    Link, action, event,
    kit::{EffectId, Form, Kit, MoveId},
    sense,
};

/// The positions of the arguments `run` and `guard` of a walk.
const GAIT: [usize; 2] = [1, 2];

const MOVE_ARGS: MoveArgs = MoveArgs {
    link: 0,
    leads: Link::Opener as Value..=Link::Middle as Value,
    follows: Link::Middle as Value..=Link::Finisher as Value,
    reach: 1,
    distance: sense::DISTANCE,
    target: 3,
    enemies: sense::ENEMIES,
};

pub(super) fn of(kit: &Kit) -> BodyRules {
    let mut rules = BodyRules::default();
    rules.actions = fixed_actions(kit);
    let moves = (0..kit.moves.len() as u32).map(|nth| Course::Move(move_rules(kit, MoveId(nth))));
    rules.actions.extend(moves.map(|course| ActionRules { course, sets: Vec::new() }));
    let effects = kit.effects.iter().enumerate().map(|(at, effect)| EffectRules {
        sense: sense::HAS + at,
        lasts: effect.lasts.map(Frames),
        then: effect.then.as_ref().map(position),
        replaces: effect.replaces.iter().map(position).collect(),
        arrived: event::EFFECT,
        ended: event::EFFECT_ENDED,
    });
    rules.effects = effects.collect();
    rules.stamina =
        Some(Stamina { sense: sense::STAMINA, most: kit.stamina, regained: kit.stamina_regen });
    rules.clock = Some(sense::CLOCK);
    rules
}

fn fixed_actions(kit: &Kit) -> Vec<ActionRules> {
    let mut actions = vec![ActionRules::default(); action::FIRST_MOVE.index()];
    for (id, arrives, rests_unless) in [
        (action::APPROACH, true, Some(GAIT.to_vec())),
        (action::RETREAT, true, Some(GAIT.to_vec())),
        (action::STRAFE, false, Some(GAIT.to_vec())),
        (action::GUARD, false, None),
        (action::WAIT, false, Some(Vec::new())),
        (action::TURN, true, Some(Vec::new())),
        (action::GO_HOME, true, Some(Vec::new())),
    ] {
        actions[id.index()].course = Course::OnFoot { arrives, rests_unless };
    }
    actions[action::REFILL.index()].sets =
        vec![(sense::STAMINA, kit.stamina), (sense::HP, CERTAIN), (sense::HEALTH, kit.health)];
    actions
}

fn move_rules(kit: &Kit, id: MoveId) -> MoveRules {
    let rule = &kit[id];
    let variants = rule.variants.iter();
    MoveRules {
        plain: timeline(&kit[rule.plain]),
        variants: variants.map(|(when, form)| (position(when), timeline(&kit[*form]))).collect(),
        cost: rule.stamina,
        charges: (rule.charges != Value::MAX).then(|| kit.charges_sense(id)),
        landed: (event::LANDED, id.0 as Value),
        args: MOVE_ARGS,
    }
}

fn timeline(form: &Form) -> Timeline {
    let swings = form.swings.iter().map(|swing| (Frames(swing.at), Frames(0)));
    let missiles = form.missiles.iter().map(|missile| (Frames(missile.at), Frames(0)));
    let areas = form.areas.iter().map(|area| (Frames(area.at.0), Frames(area.delay.0)));
    Timeline {
        length: Frames(form.length),
        combo: form.combo.map(Frames),
        applies: form.applies.iter().map(|(at, effect)| (Frames(*at), position(effect))).collect(),
        carries: form.carries.iter().map(position).collect(),
        blows: swings.chain(missiles).chain(areas).collect(),
        restores: form.recovery.map(|recovery| (Frames(recovery.at), recovery.stamina)),
    }
}

fn position(effect: &EffectId) -> usize {
    effect.0 as usize
}
