//! The one way from bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// How many bytes the detector is shown, from the first that is not ASCII. It is slow, and needs few.
const SAMPLE: usize = 256;

/// Text as a browser would read it from a Spanish site: UTF-8, UTF-16 with a byte-order mark, or Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // A log has millions of lines, and making a detector for each would double the time of checking it.
    if bytes.is_ascii() {
        return String::from_utf8_lossy(bytes);
    }
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(Some(b"es"), Utf8Detection::Allow).decode(bytes).0
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::*;

    #[test]
    fn a_single_accent_is_read_rightly_wherever_it_stands() {
        let words =
            ["José", "Muñoz", "Íñigo", "ÁNGEL", "ACCIÓN", "púrpura", "Güiza", "“a”", "5–2", "a\u{a0}b", "¿Quién?", "ñ"];
        let long = "é ".repeat(SAMPLE);
        for word in words {
            for text in [
                word.to_owned(),
                format!("17,{word},5-2"),
                format!("{}{word}", "x".repeat(9999)),
                format!("{word}{long}"),
            ] {
                let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [text.as_bytes(), &WINDOWS_1252.encode(&text).0, &utf16] {
                    assert_eq!(decode(bytes), text);
                }
            }
        }
    }
}
