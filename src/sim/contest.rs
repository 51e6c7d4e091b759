//! Matches between agents, in blocks that cancel the luck of the seat, the first move and the dice.

use std::collections::BTreeSet;

use super::{Fingerprint, Seating, SimError, Simulation, play_seated};
use crate::agent::Player;
use crate::game::{Batch, Deal, Game, MAX_SEATS};
use crate::stats::{Confidence, Estimate, Moments};

/// The parts into which a game's point is cut, so that any number of seats can share it in whole numbers.
const PARTS: u32 = 840;

/// A match. A block plays one sequence of dice with every seating of the players and every seat to begin.
pub(crate) struct Contest<'g, G: Game> {
    pub(crate) game: &'g G,
    pub(crate) players: Vec<Player<G>>,
    pub(crate) seed: u64,
    pub(crate) max_turns: u32,
}

/// The results of some blocks. Games within a block are not independent, so each block is one observation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scores {
    pub(crate) games: u64,
    /// The games that no one won.
    pub(crate) undecided: u64,
    wins: [Moments; MAX_SEATS],
    /// In [`PARTS`]. A game that no one won is shared by the seats.
    points: [Moments; MAX_SEATS],
    /// A hash of the actions of each of the first games.
    pub(crate) fingerprints: BTreeSet<u64>,
}

impl<G: Game> Contest<'_, G> {
    pub(crate) fn block_size(&self) -> u64 {
        self.game.seats().pow(2) as u64
    }

    pub(crate) fn check(&self, games: u64) -> Result<(), SimError> {
        Simulation::new(self.game).players(self.players.clone()).max_turns(self.max_turns).check(games)
    }

    pub(crate) fn play_block(&self, block: u64) -> Scores {
        let (seats, size) = (self.game.seats(), self.block_size());
        let seating = Seating::new(seats, &self.players.iter().map(Player::name).collect::<Vec<_>>());
        let batch = Batch::new(self.seed, block * size..(block + 1) * size, self.max_turns);
        let (mut scores, mut wins, mut points) =
            (Scores { games: size, ..Scores::default() }, [0; MAX_SEATS], [0; MAX_SEATS]);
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
            scores.fingerprints.extend(fingerprint.of(&record));
            if let Some(winner) = record.winner() {
                wins[player(winner)] += 1;
                points[player(winner)] += PARTS;
            } else {
                scores.undecided += 1;
                (0..seats).for_each(|seat| points[player(seat)] += PARTS / seats as u32);
            }
        }
        for player in 0..self.players.len() {
            scores.wins[player].add(wins[player]);
            scores.points[player].add(points[player]);
        }
        scores
    }
}

impl Scores {
    /// The share of the seats that one of `players` players has.
    pub(crate) fn even_share(player: usize, seats: usize, players: usize) -> f64 {
        (0..seats).filter(|&seat| seat % players == player).count() as f64 / seats as f64
    }

    pub(crate) fn merge(&mut self, other: &Scores) {
        self.games += other.games;
        self.undecided += other.undecided;
        self.wins.iter_mut().zip(&other.wins).for_each(|(wins, more)| wins.merge(more));
        self.points.iter_mut().zip(&other.points).for_each(|(points, more)| points.merge(more));
        self.fingerprints.extend(&other.fingerprints);
    }

    pub(crate) fn blocks(&self) -> u64 {
        self.wins[0].count
    }

    pub(crate) fn wins(&self, player: usize) -> u64 {
        self.wins[player].sum
    }

    /// The share of all games that a player won.
    pub(crate) fn win_share(&self, player: usize) -> Estimate {
        self.per_game(&self.wins[player], 1)
    }

    /// A player's share of the points.
    pub(crate) fn score(&self, player: usize) -> Estimate {
        self.per_game(&self.points[player], PARTS)
    }

    /// The same without its interval, which costs too much to work out after every block.
    pub(crate) fn mean_score(&self, player: usize) -> f64 {
        self.points[player].value() / (f64::from(PARTS) * self.block_size())
    }

    /// The variance of a player's share of one block's points.
    pub(crate) fn score_variance(&self, player: usize) -> f64 {
        self.points[player].variance() / (f64::from(PARTS) * self.block_size()).powi(2)
    }

    fn block_size(&self) -> f64 {
        self.games as f64 / self.blocks() as f64
    }

    fn per_game(&self, blocks: &Moments, parts: u32) -> Estimate {
        let mean = blocks.mean(Confidence::USUAL).map(|total| total / (f64::from(parts) * self.block_size()));
        // Blocks that all came out alike do not show that every block would.
        let least = Confidence::USUAL.t(blocks.count).powi(2) / self.games as f64;
        let share = if blocks.variance() > 0.0 { mean } else { Estimate::around(mean.value, least) };
        share.map(|share| share.clamp(0.0, 1.0))
    }
}
