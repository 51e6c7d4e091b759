//! The rules of one variant, in words and pictures for people who have never played.

use fluent_bundle::FluentValue;

use super::scene::{Point, Scene};
use crate::language::{Language, Values};
use crate::options::{Settings, Values as OptionValues};

pub(crate) struct Sheet {
    pub(crate) language: Language,
    /// What any of its messages may quote or choose by: each option by its name, and whatever the game adds.
    values: Values<'static>,
    pub(crate) sections: Vec<Section>,
}

pub(crate) struct Section {
    pub(crate) heading: String,
    pub(crate) rules: Vec<Rule>,
}

#[derive(Default)]
pub(crate) struct Rule {
    pub(crate) text: String,
    /// The clauses whose refusals it explains.
    pub(crate) clauses: &'static [&'static str],
    pub(crate) diagram: Option<Diagram>,
}

/// A small picture, made of the stage's shapes.
pub(crate) struct Diagram {
    /// How far it reaches from its centre, which is the origin.
    pub(crate) reach: Point,
    pub(crate) scene: Scene,
}

impl Sheet {
    pub(crate) fn new(settings: &Settings, language: Language) -> Sheet {
        let values = settings.options().iter().enumerate().map(|(index, option)| match option.values {
            OptionValues::Numbers { .. } => (option.name, settings.value(index).into()),
            _ => (option.name, option.write(settings.value(index)).into()),
        });
        Sheet { language, values: values.collect(), sections: Vec::new() }
    }

    pub(crate) fn define(&mut self, name: &'static str, value: impl Into<FluentValue<'static>>) {
        self.values.push((name, value.into()));
    }

    /// Begins a section, under a message.
    pub(crate) fn heading(&mut self, id: &str) {
        self.sections.push(Section { heading: self.language.message(id, Vec::new()), rules: Vec::new() });
    }

    /// Adds a message to the last section.
    pub(crate) fn rule(&mut self, id: &str) -> &mut Rule {
        let text = self.language.message(id, self.values.clone());
        let rules = &mut self.sections.last_mut().expect("a heading comes first").rules;
        rules.push_mut(Rule { text, ..Rule::default() })
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.sections.iter().flat_map(|section| &section.rules)
    }
}

impl Rule {
    pub(crate) fn explains(&mut self, clauses: &'static [&'static str]) -> &mut Rule {
        self.clauses = clauses;
        self
    }

    pub(crate) fn shows(&mut self, diagram: Diagram) {
        self.diagram = Some(diagram);
    }
}
