//! The one place that turns a game's name into types.

mod requests;
mod scenarios;

pub(crate) use requests::respond;
pub(crate) use scenarios::{check_scenario, open_scenario};

use crate::game::{About, Configurable};
use crate::text::{fold, unknown};
use crate::verify::logs::Rulebook;

/// Declares [`GameId`] and `with_game!` from the list of games. `$d` is a dollar sign for the inner macro.
macro_rules! games {
    ($d:tt $($module:ident::$game:ident),+ $(,)?) => {
        /// A game that the commands know by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum GameId { $($game),+ }

        impl GameId {
            pub(crate) const ALL: &[GameId] = &[$(GameId::$game),+];
        }

        /// Evaluates an expression with a type name standing for the game's fast engine, a [`Title`].
        macro_rules! with_game {
            ($d id:expr, $d G:ident => $d body:expr) => {
                match $d id {
                    $($crate::catalog::GameId::$game => {
                        type $d G = $crate::$module::$game;
                        $d body
                    })+
                }
            };
        }
        pub(crate) use with_game;
    };
}

games! { $
    parquet::Parquet,
    parques::Parques,
}

impl GameId {
    pub(crate) fn about(self) -> &'static About {
        with_game!(self, G => G::ABOUT)
    }

    /// Every game, as the checker of logs needs it.
    pub(crate) fn rulebooks() -> Vec<Rulebook> {
        GameId::ALL.iter().map(|&game| with_game!(game, G => Rulebook::of::<G>())).collect()
    }

    /// The game that a user means by `name`.
    pub(crate) fn find(name: &str) -> Result<GameId, String> {
        let found = GameId::ALL.iter().find(|game| game.about().name == fold(name));
        found.copied().ok_or_else(|| unknown("game", name, GameId::ALL.iter().map(|game| game.about().name)))
    }
}
