//! A built-in agent as an outside bot, so that one release can play another.

use std::error::Error;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::notated::Chooser;
use super::registry::{Catalog, answer_line};
use crate::game::Stream;

/// The part of a bot's request that an agent needs.
#[derive(Deserialize)]
struct Request {
    game: String,
    #[serde(default)]
    rules: Map<String, Value>,
    position: String,
    #[serde(default)]
    seed: u64,
}

/// Answers the requests of the bots' protocol as one agent.
pub(crate) struct Server<'a> {
    catalog: &'a Catalog,
    agent: &'a str,
    /// The game and the rules of the last request, and the agent for them. Making one may mean training it.
    last: Option<(Value, Chooser)>,
}

impl<'a> Server<'a> {
    pub(crate) fn new(catalog: &'a Catalog, agent: &'a str) -> Self {
        Server { catalog, agent, last: None }
    }

    /// The answer to one line. A blank line is no request, and gets none.
    pub(crate) fn respond(&mut self, line: &[u8]) -> Option<String> {
        answer_line(line, |request| Ok(json!({"action": self.choose(&request)?}).to_string()))
    }

    fn choose(&mut self, request: &Request) -> Result<String, Box<dyn Error>> {
        let wanted = json!([request.game, request.rules]);
        let (_, chooser) = match self.last.take() {
            Some(last) if last.0 == wanted => self.last.insert(last),
            _ => {
                let game = self.catalog.open_json(&request.game, &request.rules)?;
                self.last.insert((wanted, game.notated()?.chooser(self.agent)?))
            }
        };
        Ok(chooser(&request.position, &mut Stream::new(request.seed))?)
    }
}
