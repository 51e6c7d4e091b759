//! The engine protocol: a position in, and every legal action with its result out, as a line of JSON each way.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::game::{About, Game, Next, Notation};
use crate::options::Settings;

/// The longest request or answer, in bytes. The longest real answer is under 20,000.
pub(crate) const MAX_LINE: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) game: String,
    /// The options that differ from their defaults.
    #[serde(default)]
    pub(crate) rules: Map<String, Value>,
    pub(crate) position: String,
}

impl Request {
    /// A request as it is sent, without its line ending.
    pub(crate) fn line(about: &About, settings: &Settings, position: String) -> String {
        let request = Request { game: about.name.to_owned(), rules: settings.to_json(), position };
        serde_json::to_string(&request).expect("a request is plain data")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Answer {
    /// The colour that decides, `chance` or `over`.
    pub(crate) next: String,
    /// Each legal action, and the position after it.
    pub(crate) actions: Map<String, Value>,
}

impl Answer {
    pub(crate) fn of<G: Notation>(game: &G, state: &G::State) -> Answer {
        let mut actions = Map::new();
        game.actions(state, |action| {
            let mut after = state.clone();
            game.apply(&mut after, action);
            actions.insert(game.write_action(action), game.write_position(&after).into());
        });
        actions.sort_keys();
        Answer { next: actor(game, state).to_owned(), actions }
    }
}

/// The protocol's word for who acts.
pub(crate) fn actor<'g, G: Game>(game: &'g G, state: &G::State) -> &'g str {
    match game.next(state) {
        Next::Seat(seat) => game.seat_name(seat),
        Next::Chance => "chance",
        Next::Over(_) => "over",
    }
}
