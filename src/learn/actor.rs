//! Playing games to learn from, and what each of their positions should have been worth.

use super::episode::{Episode, Step};
use super::evaluator::{Evaluator, Replier, Scratch};
use super::logits::{Logits, Values};
use super::math::uniform;
use super::network::Network;
use super::policy::{Candidate, sample, sampling_margin};
use crate::game::{Game, Inputs, MAX_SEATS, Next, Stake, Stream, Tuning, count_sides};

/// One game's decisions of a fixed opponent: a legal action for a state, the deciding seat and a random stream.
pub type Decider<'a, G> = Box<dyn FnMut(&<G as Game>::State, usize, &mut Stream) -> <G as Game>::Action + 'a>;

/// A fixed opponent, which gives a [`Decider`] for each seat of each game.
pub type Opponent<'a, G> = dyn Fn() -> Decider<'a, G> + Sync + 'a;

/// Games for calibration may last this many times as long as those of training, as users' games do.
const CALIBRATION_LENGTH: u32 = 8;

/// A best reply has few games, so it explores at this part of the temperature of self-play.
const REPLY_EXPLORATION: f32 = 0.3;

/// The share of the games of self-play that are played to the end, however they stand, so that endings are learned.
const PLAYED_OUT: f64 = 0.1;

/// A position to train on, and its value target.
#[derive(Clone)]
pub(super) struct Sample<State> {
    pub(super) state: State,
    pub(super) target: Values,
    pub(super) replier: Option<usize>,
}

/// The samples of some games, game by game.
pub(super) type Batch<State> = Vec<Vec<Sample<State>>>;

/// The network's values for a position, and for the best that could have been chosen in its place.
struct Prediction {
    chosen: Values,
    best: Values,
}

/// Who plays a game of training, and how.
struct Behaviour<'a, G: Game> {
    network: &'a Network,
    replier: Option<Replier>,
    /// The fixed opponent of each side that the network does not play.
    opponents: Vec<Option<Decider<'a, G>>>,
    temperature: f32,
    /// The chance of winning at which the game is given up.
    resign: f32,
    stream: Stream,
}

/// Plays games for a trainer, and keeps its memory between them.
pub(super) struct Actor<'a, G: Inputs> {
    game: &'a G,
    tuning: Tuning,
    scratch: Scratch<G::Action>,
    candidates: Vec<Candidate<G::Action>>,
    predictions: Vec<Prediction>,
}

impl<'a, G: Inputs> Actor<'a, G> {
    pub(super) fn new(game: &'a G) -> Self {
        let scratch = Scratch::default();
        Actor { game, tuning: game.tuning(), scratch, candidates: Vec::new(), predictions: Vec::new() }
    }

    /// Plays a game of self-play, or one as the replier to an opponent. Gives its samples and its returns.
    pub(super) fn play_training_game(
        &mut self,
        network: &Network,
        against: Option<(Replier, &Opponent<'_, G>)>,
        seed: u64,
    ) -> (Vec<Sample<G::State>>, Values) {
        let game = self.game;
        let replier = against.map(|(replier, _)| replier);
        let opponent_of = |side| match against {
            Some((replier, opponent)) if replier.side != side => Some(opponent() as Decider<G>),
            _ => None,
        };
        let opponents = (0..game.seats()).map(opponent_of).collect();
        // A reply needs to know only what its opponent lets happen.
        let mut episode = match replier {
            Some(_) => Episode::new(game, self.tuning.max_turns, seed),
            None => Episode::with_random_opening(game, &self.tuning, seed),
        };
        let mut stream = Stream::new(!seed);
        // Cold games find what takes long and exact play, and hot ones what else can happen.
        let draw = uniform(stream.draw());
        let exploration = self.tuning.exploration * if replier.is_some() { REPLY_EXPLORATION } else { 1.0 };
        let temperature = exploration * (0.4 + 1.8 * draw * draw);
        let may_resign = self.tuning.resign < 1.0 && replier.is_none() && !stream.happens(PLAYED_OUT);
        let resign = if may_resign { self.tuning.resign } else { f32::INFINITY };
        let mut behaviour = Behaviour { network, replier, opponents, temperature, resign, stream };

        let mut samples = Vec::with_capacity(self.predictions.len());
        let mut first_returns = None;
        // Where play goes on for places, each is a game of its own.
        loop {
            let stake = episode.stake;
            let start = samples.len();
            let returns = self.play_for_stake(&mut behaviour, &mut episode, &mut samples);
            self.set_targets(&mut samples[start..], returns);
            samples.pop_if(|last| matches!(stake.next(game, &last.state), Next::Over(_)));
            episode.stake = Stake::at(game, &episode.state);
            let returns = *first_returns.get_or_insert(returns);
            if episode.stake == stake || matches!(game.next(&episode.state), Next::Over(_)) {
                return (samples, returns);
            }
        }
    }

    /// Plays until the stake is taken or given up, and adds a sample and a prediction for each step. Gives the
    /// returns, which after a resignation are the network's last values.
    fn play_for_stake(
        &mut self,
        behaviour: &mut Behaviour<G>,
        episode: &mut Episode<G>,
        samples: &mut Vec<Sample<G::State>>,
    ) -> Values {
        let game = self.game;
        let seats = game.seats();
        let Behaviour { network, replier, ref mut opponents, temperature, resign, ref mut stream } = *behaviour;
        let mut evaluator = Evaluator { game, network, replier, stake: episode.stake, scratch: &mut self.scratch };
        self.predictions.clear();
        loop {
            // The logits after the best candidate, if exploration has chosen another.
            let mut passed_over = None;
            let logits = match episode.next() {
                Step::End => return episode.returns(replier),
                Step::Chance => {
                    episode.play_at_random();
                    if episode.stake.next(game, &episode.state) != Next::Chance {
                        continue;
                    }
                    evaluator.evaluate(&episode.state)
                }
                Step::Decision(side) if let Some(decide) = &mut opponents[side] => {
                    let Next::Seat(seat) = game.next(&episode.state) else { return episode.returns(replier) };
                    let ends_turn = episode.play(decide(&episode.state, seat, stream));
                    if !ends_turn && game.next(&episode.state) == Next::Seat(seat) {
                        continue;
                    }
                    evaluator.evaluate(&episode.state)
                }
                Step::Decision(side) => {
                    self.candidates.clear();
                    let margin = sampling_margin(temperature);
                    let mut logits = evaluator.candidates(&episode.state, side, margin, &mut self.candidates);
                    let best = logits.log_odds(side, seats);
                    let candidate = sample(&self.candidates, best, temperature, stream);
                    if candidate.log_odds < best {
                        passed_over = Some(logits);
                        logits = evaluator.evaluate_after(&episode.state, side, candidate);
                    }
                    episode.play_compound(candidate.action);
                    logits
                }
            };
            let chosen = logits.softmax(seats);
            self.predictions.push(Prediction { chosen, best: passed_over.map_or(chosen, |best| best.softmax(seats)) });
            let replier = replier.map(|replier| replier.side);
            samples.push(Sample { state: episode.state.clone(), target: [0.0; MAX_SEATS], replier });
            if chosen.iter().any(|&chance| chance > resign) {
                return chosen;
            }
        }
    }

    /// TD(λ) from the end backwards. Where a choice was not the best, the odds that it gave away are given back,
    /// so that exploring does not count against the position before it.
    fn set_targets(&self, samples: &mut [Sample<G::State>], returns: Values) {
        const EPSILON: f32 = 1e-6;
        let lambda = self.tuning.lambda;
        let mut target = returns;
        for (sample, Prediction { chosen, best }) in samples.iter_mut().zip(&self.predictions).rev() {
            sample.target = target;
            let corrected: Values = std::array::from_fn(|side| {
                let lambda_return = lambda * target[side] + (1.0 - lambda) * chosen[side];
                lambda_return * (best[side] + EPSILON) / (chosen[side] + EPSILON)
            });
            let total: f32 = corrected.iter().sum();
            target = corrected.map(|value| value / total);
        }
    }

    /// The mean return of one network among copies of another, over a game for each side with the same start and dice.
    pub(super) fn play_match(&mut self, one: &Network, others: &Network, seed: u64) -> f64 {
        let game = self.game;
        let mut total = 0.0;
        for own in (0..game.seats()).filter(|&seat| game.team(seat) == seat) {
            let networks = std::array::from_fn(|side| if side == own { one } else { others });
            let episode = Episode::with_random_opening(game, &self.tuning, seed);
            let (_, returns) = self.play_evaluation_game(episode, networks, seed);
            total += f64::from(returns[own]);
        }
        total / count_sides(game) as f64
    }

    /// A network's logits at each decision of a game against itself, and the returns.
    pub(super) fn predict_game(&mut self, network: &Network, seed: u64) -> (Vec<Logits>, Values) {
        let episode = Episode::new(self.game, self.tuning.max_turns.saturating_mul(CALIBRATION_LENGTH), seed);
        self.play_evaluation_game(episode, [network; MAX_SEATS], seed)
    }

    /// Plays a game as `learned` would, with a network for each side. Gives the logits at each decision, and the returns.
    fn play_evaluation_game(
        &mut self,
        mut episode: Episode<G>,
        networks: [&Network; MAX_SEATS],
        seed: u64,
    ) -> (Vec<Logits>, Values) {
        let game = self.game;
        let stake = episode.stake;
        let mut stream = Stream::new(!seed);
        let mut predictions = Vec::new();
        loop {
            match episode.next() {
                Step::End => return (predictions, episode.returns(None)),
                Step::Chance => episode.play_at_random(),
                Step::Decision(side) => {
                    let scratch = &mut self.scratch;
                    let mut evaluator = Evaluator { game, network: networks[side], replier: None, stake, scratch };
                    let temperature = game.temperature(&episode.state);
                    self.candidates.clear();
                    let margin = sampling_margin(temperature);
                    let logits = evaluator.candidates(&episode.state, side, margin, &mut self.candidates);
                    let best = logits.log_odds(side, game.seats());
                    episode.play_compound(sample(&self.candidates, best, temperature, &mut stream).action);
                    predictions.push(logits);
                }
            }
        }
    }
}
