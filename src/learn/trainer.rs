//! Training a model step by step.
//!
//! Games are played in batches, in parallel and with frozen weights, while one thread learns from the batch before.
//! Nothing depends on which thread does what.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::calibration::sharpness;
use super::episode::{Batch, Opponent, Practice};
use super::file::{self, ModelError, Tensor};
use super::judge::Role;
use super::model::Model;
use super::network::Network;
use super::optimiser::Optimiser;
use super::progress::{Point, Progress};
use super::recipe::{Aim, Recipe, Reply, VERSION};
use super::scores::Scores;
use super::weights::Weights;
use crate::game::{Inputs, Stream, count_sides};
use crate::random::{derive_seed, named_seed};

/// The points of a full learning curve.
const POINTS: usize = 10;

/// The batches from which games are drawn to be learned from again.
const REMEMBERED: usize = 8;

/// A fixed opponent is usually far slower than the learner, so a best reply gets this many times fewer positions.
const REPLY_DIVISOR: u64 = 20;

/// Training has levelled off when its latter half has surely gained less than this share of the games.
const LEVEL: f64 = 0.02;

/// All of a trainer's state but its numbers.
#[derive(Clone, Serialize, Deserialize)]
struct Bookmark {
    recipe: Recipe,
    progress: Progress,
    /// Where training ends: in games if the recipe counts them, and otherwise in positions.
    end: u64,
    updates: u64,
    /// A best reply's results since the last point of the curve.
    scores: Scores,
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
    bookmark: Bookmark,
    optimiser: Optimiser,
    /// The weights at the start and at each point of the curve.
    selves: Vec<Weights>,
}

impl<'a, G: Inputs> Trainer<'a, G> {
    /// A trainer that learns by self-play.
    pub fn new(game: &'a G, recipe: Recipe) -> Self {
        let optimiser = Optimiser::new(game, &mut Stream::new(named_seed(recipe.seed, "weights")));
        let end = recipe.games.unwrap_or(game.tuning().positions);
        let progress = Progress { done: if end == 0 { 1.0 } else { 0.0 }, ..Progress::default() };
        let recipe = Recipe { reply: None, version: VERSION, ..recipe };
        let bookmark = Bookmark { recipe, progress, end, updates: 0, scores: Scores::default() };
        Trainer { game, opponent: None, bookmark, selves: vec![optimiser.weights.clone()], optimiser }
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
            trainer.optimiser = Optimiser::starting_from(game, model.network.weights.clone());
            trainer.selves = vec![model.network.weights.clone()];
        }
        let start = start.map(|model| Box::new(model.recipe().clone()));
        trainer.bookmark.recipe.reply = Some(Reply { opponent: name.to_owned(), model, aim, start });
        trainer.bookmark.end = trainer.limit();
        Ok(trainer)
    }

    /// The recipe of the model being made.
    pub fn recipe(&self) -> &Recipe {
        &self.bookmark.recipe
    }

    /// How far training has come.
    pub fn progress(&self) -> &Progress {
        &self.bookmark.progress
    }

    /// Whether training is over.
    pub fn is_done(&self) -> bool {
        self.spent() >= self.bookmark.end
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
        let next_point = (u128::from(self.limit()) * self.selves.len() as u128).div_ceil(POINTS as u128) as u64;
        let pause = next_point.min(self.bookmark.end);
        let mut recent = Vec::new();
        for _ in 0..batches {
            if self.spent() >= pause {
                break;
            }
            let fresh = self.advance(self.next_games(pause), &recent);
            recent.push(fresh);
            recent.drain(..recent.len().saturating_sub(REMEMBERED));
        }
        self.advance(0..0, &recent);
        if self.spent() >= pause {
            self.plot();
        }
        if self.is_done() && self.opponent.is_none() {
            self.calibrate();
        }
        self.bookmark.updates = self.optimiser.updates;
        self.bookmark.progress.done = (self.spent() as f64 / self.bookmark.end as f64).min(1.0);
    }

    pub(super) fn game(&self) -> &'a G {
        self.game
    }

    /// Where training ends unless it levels off, in the unit of [`Bookmark::end`].
    fn limit(&self) -> u64 {
        let divisor = if self.opponent.is_some() { REPLY_DIVISOR } else { 1 };
        self.recipe().games.unwrap_or(self.game.tuning().positions.div_ceil(divisor))
    }

    fn spent(&self) -> u64 {
        if self.recipe().games.is_some() { self.progress().games } else { self.progress().positions }
    }

    /// The games of the next batch: enough for some thousands of positions, and fewer in a short training.
    fn next_games(&self, pause: u64) -> Range<u64> {
        let Progress { games, positions, .. } = *self.progress();
        let length = (positions / games.max(1)).max(1);
        let counted = self.recipe().games.is_some();
        let in_all = if counted { self.limit().saturating_mul(length) } else { self.limit() };
        let wanted = (in_all / 500).clamp(500, 8000);
        let count = if games == 0 { 2 } else { (wanted / length).max(2) };
        games..(games + count).min(if counted { pause } else { u64::MAX })
    }

    /// Plays some games while learning from recent batches, and gives the lessons of those games.
    fn advance(&mut self, games: Range<u64>, recent: &[Batch<G::State>]) -> Batch<G::State> {
        let game = self.game;
        let seed = self.recipe().seed;
        let left = 1.0 - (self.spent() as f64 / self.bookmark.end as f64).min(1.0);
        // A model that already plays well is only nudged, or it would forget more than it learned.
        let nudged = self.recipe().reply.as_ref().is_some_and(|reply| reply.start.is_some() && reply.aim == Aim::Win);
        let rate = game.tuning().rate * (left as f32 + 0.01) * if nudged { 0.3 } else { 1.0 };
        let mut order = Stream::new(derive_seed(named_seed(seed, "order"), self.progress().games));
        let network = Network::new(self.optimiser.weights.clone());
        let against = self.recipe().aim().zip(self.opponent);
        let games_seed = named_seed(seed, "games");
        let seat = |index: u64| game.team((index % game.seats() as u64) as usize);
        let practise = |practice: &mut Practice<G>, index: u64| {
            let against = against.map(|(aim, opponent)| (Role { seat: seat(index), aim }, opponent));
            let (lessons, result) = practice.practise(&network, against, derive_seed(games_seed, index));
            (lessons, f64::from(result[seat(index)]))
        };
        let optimiser = &mut self.optimiser;
        let ((), played): ((), Vec<_>) = rayon::join(
            || optimiser.study(game, recent, rate, &mut order),
            || {
                let count = (games.end - games.start) as usize;
                let indices = (0..count).into_par_iter().with_max_len(4).map(|index| games.start + index as u64);
                indices.map_init(|| Practice::new(game), practise).collect()
            },
        );
        let Bookmark { progress, scores, .. } = &mut self.bookmark;
        for (lessons, score) in &played {
            progress.games += 1;
            progress.positions += lessons.len().max(1) as u64;
            *scores = scores.with(*score);
        }
        played.into_iter().map(|(lessons, _)| lessons).collect()
    }

    /// Adds a point to the curve, and brings the end nearer if the curve has levelled off.
    fn plot(&mut self) {
        let game = self.game;
        let Progress { games, curve, .. } = self.progress();
        let games_at = |point: usize| point.checked_sub(1).map_or(0, |point| curve[point].games);
        let (scores, earlier_games) = if self.opponent.is_some() {
            (self.bookmark.scores, games_at(curve.len()))
        } else {
            let earlier = self.selves.len() / 2;
            let [now, then] =
                [&self.optimiser.weights, &self.selves[earlier]].map(|weights| Network::new(weights.clone()));
            let seed = derive_seed(named_seed(self.recipe().seed, "curve"), *games);
            let rounds = ((games - games_at(curve.len())) / 25 / game.seats() as u64).clamp(1, 500);
            let compare = |practice: &mut Practice<G>, round| practice.compare(&now, &then, derive_seed(seed, round));
            let scores: Vec<f64> = (0..rounds).into_par_iter().map_init(|| Practice::new(game), compare).collect();
            (scores.into_iter().fold(Scores::default(), Scores::with), games_at(earlier))
        };
        let point = Point { games: *games, score: scores.mean(), error: scores.error(), earlier_games };
        let may_stop = self.recipe().games.is_none() && self.opponent.is_none() && self.selves.len() >= POINTS / 2;
        let sooner = self.spent() + self.spent() / 5;
        if may_stop
            && sooner < self.bookmark.end
            && point.score + 2.0 * point.error < 1.0 / count_sides(game) as f64 + LEVEL
        {
            self.bookmark.end = sooner;
            self.bookmark.progress.levelled_off = true;
        }
        self.bookmark.progress.curve.push(point);
        self.bookmark.scores = Scores::default();
        self.selves.push(self.optimiser.weights.clone());
    }

    fn calibrate(&mut self) {
        let network = Network::new(self.optimiser.weights.clone());
        let seed = named_seed(self.recipe().seed, "calibration");
        let factor = sharpness(self.game, &network, (self.progress().games / 3).min(5000), seed);
        self.optimiser.weights.sharpen(factor);
    }

    /// The trainer's whole state, as a safetensors file.
    pub fn checkpoint(&self) -> Vec<u8> {
        let Optimiser { weights, means, squares, .. } = &self.optimiser;
        let all = [weights, means, squares].into_iter().chain(&self.selves);
        let numbers: Vec<f32> = all.flat_map(Weights::numbers).collect();
        file::write(&self.bookmark, &[Tensor { name: "state".to_owned(), shape: vec![numbers.len()], numbers }])
    }

    /// Goes on from a checkpoint, to the same model as if training had never stopped.
    ///
    /// # Errors
    /// If the checkpoint is damaged or is of another recipe. The trainer is then as it was.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<(), ModelError> {
        let (bookmark, tensors): (Bookmark, _) = file::read(checkpoint)?;
        if bookmark.recipe != *self.recipe() {
            return Err(ModelError("it is the checkpoint of another training".to_owned()));
        }
        let Progress { games, positions, ref curve, .. } = bookmark.progress;
        let selves = curve.len() + 1;
        let size = self.optimiser.weights.numbers().count();
        let in_order = curve.iter().map(|point| point.games).chain([games, positions, u64::MAX / 4]).is_sorted();
        let sound = in_order && bookmark.end <= self.limit() && bookmark.updates < u64::MAX / 4 && selves <= POINTS + 2;
        let numbers = match &tensors[..] {
            [state] if sound && state.numbers.len() == (3 + selves) * size => &state.numbers,
            _ => return Err(ModelError::damaged("its parts do not fit together")),
        };
        let Optimiser { weights, means, squares, updates, .. } = &mut self.optimiser;
        self.selves.resize(selves, weights.clone());
        let all = [weights, means, squares].into_iter().chain(&mut self.selves);
        all.flat_map(Weights::numbers_mut).zip(numbers).for_each(|(to, from)| *to = *from);
        *updates = bookmark.updates;
        self.bookmark = bookmark;
        Ok(())
    }
}

impl<G: Inputs> std::fmt::Debug for Trainer<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Trainer").field("recipe", self.recipe()).field("progress", self.progress()).finish()
    }
}
