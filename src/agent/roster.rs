//! From an agent's name to a player, as far as a game's capabilities allow.

use std::sync::Arc;

use super::alphabeta::AlphaBeta;
use super::decision::{Agent, Mind};
use super::error::AgentError;
use super::expectimax::Expectimax;
use super::greedy::Greedy;
use super::judge::{Judge, judge_by};
use super::mcts::Mcts;
use super::perfect::Perfect;
use super::plain::{Autoplay, Fallible, Lenience, Random};
use super::player::Player;
use super::spec::{Kind, Spec};
use crate::game::{About, Evaluate, Evaluation, Game, Keyed};

/// Makes an agent for each game.
type Maker<G> = Box<dyn Fn() -> Box<dyn Agent<G>> + Send + Sync>;

/// Makes some kinds of agent for a game.
type Source<G> = Arc<dyn Fn(&G, Kind) -> Result<Maker<G>, AgentError> + Send + Sync>;

fn maker<G: Game, A: Agent<G> + 'static>(make: impl Fn() -> A + Send + Sync + 'static) -> Maker<G> {
    Box::new(move || Box::new(make()))
}

/// The built-in agents that a game can have. Any game has `random` and `mcts`.
pub(crate) struct Roster<G: Game> {
    /// Gives the levels.
    about: Option<&'static About>,
    lenience: Lenience<G>,
    searchers: Option<Source<G>>,
    perfect: Option<Source<G>>,
    /// Each seat's chances by the searchers' evaluation.
    pub(crate) judge: Option<Judge<G>>,
}

impl<G: Game + 'static> Roster<G> {
    pub(crate) fn new(about: Option<&'static About>) -> Self {
        Roster { about, lenience: |_, _| None, searchers: None, perfect: None, judge: None }
    }

    /// Adds the agents that look ahead, judging by this evaluation.
    pub(crate) fn with_evaluation(self, evaluation: impl Evaluation<G>) -> Self
    where
        G: Evaluate,
    {
        let evaluation = Arc::new(evaluation);
        let judge = Some(judge_by(Arc::clone(&evaluation)));
        let searchers: Source<G> = Arc::new(move |game, kind| searcher(game, kind, Arc::clone(&evaluation)));
        Roster { lenience: G::overlook, searchers: Some(searchers), judge, ..self }
    }

    /// Adds `perfect`.
    pub(crate) fn with_keys(self) -> Self
    where
        G: Keyed,
    {
        let smaller = self.about.and_then(|about| about.small_variant);
        let solve: Source<G> = Arc::new(move |game, _| {
            let perfect = Perfect::new(game, smaller)?;
            Ok(maker(move || perfect.clone()))
        });
        Roster { perfect: Some(solve), ..self }
    }

    pub(crate) fn read(&self, name: &str) -> Result<Spec, AgentError> {
        Spec::read(name, self.about.map(|about| &about.levels))
    }

    pub(crate) fn player(&self, game: &G, name: &str) -> Result<Player<G>, AgentError> {
        let Spec { name, kind, slip, overlook } = self.read(name)?;
        let from = |source: &Option<Source<G>>, needs| source.as_ref().ok_or_else(|| kind.needs(needs))?(game, kind);
        let make = match kind {
            Kind::Random if overlook == 0.0 => return Ok(Player::random_called(&name)),
            Kind::Random => maker(|| Random),
            Kind::Mcts(simulations) => maker(move || Mcts::new(simulations)),
            Kind::Perfect => from(&self.perfect, "a game with keys")?,
            Kind::Greedy | Kind::Search(_) | Kind::Spoiler(_) | Kind::Autoplay => {
                from(&self.searchers, "a game with an evaluation")?
            }
        };
        let lenience = self.lenience;
        Ok(Player::new(&name, move || Mind::BuiltIn(Box::new(Fallible { agent: make(), lenience, slip, overlook }))))
    }
}

fn searcher<G: Evaluate + 'static, E: Evaluation<G>>(game: &G, kind: Kind, by: Arc<E>) -> Result<Maker<G>, AgentError> {
    let duel = game.seats() == 2 && !game.has_chance();
    Ok(match kind {
        Kind::Autoplay if game.autoplay(&game.start(0)).is_some() => maker(|| Autoplay),
        Kind::Autoplay => return Err(kind.needs("a game whose rules play for an absent player")),
        Kind::Search(nodes) if duel => maker(move || AlphaBeta::new(Arc::clone(&by), nodes)),
        Kind::Search(nodes) => maker(move || Expectimax::new(Arc::clone(&by), nodes)),
        Kind::Spoiler(nodes) if duel => maker(move || AlphaBeta::spoiler(Arc::clone(&by), nodes)),
        Kind::Spoiler(_) => return Err(kind.needs("a game for two without dice")),
        _ => maker(move || Greedy(Arc::clone(&by))),
    })
}

impl<G: Game + 'static> Player<G> {
    /// A built-in agent such as `greedy` or `search:1000`, which judges by this evaluation in place of the game's own.
    ///
    /// # Errors
    /// If there is no such agent for this game.
    pub fn judging_by(game: &G, name: &str, evaluation: impl Evaluation<G>) -> Result<Self, AgentError>
    where
        G: Evaluate,
    {
        let roster = Roster::new(None).with_evaluation(evaluation);
        let name = name.to_owned();
        Player::fitted(game, move |game| roster.player(game, &name))
    }

    /// The agent that plays a two-player game as well as it can be played. The game is solved first, by a
    /// [`Solver`](crate::solve::Solver) with its default limit.
    ///
    /// # Errors
    /// If the game has more players, or is too large to solve.
    pub fn perfect(game: &G) -> Result<Self, AgentError>
    where
        G: Keyed,
    {
        Player::fitted(game, |game| {
            let perfect = Perfect::new(game, None)?;
            Ok(Player::new("perfect", move || Mind::BuiltIn(Box::new(perfect.clone()))))
        })
    }
}
