//! How a repair came to its advice: the runners-up, the trials, and all that was screened.

use super::report::Report;
use crate::balance::{Cell, Loss, Measure, Purpose, STRONGER_SEARCH, Screened};
use crate::language::{Language, say};
use crate::report::document::{Block, TextTable};
use crate::report::line::{Line, phrase};

/// A row's entry for a variant, if the variant met that kind of play.
type EntryOf<'a> = &'a dyn Fn(usize) -> Option<Line>;

impl Report<'_> {
    /// How many changes a repair played.
    pub(super) fn candidates(&self) -> usize {
        self.findings.screened.len().max(self.variants().len() - 1)
    }

    /// Each finalist that lost, with the reason.
    pub(super) fn runners_up(&self) -> Vec<Line> {
        let runner_up = |&(variant, loss): &(usize, Loss)| {
            phrase!(self.language, "search-runner-up", rules = self.name_in_text(variant), why = loss.key())
        };
        self.findings.recommendations.iter().flat_map(|own| &own.runners_up).map(runner_up).collect()
    }

    pub(super) fn search_section(&self) -> Vec<Block> {
        let language = self.language;
        if !self.plan.repair || self.variants().len() == 1 {
            return Vec::new();
        }
        let mut blocks = vec![Block::Paragraph(phrase!(language, "search", count = self.candidates()))];
        let runners_up = self.runners_up();
        if !runners_up.is_empty() {
            blocks.push(Block::List(runners_up));
        }
        blocks.extend([Block::Subheading(say!(language, "search-trials")), Block::Table(self.trials_table())]);
        if !self.findings.screened.is_empty() {
            let intro = Block::Paragraph(phrase!(language, "search-screening-intro"));
            blocks.extend([
                Block::Subheading(say!(language, "search-screening")),
                intro,
                Block::Table(self.screening_table()),
            ]);
        }
        blocks
    }

    /// A row for each kind of play that some variant met, and a column for each variant.
    fn trials_table(&self) -> TextTable {
        let language = self.language;
        let findings = self.findings;
        let verdict = |cell: &Cell| self.badge(cell.fairness).aside(self.lead_in_brief(cell));
        let figure = |variant, measure| {
            let cell = findings.strongest(variant);
            Some(self.table_entry(cell, Some(cell.any(measure)?)))
        };
        let fresh = |variant| findings.confirmations.iter().find(|cell| cell.job.variant == variant);
        let rows: [(String, EntryOf); 6] = [
            (self.best_players(), &|variant| Some(verdict(findings.strongest(variant)))),
            (say!(language, "measure.opening"), &|variant| figure(variant, Measure::BestOpeningShare)),
            (say!(language, "search-loose"), &|variant| findings.trial(variant, Purpose::Loose).map(verdict)),
            (say!(language, "search-stronger", times = STRONGER_SEARCH), &|variant| {
                findings.trial(variant, Purpose::Stronger).map(verdict)
            }),
            (say!(language, "measure.reply"), &|variant| figure(variant, Measure::BestReplyShare)),
            (say!(language, "search-fresh"), &|variant| fresh(variant).map(verdict)),
        ];
        let row = |(label, entry): (String, EntryOf)| {
            let entries: Vec<Option<Line>> = self.variants().map(entry).collect();
            let is_played = entries.iter().any(Option::is_some);
            let entries = entries.into_iter().map(|entry| entry.unwrap_or_else(|| "–".into()));
            is_played.then(|| [label.into()].into_iter().chain(entries).collect())
        };
        let header =
            [say!(language, "search-play")].into_iter().chain(self.variants().map(|variant| self.name(variant)));
        TextTable { header: header.collect(), rows: rows.into_iter().filter_map(row).collect() }
    }

    fn screening_table(&self) -> TextTable {
        let language = self.language;
        let row = |Screened { variant, cell, is_finalist }: &Screened| {
            let round = if *is_finalist { say!(language, "search-finalist") } else { cell.job.round.to_string() };
            // The name is for `--try` and `--except`, whose words are English.
            let name = if language == Language::English { variant.name.clone() } else { String::new() };
            vec![
                Line::from(self.changes_from(variant, &self.plan.variants[0].rules).join("; ")).aside(name),
                round.into(),
                language.number(100.0 * cell.imbalance.value, 0).into(),
                language.number(cell.tally.turns.moments().value(), 0).into(),
            ]
        };
        let header = vec![
            say!(language, "table-variant"),
            say!(language, "search-round"),
            say!(language, "plot-unfairness"),
            say!(language, "measure.turns"),
        ];
        TextTable { header, rows: self.findings.screened.iter().map(row).collect() }
    }
}
