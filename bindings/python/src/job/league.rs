//! A tournament's results, with entrants by their names.

use duelist::{
    Batch, Diagnostics,
    tournament::{Bout, Bracket, Cup, Placing, Roster, RoundRobin},
};
use serde_json::{Map, Value, json};

use crate::{
    answer::{answer, join},
    request::Knockout,
};

pub(super) struct League {
    pub roster: Roster,
    pub knockout: Knockout,
}

impl League {
    pub(super) fn entrants(&self) -> usize {
        self.roster.contenders().len()
    }

    fn name(&self, entrant: usize) -> &str {
        &self.roster.contenders()[entrant].name
    }

    pub(super) fn play(&self, batch: &Batch<'_>, seed: u64) -> Result<String, Diagnostics> {
        let is_cup_alone = self.knockout.play && !self.knockout.bracket;
        self.report((!is_cup_alone).then(|| self.roster.round_robin(batch)).transpose()?, seed)
    }

    pub(super) fn report(
        &self,
        league: Option<RoundRobin>,
        seed: u64,
    ) -> Result<String, Diagnostics> {
        // Only an interruption leaves a league with no fights.
        let league = league.filter(|league| league.fights_per_pairing() > 0);
        let bracket = self.bracket(seed);
        let to_play = bracket.as_ref().filter(|_| self.knockout.play);
        let cup = to_play.map(|bracket| self.roster.play(bracket, seed)).transpose()?;
        let (standings, fights, hash) = match (&league, &cup) {
            (Some(it), _) => (it.standings(), it.total().fights(), it.total().hash),
            (None, Some(it)) => (it.standings(), it.bouts().count() as u64, it.hash),
            (None, None) => Default::default(),
        };
        let odds = bracket.as_ref().zip(league.as_ref()).map(|(it, league)| it.prospects(league));
        let rows = standings.iter().map(|placing| {
            let mut row = self.row(placing);
            bracket.iter().for_each(|it| row["seed"] = json!(it.seed_of(placing.entrant)));
            odds.iter().for_each(|odds| row["odds"] = json!(odds[placing.entrant]));
            row
        });
        let results = json!({
            "entrants": self.entrants(),
            "fights": fights,
            "seed": seed,
            "hash": hash,
            "labels": self.roster.labels(),
            "standings": Vec::from_iter(rows),
            "fights_per_pairing": league.as_ref().map(RoundRobin::fights_per_pairing),
            "matrix": league.as_ref().map(|league| matrix(league, &standings)),
            "bracket": bracket.as_ref().map(|bracket| self.draw(bracket)),
            "cup": cup.map(|cup| self.cup(&cup)),
        });
        Ok(answer(results, self.roster.provisos()))
    }

    fn bracket(&self, seed: u64) -> Option<Bracket> {
        let Knockout { bracket, play, best_of, rematches, shuffle } = self.knockout;
        let draw = (bracket || play).then(|| self.roster.bracket())?;
        let draw = draw.best_of(best_of).rematches(rematches);
        Some(if shuffle { draw.shuffled(seed) } else { draw })
    }

    fn row(&self, placing: &Placing) -> Value {
        let own = &self.roster.contenders()[placing.entrant];
        let cells = own.labels.iter().map(|cell| json!(cell));
        let labels = Map::from_iter(self.roster.labels().iter().cloned().zip(cells));
        let who = json!({ "place": placing.place, "name": own.name, "labels": labels });
        let mut row = join(who, placing.score);
        // A round robin keeps these only for the whole.
        if let Value::Object(row) = &mut row {
            row.retain(|key, _| key != "frames" && key != "hash");
        }
        row
    }

    fn draw(&self, bracket: &Bracket) -> Value {
        let Knockout { best_of, rematches, shuffle, .. } = self.knockout;
        let lines = Vec::from_iter(bracket.lines().iter().map(|it| it.map(|it| self.name(it))));
        json!({ "best_of": best_of, "rematches": rematches, "shuffled": shuffle, "lines": lines })
    }

    fn cup(&self, cup: &Cup) -> Value {
        let mut matches = Vec::new();
        for (round, played) in (1..).zip(&cup.rounds) {
            for (number, own) in (1..).zip(played) {
                let (entrants, games): (Vec<_>, Vec<_>) =
                    own.sides.iter().map(|&(side, games)| (self.name(side), games)).unzip();
                matches.push(json!({
                    "round": round,
                    "match": number,
                    "entrants": entrants,
                    "games": games,
                    "winner": self.name(own.winner),
                    "fights": Vec::from_iter(own.bouts.iter().map(|bout| self.bout(bout))),
                }));
            }
        }
        json!({ "champion": self.name(cup.champion), "hash": cup.hash, "matches": matches })
    }

    fn bout(&self, bout @ Bout { seats, seed, summary, game_to, .. }: &Bout) -> Value {
        let name = |entrant| self.name(entrant);
        json!({
            "seats": seats.map(name),
            "seed": seed,
            "winner": bout.winner().map(name),
            "game_to": game_to.map(name),
            "finish": summary.verdict.finish,
            "frames": summary.frames,
            "hash": summary.hash,
        })
    }
}

fn matrix(league: &RoundRobin, standings: &[Placing]) -> Vec<Vec<Option<u64>>> {
    let row = |own: &Placing| {
        let rivals = standings.iter().map(|it| Some(it.entrant).filter(|&it| it != own.entrant));
        rivals.map(|rival| Some(league.between(own.entrant, rival?).wins)).collect()
    };
    standings.iter().map(row).collect()
}
