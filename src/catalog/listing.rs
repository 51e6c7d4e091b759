//! What a catalogue can tell of a game before it is opened, and opening it.

use std::sync::Arc;

use super::any_game::{AnyGame, Listed};
use super::checks::Checks;
use super::error::{Capability, CatalogError};
use super::opened::{Capabilities, Opened};
use crate::game::{About, Configurable};
use crate::options::{FORBID, OptionError, POSITION, Settings};
use crate::verify::logs::Rulebook;

/// One game of a catalogue.
pub(crate) type Listing = Arc<dyn Listed>;

impl<G: Configurable> Listed for Capabilities<G> {
    fn about(&self) -> &'static About {
        G::ABOUT
    }

    fn check(&self, settings: &Settings) -> Result<(), OptionError> {
        settings.check()?;
        match &self.amended {
            _ if !settings.amendments.wrap_the_game() => Ok(()),
            Some(amended) => (amended.check)(settings),
            // Only the amended game itself has a notation and no amended form.
            None if self.writing.is_some() => Ok(()),
            None => {
                let name = if settings.amendments.position.is_some() { POSITION } else { FORBID };
                let missing = CatalogError::Missing { game: G::ABOUT.title, capability: Capability::Notation };
                Err(OptionError::Amendment { name, reason: missing.to_string() })
            }
        }
    }

    fn open(self: Arc<Self>, settings: Settings) -> Result<AnyGame, OptionError> {
        self.check(&settings)?;
        if let Some(amended) = &self.amended
            && settings.amendments.wrap_the_game()
        {
            return Ok(AnyGame { unamended: Arc::clone(&self) as _, ..Arc::clone(&amended.listed).open(settings)? });
        }
        let services = Box::new(Opened::new(G::with_settings(&settings), Arc::clone(&self)));
        Ok(AnyGame {
            listed: self.clone(),
            unamended: self,
            settings,
            services,
            bots: Vec::new(),
            programs: Vec::new(),
        })
    }

    fn check_effect(&self, settings: &Settings) -> Result<(), OptionError> {
        G::with_settings(settings).check_setup(settings).map_err(OptionError::Idle)?;
        self.amended.as_ref().map_or(Ok(()), |amended| (amended.check_effect)(settings))
    }

    fn find_checks(&self) -> Option<&dyn Checks> {
        self.writing.as_ref().map(|writing| &*writing.checks)
    }

    fn has_reference(&self) -> bool {
        self.has_reference
    }

    fn logs(&self) -> Option<Rulebook> {
        self.logs
    }
}
