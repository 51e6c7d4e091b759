//! A study of any game, set up in code.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::budget::FULL_SIZE;
use super::error::StudyError;
use super::findings::Findings;
use super::level::Level;
use super::plan::{Plan, Variant};
use super::results::Results;
use crate::agent::{AgentError, Judge, Player, judge_by};
use crate::game::{Evaluate, Evaluation, Game, OwnEvaluation, seat_names};
use crate::sim::{Batches, Playable, Progress, RunSpec, SimError, Stamp, Versions, Workers};

/// Variants of a game, each to be played at each level of skill. The first variant is the baseline.
pub struct Study<G: Game> {
    plan: Plan,
    games: Vec<G>,
    players: Vec<Player<G>>,
    judge: Option<Judge<G>>,
    threads: Option<usize>,
}

impl<G: Game> std::fmt::Debug for Study<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Study").field("plan", &self.plan).finish_non_exhaustive()
    }
}

/// One variant, with a player for each level.
struct Staffed<G: Game> {
    game: G,
    players: Vec<Player<G>>,
    judge: Option<Judge<G>>,
}

impl<G: Game> Playable for Staffed<G> {
    fn batches(&self, run: &RunSpec) -> Result<Box<dyn Batches + '_>, AgentError> {
        let named = |name: &str| self.players.iter().find(|player| player.name() == name).cloned();
        let player = |name: &str| Ok(named(name).expect("a job names the plan's levels"));
        Ok(Box::new(run.of(&self.game, player, self.judge.clone(), Vec::new())?))
    }
}

impl<G: Game> Study<G> {
    /// A study with seed 0, a margin of 2 points, a limit of 10,000 turns and 5 seconds an action, on every core.
    pub fn new(title: &str) -> Self {
        Study {
            plan: Plan::empty(title, G::EVENTS),
            games: Vec::new(),
            players: Vec::new(),
            judge: None,
            threads: None,
        }
    }

    /// Adds a variant.
    pub fn variant(mut self, name: &str, game: G) -> Self {
        let teams = (0..game.seats()).map(|seat| game.team(seat)).collect();
        self.plan
            .variants
            .push(Variant { symmetric: game.is_symmetric(), ..Variant::new(name, seat_names(&game), teams) });
        self.games.push(game);
        self
    }

    /// Adds a level, stronger than those before, whose player takes every seat for so many games of each variant.
    /// A built-in player is made anew for each variant's rules, and here `master` is one learner.
    pub fn level(mut self, player: Player<G>, games: u64) -> Self {
        self.plan.confirmation = Level { agent: player.name().to_owned(), games, ..Level::default() };
        self.plan.beginner = self.plan.levels.first().map(|weakest| weakest.agent.clone());
        self.plan.levels.push(self.plan.confirmation.clone());
        self.players.push(player);
        self
    }

    /// Plays each variant at each level only until its verdict is settled. A level's games are then the most that one
    /// variant gets, and the intervals are such as hold wherever play stops.
    pub fn until_settled(mut self) -> Self {
        self.plan.auto = true;
        self
    }

    /// Plays until every verdict is settled, or so many games in all are spent.
    pub fn budget(mut self, games: u64) -> Self {
        self.plan.budget = Some(games);
        self.until_settled()
    }

    /// Sets the seed, from which each variant and level gets one of its own.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// Sets how many percentage points a win share may be from even and still be fair.
    pub fn margin(mut self, points: f64) -> Self {
        self.plan.margin = points / 100.0;
        self
    }

    /// Sets the number of turns after which a game is left unfinished.
    pub fn max_turns(mut self, max_turns: u32) -> Self {
        self.plan.max_turns = max_turns;
        self
    }

    /// Recommends no variant whose mean length is over so many turns.
    pub fn max_length(mut self, turns: f64) -> Self {
        self.plan.max_length = Some(turns);
        self
    }

    /// Recommends no variant whose mean length is over so many minutes.
    pub fn max_minutes(mut self, minutes: f64) -> Self {
        self.plan.max_minutes = Some(minutes);
        self
    }

    /// Recommends no variant in which skill plays less than so many per cent of the part, as the last level shows it
    /// among players of the first.
    pub fn min_skill(mut self, percent: f64) -> Self {
        self.plan.min_skill = Some(percent / 100.0);
        self
    }

    /// Sets the time that a person takes over an action, from which lengths in minutes follow.
    pub fn seconds_per_action(mut self, seconds: f64) -> Self {
        self.plan.seconds_per_action = seconds;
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
        Study { judge: Some(judge_by(Arc::new(evaluation))), ..self }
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
    /// As for [`Study::run`], and [`SimError::Cancelled`] if `watch` breaks.
    pub fn run_watched(mut self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Findings, StudyError> {
        let plan = &mut self.plan;
        if plan.auto {
            for level in plan.levels.iter_mut().chain([&mut plan.confirmation]) {
                (level.most, level.games) = (level.games, level.games.min(FULL_SIZE));
            }
        }
        if let Some(budget) = plan.budget.filter(|_| !plan.levels.is_empty()) {
            plan.fit_budget(budget);
        }
        self.plan.check()?;
        let workers = Workers::new(self.threads)?;
        let staff = |game: G| {
            let players = self.players.iter().map(|player| player.for_game(&game)).collect::<Result<_, _>>()?;
            Ok(Staffed { game, players, judge: self.judge.clone() })
        };
        let variants = self.games.into_iter().map(staff).collect::<Result<Vec<_>, AgentError>>()?;
        let variants: Vec<&dyn Playable> = variants.iter().map(|variant| variant as _).collect();
        let mut results = Results::new(Stamp::new(&Versions::new()), self.plan, None);
        while let pending @ [_, ..] = &results.pending(&variants)[..] {
            results.play(pending, &variants, &workers, &mut |counted| {
                watch(counted.results.progress()).continue_value().ok_or(StudyError::Sim(SimError::Cancelled))
            })?;
        }
        Ok(results.findings())
    }
}
