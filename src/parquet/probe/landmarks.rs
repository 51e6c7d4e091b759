//! What is particular about a position, so that a few can be chosen that between them show everything.

use crate::game::{Landmark, Referee};
use crate::parquet::action::Action;
use crate::parquet::position::{Phase, Position};
use crate::parquet::reference::Reference;

impl Reference {
    pub(super) fn visit_landmarks(&self, position: &Position, action: Action, mut visit: impl FnMut(Landmark)) {
        let Phase::Playing(turn) = position.phase else { return };
        let colour = turn.colour;
        let kind = std::mem::discriminant(&action);
        visit(Landmark::major((
            "stage",
            kind,
            colour,
            turn.done,
            turn.passed,
            turn.opening,
            turn.first,
            position.swap,
        )));
        visit(Landmark::major(("stacks", kind, colour, position.stacks)));
        let (Action::Move(from, to) | Action::Slide(from, to)) = action else {
            let remembered = (turn.last_move.map(|path| path.is_some()), turn.last_slide.is_some());
            return visit(Landmark::major(("pass", colour, turn.passed, remembered)));
        };
        visit(Landmark::major(("way", colour, action, position.at(to))));
        visit(Landmark::minor(("half", colour, action, turn.done, position.at(from.halfway_to(to)))));
    }

    /// The landmarks of the moves and slides that just one clause forbids.
    pub(super) fn visit_obstacles(&self, position: &Position, mut visit: impl FnMut(Landmark)) {
        let Phase::Playing(turn) = position.phase else { return };
        let Some(now) = self.situation(position) else { return };
        for action in now.candidates() {
            if let Some(clause) = self.sole_objection(position, action).filter(|&clause| clause != "turn") {
                let (Action::Move(from, to) | Action::Slide(from, to)) = action else { continue };
                visit(Landmark::major(("barred from", clause, turn.colour, from)));
                visit(Landmark::major(("barred to", clause, turn.colour, to, position.at(to))));
                visit(Landmark::minor(("barred", clause, turn.colour, action, position.at(from), position.at(to))));
            }
        }
    }
}
