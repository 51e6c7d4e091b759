//! The replay pages of the games that a report names.

use anyhow::Result;

use crate::balance::Plan;
use crate::catalog::AnyGame;
use crate::cli::models::Needs;
use crate::report::balance::{Example, Narrator};
use crate::report::viewer::Remarks;
use crate::sim::RunSpec;

/// Each example's page by its path, from its game played again.
pub(in crate::cli) fn pages(
    variants: &[AnyGame],
    plan: &Plan,
    narrator: &Narrator<'_>,
    examples: Vec<Example>,
) -> Result<Vec<(String, String)>> {
    let page = |example: Example| {
        let (game, run) = (&variants[example.job.variant], plan.run(&example.job));
        Needs::of(game, &run)?.train(None)?;
        let (_, played) = game.notated()?.replay(&RunSpec { judge: None, ..run.clone() }, example.index)?;
        let remarks = Remarks {
            language: narrator.language,
            title: narrator.title_of(&example),
            report: Some("../report.html"),
            judge: run.judge,
            ..Remarks::default()
        };
        Ok((example.path(), played.page(&remarks, &run.recipes)?))
    };
    examples.into_iter().map(page).collect()
}
