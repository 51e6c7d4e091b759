//! Players: agents written once over the game traits, with budgets in nodes so that results repeat.
//!
//! An agent sees the state and its own random stream, never the dice to come.

mod alphabeta;
mod audit;
mod expectimax;
mod greedy;
mod judge;
mod mcts;
mod perfect;
mod spec;

use std::sync::Arc;

pub(crate) use audit::{Audit, Losses};
pub(crate) use judge::chances;
pub use spec::AgentError;
pub(crate) use spec::{LEVELS, Spec};

use crate::game::{Dice, Evaluate, Game, Keyed, Stream, Title};
use perfect::Perfect;
use spec::Kind;

/// Something that decides. A fresh one is made for each game, so it may keep what it likes between decisions.
pub trait Agent<G: Game> {
    /// One of the legal actions of a state in which `seat` decides. Any randomness must come from `stream`.
    fn choose(&mut self, game: &G, state: &G::State, seat: usize, stream: &mut Stream) -> G::Action;
}

type Maker<G> = dyn Fn() -> Box<dyn Agent<G>> + Send + Sync;

type Refit<G> = fn(&G, &str) -> Result<Player<G>, AgentError>;

/// A name, and a way of making an agent for each game.
pub struct Player<G: Game> {
    name: String,
    /// `None` for the `random` agent, whose games can take a tuned path.
    make: Option<Arc<Maker<G>>>,
    /// Makes the same player for other rules, if it was made for some in particular.
    refit: Option<Refit<G>>,
}

impl<G: Game> Clone for Player<G> {
    fn clone(&self) -> Self {
        Player { name: self.name.clone(), make: self.make.clone(), refit: self.refit }
    }
}

impl<G: Game> std::fmt::Debug for Player<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Player").field(&self.name).finish()
    }
}

impl<G: Game> Player<G> {
    /// The agent that picks evenly among the legal actions.
    pub fn random() -> Self {
        Player { name: "random".to_owned(), make: None, refit: None }
    }

    /// An agent of your own.
    pub fn custom<A: Agent<G> + 'static>(name: &str, make: impl Fn() -> A + Send + Sync + 'static) -> Self {
        Player { name: name.to_owned(), make: Some(Arc::new(move || Box::new(make()))), refit: None }
    }

    /// A built-in agent, such as `greedy`, `search:1000` or `mcts:500:slip=0.05`. `docs/agents.md` gives the ones
    /// behind the command line's levels.
    ///
    /// # Errors
    /// If there is no such agent for this game.
    pub fn built_in(game: &G, spec: &str) -> Result<Self, AgentError>
    where
        G: Evaluate + 'static,
    {
        Ok(Player { refit: Some(Player::built_in), ..Player::from_spec(game, Spec::read(spec, None)?)? })
    }

    /// A built-in agent, or one of a catalogued game's levels.
    pub(crate) fn named(game: &G, spec: &str) -> Result<Self, AgentError>
    where
        G: Title,
    {
        let spec = Spec::read(spec, Some(&G::ABOUT.levels))?;
        if spec.kind != Kind::Perfect {
            return Player::from_spec(game, spec);
        }
        let advise = |AgentError(reason)| {
            AgentError(format!("{reason}. Try a variant like `{}`", G::ABOUT.small_variant.unwrap_or_default()))
        };
        let perfect = Perfect::new(game).map_err(advise)?;
        Ok(Player::fallible(spec, move || perfect.clone()))
    }

    /// The agent that plays a two-player game as well as it can be played. The game is solved first, by a
    /// [`Solver`](crate::solve::Solver) with its default limit.
    ///
    /// # Errors
    /// If the game has more players, or is too large to solve.
    pub fn perfect(game: &G) -> Result<Self, AgentError>
    where
        G: Keyed + 'static,
    {
        let perfect = Perfect::new(game)?;
        Ok(Player {
            refit: Some(|game, _| Player::perfect(game)),
            ..Player::custom("perfect", move || perfect.clone())
        })
    }

    fn from_spec(game: &G, spec: Spec) -> Result<Self, AgentError>
    where
        G: Evaluate + 'static,
    {
        let refuse = |reason: &str| Err(AgentError(reason.to_owned()));
        let duel = game.seats() == 2 && !game.has_chance();
        Ok(match spec.kind {
            Kind::Random if spec.overlook == 0.0 => Player { name: spec.name, make: None, refit: None },
            Kind::Random => Player::fallible(spec, || Random),
            Kind::Autoplay if game.autoplay(&game.start(0)).is_none() => {
                return refuse("`autoplay` needs a game whose rules play for an absent player");
            }
            Kind::Autoplay => Player::fallible(spec, || Autoplay),
            Kind::Greedy => Player::fallible(spec, || greedy::Greedy),
            Kind::Search(nodes) if duel => Player::fallible(spec, move || alphabeta::AlphaBeta::new(nodes)),
            Kind::Search(nodes) => Player::fallible(spec, move || expectimax::Expectimax::new(nodes)),
            Kind::Spoiler(nodes) if duel => Player::fallible(spec, move || alphabeta::AlphaBeta::spoiler(nodes)),
            Kind::Spoiler(_) => return refuse("`spoiler` needs a game for two without dice"),
            Kind::Mcts(simulations) => Player::fallible(spec, move || mcts::Mcts::new(simulations)),
            Kind::Perfect => return refuse("`perfect` needs a game with keys, and is made by `Player::perfect`"),
        })
    }

    /// The agent that `make` gives, with the name and the slips of `spec`.
    fn fallible<A: Agent<G> + 'static>(spec: Spec, make: impl Fn() -> A + Send + Sync + 'static) -> Self
    where
        G: Evaluate + 'static,
    {
        let Spec { name, slip, overlook, .. } = spec;
        Player::custom(&name, move || Fallible { mind: Box::new(make()), slip, overlook })
    }

    /// The name in CSV and reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// An agent for one game.
    pub fn agent(&self) -> Box<dyn Agent<G>> {
        self.make.as_ref().map_or_else(|| Box::new(Random) as Box<dyn Agent<G>>, |make| make())
    }

    /// This player, for a game with other options.
    pub(crate) fn for_game(&self, game: &G) -> Result<Self, AgentError> {
        self.refit.map_or_else(|| Ok(self.clone()), |refit| refit(game, &self.name))
    }

    pub(crate) fn is_random(&self) -> bool {
        self.make.is_none()
    }
}

const HAS_ACTION: &str = "a game that is not over has a legal action";

struct Random;

impl<G: Game> Agent<G> for Random {
    fn choose(&mut self, game: &G, state: &G::State, _seat: usize, stream: &mut Stream) -> G::Action {
        game.random_action(state, stream.draw()).expect(HAS_ACTION)
    }
}

struct Autoplay;

impl<G: Evaluate> Agent<G> for Autoplay {
    fn choose(&mut self, game: &G, state: &G::State, _seat: usize, _stream: &mut Stream) -> G::Action {
        game.autoplay(state).expect(HAS_ACTION)
    }
}

/// An agent with human slips, which also spares it any thought over a forced action.
struct Fallible<G> {
    mind: Box<dyn Agent<G>>,
    slip: f64,
    overlook: f64,
}

impl<G: Evaluate> Agent<G> for Fallible<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: usize, stream: &mut Stream) -> G::Action {
        match game.overlook(state) {
            Some(lenient) if stream.happens(self.overlook) => lenient,
            _ if game.count_actions(state) == 1 || stream.happens(self.slip) => {
                Random.choose(game, state, seat, stream)
            }
            _ => self.mind.choose(game, state, seat, stream),
        }
    }
}

/// The legal actions in random order, so that ties between them break at random.
fn shuffled<G: Game>(game: &G, state: &G::State, stream: &mut Stream) -> Vec<G::Action> {
    let mut actions = game.legal(state);
    shuffle(&mut actions, stream);
    actions
}

fn shuffle<T>(items: &mut [T], stream: &mut Stream) {
    for last in (1..items.len()).rev() {
        items.swap(last, stream.below(last + 1));
    }
}
