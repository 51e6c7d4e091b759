//! A study of any game, set up in code.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::driver::Driver;
use super::error::StudyError;
use super::findings::Findings;
use super::level::LevelSpec;
use super::plan::Variant;
use super::results::Results;
use super::spec::StudySpec;
use crate::agent::{AgentError, Player, ValueFn, value_fn};
use crate::game::{Evaluate, Evaluation, Game, OwnEvaluation};
use crate::sim::{Batches, GameInfo, Playable, Progress, RunSpec, Runner, Simulation, Stamp, Versions};

/// Variants of a game, each to be played at each level of skill. The first variant is the baseline.
pub struct Study<G: Game> {
    spec: StudySpec<Vec<(String, G)>>,
    players: Vec<Player<G>>,
    judge: Option<ValueFn<G>>,
    threads: Option<usize>,
}

impl<G: Game> std::fmt::Debug for Study<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Study").field("title", &self.spec.title).field("levels", &self.players).finish_non_exhaustive()
    }
}

/// One variant, with a player for each level.
struct GameWithPlayers<G: Game> {
    game: G,
    players: Vec<Player<G>>,
    judge: Option<ValueFn<G>>,
}

impl<G: Game> Playable for GameWithPlayers<G> {
    fn info(&self) -> GameInfo {
        GameInfo::of(&self.game)
    }

    fn batches(&self, run: &RunSpec) -> Result<Box<dyn Batches + '_>, AgentError> {
        let named = |name: &String| self.players.iter().find(|player| player.name() == name).cloned();
        let players = run.agents.iter().map(|name| named(name).expect("a job names the plan's levels")).collect();
        let mut simulation = Simulation::of(&self.game, run, players);
        simulation.judge = self.judge.clone();
        Ok(Box::new(simulation))
    }
}

impl<G: Game> Study<G> {
    /// A study with seed 0, a margin of 2 points, a limit of 10,000 turns and 5 seconds an action, on every core.
    pub fn new(title: &str) -> Self {
        let spec = StudySpec { title: Some(title.to_owned()), ..StudySpec::new(Vec::new()) };
        Study { spec, players: Vec::new(), judge: None, threads: None }
    }

    /// Adds a variant.
    pub fn variant(mut self, name: &str, game: G) -> Self {
        self.spec.variants.push((name.to_owned(), game));
        self
    }

    /// Adds a level, stronger than those before, whose player takes every seat for so many games of each variant.
    /// A built-in player is made anew for each variant's rules, and here `master` is one learner.
    pub fn level(mut self, player: Player<G>, games: u64) -> Self {
        self.spec.levels.push(LevelSpec::custom(player.name()));
        self.spec.games.push(games);
        self.players.push(player);
        self
    }

    /// Plays each variant at each level only until its verdict is settled. A level's games are then the most that one
    /// variant gets, and the intervals are such as hold wherever play stops.
    pub fn until_settled(mut self) -> Self {
        self.spec.until_settled = true;
        self
    }

    /// Plays until every verdict is settled, or so many games in all are spent.
    pub fn budget(mut self, games: u64) -> Self {
        self.spec.budget = Some(games);
        self.until_settled()
    }

    /// Plays until the last level's verdict intervals reach no more than so many percentage points either way.
    pub fn precision(mut self, points: f64) -> Self {
        self.spec.precision = Some(points);
        self.until_settled()
    }

    /// Sets the seed, from which each variant and level gets one of its own.
    pub fn seed(mut self, seed: u64) -> Self {
        self.spec.seed = Some(seed);
        self
    }

    /// Sets how many percentage points a win share may be from even and still be fair.
    pub fn margin(mut self, points: f64) -> Self {
        self.spec.margin = Some(points);
        self
    }

    /// Sets the number of turns after which a game is left unfinished.
    pub fn max_turns(mut self, max_turns: u32) -> Self {
        self.spec.max_turns = Some(max_turns);
        self
    }

    /// Recommends no variant whose mean length is over so many turns.
    pub fn max_length(mut self, turns: f64) -> Self {
        self.spec.max_length = Some(turns);
        self
    }

    /// Recommends no variant whose mean length is over so many minutes.
    pub fn max_minutes(mut self, minutes: f64) -> Self {
        self.spec.max_minutes = Some(minutes);
        self
    }

    /// Recommends no variant in which skill plays less than so many per cent of the part, as the last level shows it
    /// among players of the first.
    pub fn min_skill(mut self, percent: f64) -> Self {
        self.spec.min_skill = Some(percent);
        self
    }

    /// Sets the time that a person takes over an action, from which lengths in minutes follow.
    pub fn seconds_per_action(mut self, seconds: f64) -> Self {
        self.spec.seconds_per_action = Some(seconds);
        self
    }

    /// Sets the number of threads.
    pub fn threads(self, threads: usize) -> Self {
        Study { threads: Some(threads), ..self }
    }

    /// Also measures lead changes and comebacks, by the game's evaluation.
    pub fn with_evaluation(self) -> Self
    where
        G: Evaluate,
    {
        self.judged_by(OwnEvaluation)
    }

    /// Also measures lead changes and comebacks, by this evaluation.
    pub fn judged_by(self, evaluation: impl Evaluation<G>) -> Self {
        Study { judge: Some(value_fn(Arc::new(evaluation))), ..self }
    }

    /// Plays the study.
    ///
    /// # Errors
    /// If it has no variant or no level, if two of either share a name, if a number is outside its limits, or if
    /// a level cannot play some variant.
    pub fn run(self) -> Result<Findings, StudyError> {
        self.run_watched(|_| ControlFlow::Continue(()))
    }

    /// Plays the study, and tells `watch` how far it has got, many times a second. It may break the study off.
    ///
    /// # Errors
    /// As for [`Study::run`], and [`SimError::Cancelled`](crate::sim::SimError::Cancelled) if `watch` breaks.
    pub fn run_watched(mut self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Findings, StudyError> {
        let mut variants = Vec::new();
        let mut games = Vec::new();
        for (name, game) in std::mem::take(&mut self.spec.variants) {
            let players = self.players.iter().map(|player| player.for_game(&game)).collect::<Result<_, _>>()?;
            let game = GameWithPlayers { game, players, judge: self.judge.clone() };
            variants.push(Variant::new(&name, &game));
            games.push(game);
        }
        let plan = self.spec.finish(self.spec.draft(None, G::EVENTS, &self.spec.levels, variants)?)?;
        let mut results = Results::new(Stamp::new(&Versions::new()), plan, None);
        let driver = Driver { results: &mut results, games: &games, checkpoint: None, rows: None, preview: None };
        driver.run(&mut Runner::new(self.threads, &mut watch)?)?;
        Ok(results.findings())
    }
}
