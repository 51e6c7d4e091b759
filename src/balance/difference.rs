//! Whether two plans are of one study. Only what a user asks for counts, so a plan from a release that measured less is
//! still the same study.

use super::level::Level;
use super::plan::Plan;
use crate::sim::first_difference;
use crate::text::{counted, quote};

impl Plan {
    /// The first thing in which another plan differs, however the commands that made them were spelled.
    pub(super) fn difference(&self, other: &Plan) -> Option<String> {
        first_difference(self.settings(), other.settings())
    }

    /// Whether an earlier plan asks for the same of the same agents by name, with another budget or less precision.
    pub(super) fn differs_only_in_effort(&self, earlier: &Plan) -> bool {
        let without_effort = |plan: &Plan| {
            let mut plan = Plan { budget: None, precision: None, ..plan.clone() };
            for level in plan.levels.iter_mut().chain([&mut plan.confirmation]) {
                (level.games, level.most) = (0, 0);
            }
            plan.settings()
        };
        let [precision, before] = [self, earlier].map(|plan| plan.precision.unwrap_or(f64::INFINITY));
        let differs = precision < before || precision == before && self.budget != earlier.budget;
        self.auto && earlier.auto && differs && without_effort(self) == without_effort(earlier)
    }

    /// The settings, in words. Two plans' lists keep in step up to their first difference.
    fn settings(&self) -> Vec<String> {
        let limit = |limit: Option<f64>, what: &str| match limit {
            Some(limit) => format!("a limit of {limit} on {what}"),
            None => format!("no limit on {what}"),
        };
        // A size that the study chose follows from how it began, and is no setting.
        let asked =
            |level: &Level| Level { learners: if self.sizes_sets { 0 } else { level.learners }, ..level.clone() };
        let levels: Vec<String> = self.levels.iter().map(|level| asked(level).to_string()).collect();
        let meanings: Vec<&str> = self.levels.iter().filter_map(|level| level.meaning.as_deref()).collect();
        let mut settings = vec![
            format!("game {}", self.game.as_deref().unwrap_or_default()),
            if self.repair { "a search for a repair" } else { "no search for a repair" }.to_owned(),
            format!("seed {}", self.seed),
            self.precision.map_or("no precision".to_owned(), |it| format!("a precision of {} points", it * 1e6 / 1e4)),
            self.budget.map_or("no budget".to_owned(), |budget| format!("a budget of {}", counted(budget, "game"))),
            format!("the levels {}", levels.join(", ")),
            format!("levels that stand for {}", meanings.join(", ")),
            format!("a confirmation at {}", asked(&self.confirmation)),
            format!("a margin of {} points", self.margin * 1e6 / 1e4),
            format!("a limit of {} turns", self.max_turns),
            limit(self.max_length, "the mean turns"),
            limit(self.max_minutes, "the mean minutes"),
            limit(self.min_skill, "the part played by skill"),
            if self.restricted.is_empty() { "no restricted play" } else { "restricted play" }.to_owned(),
            format!("{} seconds an action", self.seconds_per_action),
            if self.best_reply { "a best reply" } else { "no best reply" }.to_owned(),
            format!("the models {}", serde_json::json!(self.recipes)),
            if self.adds_learners { "sets that may grow" } else { "sets of a fixed size" }.to_owned(),
            format!("the title {}", quote(&self.title)),
            counted(self.variants.len() as u64, "variant"),
        ];
        for variant in &self.variants {
            settings.extend([
                format!("the variant {}", quote(&variant.name)),
                if variant.rules.is_empty() { "default rules".to_owned() } else { variant.rules.join(" ") },
                format!("the baseline {}", quote(&self.variants[variant.baseline].name)),
            ]);
        }
        settings
    }
}
