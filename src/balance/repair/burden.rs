//! What a change costs besides its fairness.

use crate::balance::cell::Cell;
use crate::balance::plan::Plan;
use crate::options::{FORBID, SETUP};

/// Changing the length, the draws or the luck by a tenth weighs as much as one more option to explain.
const WEIGHT_OF_A_WHOLE: f64 = 10.0;

/// Each part is in options to explain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Burden {
    pub(super) complexity: f64,
    pub(super) length: f64,
    /// A larger part for luck or for draws, or a smaller one.
    pub(super) skill: f64,
}

impl Burden {
    /// The burden of a cell's variant, against the baseline's cell between the same players.
    pub(super) fn of(plan: &Plan, cell: &Cell, base: &Cell) -> Burden {
        let [own, baseline] = [cell, base].map(|cell| &plan.variants[cell.job.variant]);
        let weight = |rule: &String| match rule.split('=').next() {
            Some(SETUP) => 3.0,
            Some(FORBID) => 2.0,
            _ => 1.0,
        };
        let changed: f64 = own.rules.iter().filter(|rule| !baseline.rules.contains(rule)).map(weight).sum();
        // Players must learn again what learners must.
        let is_major = own.learning.is_some() && !own.is_akin_to(baseline);
        let [turns, base_turns] = [cell, base].map(|cell| cell.tally.turns.moments().value().max(1.0));
        // Few games measure luck, so only as much counts as they show.
        let luck = cell.luck().zip(base.luck()).map(|(own, base)| own.estimate.minus(base.estimate));
        let luck = luck.map_or(0.0, |change| change.low.max(-change.high).max(0.0));
        Burden {
            complexity: changed.max(1.0) + f64::from(is_major),
            length: WEIGHT_OF_A_WHOLE * (turns / base_turns).ln().abs(),
            skill: WEIGHT_OF_A_WHOLE * (luck + (cell.drawn() - base.drawn()).max(0.0)),
        }
    }

    pub(super) fn total(self) -> f64 {
        self.complexity + self.length + self.skill
    }
}
