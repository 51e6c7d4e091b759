//! What a catalogue can tell of a game before it is opened, and opening it.

use std::sync::Arc;

use super::any_game::{AnyGame, Listed};
use super::checks::Checks;
use super::error::{Capability, CatalogError};
use super::opened::{Capabilities, Opened};
use crate::balance::Outline;
use crate::game::{About, Configurable, Event, Next, seat_names};
use crate::options::{FORBID, OptionError, POSITION, Settings};
use crate::verify::logs::Rulebook;

/// One game of a catalogue.
pub(crate) type Listing = Arc<dyn Listed>;

impl<G: Configurable> Capabilities<G> {
    /// The amended game, if these settings call for it.
    fn amended_by(&self, settings: &Settings) -> Option<&Listing> {
        self.amended.as_ref().filter(|_| settings.amendments.wrap_the_game()).map(|amended| &amended.listed)
    }
}

impl<G: Configurable> Outline for Capabilities<G> {
    fn about(&self) -> &'static About {
        G::ABOUT
    }

    fn check(&self, settings: &Settings) -> Result<(), OptionError> {
        settings.check()?;
        match &self.amended {
            _ if !settings.amendments.wrap_the_game() => Ok(()),
            Some(amended) => (amended.check)(settings),
            // Only the amended game itself has a notation and no amended form.
            None if self.has_notation() => Ok(()),
            None => {
                let name = if settings.amendments.position.is_some() { POSITION } else { FORBID };
                let missing = CatalogError::Missing { game: G::ABOUT.title, capability: Capability::Notation };
                Err(OptionError::Amendment { name, reason: missing.to_string() })
            }
        }
    }

    fn events(&self, settings: &Settings) -> &'static [Event] {
        let restricted = self.amended_by(settings).filter(|_| !settings.amendments.forbid.is_empty());
        restricted.map_or(G::EVENTS, |amended| amended.events(settings))
    }

    fn teams(&self, settings: &Settings) -> Vec<usize> {
        let game = G::with_settings(settings);
        (0..game.seats()).map(|seat| game.team(seat)).collect()
    }

    fn seats(&self, settings: &Settings) -> Vec<String> {
        seat_names(&G::with_settings(settings))
    }

    fn is_symmetric(&self, settings: &Settings) -> bool {
        let own = || G::with_settings(settings).is_symmetric();
        self.amended_by(settings).map_or_else(own, |amended| amended.is_symmetric(settings))
    }

    fn has_luck(&self, settings: &Settings) -> bool {
        let game = G::with_settings(settings);
        let start = game.start(0);
        let roll = game.random_action(&start, 0).filter(|_| game.next(&start) == Next::Chance);
        roll.is_some_and(|roll| (self.roster.luck)(&game, &start, roll).is_some())
    }

    fn has_notation(&self) -> bool {
        self.writing.is_some()
    }

    fn games_for_a_judge(&self, settings: &Settings) -> Option<u64> {
        self.roster.games_for_a_judge(&G::with_settings(settings))
    }

    fn first_turns(&self, settings: &Settings) -> usize {
        if let Some(amended) = self.amended_by(settings) {
            return amended.first_turns(settings);
        }
        self.writing.as_ref().map_or(0, |writing| (writing.first_turns)(&G::with_settings(settings)).len())
    }
}

impl<G: Configurable> Listed for Capabilities<G> {
    fn open(self: Arc<Self>, settings: Settings) -> Result<AnyGame, OptionError> {
        self.check(&settings)?;
        let events = self.events(&settings);
        if let Some(amended) = self.amended_by(&settings) {
            return Ok(AnyGame { events, ..Arc::clone(amended).open(settings)? });
        }
        let services = Box::new(Opened::new(G::with_settings(&settings), Arc::clone(&self)));
        Ok(AnyGame { listed: self, settings, events, services, bots: Vec::new(), programs: Vec::new() })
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
