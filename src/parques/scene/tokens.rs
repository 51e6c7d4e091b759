//! The tokens as figures, set out so that those on one square can be counted.

use super::layout::Layout;
use crate::game::scene::{Figure, Kind};
use crate::parques::action::Place;
use crate::parques::board::Board;
use crate::parques::position::Position;

/// The arm whose quarter is water.
const WATER: u8 = 3;
/// The most tokens that stand side by side on a square. In a larger crowd, those that look alike make a pile.
const SIDE_BY_SIDE: usize = 3;

/// Every token, and the number on each pile.
pub(super) fn arrange(position: &Position, board: &Board) -> (Vec<(Kind, Figure)>, Vec<Figure>) {
    let layout = Layout::of(board);
    let all: Vec<_> =
        board.seats().flat_map(|seat| position.tokens(seat).iter().map(move |&token| (seat, token))).collect();
    let mut figures = Vec::new();
    let mut numbers = Vec::new();
    for (index, &(seat, token)) in all.iter().enumerate() {
        let arm = board.arm(seat);
        let on_track = matches!(token.place, Place::Track(_));
        let shares = |other: &usize| all[*other].1.place == token.place && (on_track || all[*other].0 == seat);
        let crowd: Vec<usize> = (0..all.len()).filter(shares).collect();
        let piled = token.place.in_play() && crowd.len() > SIDE_BY_SIDE;
        let piles: Vec<&[usize]> = crowd.chunk_by(|&one, &next| piled && all[one] == all[next]).collect();
        let own = piles.iter().position(|pile| pile.contains(&index)).unwrap_or_default();

        let afloat = token.place != Place::Home && piles.len() <= 2 && layout.quarter(arm, token.place) == WATER;
        let shapes = [afloat.then_some("boat"), Some(board.colour(seat)), token.marked.then_some("mark")];
        let size = match token.place {
            Place::Jail => layout.prisoner_size(),
            Place::Home => 100,
            _ => [100, 100, 82, 66, 58][piles.len().min(5) - 1],
        };
        let look = shapes.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let at = layout.spot(arm, token.place, own, piles.len());
        figures.push((Kind::PieceOf(seat), Figure { look, at, size }));
        if piles[own].len() > 1 && piles[own][0] == index {
            numbers.push(Figure { look: format!("pile-{}", piles[own].len()), at, size });
        }
    }
    (figures, numbers)
}
