//! One game of training, in progress.

use super::evaluator::{Replier, next_side, terminal_logits};
use super::logits::Values;
use super::policy::CompoundAction;
use crate::game::{Dice, Game, Next, Stake, Stream, Tuning};

/// A game is also left unfinished after this many decisions and rolls for each turn of the limit.
const MAX_STEPS_A_TURN: u32 = 64;

/// What comes next in an episode.
pub(super) enum Step {
    /// This side decides.
    Decision(usize),
    Chance,
    /// The stake is taken, or the limit of turns reached.
    End,
}

pub(super) struct Episode<'a, G: Game> {
    game: &'a G,
    pub(super) state: G::State,
    pub(super) stake: Stake,
    dice: Stream,
    turns: u32,
    steps: u32,
    max_turns: u32,
}

impl<'a, G: Game> Episode<'a, G> {
    /// A game after its draw for first player.
    pub(super) fn new(game: &'a G, max_turns: u32, seed: u64) -> Self {
        let mut dice = Stream::new(seed);
        let state = game.start(game.draw_first(&mut dice));
        Episode { game, stake: Stake::at(game, &state), state, dice, turns: 0, steps: 0, max_turns }
    }

    /// A game that may have begun with some random actions.
    pub(super) fn with_random_opening(game: &'a G, tuning: &Tuning, seed: u64) -> Self {
        let mut episode = Episode::new(game, tuning.max_turns, seed);
        if episode.dice.happens(tuning.random_share) {
            for _ in 0..episode.dice.below(tuning.random_opening as usize + 1) {
                episode.play_at_random();
            }
        }
        episode
    }

    pub(super) fn next(&mut self) -> Step {
        self.steps += 1;
        if self.turns >= self.max_turns || self.steps / MAX_STEPS_A_TURN > self.max_turns {
            return Step::End;
        }
        match next_side(self.game, &self.state, self.stake) {
            Next::Over(_) => Step::End,
            Next::Chance => Step::Chance,
            Next::Seat(side) => Step::Decision(side),
        }
    }

    /// Each side's share of the point, once the episode has ended.
    pub(super) fn returns(&self, replier: Option<Replier>) -> Values {
        terminal_logits(self.game, &self.state, self.stake, replier).softmax(self.game.seats())
    }

    /// Plays an action, and says whether it ended a turn.
    pub(super) fn play(&mut self, action: G::Action) -> bool {
        let ends_turn = self.game.apply(&mut self.state, action).ends_turn();
        self.turns += u32::from(ends_turn);
        ends_turn
    }

    pub(super) fn play_compound(&mut self, action: CompoundAction<G::Action>) {
        self.turns += u32::from(action.apply(self.game, &mut self.state).ends_turn());
    }

    pub(super) fn play_at_random(&mut self) {
        if let Some(action) = self.game.random_action(&self.state, self.dice.draw()) {
            self.play(action);
        }
    }
}
