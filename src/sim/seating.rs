//! Who plays which colour. Rules are about seats, which are colours; results are about players.

use crate::game::{MAX_SEATS, Record};

/// How players move from one game to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rotation {
    /// Everyone moves round a seat, and keeps one order throughout.
    OneOrder,
    /// The same, in another order each round.
    Orders,
    /// Any number of players meet two at a time, as a study's learners do.
    Pairs,
    /// A match. A block is one sequence of dice and one order, with each player in every seat and every seat to begin.
    Blocks,
    /// The same for two players who cannot halve the table. Each block is played twice, so both have the extra place.
    MirroredBlocks,
}

impl Rotation {
    /// The rotation of a stored run, by the version of its seating.
    pub(super) fn of_version(version: u32) -> Rotation {
        match version {
            2 => Rotation::Orders,
            3 => Rotation::Pairs,
            _ => Rotation::OneOrder,
        }
    }

    pub(super) fn is_in_blocks(self) -> bool {
        matches!(self, Rotation::Blocks | Rotation::MirroredBlocks)
    }
}

/// How a list of players, repeated to fill the table, is seated from one game to the next.
///
/// In a round of as many games as there are seats, everyone moves round a seat after each game. From one round to the
/// next the order changes, through every order in turn, since whom a player follows matters as much as where they sit.
///
/// In a game of teams, a list that is no longer than the teams is seated team by team. Rivals who were partners would
/// win and lose together, and their games would say nothing of either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seating {
    seats: usize,
    /// How many places the players move through, and each seat's. A place is a seat or a team.
    places: usize,
    place_of: [u8; MAX_SEATS],
    /// The lowest seat of each seat's team.
    team_of: [u8; MAX_SEATS],
    rotation: Rotation,
    players: usize,
    reorders: bool,
    /// If not 0, there are so many players, and two of them at a time take the table for a round.
    pool: usize,
}

/// The player in each seat of one game, by their place in the list.
pub(crate) type Lineup = [u8; MAX_SEATS];

/// For each number of places, the step through the orders: prime to their number, so that it meets them all, and near
/// its golden section, so that a short run samples them evenly.
const STRIDES: [u64; MAX_SEATS + 1] = [1, 1, 1, 1, 5, 13, 73, 443, 3113];

impl Seating {
    /// Its name among the versions of a stored file.
    pub(crate) const PART: &str = "seating";

    /// The seating of players with these names, of whom there is at least one, at a table without teams.
    pub(crate) fn new(seats: usize, names: &[impl AsRef<str>]) -> Seating {
        let name = |seat: usize| names[seat % names.len()].as_ref();
        let seats_of = |seat: usize| (0..seats).filter(|&other| name(other) == name(seat)).count();
        // Where all but one are alike, there is only one order.
        let reorders = (0..seats).all(|seat| seats_of(seat) + 1 < seats);
        let place_of = std::array::from_fn(|seat| seat as u8);
        Seating {
            seats,
            places: seats,
            place_of,
            team_of: place_of,
            rotation: Rotation::Orders,
            players: names.len(),
            reorders,
            pool: 0,
        }
    }

    /// The same at any table. `teams` has the lowest seat of each seat's team.
    pub(crate) fn of_teams(teams: &[usize], names: &[impl AsRef<str>]) -> Seating {
        let teams_below = |limit: usize| (0..limit).filter(|&seat| teams[seat] == seat).count();
        let (seats, places) = (teams.len(), teams_below(teams.len()));
        let team_of = std::array::from_fn(|seat| teams.get(seat).map_or(seat, |&team| team) as u8);
        if names.len() > places {
            return Seating { team_of, ..Seating::new(seats, names) };
        }
        let place_of = std::array::from_fn(|seat| teams.get(seat).map_or(seat, |&team| teams_below(team)) as u8);
        Seating { seats, place_of, team_of, ..Seating::new(places, names) }
    }

    pub(crate) fn rotated(self, rotation: Rotation) -> Seating {
        match rotation {
            Rotation::Pairs if self.players > 1 => {
                Seating { pool: self.players, team_of: self.team_of, ..Seating::new(self.seats, &["one", "other"]) }
            }
            Rotation::OneOrder => Seating { reorders: false, rotation, ..self },
            _ => Seating { rotation, ..self },
        }
    }

    /// The lowest version that seats these players so.
    pub(crate) fn version(self) -> u32 {
        match self {
            Seating { pool: 1.., .. } => 3,
            Seating { reorders: true, .. } => 2,
            _ => 1,
        }
    }

    /// The games of a block, if they are played in blocks.
    pub(crate) fn block_size(self) -> Option<u64> {
        let square = self.seats.pow(2) as u64;
        match self.rotation {
            Rotation::Blocks => Some(square),
            Rotation::MirroredBlocks => Some(2 * square),
            _ => None,
        }
    }

    /// The two players of a game, if they meet in pairs. Every ordered pair has a round in turn.
    pub(crate) fn pair(self, index: u64) -> Option<[usize; 2]> {
        let round = index / self.seats as u64;
        let pool = Some(self.pool as u64).filter(|&pool| pool > 0)?;
        let gap = 1 + round / pool % (pool - 1);
        Some([round % pool, (round % pool + gap) % pool].map(|player| player as usize))
    }

    /// How many rounds it takes to play every order.
    pub(crate) fn orders(self) -> u64 {
        if self.reorders { (1..self.places as u64).product() } else { 1 }
    }

    pub(crate) fn seats(self) -> usize {
        self.seats
    }

    pub(crate) fn places(self) -> usize {
        self.places
    }

    /// How many seats share a win.
    pub(crate) fn team_size(self) -> f64 {
        let teams = (0..self.seats).filter(|&seat| self.team(seat) == seat).count();
        self.seats as f64 / teams as f64
    }

    pub(super) fn team(self, seat: usize) -> usize {
        self.team_of[seat].into()
    }

    /// How many seats a player has.
    pub(crate) fn seats_of(self, player: usize) -> usize {
        self.place_of[..self.seats].iter().filter(|&&place| usize::from(place) % self.players == player).count()
    }

    /// Who sits where in the game with this index.
    #[inline]
    pub(crate) fn of_game(self, index: u64) -> Lineup {
        if self.players == 1 {
            return [0; MAX_SEATS];
        }
        let moved = (index % self.seats as u64) as usize;
        if let Some(size) = self.block_size() {
            let is_mirror = index % size >= self.seats.pow(2) as u64;
            return self.lineup(index / size, moved).map(|player| player ^ u8::from(is_mirror));
        }
        let lineup = self.lineup(index / self.seats as u64, moved);
        self.pair(index).map_or(lineup, |pair| lineup.map(|player| pair[usize::from(player)] as u8))
    }

    /// The player who ended a game in a seat.
    pub(crate) fn player(self, record: &Record, seat: usize) -> usize {
        self.of_game(record.index)[usize::from(record.began_in[seat])].into()
    }

    /// Who sits where in a round's order, once everyone has moved round so many seats.
    fn lineup(self, round: u64, moved: usize) -> Lineup {
        let mut lineup: Lineup = std::array::from_fn(|place| (place % self.players) as u8);
        // The order's number, in the factorial base, picks who follows the first player, and who follows them.
        let mut orders = self.orders();
        let mut number = round % orders * STRIDES[self.places] % orders;
        if self.reorders {
            for place in 1..self.places {
                orders /= (self.places - place) as u64;
                lineup[place..=place + (number / orders) as usize].rotate_right(1);
                number %= orders;
            }
        }
        lineup[..self.places].rotate_left(moved % self.places);
        self.place_of.map(|place| lineup[usize::from(place)])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

    #[test]
    fn every_seating_comes_once_before_any_comes_twice() {
        for (seats, factorial) in (2..).zip([2, 6, 24, 120, 720, 5040, 40_320]) {
            let seating = Seating::new(seats, &NAMES[..seats]);
            let lineups: HashSet<Lineup> = (0..factorial).map(|index| seating.of_game(index)).collect();
            assert_eq!(lineups.len() as u64, factorial);
        }
    }

    #[test]
    fn a_short_run_has_everyone_follow_everyone_about_equally() {
        let seating = Seating::new(8, &NAMES);
        let mut follows = [[0; 8]; 8];
        for lineup in (0..140).map(|round| seating.lineup(round, 0)) {
            (0..8).for_each(|seat| follows[usize::from(lineup[seat])][usize::from(lineup[(seat + 1) % 8])] += 1);
        }
        // 20 times each if it were exact; drawn by lot, the counts would have a standard deviation of 4.
        for (one, other) in (0..8).flat_map(|one| (0..8).map(move |other| (one, other))) {
            assert!(one == other || (10..=30).contains(&follows[one][other]), "{follows:?}");
        }
    }

    #[test]
    fn in_pairs_everyone_meets_everyone_equally_in_both_seats() {
        let seating = Seating::new(2, &NAMES[..5]).rotated(Rotation::Pairs);
        let mut meetings = [[0; 5]; 5];
        (0..40)
            .map(|index| seating.of_game(index))
            .for_each(|[one, other, ..]| meetings[usize::from(one)][usize::from(other)] += 1);
        assert_eq!(meetings, std::array::from_fn(|one| std::array::from_fn(|other| if one == other { 0 } else { 2 })));
    }

    #[test]
    fn partners_are_one_player_unless_the_list_names_more_than_the_teams() {
        for (teams, players, orders) in [(2, 2, 2), (3, 2, 3), (3, 3, 6), (4, 2, 6), (4, 4, 24)] {
            let seating =
                Seating::of_teams(&Vec::from_iter((0..2 * teams).map(|seat| seat % teams)), &NAMES[..players]);
            let lineups: HashSet<_> = (0..48).map(|index| seating.of_game(index)[..2 * teams].to_vec()).collect();
            assert!(lineups.iter().all(|lineup| lineup[..teams] == lineup[teams..]), "{lineups:?}");
            assert_eq!((lineups.len(), seating.seats_of(0)), (orders, 2 * teams.div_ceil(players)));
        }
        assert_eq!(
            Seating::of_teams(&[0, 1, 0, 1], &NAMES[..3]),
            Seating { team_of: [0, 1, 0, 1, 4, 5, 6, 7], ..Seating::new(4, &NAMES[..3]) }
        );
    }

    #[test]
    fn version_one_only_moves_round() {
        let seating = Seating::new(3, &NAMES[..3]).rotated(Rotation::OneOrder);
        let lineups: Vec<_> = (2..6).map(|index| seating.of_game(index)[..3].to_vec()).collect();
        assert_eq!(lineups, [[2, 0, 1], [0, 1, 2], [1, 2, 0], [2, 0, 1]]);
    }
}
