//! The variants of a catalogued game that a study asks for: named ones, times a grid, and their single changes.

use std::ops::Range;

use super::error::StudyError;
use super::plan::{MAX_VARIANTS, Open, Variant};
use crate::game::About;
use crate::options::{FORBID, OptionError, Settings};
use crate::sim::Playable;
use crate::text::{Source, fold, quote, require};

/// A name, and the settings that it lays over others.
pub(super) type Change = (String, Settings);

#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    pub(crate) about: &'static About,
    /// The rules of all the variants.
    pub(crate) base: Settings,
    pub(super) named: Vec<Change>,
    /// Each option of the grid, with its values.
    grid: Vec<(&'static str, Vec<Change>)>,
    pub(crate) each_option: bool,
    /// If the variants are to be the candidates of a repair, what the user says of them.
    pub(crate) repair: Option<Wishes>,
    /// Variants are compared only with those that share their value of this option.
    group: Option<usize>,
    /// The study file, and where in it each setup, position and restriction stands.
    pub(super) source: Option<Source>,
    pub(super) origins: Vec<Origin>,
}

/// An amendment in a study file. Whether it is valid depends on the options, which flags and the grid may yet change.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    /// The named variant that it is in, unless it is among the rules of all.
    pub(super) variant: Option<usize>,
    pub(super) setting: (&'static str, String),
    pub(super) span: Range<usize>,
}

/// The candidates that a user adds to a repair's own, and those that are ruled out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wishes {
    /// Each is one `KEY=VALUE`, or several apart by `;`.
    pub(crate) tried: Vec<String>,
    /// Each is an option, a candidate's name, `forbid`, `layout` or `all`.
    pub(crate) excepted: Vec<String>,
}

/// A variant before its game is opened.
#[derive(Clone)]
struct Draft {
    /// The words of its name.
    words: Vec<String>,
    settings: Settings,
    /// The named variant that it comes from.
    named: Option<usize>,
    /// Its value on each axis of the grid.
    coordinates: Vec<String>,
    is_single_change: bool,
}

/// The variants that can be played, each with its settings and its game, and those that cannot, with the reason.
pub(super) struct Expansion<P> {
    pub(super) variants: Vec<Variant>,
    pub(super) settings: Vec<Settings>,
    pub(super) games: Vec<P>,
    pub(super) skipped: Vec<(String, String)>,
}

impl Sweep {
    pub(crate) fn new(about: &'static About) -> Sweep {
        Sweep {
            about,
            base: Settings::new(about.schema),
            named: Vec::new(),
            grid: Vec::new(),
            each_option: false,
            repair: None,
            group: None,
            source: None,
            origins: Vec::new(),
        }
    }

    /// Adds an axis to the grid: an option, or `preset`, and its values.
    pub(crate) fn vary<'v>(&mut self, option: &str, values: impl Iterator<Item = &'v str>) -> Result<(), StudyError> {
        let is_preset = fold(option) == "preset";
        let name = if is_preset { "preset" } else { self.base.options()[self.base.schema().find(option)?].name };
        require!(!self.varies(name), "`{name}` is varied twice");
        let mut changes: Vec<Change> = Vec::new();
        for value in values {
            let mut change = Settings::new(self.about.schema);
            change.set(name, value)?;
            let (_, value) = change.given().remove(0);
            require!(
                changes.iter().all(|(other, _)| *other != value),
                "`{name}` has the value {} twice",
                quote(&value)
            );
            changes.push((value, change));
        }
        require!(!changes.is_empty(), "`{name}` needs values to vary over");
        self.grid.push((name, changes));
        Ok(())
    }

    pub(crate) fn group_by(&mut self, option: &str) -> Result<(), OptionError> {
        self.group = Some(self.base.schema().find(option)?);
        Ok(())
    }

    pub(crate) fn is_from_file(&self) -> bool {
        self.source.is_some()
    }

    fn varies(&self, option: &str) -> bool {
        self.grid.iter().any(|&(axis, _)| axis == option)
    }

    pub(super) fn axes(&self) -> Vec<(String, Vec<String>)> {
        let names = |changes: &[Change]| changes.iter().map(|(value, _)| value.clone()).collect();
        self.grid.iter().map(|(option, changes)| (option.to_string(), names(changes))).collect()
    }

    /// Refuses a setting that no variant would keep.
    fn check_settings_take_effect(&self) -> Result<(), String> {
        for (name, change) in &self.named {
            for (option, _) in change.given() {
                require!(!self.varies(option), "the variant {} sets `{option}`, which the grid varies", quote(name));
            }
        }
        // A variant's restrictions add to those of all.
        for (option, value) in self.base.given().into_iter().filter(|&(option, _)| option != FORBID) {
            require!(!self.varies(option), "`{option}` is both set to {value} and varied: do one or the other");
            let resets = |(_, change): &Change| change.given().iter().any(|&(set, _)| set == option);
            let is_kept = self.named.is_empty() || !self.named.iter().all(resets);
            require!(is_kept, "`{option}={value}` would have no effect, since every variant sets `{option}`");
        }
        Ok(())
    }

    fn drafts(&self) -> Result<Vec<Draft>, StudyError> {
        let base = Draft {
            words: Vec::new(),
            settings: self.base.clone(),
            named: None,
            coordinates: Vec::new(),
            is_single_change: false,
        };
        let mut drafts = Vec::new();
        for (index, (name, change)) in self.named.iter().enumerate() {
            let settings = self.base.overlaid(change)?;
            drafts.push(Draft { words: vec![name.clone()], settings, named: Some(index), ..base.clone() });
        }
        if drafts.is_empty() {
            drafts.push(base);
        }
        for (option, values) in &self.grid {
            let count = drafts.len() * values.len();
            require!(count <= MAX_VARIANTS, "the grid has more than the limit of {MAX_VARIANTS} variants");
            for draft in std::mem::take(&mut drafts) {
                for (value, change) in values {
                    let mut own = Draft { settings: draft.settings.overlaid(change)?, ..draft.clone() };
                    own.words.push(format!("{option}={value}"));
                    own.coordinates.push(value.clone());
                    drafts.push(own);
                }
            }
        }
        if self.each_option {
            drafts = drafts.into_iter().flat_map(|draft| self.with_single_changes(draft)).collect();
        }
        Ok(drafts)
    }

    /// A draft, and then every other value of each option that the grid leaves alone.
    fn with_single_changes(&self, draft: Draft) -> Vec<Draft> {
        let mut all = vec![draft.clone()];
        for (option, settings) in draft.settings.neighbours() {
            if !self.varies(settings.options()[option].name) {
                let words = [&draft.words[..], &[settings.setting(option)]].concat();
                all.push(Draft {
                    words,
                    settings,
                    named: draft.named,
                    coordinates: Vec::new(),
                    is_single_change: true,
                });
            }
        }
        all
    }

    /// Opens each variant's game. Those whose options contradict each other are skipped.
    pub(super) fn expand<P: Playable>(&self, open: Open<'_, P>) -> Result<Expansion<P>, StudyError> {
        self.check_settings_take_effect()?;
        let mut all = Expansion { variants: Vec::new(), settings: Vec::new(), games: Vec::new(), skipped: Vec::new() };
        for drafts in self.drafts()?.chunk_by(|one, other| one.named == other.named) {
            let before = all.variants.len();
            for Draft { words, settings, coordinates, is_single_change, .. } in drafts {
                let name = if words.is_empty() { "base".to_owned() } else { words.join(" ") };
                let game = match open(settings.clone()).and_then(|game| game.check_effect().map(|()| game)) {
                    Ok(game) => game,
                    // No one asked for a single change by name.
                    Err(OptionError::Idle(reason)) if !is_single_change => {
                        return Err(format!("in the variant {}: {reason}", quote(&name)).into());
                    }
                    Err(reason) => {
                        all.skipped.push((name, reason.to_string()));
                        continue;
                    }
                };
                let is_in_group =
                    |other: &Settings| self.group.is_none_or(|option| other.value(option) == settings.value(option));
                let baseline = all.settings.iter().position(is_in_group).unwrap_or(all.variants.len());
                let coordinates = coordinates.clone();
                all.variants.push(Variant {
                    rules: settings.pairs(),
                    baseline,
                    coordinates,
                    ..Variant::new(&name, &game)
                });
                all.settings.push(settings.clone());
                all.games.push(game);
            }
            if all.variants.len() == before {
                self.check_amendments(drafts, open)?;
            }
        }
        require!(!all.variants.is_empty(), "no variant can be played: {}", all.skipped[0].1);
        Ok(all)
    }

    /// Refuses the setup, the position or the restriction that leaves nothing of these drafts, if one does.
    fn check_amendments<P>(&self, drafts: &[Draft], open: Open<'_, P>) -> Result<(), String> {
        let Some(draft) = drafts.iter().find(|own| open(own.settings.options_alone()).is_ok()) else {
            return Ok(());
        };
        let mut settings = draft.settings.options_alone();
        for setting in draft.settings.given() {
            if self.base.amendment(setting.0).is_none() {
                continue;
            }
            let Err(cause) = settings.set(setting.0, &setting.1).and_then(|()| open(settings.clone())) else {
                continue;
            };
            let is_culprit = |origin: &&Origin| {
                origin.setting == setting && (origin.variant.is_none() || origin.variant == draft.named)
            };
            return Err(match (&self.source, self.origins.iter().find(is_culprit)) {
                (Some(source), Some(origin)) => source.error_at(origin.span.clone(), cause).to_string(),
                _ => cause.to_string(),
            });
        }
        Ok(())
    }
}
