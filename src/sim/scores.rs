//! What a match adds up. Games within a block are not independent, so each block is one observation.

use std::collections::BTreeSet;

use super::seating::{Lineup, Seating};
use crate::game::MAX_SEATS;
use crate::stats::{Confidence, Estimate, Moments, Sprt, elo};

/// The parts into which a game's point is cut, so that any number of seats can share it in whole numbers.
const PARTS: u32 = 840;

/// The results of the games of one block.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    games: u32,
    undecided: u32,
    /// By the player's place in the list.
    wins: [u32; MAX_SEATS],
    fingerprints: Vec<u64>,
}

impl Block {
    /// Counts a game, given the seat that won it and the hash of its actions, if it has them.
    pub(crate) fn add(&mut self, lineup: Lineup, winner: Option<usize>, fingerprint: Option<u64>) {
        self.games += 1;
        match winner {
            Some(seat) => self.wins[usize::from(lineup[seat])] += 1,
            None => self.undecided += 1,
        }
        self.fingerprints.extend(fingerprint);
    }
}

/// The results of a match so far.
#[derive(Clone, Debug)]
pub(crate) struct Scores {
    pub(crate) games: u64,
    /// The games that no one won.
    pub(crate) undecided: u64,
    /// In the order in which they were first named.
    pub(crate) sides: Vec<Side>,
    /// A hash of the actions of each of the first games.
    pub(crate) fingerprints: BTreeSet<u64>,
}

/// An agent's results, in all the seats that it has.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub(crate) name: String,
    pub(crate) seats: usize,
    /// The seats of the whole table.
    table: usize,
    /// Its places in the list of players.
    players: Vec<usize>,
    /// By block.
    wins: Moments,
    /// By block, in [`PARTS`]. A game that no one won is shared by the seats.
    points: Moments,
}

impl Scores {
    /// No games yet between the players with these names, at a table of so many seats.
    ///
    /// Copies of one agent are one side, unless there is no other agent for them to be measured against.
    pub(crate) fn new(seats: usize, names: &[impl AsRef<str>]) -> Scores {
        let seating = Seating::new(seats, names);
        let pooled = names.iter().any(|name| name.as_ref() != names[0].as_ref());
        let mut sides: Vec<Side> = Vec::new();
        for (player, name) in names.iter().map(AsRef::as_ref).enumerate() {
            let place = sides.iter().position(|side| pooled && side.name == name).unwrap_or_else(|| {
                sides.push(Side::new(name, seats));
                sides.len() - 1
            });
            sides[place].players.push(player);
            sides[place].seats += seating.seats_of(player);
        }
        Scores { games: 0, undecided: 0, sides, fingerprints: BTreeSet::new() }
    }

    /// Counts a whole block, of seats × seats games.
    pub(crate) fn add(&mut self, block: &Block) {
        self.games += u64::from(block.games);
        self.undecided += u64::from(block.undecided);
        self.sides.iter_mut().for_each(|side| side.add(block));
        self.fingerprints.extend(&block.fingerprints);
    }

    pub(crate) fn blocks(&self) -> u64 {
        self.sides[0].wins.count
    }

    /// Whether the first agent has half of the seats, as a sequential test of it needs.
    pub(crate) fn first_has_half(&self) -> bool {
        2 * self.sides[0].seats == self.sides[0].table
    }

    /// The log-likelihood ratio of a sequential test of the first agent.
    pub(crate) fn ratio(&self, sprt: Sprt) -> f64 {
        let Side { points, .. } = &self.sides[0];
        let whole = f64::from(PARTS * self.sides[0].block_size());
        sprt.ratio(points.count, points.value() / whole, points.variance() / whole.powi(2))
    }

    /// Whether a sequential test of the first agent accepts the higher difference, once it accepts either.
    pub(crate) fn decision(&self, sprt: Sprt) -> Option<bool> {
        let Side { points, .. } = &self.sides[0];
        let whole = f64::from(PARTS * self.sides[0].block_size());
        sprt.decision(points.count, points.value() / whole, points.variance() / whole.powi(2))
    }
}

impl Side {
    fn new(name: &str, table: usize) -> Side {
        Side {
            name: name.to_owned(),
            seats: 0,
            table,
            players: Vec::new(),
            wins: Default::default(),
            points: Default::default(),
        }
    }

    fn add(&mut self, block: &Block) {
        let wins: u32 = self.players.iter().map(|&player| block.wins[player]).sum();
        self.wins.add(wins);
        self.points.add(PARTS * wins + PARTS / self.table as u32 * self.seats as u32 * block.undecided);
    }

    fn block_size(&self) -> u32 {
        self.table.pow(2) as u32
    }

    pub(crate) fn wins(&self) -> u64 {
        self.wins.sum
    }

    /// The share of all games that it won.
    pub(crate) fn win_share(&self) -> Estimate {
        self.per_game(&self.wins, 1)
    }

    /// Its share of the points.
    pub(crate) fn score(&self) -> Estimate {
        self.per_game(&self.points, PARTS)
    }

    /// Its Elo against the rest of the table: 0 if it scores in proportion to its seats.
    pub(crate) fn elo(&self) -> Estimate {
        self.score().map(|score| elo(score) - elo(self.seats as f64 / self.table as f64))
    }

    fn per_game(&self, blocks: &Moments, parts: u32) -> Estimate {
        let mean = blocks.mean(Confidence::USUAL).map(|total| total / f64::from(parts * self.block_size()));
        // Blocks that all came out alike do not show that every block would.
        let least = Confidence::USUAL.t(blocks.count).powi(2) / (blocks.count as f64 * f64::from(self.block_size()));
        let share = if blocks.variance() > 0.0 { mean } else { Estimate::around(mean.value, least) };
        share.map(|share| share.clamp(0.0, 1.0))
    }
}
