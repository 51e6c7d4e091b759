//! Who plays for what, where players may exchange colours, play in teams, or play on for places.

use super::{Game, MAX_SEATS, Next, Outcome};

/// The side that a seat plays for: the team of the player who holds it, by its lowest seat at the start.
#[inline(always)]
pub(crate) fn side_of<G: Game + ?Sized>(game: &G, state: &G::State, seat: usize) -> usize {
    game.team(game.began_in(state, seat))
}

/// The number of teams, or of players where there are none.
#[inline]
pub(crate) fn count_sides<G: Game + ?Sized>(game: &G) -> usize {
    (0..game.seats()).filter(|&seat| game.team(seat) == seat).count()
}

/// The seat in one state of the player who holds `seat` in another.
#[inline(always)]
pub(crate) fn follow<G: Game + ?Sized>(game: &G, from: &G::State, seat: usize, to: &G::State) -> usize {
    let player = game.began_in(from, seat);
    if game.began_in(to, seat) == player {
        return seat;
    }
    (0..game.seats()).find(|&other| game.began_in(to, other) == player).unwrap_or(seat)
}

/// What is being played for: the best place that is open. To whoever looks ahead, the game ends when that is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stake {
    /// The seats that had a place already, a bit for each.
    placed: u8,
}

impl Stake {
    /// The win.
    pub(crate) const FIRST: Stake = Stake { placed: 0 };

    #[inline(always)]
    pub(crate) fn at<G: Game + ?Sized>(game: &G, state: &G::State) -> Stake {
        let seats = 0..game.seats().min(MAX_SEATS);
        Stake { placed: seats.fold(0, |placed, seat| placed | u8::from(game.place(state, seat).is_some()) << seat) }
    }

    /// Whether a seat is in the running.
    #[inline(always)]
    pub(crate) fn is_open_to(self, seat: usize) -> bool {
        self.placed >> seat & 1 == 0
    }

    /// Who acts in a state, or else an outcome that is won by whoever has taken the stake.
    #[inline(always)]
    pub(crate) fn next<G: Game + ?Sized>(self, game: &G, state: &G::State) -> Next {
        match game.next(state) {
            Next::Over(outcome) => Next::Over(self.outcome(game.seats(), outcome)),
            next if Stake::at(game, state) == self => next,
            _ => Next::Over(self.taken(game.seats(), Outcome::win(0), |seat| game.place(state, seat))),
        }
    }

    /// A game's outcome, as won by whoever took the stake.
    #[inline(always)]
    pub(crate) fn outcome(self, seats: usize, outcome: Outcome) -> Outcome {
        if self == Stake::FIRST { outcome } else { self.taken(seats, outcome, |seat| outcome.rank(seat)) }
    }

    #[cold]
    fn taken(self, seats: usize, ending: Outcome, place: impl Fn(usize) -> Option<u8>) -> Outcome {
        let place = |seat| if self.is_open_to(seat) { place(seat) } else { None };
        let best = (0..seats).filter_map(place).min();
        ending.reranked(seats, |seat| if place(seat) == best { Some(1) } else { None })
    }
}
