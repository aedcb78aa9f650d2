//! From the text of a rule to its form, with every name looked up.

use duelist_core::{EventId, Frames, Judge, Kind, Member, Role, Seat, Type, Value, World};

use super::{
    rows,
    rule::{Form, Rule, Signal},
    words::{Read, Remedy, RuleError, Word, Words},
};
use crate::Matchup;

/// What a rule can demand or forbid. Of two with one name, the earlier kind is meant.
const DEEDS: [Kind; 2] = [Kind::Move, Kind::Act];

/// What a time can be measured from, beside events.
const CUES: [Kind; 4] = [Kind::Move, Kind::Act, Kind::Effect, Kind::State];

/// Reads a rule about the fighter in `seat`.
pub(crate) fn read_rule<W: World, B: Judge>(
    matchup: &Matchup<W, B>,
    seat: Seat,
    text: &str,
) -> Result<Rule<B::Mind>, RuleError> {
    let role = matchup.role(seat);
    let brain = &matchup.brains()[seat.index()];
    let mut reader = Reader { words: Words::of(text), role, brain };
    let form = reader.form()?;
    reader.words.one_of(&[""])?;
    Ok(Rule { text: text.trim().into(), seat, form })
}

struct Reader<'a, B> {
    words: Words<'a>,
    role: &'a Role,
    brain: &'a B,
}

impl<B: Judge> Reader<'_, B> {
    fn form(&mut self) -> Read<Form<B::Mind>> {
        let mut ahead = self.words;
        let opens_with_deed = self.find(&DEEDS, ahead.take().text()).is_some();
        if self.words.eat("never") {
            self.never()
        } else if self.words.eat("at") {
            self.quota()
        } else if opens_with_deed || ahead.eat("within") {
            let deed = self.deed()?;
            self.words.expect("within")?;
            let (time, cue) = self.time_from("after")?;
            Ok(Form::Follows { deed, time, cue })
        } else {
            let keywords = Remedy::Keyword(vec!["never".into(), "at".into()]);
            Err(self.words.peek().unexpected("`never`, `at most`, `at least` or a move", keywords))
        }
    }

    fn never(&mut self) -> Read<Form<B::Mind>> {
        let is_taken = self.find(&DEEDS, self.words.peek().text()).is_some();
        if self.words.eat("idle for") {
            return self.time().map(Form::NeverIdle);
        } else if !is_taken && self.words.eat("idle") {
            self.words.expect("for")?;
        }
        let deed = self.deed()?;
        Ok(match self.words.one_of(&["within", "when", ""])? {
            "within" => {
                self.time_from("of").map(|(time, cue)| Form::NeverNear { deed, time, cue })?
            }
            "when" => self
                .words
                .rest(|text| Ok(Form::NeverWhen(deed, self.brain.condition(text)?, text.into())))?,
            _ => Form::Never(deed),
        })
    }

    fn quota(&mut self) -> Read<Form<B::Mind>> {
        let is_floor = self.words.one_of(&["most", "least"])? == "least";
        let count = self.count()?;
        let deed = self.deed()?;
        let is_run = self.words.one_of(if is_floor { &["per"] } else { &["in", "per"] })? == "in";
        self.words.expect(if is_run { "a row" } else { "fight" })?;
        Ok(match count {
            _ if is_floor => Form::AtLeastPerFight(count, deed),
            0 => Form::Never(deed),
            _ if is_run => Form::AtMostInARow {
                most: count,
                deed,
                passed_over: rows::passed_over(self.role, deed),
            },
            _ => Form::AtMostPerFight(count, deed),
        })
    }

    fn count(&mut self) -> Read<u32> {
        let word = self.words.take();
        let wrong = |_| word.unexpected("a count such as `2`", Remedy::Keyword(Vec::new()));
        word.text().parse().map_err(wrong)
    }

    fn time(&mut self) -> Read<Frames> {
        let word = self.words.take();
        let help = Remedy::Advice(Some("write it with its unit and no space: `40s`, `45f`".into()));
        let written = self.brain.quantity(word.text()).map_or_else(|| word.text().parse(), Ok);
        let tick_rate = self.role.schema.tick_rate();
        match written.and_then(|time| time.to_value(Type::Time, tick_rate)) {
            Ok(frames @ 1..) => Ok(Frames(frames as u32)),
            Ok(_) => Err(word.unexpected("a time of at least one frame", Remedy::Advice(None))),
            Err(_) if word.text().is_empty() => Err(word.unexpected("a time", help)),
            Err(error) => Err(word.error(error.to_string(), help)),
        }
    }

    fn time_from(&mut self, keyword: &'static str) -> Read<(Frames, Signal)> {
        let time = self.time()?;
        self.words.expect(keyword)?;
        Ok((time, self.cue()?))
    }

    fn deed(&mut self) -> Read<Signal> {
        let word = self.words.take();
        let found = self.find(&DEEDS, word.text());
        found.ok_or_else(|| self.unknown("move or act", &word, self.names(&DEEDS).collect()))
    }

    fn cue(&mut self) -> Read<Signal> {
        let word = self.words.take();
        let events = self.role.schema.events();
        let event = events.iter().position(|event| event.name == word.text());
        let event = event.map(|at| EventId(at as u32));
        if let Some(id) = event.filter(|_| self.words.eat("(")) {
            let member = self.carried(id)?;
            return self.words.expect(")").map(|()| Signal::Heard(id, Some(member)));
        }
        self.find(&CUES, word.text()).or(event.map(|id| Signal::Heard(id, None))).ok_or_else(|| {
            let known = self.names(&CUES).chain(events.iter().map(|event| event.name.clone()));
            self.unknown("move, act, effect, state or event", &word, known.collect())
        })
    }

    /// The member that an event must carry.
    fn carried(&mut self, id: EventId) -> Read<Value> {
        let word = self.words.take();
        let schema = &self.role.schema;
        let event = &schema.events()[id.index()];
        let Some(ty @ Type::Enum(of)) = event.carries else {
            let help = Remedy::Advice(Some(format!("write `{}` alone", event.name)));
            return Err(word.error(format!("`{}` carries no name to match", event.name), help));
        };
        let of = &schema.enums()[of.index()];
        let unknown = || self.unknown(&of.name.to_lowercase(), &word, schema.choices(ty));
        of.find(word.text()).ok_or_else(unknown)
    }

    fn members(&self, kind: Kind) -> Vec<Member> {
        let named = |names: &[String]| names.iter().map(|name| name.as_str().into()).collect();
        match kind {
            Kind::Move => self.role.moves.clone(),
            Kind::Effect => self.role.effects.clone(),
            Kind::Act => named(self.brain.acts()),
            _ => named(self.brain.states()),
        }
    }

    fn find(&self, kinds: &[Kind], name_or_id: &str) -> Option<Signal> {
        kinds.iter().find_map(|&kind| {
            let at = self.members(kind).iter().position(|member| member.is(name_or_id))?;
            Some(Signal::Logged(kind, at as u32))
        })
    }

    fn names(&self, kinds: &[Kind]) -> impl Iterator<Item = String> {
        kinds.iter().flat_map(|&kind| self.members(kind)).map(|member| member.name)
    }

    fn unknown(&self, what: &str, word: &Word<'_>, mut known: Vec<String>) -> RuleError {
        let fighter = &self.role.name;
        let name = word.text();
        if name.is_empty() {
            return word.unexpected(&format!("the name of a {what}"), Remedy::Keyword(Vec::new()));
        }
        let message = format!("{fighter} has no {what} called `{name}`");
        if let Some(whole) = known.iter().find(|known| known.starts_with(&format!("{name} "))) {
            let help = format!("a name with spaces goes in quotes: \"{whole}\"");
            return word.error(message, Remedy::Advice(Some(help)));
        }
        if name.parse::<u32>().is_ok() {
            let members = self.role.moves.iter().chain(&self.role.effects);
            let offered = members.filter(|member| known.contains(&member.name));
            let ids: Vec<_> = offered.filter_map(|member| Some(member.id?.to_string())).collect();
            known = if ids.is_empty() { known } else { ids };
        }
        word.error(message, Remedy::Name(known))
    }
}
