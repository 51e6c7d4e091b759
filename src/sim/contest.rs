//! Matches between agents, in blocks that cancel the luck of the seat, the first move and the dice.

use super::scores::Block;
use super::{Fingerprint, Seating, SimError, Simulation, play_seated};
use crate::agent::Player;
use crate::game::{Batch, Deal, Game};

/// A match. A block plays one sequence of dice with every seating of the players and every seat to begin.
pub(crate) struct Contest<'g, G: Game> {
    pub(crate) game: &'g G,
    pub(crate) players: Vec<Player<G>>,
    pub(crate) seed: u64,
    pub(crate) max_turns: u32,
}

impl<G: Game> Contest<'_, G> {
    pub(crate) fn block_size(&self) -> u64 {
        self.game.seats().pow(2) as u64
    }

    pub(crate) fn check(&self, games: u64) -> Result<(), SimError> {
        Simulation::new(self.game).players(self.players.clone()).max_turns(self.max_turns).check(games)
    }

    pub(crate) fn play_block(&self, block: u64) -> Block {
        let (seats, size) = (self.game.seats(), self.block_size());
        let seating = Seating::new(seats, &self.players.iter().map(Player::name).collect::<Vec<_>>());
        let batch = Batch::new(self.seed, block * size..(block + 1) * size, self.max_turns);
        let mut results = Block::default();
        for index in batch.games.clone() {
            let first = (index % size) as usize / seats;
            let deal = Deal {
                index,
                first,
                dice: batch.dice(block),
                choices: batch.choices(index),
                max_turns: self.max_turns,
            };
            let lineup = seating.lineup(block, index as usize % seats);
            let player = |seat: usize| usize::from(lineup[seat]);
            let mut fingerprint = Fingerprint::default();
            let record =
                play_seated(self.game, deal, |seat| &self.players[player(seat)], |_, action| fingerprint.add(action));
            results.add(lineup, record.winner(), fingerprint.of(&record));
        }
        results
    }
}
