//! Study files, in TOML. Every error points at its key or value.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::design::{Design, Origin};
use super::level::read_table;
use super::plan::MAX_VARIANTS;
use super::staff::Games;
use crate::game::About;
use crate::options::{FORBID, Settings};
use crate::text::{Source, SourceError, fold, quote, unknown};

/// The version of the format.
const FORMAT: u32 = 1;

/// The longest title or name, in characters.
const MAX_NAME: usize = 200;

const KEYS: [&str; 23] = [
    "format",
    "title",
    "game",
    "seed",
    "agents",
    "games",
    "budget",
    "learners",
    "best-reply",
    "restricted-play",
    "margin",
    "max-turns",
    "max-length",
    "max-minutes",
    "min-skill",
    "seconds-per-action",
    "each-option",
    "group",
    "confirm",
    "confirm-games",
    "rules",
    "grid",
    "variant",
];

/// A value, and the file to blame it on.
#[derive(Clone, Copy)]
struct Item<'a> {
    source: &'a Source,
    value: &'a Spanned<DeValue<'a>>,
}

/// A key, folded, with the place where it stands and its value.
type Entry<'a> = (String, Range<usize>, Item<'a>);

fn entries<'a>(source: &'a Source, table: &'a DeTable<'a>) -> Result<Vec<Entry<'a>>, SourceError> {
    let entry = |(key, value): (&Spanned<std::borrow::Cow<'_, str>>, _)| {
        (fold(key.get_ref()).replace('_', "-"), key.span(), Item { source, value })
    };
    let mut entries: Vec<Entry<'a>> = table.iter().map(entry).collect();
    entries.sort_by_key(|(_, place, _)| place.start);
    let mut seen = std::collections::HashSet::new();
    match entries.iter().find(|(key, ..)| !seen.insert(key.clone())) {
        Some((key, place, _)) => Err(source.error_at(place.clone(), format!("{} is given twice", quote(key)))),
        None => Ok(entries),
    }
}

impl<'a> Item<'a> {
    fn error(self, cause: impl ToString) -> SourceError {
        self.source.error_at(self.value.span(), cause)
    }

    /// A string, number or boolean as text.
    fn text(self) -> Result<String, SourceError> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.trim().to_owned()),
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str().to_owned()),
            DeValue::Float(number) => Ok(number.as_str().to_owned()),
            DeValue::Boolean(switch) => Ok(switch.to_string()),
            other => Err(self.error(format!("expected a word or a decimal number, found {}", other.type_str()))),
        }
    }

    fn name(self) -> Result<String, SourceError> {
        let name = self
            .text()?
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ");
        if (1..=MAX_NAME).contains(&name.chars().count()) {
            Ok(name)
        } else {
            Err(self.error(format!("a name has 1 to {MAX_NAME} characters")))
        }
    }

    fn parse<T: std::str::FromStr>(self, what: &str, valid: impl Fn(&T) -> bool) -> Result<T, SourceError> {
        let text = self.text()?;
        fold(&text)
            .parse()
            .ok()
            .filter(valid)
            .ok_or_else(|| self.error(format!("expected {what}, found {}", quote(&text))))
    }

    fn count<T: std::str::FromStr + Default + PartialOrd>(self) -> Result<T, SourceError> {
        self.parse("a whole number above 0", |count| *count > T::default())
    }

    fn amount(self) -> Result<f64, SourceError> {
        self.parse("a number above 0", |amount: &f64| amount.is_finite() && *amount > 0.0)
    }

    /// The items of an array, or a single item.
    fn list(self) -> Vec<Item<'a>> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Item { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    fn table(self) -> Result<Vec<Entry<'a>>, SourceError> {
        match self.value.get_ref() {
            DeValue::Table(table) => entries(self.source, table),
            other => Err(self.error(format!("expected a table, found {}", other.type_str()))),
        }
    }

    /// A valid value of the option whose name stands at `key`.
    fn value_of(self, option: &str, key: &Range<usize>, base: &Settings) -> Result<String, SourceError> {
        let value = self.text()?;
        let place = if base.can_set(option) { self.value.span() } else { key.clone() };
        base.clone().set(option, &value).map_err(|error| self.source.error_at(place, error))?;
        Ok(value)
    }

    fn agent(self, about: &About, bots: &[String]) -> Result<String, SourceError> {
        let text = self.text()?;
        read_table(&text, about, bots).map(|_| text).map_err(|error| self.error(error))
    }

    fn games(self) -> Result<Games, SourceError> {
        self.parse("`auto`, or a whole number above 0", |&games| games != Games::Fixed(0))
    }
}

impl Design {
    /// Reads a study file. `find` looks up the game that it names.
    pub(crate) fn read<T>(
        source: &Source,
        bots: Vec<String>,
        find: impl Fn(&str) -> Result<(T, &'static About), String>,
    ) -> Result<(T, Design), SourceError> {
        // Text pasted from a page has no-break spaces, which TOML does not take for spaces.
        let text = source.text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
        let source = &Source { name: source.name.clone(), text };
        let document = DeTable::parse(&source.text).map_err(|error| {
            let cause = format!("is not TOML: {}", error.message());
            error.span().map_or_else(|| source.error(None, &cause), |place| source.error_at(place, &cause))
        })?;
        let entries = entries(source, document.get_ref())?;
        let get = |wanted: &str| entries.iter().find(|(key, ..)| key == wanted).map(|(.., item)| *item);
        get("format")
            .map(|item| {
                item.parse(&format!("format {FORMAT}, which this fairboard reads"), |&format: &u32| format == FORMAT)
            })
            .transpose()?;
        let named = get("game").map(|game| find(&game.text()?).map_err(|cause| game.error(cause))).transpose()?;
        if let Some((key, place, _)) = entries.iter().find(|(key, ..)| !KEYS.contains(&key.as_str())) {
            let is_option = named.as_ref().is_some_and(|(_, about)| Settings::new(about.schema).can_set(key));
            let cause = if is_option {
                format!("`{key}` is about the game's rules: put it under `[rules]`, or under `[grid]` to vary it")
            } else {
                unknown("key", key, KEYS)
            };
            return Err(source.error_at(place.clone(), cause));
        }
        let (game, about) =
            named.ok_or_else(|| source.error(None, "a study names its game, like `game = \"parquet\"`"))?;

        let mut design = Design::new(Settings::new(about.schema));
        design.staff.bots = bots;
        for (key, _, item) in &entries {
            design.set(key, *item, about)?;
        }
        let (games, agents) = (&design.staff.games, &design.staff.agents);
        if let Some(games) =
            get("games").filter(|_| games.len() > 1 && !agents.is_empty() && games.len() != agents.len())
        {
            return Err(games.error("give one number of games, or one for each of `agents`"));
        }
        if let Some(budget) = get("budget").filter(|_| games.iter().any(|&games| games != Games::Auto)) {
            return Err(budget.error("a budget is for a study whose `games` are `auto`"));
        }
        design.source = Some(source.clone());
        Ok((game, design))
    }

    /// The settings of all variants or of one, each checked, with a preset first so that the others win over it.
    fn settings(
        &mut self,
        entries: &[Entry<'_>],
        variant: Option<usize>,
    ) -> Result<Vec<(String, String)>, SourceError> {
        let mut settings = Vec::new();
        for (name, key, item) in entries {
            let amendment = self.base.amendment(name);
            for item in if amendment == Some(FORBID) { item.list() } else { vec![*item] } {
                let value = item.value_of(name, key, &self.base)?;
                if let Some(name) = amendment {
                    // As the settings keep it, which is on one line.
                    let mut alone = self.base.options_alone();
                    alone.set(name, &value).map_err(|error| item.error(error))?;
                    let origin = |(_, text)| Origin { variant, name, text, place: item.value.span() };
                    self.origins.extend(alone.given().pop().map(origin));
                }
                settings.push((name.clone(), value));
            }
        }
        settings.sort_by_key(|(name, _)| name != "preset");
        Ok(settings)
    }

    fn set(&mut self, key: &str, item: Item<'_>, about: &About) -> Result<(), SourceError> {
        match key {
            "title" => self.title = Some(item.name()?),
            "seed" => self.seed = Some(item.parse("a whole number", |_| true)?),
            "agents" | "games" if item.list().is_empty() => return Err(item.error(format!("`{key}` is empty"))),
            "agents" => {
                self.staff.agents = item
                    .list()
                    .into_iter()
                    .map(|agent| agent.agent(about, &self.staff.bots))
                    .collect::<Result<_, _>>()?
            }
            "games" => self.staff.games = item.list().into_iter().map(Item::games).collect::<Result<_, _>>()?,
            "budget" => self.staff.budget = Some(item.count()?),
            "margin" => {
                self.margin =
                    Some(item.parse("points above 0 and at most 50", |points| *points > 0.0 && *points <= 50.0)?)
            }
            "learners" => self.staff.learners = Some(item.count()?),
            "best-reply" => self.best_reply = item.parse("true or false", |_| true)?,
            "restricted-play" => self.restricted_play = item.parse("true or false", |_| true)?,
            "max-minutes" => self.max_minutes = Some(item.amount()?),
            "min-skill" => {
                self.min_skill = Some(item.parse("per cent, from 0 to 100", |skill| (0.0..=100.0).contains(skill))?)
            }
            "max-turns" => self.max_turns = Some(item.count()?),
            "max-length" => self.max_length = Some(item.amount()?),
            "seconds-per-action" => self.seconds_per_action = Some(item.amount()?),
            "each-option" => self.each_option = item.parse("true or false", |_| true)?,
            "group" => self.group_by(&item.text()?).map_err(|error| item.error(error))?,
            "confirm" => self.staff.confirm = Some(item.agent(about, &self.staff.bots)?),
            "confirm-games" => self.staff.confirm_games = Some(item.count()?),
            "rules" => {
                let options = self.settings(&item.table()?, None)?;
                options
                    .iter()
                    .try_for_each(|(name, value)| self.base.set(name, value))
                    .map_err(|error| item.error(error))?;
            }
            "grid" => {
                for (option, key, values) in item.table()? {
                    let texts = values.list().into_iter().map(|value| value.value_of(&option, &key, &self.base));
                    let texts = texts.collect::<Result<Vec<_>, _>>()?;
                    self.vary(&option, texts.iter().map(String::as_str)).map_err(|cause| values.error(cause))?;
                }
            }
            "variant" => item.list().into_iter().try_for_each(|variant| self.add_variant(variant))?,
            _ => {}
        }
        Ok(())
    }

    fn add_variant(&mut self, variant: Item<'_>) -> Result<(), SourceError> {
        let (names, settings): (Vec<_>, Vec<_>) = variant.table()?.into_iter().partition(|(key, ..)| key == "name");
        let (.., item) = names.first().ok_or_else(|| variant.error("a variant needs a `name`"))?;
        let name = item.name()?;
        if self.named.iter().any(|(other, _)| *other == name) {
            return Err(item.error(format!("two variants are called {}", quote(&name))));
        }
        if self.named.len() == MAX_VARIANTS {
            return Err(item.error(format!("a study has at most {MAX_VARIANTS} variants")));
        }
        let settings = self.settings(&settings, Some(self.named.len()))?;
        self.named.push((name, settings));
        Ok(())
    }
}
