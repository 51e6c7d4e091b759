//! Training the models that a command is about to need, with a progress bar.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;

use super::{interrupt, terminal};
use crate::agent::AgentError;
use crate::catalog::AnyGame;
use crate::learn::{Cache, Recipe};
use crate::sim::RunSpec;

/// The steps of the bar for each model.
pub(super) const STEPS: u64 = 1000;

pub(super) fn bar(models: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {eta} left; {wide_msg}");
    terminal::progress(models as u64 * STEPS, "").with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Whether a game refuses the model's file of one of these agents. A command that looks at a position then opens the
/// game from there, since that may be where the model was trained from.
pub(super) fn refuses_a_file(game: &AnyGame, agents: &[String]) -> bool {
    agents.iter().any(|agent| matches!(game.learner().recipe(agent), Err(AgentError::Model { .. })))
}

/// The models that some runs need.
#[derive(Default)]
pub(super) struct Needs<'a>(Vec<(&'a AnyGame, Recipe)>);

impl<'a> Needs<'a> {
    pub(super) fn of(game: &'a AnyGame, run: &RunSpec) -> Result<Self, AgentError> {
        let mut needs = Needs::default();
        needs.add(game, run).map(|()| needs)
    }

    pub(super) fn of_agent(game: &'a AnyGame, agent: &str) -> Result<Self, AgentError> {
        Ok(Needs(game.learner().recipe(agent)?.map(|recipe| (game, recipe)).into_iter().collect()))
    }

    pub(super) fn add(&mut self, game: &'a AnyGame, run: &RunSpec) -> Result<(), AgentError> {
        for agent in run.agents.iter().chain(&run.judge) {
            // Asking reads a model's file, which spares training it again if it is still the one recorded.
            let present = game.learner().recipe(agent);
            let recipe = run.recipes.get(agent).cloned().map_or(present, |recorded| Ok(Some(recorded)))?;
            self.0.extend(
                recipe.filter(|recipe| self.0.iter().all(|(_, own)| own != recipe)).map(|recipe| (game, recipe)),
            );
        }
        Ok(())
    }

    /// Trains them all into the cache, and says where they are.
    pub(super) fn store(&self, threads: Option<usize>) -> anyhow::Result<String> {
        self.train(threads)?;
        let mut listing = String::new();
        for (_, recipe) in &self.0 {
            let path = Cache::default().path(recipe).filter(|path| path.is_file());
            listing += &format!(
                "{}\n",
                path.context("the cache cannot be written: name another folder in FAIRBOARD_CACHE")?.display()
            );
        }
        Ok(listing)
    }

    /// Trains those that are not at hand. Several are trained side by side, which is quicker than sharing out each.
    pub(super) fn train(&self, threads: Option<usize>) -> Result<(), AgentError> {
        let threads = threads.unwrap_or_else(rayon::current_num_threads).max(1);
        let lanes = threads.min(self.0.len());
        let bar = bar(self.0.len());
        let next = AtomicUsize::new(0);
        let lane = || {
            while let Some((game, recipe)) = self.0.get(next.fetch_add(1, Ordering::Relaxed)) {
                let mut shown = 0;
                let mut advance = |done: f64| {
                    let now = ((done * STEPS as f64) as u64).max(shown);
                    bar.inc(now - std::mem::replace(&mut shown, now));
                };
                game.learner().model(recipe, &mut |progress, _| {
                    bar.set_message(format!("training learner {} for {game}", recipe.seed));
                    advance(progress.done);
                    if interrupt::requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                })?;
                advance(1.0);
            }
            Ok(())
        };
        let on_own_pool = || match ThreadPoolBuilder::new().num_threads(threads / lanes).build() {
            Ok(pool) => pool.install(lane),
            Err(_) => lane(),
        };
        std::thread::scope(|scope| {
            let lanes: Vec<_> = (0..lanes).map(|_| scope.spawn(on_own_pool)).collect();
            lanes.into_iter().try_for_each(|lane| lane.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}
