//! A study's verdicts and advice, for a script. The figures are in `summary.csv`.

use serde_json::{Value, json};

use super::prose;
use crate::balance::{Cell, Choice, Findings, Judgement};
use crate::report::document::Line;

impl Findings {
    pub(crate) fn json(&self) -> Value {
        let name = |variant: usize| &self.plan.variants[variant].name;
        let places = |places: Judgement| json!({"verdict": places.verdict.to_string(), "doubt": places.doubt, "largest_imbalance": places.bounds});
        let cell = |cell: &Cell| {
            json!({
                "variant": name(cell.job.variant), "level": cell.job.level, "games": cell.tally.games(),
                "verdict": cell.fairness.verdict.to_string(), "doubt": cell.fairness.doubt,
                "largest_imbalance": cell.fairness.bounds, "games_needed": cell.fairness.games_needed,
                "best_opening": cell.best_opening().map(|best| json!({"turn": best.subject, "share": best.estimate, "games": best.games})),
                "places": cell.places.map(places),
            })
        };
        let choice = |choice: &Choice| {
            let excluded =
                choice.excluded.iter().map(|&(variant, limit)| json!({"variant": name(variant), "limit": limit}));
            json!({
                "baseline": name(choice.baseline), "advice": choice.advice, "variant": choice.variant.map(name),
                "fairest": choice.fairest.map(name), "excluded": excluded.collect::<Vec<_>>(),
                "confirmation": choice.confirmation.as_ref().map(cell),
            })
        };
        json!({
            "title": self.plan.title, "seed": self.plan.seed, "games": self.games,
            "cells": self.cells.iter().map(cell).collect::<Vec<_>>(),
            "recommendations": self.choices.iter().map(choice).collect::<Vec<_>>(),
            "findings": prose::findings(self).iter().map(Line::plain).collect::<Vec<_>>(),
        })
    }
}
