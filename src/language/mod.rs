//! The languages of reports and replay pages. Their words are Fluent messages, in a folder for each.
//!
//! The words for a game's colours, options and events are looked up by name, so a game that has none keeps its own.

mod numbers;

use std::str::FromStr;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::text::{fold, unknown};
pub(crate) use numbers::decimal;

/// A language in which reports and replay pages are written. CSV and JSON are the same in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `en`.
    #[default]
    English,
    /// `es`, as it is spoken in Colombia.
    Spanish,
}

/// The values that a message has places for, by name.
pub(crate) type Values<'a> = Vec<(&'static str, FluentValue<'a>)>;

/// A message in a language: `say!(language, "page-step", step = 3, steps = 20)`.
macro_rules! say {
    ($language:expr, $id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $language.message($id, vec![$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use say;

macro_rules! files {
    ($folder:literal) => {
        concat!(
            include_str!(concat!($folder, "/audit.ftl")),
            include_str!(concat!($folder, "/common.ftl")),
            include_str!(concat!($folder, "/headline.ftl")),
            include_str!(concat!($folder, "/page.ftl")),
            include_str!(concat!($folder, "/parques.ftl")),
            include_str!(concat!($folder, "/parquet.ftl")),
            include_str!(concat!($folder, "/report.ftl")),
            include_str!(concat!($folder, "/sheet.ftl")),
            include_str!(concat!($folder, "/table.ftl")),
            include_str!(concat!($folder, "/restriction.ftl")),
        )
    };
}

static BUNDLES: LazyLock<[FluentBundle<FluentResource>; Language::ALL.len()]> =
    LazyLock::new(|| Language::ALL.map(Language::bundle));

impl Language {
    pub(crate) const ALL: [Language; 2] = [Language::English, Language::Spanish];

    /// Its tag for HTML, such as `es-CO`.
    pub fn tag(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Spanish => "es-CO",
        }
    }

    pub(crate) fn source(self) -> &'static str {
        match self {
            Language::English => files!("en"),
            Language::Spanish => files!("es"),
        }
    }

    fn bundle(self) -> FluentBundle<FluentResource> {
        const TESTED: &str = "the tests read every message";
        let mut bundle = FluentBundle::new_concurrent(vec![self.tag().parse().expect(TESTED)]);
        // The marks that isolate right-to-left text would end up in terminals and in Markdown.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(match self {
            Language::English => |value, _| Language::English.write_value(value),
            Language::Spanish => |value, _| Language::Spanish.write_value(value),
        }));
        bundle.add_resource(FluentResource::try_new(self.source().to_owned()).expect(TESTED)).expect(TESTED);
        bundle
    }

    /// A message that the code names. [`say`] is the way to call it.
    pub(crate) fn message(self, id: &str, values: Values<'_>) -> String {
        let message = self.find(id, values);
        debug_assert!(message.is_some(), "there is no message `{id}`");
        message.unwrap_or_else(|| id.to_owned())
    }

    /// A message, or one of its attributes as `message.attribute`, if there is one.
    pub(crate) fn find(self, id: &str, values: Values<'_>) -> Option<String> {
        let bundle = &BUNDLES[self as usize];
        let pattern = match id.split_once('.') {
            Some((message, attribute)) => bundle.get_message(message)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(id)?.value()?,
        };
        let mut errors = Vec::new();
        let values: FluentArgs<'_> = values.into_iter().collect();
        let text = bundle.format_pattern(pattern, Some(&values), &mut errors);
        debug_assert!(errors.is_empty(), "`{id}`: {errors:?}");
        // A long message is wrapped in its file.
        Some(text.replace('\n', " "))
    }

    /// What a seat is called: its colour in this language, or else the game's own name for it.
    pub(crate) fn seat(self, name: &str) -> String {
        self.find(&format!("colour.{name}"), Vec::new()).unwrap_or_else(|| name.to_owned())
    }

    /// `a, b and c`.
    pub(crate) fn list(self, items: impl IntoIterator<Item = String>) -> String {
        let mut items: Vec<String> = items.into_iter().collect();
        match (items.pop(), items.is_empty()) {
            (Some(last), false) => say!(self, "list", first = items.join(", "), last = last),
            (only, _) => only.unwrap_or_default(),
        }
    }
}

impl FromStr for Language {
    type Err = String;

    /// Reads a tag, with or without a region, or the language's name.
    fn from_str(text: &str) -> Result<Language, String> {
        match fold(text).split(['-', '_']).next() {
            Some("en" | "english" | "ingles") => Ok(Language::English),
            Some("es" | "spanish" | "espanol") => Ok(Language::Spanish),
            _ => Err(unknown("language", text, ["en", "es"])),
        }
    }
}
