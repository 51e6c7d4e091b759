//! The result of a match, for a reader and for a script.

use serde_json::{Value, json};

use super::figures::Style;
use super::summary::distinct_line;
use super::table::{aligned, row};
use crate::sim::Scores;
use crate::stats::{Estimate, Sprt, elo};
use crate::text::{counted, thousands};

pub(crate) struct Standings<'a> {
    pub(crate) agents: &'a [String],
    pub(crate) seats: usize,
    pub(crate) seed: u64,
    pub(crate) scores: &'a Scores,
    /// The sequential test of the first agent, if one was asked for.
    pub(crate) sprt: Option<Sprt>,
}

impl Standings<'_> {
    /// A player's Elo against the rest of the table: 0 if it scores in proportion to its seats.
    fn elo(&self, player: usize) -> Estimate {
        let even = Scores::even_share(player, self.seats, self.agents.len());
        self.scores.score(player).map(|score| elo(score) - elo(even))
    }

    /// The test's log-likelihood ratio, and its verdict.
    fn verdict(&self, sprt: Sprt) -> (f64, &'static str) {
        let (blocks, score, variance) =
            (self.scores.blocks(), self.scores.mean_score(0), self.scores.score_variance(0));
        let verdict =
            sprt.decision(blocks, score, variance).map_or("undecided", |higher| if higher { "H1" } else { "H0" });
        (sprt.ratio(blocks, score, variance), verdict)
    }

    pub(crate) fn text(&self, heading: &str) -> String {
        let scores = self.scores;
        let mut rows = vec![row!["agent", "wins", "win share (95% interval)", "Elo against the rest"]];
        for (player, agent) in self.agents.iter().enumerate() {
            let (share, elo) = (Style::Percent.full(scores.win_share(player)), Style::Signed(0).full(self.elo(player)));
            rows.push(row![agent, thousands(scores.wins(player)), share, elo]);
        }
        rows.push(row!["no winner", thousands(scores.undecided)]);
        let test = self.sprt.map(|sprt| {
            let ((ratio, verdict), Sprt { lower, higher }) = (self.verdict(sprt), sprt);
            let verdict = if verdict == "undecided" { verdict.to_owned() } else { format!("{verdict} accepted") };
            format!(
                "SPRT of {}, H0 {lower:+} Elo against H1 {higher:+}: {verdict} (ratio {ratio:.2}, bounds ±{:.2})\n",
                self.agents[0],
                Sprt::BOUND
            )
        });
        format!(
            "{heading}: {} in {}, seed {}\n\n{}\n{}{}",
            counted(scores.games, "game"),
            counted(scores.blocks(), "block"),
            self.seed,
            aligned(&rows, 1),
            distinct_line(scores.fingerprints.len() as u64, scores.games),
            test.unwrap_or_default(),
        )
    }

    pub(crate) fn json(&self) -> Value {
        let scores = self.scores;
        let agent = |(player, name): (usize, &String)| {
            json!({
                "agent": name, "wins": scores.wins(player), "win_share": scores.win_share(player),
                "score": scores.score(player), "elo": self.elo(player),
            })
        };
        let test = self.sprt.map(|sprt| {
            let (ratio, verdict) = self.verdict(sprt);
            json!({"elo0": sprt.lower, "elo1": sprt.higher, "llr": ratio, "bound": Sprt::BOUND, "verdict": verdict})
        });
        json!({
            "seed": self.seed, "games": scores.games, "blocks": scores.blocks(), "no_winner": scores.undecided,
            "distinct_games": scores.fingerprints.len(),
            "agents": self.agents.iter().enumerate().map(agent).collect::<Vec<_>>(), "sprt": test,
        })
    }
}
