//! What a match adds up. Games within a block are not independent, so each block is one observation.

use std::collections::BTreeSet;

use super::forfeits::Forfeits;
use super::seating::{Lineup, Seating};
use crate::game::MAX_SEATS;
use crate::stats::{Confidence, Estimate, Fractions, Histogram, Sprt, elo};

/// The parts into which a game's point is cut, so that any number of seats can share it in whole numbers.
pub(super) const PARTS: u32 = 840;

/// The results of the games of one block.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    games: u32,
    undecided: u32,
    /// In [`PARTS`], by the player's place in the list. Those who win a game together share it.
    wins: [u32; MAX_SEATS],
    pub(super) forfeits: [Forfeits; MAX_SEATS],
    fingerprints: Vec<u64>,
}

impl Block {
    /// Counts a game, given the seats of the team that won it, and the hash of its actions if it has one.
    pub(crate) fn add(&mut self, lineup: Lineup, winners: &[usize], fingerprint: Option<u64>) {
        self.games += 1;
        self.undecided += u32::from(winners.is_empty());
        winners.iter().for_each(|&seat| self.wins[usize::from(lineup[seat])] += PARTS / winners.len() as u32);
        self.fingerprints.extend(fingerprint);
    }

    fn wins_of(&self, players: &[usize]) -> u32 {
        players.iter().map(|&player| self.wins[player]).sum()
    }

    /// The points of players who have so many of a table's seats, in [`PARTS`]. A game that no one won is shared.
    pub(super) fn points(&self, players: &[usize], seats: usize, table: usize) -> u32 {
        self.wins_of(players) + PARTS / table as u32 * seats as u32 * self.undecided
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
    pub(crate) forfeits: Forfeits,
    /// The seats of the whole table.
    table: usize,
    /// How many seats share a win.
    team_size: f64,
    /// Its places in the list of players.
    players: Vec<usize>,
    /// By block, in [`PARTS`].
    wins: Histogram,
    /// By block, in [`PARTS`]. A game that no one won is shared by the seats.
    points: Histogram,
}

impl Scores {
    /// No games yet between the players with these names.
    ///
    /// Copies of one agent are one side, unless there is no other agent for them to be measured against.
    pub(crate) fn new(seating: Seating, names: &[impl AsRef<str>]) -> Scores {
        let pooled = names.iter().any(|name| name.as_ref() != names[0].as_ref());
        let mut sides: Vec<Side> = Vec::new();
        for (player, name) in names.iter().map(AsRef::as_ref).enumerate() {
            let place = sides.iter().position(|side| pooled && side.name == name).unwrap_or_else(|| {
                sides.push(Side::new(name, seating));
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
        self.sides[0].wins.moments().count
    }

    /// Whether the first agent has half of the seats, as a sequential test of it needs.
    pub(crate) fn first_has_half(&self) -> bool {
        2 * self.sides[0].seats == self.sides[0].table
    }

    /// The log-likelihood ratio of a sequential test of the first agent.
    pub(crate) fn ratio(&self, sprt: Sprt) -> f64 {
        sprt.ratio(&self.sides[0].scores())
    }

    /// Whether a sequential test of the first agent accepts the higher difference, once it accepts either.
    pub(crate) fn decision(&self, sprt: Sprt) -> Option<bool> {
        sprt.decision(&self.sides[0].scores())
    }
}

impl Side {
    fn new(name: &str, seating: Seating) -> Side {
        Side {
            name: name.to_owned(),
            seats: 0,
            forfeits: Forfeits::default(),
            table: seating.seats(),
            team_size: seating.team_size(),
            players: Vec::new(),
            wins: Histogram::default(),
            points: Histogram::default(),
        }
    }

    fn add(&mut self, block: &Block) {
        self.players.iter().for_each(|&player| self.forfeits.merge(&block.forfeits[player]));
        self.wins.record(block.wins_of(&self.players), 1);
        self.points.record(block.points(&self.players, self.seats, self.table), 1);
    }

    fn block_size(&self) -> f64 {
        self.table.pow(2) as f64
    }

    /// Its share of the points of each block.
    fn scores(&self) -> Fractions {
        Fractions::of(&self.points, f64::from(PARTS) * self.block_size())
    }

    /// The games that it won. Agents who win a game together have a part of it each.
    pub(crate) fn wins(&self) -> f64 {
        self.wins.moments().sum as f64 / f64::from(PARTS)
    }

    /// The share of all games that it won.
    pub(crate) fn win_share(&self) -> Estimate {
        Fractions::of(&self.wins, f64::from(PARTS) * self.block_size()).mean(Confidence::USUAL)
    }

    /// How often one of its seats won, alone or with a partner.
    pub(crate) fn win_share_per_seat(&self) -> Estimate {
        self.win_share().map(|share| (share * self.team_size / self.seats as f64).min(1.0))
    }

    /// Its share of the points.
    pub(crate) fn score(&self) -> Estimate {
        self.scores().mean(Confidence::USUAL)
    }

    /// Its Elo against the rest of the table: 0 if it scores in proportion to its seats.
    pub(crate) fn elo(&self) -> Estimate {
        self.score().map(|score| elo(score) - elo(self.seats as f64 / self.table as f64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;
    use crate::stats::coverage::{Law, SHARES, assert_covers};

    /// A block in which each player of the list won so many games, and no one won `undecided` more.
    fn block(wins: &[u32], undecided: u32) -> Block {
        let mut block = Block { games: wins.iter().sum::<u32>() + undecided, undecided, ..Block::default() };
        block.wins.iter_mut().zip(wins).for_each(|(parts, wins)| *parts = PARTS * wins);
        block
    }

    fn unplayed(seats: usize, names: &[&str]) -> Scores {
        Scores::new(Seating::new(seats, names), names)
    }

    fn sides(scores: &Scores) -> Vec<(&str, usize, f64)> {
        scores.sides.iter().map(|side| (side.name.as_str(), side.seats, side.wins())).collect()
    }

    #[test]
    fn copies_of_an_agent_are_one_side() {
        let mut scores = unplayed(4, &["a", "b", "b", "b"]);
        scores.add(&block(&[7, 1, 2, 2], 4));
        assert_eq!(sides(&scores), [("a", 1, 7.0), ("b", 3, 5.0)]);
        // With its share of the four games that no one won, each has half of the points: odds three times, and a
        // third of, those of its seats.
        for (side, odds) in scores.sides.iter().zip([3.0, 1.0 / 3.0f64]) {
            assert!(side.score().value == 0.5 && (side.elo().value - 400.0 * odds.log10()).abs() < 1e-9);
        }
        assert_eq!(scores.sides[1].win_share_per_seat().value, 5.0 / 16.0 / 3.0);
    }

    #[test]
    fn an_agent_that_meets_only_itself_is_not_pooled() {
        assert_eq!(sides(&unplayed(4, &["a", "a"])), [("a", 2, 0.0), ("a", 2, 0.0)]);
    }

    /// Plays matches at a table of `seats` between one player and the rest, whose blocks come from each law in turn.
    /// The games that the first does not win go to the second, or else to no one.
    fn assert_holds(case: &str, seats: usize, laws: &[Law], drawn: bool, stream: &mut Stream) {
        let size = seats.pow(2) as u32;
        let even = 1.0 / seats as f64;
        let share = laws.iter().map(Law::mean).sum::<f64>() / laws.len() as f64 / f64::from(size);
        let score = if drawn { share + (1.0 - share) * even } else { share };
        let elo = 400.0 * (score / (1.0 - score) * (seats - 1) as f64).log10();
        for blocks in [5, 50, 500] {
            assert_covers(&format!("{case}, {blocks} blocks"), [share, score, elo], || {
                let mut scores = unplayed(seats, &["a", "b", "b", "b"][..seats]);
                for law in laws.iter().cycle().take(blocks) {
                    let wins = law.draw(stream);
                    scores.add(&if drawn { block(&[wins], size - wins) } else { block(&[wins, size - wins], 0) });
                }
                [Side::win_share, Side::score, Side::elo].map(|figure| figure(&scores.sides[0]))
            });
        }
    }

    #[test]
    fn intervals_hold_however_the_games_of_a_block_go_together() {
        let mut stream = Stream::new(1);
        for share in SHARES {
            for (seats, together, drawn) in [(2, 0.0, false), (2, 0.3, true), (4, 0.0, true), (4, 0.3, false)] {
                let law = Law::of_block(seats * seats, share, together);
                assert_holds(&format!("{share} at {seats}, {together}"), seats as usize, &[law], drawn, &mut stream);
            }
        }
    }

    #[test]
    fn intervals_hold_when_the_dice_cancel_in_nearly_every_block() {
        let law = Law::new([0.005, 0.01, 0.93, 0.025, 0.03]);
        assert_holds("paired", 2, &[law], false, &mut Stream::new(2));
    }

    /// The orders' differences count as noise, so this errs on the wide side, even in a match that ends in mid-round.
    #[test]
    fn intervals_hold_when_blocks_go_through_orders_that_differ() {
        let mut stream = Stream::new(3);
        for share in SHARES {
            let laws =
                [0.4, 0.6, 0.9, 1.1, 1.4, 1.6].map(|losses| Law::of_block(16, 1.0 - (1.0 - share) * losses, 0.0));
            assert_holds(&format!("{share} by order"), 4, &laws, false, &mut stream);
        }
    }
}
