//! From an agent's name to a player, as far as a game's capabilities allow.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::alphabeta::AlphaBeta;
use super::decision::{Agent, Mind};
use super::error::AgentError;
use super::expectimax::Expectimax;
use super::greedy::Greedy;
use super::judge::{Judge, Scales, judge_by};
use super::mcts::Mcts;
use super::models::{Learning, Models, TrainingWatch};
use super::perfect::Perfect;
use super::plain::{Autoplay, Fallible, Lenience, Random};
use super::player::Player;
use super::spec::{Kind, Spec};
use crate::game::{About, Evaluate, Evaluation, Game, Inputs, Keyed};
use crate::learn::{Model, Recipe};
use crate::options::Settings;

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
    learning: Option<Arc<dyn Learning<G>>>,
    /// Each seat's chances by the searchers' evaluation.
    pub(crate) judge: Option<Judge<G>>,
    pub(crate) luck: Scales<G>,
}

impl<G: Game + 'static> Roster<G> {
    pub(crate) fn new(about: Option<&'static About>) -> Self {
        Roster {
            about,
            lenience: |_, _| None,
            searchers: None,
            perfect: None,
            learning: None,
            judge: None,
            luck: |_, _, _| None,
        }
    }

    /// Adds the agents that look ahead, judging by this evaluation.
    pub(crate) fn with_evaluation(self, evaluation: impl Evaluation<G>) -> Self
    where
        G: Evaluate,
    {
        let evaluation = Arc::new(evaluation);
        let judge = Some(judge_by(Arc::clone(&evaluation)));
        let searchers: Source<G> = Arc::new(move |game, kind| searcher(game, kind, Arc::clone(&evaluation)));
        Roster { lenience: G::overlook, searchers: Some(searchers), judge, luck: G::luck, ..self }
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

    /// Adds `learned` and `master`.
    pub(crate) fn with_inputs(self, about: &'static About, settings: fn(&G) -> Settings) -> Self
    where
        G: Inputs + 'static,
    {
        Roster { learning: Some(Arc::new(Models::new(about, settings))), ..self }
    }

    /// About how many games make a model that can tell who leads, if the game can be learned.
    pub(crate) fn games_for_a_judge(&self, game: &G) -> Option<u64> {
        self.learning.as_ref().map(|learning| learning.games_for_a_judge(game))
    }

    fn learning(&self) -> Result<&Arc<dyn Learning<G>>, AgentError> {
        self.learning.as_ref().ok_or_else(|| Kind::Learned(0).needs("a game with inputs"))
    }

    /// How to make the model that an agent plays by, if it is a learned one.
    pub(crate) fn recipe(&self, game: &G, name: &str) -> Result<Option<Recipe>, AgentError> {
        let spec = self.read(name)?;
        spec.is_learned().then(|| self.learning()?.recipe(game, &spec)).transpose()
    }

    /// A recipe's model, which is trained if it has not been.
    pub(crate) fn model(&self, game: &G, recipe: &Recipe, watch: TrainingWatch<'_>) -> Result<Arc<Model>, AgentError> {
        self.learning()?.model(
            game,
            recipe,
            &|reply| self.player_as_recorded(game, &reply.opponent, reply.model.as_deref()),
            watch,
        )
    }

    /// The model of a learned agent. `recorded` is the recipe of the one that it had when a run was made, which counts
    /// for more than whatever its file holds now.
    fn model_of(&self, game: &G, spec: &Spec, recorded: Option<&Recipe>) -> Result<Arc<Model>, AgentError> {
        let present = self.learning()?.recipe(game, spec);
        self.model(game, &recorded.cloned().map_or(present, Ok)?, &mut |_, _| ControlFlow::Continue(()))
    }

    /// Each seat's chances by the model of a learned agent.
    pub(crate) fn judge_of(&self, game: &G, name: &str, recorded: Option<&Recipe>) -> Result<Judge<G>, AgentError> {
        let model = self.model_of(game, &self.read(name)?, recorded)?;
        let learning = Arc::clone(self.learning()?);
        Ok(Arc::new(move |game, state| learning.chances(game, &model, state)))
    }

    /// Each legal action, with the deciding seat's chance after it in the eyes of a learned agent.
    pub(crate) fn analyse(&self, game: &G, spec: &Spec, state: &G::State) -> Result<Vec<(G::Action, f32)>, AgentError> {
        Ok(self.learning()?.analyse(game, self.model_of(game, spec, None)?, spec.kind, state))
    }

    /// The agent `learned` with this model, finished or not.
    pub(crate) fn player_of(&self, game: &G, model: Arc<Model>) -> Result<Player<G>, AgentError> {
        let make = self.learning()?.agent(game, model, Kind::Learned(0));
        Ok(Player::new("learned", move || Mind::BuiltIn(make())))
    }

    pub(crate) fn read(&self, name: &str) -> Result<Spec, AgentError> {
        Spec::read(name, self.about.map(|about| &about.levels))
    }

    pub(crate) fn player(&self, game: &G, name: &str) -> Result<Player<G>, AgentError> {
        self.player_as_recorded(game, name, None)
    }

    pub(crate) fn player_as_recorded(
        &self,
        game: &G,
        name: &str,
        recipe: Option<&Recipe>,
    ) -> Result<Player<G>, AgentError> {
        let spec = self.read(name)?;
        let Spec { ref name, kind, slip, overlook, .. } = spec;
        let from = |source: &Option<Source<G>>, needs| source.as_ref().ok_or_else(|| kind.needs(needs))?(game, kind);
        let make = match kind {
            Kind::Random if overlook == 0.0 => return Ok(Player::random_called(name)),
            Kind::Random => maker(|| Random),
            Kind::Mcts(simulations) => maker(move || Mcts::new(simulations)),
            Kind::Learned(_) | Kind::Master => self.learning()?.agent(game, self.model_of(game, &spec, recipe)?, kind),
            Kind::Bot => return Err(kind.needs("a command")),
            Kind::Perfect => from(&self.perfect, "a game with keys")?,
            Kind::Greedy | Kind::Search(_) | Kind::Spoiler(_) | Kind::Autoplay => {
                from(&self.searchers, "a game with an evaluation")?
            }
        };
        let lenience = self.lenience;
        Ok(Player::new(name, move || Mind::BuiltIn(Box::new(Fallible { agent: make(), lenience, slip, overlook }))))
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
