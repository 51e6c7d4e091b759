//! What a match adds up. Games within a block are not independent, so each block is one observation.

use super::forfeits::Forfeits;
use super::seating::Seating;
use crate::game::Record;
use crate::stats::{Confidence, Estimate, Fractions, Histogram, Sprt, elo};

/// The parts into which a game's point is cut, so that any number of seats can share it in whole numbers.
pub(super) const PARTS: u32 = 840;

/// One side's results.
#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    /// By block, in [`PARTS`]. Those who win a game together share it.
    wins: Histogram,
    /// The same, with each game that no one won shared by the seats.
    pub(super) points: Histogram,
    pub(super) forfeits: Forfeits,
}

/// The seats that won a game of a match, by where their players began. A forfeit is a win for all the other teams.
fn winners(record: &Record, seating: Seating) -> Vec<usize> {
    let has_won = |&seat: &usize| match (record.winner(), record.forfeit) {
        (Some(winner), _) => seating.team(seat) == seating.team(record.began_in[winner].into()),
        (None, Some((loser, _))) => seating.team(seat) != seating.team(loser.into()),
        (None, None) => false,
    };
    (0..seating.seats()).filter(has_won).collect()
}

impl Score {
    /// That of some players in one block.
    pub(super) fn of_block(records: &[Record], seating: Seating, players: &[usize]) -> Score {
        let mut score = Score::default();
        let (mut wins, mut shared) = (0, 0);
        for record in records {
            let lineup = seating.of_game(record.index);
            let is_own = |seat: &usize| players.contains(&lineup[*seat].into());
            let winners = winners(record, seating);
            if winners.is_empty() {
                shared += PARTS / seating.seats() as u32 * (0..seating.seats()).filter(is_own).count() as u32;
            } else {
                wins += PARTS / winners.len() as u32 * winners.into_iter().filter(is_own).count() as u32;
            }
            if let Some((seat, fault)) = record.forfeit
                && record.winner().is_none()
                && is_own(&seat.into())
            {
                score.forfeits.add(fault);
            }
        }
        score.add_block(wins, shared);
        score
    }

    fn add_block(&mut self, wins: u32, shared: u32) {
        self.wins.record(wins, 1);
        self.points.record(wins + shared, 1);
    }

    pub(super) fn merge(&mut self, other: &Score) {
        self.wins.merge(&other.wins);
        self.points.merge(&other.points);
        self.forfeits.merge(&other.forfeits);
    }
}

/// An agent of a match, in all the seats that it has.
pub(crate) struct Side<'a> {
    pub(crate) name: &'a str,
    pub(crate) seats: usize,
    pub(super) seating: Seating,
    pub(super) score: &'a Score,
}

impl Side<'_> {
    pub(crate) fn forfeits(&self) -> &Forfeits {
        &self.score.forfeits
    }

    /// Whether it has half of the seats, as a sequential test of it needs.
    pub(crate) fn has_half(&self) -> bool {
        2 * self.seats == self.seating.seats()
    }

    /// The log-likelihood ratio of a sequential test of it.
    pub(crate) fn ratio(&self, sprt: Sprt) -> f64 {
        sprt.ratio(&self.shares(&self.score.points))
    }

    /// Whether that test accepts the higher difference, once it accepts either.
    pub(crate) fn decision(&self, sprt: Sprt) -> Option<bool> {
        sprt.decision(&self.shares(&self.score.points))
    }

    /// Its share of each block.
    fn shares(&self, parts: &Histogram) -> Fractions {
        Fractions::of(parts, f64::from(PARTS) * self.seating.seats().pow(2) as f64)
    }

    /// The games that it won. Agents who win a game together have a part of it each.
    pub(crate) fn wins(&self) -> f64 {
        self.score.wins.moments().sum as f64 / f64::from(PARTS)
    }

    /// The share of all games that it won.
    pub(crate) fn win_share(&self) -> Estimate {
        self.shares(&self.score.wins).mean(Confidence::USUAL)
    }

    /// How often one of its seats won, alone or with a partner.
    pub(crate) fn win_share_per_seat(&self) -> Estimate {
        self.win_share().map(|share| (share * self.seating.team_size() / self.seats as f64).min(1.0))
    }

    /// Its share of the points.
    pub(crate) fn score(&self) -> Estimate {
        self.shares(&self.score.points).mean(Confidence::USUAL)
    }

    /// Its Elo against the rest of the table: 0 if it scores in proportion to its seats.
    pub(crate) fn elo(&self) -> Estimate {
        self.score().map(|score| elo(score) - elo(self.seats as f64 / self.seating.seats() as f64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Outcome;
    use crate::random::Stream;
    use crate::sim::{Rotation, RunSpec};
    use crate::stats::coverage::{Distribution, SHARES, assert_covers};

    fn side(score: &Score, seats: usize, table: usize) -> Side<'_> {
        Side { name: "", seats, seating: Seating::new(table, &["a"]), score }
    }

    #[test]
    fn copies_of_an_agent_are_one_side() {
        let run = RunSpec::new(["a", "b", "b", "b"].map(str::to_owned).into(), 0, 1);
        assert_eq!(run.sides(), [vec![0], vec![1, 2, 3]]);
        // In a block of sixteen, each player of the list wins 7, 1, 2 and 2 games, and no one the last four.
        let seating = Seating::new(4, &run.agents).rotated(Rotation::Blocks);
        let game = |index: usize| {
            let player = [0, 0, 0, 0, 0, 0, 0, 1, 2, 2, 3, 3].get(index);
            let seat = seating.of_game(index as u64)[..4].iter().position(|own| Some(own) == player);
            Record { outcome: seat.map(Outcome::win), ..Record::new(index as u64, 0) }
        };
        let records: Vec<Record> = (0..16).map(game).collect();
        let [one, three] = [&[0][..], &[1, 2, 3]].map(|players| Score::of_block(&records, seating, players));
        let sides = [side(&one, 1, 4), side(&three, 3, 4)];
        assert_eq!(sides.each_ref().map(Side::wins), [7.0, 5.0]);
        // With its share of the four games that no one won, each has half of the points: odds three times, and a
        // third of, those of its seats.
        for (side, odds) in sides.iter().zip([3.0, 1.0 / 3.0f64]) {
            assert!(side.score().value == 0.5 && (side.elo().value - 400.0 * odds.log10()).abs() < 1e-9);
        }
        assert_eq!(sides[1].win_share_per_seat().value, 5.0 / 16.0 / 3.0);
    }

    #[test]
    fn an_agent_that_meets_only_itself_is_not_pooled() {
        assert_eq!(RunSpec::new(vec!["a".to_owned(); 2], 0, 1).sides(), [[0], [1]]);
    }

    /// Plays matches at a table of `seats` between one player and the rest, with blocks from each distribution in turn.
    /// The games that the first does not win go to the second, or else to no one.
    fn assert_holds(case: &str, seats: usize, distributions: &[Distribution], drawn: bool, stream: &mut Stream) {
        let size = seats.pow(2) as u32;
        let even = 1.0 / seats as f64;
        let share =
            distributions.iter().map(Distribution::mean).sum::<f64>() / distributions.len() as f64 / f64::from(size);
        let score = if drawn { share + (1.0 - share) * even } else { share };
        let elo = 400.0 * (score / (1.0 - score) * (seats - 1) as f64).log10();
        for blocks in [5, 50, 500] {
            assert_covers(&format!("{case}, {blocks} blocks"), [share, score, elo], || {
                let mut score = Score::default();
                for distribution in distributions.iter().cycle().take(blocks) {
                    let wins = distribution.draw(stream);
                    score.add_block(PARTS * wins, if drawn { PARTS / seats as u32 * (size - wins) } else { 0 });
                }
                let side = side(&score, 1, seats);
                [side.win_share(), side.score(), side.elo()]
            });
        }
    }

    #[test]
    fn intervals_hold_however_the_games_of_a_block_go_together() {
        let mut stream = Stream::new(1);
        for share in SHARES {
            for (seats, together, drawn) in [(2, 0.0, false), (2, 0.3, true), (4, 0.0, true), (4, 0.3, false)] {
                let distribution = Distribution::of_block(seats * seats, share, together);
                assert_holds(
                    &format!("{share} at {seats}, {together}"),
                    seats as usize,
                    &[distribution],
                    drawn,
                    &mut stream,
                );
            }
        }
    }

    #[test]
    fn intervals_hold_when_the_dice_cancel_in_nearly_every_block() {
        let distribution = Distribution::new([0.005, 0.01, 0.93, 0.025, 0.03]);
        assert_holds("paired", 2, &[distribution], false, &mut Stream::new(2));
    }

    /// The orders' differences count as noise, so this errs on the wide side, even in a match that ends in mid-round.
    #[test]
    fn intervals_hold_when_blocks_go_through_orders_that_differ() {
        let mut stream = Stream::new(3);
        for share in SHARES {
            let distributions = [0.4, 0.6, 0.9, 1.1, 1.4, 1.6]
                .map(|losses| Distribution::of_block(16, 1.0 - (1.0 - share) * losses, 0.0));
            assert_holds(&format!("{share} by order"), 4, &distributions, false, &mut stream);
        }
    }
}
