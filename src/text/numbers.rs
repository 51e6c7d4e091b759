//! Numbers as text. Every number that a reader sees is written here.

use num_format::ToFormattedString;

/// How a number is written, with so many decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// `1,234.5`.
    Plain(usize),
    /// `+1.5`.
    Signed(usize),
    /// A fraction, as `50.8%`.
    Percent(usize),
    /// A difference of fractions, in percentage points: `+0.8`.
    Points(usize),
}

/// The marks with which numbers are written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Locale {
    /// What separates thousands and decimals. `None` groups no digits, and has a point.
    separators: Option<num_format::Locale>,
    minus: &'static str,
    percent: &'static str,
}

impl Locale {
    /// `-1234.5`, which a program can read back from a terminal.
    pub(crate) const ASCII: Locale = Locale { separators: None, minus: "-", percent: "%" };
    /// `−1,234.5`.
    pub(crate) const ENGLISH: Locale = Locale { separators: Some(num_format::Locale::en), minus: "−", percent: "%" };
    /// `−1.234,5`.
    pub(crate) const SPANISH: Locale =
        Locale { separators: Some(num_format::Locale::es_CO), minus: "−", percent: "\u{a0}%" };

    /// Puts the locale's separators into digits such as `1234.5`.
    fn separate(self, digits: &str) -> String {
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let (Some(separators), Ok(whole)) = (self.separators, whole.parse::<u128>()) else { return digits.to_owned() };
        let point = if fraction.is_empty() { "" } else { separators.decimal() };
        format!("{}{point}{fraction}", whole.to_formatted_string(&separators))
    }
}

impl Format {
    pub(crate) fn decimals(self) -> usize {
        let (Format::Plain(decimals) | Format::Signed(decimals) | Format::Percent(decimals) | Format::Points(decimals)) =
            self;
        decimals
    }

    pub(crate) fn with_decimals(self, decimals: usize) -> Format {
        match self {
            Format::Plain(_) => Format::Plain(decimals),
            Format::Signed(_) => Format::Signed(decimals),
            Format::Percent(_) => Format::Percent(decimals),
            Format::Points(_) => Format::Points(decimals),
        }
    }

    /// What one in the last digit is worth.
    pub(crate) fn unit(self) -> f64 {
        let is_fraction = matches!(self, Format::Percent(_) | Format::Points(_));
        0.1f64.powi(self.decimals() as i32 + if is_fraction { 2 } else { 0 })
    }

    /// A number that rounds to zero has no sign, and an infinite one no unit.
    pub(crate) fn write(self, value: f64, locale: Locale) -> String {
        let (value, decimals, plus, unit) = match self {
            Format::Plain(decimals) => (value, decimals, "", ""),
            Format::Signed(decimals) => (value, decimals, "+", ""),
            Format::Percent(decimals) => (100.0 * value, decimals, "", locale.percent),
            Format::Points(decimals) => (100.0 * value, decimals, "+", ""),
        };
        if value.is_infinite() {
            return format!("{}∞", if value < 0.0 { locale.minus } else { "" });
        }
        let digits = format!("{:.decimals$}", value.abs());
        let sign = if !digits.contains(|digit| matches!(digit, '1'..='9')) {
            ""
        } else if value < 0.0 {
            locale.minus
        } else {
            plus
        };
        format!("{sign}{}{unit}", locale.separate(&digits))
    }

    /// A number for a terminal.
    pub(crate) fn number(self, value: f64) -> String {
        self.write(value, Locale::ASCII)
    }
}

/// A count with commas between its thousands.
pub(crate) fn thousands(count: u64) -> String {
    Locale::ENGLISH.separate(&count.to_string())
}

/// A count and its noun: `1 game`, `2,000 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_each_locale(format: Format, value: f64) -> [String; 3] {
        [Locale::ASCII, Locale::ENGLISH, Locale::SPANISH].map(|locale| format.write(value, locale))
    }

    #[test]
    fn each_locale_has_its_marks() {
        assert_eq!(in_each_locale(Format::Plain(1), -1234.46), ["-1234.5", "−1,234.5", "−1.234,5"]);
        assert_eq!(in_each_locale(Format::Percent(2), 0.5082), ["50.82%", "50.82%", "50,82\u{a0}%"]);
        assert_eq!(in_each_locale(Format::Points(1), 0.0082), ["+0.8", "+0.8", "+0,8"]);
        assert_eq!([999, 1_002_003, u64::MAX].map(thousands), ["999", "1,002,003", "18,446,744,073,709,551,615"]);
    }

    #[test]
    fn zero_has_no_sign_and_infinity_no_unit() {
        assert_eq!([-0.04, 0.04, 0.06].map(|value| Format::Signed(1).number(value)), ["0.0", "0.0", "+0.1"]);
        assert_eq!([f64::NEG_INFINITY, f64::INFINITY].map(|value| Format::Percent(1).number(value)), ["-∞", "∞"]);
    }
}
