//! The flaws of one move and its variants.

use duelist_core::Seat;

use super::{Bounded, known};
use crate::{
    Flaw, Flaws, Time,
    ring::{Area, Direction, Fighter, Hit, Move, Shot, Travel, hazards::MAX_HAZARDS},
};

pub(super) fn check(seat: Seat, name: &str, spec: &Move, fighter: &Fighter, found: &mut Vec<Flaw>) {
    let flaws_of = |spec: &Move| {
        let mut found = Vec::new();
        Timeline { length: spec.length }.check(spec, fighter, &mut Flaws::new(seat, &mut found));
        found
    };
    let plain = flaws_of(spec);
    found.extend(plain.iter().cloned().map(|flaw| under(&["moves", name], flaw)));
    if !Flaws::new(seat, found).at("moves").at(name).few("when", spec.when.len()) {
        return;
    }
    for (effect, variant) in &spec.when {
        known(
            effect,
            fighter,
            &mut Flaws::new(seat, found).at("moves").at(name).at("when").at(effect),
        );
        // A flaw that a variant only inherits has been reported once already.
        let own = flaws_of(&spec.varied(variant)).into_iter().filter(|flaw| !plain.contains(flaw));
        found.extend(own.map(|flaw| under(&["moves", name, "when", effect], flaw)));
    }
}

fn under(keys: &[&str], mut flaw: Flaw) -> Flaw {
    flaw.path.splice(..0, keys.iter().map(ToString::to_string));
    flaw
}

#[derive(Clone, Copy)]
struct Timeline {
    length: Time,
}

impl Timeline {
    fn check(self, spec: &Move, fighter: &Fighter, flaws: &mut Flaws<'_>) {
        flaws.lasting("length", spec.length);
        flaws.bound("stamina", spec.stamina);
        flaws.bound("charges", spec.charges);
        flaws.bound("turn_rate", spec.turn_rate);
        self.frame("combo", spec.combo, flaws);
        self.frame("track", spec.track.filter(|track| track.0 > 0), flaws);
        self.parts(spec, flaws);
        flaws.each("travel", &spec.travel, |travel, flaws| self.travel(travel, flaws));
        flaws.each("hits", &spec.hits, |hit, flaws| self.hit(hit, flaws));
        flaws.each("shots", &spec.shots, |shot, flaws| self.shot(shot, flaws));
        flaws.each("areas", &spec.areas, |area, flaws| self.area(area, flaws));
        flaws.each("carries", &spec.carries, |name, flaws| known(&name.0, fighter, flaws));
        flaws.each("applies", &spec.applies, |apply, flaws| {
            known(&apply.effect.0, fighter, &mut flaws.at("effect"));
            self.frame("at", apply.at, flaws);
        });
    }

    fn parts(self, spec: &Move, flaws: &mut Flaws<'_>) {
        if let Some(advance) = spec.advance {
            flaws.at("advance").bound("speed", advance.speed);
            flaws.at("advance").bound("until", advance.until);
        }
        if let Some(window) = spec.untouchable {
            self.window(window.from, window.to, &mut flaws.at("untouchable"));
        }
        if let Some(parry) = spec.parry {
            self.window(parry.from, parry.to, &mut flaws.at("parry"));
            flaws.at("parry").lasting("stun", parry.stun);
        }
        if let Some(warp) = spec.warp {
            self.frame("at", warp.at, &mut flaws.at("warp"));
            flaws.at("warp").bound("distance", warp.distance);
        }
        if let Some(restore) = spec.restore {
            self.frame("at", restore.at, &mut flaws.at("restore"));
            flaws.at("restore").bound("health", restore.health);
            flaws.at("restore").bound("stamina", restore.stamina);
        }
    }

    fn travel(self, travel: &Travel, flaws: &mut Flaws<'_>) {
        self.window(travel.from, travel.to, flaws);
        flaws.bound("by", travel.by);
        flaws.bound("stop", travel.stop);
        if travel.stop.is_some() && travel.toward != Direction::Ahead {
            flaws.at("stop").add("only travel ahead can stop at the target", "remove `stop`");
        }
    }

    fn hit(self, hit: &Hit, flaws: &mut Flaws<'_>) {
        self.frame("at", hit.at, flaws);
        flaws.bound("damage", hit.damage);
        flaws.bound("reach", hit.reach);
        flaws.width("width", hit.width);
        flaws.bound("aim", hit.aim);
        flaws.bound("drain", hit.drain);
        flaws.bound("knockback", hit.knockback);
        if let Some(hold) = hit.grab {
            flaws.lasting("grab", hold);
        }
    }

    fn shot(self, shot: &Shot, flaws: &mut Flaws<'_>) {
        self.frame("at", shot.at, flaws);
        flaws.bound("damage", shot.damage);
        flaws.bound("speed", shot.speed);
        flaws.bound("range", shot.range);
        flaws.bound("radius", shot.radius);
        flaws.width("spread", shot.spread);
        flaws.bound("drain", shot.drain);
        if shot.speed.0 == 0.0 {
            flaws.at("speed").add("the shot would never move", "give it a speed, or use an area");
        }
        if !(1..=MAX_HAZARDS).contains(&(shot.count as usize)) {
            flaws
                .at("count")
                .add("`count` is out of range", format!("it runs from 1 to {MAX_HAZARDS}"));
        }
    }

    fn area(self, area: &Area, flaws: &mut Flaws<'_>) {
        self.frame("at", area.at, flaws);
        flaws.bound("delay", area.delay);
        flaws.bound("radius", area.radius);
        flaws.bound("damage", area.damage);
    }

    fn window(self, from: Time, to: Time, flaws: &mut Flaws<'_>) {
        self.frame("from", from, flaws);
        self.frame("to", to, flaws);
        if to < from {
            let message =
                format!("it ends on frame {}, before it starts on frame {}", to.0, from.0);
            flaws.at("to").add(message, "swap `from` and `to`");
        }
    }

    /// A move without a length has a flaw already, and its frames would only repeat it.
    fn frame(self, key: &str, frame: impl Into<Option<Time>>, flaws: &mut Flaws<'_>) {
        let Time(length) = self.length;
        if let Some(Time(frame)) = frame.into()
            && length > 0
            && !(1..=length).contains(&frame)
        {
            let help = format!("its frames run from 1f to {length}f");
            flaws.at(key).add(format!("frame {frame} is outside the move"), help);
        }
    }
}
