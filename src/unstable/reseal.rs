//! Gives an edited file the checksum that it would need, so that tests get through to what is read after it.

use serde_json::{Map, Value};

/// A JSON object with a `crc32` that fits it; `None` for anything else.
pub fn reseal(bytes: &[u8]) -> Option<String> {
    let mut object: Map<String, Value> = serde_json::from_slice(bytes).ok()?;
    object.shift_remove("crc32");
    let text = Value::Object(object).to_string();
    let open = text.strip_suffix('}')?;
    Some(format!("{open},\"crc32\":{}}}", crc32fast::hash(open.as_bytes())))
}
