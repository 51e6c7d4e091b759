//! Where a study's games are played. This is the only part of a study that knows the game's type.

use std::ops::Range;

use super::detail::{Detail, Judge, SAMPLE};
use super::plan::{Job, Plan, Purpose};
use crate::agent::Player;
use crate::game::{Game, Record};
use crate::sim::{Simulation, Tally};

/// Plays a study's runs.
pub(crate) trait Arena: Sync {
    /// Plays some consecutive games of a run on this thread.
    fn play(&self, plan: &Plan, job: &Job, games: Range<u64>) -> (Vec<Record>, Tally, Detail);
}

/// Each variant of a game, with a player for each level by name.
pub(crate) struct Tables<G: Game> {
    pub(super) variants: Vec<(G, Vec<Player<G>>)>,
    pub(super) judge: Option<Judge<G>>,
}

impl<G: Game> Tables<G> {
    /// The run that a job stands for. The job must be of the plan that these tables were set for.
    pub(crate) fn simulation(&self, plan: &Plan, job: &Job) -> Simulation<'_, G> {
        let (game, players) = &self.variants[job.variant];
        let named = |name: &str| players.iter().find(|player| player.name() == name).cloned();
        let others = job.among.iter().flat_map(|weaker| std::iter::repeat_n(named(weaker), game.seats() - 1));
        let lineup = [named(&job.level)].into_iter().chain(others).flatten();
        Simulation::new(game).players(lineup).seed(job.seed).max_turns(plan.max_turns)
    }
}

impl<G: Game> Arena for Tables<G> {
    fn play(&self, plan: &Plan, job: &Job, games: Range<u64>) -> (Vec<Record>, Tally, Detail) {
        let (simulation, mut detail) = (self.simulation(plan, job), Detail::default());
        let sample = if job.purpose == Purpose::Skill { 0 } else { SAMPLE };
        let (records, tally) =
            simulation.play_sampling(games, sample, &mut |play| detail.watch(simulation.game, self.judge, play));
        (records, tally, detail)
    }
}
