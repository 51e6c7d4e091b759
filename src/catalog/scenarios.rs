//! Scenarios, which name their own game.

use super::any_game::AnyGame;
use super::registry::Catalog;
use crate::text::{Source, SourceError};
use crate::verify::coverage::Coverage;
use crate::verify::scenario::{Fault, Scenario};

impl Catalog {
    /// Reads a scenario or a record, and opens its game under its options.
    pub(crate) fn open_scenario(&self, source: &Source) -> Result<(Scenario, AnyGame), SourceError> {
        let scenario = Scenario::read(source)?;
        let game = self.find(&scenario.game.1).map_err(|cause| scenario.game_error(cause))?;
        let settings = scenario.settings(game.about())?;
        let game = game.open(settings).map_err(|error| scenario.settings_error(&error))?;
        Ok((scenario, game))
    }

    /// Checks one scenario or record, and adds what it exercises to its game's coverage.
    pub(crate) fn check_scenario(
        &self,
        source: &Source,
        must_assert: bool,
        coverage: Option<&mut Vec<Coverage>>,
    ) -> Result<(), Fault> {
        let (scenario, game) = self.open_scenario(source)?;
        let checks = game.listed.checks().map_err(|cause| scenario.game_error(cause))?;
        if scenario.is_empty() || (must_assert && scenario.assertions() == 0) {
            return Err(source.error(None, "asserts nothing: add a line that starts with `expect`").into());
        }
        if let Some(games) = coverage {
            if !games.iter().any(|covered| covered.about.name == game.about().name) {
                games.push(Coverage::new(game.about()));
            }
            for covered in games.iter_mut().filter(|covered| covered.about.name == game.about().name) {
                checks.cover(covered, &scenario, &game.settings);
            }
        }
        checks.run_scenario(&scenario, &game.settings)
    }
}
