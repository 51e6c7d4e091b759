//! Requests of the engine protocol, which name their own game.

use std::error::Error;

use serde_json::json;

use super::{GameId, with_game};
use crate::game::{Configurable, Refereed};
use crate::options::Settings;
use crate::text::{decode, require};
use crate::verify::protocol::{Answer, MAX_LINE, Request};

/// The answer to one line. A blank line is no request, and gets none.
pub(crate) fn respond(line: &[u8], by_reference: bool) -> Option<String> {
    let text = decode(line);
    let answer = || -> Result<String, Box<dyn Error>> {
        require!(line.len() <= MAX_LINE, "a request is at most {MAX_LINE} bytes long");
        let request: Request = serde_json::from_str(&text).map_err(|error| format!("not a request: {error}"))?;
        let game = GameId::find(&request.game)?;
        let settings = Settings::from_json(game.about().schema, &request.rules)?;
        let answer = with_game!(game, G => {
            let fast = G::with_settings(&settings);
            if by_reference { Answer::to(&fast.reference(), &request.position) } else { Answer::to(&fast, &request.position) }
        });
        Ok(serde_json::to_string(&answer?)?)
    };
    (!text.trim().is_empty()).then(|| answer().unwrap_or_else(|error| json!({"error": error.to_string()}).to_string()))
}
