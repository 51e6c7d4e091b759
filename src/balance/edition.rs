//! The versions of a plan, so that a study that an earlier release began can be finished, and its shards joined.
//!
//! Every version plays the same games in the runs that it has. Version 2 added learned judges and first turns.
//! Version 3 added rounds, symmetry, the luck of the dice, and the runs among beginners and under restrictions.

use super::plan::Plan;

impl Plan {
    /// Its name among the versions of a stored file.
    pub(crate) const PART: &str = "study";

    /// The first version that has all that this plan does.
    pub(crate) fn version(&self) -> u32 {
        let asks_for_more =
            self.auto || !self.restricted.is_empty() || self.levels.iter().any(|level| level.is_mixed());
        (1..3).find(|&version| !asks_for_more && *self == self.clone().at_version(version)).unwrap_or(3)
    }

    /// The plan without the events that its game has gained since it had these.
    pub(crate) fn with_events_of(mut self, earlier: &[String]) -> Plan {
        if self.events.starts_with(earlier) {
            self.events.truncate(earlier.len());
        }
        self
    }

    /// The plan that an earlier version made of the same request.
    pub(crate) fn at_version(mut self, version: u32) -> Plan {
        if version < 3 {
            self.beginner = None;
            self.variants.iter_mut().for_each(|variant| (variant.symmetric, variant.luck) = (false, false));
        }
        if version < 2 {
            self.unjudged = false;
            self.variants.iter_mut().for_each(|variant| (variant.judge, variant.first_turns) = (None, 0));
        }
        self
    }
}
