//! Scenarios, which name their own game.

use super::{GameId, with_game};
use crate::options::Settings;
use crate::text::{Source, SourceError};
use crate::verify::coverage::Coverage;
use crate::verify::scenario::{Fault, Scenario, run};

/// Reads a scenario or a record, with its game and its options.
pub(crate) fn open_scenario(source: &Source) -> Result<(Scenario, GameId, Settings), SourceError> {
    let scenario = Scenario::read(source)?;
    let game = GameId::find(&scenario.game.1).map_err(|cause| source.error(scenario.game.0, cause))?;
    let settings = scenario.settings(game.about())?;
    Ok((scenario, game, settings))
}

/// Checks one scenario or record, and adds what it exercises to its game's coverage.
pub(crate) fn check_scenario(
    source: &Source,
    must_assert: bool,
    coverage: Option<&mut Vec<Coverage>>,
) -> Result<(), Fault> {
    let (scenario, game, settings) = open_scenario(source)?;
    if scenario.is_empty() || (must_assert && scenario.assertions() == 0) {
        return Err(source.error(None, "asserts nothing: add a line that starts with `expect`").into());
    }
    if let Some(games) = coverage {
        if !games.iter().any(|covered| covered.about.name == game.about().name) {
            games.push(Coverage::new(game.about()));
        }
        for covered in games.iter_mut().filter(|covered| covered.about.name == game.about().name) {
            with_game!(game, G => covered.add::<G>(&scenario, &settings));
        }
    }
    with_game!(game, G => run::<G>(&scenario, &settings, None).result)
}
