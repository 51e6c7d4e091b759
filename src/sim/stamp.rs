//! What every stored JSON file starts with, and the seal on those that only fairboard should write.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::random::STREAM_VERSION;
use crate::text::{Source, SourceError};

/// The version of manifests, checkpoints and study results, and of the CSV that they describe.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stamp {
    format: u32,
    program: String,
    /// The version of the random streams.
    streams: u32,
}

/// Programs with the same streams play the same games, whatever their version.
impl PartialEq for Stamp {
    fn eq(&self, other: &Stamp) -> bool {
        (self.format, self.streams) == (other.format, other.streams)
    }
}

impl Stamp {
    pub(crate) fn current() -> Stamp {
        Stamp {
            format: FORMAT,
            program: concat!("fairboard ", env!("CARGO_PKG_VERSION")).to_owned(),
            streams: STREAM_VERSION,
        }
    }

    /// Reads a stamped file, and refuses one whose games this program would not play the same way.
    pub(crate) fn open<T: DeserializeOwned>(source: &Source, what: &str) -> Result<T, SourceError> {
        let malformed = |error: serde_json::Error| source.error(error.line().max(1), format!("is not {what}: {error}"));
        let Stamp { format, streams, .. } = serde_json::from_str(&source.text).map_err(malformed)?;
        if format != FORMAT {
            return Err(source.error(None, format!("has format {format}, and this fairboard reads format {FORMAT}")));
        }
        if streams != STREAM_VERSION {
            let cause = format!(
                "was played on random streams of version {streams}, and this fairboard has version {STREAM_VERSION}"
            );
            return Err(source.error(None, cause));
        }
        serde_json::from_str(&source.text).map_err(malformed)
    }

    /// A stamped object as JSON that ends with a checksum, since totals that have been damaged still look like totals.
    pub(crate) fn seal(stamped: &impl Serialize) -> String {
        let (open, checksum) = Stamp::digest(stamped);
        format!("{open},\n\"crc32\":{checksum}}}\n")
    }

    /// An object's JSON without its closing brace, and the checksum of that.
    fn digest(stamped: &impl Serialize) -> (String, u32) {
        let mut text = serde_json::to_string(stamped).expect("stored values are plain data");
        text.pop();
        let checksum = crc32fast::hash(text.as_bytes());
        (text, checksum)
    }

    /// Reads what [`Stamp::seal`] wrote. The checksum is of the content, so the layout of the text may have changed.
    pub(crate) fn unseal<T: DeserializeOwned + Serialize>(source: &Source, what: &str) -> Result<T, SourceError> {
        #[derive(Deserialize)]
        struct Seal {
            crc32: u32,
        }
        let value = Stamp::open(source, what)?;
        if serde_json::from_str(&source.text).is_ok_and(|Seal { crc32 }| crc32 == Stamp::digest(&value).1) {
            Ok(value)
        } else {
            Err(source.error(None, "has been changed since it was written: its checksum does not match"))
        }
    }
}
