//! How a study was played and judged.

use super::report::Report;
use crate::balance::{Level, Variant};
use crate::language::say;
use crate::report::line::{Line, phrase};
use crate::sim::SAMPLE;

impl Report<'_> {
    pub(super) fn method(&self) -> Vec<Line> {
        let Report { findings, plan, language, .. } = *self;
        let level = |level: &Level| {
            let cells = findings.cells.iter().filter(|cell| cell.job.level == level.agent);
            let behind = level.meaning.as_ref().map(|agent| format!(" ({agent})")).unwrap_or_default();
            let games: u64 = cells.map(|cell| cell.tally.games()).sum();
            say!(language, "method-level", level = self.level(&level.agent) + &behind, games = games)
        };
        let levels = plan.levels.iter().map(level).collect::<Vec<_>>().join("; ");
        let has_learned = plan.levels.iter().any(Level::is_learned);
        let has_model = has_learned || plan.unjudged || plan.variants.iter().any(|variant| variant.judge.is_some());
        let judge = if has_model { "model" } else { "evaluation" };
        let mut lines = vec![
            phrase!(language, "method-levels", levels = levels),
            phrase!(language, "method-seed", seed = plan.seed.to_string(), turns = plan.max_turns),
            phrase!(language, "method-verdicts", margin = self.points(plan.margin), edge = self.points(plan.edge())),
            phrase!(language, "method-intervals", shares = findings.judged),
        ];
        if plan.auto {
            lines.push(phrase!(language, "method-auto"));
        }
        if let Some(precision) = plan.precision {
            lines.push(phrase!(language, "method-precision", precision = self.points(precision)));
        }
        if findings.cells.iter().any(|cell| plan.run_spec(&cell.job).weighs_luck) {
            lines.push(phrase!(language, "method-dice"));
        }
        lines.push(phrase!(
            language,
            "method-sample",
            games = SAMPLE,
            judge = judge,
            seconds = plan.seconds_per_action
        ));
        if let Some(set) = plan.levels.iter().chain([&plan.confirmation]).find(|level| level.learners > 0) {
            let sizes = findings.cells.iter().chain(&findings.confirmations).map(|cell| plan.learners_of(&cell.job));
            let (count, most) = (set.learners, sizes.max().unwrap_or(0).max(set.learners));
            let count =
                if most > count { language.range([count, most].map(|it| it.to_string())) } else { count.to_string() };
            lines.push(phrase!(language, "method-learners", level = self.level(&set.agent), count = count));
        }
        if has_learned {
            lines.push(phrase!(language, "method-models"));
        }
        if plan.variants.iter().any(Variant::has_position) {
            lines.push(phrase!(language, "method-position"));
        }
        if self.strongest_cells().any(|cell| cell.best_opening().is_some()) {
            lines.push(phrase!(language, "method-openings", players = self.best_players()));
        }
        lines
    }
}
