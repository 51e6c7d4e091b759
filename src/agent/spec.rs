//! Agents as they are written on the command line.

use super::error::AgentError;
use crate::text::{fold, number, quote, thousands, unknown};

/// The names of the three levels, from the weakest.
pub(crate) const LEVELS: [&str; 3] = ["novice", "club", "expert"];

const KINDS: [&str; 7] = ["random", "greedy", "search:N", "mcts:N", "spoiler:N", "autoplay", "perfect"];

/// The largest budgets. A tree holds some 300 bytes for each simulation.
const MAX_NODES: u32 = 1_000_000_000;
const MAX_SIMULATIONS: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Random,
    Greedy,
    Search(u32),
    Mcts(u32),
    Spoiler(u32),
    Autoplay,
    Perfect,
}

impl Kind {
    /// The agent's name, and its version in stored files. An agent that would play other games from a seed, because
    /// its evaluation has changed for instance, must have a higher version, or better a new name.
    pub(crate) fn version(self) -> (&'static str, u32) {
        match self {
            Kind::Random => ("random", 1),
            Kind::Greedy => ("greedy", 1),
            Kind::Search(_) => ("search", 1),
            Kind::Mcts(_) => ("mcts", 1),
            Kind::Spoiler(_) => ("spoiler", 1),
            Kind::Autoplay => ("autoplay", 1),
            Kind::Perfect => ("perfect", 1),
        }
    }

    /// The refusal of this agent for a game that lacks what it needs.
    pub(super) fn needs(self, needs: impl Into<String>) -> AgentError {
        AgentError::Unsuited { agent: self.version().0, needs: needs.into() }
    }
}

/// `KIND[:BUDGET][:slip=RATE][:overlook=RATE]`, where the kind may be a level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spec {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    /// The share of decisions made at random.
    pub(crate) slip: f64,
    /// The share of chances to huff that go unnoticed.
    pub(crate) overlook: f64,
}

impl Spec {
    /// Reads an agent. `levels` gives the agents behind [`LEVELS`], if the game has any.
    pub(crate) fn read(text: &str, levels: Option<&[&str; 3]>) -> Result<Spec, AgentError> {
        let name: String = fold(text).split_whitespace().collect();
        let mut parts = name.split(':');
        let word = parts.next().unwrap_or_default();
        let mut budget = |most: u32, unit: &str| {
            let budget = parts.next().and_then(number).filter(|budget| (1..=most).contains(budget));
            budget.ok_or_else(|| {
                AgentError::Malformed(format!("write `{word}:N`, with 1 to {} {unit}", thousands(most.into())))
            })
        };
        let plain = |kind| Spec { name: String::new(), kind, slip: 0.0, overlook: 0.0 };
        let level = LEVELS.iter().position(|&level| level == word).zip(levels);
        let mut spec = match (word, level) {
            (_, Some((level, levels))) => Spec::read(levels[level], None)?,
            ("random", _) => plain(Kind::Random),
            ("greedy", _) => plain(Kind::Greedy),
            ("autoplay", _) => plain(Kind::Autoplay),
            ("perfect", _) => plain(Kind::Perfect),
            ("search", _) => plain(Kind::Search(budget(MAX_NODES, "nodes")?)),
            ("spoiler", _) => plain(Kind::Spoiler(budget(MAX_NODES, "nodes")?)),
            ("mcts", _) => plain(Kind::Mcts(budget(MAX_SIMULATIONS, "simulations")?)),
            _ => {
                let levels = LEVELS.iter().filter(|_| levels.is_some());
                let valid = KINDS.iter().chain(levels).map(|&name| name.to_owned()).collect();
                return Err(AgentError::Unknown { name: word.to_owned(), valid });
            }
        };
        for part in parts {
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            let rate = match key {
                "slip" => &mut spec.slip,
                "overlook" => &mut spec.overlook,
                _ => {
                    return Err(AgentError::Malformed(unknown(
                        "parameter of an agent",
                        key,
                        ["slip=RATE", "overlook=RATE"],
                    )));
                }
            };
            let read = value.parse().ok().filter(|rate| (0.0..=1.0).contains(rate));
            *rate = read
                .ok_or_else(|| AgentError::Malformed(format!("`{key}` is a rate from 0 to 1, not {}", quote(value))))?;
        }
        Ok(Spec { name, ..spec })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_can_be_given_other_slips() {
        let spec = Spec::read(" Club : slip=0.5", Some(&["random", "search:9:slip=0.1:overlook=0.2", "random"]));
        let name = "club:slip=0.5".to_owned();
        assert_eq!(spec, Ok(Spec { name, kind: Kind::Search(9), slip: 0.5, overlook: 0.2 }));
    }

    #[test]
    fn malformed_agents_are_refused() {
        for text in [
            "",
            "club",
            "search",
            "search:0",
            "mcts:-1",
            "mcts:2000000",
            "greedy:3",
            "greedy:slip=2",
            "random:slip=nan",
        ] {
            assert!(Spec::read(text, None).is_err(), "{text}");
        }
    }
}
