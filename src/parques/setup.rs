//! A setup of the user's own: a position without turn fields, in which each colour has its own number of tokens.

use super::board::{Board, Setup};
use super::notation::{self, TURN_FIELDS};
use super::position::{Position, Token};
use super::rules::Rules;
use crate::options::Settings;
use crate::text::{Fields, require};

/// A setup's canonical text, or why the other settings cannot be played from it.
pub(super) fn check(settings: &Settings, text: &str) -> Result<String, String> {
    let rules = Rules::new(settings);
    read(text, rules).map(|setup| write(&setup, rules))
}

/// Reads a setup for the table that these rules seat, and refuses one that cannot be played.
pub(super) fn read(text: &str, rules: Rules) -> Result<Setup, String> {
    let table = Board { rules, setup: None };
    let fields = notation::read_fields(text, &table)?;
    fields.only(|name| !TURN_FIELDS.contains(&name), "in a setup, which has only the tokens")?;
    let mut setup = Setup::default();
    for seat in table.seats() {
        fields.parse(table.colour(seat), |text| {
            require!(!text.is_empty(), "a colour needs a token to win with");
            let tokens = notation::read_any_tokens(text, &table, seat)?;
            require!(tokens.len() <= setup[seat].len(), "a colour has at most 4 tokens, not {}", tokens.len());
            require!(tokens.iter().all(|token| !token.marked), "no token is marked in a setup");
            setup[seat].iter_mut().zip(tokens).for_each(|(place, token)| *place = Some(token.place));
            Ok(())
        })?;
    }
    let board = Board { rules, setup: Some(setup) };
    let position = laid_out(&board, &setup);
    position.validate_tokens(&board)?;
    match board.seats().find(|&seat| position.has_finished(&board, seat)) {
        Some(seat) => Err(format!("{} has every token home, and so has won already", board.colours(board.side(seat)))),
        None => Ok(setup),
    }
}

/// A setup's canonical text.
pub(super) fn write(setup: &Setup, rules: Rules) -> String {
    let board = Board { rules, setup: Some(*setup) };
    Fields::write(&notation::fields(&laid_out(&board, setup), &board)[..board.seats().len()])
}

/// The setup's tokens on the board.
pub(super) fn laid_out(board: &Board, setup: &Setup) -> Position {
    let mut position = Position::bare(board, 0);
    for (tokens, places) in position.tokens.iter_mut().zip(setup) {
        tokens.iter_mut().zip(places.iter().flatten()).for_each(|(token, &place)| *token = Token::at(place));
    }
    position
}
