//! A study of any game, set up in code.

use std::ops::ControlFlow;

use super::arena::Tables;
use super::detail::Judge;
use super::findings::Findings;
use super::plan::{Level, Plan, Variant};
use super::results::Results;
use crate::agent::{Player, chances};
use crate::game::{Evaluate, Event, Game};
use crate::sim::Workers;

/// Why a study cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StudyError(String);

/// Variants of a game, each to be played at each level of skill. The first variant is the baseline.
#[derive(Debug)]
pub struct Study<G: Game> {
    plan: Plan,
    games: Vec<G>,
    players: Vec<Player<G>>,
    judge: Option<Judge<G>>,
    threads: Option<usize>,
}

impl Plan {
    /// A plan for a game of `G` with nothing to play yet.
    pub(super) fn empty<G: Game>(title: &str) -> Plan {
        Plan {
            title: title.to_owned(),
            game: None,
            variants: Vec::new(),
            levels: Vec::new(),
            confirmation: Level { agent: String::new(), meaning: None, games: 0 },
            seed: 0,
            margin: 0.02,
            max_turns: 10_000,
            max_length: None,
            seconds_per_action: 5.0,
            events: G::EVENTS.iter().map(|event| event.name().to_owned()).collect(),
            columns: Event::columns(G::EVENTS).map(str::to_owned).collect(),
            axes: Vec::new(),
            skipped: Vec::new(),
            command: None,
        }
    }
}

impl Variant {
    pub(super) fn new<G: Game>(name: &str, game: &G) -> Variant {
        let seats = (0..game.seats()).map(|seat| game.seat_name(seat).to_owned()).collect();
        Variant { name: name.to_owned(), rules: Vec::new(), seats, baseline: 0, cell: Vec::new() }
    }
}

impl<G: Game> Study<G> {
    /// A study with seed 0, a margin of 2 points, a limit of 10,000 turns and 5 seconds an action, on every core.
    pub fn new(title: &str) -> Self {
        Study { plan: Plan::empty::<G>(title), games: Vec::new(), players: Vec::new(), judge: None, threads: None }
    }

    /// Adds a variant.
    pub fn variant(mut self, name: &str, game: G) -> Self {
        self.plan.variants.push(Variant::new(name, &game));
        self.games.push(game);
        self
    }

    /// Adds a level, stronger than those before, whose player takes every seat for so many games of each variant.
    /// A built-in player is made anew for each variant's rules.
    pub fn level(mut self, player: Player<G>, games: u64) -> Self {
        self.plan.confirmation = Level { agent: player.name().to_owned(), meaning: None, games };
        self.plan.levels.push(self.plan.confirmation.clone());
        self.players.push(player);
        self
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
        Study { judge: Some(chances), ..self }
    }

    /// Plays the study.
    ///
    /// # Errors
    /// If it has no variant or no level, if two of either share a name, if a number is outside its limits, or if
    /// a level cannot play some variant.
    pub fn run(self) -> Result<Findings, StudyError> {
        self.plan.check().map_err(StudyError)?;
        let workers = Workers::new(self.threads).map_err(|error| StudyError(error.to_string()))?;
        let table = |game: G| {
            let players = self.players.iter().map(|player| player.for_game(&game)).collect::<Result<_, _>>();
            players.map(|players| (game, players)).map_err(|error| StudyError(error.to_string()))
        };
        let tables =
            Tables { variants: self.games.into_iter().map(table).collect::<Result<_, _>>()?, judge: self.judge };
        let mut results = Results::new(self.plan, None);
        let _ = results.play(&tables, &workers, &mut |_| ControlFlow::<()>::Continue(()));
        Ok(Findings::new(results))
    }
}
