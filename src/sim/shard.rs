//! Parts of a run, to be played on different machines and joined again.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::text::{number, quote, require};

const MAX_PARTS: u32 = 100_000;

/// Part `part`, from 1, of `parts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    part: u32,
    parts: u32,
}

impl Shard {
    pub(crate) fn read(text: &str) -> Result<Shard, String> {
        let shard = text
            .split_once('/')
            .and_then(|(part, parts)| Some(Shard { part: number(part.trim())?, parts: number(parts.trim())? }));
        let valid = shard.filter(|shard| (1..=shard.parts).contains(&shard.part) && shard.parts <= MAX_PARTS);
        valid.ok_or_else(|| {
            format!("{} is not a shard like `2/5`, counted from 1 and of at most {MAX_PARTS}", quote(text))
        })
    }

    /// The consecutive games of a run that a shard plays: all of them if there is no shard.
    pub(crate) fn range(shard: Option<Shard>, games: u64) -> Range<u64> {
        let Shard { part, parts } = shard.unwrap_or(Shard { part: 1, parts: 1 });
        let boundary = |part: u32| (u128::from(games) * u128::from(part) / u128::from(parts)) as u64;
        boundary(part - 1)..boundary(part)
    }

    /// How another part of a run differs from one's own, if it does.
    pub(crate) fn difference(own: Option<Shard>, other: Option<Shard>) -> Option<String> {
        let name = |shard: Option<Shard>| shard.map_or("all its games".to_owned(), |shard| format!("shard {shard}"));
        (own != other).then(|| format!("{}, not {}", name(other), name(own)))
    }

    /// Puts named shards in order, and refuses any set but each part exactly once.
    pub(crate) fn order<T>(shards: &mut [(String, Shard, T)]) -> Result<(), String> {
        let Some((first, parts)) = shards.first().map(|(name, shard, _)| (name.clone(), shard.parts)) else {
            return Err("there is nothing to merge".to_owned());
        };
        for (name, shard, _) in shards.iter() {
            require!(shard.parts == parts, "{name} is shard {shard}, but {first} is one of {parts}");
        }
        shards.sort_by_key(|(_, shard, _)| shard.part);
        for pair in shards.windows(2) {
            require!(pair[0].1 != pair[1].1, "{} repeats {}: both are shard {}", pair[1].0, pair[0].0, pair[0].1);
        }
        let absent =
            (1..=parts).filter(|&part| shards.binary_search_by_key(&part, |(_, shard, _)| shard.part).is_err());
        let missing: Vec<String> = absent.take(20).map(|part| Shard { part, parts }.to_string()).collect();
        require!(missing.is_empty(), "missing shard {}", missing.join(", "));
        Ok(())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        Shard::read(&text)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
