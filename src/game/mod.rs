//! What a game is: the traits that simulation, search and checking are written against.
//!
//! [`Game`] is enough to simulate. Every other trait is asked for only by the code that needs it.

mod about;
mod effects;
mod evaluation;
mod features;
mod inputs;
mod keyed;
mod outcome;
mod playout;
mod probe;
mod referee;
mod refereed;
pub mod scene;
mod solo;

pub use about::{About, Configurable};
pub use effects::{Effects, Event};
pub use evaluation::{Evaluate, Evaluation, OwnEvaluation};
pub(crate) use features::{Features, Tuned, weigh};
pub use inputs::{Grid, Half, Inputs, Tuning};
pub use keyed::Keyed;
pub(crate) use keyed::{choose, fingerprint};
pub use outcome::{Ending, Outcome};
pub use playout::{Batch, Record, Watcher};
pub(crate) use playout::{Deal, play_out, random_playouts, random_rollout};
pub use probe::{Blame, Landmark, Probe};
pub use referee::{Objections, Referee, Refusal};
pub(crate) use refereed::Position;
pub use refereed::Refereed;
pub(crate) use solo::Solo;

use crate::random::scale;
pub use crate::random::{Dice, Stream};

/// The most players that a game may seat.
pub const MAX_SEATS: usize = 8;

/// Who acts in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// This seat decides. A seat may decide twice running, or out of turn.
    Seat(usize),
    /// Chance picks one of the actions, by [`Game::weight`].
    Chance,
    /// No one: the game has ended.
    Over(Outcome),
}

/// A game under one choice of its options.
///
/// A game holds no randomness, clock or turn limit: chance is one of the actors, so a game played is its first
/// player and a list of actions. Seats are numbered from 0 in playing order. A state means something only to the
/// game, with the options, that made it.
pub trait Game: Sync {
    /// Everything that decides what can happen next.
    type State: Clone + Send + Sync;
    /// One decision, or one result of chance.
    type Action: Copy + Eq + std::hash::Hash + Send + Sync;

    /// What [`Effects`] can count, at most [`Event::MAX`] kinds.
    const EVENTS: &'static [Event] = &[];

    /// The number of players, at most [`MAX_SEATS`].
    fn seats(&self) -> usize;

    /// What a seat is called, such as its colour.
    fn seat_name(&self, seat: usize) -> &str;

    /// The setup, with seat `first` to begin.
    fn start(&self, first: usize) -> Self::State;

    /// Who acts now.
    fn next(&self, state: &Self::State) -> Next;

    /// Visits each legal action once, always in the same order. A game that is not over has at least one.
    fn actions(&self, state: &Self::State, visit: impl FnMut(Self::Action));

    /// Plays an action that is trusted to be legal. [`Game::play`] checks first.
    fn apply(&self, state: &mut Self::State, action: Self::Action) -> Effects;

    /// How likely chance is to pick this action, relative to the others.
    fn weight(&self, _state: &Self::State, _action: Self::Action) -> u32 {
        1
    }

    /// The seat in which the player who now holds `seat` began. Override it if players can exchange colours: agents,
    /// and shares by order of play, follow the player.
    fn began_in(&self, _state: &Self::State, seat: usize) -> usize {
        seat
    }

    /// The draw for first player: by lot, unless the game has a rule of its own.
    fn draw_first(&self, dice: &mut impl Dice) -> usize {
        dice.below(self.seats())
    }

    /// The legal actions as a list.
    fn legal(&self, state: &Self::State) -> Vec<Self::Action> {
        let mut actions = Vec::new();
        self.actions(state, |action| actions.push(action));
        actions
    }

    /// The state after `action`.
    ///
    /// # Errors
    /// If the action is not legal.
    fn play(&self, state: &Self::State, action: Self::Action) -> Result<Self::State, IllegalAction> {
        if !self.legal(state).contains(&action) {
            return Err(IllegalAction { reason: self.why_illegal(state, action) });
        }
        let mut after = state.clone();
        self.apply(&mut after, action);
        Ok(after)
    }

    /// The reason that [`Game::play`] gives for refusing an action.
    fn why_illegal(&self, _state: &Self::State, _action: Self::Action) -> String {
        "it is not among the legal actions".to_owned()
    }

    /// The number of legal actions. Override it where they can be counted without being listed.
    fn count_actions(&self, state: &Self::State) -> u32 {
        let mut count = 0;
        self.actions(state, |_| count += 1);
        count
    }

    /// The action that a uniform 32-bit `draw` selects: by weight where chance acts, and otherwise evenly.
    /// `None` if the game is over.
    fn random_action(&self, state: &Self::State, draw: u32) -> Option<Self::Action> {
        let chance = self.next(state) == Next::Chance;
        let weight = |action| if chance { self.weight(state, action) } else { 1 };
        let mut total = 0;
        self.actions(state, |action| total += weight(action));
        let (target, mut passed, mut chosen) = (scale(draw, total), 0, None);
        self.actions(state, |action| {
            if passed <= target {
                chosen = Some(action);
            }
            passed += weight(action);
        });
        chosen
    }

    /// Plays on at random from `state` for at most `max_turns`, and gives the outcome if there is one by then.
    /// Each action takes one draw.
    fn rollout(&self, state: &Self::State, stream: &mut Stream, max_turns: u32) -> Option<Outcome> {
        random_rollout(self, state, stream, max_turns)
    }

    /// Plays a batch of whole games at random, and gives their records in order.
    ///
    /// A game may override this with a tuned version, which must play the very same games and show every action to
    /// `watcher`: that is how a replay checks it.
    fn playouts(&self, batch: &Batch, watcher: Watcher<'_, Self::Action>) -> Vec<Record> {
        random_playouts(self, batch, watcher)
    }
}

/// The name of each seat.
pub(crate) fn seat_names<G: Game>(game: &G) -> Vec<String> {
    (0..game.seats()).map(|seat| game.seat_name(seat).to_owned()).collect()
}

/// The refusal of an action by [`Game::play`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal action: {reason}")]
pub struct IllegalAction {
    reason: String,
}

impl IllegalAction {
    /// Why the action is refused.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

/// Positions and actions as text. Reading is forgiving about case, spaces and order; writing is canonical.
pub trait Notation: Game {
    /// Reads a position.
    ///
    /// # Errors
    /// If the text is malformed, or the position contradicts the rules or itself.
    fn read_position(&self, text: &str) -> Result<Self::State, NotationError>;

    /// Writes a position on one line.
    fn write_position(&self, state: &Self::State) -> String;

    /// Reads an action, legal or not.
    ///
    /// # Errors
    /// If the text spells no action.
    fn read_action(&self, text: &str) -> Result<Self::Action, NotationError>;

    /// Writes an action as one word.
    fn write_action(&self, action: Self::Action) -> String;

    /// Draws a position for a reader, in lines of plain text.
    fn picture(&self, state: &Self::State) -> String {
        self.write_position(state) + "\n"
    }
}

/// Why some text is not a position or an action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl From<String> for NotationError {
    fn from(reason: String) -> Self {
        NotationError(reason)
    }
}
