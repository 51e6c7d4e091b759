//! Solving a game that has keys, and auditing agents against the solution.

use std::ops::Range;
use std::time::Instant;

use super::error::CatalogError;
use super::opened::{Opened, state_of};
use crate::agent::{Regret, RegretTest};
use crate::game::{Configurable, Keyed, Notation, follow};
use crate::report::solution::{Analysis, Audited};
use crate::sim::{SimError, Workers};
use crate::solve::{Progress, Solver};
use crate::text::require;

/// A game that has keys.
pub(crate) trait Solvable: Send + Sync {
    fn solve(&self, request: &SolveRequest<'_>) -> Result<Analysis, CatalogError>;
}

pub(crate) struct SolveRequest<'a> {
    pub(crate) position: Option<&'a str>,
    pub(crate) memory: Option<u64>,
    pub(crate) threads: Option<usize>,
    /// The agents to audit, each in so many games from this seed.
    pub(crate) audit: &'a [String],
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) solving: &'a (dyn Fn(Progress) + Sync),
    /// Is told of an agent, and how many of its games have been played.
    pub(crate) auditing: &'a dyn Fn(&str, u64),
}

impl<G: Configurable + Keyed + Notation> Solvable for Opened<G> {
    fn solve(&self, request: &SolveRequest<'_>) -> Result<Analysis, CatalogError> {
        let game = &self.game;
        let start = state_of(game, request.position)?;
        let position = request.position.is_some().then_some(&start);
        require!(request.audit.is_empty() || game.seats() == 2, "--audit needs two players, not {}", game.seats());
        let players = request.audit.iter().map(|name| self.player(name)).collect::<Result<Vec<_>, _>>()?;

        let started = Instant::now();
        let mut solver = Solver::new(game).progress(request.solving);
        if let Some(position) = position {
            solver = solver.position(position.clone());
        }
        if let Some(memory) = request.memory {
            solver = solver.memory(memory);
        }
        if let Some(threads) = request.threads {
            solver = solver.threads(threads);
        }
        let solution = solver.solve()?;
        let mut analysis = Analysis::new(game, &solution, position, started.elapsed().as_secs_f64());

        let audit =
            RegretTest { game, solution: &solution, position, seed: request.seed, max_turns: G::ABOUT.max_turns };
        for player in &players {
            let regret = sum_losses(player.name(), &|index| audit.play(player, index), request)?;
            analysis.audit.push(Audited { agent: player.name().to_owned(), seed: request.seed, regret });
        }
        Ok(analysis)
    }
}

/// What an agent loses in the games of its audit.
fn sum_losses(
    agent: &str,
    play: &(dyn Fn(u64) -> Regret + Sync),
    request: &SolveRequest<'_>,
) -> Result<Regret, SimError> {
    let mut regret = Regret::default();
    let work = |games: Range<u64>| Ok(games.map(play).collect::<Vec<_>>());
    Workers::new(request.threads)?.try_in_order::<_, SimError>(0..request.games, &work, &mut |games| {
        games.iter().for_each(|game| regret.merge(game));
        (request.auditing)(agent, regret.games());
        Ok(())
    })?;
    Ok(regret)
}

/// A seat's chance under perfect play in each of some states that can follow `root`, with half of each game that no
/// one wins.
pub(super) fn exact_chances<G: Keyed>(
    game: &G,
    root: &G::State,
    states: &[G::State],
    seat: usize,
    threads: Option<usize>,
) -> Result<Vec<f64>, CatalogError> {
    require!(game.seats() == 2, "`perfect` needs two players, not {}", game.seats());
    let mut solver = Solver::new(game).position(root.clone());
    if let Some(threads) = threads {
        solver = solver.threads(threads);
    }
    let solution = solver.solve()?;
    let chance = |state| {
        let seat = follow(game, root, seat, state);
        let wins = solution.value_at(state)?.perfect?.wins_by_seat;
        Some((1.0 + wins[seat] - wins[1 - seat]) / 2.0)
    };
    Ok(states.iter().map(chance).collect::<Option<_>>().expect("what follows the root has been solved"))
}
