//! A game as it was registered, before any options are chosen.

use std::any::Any;
use std::sync::Arc;

use super::bots::Program;
use super::checks::Checks;
use super::encoded::Encoder;
use super::error::{Capability, CatalogError};
use super::notated::Notated;
use super::opened::Learner;
use super::solving::Solvable;
use crate::game::About;
use crate::options::{FORBID, OptionError, POSITION, Settings};
use crate::verify::logs::LogGame;

/// One opened game, once as each capability that it has.
pub(super) struct Services {
    pub(super) learner: Arc<dyn Learner>,
    pub(super) checks: Option<&'static dyn Checks>,
    pub(super) notated: Option<Arc<dyn Notated>>,
    pub(super) solvable: Option<Arc<dyn Solvable>>,
    pub(super) encoder: Option<Arc<dyn Encoder>>,
}

/// Opens a game under settings that have been checked, with these bots among its agents.
pub(super) type Opener = Arc<dyn Fn(&Settings, &[Arc<Program>]) -> Services + Send + Sync>;

pub(super) type Check = fn(&Settings) -> Result<(), OptionError>;

/// One game of a catalogue.
#[derive(Clone)]
pub(crate) struct Listing {
    pub(super) about: &'static About,
    pub(super) plain: Opener,
    /// It takes a notation to read a position or a restriction.
    pub(super) amended: Option<Amendable>,
    pub(super) check_setup: Check,
    pub(super) has_reference: bool,
    pub(super) logs: Option<LogGame>,
    /// The game's `Parts`, for a caller who knows its type.
    pub(super) parts: Arc<dyn Any + Send + Sync>,
}

/// The same game from a position or under restrictions.
#[derive(Clone)]
pub(super) struct Amendable {
    pub(super) open: Opener,
    pub(super) check: Check,
    pub(super) check_effect: Check,
}

impl Listing {
    pub(crate) fn about(&self) -> &'static About {
        self.about
    }

    /// Says why these settings cannot be played, if they cannot.
    pub(crate) fn check(&self, settings: &Settings) -> Result<(), OptionError> {
        settings.check()?;
        if !settings.amendments.wrap_the_game() {
            return Ok(());
        }
        let Some(amended) = &self.amended else {
            let name = if settings.amendments.position.is_some() { POSITION } else { FORBID };
            return Err(OptionError::Amendment { name, reason: self.missing(Capability::Notation).to_string() });
        };
        (amended.check)(settings)
    }

    /// Refuses a playable setting that would change nothing, with [`OptionError::Idle`]. It is for what a user asks for
    /// now: what is stored, or comes in a request or a scenario, need only be playable.
    pub(crate) fn check_effect(&self, settings: &Settings) -> Result<(), OptionError> {
        (self.check_setup)(settings)?;
        self.amended.as_ref().map_or(Ok(()), |amended| (amended.check_effect)(settings))
    }

    pub(super) fn services(&self, settings: &Settings, bots: &[Arc<Program>]) -> Services {
        match &self.amended {
            Some(amended) if settings.amendments.wrap_the_game() => (amended.open)(settings, bots),
            _ => (self.plain)(settings, bots),
        }
    }

    pub(super) fn missing(&self, capability: Capability) -> CatalogError {
        CatalogError::Missing { game: self.about.title, capability }
    }
}
