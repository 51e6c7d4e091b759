//! Training a model step by step.
//!
//! Games are played in batches, in parallel and with frozen weights, while one thread trains on the batches before.
//! Nothing depends on which thread does what.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::actor::{Actor, Batch, Opponent};
use super::calibration::fit_logit_scale;
use super::evaluator::Replier;
use super::file::{self, ModelError, Tensor};
use super::model::Model;
use super::network::Network;
use super::optimiser::Optimiser;
use super::parallel::{self, play_all};
use super::progress::{Point, Progress};
use super::recipe::{Aim, Recipe, Reply, VERSION};
use super::running_mean::RunningMean;
use super::weights::Weights;
use crate::game::{Inputs, Stream, count_sides};
use crate::random::{derive_seed, named_seed};

/// The points of a full learning curve.
const CURVE_POINTS: usize = 10;

/// The batches in the replay buffer.
const REPLAY_BATCHES: usize = 8;

/// A fixed opponent is usually far slower than the learner, so a best reply gets this many times fewer positions.
const REPLY_DIVISOR: u64 = 20;

/// A model that goes on from its parent gets this many times fewer positions.
const FINE_TUNING_DIVISOR: u64 = 7;

/// A model that already plays well is fine-tuned at this part of the rate, or it would forget more than it learned.
const FINE_TUNING_RATE: f32 = 0.3;

/// Training has levelled off when its latter half has surely gained less than this share of the games.
const PLATEAU_GAIN: f64 = 0.02;

/// All of a trainer's state but its weights. It is the header of a checkpoint.
#[derive(Clone, Serialize, Deserialize)]
struct TrainerState {
    recipe: Recipe,
    progress: Progress,
    /// Where training ends: in games if the recipe counts them, and otherwise in positions.
    end: u64,
    updates: u64,
    /// A best reply's results since the last point of the curve.
    scores: RunningMean,
}

/// Makes a [`Model`], on the threads of the current rayon pool.
///
/// ```
/// use fairboard::learn::{Recipe, Trainer};
/// use fairboard::parquet::Parquet;
///
/// let game = Parquet::new(&[("size", "4"), ("piece-rows", "1"), ("stack", "1")])?;
/// let mut trainer = Trainer::new(&game, Recipe::new("parquet", "tiny", 1).games(200));
/// while !trainer.is_done() {
///     trainer.step();
/// }
/// assert_eq!(trainer.model().games(), 200);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Trainer<'a, G: Inputs> {
    game: &'a G,
    opponent: Option<&'a Opponent<'a, G>>,
    state: TrainerState,
    optimiser: Optimiser,
    /// The weights at the start and at each point of the curve.
    snapshots: Vec<Weights>,
}

impl<'a, G: Inputs> Trainer<'a, G> {
    /// A trainer that learns by self-play.
    pub fn new(game: &'a G, recipe: Recipe) -> Self {
        let optimiser = Optimiser::new(game, &mut Stream::new(named_seed(recipe.seed, "weights")));
        let end = recipe.games.unwrap_or(game.tuning().positions);
        let progress = Progress { done: if end == 0 { 1.0 } else { 0.0 }, ..Progress::default() };
        let recipe = Recipe { reply: None, parent: None, version: VERSION, ..recipe };
        let state = TrainerState { recipe, progress, end, updates: 0, scores: RunningMean::default() };
        Trainer { game, opponent: None, state, snapshots: vec![optimiser.weights.clone()], optimiser }
    }

    /// A trainer that goes on by self-play from a model of nearly the same rules, in a fraction of the time. The
    /// game's inputs must begin with the parent's. Where the rules differ much, the result plays badly.
    pub fn fine_tuning(game: &'a G, recipe: Recipe, parent: &Model) -> Self {
        let mut trainer = Trainer::new(game, recipe);
        trainer.state.recipe.parent = Some(Box::new(parent.recipe().clone()));
        trainer.start_from(parent);
        trainer.state.end = trainer.limit();
        trainer
    }

    fn start_from(&mut self, model: &Model) {
        let weights = model.network.weights.with_inputs(self.game.inputs());
        self.snapshots = vec![weights.clone()];
        self.optimiser = Optimiser::starting_from(self.game, weights);
    }

    /// A trainer that learns a best reply to the opponent called `name`, which takes every other seat. It begins
    /// with what `start` knows, if that is given.
    ///
    /// # Errors
    /// If `start` is a model of another variant.
    pub fn against(
        game: &'a G,
        recipe: Recipe,
        name: &str,
        opponent: &'a Opponent<'a, G>,
        aim: Aim,
        start: Option<&Model>,
    ) -> Result<Self, ModelError> {
        let model = recipe.reply.as_ref().and_then(|reply| reply.model.clone());
        let mut trainer = Trainer { opponent: Some(opponent), ..Trainer::new(game, recipe) };
        if let Some(model) = start {
            model.check(game, trainer.recipe())?;
            trainer.start_from(model);
        }
        let start = start.map(|model| Box::new(model.recipe().clone()));
        trainer.state.recipe.reply = Some(Reply { opponent: name.to_owned(), model, aim, start });
        trainer.state.end = trainer.limit();
        Ok(trainer)
    }

    /// The recipe of the model being made.
    pub fn recipe(&self) -> &Recipe {
        &self.state.recipe
    }

    /// How far training has come.
    pub fn progress(&self) -> &Progress {
        &self.state.progress
    }

    /// Whether training is over.
    pub fn is_done(&self) -> bool {
        self.spent() >= self.state.end
    }

    /// The model as it now is. It is the recipe's own only once training is over.
    pub fn model(&self) -> Model {
        Model::new(self.recipe().clone(), self.progress().clone(), self.optimiser.weights.clone())
    }

    /// Trains to the end.
    pub fn finish(mut self) -> Model {
        while !self.is_done() {
            self.step();
        }
        self.model()
    }

    /// Trains for a moment: in self-play, some tenths of a second at most.
    pub fn step(&mut self) {
        if self.is_done() {
            return;
        }
        let batches = if self.opponent.is_some() { 2 } else { 32 };
        let next_point = (u128::from(self.limit()) * self.snapshots.len() as u128).div_ceil(CURVE_POINTS as u128);
        let pause = self.state.end.min(next_point as u64);
        let mut replay_buffer = Vec::new();
        for _ in 0..batches {
            if self.spent() >= pause {
                break;
            }
            let batch = self.play_and_train(self.next_games(pause), &replay_buffer);
            replay_buffer.push(batch);
            if replay_buffer.len() > REPLAY_BATCHES {
                replay_buffer.remove(0);
            }
        }
        self.play_and_train(0..0, &replay_buffer);
        if self.spent() >= pause {
            self.add_curve_point();
        }
        if self.is_done() && self.opponent.is_none() {
            self.calibrate();
        }
        self.state.updates = self.optimiser.updates;
        self.state.progress.done = self.fraction_done();
    }

    pub(super) fn game(&self) -> &'a G {
        self.game
    }

    /// Where training ends unless it levels off, in the unit of [`TrainerState::end`].
    fn limit(&self) -> u64 {
        let divisor = match self.recipe() {
            Recipe { reply: Some(_), .. } => REPLY_DIVISOR,
            Recipe { parent: Some(_), .. } => FINE_TUNING_DIVISOR,
            _ => 1,
        };
        self.recipe().games.unwrap_or(self.game.tuning().positions.div_ceil(divisor))
    }

    fn spent(&self) -> u64 {
        if self.recipe().games.is_some() { self.progress().games } else { self.progress().positions }
    }

    fn fraction_done(&self) -> f64 {
        (self.spent() as f64 / self.state.end as f64).min(1.0)
    }

    /// It falls linearly, to almost nothing.
    fn learning_rate(&self) -> f32 {
        let rate = self.game.tuning().rate * ((1.0 - self.fraction_done()) as f32 + 0.01);
        let Recipe { reply, parent, .. } = self.recipe();
        let plays_well = parent.is_some() || matches!(reply, Some(Reply { start: Some(_), aim: Aim::Win, .. }));
        if plays_well { rate * FINE_TUNING_RATE } else { rate }
    }

    /// The games of the next batch: enough for some thousands of positions, and fewer in a short training.
    fn next_games(&self, pause: u64) -> Range<u64> {
        let Progress { games, positions, .. } = *self.progress();
        let mean_length = (positions / games.max(1)).max(1);
        let counts_games = self.recipe().games.is_some();
        let all_positions = if counts_games { self.limit().saturating_mul(mean_length) } else { self.limit() };
        let batch_positions = (all_positions / 500).clamp(500, 8000);
        let count = if games == 0 { 2 } else { (batch_positions / mean_length).max(2) };
        if counts_games { games..pause.min(games + count) } else { games..games + count }
    }

    /// Plays some games with frozen weights while training on the replay buffer, and gives their samples.
    fn play_and_train(&mut self, games: Range<u64>, replay_buffer: &[Batch<G::State>]) -> Batch<G::State> {
        let game = self.game;
        let seed = self.recipe().seed;
        let rate = self.learning_rate();
        let mut order = Stream::new(derive_seed(named_seed(seed, "order"), self.progress().games));
        let network = Network::new(self.optimiser.weights.clone());
        let against = self.recipe().aim().zip(self.opponent);
        let games_seed = named_seed(seed, "games");
        let play = |actor: &mut Actor<G>, index: u64| {
            let side = game.team((index % game.seats() as u64) as usize);
            let against = against.map(|(aim, opponent)| (Replier { side, aim }, opponent));
            let (samples, returns) = actor.play_training_game(&network, against, derive_seed(games_seed, index));
            (samples, f64::from(returns[side]))
        };
        let mut played = Vec::new();
        let mut train = || self.optimiser.train(game, replay_buffer, rate, &mut order);
        parallel::join(&mut train, &mut || played = play_all(game, games.clone(), play));

        let mut batch = Batch::new();
        for (samples, score) in played {
            self.state.progress.games += 1;
            self.state.progress.positions += samples.len().max(1) as u64;
            self.state.scores.add(score);
            batch.push(samples);
        }
        batch
    }

    /// Adds a point to the curve, and brings the end nearer if the curve has levelled off.
    fn add_curve_point(&mut self) {
        let is_reply = self.opponent.is_some();
        let earlier = if is_reply { self.snapshots.len() - 1 } else { self.snapshots.len() / 2 };
        let scores = if is_reply { self.state.scores } else { self.match_against_snapshot(earlier) };
        let point = Point {
            games: self.progress().games,
            score: scores.mean(),
            error: scores.standard_error(),
            earlier_games: self.games_at_snapshot(earlier),
        };
        let may_stop = self.recipe().games.is_none() && !is_reply && self.snapshots.len() >= CURVE_POINTS / 2;
        let even_score = 1.0 / count_sides(self.game) as f64;
        let has_levelled_off = point.score + 2.0 * point.error < even_score + PLATEAU_GAIN;
        let earlier_end = self.spent() + self.spent() / 5;
        if may_stop && has_levelled_off && earlier_end < self.state.end {
            self.state.end = earlier_end;
            self.state.progress.levelled_off = true;
        }
        self.state.progress.curve.push(point);
        self.state.scores = RunningMean::default();
        self.snapshots.push(self.optimiser.weights.clone());
    }

    fn games_at_snapshot(&self, snapshot: usize) -> u64 {
        if snapshot == 0 { 0 } else { self.progress().curve[snapshot - 1].games }
    }

    /// The scores of the present network among copies of an earlier one.
    fn match_against_snapshot(&self, snapshot: usize) -> RunningMean {
        let now = Network::new(self.optimiser.weights.clone());
        let then = Network::new(self.snapshots[snapshot].clone());
        let games = self.progress().games;
        let seed = derive_seed(named_seed(self.recipe().seed, "curve"), games);
        let since_last_point = games - self.games_at_snapshot(self.snapshots.len() - 1);
        let rounds = (since_last_point / 25 / self.game.seats() as u64).clamp(1, 500);
        let play = |actor: &mut Actor<G>, round| actor.play_match(&now, &then, derive_seed(seed, round));
        RunningMean::of(play_all(self.game, 0..rounds, play))
    }

    fn calibrate(&mut self) {
        let network = Network::new(self.optimiser.weights.clone());
        let seed = named_seed(self.recipe().seed, "calibration");
        let scale = fit_logit_scale(self.game, &network, (self.progress().games / 3).min(5000), seed);
        self.optimiser.weights.scale_output(scale);
    }

    /// The trainer's whole state, as a safetensors file.
    pub fn checkpoint(&self) -> Vec<u8> {
        let Optimiser { weights, first_moments, second_moments, .. } = &self.optimiser;
        let all = [weights, first_moments, second_moments].into_iter().chain(&self.snapshots);
        let numbers: Vec<f32> = all.flat_map(Weights::numbers).collect();
        file::write(&self.state, &[Tensor { name: "state".to_owned(), shape: vec![numbers.len()], numbers }])
    }

    /// Goes on from a checkpoint, to the same model as if training had never stopped.
    ///
    /// # Errors
    /// If the checkpoint is damaged or is of another recipe. The trainer is then as it was.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<(), ModelError> {
        let (state, tensors): (TrainerState, _) = file::read(checkpoint)?;
        if state.recipe != *self.recipe() {
            return Err(ModelError("it is the checkpoint of another training".to_owned()));
        }
        let Progress { games, positions, ref curve, .. } = state.progress;
        let snapshots = curve.len() + 1;
        let size = self.optimiser.weights.numbers().count();
        let in_order = curve.iter().map(|point| point.games).chain([games, positions, u64::MAX / 4]).is_sorted();
        let sound =
            in_order && state.end <= self.limit() && state.updates < u64::MAX / 4 && snapshots <= CURVE_POINTS + 2;
        let numbers = match &tensors[..] {
            [tensor] if sound && tensor.numbers.len() == (3 + snapshots) * size => &tensor.numbers,
            _ => return Err(ModelError::damaged("its parts do not fit together")),
        };
        let Optimiser { weights, first_moments, second_moments, updates, .. } = &mut self.optimiser;
        self.snapshots.resize(snapshots, weights.clone());
        let all = [weights, first_moments, second_moments].into_iter().chain(&mut self.snapshots);
        for (weight, number) in all.flat_map(Weights::numbers_mut).zip(numbers) {
            *weight = *number;
        }
        *updates = state.updates;
        self.state = state;
        Ok(())
    }
}

impl<G: Inputs> std::fmt::Debug for Trainer<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Trainer").field("recipe", self.recipe()).field("progress", self.progress()).finish()
    }
}
