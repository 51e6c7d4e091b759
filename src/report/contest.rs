//! The result of a match, for a reader and for a script.

use serde_json::{Value, json};

use super::summary::{distinct_line, wins_json, wins_text};
use super::table::{aligned, row};
use crate::sim::{Forfeits, Match, Side};
use crate::stats::Sprt;
use crate::text::{Format, counted, thousands};

pub(crate) struct Standings<'a>(pub(crate) &'a Match);

/// Says how many games an agent forfeited, if any.
pub(super) fn forfeit_line(agent: &str, forfeits: &Forfeits) -> String {
    let games = counted(forfeits.total(), "game");
    if forfeits.is_empty() { String::new() } else { format!("{agent} lost {games} by forfeit: {forfeits}\n") }
}

impl Standings<'_> {
    /// The hypothesis that the sequential test has accepted.
    fn accepted(&self, sprt: Sprt) -> Option<&'static str> {
        self.0.sides()[0].decision(sprt).map(|higher| if higher { "H1" } else { "H0" })
    }

    fn sprt_line(&self, sprt: Sprt) -> String {
        format!(
            "SPRT of {}, H0 {:+} Elo against H1 {:+}: {} (ratio {:.2}, bounds ±{:.2})\n",
            self.0.sides()[0].name,
            sprt.lower,
            sprt.higher,
            self.accepted(sprt).map_or("undecided".to_owned(), |hypothesis| format!("{hypothesis} accepted")),
            self.0.sides()[0].ratio(sprt),
            Sprt::BOUND
        )
    }

    pub(crate) fn text(&self, heading: &str) -> String {
        let (contest, sides) = (self.0, self.0.sides());
        let (games, distinct) = (contest.totals.tally.games(), contest.totals.tally.distinct_games().unwrap_or(0));
        let mut rows =
            vec![row!["agent", "seats", "wins", "win share (95% interval)", "for a seat", "Elo against the rest"]];
        for side in &sides {
            rows.push(row![
                side.name,
                side.seats,
                wins_text(side.wins()),
                Format::Percent(2).full(side.win_share()),
                Format::Percent(2).number(side.win_share_per_seat().value),
                Format::Signed(0).full(side.elo())
            ]);
        }
        rows.push(row!["no winner", "", thousands(contest.undecided())]);
        let forfeits: String = sides.iter().map(|side| forfeit_line(side.name, side.forfeits())).collect();
        format!(
            "{heading}: {} in {}, seed {}\n\n{}\n{forfeits}{}{}",
            counted(games, "game"),
            counted(games / contest.block_size(), "block"),
            contest.run.seed,
            aligned(&rows, 1),
            distinct_line(distinct, games),
            contest.sprt.map(|sprt| self.sprt_line(sprt)).unwrap_or_default(),
        )
    }

    pub(crate) fn json(&self) -> Value {
        let (contest, sides) = (self.0, self.0.sides());
        let (games, distinct) = (contest.totals.tally.games(), contest.totals.tally.distinct_games().unwrap_or(0));
        let agent = |side: &Side<'_>| {
            json!({
                "agent": side.name, "wins": wins_json(side.wins()), "win_share": side.win_share(),
                "score": side.score(), "elo": side.elo(),
                "seats": side.seats, "win_share_per_seat": side.win_share_per_seat(),
                "forfeits": side.forfeits().json(),
            })
        };
        let test = contest.sprt.map(|sprt| {
            json!({
                "elo0": sprt.lower, "elo1": sprt.higher, "llr": sides[0].ratio(sprt), "bound": Sprt::BOUND,
                "verdict": self.accepted(sprt).unwrap_or("undecided"),
            })
        });
        json!({
            "seed": contest.run.seed, "games": games, "blocks": games / contest.block_size(), "no_winner": contest.undecided(),
            "distinct_games": distinct,
            "agents": sides.iter().map(agent).collect::<Vec<_>>(), "sprt": test,
        })
    }
}
