//! What planning needs to know of a game.

use crate::game::{About, Event};
use crate::options::{OptionError, Settings};

/// A game under any settings, with its type erased.
pub(crate) trait Outline {
    fn about(&self) -> &'static About;

    /// Says why these settings cannot be played, if they cannot. The other methods need settings that can.
    fn check(&self, settings: &Settings) -> Result<(), OptionError>;

    /// The game's events. Under restrictions there is one more at the end, `yield`.
    fn events(&self, settings: &Settings) -> &'static [Event];

    /// For each seat, the lowest seat of its team.
    fn teams(&self, settings: &Settings) -> Vec<usize>;

    /// The names of the seats under these settings.
    fn seats(&self, settings: &Settings) -> Vec<String>;

    /// Whether the seats are all alike.
    fn is_symmetric(&self, settings: &Settings) -> bool;

    /// Whether the luck of a roll can be weighed.
    fn has_luck(&self, settings: &Settings) -> bool;

    fn has_notation(&self) -> bool;

    /// About how many games make a model that can tell who leads, if the game can be learned.
    fn games_for_a_judge(&self, settings: &Settings) -> Option<u64>;

    /// How many different first turns there are to try.
    fn first_turns(&self, settings: &Settings) -> usize;
}
