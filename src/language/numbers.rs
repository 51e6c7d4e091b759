//! Numbers in the messages of a language.

use fluent_bundle::FluentValue;
use fluent_bundle::types::{FluentNumber, FluentNumberOptions};

use super::{Language, say};
use crate::text::{Format, Locale};

/// A number for a message, with so many decimals. Its noun agrees with it as it is written: `1 turn`, `1.0 turns`.
pub(crate) fn decimal(value: f64, decimals: usize) -> FluentValue<'static> {
    if !value.is_finite() {
        return "∞".into();
    }
    let scale = 10f64.powi(decimals as i32);
    let options = FluentNumberOptions { minimum_fraction_digits: Some(decimals), ..FluentNumberOptions::default() };
    FluentNumber::new((value * scale).round() / scale, options).into()
}

impl Language {
    pub(crate) fn locale(self) -> Locale {
        match self {
            Language::English => Locale::ENGLISH,
            Language::Spanish => Locale::SPANISH,
        }
    }

    /// A number with so many decimals.
    pub(crate) fn number(self, value: f64, decimals: usize) -> String {
        Format::Plain(decimals).write(value, self.locale())
    }

    /// The same with its sign.
    pub(crate) fn signed(self, value: f64, decimals: usize) -> String {
        Format::Signed(decimals).write(value, self.locale())
    }

    /// A fraction as a percentage with so many decimals.
    pub(crate) fn percent(self, fraction: f64, decimals: usize) -> String {
        Format::Percent(decimals).write(fraction, self.locale())
    }

    /// The two ends of an interval, as in `50.7% to 50.9%`.
    pub(crate) fn range(self, [low, high]: [String; 2]) -> String {
        say!(self, "range", low = low, high = high)
    }

    /// How a number is written in a message: with the decimals that it was given, or else with those that it has.
    pub(super) fn write_value(self, value: &FluentValue<'_>) -> Option<String> {
        let FluentValue::Number(FluentNumber { value, options }) = value else { return None };
        let own = || value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
        Some(self.number(*value, options.minimum_fraction_digits.unwrap_or_else(own)))
    }
}
