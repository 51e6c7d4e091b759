//! What every stored JSON file starts with, and the seal on those that only fairboard should write.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::agent::{AgentError, Spec};
use crate::game::About;
use crate::random::DICE_VERSION;
use crate::text::{Source, SourceError, require};

/// The latest format of manifests, checkpoints and study results. Format 2 adds `versions`, and a file that needs
/// none is written in format 1.
const FORMAT: u32 = 2;

/// The version of each part that decides some games, the dice apart: the game, each kind of agent, and the seating.
pub(crate) type Versions = BTreeMap<String, u32>;

/// The version of a game, and of each of these agents.
pub(crate) fn versions(about: &About, agents: &[String], bots: &[String]) -> Result<Versions, AgentError> {
    let mut versions = Versions::from([(about.name.to_owned(), about.version)]);
    for agent in agents {
        versions.extend(Spec::read_among(agent, &about.levels, bots)?.versions());
    }
    Ok(versions)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stamp {
    format: u32,
    program: String,
    #[serde(rename = "streams")]
    dice: u32,
    /// The parts that were used, and were past their first version.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    versions: Versions,
}

/// Programs with the same parts play the same games, whatever their own version.
impl PartialEq for Stamp {
    fn eq(&self, other: &Stamp) -> bool {
        self.dice == other.dice && self.versions == other.versions
    }
}

impl Stamp {
    /// The stamp of games played now, by these parts.
    pub(crate) fn new(used: &Versions) -> Stamp {
        let mut versions = used.clone();
        versions.retain(|_, version| *version != 1);
        Stamp {
            format: if versions.is_empty() { 1 } else { FORMAT },
            program: concat!("fairboard ", env!("CARGO_PKG_VERSION")).to_owned(),
            dice: DICE_VERSION,
            versions,
        }
    }

    pub(crate) fn version(&self, part: &str) -> u32 {
        self.versions.get(part).copied().unwrap_or(1)
    }

    /// Takes a part up to a version that plays the same games.
    pub(crate) fn raise(&mut self, part: &str, version: u32) {
        if self.version(part) < version {
            self.versions.insert(part.to_owned(), version);
            self.format = FORMAT;
        }
    }

    /// Leaves out a part that decides none of the games.
    pub(crate) fn forget(&mut self, part: &str) {
        self.versions.remove(part);
    }

    /// Refuses to play again with parts that would give other games. Only what must play asks.
    pub(crate) fn require(&self, used: &Versions) -> Result<(), String> {
        require!(
            self.dice == DICE_VERSION,
            "was played on random streams of version {}, and this fairboard has version {DICE_VERSION}",
            self.dice
        );
        for (part, &now) in used {
            let then = self.version(part);
            require!(then == now, "was played with version {then} of `{part}`, and this fairboard has version {now}");
        }
        Ok(())
    }

    /// The versions of another stamp, if they are not these.
    pub(crate) fn difference(&self, other: &Stamp) -> Option<String> {
        (self != other).then(|| format!("{}, not {}", other.describe(), self.describe()))
    }

    fn describe(&self) -> String {
        let parts: String = self.versions.iter().map(|(part, version)| format!(", {part} {version}")).collect();
        format!("the versions (dice {}{parts})", self.dice)
    }

    /// Reads a stamped file.
    pub(crate) fn open<T: DeserializeOwned>(source: &Source, what: &str) -> Result<T, SourceError> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }
        let malformed = |error: serde_json::Error| source.error(error.line().max(1), format!("is not {what}: {error}"));
        let Head { format } = serde_json::from_str(&source.text).map_err(malformed)?;
        if !(1..=FORMAT).contains(&format) {
            let cause = format!("has format {format}, and this fairboard reads formats 1 to {FORMAT}");
            return Err(source.error(None, cause));
        }
        serde_json::from_str(&source.text).map_err(malformed)
    }

    /// A stamped object as JSON that ends with a checksum, since totals that have been damaged still look like totals.
    pub(crate) fn seal(stamped: &impl Serialize) -> String {
        let open = unclosed(stamped);
        format!("{open}{SEAL}{}}}\n", crc32fast::hash(open.as_bytes()))
    }

    /// Reads what [`Stamp::seal`] wrote. The checksum is held to the file's own content, so fields may come and go
    /// between releases.
    pub(crate) fn unseal<T: DeserializeOwned>(source: &Source, what: &str) -> Result<T, SourceError> {
        let value = Stamp::open(source, what)?;
        if is_intact(&source.text) || is_intact_but_for_layout(&source.text) {
            Ok(value)
        } else {
            Err(source.error(None, "has been changed since it was written: its checksum does not match"))
        }
    }
}

/// What stands between the content and its checksum.
const SEAL: &str = ",\n\"crc32\":";

/// An object's JSON without its closing brace.
fn unclosed(object: &impl Serialize) -> String {
    let mut text = serde_json::to_string(object).expect("stored values are plain data");
    text.pop();
    text
}

fn is_intact(text: &str) -> bool {
    let matches = |(open, rest): (&str, &str)| rest.trim_end() == format!("{}}}", crc32fast::hash(open.as_bytes()));
    text.rsplit_once(SEAL).is_some_and(matches)
}

/// For a file that has been indented. This would not do alone, since it rounds sums beyond 64 bits.
fn is_intact_but_for_layout(text: &str) -> bool {
    serde_json::from_str(text).is_ok_and(|mut object: Map<String, Value>| {
        object.shift_remove("crc32") == Some(crc32fast::hash(unclosed(&object).as_bytes()).into())
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn versions(parts: &[(&str, u32)]) -> Versions {
        parts.iter().map(|&(part, version)| (part.to_owned(), version)).collect()
    }

    #[test]
    fn a_file_is_refused_only_for_what_it_used() {
        let stamp = Stamp::new(&versions(&[("parquet", 1), ("search", 3)]));
        assert_eq!(stamp.require(&versions(&[("parquet", 1), ("search", 3)])), Ok(()));
        assert_eq!(stamp.require(&versions(&[("parquet", 1)])), Ok(()));
        let refusal = stamp.require(&versions(&[("parquet", 2)])).unwrap_err();
        assert_eq!(refusal, "was played with version 1 of `parquet`, and this fairboard has version 2");
    }

    #[test]
    fn the_seal_covers_fields_that_the_reader_does_not_know() {
        let sealed = Stamp::seal(&json!({"format": 1, "program": "later", "streams": 1, "new": [7, "é"]}));
        let opens = |text: &str| Stamp::unseal::<Stamp>(&Source::from_bytes("f", text.as_bytes()), "").is_ok();
        let indented = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&sealed).unwrap()).unwrap();
        assert!(opens(&sealed) && opens(&indented) && opens(&sealed.replace('\n', "\r\n")));
        assert!(!opens(&sealed.replace("[7", "[8")) && !opens(&sealed.replacen('{', "{\"more\":1,", 1)));
    }
}
