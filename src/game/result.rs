//! How a game ended, or did not, in words.

use super::{Ending, Game, Next};
use crate::language::{Language, say};

/// How a game stands that has come to `state` in so many turns: `red and yellow win after 212 turns`.
pub(crate) fn result_in_words<G: Game>(game: &G, state: &G::State, turns: u32, language: Language) -> String {
    let outcome = if let Next::Over(outcome) = game.next(state) { Some(outcome) } else { None };
    let place = |seat| match outcome {
        Some(outcome) => outcome.rank(seat),
        None => game.place(state, seat),
    };
    let mut placed: Vec<usize> = (0..game.seats()).filter(|&seat| place(seat).is_some()).collect();
    placed.sort_by_key(|&seat| place(seat));
    let name = |&seat: &usize| say!(language, "holder-colour", colour = language.seat(game.seat_name(seat)));
    let names = |seats: &[usize]| seats.iter().map(name).collect::<Vec<_>>();
    let mut places = placed.chunk_by(|&one, &next| place(one) == place(next)).map(names);
    let Some(winners) = places.next() else { return say!(language, "page-unfinished", turns = turns) };
    let together = |one: String, other: String| say!(language, "page-level", one = one, other = other);
    let others: Vec<String> = places.filter_map(|level| level.into_iter().reduce(together)).collect();

    let (count, winners) = (winners.len(), language.list(winners));
    let result = match outcome.map(|outcome| outcome.ending()) {
        Some(Ending::Draw) => return say!(language, "page-drawn", turns = turns),
        Some(Ending::Blocked) => return say!(language, "page-blocked", turns = turns),
        Some(Ending::Win) => say!(language, "page-won", count = count, winners = winners, turns = turns),
        None => say!(language, "page-places-open", count = count, winners = winners, turns = turns),
    };
    // Losers who are all level have no order to tell.
    if others.is_empty() || outcome.is_some() && others.len() == 1 {
        return result;
    }
    say!(language, "page-places", result = result, count = placed.len() - count, others = language.list(others))
}
