//! A layout of the user's own, and whether a game can be won from it.

use std::collections::HashSet;

use super::fast::Parquet;
use super::notation::{read_setup, write_setup};
use super::position::{Cell, Colour, Position};
use super::rules::{HalfTurn, Rules};
use crate::game::{Game, Next};
use crate::options::Settings;
use crate::text::{counted, require};

/// The positions that are looked through for a win. A layout that leads to more has the benefit of the doubt.
const MAX_POSITIONS: usize = 20_000;

/// The canonical text of a setup, unless it contradicts the rules or some side could never win.
pub(super) fn check(settings: &Settings, text: &str) -> Result<String, String> {
    let rules = Rules::new(settings);
    let layout = read_setup(text, &rules)?;
    let material = layout.material();
    for colour in Colour::BOTH {
        let name = colour.name();
        let (pieces, needed) = (material.pieces[colour.seat()], rules.highest_stack());
        require!(
            pieces >= needed,
            "{name} cannot win with {}: it takes a stack of {needed}",
            counted(pieces.into(), "piece")
        );
        require!(
            layout.stack(colour) < rules.stack_first.min(rules.stack_second),
            "{name} would have won before the first turn"
        );
    }
    let game = Parquet::with(settings, Some(layout));
    game.start(0).unpack(rules.size).validate(&rules, material)?;
    require!(
        material.voids > 0 || rules.half_turn == HalfTurn::Play,
        "no one can win without a void, since a turn needs a slide: add one, or set half-turn=play"
    );
    match never_wins(&game) {
        Some(colour) => Err(format!("{} cannot win, however the two play", colour.name())),
        None => Ok(write_setup(&layout)),
    }
}

/// The small changes to a layout that a repair may try. Each only lays or lifts tiles along the diamond's middle row.
pub(super) fn layouts(usual: &Position) -> Vec<(&'static str, String)> {
    let size = usual.size as i8;
    // Whether a square of that row is a void, by how far it is from the row's nearer end.
    let with_voids = |is_void: &dyn Fn(i8) -> bool| {
        let mut layout = *usual;
        for square in usual.squares().filter(|square| square.file() + square.rank() == size - 1) {
            layout.set(square, if is_void(square.file().min(square.rank())) { Cell::Void } else { Cell::Tile });
        }
        write_setup(&layout)
    };
    let centre = (size - 1) / 2;
    vec![
        ("open-centre", with_voids(&|depth| depth < centre)),
        ("open-sides", with_voids(&|depth| depth > 1)),
        ("closed-sides", with_voids(&|_| true)),
    ]
}

/// A colour that wins in no game from the setup, if a short search proves it.
fn never_wins(game: &Parquet) -> Option<Colour> {
    let mut waiting = vec![game.start(0), game.start(1)];
    let mut seen: HashSet<_> = waiting.iter().copied().collect();
    let mut has_won = [false; 2];
    while let Some(state) = waiting.pop() {
        if let Next::Over(outcome) = game.next(&state)
            && let Some(seat) = outcome.winner()
        {
            has_won[seat] = true;
        }
        if has_won == [true; 2] || seen.len() > MAX_POSITIONS {
            return None;
        }
        game.actions(&state, |action| {
            let mut after = state;
            game.apply(&mut after, action);
            if seen.insert(after) {
                waiting.push(after);
            }
        });
    }
    Colour::BOTH.into_iter().find(|colour| !has_won[colour.seat()])
}
