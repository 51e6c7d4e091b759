//! A match: agents in blocks of games that cancel the luck of the seat, the first move and the dice.

use std::ops::ControlFlow;

use super::batches::{Batches, Playable};
use super::error::SimError;
use super::run_spec::RunSpec;
use super::runner::Runner;
use super::scores::Side;
use super::seating::{Rotation, Seating};
use super::totals::{Chunk, Totals};
use crate::stats::Sprt;

pub(crate) struct Match {
    pub(crate) run: RunSpec,
    seating: Seating,
    pub(crate) totals: Totals,
    /// A sequential test of the first agent, which ends the match once it accepts either hypothesis.
    pub(crate) sprt: Option<Sprt>,
}

impl Match {
    pub(crate) fn new(game: &dyn Playable, run: RunSpec, sprt: Option<Sprt>) -> Match {
        let run = RunSpec { rotation: Rotation::Blocks, ..run };
        let seating = run.seating(&game.info().teams);
        Match { totals: Totals::new(&run, seating.seats()), run, seating, sprt }
    }

    pub(crate) fn block_size(&self) -> u64 {
        self.seating.seats().pow(2) as u64
    }

    /// In the order in which they were first named.
    pub(crate) fn sides(&self) -> Vec<Side<'_>> {
        let side = |(players, score): (Vec<usize>, _)| Side {
            name: &self.run.agents[players[0]],
            seats: players.iter().map(|&player| self.seating.seats_of(player)).sum(),
            seating: self.seating,
            score,
        };
        self.run.sides().into_iter().zip(&self.totals.scores).map(side).collect()
    }

    /// The games that no one won, even by forfeit.
    pub(crate) fn undecided(&self) -> u64 {
        let tally = &self.totals.tally;
        tally.games() - tally.won() - tally.forfeits.total()
    }

    /// Plays so many games, which are whole blocks.
    pub(crate) fn play(&mut self, batches: &dyn Batches, games: u64, runner: &mut Runner<'_>) -> Result<(), SimError> {
        runner.begin_all(0, games);
        runner.play(batches, 0..games, &mut |chunk: Chunk| {
            self.totals.merge(&chunk.totals);
            let is_decided = self.sprt.is_some_and(|sprt| self.sides()[0].decision(sprt).is_some());
            if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}
