//! The games that outside bots gave up, by cause.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::game::Fault;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Forfeits([u64; Fault::NAMES.len()]);

impl Forfeits {
    pub(crate) fn add(&mut self, fault: Fault) {
        self.0[fault as usize] += 1;
    }

    pub(crate) fn merge(&mut self, other: &Forfeits) {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own += more);
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.into_iter().fold(0, u64::saturating_add)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.total() == 0
    }

    /// Each cause that there has been, and how often.
    pub(crate) fn causes(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Fault::NAMES.into_iter().zip(self.0).filter(|&(_, count)| count > 0)
    }

    pub(crate) fn json(&self) -> Map<String, Value> {
        self.causes().map(|(cause, count)| (cause.to_owned(), count.into())).collect()
    }
}

/// `3 crashed, 1 illegal`.
impl std::fmt::Display for Forfeits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.causes().map(|(cause, count)| format!("{count} {cause}")).collect::<Vec<_>>().join(", "))
    }
}
