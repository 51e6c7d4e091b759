//! A learning curve, for a reader and for a script.

use serde_json::{Value, json};

use super::table::{aligned, row};
use crate::learn::{Aim, Model, Point};
use crate::sim::Tally;
use crate::stats::{Confidence, Estimate};
use crate::text::{Format, counted, thousands};

/// A model's games, without a search, at a table of a rival.
pub(crate) struct Trial {
    /// The games that it had learned from.
    pub(crate) after: u64,
    pub(crate) tally: Tally,
}

pub(crate) struct Training<'a> {
    pub(crate) model: &'a Model,
    pub(crate) rival: &'a str,
    /// The last is of the finished model, and the only one if that came from the cache.
    pub(crate) trials: Vec<Trial>,
}

impl Training<'_> {
    fn aim(&self) -> Option<Aim> {
        self.model.recipe().reply.as_ref().map(|reply| reply.aim)
    }

    /// How often the model met its aim.
    fn share(&self, Trial { tally, .. }: &Trial) -> Estimate {
        let unwon = tally.drawn() + tally.blocked() + tally.unfinished();
        let count = if self.aim() == Some(Aim::Stall) { unwon } else { tally.wins_of_player(0) };
        tally.share(count).interval(Confidence::USUAL)
    }

    fn against_rival(&self, games: u64) -> Option<Estimate> {
        self.trials.iter().find(|trial| trial.after == games).map(|trial| self.share(trial))
    }

    pub(crate) fn text(&self, heading: &str) -> String {
        let verb = if self.aim() == Some(Aim::Stall) { "stalls" } else { "wins" };
        let own = if self.aim().is_some() { "in training" } else { "against itself at half the games" };
        let mut rows = vec![row!["games", own, format!("{verb} against {}", self.rival)]];
        for &Point { games, score, error, .. } in &self.model.training().curve {
            let own = Estimate::around(score, Confidence::USUAL.z() * error).map(|share| share.clamp(0.0, 1.0));
            let rival = self.against_rival(games).map(|share| Format::Percent(2).full(share));
            rows.push(row![thousands(games), Format::Percent(2).full(own), rival.unwrap_or_default()]);
        }
        let ending = if self.model.training().levelled_off { ", by when it had levelled off" } else { "" };
        let share = self.against_rival(self.model.games()).map(|share| Format::Percent(2).full(share));
        format!(
            "{heading}: learner {}, from {}{ending}\n\n{}\nWithout a search it {verb} {} of its games at a table of {}.\n",
            self.model.recipe().seed,
            counted(self.model.games(), "game"),
            aligned(&rows, 0),
            share.unwrap_or_default(),
            self.rival,
        )
    }

    pub(crate) fn json(&self) -> Value {
        let trial =
            |trial: &Trial| json!({"after": trial.after, "games": trial.tally.games(), "share": self.share(trial)});
        json!({
            "recipe": self.model.recipe(), "games": self.model.games(), "levelled_off": self.model.training().levelled_off,
            "curve": self.model.training().curve, "rival": self.rival, "trials": self.trials.iter().map(trial).collect::<Vec<_>>(),
        })
    }
}
