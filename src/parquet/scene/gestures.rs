//! Playing Parquet by hand.

use super::diamond::Diamond;
use super::sheet::{remarks, sheet};
use crate::game::scene::Point;
use crate::game::{Carry, Configurable, Game, Refereed, Sheet, Spot, Tabletop};
use crate::language::Language;
use crate::parquet::action::{Action, Square};
use crate::parquet::fast::{Parquet, State};
use crate::parquet::position::{Cell, Colour};

impl Tabletop for Parquet {
    fn sheet(&self, language: Language) -> Sheet {
        sheet(&self.settings(), language)
    }

    fn remarks(&self, state: &State, language: Language) -> Vec<String> {
        self.unpack(state).turn().map_or_else(Vec::new, |turn| remarks(&turn, language))
    }

    fn spots(&self, _language: Language) -> Vec<Spot> {
        let diamond = Diamond(self.rules);
        let spot =
            |square| Spot { at: diamond.centre(square), name: format!("{square}"), outline: diamond.outline(square) };
        Square::all(self.rules.size).map(spot).collect()
    }

    fn gestures(&self, state: &State, action: Action) -> Vec<Vec<Carry>> {
        let (from, to, owner) = match action {
            Action::Move(from, to) => (from, to, self.mover(state)),
            Action::Slide(from, to) => (from, to, None),
            Action::Pass | Action::Swap => return Vec::new(),
        };
        let [from, to] = [from, to].map(|square| Diamond(self.rules).centre(square));
        vec![vec![Carry { from, to, owner }]]
    }

    fn attempt(&self, state: &State, carries: &[(Point, Point)]) -> Option<Action> {
        let square = |at| Square::all(self.rules.size).find(|&square| Diamond(self.rules).centre(square) == at);
        let &(from, to) = carries.last()?;
        let (from, to) = (square(from)?, square(to)?);
        let position = self.unpack(state);
        let is_stack =
            Colour::BOTH.iter().any(|&colour| from == colour.goal(&self.rules) && position.stack(colour) > 0);
        let is_piece = is_stack || matches!(position.at(from), Cell::Piece(_));
        Some(if is_piece { Action::Move(from, to) } else { Action::Slide(from, to) })
    }
}
