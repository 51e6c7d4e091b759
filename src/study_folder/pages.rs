//! The replay pages of the games that a report names.

use crate::balance::{Plan, StudyError};
use crate::catalog::{AnyGame, CatalogError};
use crate::report::balance::{Example, Report};
use crate::report::viewer::PageText;
use crate::sim::{NeededModels, Playable, RunSpec, Runner};

/// Each example's page by its path, from its game played again.
pub(super) fn pages(
    games: &[&AnyGame],
    plan: &Plan,
    report: &Report<'_>,
    examples: Vec<Example>,
    runner: &mut Runner<'_>,
) -> Result<Vec<(String, String)>, StudyError> {
    let run = |example: &Example| (games[example.job.variant] as &dyn Playable, plan.run_spec(&example.job));
    runner.train(&NeededModels::of_runs(examples.iter().map(run))?)?;
    let page = |example: Example| -> Result<_, CatalogError> {
        let (game, run) = (&games[example.job.variant], plan.run_spec(&example.job));
        let (_, played) = game.notated()?.replay(&RunSpec { judge: None, ..run.clone() }, example.index)?;
        let page_text = PageText {
            language: report.language,
            title: report.title_of(&example),
            report: Some("../report.html"),
            judge: run.judge,
            ..PageText::default()
        };
        Ok((example.path(), played.page(&page_text, &run.recipes)?))
    };
    Ok(examples.into_iter().map(page).collect::<Result<_, _>>().map_err(|error| error.to_string())?)
}
