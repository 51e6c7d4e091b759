//! One random game played to its end, a whole turn at a time and in registers: the inner loop of tree search.

use std::ops::ControlFlow;

use super::engine::Parquet;
use super::movegen::{ALL, Halves, MOVES, Side, View};
use super::state::{Stage, State};
use crate::game::{Game, Outcome, Stream, random_rollout};

pub(super) fn rollout(game: &Parquet, mut state: State, stream: &mut Stream, mut turns: u32) -> Option<Outcome> {
    if !game.shortcuts.rollout {
        return random_rollout(game, &state, stream, turns);
    }
    while state.stage() != Stage::Fresh && turns > 0 && state.outcome().is_none() {
        let action = game.random_action(&state, stream.draw())?;
        turns -= u32::from(game.apply(&mut state, action).ends_turn());
    }
    let waiting_ban = state.view(1 - state.turn()).move_ban;
    let mut rollout =
        Rollout { view: state.view(state.turn()), waiting_ban, passed: state.memory.passed, turns, stream: *stream };
    let ended = state.outcome().or_else(|| {
        game.cpu.scalar(
            #[inline(always)]
            || {
                let mut local = rollout;
                let ended = local.finish(&game.sides, state.turn() == 1).break_value();
                rollout = local;
                ended?
            },
        )
    });
    *stream = rollout.stream;
    ended
}

#[derive(Clone, Copy)]
struct Rollout {
    view: View,
    /// The ban on the player who is not to act.
    waiting_ban: u64,
    passed: bool,
    /// The turns still allowed.
    turns: u32,
    stream: Stream,
}

impl Rollout {
    #[inline(always)]
    fn finish(&mut self, [blue, yellow]: &[Side; 2], mut yellow_begins: bool) -> ControlFlow<Option<Outcome>> {
        loop {
            if !std::mem::take(&mut yellow_begins) {
                self.turn::<true>(blue)?;
            }
            self.turn::<false>(yellow)?;
        }
    }

    #[inline(always)]
    fn turn<const BLUE: bool>(&mut self, side: &Side) -> ControlFlow<Option<Outcome>> {
        let view = &mut self.view;
        let stream = &mut self.stream;
        let Some(turns) = self.turns.checked_sub(1) else { return ControlFlow::Break(None) };
        let legal_set = Halves::new::<BLUE>(side, view).openings_lazily::<BLUE>(side, view, side.target);
        let first = legal_set.locate::<BLUE, 0, ALL>(stream.draw()).pick();
        let passes = first.to == 0;
        if passes && self.passed {
            return ControlFlow::Break(Some(Outcome::BLOCKED));
        }
        if !passes {
            view.play(side, first);
            let halves = Halves::new::<BLUE>(side, view);
            if first.slides {
                if halves.landings & side.slide_opens != 0 {
                    view.play(side, halves.legal_set.locate::<BLUE, 0, MOVES>(stream.draw()).pick());
                }
            } else if halves.sliders & side.move_opens != 0 && view.own_stack != side.target {
                view.play(side, halves.legal_set.locate::<BLUE, MOVES, ALL>(stream.draw()).pick());
            }
        }
        if view.own_stack == side.target {
            return ControlFlow::Break(Some(Outcome::win(usize::from(!BLUE))));
        }
        self.waiting_ban = view.hand_over(self.waiting_ban);
        self.passed = passes;
        self.turns = turns;
        ControlFlow::Continue(())
    }
}
