//! How likely each seat is to move first, worked out from the game's own draw.

use crate::game::{Dice, Game, Stream};

/// The most ways for the dice to fall that are followed side by side.
const MAX_SCRIPTS: usize = 1 << 14;
const MAX_THROWS: usize = 64;

/// Dice that fall as scripted, and note the first throw that the script does not cover.
struct Scripted<'a> {
    script: std::slice::Iter<'a, usize>,
    unscripted_sides: Option<usize>,
    /// Lets a draw that is repeated on a tie come to an end.
    rest: Stream,
}

impl Dice for Scripted<'_> {
    fn below(&mut self, sides: usize) -> usize {
        self.script.next().copied().unwrap_or_else(|| {
            self.unscripted_sides.get_or_insert(sides);
            self.rest.below(sides)
        })
    }
}

/// Each seat that can move first, with its chance.
///
/// Every way for the dice to fall is tried, one throw deeper at a time. Ties can go on for ever, so the draws still
/// open when the ways grow too many are taken to fall as the decided ones do, and evenly if none is decided.
pub(super) fn chances<G: Game>(game: &G) -> Vec<(usize, f64)> {
    let mut chances = vec![0.0; game.seats()];
    let mut scripts = vec![(Vec::new(), 1.0)];
    for _ in 0..=MAX_THROWS {
        let mut open = Vec::new();
        for (script, chance) in scripts {
            let mut dice = Scripted { script: script.iter(), unscripted_sides: None, rest: Stream::new(0) };
            let first = game.draw_first(&mut dice);
            match dice.unscripted_sides {
                None => chances[first % game.seats()] += chance,
                Some(sides) => open.push((script, chance, sides)),
            }
        }
        if open.iter().fold(0, |ways, &(.., sides)| sides.saturating_add(ways)) > MAX_SCRIPTS {
            break;
        }
        scripts = Vec::new();
        for (script, chance, sides) in open {
            scripts.extend((0..sides).map(|face| ([&script[..], &[face]].concat(), chance / sides as f64)));
        }
    }
    if chances.iter().all(|&chance| chance == 0.0) {
        chances.fill(1.0);
    }
    let total: f64 = chances.iter().sum();
    chances.into_iter().map(|chance| chance / total).enumerate().filter(|&(_, chance)| chance > 0.0).collect()
}
