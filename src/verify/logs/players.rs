//! Who a log means by a player: a colour, or a name or number that the play has to place at the table.

use crate::game::{Game, MAX_SEATS};
use crate::text::{fold, require, unknown};

/// What a log may call the dice, in place of whoever rolled them.
const NOBODY: [&str; 2] = ["chance", "dice"];

/// The longest name, in bytes.
pub(super) const MAX_PLAYER: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Who {
    Anyone,
    Seat(usize),
    /// An index into a [`Roster`].
    Named(usize),
}

/// The players of one game so far: all colours, or all names, so that a misspelt colour is not taken for a name.
#[derive(Default)]
pub(super) struct Roster {
    has_colours: bool,
    names: Vec<String>,
}

impl Roster {
    pub(super) fn who(&mut self, game: &impl Game, player: &str) -> Result<Who, String> {
        if player.is_empty() {
            return Ok(Who::Anyone);
        }
        let colours = || (0..game.seats()).map(|seat| game.seat_name(seat));
        // Folding is too slow for every row, and nearly always needless.
        let find = |name: &str| colours().position(|colour| colour == name);
        if let Some(seat) = find(player).or_else(|| find(&fold(player))) {
            require!(self.names.is_empty(), "{}", unknown("player", &self.names[0], colours()));
            self.has_colours = true;
            return Ok(Who::Seat(seat));
        }
        let name = fold(player);
        if NOBODY.contains(&name.as_str()) {
            return Ok(Who::Anyone);
        }
        require!(!self.has_colours, "{}", unknown("player", player, colours()));
        require!(player.len() <= MAX_PLAYER, "a player's name is at most {MAX_PLAYER} bytes long");
        Ok(Who::Named(self.names.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.names.push(name);
            self.names.len() - 1
        })))
    }
}

/// The name that each seat has turned out to have.
#[derive(Clone, Copy, Default)]
pub(super) struct Seating([Option<u8>; MAX_SEATS]);

impl Seating {
    /// Whether the player can be the one in this seat. A new name can be in any seat that has none.
    pub(super) fn admits(&self, who: Who, seat: usize) -> bool {
        match who {
            Who::Anyone => true,
            Who::Seat(own) => own == seat,
            Who::Named(name) => {
                let own = self.0.iter().position(|taken| taken.map(usize::from) == Some(name));
                own.map_or(self.0[seat].is_none(), |own| own == seat)
            }
        }
    }

    pub(super) fn seat(&mut self, who: Who, seat: usize) {
        if let Who::Named(name) = who {
            self.0[seat] = u8::try_from(name).ok();
        }
    }
}
