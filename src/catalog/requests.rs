//! Requests of the engine protocol, which name their own game.

use std::error::Error;

use serde_json::json;

use super::registry::Catalog;
use super::text_engine::EngineKind;
use crate::options::Settings;
use crate::text::{decode, require};
use crate::verify::protocol::{MAX_LINE, Request};

impl Catalog {
    /// The answer to one line. A blank line is no request, and gets none.
    pub(crate) fn respond(&self, line: &[u8], engine: EngineKind) -> Option<String> {
        let text = decode(line);
        let answer = || -> Result<String, Box<dyn Error>> {
            require!(line.len() <= MAX_LINE, "a request is at most {MAX_LINE} bytes long");
            let request: Request = serde_json::from_str(&text).map_err(|error| format!("not a request: {error}"))?;
            let game = self.find(&request.game)?;
            let settings = Settings::from_json(game.about().schema, &request.rules)?;
            Ok(serde_json::to_string(&game.open(settings)?.engine(engine)?.answer(Some(&request.position))?)?)
        };
        let refusal = |error: Box<dyn Error>| json!({"error": error.to_string()}).to_string();
        (!text.trim().is_empty()).then(|| answer().unwrap_or_else(refusal))
    }
}
