//! Parquet as its players see it: a diamond, with Blue's corner nearest.

mod diamond;
mod sketch;

use super::action::{Action, Square};
use super::event;
use super::fast::{Parquet, State};
use super::position::{Cell, Colour, Phase};
use crate::game::scene::{Figure, Kind, Scene, Scenic, Sketch, Stage};
use crate::game::{Game, Refereed};
use diamond::Diamond;

impl Scenic for Parquet {
    fn stage(&self) -> Stage {
        Diamond(self.rules).stage()
    }

    fn scene(&self, state: &State, latest: Option<(&State, Action)>) -> Scene {
        let position = self.unpack(state);
        let rules = &self.rules;
        let diamond = Diamond(self.rules);
        let mut scene = Scene::default();
        for square in Square::all(rules.size).filter(|&square| position.at(square) != Cell::Void) {
            scene.figures.push((Kind::Tile, Figure::new("tile", diamond.centre(square))));
        }
        for colour in Colour::BOTH {
            let kind = Kind::PieceOf(colour as usize);
            let name = colour.name();
            let stack = position.stack(colour);
            for square in Square::all(rules.size).filter(|&square| position.at(square) == Cell::Piece(colour)) {
                let piece = Figure { size: 190, ..Figure::new(name, diamond.centre(square)) };
                // A piece beneath a stack is drawn small at its foot, where it can be seen.
                let buried = square == colour.corner(rules) && position.stack(colour.other()) > 0;
                let piece = if buried { Figure { at: piece.at.shifted(0, 42), size: 85, ..piece } } else { piece };
                scene.figures.push((kind, piece));
            }
            let pile =
                Figure { size: 190, ..Figure::new(format!("{name}-{stack}"), diamond.centre(colour.goal(rules))) };
            scene.figures.extend((0..stack).map(|_| (kind, pile.clone())));
            scene.standings.push(format!("{stack} of {} stacked", rules.stack));
        }
        if let Some((before, Action::Move(from, to) | Action::Slide(from, to))) = latest {
            scene.notable = self.unpack(before).stacks != position.stacks;
            scene.trails.push(vec![diamond.centre(from), diamond.centre(to)]);
        }
        if let Phase::Playing(turn) = position.phase {
            scene.turn = Some(turn.colour as usize);
        }
        scene
    }

    fn tell(&self, state: &State, action: Action) -> String {
        let effects = self.apply(&mut state.clone(), action);
        let happened = |event| effects.count(event) > 0;
        let deed = match action {
            Action::Move(from, to) if happened(event::STEP) => format!("steps from {from} to {to}"),
            Action::Move(from, to) => format!("leaps from {from} to {to}"),
            Action::Slide(from, to) => format!("slides the tile on {from} to {to}"),
            Action::Pass => "passes".to_owned(),
        };
        let upshots = [
            (event::STACK, ", and stacks"),
            (event::UNSTACK, ", off its stack"),
            (event::GOAL_VOID, ", leaving a goal void"),
        ];
        upshots.iter().filter(|(event, _)| happened(*event)).fold(deed, |words, (_, upshot)| words + upshot)
    }

    fn sketch(&self, state: &State) -> Sketch {
        sketch::sketch(&self.unpack(state), &self.rules)
    }
}
