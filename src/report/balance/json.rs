//! A study's verdicts and advice, for a script. The figures are in `summary.csv`.

use serde_json::{Value, json};

use super::report::Report;
use crate::balance::{Advice, Cell, Conclusion, Loss, Recommendation, Screened};
use crate::language::Language;

impl Report<'_> {
    /// Its sentences are in English, whatever the language of the report.
    pub(crate) fn json(&self) -> Value {
        let findings = self.findings;
        let name = |variant: usize| &self.plan.variants[variant].name;
        let places = |places: Conclusion| json!({"verdict": places.verdict.to_string(), "doubt": places.doubt, "largest_imbalance": places.bounds});
        let cell = |cell: &Cell| {
            json!({
                "variant": name(cell.job.variant), "level": cell.job.level, "games": cell.tally.games(),
                "verdict": cell.fairness.verdict.to_string(), "doubt": cell.fairness.doubt,
                "largest_imbalance": cell.fairness.bounds, "games_needed": cell.fairness.games_needed,
                "best_opening": cell.best_opening().map(|best| json!({"turn": best.subject, "share": best.bounds(), "games": best.games, "wins_too_often": cell.is_undone()})),
                "draw_share": cell.drawn(), "yields_per_game": cell.yields().map(|yields| yields.estimate.value),
                "places": cell.places.map(places), "imbalance_change": cell.imbalance_change,
                "learners": self.plan.learners_of(&cell.job),
            })
        };
        let recommendation = |recommendation: &Recommendation| {
            let excluded = recommendation
                .excluded
                .iter()
                .map(|&(variant, limit)| json!({"variant": name(variant), "limit": limit}));
            json!({
                "baseline": name(recommendation.baseline), "advice": recommendation.advice, "variant": recommendation.variant.map(name),
                "grade": recommendation.grade,
                "fairest": recommendation.fairest.map(name), "excluded": excluded.collect::<Vec<_>>(),
                "confirmation": recommendation.confirmation.as_ref().map(cell),
            })
        };
        let trial = |trial: &Cell| json!({"trial": trial.job.purpose, "cell": cell(trial)});
        let mut json = json!({
            "title": self.plan.title, "seed": self.plan.seed, "games": findings.games,
            "cells": findings.cells.iter().map(cell).collect::<Vec<_>>(),
            "recommendations": findings.recommendations.iter().map(recommendation).collect::<Vec<_>>(),
            "trials": findings.trials.iter().map(trial).collect::<Vec<_>>(),
            "findings": Report::new(findings, Language::English, self.about).sentences(),
        });
        if self.plan.repair {
            self.add_repair(&mut json);
        }
        json
    }

    fn add_repair(&self, json: &mut Value) {
        let recommendation = &self.findings.recommendations[0];
        let name = |variant: usize| &self.plan.variants[variant].name;
        json["advice"] = match recommendation.advice {
            Advice::Change => "change",
            Advice::KeepFair | Advice::KeepUndecided | Advice::KeepUndone => "keep",
            _ => "none-found",
        }
        .into();
        let change = |variant: usize| json!({"variant": name(variant), "rules": self.plan.variants[variant].rules});
        json["change"] = json!(recommendation.fairest.map(change));
        let runner_up = |&(variant, loss): &(usize, Loss)| json!({"variant": name(variant), "lost": loss.key()});
        json["runners_up"] = recommendation.runners_up.iter().map(runner_up).collect();
        let candidate = |Screened { variant, cell, .. }: &Screened| json!({"variant": variant.name, "round": cell.job.round, "games": cell.tally.games(), "largest_imbalance": cell.imbalance.value});
        json["screened"] = self.findings.screened.iter().map(candidate).collect();
    }
}
