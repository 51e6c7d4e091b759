//! Numbers as each language writes them: `1,234.5` or `1.234,5`.

use fluent_bundle::FluentValue;
use fluent_bundle::types::{FluentNumber, FluentNumberOptions};
use num_format::{Locale, ToFormattedString};

use super::{Language, say};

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
    /// A number with so many decimals. One that rounds to zero has no sign.
    pub(crate) fn number(self, value: f64, decimals: usize) -> String {
        let locale = match self {
            Language::English => Locale::en,
            Language::Spanish => Locale::es_CO,
        };
        let digits = format!("{:.decimals$}", value.abs());
        let sign = if value < 0.0 && digits.contains(|c| !matches!(c, '0' | '.')) { "−" } else { "" };
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let whole = whole.parse::<u128>().map_or("∞".to_owned(), |whole| whole.to_formatted_string(&locale));
        format!("{sign}{whole}{}{fraction}", if fraction.is_empty() { "" } else { locale.decimal() })
    }

    /// A fraction as a percentage with so many decimals.
    pub(crate) fn percent(self, fraction: f64, decimals: usize) -> String {
        say!(self, "percent", number = self.number(100.0 * fraction, decimals))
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
