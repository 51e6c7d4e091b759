//! An agent's regret: what it gives away against perfect play.
//!
//! Each of its decisions is charged the value that it loses. On average a game's charges add up to the agent's
//! shortfall in score, but they leave out the luck of the dice, so far fewer games are needed than in a match.

use super::player::Player;
use crate::game::{Batch, Dice, Keyed, Next, follow};
use crate::solve::Solution;
use crate::stats::{Confidence, Estimate, Fractions, Histogram};

/// The units in a game's point, so that regrets add up in whole numbers.
const UNITS: f64 = 1e7;

/// Games of an agent against perfect play, in a solved game for two.
pub(crate) struct RegretTest<'a, G: Keyed> {
    pub(crate) game: &'a G,
    pub(crate) solution: &'a Solution<'a, G>,
    /// Where each game begins, if not at the setup.
    pub(crate) position: Option<&'a G::State>,
    pub(crate) seed: u64,
    pub(crate) max_turns: u32,
}

/// What an agent lost in some games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Regret {
    /// In [`UNITS`].
    by_game: Histogram,
    /// The decisions at which some action would have lost value.
    pub(crate) decisions: u64,
    /// Those at which the agent's action did.
    pub(crate) mistakes: u64,
}

impl<G: Keyed> RegretTest<'_, G> {
    /// Plays one game, in which a lot gives the agent its seat.
    pub(crate) fn play(&self, player: &Player<G>, index: u64) -> Regret {
        let game = self.game;
        let batch = Batch::new(self.seed, index..index + 1, self.max_turns);
        let mut dice = batch.dice(index);
        let mut choices = batch.choices(index);
        let mut agent = player.agent();
        let mut state = self.position.cloned().unwrap_or_else(|| game.start(game.draw_first(&mut dice)));
        let own = dice.below(2);
        let mut turns = 0;
        let mut total = 0;
        let mut regret = Regret::default();
        while turns < self.max_turns {
            let action = match game.next(&state) {
                Next::Over(_) => None,
                Next::Chance => game.random_action(&state, dice.draw()),
                Next::Seat(seat) if game.began_in(&state, seat) == own => {
                    let chosen = agent.choose(game, &state, seat, &mut choices);
                    let regrets = self.regrets(&state, seat);
                    let loss = regrets.iter().find(|&&(action, _)| action == chosen).map_or(0, |&(_, loss)| loss);
                    regret.decisions += u64::from(regrets.iter().any(|&(_, loss)| loss > 0));
                    regret.mistakes += u64::from(loss > 0);
                    total = loss.saturating_add(total);
                    Some(chosen)
                }
                Next::Seat(_) => {
                    let best = self.solution.best_actions(&state);
                    best.get(choices.below(best.len())).copied()
                }
            };
            let Some(action) = action else { break };
            turns += u32::from(game.apply(&mut state, action).ends_turn());
        }
        regret.by_game.record(total, 1);
        regret
    }

    /// How far each legal action falls short of the best, in [`UNITS`]. A game that no one wins is worth half.
    fn regrets(&self, state: &G::State, seat: usize) -> Vec<(G::Action, u32)> {
        let score = |action| {
            let mut after = state.clone();
            self.game.apply(&mut after, action);
            let seat = follow(self.game, state, seat, &after);
            let wins = self.solution.value_at(&after)?.perfect?.wins_by_seat;
            Some((action, (1.0 + wins[seat] - wins[1 - seat]) / 2.0))
        };
        let scores: Vec<_> = self.game.legal(state).into_iter().filter_map(score).collect();
        let best = scores.iter().map(|&(_, score)| score).fold(0.0, f64::max);
        scores.into_iter().map(|(action, score)| (action, ((best - score) * UNITS).round() as u32)).collect()
    }
}

impl Regret {
    pub(crate) fn merge(&mut self, other: &Regret) {
        self.by_game.merge(&other.by_game);
        self.decisions += other.decisions;
        self.mistakes += other.mistakes;
    }

    pub(crate) fn games(&self) -> u64 {
        self.by_game.moments().count
    }

    /// The share of a game's point that the agent gives away on average.
    pub(crate) fn given_away(&self) -> Estimate {
        Fractions::of(&self.by_game, UNITS).mean(Confidence::USUAL)
    }
}
