//! The rules of one variant, in words and pictures for people who have never played.

use fluent_bundle::FluentValue;

use super::scene::{Point, Scene};
use crate::language::{Language, Values};
use crate::options::{Settings, Values as OptionValues};

/// Some sections, each a list of rules. A rule is marked as changed unless the written game's sheet has its very words.
pub struct Sheet {
    pub(crate) language: Language,
    /// What any of its messages may quote or choose by: each option by its name, and whatever the game adds.
    values: Values<'static>,
    pub(crate) sections: Vec<Section>,
}

pub(crate) struct Section {
    pub(crate) heading: String,
    pub(crate) rules: Vec<Rule>,
}

/// A sentence or two of a sheet.
#[derive(Default)]
pub struct Rule {
    pub(crate) text: String,
    pub(crate) clauses: &'static [&'static str],
    pub(crate) diagram: Option<Diagram>,
}

/// A small picture, made of the stage's shapes.
pub struct Diagram {
    /// How far it reaches from its centre, which is the origin.
    pub reach: Point,
    /// Its figures, props and trails. A trail of three points is a curve that leans towards the middle one.
    pub scene: Scene,
}

impl Sheet {
    /// An empty sheet for a game under these settings.
    pub fn new(settings: &Settings, language: Language) -> Sheet {
        let values = settings.options().iter().enumerate().map(|(index, option)| match option.values {
            OptionValues::Numbers { .. } => (option.name, settings.value(index).into()),
            _ => (option.name, option.write(settings.value(index)).into()),
        });
        Sheet { language, values: values.collect(), sections: Vec::new() }
    }

    pub(crate) fn define(&mut self, name: &'static str, value: impl Into<FluentValue<'static>>) {
        self.values.push((name, value.into()));
    }

    /// Begins a section.
    pub fn section(&mut self, heading: impl Into<String>) {
        self.sections.push(Section { heading: heading.into(), rules: Vec::new() });
    }

    /// Adds a rule to the last section.
    ///
    /// # Panics
    /// If no section has been begun.
    pub fn add(&mut self, text: impl Into<String>) -> &mut Rule {
        let rules = &mut self.sections.last_mut().expect("a section comes first").rules;
        rules.push_mut(Rule { text: text.into(), ..Rule::default() })
    }

    /// [`Sheet::section`] under one of our messages.
    pub(crate) fn heading(&mut self, id: &str) {
        self.section(self.language.message(id, Vec::new()));
    }

    /// [`Sheet::add`] for one of our messages.
    pub(crate) fn rule(&mut self, id: &str) -> &mut Rule {
        self.add(self.language.message(id, self.values.clone()))
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.sections.iter().flat_map(|section| &section.rules)
    }
}

impl Rule {
    /// Has it be the answer to a refusal by these clauses. One that explains only `setup`, or only `first-player`,
    /// gives way to a user's own setup or start.
    pub fn explains(&mut self, clauses: &'static [&'static str]) -> &mut Rule {
        self.clauses = clauses;
        self
    }

    /// Gives it a picture.
    pub fn shows(&mut self, diagram: Diagram) {
        self.diagram = Some(diagram);
    }
}
