//! The result of a tournament, for a reader and for a script.

use serde_json::{Value, json};

use super::contest::forfeit_line;
use super::table::{aligned, row};
use crate::sim::{Forfeits, Tournament};
use crate::stats::Estimate;
use crate::text::{Format, counted};

/// One agent's results.
struct Entrant<'a> {
    /// Its place among the agents as they were named.
    player: usize,
    name: &'a str,
    elo: Estimate,
    forfeits: Forfeits,
}

pub(crate) struct Ranking<'a> {
    tournament: &'a Tournament,
    /// From the strongest.
    entrants: Vec<Entrant<'a>>,
}

impl<'a> Ranking<'a> {
    pub(crate) fn new(tournament: &'a Tournament) -> Self {
        let agents = tournament.manifest.agents.iter().zip(tournament.ratings()).enumerate();
        let mut entrants: Vec<Entrant<'a>> =
            agents.map(|(player, (name, elo))| Entrant { player, name, elo, forfeits: Forfeits::default() }).collect();
        for (&player, forfeits) in tournament.pairings.iter().flat_map(|it| it.players.iter().zip(&it.forfeits)) {
            entrants[player].forfeits.merge(forfeits);
        }
        entrants.sort_by(|one, other| other.elo.value.total_cmp(&one.elo.value));
        Ranking { tournament, entrants }
    }

    fn games(&self) -> u64 {
        self.tournament.games()
    }

    fn score(&self, one: &Entrant<'_>, other: &Entrant<'_>) -> Option<f64> {
        self.tournament.score(one.player, other.player)
    }

    /// The places in the ranking below which no one took a point from anyone above.
    fn unbounded_gaps(&self) -> impl Iterator<Item = usize> {
        (1..self.entrants.len()).filter(|&place| {
            let (above, below) = self.entrants.split_at(place);
            above.iter().all(|one| below.iter().all(|other| self.score(one, other).is_none_or(|score| score == 1.0)))
        })
    }

    pub(crate) fn text(&self, heading: &str) -> String {
        let numbers = (1..=self.entrants.len()).map(|number| number.to_string());
        let mut rows = vec![row!["", "agent", "Elo (95% interval)"].into_iter().chain(numbers).collect()];
        for (number, entrant) in (1..).zip(&self.entrants) {
            let score = |other| {
                self.score(entrant, other).map_or("–".to_owned(), |score| Format::Plain(1).number(100.0 * score))
            };
            let start = row![number, entrant.name, Format::Signed(0).full(entrant.elo)];
            rows.push(start.into_iter().chain(self.entrants.iter().map(score)).collect());
        }
        let gap = |place: usize| {
            format!(
                "No one from {} down took a point from those above, so that gap may be far wider.\n",
                self.entrants[place].name
            )
        };
        let forfeits = self.entrants.iter().map(|entrant| forfeit_line(entrant.name, &entrant.forfeits));
        format!(
            "{heading}: {} of {}, seed {}\n\n{}\nEach row has its per cent of the points against each column. The ratings average 0.\n{}",
            counted(self.tournament.pairings.len() as u64, "pairing"),
            counted(self.games(), "game"),
            self.tournament.manifest.seed,
            aligned(&rows, 2),
            self.unbounded_gaps().map(gap).chain(forfeits).collect::<String>()
        )
    }

    pub(crate) fn json(&self) -> Value {
        let rating = |Entrant { name, elo, forfeits, .. }: &Entrant<'_>| json!({"agent": name, "elo": elo.value, "low": elo.low, "high": elo.high, "forfeits": forfeits.json()});
        let manifest = &self.tournament.manifest;
        let pairing = |[one, other]: [usize; 2]| {
            let score = self.tournament.score(one, other);
            json!({"agent": manifest.agents[one], "opponent": manifest.agents[other], "games": self.games(), "score": score})
        };
        json!({
            "game": manifest.game, "rules": manifest.rules, "seed": manifest.seed,
            "ratings": Vec::from_iter(self.entrants.iter().map(rating)),
            "pairings": Vec::from_iter(self.tournament.pairings.iter().map(|it| pairing(it.players))),
            "unbounded_above": Vec::from_iter(self.unbounded_gaps().map(|place| self.entrants[place].name)),
        })
    }
}
