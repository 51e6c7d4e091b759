//! How a game ended, or did not, in words.

use crate::game::{Ending, Game, Next};
use crate::language::{Language, say};

pub(super) fn ending<G: Game>(game: &G, state: &G::State, turns: u32, language: Language) -> String {
    let names = |seats: Vec<usize>| language.list(seats.into_iter().map(|seat| language.seat(game.seat_name(seat))));
    let Next::Over(outcome) = game.next(state) else {
        return match (0..game.seats()).find(|&seat| game.place(state, seat) == Some(1)) {
            Some(winner) => say!(language, "page-places-open", winner = names(vec![winner]), turns = turns),
            None => say!(language, "page-unfinished", turns = turns),
        };
    };
    match outcome.ending() {
        Ending::Draw => say!(language, "page-drawn", turns = turns),
        Ending::Blocked => say!(language, "page-blocked", turns = turns),
        Ending::Win => {
            let (winners, mut others): (Vec<_>, Vec<_>) = (0..game.seats()).partition(|&seat| outcome.is_won_by(seat));
            let result = say!(language, "page-won", count = winners.len(), winners = names(winners), turns = turns);
            others.sort_by_key(|&seat| outcome.rank(seat));
            if others.iter().all(|&seat| outcome.rank(seat) == outcome.rank(others[0])) {
                result
            } else {
                say!(language, "page-places", result = result, others = names(others))
            }
        }
    }
}
