//! The built-in games by name, with their types, for checks that reach inside them.

use crate::catalog::Catalog;
use crate::game::{About, Evaluate, Keyed, Refereed, Tuned};

/// What both built-in games have.
pub(super) trait BuiltIn: Refereed + Evaluate + Keyed + Tuned {}

impl<G: Refereed + Evaluate + Keyed + Tuned> BuiltIn for G {}

#[derive(Clone, Copy)]
pub(super) struct Named(&'static About);

impl Named {
    pub(super) fn about(self) -> &'static About {
        self.0
    }
}

pub(super) fn find(game: &str) -> Named {
    Named(Catalog::built_in().find(game).expect("a built-in game").about())
}

/// Evaluates an expression with a type name standing for a game's fast engine.
macro_rules! with_game {
    ($game:expr, $G:ident => $body:expr) => {
        if $game.about().name == "parquet" {
            type $G = $crate::parquet::Parquet;
            $body
        } else {
            type $G = $crate::parques::Parques;
            $body
        }
    };
}
pub(super) use with_game;
