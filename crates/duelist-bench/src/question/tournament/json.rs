//! A tournament as JSON, in which entrants go by their names.

use duelist_lab::{Bout, Cup, FightHash, Match, Mishap, Placing, RoundRobin, Stop};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Knockout, TournamentAnswer};
use crate::Provisos;

#[derive(Serialize)]
struct Document<'a> {
    entrants: usize,
    fights: u64,
    seed: u64,
    hash: FightHash,
    stopped: Stop,
    labels: &'a [String],
    standings: Standings<'a>,
    #[serde(flatten)]
    league: Option<League<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bracket: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cup: Option<Value>,
    errors: Vec<Mishap>,
    #[serde(flatten)]
    provisos: Provisos,
}

/// Written an entrant at a time, since each may have hundreds of labels.
struct Standings<'a> {
    answer: &'a TournamentAnswer,
    placings: Vec<Placing>,
}

impl Serialize for Standings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.placings.iter().map(|it| self.answer.placing(it)))
    }
}

#[derive(Serialize)]
struct League<'a> {
    fights_per_pairing: u64,
    matrix: Matrix<'a>,
}

/// How many fights the row won against the column, both in the order of the standings. It is written
/// a row at a time, since the largest roster's would not fit in memory.
struct Matrix<'a> {
    league: &'a RoundRobin,
    order: Vec<usize>,
}

impl<'a> League<'a> {
    fn of(league: &'a RoundRobin, standings: &[Placing]) -> League<'a> {
        let order = standings.iter().map(|it| it.entrant).collect();
        League { fights_per_pairing: league.fights_per_pairing(), matrix: Matrix { league, order } }
    }
}

impl Serialize for Matrix<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let wins = |own, rival| (own != rival).then(|| self.league.between(own, rival).wins);
        let row = |&own: &usize| Vec::from_iter(self.order.iter().map(|&rival| wins(own, rival)));
        serializer.collect_seq(self.order.iter().map(row))
    }
}

impl Serialize for TournamentAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (fights, hash) = self.totals();
        let standings = self.standings();
        let document = Document {
            entrants: standings.len(),
            fights,
            seed: self.seed,
            hash,
            stopped: if self.interrupted { Stop::Interrupted } else { Stop::Fights },
            labels: self.roster.labels(),
            standings: Standings { answer: self, placings: standings.clone() },
            league: self.league.as_ref().map(|league| League::of(league, &standings)),
            bracket: self.knockout.as_ref().map(|knockout| self.lines(knockout)),
            cup: self.cup().map(|cup| self.played(cup)),
            errors: self.errors(),
            provisos: self.roster.provisos(),
        };
        document.serialize(serializer)
    }
}

impl TournamentAnswer {
    fn placing(&self, &Placing { entrant, place, score, .. }: &Placing) -> Value {
        let own = &self.roster.contenders()[entrant];
        let labels = self.roster.labels().iter().zip(&own.labels);
        let mut row = json!({
            "place": place,
            "name": own.name,
            "labels": Map::from_iter(labels.map(|(title, text)| (title.clone(), json!(text)))),
            "fights": score.fights(),
            "wins": score.wins,
            "draws": score.draws,
            "losses": score.losses,
            "win_rate": score.win_rate(),
            "ci95": score.ci95(),
        });
        if let Some(Knockout { bracket, prospects, .. }) = &self.knockout {
            row["seed"] = json!(bracket.seed_of(entrant));
            if let Some(prospects) = prospects {
                row["odds"] = json!(prospects[entrant]);
            }
        }
        row
    }

    fn lines(&self, Knockout { bracket, rules, .. }: &Knockout) -> Value {
        let lines = bracket.lines().into_iter().map(|line| line.map(|it| self.name(it)));
        let mut draw = json!(rules);
        draw["lines"] = json!(Vec::from_iter(lines));
        draw
    }

    fn played(&self, cup: &Cup) -> Value {
        let of_match = |round: usize, number: usize, Match { sides, winner, bouts, .. }: &Match| {
            let fights = bouts
                .iter()
                .enumerate()
                .map(|(at, it)| self.bout(it, self.saved.get(&[round, number, at])));
            json!({
                "round": round + 1,
                "match": number + 1,
                "entrants": Vec::from_iter(sides.iter().map(|&(it, _)| self.name(it))),
                "games": Vec::from_iter(sides.iter().map(|&(_, games)| games)),
                "winner": self.name(*winner),
                "fights": Vec::from_iter(fights),
            })
        };
        let matches = cup.rounds.iter().enumerate().flat_map(|(round, matches)| {
            matches.iter().enumerate().map(move |(number, it)| of_match(round, number, it))
        });
        let champion = self.name(cup.champion);
        json!({ "champion": champion, "hash": cup.hash, "matches": Vec::from_iter(matches) })
    }

    fn bout(&self, bout: &Bout, replay: Option<&String>) -> Value {
        json!({
            "seats": bout.seats.map(|it| self.name(it)),
            "seed": bout.seed,
            "winner": bout.winner().map(|it| self.name(it)),
            "game_to": bout.game_to.map(|it| self.name(it)),
            "finish": bout.summary.verdict.finish,
            "frames": bout.summary.frames,
            "hash": bout.summary.hash,
            "replay": replay,
        })
    }
}
